"""A run's rows, each with what decides whether and how it can be compared."""

from dataclasses import dataclass

from pairbench.analysis.costs import operation
from pairbench.analysis.timings import Timing, board_timing, quiet_timing
from pairbench.store.records import GroupHeader, Row, RowKey, RunInfo
from pairbench.store.rundir import Run


@dataclass(frozen=True)
class Observation:
    row: Row
    conditions: dict[str, str]  # rows are comparable only if these agree
    timing: Timing | None = None  # if the row is ok, measured, and was never throttled

    @property
    def throttled(self) -> bool:
        return any(metric.throttled for metric in self.row.metrics.values())


Observations = dict[str, Observation]  # by `row_name`


def cell_name(row: RowKey) -> str:
    return f"{row.curve} {row.tower} {row.level} {row.target}"


def row_name(row: RowKey) -> str:
    """As `run --dry-run` prints it."""
    return f"{cell_name(row)} {operation(row.op, row.variant, row.params)}"


def _conditions(info: RunInfo, row: Row, header: GroupHeader) -> dict[str, str]:
    origin, curve = row.provenance, info.curves.get(row.curve)
    workload = f"{info.sources.get('calibration', '')[:8]} {header.calibration_compiler}"
    return {
        "CPU or board": origin.board,
        "clock": origin.clock,
        "cache state": origin.cache,
        "seed": str(info.seed),
        "curve": f"{curve.family} {''.join(curve.u.split())}" if curve else "",
        "calibration workload": workload.strip() if header.calibration else "",
    }


def _timing(row: Row, metric: str | None, calibration: list[float], rows: int) -> Timing | None:
    metric = metric or ("time" if "time" in row.metrics else "cycles")
    found = row.metrics.get(metric)
    if not found or found.basis != "measured" or found.throttled:
        return None
    if not found.samples or min(found.samples) <= 0:
        return None
    if "time" not in row.metrics:
        return board_timing(metric, found.samples, row.provenance.build)
    return quiet_timing(metric, found.samples, calibration, row.provenance.build, rows)


def observe(run: Run, metric: str | None = None) -> Observations:
    """Timings are of `metric`; by default of time, or of cycles on a board. A gap has failed."""
    found = {
        row_name(key): Observation(
            Row(**key.model_dump(), status="failed", reason="the run was cut off", metrics={}), {}
        )
        for keys in run.info.plan.values()
        for key in keys
    }
    timed = sum("time" in row.metrics for group in run.groups for row in group.rows)
    for group in run.groups:
        for row in group.rows:
            conditions = _conditions(run.info, row, group.header)
            timing = _timing(row, metric, group.header.calibration, timed)
            found[row_name(row)] = Observation(row, conditions, timing)
    return found
