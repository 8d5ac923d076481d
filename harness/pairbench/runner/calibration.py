"""The fixed workload that each timing group also times (targets/linux/calibration.c)."""

from functools import cache

from pairbench.build.cells import build_calibration
from pairbench.config.targets import Target
from pairbench.config.workspace import Workspace
from pairbench.deploy.wire import pack_integers
from pairbench.runner.outcomes import Outcome, stage
from pairbench.store.records import RowKey

_SEED, _ROUNDS, _LANES = 1, 10_000, 10


@cache
def _answer() -> int:
    result = 0
    for x in range(_SEED, _SEED + _LANES):
        for _ in range(_ROUNDS):
            x = ((x << 23 | x >> 41) + 0x7F4A7C15) % 2**64 ^ 0x1E3779B9
        result ^= x
    return result


def calibration(workspace: Workspace, target: Target) -> Outcome:
    """Ready to be timed like any row, with its one right output already accepted."""
    outcome = Outcome(
        RowKey(curve="", tower="", level="", target=target.name, op="calibration"),
        table_name="calibration",
        pool=[pack_integers([_SEED], 8)],
        checked={(0, (_answer(),))},
        rough_time=25e3,
    )
    with stage(outcome):
        outcome.binary = build_calibration(workspace, target)
    return outcome
