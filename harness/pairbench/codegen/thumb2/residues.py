"""The endings that bring a result into the range of residues, store it at r0, and return.

They branch on the data: the top word nearly always settles a comparison with p, and a shared loop
takes the rest.
"""

from collections.abc import Sequence

from pairbench.codegen.layout import Layout
from pairbench.codegen.thumb2 import integers
from pairbench.codegen.thumb2.function import Function, Word, Words, pieces, words
from pairbench.codegen.thumb2.integers import CARRY, OTHER, WORK

CORRECT = "pb_thumb2_correct"
_ESTIMATE_BITS = 20  # of p, as in Layout.reciprocal


def correction(layout: Layout) -> Function:
    """Adds or subtracts p until r is in range. r is at r0, and r1 is one more word, signed."""
    f = Function(CORRECT)
    top, index, x, y = "r1", "r3", "r4", "r5"
    f.table("r2", layout.words(layout.p))

    def one_pass(mnemonic: str) -> None:
        loop = f.label()
        f("mov", index, 0)
        f.place(loop)
        f("ldr", x, f"[r0, {index}]")
        f("ldr", y, f"[r2, {index}]")
        f(mnemonic, x, x, y)
        f("str", x, f"[r0, {index}]")
        f("add", index, index, 4)
        f("teq", index, 4 * layout.limbs)  # unlike CMP, it keeps the carry
        f("bne", loop)
        f(mnemonic, top, top, 0)

    subtract, add = f.label(), f.label()
    f.place(subtract)
    f("cmp", x, x)  # sets the carry: no borrow
    one_pass("sbcs")
    f("bpl", subtract)
    f.place(add)
    f("cmn", index, 0)  # clears it
    one_pass("adcs")
    f("bmi", add)
    f.leave()
    return f


def add(f: Function, layout: Layout, a: Words, b: Words) -> None:
    """a + b, which is below 2 p."""
    r, p = words("r0", layout.limbs), layout.words(layout.p)
    large, close = f.label(), f.label()
    top = integers.add(f, r, a, 1, b)
    if not layout.spare_bits:
        f("bcs", large)
    f.constant("r1", p[-1])
    f("cmp", top, "r1")
    f("bhi", large)
    f("beq", close)
    f.leave()
    f.place(close)
    f("mov", "r1", 0)
    f.leave(CORRECT)
    f.place(large)
    integers.add(f, r, r, -1, f.table("r1", p))
    f.leave()


def subtract(f: Function, layout: Layout, a: Words, b: Words) -> None:
    r, negative = words("r0", layout.limbs), f.label()
    integers.add(f, r, a, -1, b)
    f("bcc", negative)
    f.leave()
    f.place(negative)
    integers.add(f, r, r, 1, f.table("r1", layout.words(layout.p)))
    f.leave()


def _estimate_quotient(f: Function, layout: Layout, q: str, a: Words, sign: int, b: Words) -> None:
    """Sets the flags by q, which is (a + sign * b) / p rounded down, or seldom one off."""
    low, shift = divmod(layout.p.bit_length() - _ESTIMATE_BITS, 32)
    f.load(WORK, a[low : low + 2])
    f.load(OTHER, b[low : low + 2])
    integers.chain(f, sign, slice(0, 2), WORK, OTHER)
    if shift:
        f("lsr", WORK[0], WORK[0], shift)
        f("orr", WORK[0], WORK[0], WORK[1], f"lsl #{32 - shift}")
    f.constant(q, layout.reciprocal)
    f("smmul", q, q, WORK[0])
    f("asrs", q, q, 2 * _ESTIMATE_BITS - 32)


def normalize(f: Function, layout: Layout, a: Words, sign: int, b: Words) -> None:
    """a + sign * b, which is below 2^10 p in size. Each has N + 1 words, at r1, r2 or the stack."""
    n, q, pointer = layout.limbs, "r3", "r8"
    r, close = words("r0", n), f.label()
    both = f.table(pointer, [*layout.words(-layout.p, n + 1), *layout.words(layout.p, n + 1)])
    _estimate_quotient(f, layout, q, a, sign, b)
    f("itt", "mi")  # UMAAL is unsigned, so the sign goes to the other factor
    f("negmi", q, q)
    f("addmi", pointer, pointer, 4 * (n + 1))
    f("mov", CARRY, 0)
    for piece in pieces(n + 1):
        f.load(WORK, a[piece])
        f.load(OTHER, b[piece])
        integers.chain(f, sign, piece, WORK, OTHER)
        f.load(OTHER, both[piece])
        integers.accumulate(f, WORK, CARRY, OTHER[: len(both[piece])], q)
        f.store(WORK, r[piece])
    top, below = WORK[n % 2], WORK[(n - 1) % 2]
    f.constant("r2", layout.words(layout.p)[-1])
    f("movs", "r1", top)
    f("bne", close)
    f("cmp", below, "r2")
    f("bhs", close)
    f.leave()
    f.place(close)
    f.leave(CORRECT)


def triple_plus(f: Function, r: Sequence[Word], u: Words, v: Words, sign: int, b: Words) -> None:
    """r = 3 (u + v) + sign * b"""
    three = "r3"
    f("mov", three, 3)
    f("mov", CARRY, int(sign < 0))  # -b is ~b + 1
    for piece in pieces(len(r)):
        f.load(WORK, u[piece])
        f.load(OTHER, v[piece])
        integers.chain(f, 1, piece, WORK, OTHER)
        f.load(OTHER, b[piece])
        for register in OTHER[: len(r[piece])] if sign < 0 else ():
            f("mvn", register, register)
        integers.accumulate(f, OTHER, CARRY, WORK[: len(r[piece])], three)
        f.store(OTHER, r[piece])
