"""Times the rows of one group against each other, in shuffled rounds on one core."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from pairbench.config.targets import Target
from pairbench.deploy.driver import Session
from pairbench.deploy.sessions import driver_of, open_session
from pairbench.deploy.wire import Request
from pairbench.errors import StageError, WrongResultError
from pairbench.runner.outcomes import Outcome, metric, stage

SAMPLE_TIME = 1e6  # ns: long beside the clock's own cost, short beside the machine's moods
MIN_SAMPLES, MAX_SAMPLES = 6, 1000
PROCESSES = 3  # each has its own memory layout, which moves times by a percent or so

_DRIFTING = ("clock", "temperature")  # notes that are a number and a unit, read at each sample

Results = set[tuple[int, tuple[int, ...]]]  # (index of the input, its output)


@dataclass
class _Timer:
    outcome: Outcome
    session: Session
    round_trip: float  # ns
    readings: set[tuple[str, str]]  # every note of the group's samples, shared by its timers
    inputs: int = 1  # in each sample
    repeats: int = 1
    taken: int = 0
    samples: dict[str, list[float]] = field(default_factory=dict)
    results: Results = field(default_factory=set)
    throttled: dict[str, list[int]] = field(default_factory=dict)  # indices into the samples
    causes: set[str] = field(default_factory=set)

    @property
    def _sample_time(self) -> float:
        return max(SAMPLE_TIME, self.round_trip)

    def _measure(self) -> tuple[dict[str, float], dict[str, str]]:
        """Samples take their inputs from the pool in turn. Every output is kept for the gate."""
        pool = self.outcome.pool
        indices = [(self.taken * self.inputs + i) % len(pool) for i in range(self.inputs)]
        warm_up = self.outcome.rough_time < 5 * self._sample_time
        request = Request(
            self.outcome.table_name, [pool[i] for i in indices], self.repeats, warm_up
        )
        reply = self.session.call(request)
        if len(reply.outputs) != len(indices):
            raise WrongResultError(f"{len(reply.outputs)} results came for {len(indices)} inputs")
        self.results |= set(zip(indices, reply.outputs, strict=True))
        self.outcome.notes |= reply.notes
        for name, value in reply.metrics.items():
            if value == 0:
                raise StageError("measure", f"the {name} counter does not advance")
        calls = self.inputs * self.repeats
        return {name: total / calls for name, total in reply.metrics.items()}, reply.notes

    def fit(self, budget: float) -> int:
        """Sizes a sample, and returns how many the budget has room for."""
        each = self.outcome.rough_time
        for _ in range(3):
            calls = max(round(self._sample_time / each), 1)
            self.inputs = min(calls, len(self.outcome.pool))
            self.repeats = calls // self.inputs
            if each > self._sample_time:
                break
            each = self._measure()[0]["time"]
        calls = self.inputs * self.repeats + (each < 5 * self._sample_time)
        cost = each * calls + self.round_trip
        return min(max(int(budget * 1e9 / cost), MIN_SAMPLES), MAX_SAMPLES)

    def sample(self) -> None:
        values, notes = self._measure()
        self.readings.update(notes.items())
        for name, value in values.items():
            samples = self.samples.setdefault(name, [])
            if "throttled" in notes:
                self.throttled.setdefault(name, []).append(len(samples))
                self.causes.update(notes["throttled"].split(", "))
            samples.append(float(f"{value:.7g}"))
        self.taken += 1

    def record(self, ranges: dict[str, str]) -> None:
        timings = {
            name: metric(name, "measured", values).model_copy(
                update={"throttled": self.throttled.get(name, [])}
            )
            for name, values in self.samples.items()
        }
        self.outcome.metrics = timings | self.outcome.metrics
        self.outcome.notes.pop("throttled", None)  # it spoke of the last request alone
        self.outcome.notes |= ranges
        if self.causes:
            self.outcome.notes["throttled"] = ", ".join(sorted(self.causes))


def _ranges(readings: set[tuple[str, str]]) -> dict[str, str]:
    """The lowest and the highest of each drifting note, as "48.2 C to 61.0 C"."""
    ranges = {}
    for name in _DRIFTING:
        seen = [note for key, note in readings if key == name]
        if seen := sorted(seen, key=lambda note: float(note.split()[0])):
            ranges[name] = " to ".join(dict.fromkeys([seen[0], seen[-1]]))
    return ranges


def _schedule(counts: Sequence[int], rng: Random) -> list[int]:
    """Whose turn it is. Each row's samples span the whole time, so drift hits all alike."""
    turns = [
        ((n + rng.random()) / count, row) for row, count in enumerate(counts) for n in range(count)
    ]
    return [row for _, row in sorted(turns)]


def time_group(
    target: Target,
    outcomes: Sequence[Outcome],
    budget: float,
    rng: Random,
    report_progress: Callable[[float], None],
) -> list[Results]:
    """Adds the timings to each outcome, and returns the outputs that the gate has yet to see."""
    core = max(os.sched_getaffinity(0))
    binaries = [outcome.binary for outcome in outcomes if outcome.binary]
    sessions = {binary.id: open_session(target, binary, core) for binary in binaries}
    round_trip, readings = driver_of(target).round_trip, set[tuple[str, str]]()
    timers = [
        _Timer(outcome, sessions[binary.id], round_trip, readings)
        for outcome, binary in zip(outcomes, binaries, strict=True)
    ]

    def close_all() -> None:
        for session in sessions.values():
            session.close()

    try:
        counts = [0] * len(timers)
        for index, timer in enumerate(timers):
            with stage(timer.outcome):
                counts[index] = timer.fit(budget)
        turns = _schedule(counts, rng)
        for number, index in enumerate(turns):
            if number % (len(turns) // PROCESSES + 1) == 0:
                close_all()
            if timers[index].outcome.ok:
                with stage(timers[index].outcome):
                    timers[index].sample()
            report_progress(1 / len(turns))
    finally:
        close_all()
    ranges = _ranges(readings)
    for timer in timers:
        timer.record(ranges)
    return [timer.results - timer.outcome.checked for timer in timers]
