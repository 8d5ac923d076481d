"""Each Thumb-2 kernel against its portable twin and Python's integers, in an armhf process."""

import itertools
import random
import subprocess
from pathlib import Path

import pytest

from kernel_contracts import contracts, samples
from pairbench.codegen import thumb2
from pairbench.codegen.layout import Layout
from pairbench.errors import UnsupportedError
from support import require

HERE = Path(__file__).parent
ARGUMENTS = BY_VALUE = 4


def build(directory, layout, assembly, symbols):
    config = {
        "LIMB_BITS": 32,
        "COUNTING": 0,
        "LIMBS": layout.limbs,
        "LAZY": int(layout.lazy),
        "WIDE_LIMBS": layout.wide_limbs,
        "P_BITS": layout.p.bit_length(),
        "SPARE_BITS": layout.spare_bits,
        "P_RECIPROCAL": layout.reciprocal,
        "P_NEGATED_INVERSE": f"{layout.negated_inverse}u",
    }
    table = [
        f"const pb_limb pb_p[] = {{{', '.join(map(hex, layout.words(layout.p)))}}};",
        *(f"void pb_asm_{name}(void);" for name in assembly.kernels),
        f"void (*kernels[])(void) = {{{', '.join(f'(void (*)(void)){s}' for s in symbols)}}};",
    ]
    (directory / "generated").mkdir()
    (directory / "generated/config.h").write_text(
        "".join(f"#define PB_{key} {value}\n" for key, value in config.items())
    )
    (directory / "generated/kernels.h").write_text("\n".join(table))
    (directory / "kernels.S").write_text(assembly.text)
    compiler = require("arm-linux-gnueabihf-gcc", "gcc-arm-linux-gnueabihf")
    flags = ["-mthumb", "-static", "-I.", f"-I{HERE.parents[1] / 'impl'}", "-Wl,--fatal-warnings"]
    command = [compiler, *flags, HERE / "thumb2_caller.c", "kernels.S", "-o", "caller"]
    subprocess.run(command, cwd=directory, check=True)
    return directory / "caller"


def encode(layout, kernel, arguments, value, arrays):
    """A case of thumb2_caller.c. Arrays are (value, limbs), and the words after them are guards."""
    head = b"".join(word.to_bytes(4, "little") for word in (kernel, *arguments, value, 0))
    filled = ((number % (1 << 32 * n)).to_bytes(4 * n, "little") for number, n in arrays)
    return head + b"".join(array.ljust(4 * layout.wide_limbs + 4, b"\xa5") for array in filled)


def cases(layout, names, rng):
    """(kernel, what `encode` takes after it, the result)"""
    kinds = samples(layout, rng)
    for name in names:
        signature, answer = contracts(layout)[name]
        result, *operands = signature.split()
        limbs, sizes = kinds[result][0], [kinds[kind][0] for kind in operands]
        every = list(itertools.product(*(kinds[kind][1] for kind in operands)))
        for values in rng.sample(every, min(len(every), 150)):
            arrays = list(zip(values, sizes, strict=True))
            output = rng.choice([(-1, limbs), *(array for array in arrays if array[1] == limbs)])
            places = [
                0 if a == output else i if a[1] else BY_VALUE for i, a in enumerate(arrays, 1)
            ]
            arguments = [0, *places, BY_VALUE, BY_VALUE][:ARGUMENTS]
            value = 0 if sizes[-1] else values[-1]
            expected = answer(*values) % (layout.p if result == "residue" else 1 << 32 * limbs)
            yield name, (arguments, value, [output, *arrays, (0, 0), (0, 0)][:ARGUMENTS]), expected


def layouts():
    """Every limb count, with moduli from just below R to one bit in the top limb."""
    rng = random.Random(32)

    def layout(bits, bound):
        return Layout(rng.getrandbits(bits) | 1 << bits - 1 | 1, 32, bound)

    shapes = itertools.cycle([(0, 40), (2, 2), (3, 90), (1, 6), (9, 200), (31, 60), (0, 0)])
    for n, (spare, bound) in zip(range(1, 25), shapes, strict=False):
        yield layout(32 * n - spare, bound), "best"
    for n in (3, 8, 24):
        yield Layout((1 << 32 * n) - 2 * rng.randrange(100) - 1, 32, 40), "best"
    yield layout(244, 60), "best"  # the quotient's estimate starts on a word's edge
    for multiplier in ("umull", "16-bit"):
        yield layout(254, 40), multiplier
        yield Layout((1 << 160) - 47, 32, 0), multiplier
    yield layout(768, 0), "umull"


@pytest.mark.parametrize(
    ("layout", "multiplier"),
    list(layouts()),
    ids=lambda x: x if isinstance(x, str) else f"{x.p.bit_length()}-{x.wide_bound}",
)
def test_kernels_agree_with_their_twins_and_with_integers(layout, multiplier, tmp_path):
    assembly = thumb2.generate(layout, None, multiplier)
    names = sorted(assembly.kernels)
    symbols = [f"pb_{backend}_{name}" for name in names for backend in ("asm", "portable")]
    caller = build(tmp_path, layout, assembly, symbols)

    calls = []
    for name, (arguments, value, arrays), result in cases(layout, names, random.Random(layout.p)):
        after = [(result, arrays[0][1]), *arrays[1:]]
        for symbol in (f"pb_asm_{name}", f"pb_portable_{name}"):
            states = (
                encode(layout, symbols.index(symbol), arguments, value, a) for a in (arrays, after)
            )
            calls.append((symbol, *states))
    given = b"".join(before for _, before, _ in calls)
    command = [require("qemu-arm", "qemu-user"), "-cpu", "cortex-a7", caller]
    found = subprocess.run(
        command, input=given, capture_output=True, check=True, timeout=120
    ).stdout

    size = len(given) // len(calls)
    for index, (symbol, before, after) in enumerate(calls):
        assert found[index * size : (index + 1) * size] == after, (symbol, before.hex(" ", 4))


def test_limbs_of_64_bits_are_refused():
    with pytest.raises(UnsupportedError, match="limb_bits: 32"):
        thumb2.generate(Layout(2**127 - 1, 64, 0), None)
