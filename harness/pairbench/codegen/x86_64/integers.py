"""Sums and products of integers. ADCX and ADOX keep two carry chains going at once (Ozturk,
Guilford, Gopal and Feghali, "New instructions supporting large integer arithmetic", 2012)."""

from collections.abc import Sequence

from pairbench.codegen.x86_64.function import Function, Memory, in_memory

ZERO = Memory("rip + .Lmultiples")[0]
Words = Sequence[str]  # operands, the lowest limb first


def clear_carries(f: Function) -> None:
    f.emit("xor", "eax", "eax")


def _carrying(sign: int, index: int) -> str:
    return (("add", "adc") if sign > 0 else ("sub", "sbb"))[index > 0]


def copy(f: Function, r: Words, a: Words) -> None:
    for target, source in zip(r, a, strict=True):
        f.move(target, source)


def accumulate(f: Function, r: Words, sign: int, a: Words) -> None:
    """r += sign a, where a may be the shorter."""
    for i, target in enumerate(r):
        f.combine(_carrying(sign, i), target, a[i] if i < len(a) else "0")


def add(f: Function, r: Words, a: Words, sign: int, b: Words) -> None:
    """r = a + sign b"""
    for i, target in enumerate(r):
        f.move("rax", a[i])
        f.emit(_carrying(sign, i), "rax", b[i])
        f.move(target, "rax")


def _start_chains(f: Function, sign: int) -> None:
    clear_carries(f)
    if sign < 0:
        f.emit("stc")  # -x is the complement of x, plus one


def _finish_word(f: Function, target: str, a: str, sign: int) -> None:
    """target = a + sign rax, on the carry flag's chain."""
    if sign < 0:
        f.emit("not", "rax")
    f.emit("adcx", "rax", a)
    f.move(target, "rax")


def add_sum(f: Function, r: Words, a: Words, sign: int, b: Words, c: Words) -> None:
    """r = a + sign (b + c), in one pass."""
    _start_chains(f, sign)
    for i, target in enumerate(r):
        f.move("rax", b[i])
        f.emit("adox", "rax", c[i])
        _finish_word(f, target, a[i], sign)


def add_multiple(f: Function, r: Words, a: Words, sign: int, b: Words, highs: Words) -> None:
    """r = a + sign b rdx, in one pass. `highs` are two spare registers."""
    _start_chains(f, sign)
    for i, target in enumerate(r):
        f.emit("mulx", highs[i % 2], "rax", b[i])
        if i:
            f.emit("adox", "rax", highs[1 - i % 2])
        _finish_word(f, target, a[i], sign)


def first_row(f: Function, t: Words, a: Words, high: str) -> None:
    """t = a rdx, where t has one limb more than a."""
    for i, word in enumerate(a):
        low = "rax" if i or in_memory(t[0]) else t[0]
        upper = high if in_memory(t[i + 1]) else t[i + 1]
        f.emit("mulx", upper, low, word)
        f.move(t[i + 1], upper)
        if i:
            f.combine(_carrying(1, i - 1), t[i], low)
        else:
            f.move(t[0], low)
    if len(a) > 1:
        f.emit("adc", t[len(a)], 0)


def row(f: Function, t: Words, a: Words, high: str) -> None:
    """t += a rdx, where t has one or two limbs more than a, and the sum fits."""
    clear_carries(f)
    for i, word in enumerate(a):
        f.emit("mulx", high, "rax", word)
        f.combine("adcx", t[i], "rax")
        f.combine("adox", t[i + 1], high)
    if len(t) > len(a) + 1:
        f.combine("adcx", t[-2], ZERO)
        f.combine("adox", t[-1], ZERO)
    f.emit("adc", t[-1], 0)


def clear(f: Function, slot: str) -> None:
    f.emit(*(("mov", slot, 0) if in_memory(slot) else ("xor", slot, slot)))


def product(f: Function, r: Memory, a: Memory, b: Memory, n: int) -> None:
    """r, of 2n limbs, = a b. A window of n + 1 limbs slides up the result."""
    with f.scope():
        r, a, b, high = f.reach(r), f.reach(a), f.reach(b), f.register()
        t = f.slots(n + 1)
        for i in range(n):
            f.move("rdx", b[i])
            if i:
                clear(f, t[n])
            (row if i else first_row)(f, t, a.words(n), high)
            f.move(r[i], t[0])
            t = t[1:] + t[:1]
        copy(f, (r + n).words(n), t[:n])


def square(f: Function, r: Memory, a: Memory, n: int) -> None:
    """r, of 2n limbs, = a^2: each product off the diagonal once, then doubled."""
    with f.scope():
        r, a, high, word = f.reach(r), f.reach(a), f.register(), f.register()
        t = f.slots(n)
        for i in range(n - 1):
            f.move("rdx", a[i])
            if i:
                clear(f, t[n - 1 - i])
            (row if i else first_row)(f, t[: n - i], a.words(n)[i + 1 :], high)
            copy(f, (r + 2 * i + 1).words(2), t[:2])
            t = t[2:] + t[:2]
        clear_carries(f)
        for k in range(2 * n):
            if k % 2 == 0:
                f.move("rdx", a[k // 2])
                f.emit("mulx", high, "rax", "rdx")
            diagonal = high if k % 2 else "rax"
            if k:
                f.move(word, r[k] if k < 2 * n - 1 else "0")
                f.emit("adcx", word, word)
                f.emit("adox", diagonal, word)
            f.move(r[k], diagonal)
