"""The kernels of impl/field/kernel.h."""

from collections.abc import Iterator

from pairbench.codegen.x86_64 import integers
from pairbench.codegen.x86_64.function import Function
from pairbench.codegen.x86_64.residues import Residues

SIGNS = {"add": 1, "sub": -1}


def residue_kernels(fp: Residues) -> Iterator[Function]:
    for verb, sign in SIGNS.items():
        f = Function(f"pb_asm_{verb}", 3)
        r, a, b = f.arguments
        fp.add(f, r, a, sign, b)
        yield f

        f = Function(f"pb_asm_{verb}mul", 4)
        r, a, b, c = f.arguments
        f.move("rdx", c.base)
        fp.add_multiple(f, r, a, sign, b)
        yield f

    f = Function("pb_asm_mul", 3)
    r, a, b = f.arguments
    fp.multiply(f, f.park(r), a, b)
    yield f

    f = Function("pb_asm_sqr", 2)
    r, a = f.arguments
    fp.multiply(f, f.park(r), a, a)
    yield f


def wide_kernels(fp: Residues) -> Iterator[Function]:
    n, wide = fp.n, fp.layout.wide_limbs

    f = Function("pb_asm_add_raw", 3)
    r, a, b = f.arguments
    integers.add(f, r.words(n), a.words(n), 1, b.words(n))
    yield f

    f = Function("pb_asm_mul_wide", 3)
    r, a, b = f.arguments
    if n > integers.REGISTER_LIMBS:
        a, b = f.park(a), f.park(b)
    integers.product(f, r, a, b, n)
    if wide > 2 * n:
        integers.clear(f, r[2 * n])
    yield f

    f = Function("pb_asm_sqr_wide", 2)
    r, a = f.arguments
    integers.square(f, r, a, n)
    if wide > 2 * n:
        integers.clear(f, r[2 * n])
    yield f

    for verb, sign in SIGNS.items():
        f = Function(f"pb_asm_wide_{verb}", 3)
        r, a, b = f.arguments
        integers.add(f, r.words(wide), a.words(wide), sign, b.words(wide))
        yield f

        f = Function(f"pb_asm_wide_{verb}mul", 4)
        r, a, b, c = f.arguments
        f.move("rdx", c.base)
        integers.add_multiple(f, r.words(wide), a.words(wide), sign, b.words(wide), f.slots(2))
        yield f

        f = Function(f"pb_asm_reduce_triple_{'plus' if sign > 0 else 'minus'}", 3)
        r, a, b = map(f.park, f.arguments)
        fp.reduce_triple(f, r, a, sign, b)
        yield f

    f = Function("pb_asm_wide_sub2", 4)
    r, a, b, c = f.arguments
    integers.add_sum(f, r.words(wide), a.words(wide), -1, b.words(wide), c.words(wide))
    yield f

    f = Function("pb_asm_reduce", 2)
    r, a = f.arguments
    fp.reduce(f, f.park(r), a, fp.layout.wide_bound)
    yield f
