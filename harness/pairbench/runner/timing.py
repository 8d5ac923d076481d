"""Times the rows of one group against each other, in shuffled rounds on one core."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from pairbench.config.targets import Target
from pairbench.deploy.sessions import Session, open_session
from pairbench.deploy.wire import Request
from pairbench.errors import StageError, WrongResultError
from pairbench.runner.outcomes import Outcome, metric, stage

SAMPLE_TIME = 1e6  # ns: long beside the clock's own cost, short beside the machine's moods
MIN_SAMPLES, MAX_SAMPLES = 6, 1000
PROCESSES = 3  # each has its own memory layout, which moves times by a percent or so

Results = set[tuple[int, tuple[int, ...]]]  # (index of the input, its output)


@dataclass
class _Timer:
    outcome: Outcome
    session: Session
    inputs: int = 1  # in each sample
    repeats: int = 1
    taken: int = 0
    samples: dict[str, list[float]] = field(default_factory=dict)
    results: Results = field(default_factory=set)

    def _measure(self) -> dict[str, float]:
        """Samples take their inputs from the pool in turn. Every output is kept for the gate."""
        pool = self.outcome.pool
        indices = [(self.taken * self.inputs + i) % len(pool) for i in range(self.inputs)]
        warm_up = self.outcome.rough_time < 5 * SAMPLE_TIME
        request = Request(self.outcome.table_name, [pool[i] for i in indices], self.repeats, warm_up)
        reply = self.session.call(request)
        if len(reply.outputs) != len(indices):
            raise WrongResultError(f"{len(reply.outputs)} results came for {len(indices)} inputs")
        self.results |= set(zip(indices, reply.outputs, strict=True))
        self.outcome.notes |= reply.notes
        for name, value in reply.metrics.items():
            if value == 0:
                raise StageError("measure", f"the {name} counter does not advance")
        return {name: total / (self.inputs * self.repeats) for name, total in reply.metrics.items()}

    def fit(self, budget: float) -> int:
        """Sizes a sample to about SAMPLE_TIME, and returns how many the budget has room for."""
        each = self.outcome.rough_time
        for _ in range(3):
            calls = max(round(SAMPLE_TIME / each), 1)
            self.inputs = min(calls, len(self.outcome.pool))
            self.repeats = calls // self.inputs
            if each > SAMPLE_TIME:
                break
            each = self._measure()["time"]
        cost = each * (self.inputs * self.repeats + (each < 5 * SAMPLE_TIME))
        return min(max(int(budget * 1e9 / cost), MIN_SAMPLES), MAX_SAMPLES)

    def sample(self) -> None:
        for name, value in self._measure().items():
            self.samples.setdefault(name, []).append(float(f"{value:.7g}"))
        self.taken += 1


def _schedule(counts: Sequence[int], rng: Random) -> list[int]:
    """Whose turn it is. Each row's samples are spread over the whole span, so drift hits all alike."""
    turns = [((n + rng.random()) / count, row) for row, count in enumerate(counts) for n in range(count)]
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
    timers = [_Timer(o, sessions[binary.id]) for o, binary in zip(outcomes, binaries, strict=True)]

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
    for timer in timers:
        timings = {name: metric(name, "measured", values) for name, values in timer.samples.items()}
        timer.outcome.metrics = timings | timer.outcome.metrics
    return [timer.results - timer.outcome.checked for timer in timers]
