"""The families of pairing-friendly curves, each by its polynomials in u."""

from dataclasses import dataclass

from flint import fmpq_poly, fmpz

from pairbench.model.parameters import CurveParameters, ParameterError

MIN_P_BITS = 24  # below this the Miller loop may meet the point at infinity
MAX_P_BITS = 6144

u = fmpq_poly([0, 1])


@dataclass(frozen=True)
class Family:
    embedding_degree: int
    twist_degree: int  # 6 for y^2 = x^3 + b, 4 for y^2 = x^3 + a x, else 2
    tower: str  # the usual one
    p: fmpq_poly
    trace: fmpq_poly
    r: fmpq_poly | None  # None where it is the group order over the curve file's cofactor
    ate_loop: fmpq_poly | None  # None where there is no optimal ate pairing


def _bls(embedding_degree: int, tower: str, r: fmpq_poly) -> Family:
    return Family(embedding_degree, 6, tower, (u - 1) ** 2 * r / 3 + u, u + 1, r, ate_loop=u)


FAMILIES = {
    # Barreto and Naehrig, SAC 2005.
    "bn": Family(
        12,
        6,
        "2-3-2",
        p=36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1,
        trace=6 * u**2 + 1,
        r=36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1,
        ate_loop=6 * u + 2,
    ),
    # Barreto, Lynn and Scott, SCN 2002.
    "bls12": _bls(12, "2-3-2", u**4 - u**2 + 1),
    "bls24": _bls(24, "2-2-3-2", u**8 - u**4 + 1),
    # Kachisa, Schaefer and Scott, Pairing 2008.
    "kss16": Family(
        16,
        4,
        "2-2-2-2",
        p=fmpq_poly([3125, 2398, 625, 0, 240, 152, 48, 0, 5, 2, 1], 980),
        trace=(2 * u**5 + 41 * u + 35) / 35,
        r=(u**8 + 48 * u**4 + 625) / 61250,
        ate_loop=u,
    ),
    "kss18": Family(
        18,
        6,
        "3-2-3",
        p=fmpq_poly([2401, 1763, 343, 259, 188, 37, 7, 5, 1], 21),
        trace=(u**4 + 16 * u + 7) / 7,
        r=(u**6 + 37 * u**3 + 343) / 343,
        ate_loop=u,
    ),
    # Miyaji, Nakabayashi and Takano, 2001.
    "mnt6": Family(6, 2, "3-2", p=4 * u**2 + 1, trace=2 * u + 1, r=None, ate_loop=None),
    # Freeman, ANTS 2006.
    "freeman": Family(
        10,
        2,
        "5-2",
        p=25 * u**4 + 25 * u**3 + 25 * u**2 + 10 * u + 3,
        trace=10 * u**2 + 5 * u + 3,
        r=None,
        ate_loop=None,
    ),
}


@dataclass(frozen=True)
class Orders:
    """The field's size, the Frobenius trace, and the order of G1, G2 and GT."""

    p: int
    trace: int
    r: int
    r_is_prime: bool

    @property
    def cofactor(self) -> int:
        return (self.p + 1 - self.trace) // self.r


def evaluate(polynomial: fmpq_poly, seed: int, name: str = "its value") -> int:
    value = polynomial(seed)
    if value.q != 1:
        raise ParameterError(f"this u is not in the family: {name} is not an integer", "u")
    return int(value.p)


def _is_prime(n: int) -> bool:
    return bool(fmpz(n).is_probable_prime())


def orders(curve: CurveParameters) -> Orders:
    family = FAMILIES[curve.family]
    p = evaluate(family.p, curve.u, "p(u)")
    if not MIN_P_BITS <= p.bit_length() <= MAX_P_BITS:
        limits = f"the limits are {MIN_P_BITS} and {MAX_P_BITS}"
        raise ParameterError(f"this u gives a p of {p.bit_length()} bits; {limits}", "u")
    trace = evaluate(family.trace, curve.u, "the trace")
    if not _is_prime(p):
        raise ParameterError(f"this u gives a p of {p.bit_length()} bits that is not prime", "u")

    points = p + 1 - trace
    cofactor = 1 if curve.cofactor is None else curve.cofactor
    if cofactor < 1 or points % cofactor or cofactor == points:
        raise ParameterError("the cofactor is no proper divisor of the group order", "cofactor")
    r = points // cofactor if family.r is None else evaluate(family.r, curve.u, "r(u)")
    if curve.cofactor not in (None, points // r):
        raise ParameterError(f"the cofactor of this curve is {points // r:#x}", "cofactor")
    found = Orders(p, trace, r, _is_prime(r))
    if not found.r_is_prime and not curve.allow_composite_r:
        remedy = "`allow_composite_r: true`" if family.r is not None else "the right `cofactor`"
        raise ParameterError(
            f"this u gives an r of {r.bit_length()} bits that is not prime; "
            f"to use it, put {remedy} in the curve's file",
            "u",
        )
    return found
