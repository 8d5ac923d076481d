"""What changed between two runs, row by row."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from pairbench.analysis.costs import task_of
from pairbench.analysis.observations import Observation, Observations, cell_name
from pairbench.analysis.timings import Ratio, Timing, ratio_of
from pairbench.errors import ExitStatus
from pairbench.store.nights import Verdict
from pairbench.store.records import Metric, Row

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # the gravest first
IDENTICAL = "identical binary"

_STATUSES: dict[Verdict, ExitStatus] = {
    "wrong": ExitStatus.WRONG,
    "failed": ExitStatus.FAILED,
    "regression": ExitStatus.REGRESSION,
    "gone": ExitStatus.REGRESSION,
}
_NOT_A_COST = ("cache_hits",)


@dataclass(frozen=True)
class Change:
    """In one metric; or, with no metric, in the row as a whole."""

    verdict: Verdict
    reason: str = ""
    metric: str = ""
    unit: str = ""
    basis: str = ""
    base: float | None = None
    new: float | None = None
    ratio: Ratio | None = None  # of a measured metric


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=VERDICTS.index, default="unchanged")


def status_of(verdict: Verdict) -> ExitStatus:
    return _STATUSES.get(verdict, ExitStatus.FINE)


@dataclass(frozen=True)
class Compared:
    row: Row
    changes: Sequence[Change]

    @property
    def verdict(self) -> Verdict:
        return gravest(change.verdict for change in self.changes)


Comparison = dict[str, Compared]  # by the row's name


def exit_status(comparison: Comparison) -> ExitStatus:
    return status_of(gravest(each.verdict for each in comparison.values()))


def time_change(base: Timing, new: Timing, floor: float | None = None) -> Change:
    ratio = ratio_of(base, new, floor)
    verdict: Verdict = "unchanged"
    identical = bool(new.build) and new.build == base.build
    if not identical and ratio.seems_slower:
        verdict = "regression" if ratio.is_slower else "unclear"
    elif not identical and ratio.is_faster:
        verdict = "improvement"
    unit, reason = "ns" if new.metric == "time" else new.metric, IDENTICAL if identical else ""
    return Change(verdict, reason, new.metric, unit, "measured", base.value, new.value, ratio)


def exact_change(name: str, base: Metric, new: Metric) -> Change:
    """The samples are one for each input, so their mean moves when any of them does."""
    before, after = (statistics.mean(metric.samples) for metric in (base, new))
    verdict: Verdict = "unchanged"
    if after != before:
        verdict = "regression" if after > before else "improvement"
    return Change(verdict, "", name, new.unit, new.basis, before, after)


def _exact_changes(base: Row, new: Row) -> Iterator[Change]:
    identical = bool(new.provenance.build) and new.provenance.build == base.provenance.build
    for name, metric in (base.metrics | new.metrics).items():
        # A counter that stayed at zero is not stored.
        zero = metric.model_copy(update={"samples": [0] if metric.unit == "count" else []})
        before, after = base.metrics.get(name, zero), new.metrics.get(name, zero)
        is_exact = before.basis == after.basis != "measured" and name not in _NOT_A_COST
        if is_exact and before.samples and after.samples:
            change = exact_change(name, before, after)
            yield replace(change, verdict="unchanged", reason=IDENTICAL) if identical else change


def _changes(base: Observation | None, new: Observation) -> list[Change]:
    row, was_ok = new.row, base is not None and base.row.status == "ok"
    if row.status == "unsupported":
        return [Change("gone", f"now unsupported: {row.reason}")] if was_ok else []
    if row.status != "ok":
        return [Change(row.status, row.reason)]
    if base is None or not was_ok:
        return [Change("new", f"was {base.row.status}" if base else "")]
    for name, now in new.conditions.items():
        if now != (then := base.conditions[name]):
            return [Change("not comparable", f"another {name}: {then or '?'}, then {now or '?'}")]
    changes = list(_exact_changes(base.row, row))
    if base.throttled or new.throttled:
        return [Change("not comparable", "the board was throttled", "time"), *changes]
    if base.timing and new.timing and base.timing.metric == new.timing.metric:
        return [time_change(base.timing, new.timing), *changes]
    return changes


def _plain_name(row: Row) -> str:
    return f"{cell_name(row)} {task_of(row.op, row.variant, row.params, row.default)}"


def compare(base: Observations, new: Observations) -> Comparison:
    """When a level takes another variant for a plain operation, the two variants are compared."""
    left = {name: seen for name, seen in base.items() if name not in new}
    replaced = {_plain_name(seen.row): name for name, seen in left.items()}
    comparison: Comparison = {}
    for name, seen in new.items():
        before = base.get(name) or left.pop(replaced.get(_plain_name(seen.row), ""), None)
        comparison[name] = Compared(seen.row, _changes(before, seen))
    for name, seen in left.items():
        if seen.row.status == "ok":
            comparison[name] = Compared(seen.row, [Change("gone", "not in the new run")])
    return comparison
