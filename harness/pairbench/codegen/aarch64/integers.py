"""Sums and products of integers.

There is one carry flag, so a row of a product is two chains: the low halves, then the high ones.
A chain draws its terms from a generator, which emits the loads and multiplications that make them.
Those leave the flags alone, so they can sit between the additions.
"""

from collections.abc import Iterable, Iterator

from pairbench.codegen.aarch64.function import SCRATCH, ZERO, Function, Memory, Registers

Pairs = Iterable[Registers]  # limbs, two at a time


def held(a: Registers) -> Iterator[Registers]:
    return (a[i : i + 2] for i in range(0, len(a), 2))


def streamed(f: Function, a: Memory, limbs: int) -> Iterator[Registers]:
    for i in range(0, limbs, 2):
        pair = SCRATCH[: limbs - i]
        f.load(pair, a + i)
        yield pair


def _halves(f: Function, mnemonic: str, a: Pairs, factor: str) -> Iterator[Registers]:
    for pair in a:
        for half, limb in zip(SCRATCH, pair, strict=False):
            f.emit(mnemonic, half, limb, factor)
        yield SCRATCH[: len(pair)]


def add(
    f: Function, r: Registers, a: Registers, sign: int, b: Pairs, *, carry: bool = False
) -> None:
    """r = a + sign b, where b may be the shorter. With `carry`, it goes on with a chain."""
    first, later = ("adds", "adcs") if sign > 0 else ("subs", "sbcs")
    terms = (limb for pair in b for limb in pair)
    for i, (target, limb) in enumerate(zip(r, a, strict=True)):
        f.emit(later if i or carry else first, target, limb, next(terms, ZERO))


def add_arrays(f: Function, r: Memory, a: Memory, sign: int, b: Memory, limbs: int) -> None:
    """r = a + sign b, four limbs at a time."""
    for i in range(0, limbs, 4):
        with f.scope():
            t = f.fetch(a + i, min(4, limbs - i))
            add(f, t, t, sign, held(f.fetch(b + i, len(t))), carry=i > 0)
            f.store(t, r + i)


def add_multiple(f: Function, t: Registers, sign: int, b: Memory, limbs: int, factor: str) -> None:
    """t += sign b factor, for a b of so many limbs."""
    add(f, t, t, sign, _halves(f, "mul", streamed(f, b, limbs), factor))
    highs = _halves(f, "umulh", streamed(f, b, min(limbs, len(t) - 1)), factor)
    add(f, t[1:], t[1:], sign, highs)


def _row(f: Function, t: Registers, a: Registers, factor: str, *, first: bool) -> None:
    """t = a factor, plus t's lower limbs unless this row is the first. t is a limb longer."""
    if first:
        for target, limb in zip(t, a, strict=False):
            f.emit("mul", target, limb, factor)
        upper = [*t[1:-1], ZERO]
    else:
        add(f, t, [*t[:-1], ZERO], 1, _halves(f, "mul", held(a), factor))
        upper = [*t[1:]]
    add(f, t[1:], upper, 1, _halves(f, "umulh", held(a), factor))


def clearing_row(f: Function, t: Registers, a: Registers, factor: str) -> list[str]:
    """(t + a factor) / 2^64, where that is exact, in the registers of t."""
    f.emit("cmp", t[0], 1)  # the lowest limbs add up to zero, with a carry unless they are zero
    lows = _halves(f, "mul", held(a[1:]), factor)
    shifted = [*t[1:], t[0]]
    add(f, shifted, [*t[1:], ZERO], 1, lows, carry=True)
    add(f, shifted, shifted, 1, _halves(f, "umulh", held(a), factor))
    return shifted


def product(f: Function, r: Memory, a: Memory, b: Memory, n: int) -> None:
    """r, of 2n limbs, = a b. A window of n + 1 limbs slides up the result."""
    with f.scope():
        limbs, t, factor = f.fetch(a, n), f.registers(n + 1), f.registers(1)
        for i in range(n):
            f.load(factor, b + i)
            _row(f, t, limbs, factor[0], first=i == 0)
            f.store(t if i == n - 1 else t[:1], r + i)
            t = t[1:] + t[:1]


def square(f: Function, r: Memory, a: Memory, n: int) -> None:
    """r, of 2n limbs, = a^2: each product off the diagonal once, then doubled."""
    with f.scope():
        limbs = f.fetch(a, n)
        with f.scope():
            t = f.registers(n)
            for i in range(n - 1):
                _row(f, t, limbs[i + 1 :], limbs[i], first=i == 0)
                f.store(t[:2], r + 2 * i + 1)
                t = t[2:] + t[:1]
        doubled, (low, high, below) = f.registers(2), f.registers(3)
        for i, limb in enumerate(limbs):
            # The rows wrote every limb of r but the first and the last.
            pair = [low if i > 0 else ZERO, high if i < n - 1 else ZERO]
            f.load([word for word in pair if word != ZERO], r + max(2 * i, 1))
            f.emit("extr", doubled[0], pair[0], below if i > 0 else ZERO, 63)
            f.emit("extr", doubled[1], pair[1], pair[0], 63)
            f.emit("mul", SCRATCH[0], limb, limb)
            f.emit("umulh", SCRATCH[1], limb, limb)
            add(f, doubled, doubled, 1, [SCRATCH], carry=i > 0)
            f.store(doubled, r + 2 * i)
            high, below = below, high
