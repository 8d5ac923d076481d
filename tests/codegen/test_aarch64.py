"""Each AArch64 kernel against its portable twin and against Python's integers, under QEMU."""

import itertools
import random
import subprocess
from pathlib import Path

import pytest

from kernel_contracts import config_header, contracts, samples
from pairbench.codegen import aarch64
from pairbench.codegen.layout import Layout
from support import require

IMPL = Path(__file__).parents[2] / "impl"
SAVED = [f"x{i}" for i in range(19, 30)]
ARRAY_BYTES = 8 * 26
BY_VALUE = 4

# For each case on standard input, this calls a kernel and writes the case's arrays back.
# It exits with 1 if a kernel did not keep a callee-saved register.
RUNNER = """
#include <stdio.h>
#include "field/portable.c"
const pb_limb pb_p[] = {%(p)s};
void %(declarations)s;
static void *const kernels[] = {%(kernels)s};
long watched(pb_limb, pb_limb, pb_limb, pb_limb, void *kernel);
static struct { pb_limb kernel, places[4], arrays[4][26]; } c;
#define ARGUMENT(i) c.places[i] < 4 ? (pb_limb)c.arrays[c.places[i]] : c.arrays[i][0]
int main(void) {
    while (fread(&c, sizeof c, 1, stdin)) {
        if (watched(ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3), kernels[c.kernel]))
            return 1;
        fwrite(c.arrays, sizeof c.arrays, 1, stdout);
    }
}
"""
WATCHER = "\n".join(
    [
        ".text\n.globl watched\nwatched:",
        *(f"str {register}, [sp, -16]!" for register in ["x30", *SAVED]),
        *(f"mov {register}, {i}" for i, register in enumerate(SAVED, 77)),
        "blr x4\nmov x0, 0",
        *(f"sub x1, {register}, {i}\norr x0, x0, x1" for i, register in enumerate(SAVED, 77)),
        *(f"ldr {register}, [sp], 16" for register in reversed(["x30", *SAVED])),
        "ret\n",
    ]
)


def build(directory, layout, symbols):
    assembly = aarch64.generate(layout, None)
    assert assembly.kernels == contracts(layout).keys()
    parts = {
        "p": ", ".join(map(hex, layout.words(layout.p))),
        "declarations": ", ".join(f"pb_asm_{name}()" for name in assembly.kernels),
        "kernels": ", ".join(symbols),
    }
    (directory / "generated").mkdir()
    (directory / "generated/config.h").write_text(config_header(layout))
    (directory / "runner.c").write_text(RUNNER % parts)
    (directory / "kernels.s").write_text(assembly.text + WATCHER)
    compiler = require("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu")
    flags = ["-static", "-I.", f"-I{IMPL}"]
    sources = ["runner.c", "kernels.s", "-Wa,--fatal-warnings", "-o", "runner"]
    subprocess.run([compiler, *flags, *sources], cwd=directory, check=True)


def array(value, limbs):
    """The value, and then a pattern that no kernel may touch."""
    return (value % (1 << 64 * limbs)).to_bytes(8 * limbs, "little").ljust(ARRAY_BYTES, b"\xa5")


def cases(layout, rng):
    """The kernel's name, each argument's place, the arrays before and the arrays after."""
    kinds = samples(layout, rng)
    for name, (signature, answer) in contracts(layout).items():
        result, *operands = signature.split()
        limbs, sizes = kinds[result][0], [kinds[kind][0] for kind in operands]
        every = list(itertools.product(*(kinds[kind][1] for kind in operands)))
        for values in rng.sample(every, min(len(every), 120)):
            sized = list(zip(values, sizes, strict=True))
            shared = rng.choice([None, *(value for value, size in sized if size == limbs)])
            places = [
                0 if operand == (shared, limbs) else i if operand[1] else BY_VALUE
                for i, operand in enumerate(sized, 1)
            ]
            inputs = b"".join(array(value, size or 1) for value, size in sized)
            inputs = inputs.ljust(3 * ARRAY_BYTES)
            right = answer(*values) % layout.p if result == "residue" else answer(*values)
            before = array(-1 if shared is None else shared, limbs) + inputs
            yield name, [0, *places, 0, 0][:4], before, array(right, limbs) + inputs


def layouts():
    """Each limb count with few spare bits and with more; at the ends, every kind of modulus."""
    rng = random.Random(64)

    def layout(bits, bound):
        return Layout(rng.getrandbits(bits) | 1 << bits - 1 | 1, 64, bound)

    kinds = [(0, 0), (1, 6), (2, 2), (3, 90), (9, 200), (35, 60)]
    for n in range(1, 13):
        if n in (1, 4, 12):
            yield Layout((1 << 64 * n) - 2 * rng.randrange(100) - 1, 64, 40)
        for spare, bound in kinds if n == 12 else [kinds[n % 6]]:
            yield layout(64 * n - spare, bound)
    yield from (layout(bits, 60) for bits in (32, 65, 84, 254))


@pytest.mark.parametrize(
    "layout", list(layouts()), ids=lambda layout: f"{layout.p.bit_length()}-{layout.wide_bound}"
)
def test_kernels_agree_with_their_twins_and_with_integers(layout, tmp_path):
    backends = ("pb_asm_", "pb_portable_")
    symbols = [backend + name for backend in backends for name in contracts(layout)]
    build(tmp_path, layout, symbols)
    calls = [
        (backend + name, *rest)
        for name, *rest in cases(layout, random.Random(layout.p))
        for backend in backends
    ]
    with (tmp_path / "cases").open("w+b") as file:
        for symbol, places, before, _ in calls:
            words = [symbols.index(symbol), *places]
            file.write(b"".join(word.to_bytes(8, "little") for word in words) + before)
        file.seek(0)
        command = [require("qemu-aarch64", "qemu-user"), "-cpu", "cortex-a53", tmp_path / "runner"]
        found = subprocess.check_output(command, stdin=file, timeout=120)
    for index, (symbol, places, before, after) in enumerate(calls):
        written = found[index * len(after) : (index + 1) * len(after)]
        assert written == after, (symbol, places, before.hex())
