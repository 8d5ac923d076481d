"""How often `nightly` and `compare` alarm on real timings: docs/nightly.md has the method."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from pairbench.config.workspace import builtin_root

Records = list[dict[str, Any]]

FILES = {
    "matrix.yaml": """
curves: [bn254, bls12-381, kss16-339]
levels: [slowed, dearer]
ops: [pairing, miller_loop, final_exp, g1_mul, g2_mul]
""",
    "configs/levels/slowed.yaml": "{extends: asm, cflags: -DSLOWED}",
    "configs/levels/dearer.yaml": "{extends: tuned, cflags: -DDEARER}",
}

PAIRING = """
#define _POSIX_C_SOURCE 199309L
#include <time.h>
{original}
#if {planted} && defined(SLOWED)
static long long now(void) {{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}}
#endif

void pb_pairing(pb_fk *r, const pb_g1_affine *p, const pb_g2_affine *q) {{
#if {planted} && defined(SLOWED)
    long long start = now();
    pb_original(r, p, q);
    for (long long end = start + (now() - start) * 11 / 10; now() < end;) {{}}
#else
    pb_original(r, p, q);
#endif
#if {planted} && defined(DEARER)
    pb_fp unused;
    pb_fp_mul(&unused, &p->x, &p->y);
#endif
}}
/* Night {night}: another source gives another build id, and so another layout. */
"""


def pairbench(workspace: Path, *arguments: str | Path) -> tuple[int, Records]:
    command = [Path(sys.executable).with_name("pairbench"), *arguments, "--format", "json"]
    linker = shlex.join(["bash", str(Path(__file__).resolve().with_name("shuffling-cc"))])
    done = subprocess.run(
        command, cwd=workspace, env=os.environ | {"CC": linker}, capture_output=True, text=True
    )
    if done.returncode > 1:
        sys.exit(done.stdout + done.stderr)
    return done.returncode, json.loads(done.stdout)


def run_night(workspace: Path, night: int, planted: bool) -> tuple[int, Records]:
    original = (builtin_root() / "impl/pairing/pairing.c").read_text()
    original = original.replace("void pb_pairing(", "static void pb_original(")
    source = PAIRING.format(original=original, planted=int(planted), night=night)
    for name, text in (FILES | {"impl/pairing/pairing.c": source}).items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_text(text)
    return pairbench(workspace, "nightly", "matrix.yaml")


def outcomes(status: int, records: Records, planted: bool) -> list[tuple[str, bool]]:
    """Each trial in one verdict, and whether it alarmed."""
    if not planted:
        return [("equally fast binary, runs", bool(status))]
    plants = {("slowed", "time"): "10% slower, rows", ("dearer", "fp_mul"): "one product, rows"}
    return [
        (plants[record["level"], record["metric"]], record["verdict"] == "regression")
        for record in records
        if record["op"] == "pairing" and (record["level"], record["metric"]) in plants
    ]


def measure(workspace: Path, nights: int) -> None:
    trials: Counter[str] = Counter()
    alarms: Counter[str] = Counter()
    clean: list[Path] = []
    for night in range(2 * nights + 1):
        planted = night % 2 == 0 and night > 0
        verdicts = {"nightly": run_night(workspace, night, planted)}
        latest = max(workspace.glob("results/2*"))
        if clean:
            verdicts["compare"] = pairbench(workspace, "compare", clean[-1], latest)
            for command, (status, records) in verdicts.items():
                for trial, alarmed in outcomes(status, records, planted):
                    trials[f"{command}, {trial}"] += 1
                    alarms[f"{command}, {trial}"] += alarmed
        if not planted:
            clean.append(latest)
        print(f"night {night}: exit status {verdicts['nightly'][0]}", file=sys.stderr)
    for trial, count in sorted(trials.items()):
        print(f"{trial}: {alarms[trial]} of {count} alarmed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=20, help="of each kind")
    parser.add_argument("--keep", type=Path, help="a new folder for the runs and the site")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure((options.keep or Path(scratch)).resolve(), options.nights)
