"""Finds the commit that made one figure of one row worse."""

import math
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from pairbench.analysis.observations import observe
from pairbench.analysis.timings import Timing, ratio_of
from pairbench.config.names import lookup
from pairbench.errors import InputError, PairbenchError
from pairbench.report import wording
from pairbench.runner.run import Progress
from pairbench.store.records import Row
from pairbench.store.rundir import Run
from pairbench.workflows.git import Repository
from pairbench.workflows.probe import Probe

ATTEMPTS = 4  # measurements of one commit, while its time is in doubt


def _row(run: Run) -> Row:
    return run.groups[0].rows[0]


@dataclass
class _Search:
    probe: Probe
    progress: Progress
    metric: str = ""
    is_exact: bool = False
    runs: dict[str, list[Run]] = field(default_factory=dict)  # by commit

    def measure(self, commit: str) -> None:
        self.progress.note(f"Measuring {wording.printable(self.probe.repository.title(commit))}")
        run = self.probe(commit)
        self.runs.setdefault(commit, []).append(run)

    def choose_metric(self, name: str) -> None:
        metrics = {n: m for runs in self.runs.values() for n, m in _row(runs[0]).metrics.items()}
        self.metric = lookup("metric", name, metrics)
        self.is_exact = metrics[self.metric].basis != "measured"

    def _figure_of(self, run: Run) -> Timing:
        row = _row(run)
        found = row.metrics.get(self.metric)
        if self.is_exact:
            mean = statistics.fmean(found.samples) if found else 0  # a zero count is not stored
            return Timing(self.metric, mean, mean, mean, 1, row.provenance.build)
        (seen,) = observe(run, self.metric).values()
        if seen.timing is None:
            raise PairbenchError(f"{run.path} has no {self.metric}, or its board was throttled")
        return seen.timing

    def figure(self, commit: str) -> Timing:
        """The least disturbed of the commit's measurements."""
        return min(map(self._figure_of, self.runs[commit]), key=lambda figure: figure.high)

    def shown(self, commit: str) -> str:
        value = self.figure(commit).value
        return wording.exactly(value) if self.is_exact else wording.amount(value, self.metric)

    def is_worse(self, good: str, bad: str) -> bool:
        if self.is_exact:
            return self.figure(bad).value > self.figure(good).value
        if self.figure(good).build == self.figure(bad).build:
            return False
        for _ in range(ATTEMPTS - 1):
            ratio = ratio_of(self.figure(good), self.figure(bad))
            is_clear = ratio.is_slower and ratio.high / ratio.low < ratio.value
            if is_clear or ratio.high < ratio.floor:
                break
            self.measure(good)
            self.measure(bad)
        return ratio_of(self.figure(good), self.figure(bad)).is_slower

    def is_bad(self, commit: str, good: str, bad: str) -> bool:
        """An exact figure is bad if it is worse than `good`'s; a time, if nearer to `bad`'s."""
        self.measure(commit)
        if self.is_exact:
            return self.is_worse(good, commit)
        before, after = self.figure(good), self.figure(bad)
        if self.figure(commit).build in (before.build, after.build):
            return self.figure(commit).build == after.build
        middle = math.sqrt(ratio_of(before, after).value)
        for _ in range(ATTEMPTS - 1):
            ratio = ratio_of(before, self.figure(commit))
            if not ratio.low <= middle <= ratio.high:
                break
            self.measure(commit)
        return ratio_of(before, self.figure(commit)).value > middle

    def narrow(self, good: str, bad: str) -> tuple[str, list[str]]:
        """The last good commit, and those that may be the first bad one."""
        goods, first_bad, skipped = [good], bad, set()
        while True:
            suspects = self.probe.repository.candidates(first_bad, goods)
            suspects.remove(first_bad)
            commit = next((each for each in suspects if each not in skipped), None)
            if commit is None:
                return goods[-1], [first_bad, *suspects]
            try:
                is_bad = self.is_bad(commit, good, bad)
            except PairbenchError as error:
                self.progress.note(f"  skipped: {error}")
                skipped.add(commit)
                continue
            self.progress.note(
                f"  {self.metric} {self.shown(commit)}: {'bad' if is_bad else 'good'}"
            )
            if is_bad:
                first_bad = commit
            else:
                goods.append(commit)


@dataclass(frozen=True)
class Found:
    commit: str
    story: list[str]  # lines for the user


def bisect(
    repository: Repository,
    revisions: tuple[str, str],
    flags: list[str],
    metric: str,
    results: Path,
    progress: Progress,
) -> Found:
    """`revisions` are the good and the bad one, and `flags` select one row."""
    good, bad = map(repository.commit, revisions)
    if good == bad or not repository.is_ancestor(good, bad):
        raise InputError(
            f"{revisions[0]} must be an earlier commit in the history of {revisions[1]}"
        )
    search = _Search(Probe(repository, flags, results / "bisect"), progress)
    search.measure(good)
    search.measure(bad)
    search.choose_metric(metric)
    is_worse = search.is_worse(good, bad)
    ends = f"{search.shown(good)} at {revisions[0]} and {search.shown(bad)} at {revisions[1]}"
    kept = f"The runs are in {search.probe.results}"
    if not is_worse:
        raise InputError(f"no regression to look for: {search.metric} is {ends}. {kept}")
    last_good, suspects = search.narrow(good, bad)
    titles = [wording.printable(repository.title(commit)) for commit in suspects]
    if len(suspects) > 1:
        doubt = "some commits could not be measured, so the first bad one is any of these:"
        raise PairbenchError("\n  ".join([doubt, *titles]) + f"\n{kept}")
    (commit,) = suspects
    story = [f"{search.metric} is {ends}.", f"First bad commit: {titles[0]}"]
    if search.is_exact:  # a time is measured only well enough to tell good from bad
        story.append(f"It goes from {search.shown(last_good)} to {search.shown(commit)} there.")
    return Found(commit, [*story, kept])
