"""Some runs, split into the parts within which costs may be compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from pairbench.analysis.costs import Measure, costs, main_task
from pairbench.analysis.summary import KEY, gaps, name_runs, summarize
from pairbench.store.rundir import Run


@dataclass(frozen=True)
class Platform:
    """One target in one run."""

    name: str
    run: Run
    costs: pd.DataFrame
    measure: Measure  # what `value` is in `costs`
    task: str  # the one to lead with

    @property
    def main(self) -> pd.DataFrame:
        return self.costs[self.costs["task"] == self.task]

    @property
    def ours(self) -> pd.DataFrame:
        """The main task without the peers."""
        return self.main[~self.main["is_peer"]]


@dataclass(frozen=True)
class Study:
    runs: dict[str, Run]
    rows: pd.DataFrame  # one summary row for each stored row
    gaps: pd.DataFrame
    platforms: list[Platform]

    @property
    def problems(self) -> pd.DataFrame:
        """The rows that are not ok, the gravest first."""
        gravity = self.rows["status"].map({"wrong": 0, "failed": 1, "unsupported": 2}).dropna()
        return self.rows.loc[gravity.sort_values(kind="stable").index]


def study_of(runs: Sequence[Run]) -> Study:
    named = name_runs(runs)
    summary = summarize(runs)
    parts = list(summary[summary["value"].notna()].groupby(["run", "target"], sort=False))
    uses = Counter(target for (_, target), _ in parts)
    platforms = []
    for (run_name, target), figures in parts:
        run = named[str(run_name)]
        frame = costs(figures, run)
        name = str(target) if uses[target] == 1 else f"{target} in {run_name}"
        measure = Measure(frame["metric"].iloc[0], frame["basis"].iloc[0])
        platforms.append(Platform(name, run, frame, measure, main_task(frame)))
    return Study(named, summary.drop_duplicates(["run", "group", *KEY]), gaps(runs), platforms)
