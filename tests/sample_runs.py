"""Made-up runs, saved through the store, whose figures a test can work out by hand."""

import itertools

from pairbench.store.records import (
    CurveFacts,
    Group,
    GroupHeader,
    LevelFacts,
    Metric,
    Provenance,
    Row,
    RowKey,
    RunInfo,
)
from pairbench.store.rundir import create_run, open_run

COMMIT = "c0ffee" + "0" * 34
HOST = Provenance(
    build="b1d", compiler="samplecc 1.2.3", flags="-O2 -g", board="Sample CPU", clock="2.40 GHz"
)
PEER = HOST.model_copy(update={"peer": "blst 0.3", "notes": {"constant_time": "yes"}})

CURVES = {
    "bn254": CurveFacts(
        family="bn", u="-2^62-2^55-1", embedding_degree=12, p_bits=254, r_bits=254, security=100
    ),
    "bls12-381": CurveFacts(
        family="bls12",
        u="-0xd201000000010000",
        embedding_degree=12,
        p_bits=381,
        r_bits=255,
        security=126,
    ),
    "bls12-461": CurveFacts(
        family="bls12",
        u="-2^77+2^50+2^33",
        embedding_degree=12,
        p_bits=461,
        r_bits=308,
        security=134,
    ),
}

# A pairing takes the product of these, in ns.
CURVE_TIME = {"bn254": 400_000, "bls12-381": 800_000, "bls12-461": 1_600_000}
LEVEL_FACTOR = {"baseline": 100, "paper": 10, "gmp": 4, "tuned": 2, "asm": 1}
TOWER_FACTOR = {"2-3-2": 1, "2-2-3": 1.01}
SHARE = {"pairing": 1, "miller_loop": 0.4, "final_exp": 0.6}
BLST_TIME = 640_000


def timed(median, spread=0.02, unit="ns"):
    """Five samples, so that the interval is exactly the median give or take `spread`."""
    samples = [median * (1 + spread * step) for step in (0.5, -1, 0, 1, -0.5)]
    return Metric(unit=unit, basis="measured", samples=samples)


def counted(*samples, unit="count", basis="counted"):
    return Metric(unit=unit, basis=basis, samples=list(samples))


def row(time=1000, **fields):
    cell = {"curve": "bn254", "tower": "2-3-2", "level": "asm", "target": "host", "op": "pairing"}
    outcome = {"status": "ok", "metrics": {"time": timed(time)}, "provenance": HOST}
    return Row(**cell | outcome | fields)


def problem(status, reason, **fields):
    lacking = {"time": Metric(unit="ns", basis="measured", samples=[])}
    return row(status=status, reason=reason, metrics=lacking, **fields)


def save_run(results, *groups, missing=(), logs=None, calibrations=(), **fields):
    """Each of `groups` is a list of rows; `missing` rows are planned and never saved."""
    planned = {f"g{number}": rows for number, rows in enumerate([*groups, missing]) if rows}
    rows = [each for rows in planned.values() for each in rows]
    known = [level for level in LEVEL_FACTOR if any(each.level == level for each in rows)]
    peers = {each.level for each in rows if each.provenance.peer}
    levels = sorted(dict.fromkeys([*known, *(each.level for each in rows)]), key=peers.__contains__)
    description = {
        "started": "2025-03-04T05:06:07Z",
        "version": "0.1.0",
        "commit": COMMIT,
        "dirty": False,
        "sources": {"impl": "ab" * 32},
        "machine": {"cpu": "Sample CPU", "cores": "2"},
        "matrix": "sample",
        "seed": 7,
        "budget": 0.5,
        "curves": {each.curve: CURVES.get(each.curve, CURVES["bn254"]) for each in rows},
        "levels": {
            name: LevelFacts(description=f"The {name} level.", peer=name in peers)
            for name in levels
        },
        "plan": {
            name: [RowKey(**each.model_dump(include=set(RowKey.model_fields))) for each in rows]
            for name, rows in planned.items()
        },
    }
    run = create_run(results, RunInfo(**description | fields))
    for number, rows in enumerate(groups):
        header = GroupHeader(
            group=f"g{number}",
            finished="2025-03-04T05:07:00Z",
            calibration=[calibrations[number] if calibrations else 500.0],
        )
        run.save_group(Group(header=header, rows=rows))
    for name, text in (logs or {}).items():
        run.save_log(name, text)
    return open_run(run.path)


def _cell_row(curve, tower, level, op, target):
    time = CURVE_TIME[curve] * LEVEL_FACTOR[level] * TOWER_FACTOR[tower] * SHARE[op]
    products = round({"baseline": 200_000, "paper": 30_000, "gmp": 30_000}.get(level, 15_000))
    rank = list(LEVEL_FACTOR).index(level)
    if target == "host":
        metrics = {"time": timed(time), "ticks": timed(time * 2.4, unit="ticks")}
    else:
        metrics = {"instructions": counted(round(time * 30), unit="instructions")}
    metrics |= {
        "fp_mul": counted(round(products * SHARE[op])),
        "fp_sqr": counted(0),
        "fp_add": counted(round(4 * products * SHARE[op])),
        "fp_inv": counted(1),
        "stack": counted(4000 + 1000 * rank, unit="bytes"),
        "flash": counted(20_000 + 8000 * rank, unit="bytes"),
    }
    variant = "" if op == "pairing" else "plain" if level == "baseline" else "fast"
    cell = {"curve": curve, "tower": tower, "level": level, "target": target}
    return row(**cell, op=op, variant=variant, metrics=metrics)


def matrix_rows(curves=CURVES, towers=TOWER_FACTOR, levels=LEVEL_FACTOR, target="host"):
    return [_cell_row(*each, target) for each in itertools.product(curves, towers, levels, SHARE)]


def blst_rows():
    cell = {"curve": "bls12-381", "level": "blst", "provenance": PEER}
    return [row(BLST_TIME * share, op=op, **cell) for op, share in SHARE.items()]


def variant_rows(**cell):
    return [
        row(900_000, op="g2_mul", variant="binary", default=False, **cell),
        row(600_000, op="g2_mul", variant="window", params="width=4", default=False, **cell),
        row(300_000, op="g2_mul", variant="glv4", **cell),
    ]


def default_run(results):
    """The shape of the default matrix."""
    return save_run(results, matrix_rows() + blst_rows())
