"""The kinds of value that operations take and return.

Each kind has three forms: the model's own, JSON for `eval` (docs/commands.md), and a flat list of
integers for the C driver and the cache.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import Any, ClassVar, Literal, TypeAlias

from pairbench.errors import InputError
from pairbench.model import pairings
from pairbench.model.elliptic import EllipticCurve, Point
from pairbench.model.expression import parse_integer
from pairbench.model.field import Element, Field
from pairbench.model.setting import Setting

POOL_SIZE = 8
MAX_PAIRS = 1000

Value: TypeAlias = Any


@dataclass(frozen=True)
class Kind(ABC):
    setting: Setting

    @property
    @abstractmethod
    def c_name(self) -> str:
        """C has the type pb_NAME, and pb_read_NAME and pb_write_NAME in impl/bench/values.h."""

    @abstractmethod
    def random(self, rng: Random) -> Value: ...

    @abstractmethod
    def encode(self, value: Value) -> list[int]: ...

    @abstractmethod
    def decode(self, integers: Iterator[int]) -> Value: ...

    @abstractmethod
    def parse(self, data: object) -> Value:
        """From JSON. Raises InputError for what is not of this kind."""

    def show(self, value: Value, like: object = None) -> object:
        """To JSON, in the same form as `like` where there are several."""
        return [hex(integer) for integer in self.encode(value)]

    def sample(self, seed: int, key: str, index: int) -> Value:
        """The pool's input: the same for every operation, level and target."""
        return _sample(self, f"{seed}/{key}/{index}")


@cache
def _sample(kind: Kind, label: str) -> Value:
    return kind.random(Random(label))


@lru_cache(maxsize=64)
def _has_order(curve: EllipticCurve, point: Point, r: int) -> bool:
    return curve.multiply(point, r) is None


def _integer(data: object) -> int:
    if isinstance(data, str):
        return parse_integer(data)
    if isinstance(data, int) and not isinstance(data, bool):
        return data
    raise InputError(f"{str(data)[:40]} is not an integer; write it as a decimal or 0x string")


def _element(field: Field, data: object) -> Element:
    coefficients = [_integer(entry) for entry in (data if isinstance(data, list) else [data])]
    if len(coefficients) != field.degree:
        found = len(coefficients)
        raise InputError(f"an element of {field.name} has {field.degree} coefficients, not {found}")
    if any(abs(coefficient) >= field.p for coefficient in coefficients):
        raise InputError("a coefficient is not below p")
    return field.element(coefficients)


@dataclass(frozen=True)
class FieldKind(Kind):
    field: Field
    within: Literal["field", "units", "cyclotomic", "gt"] = "field"

    @property
    def c_name(self) -> str:
        return self.field.name

    def random(self, rng: Random) -> Element:
        x = self.field.random(rng)
        if self.within == "gt":
            return pairings.final_exp(self.setting, x)
        return pairings.easy_part(self.setting, x) if self.within == "cyclotomic" else x

    def encode(self, value: Element) -> list[int]:
        return self.field.coefficients(value)

    def decode(self, integers: Iterator[int]) -> Element:
        return self.field.element(list(islice(integers, self.field.degree)))

    def parse(self, data: object) -> Element:
        x, r = _element(self.field, data), self.setting.orders.r
        if self.within != "field" and x == 0:
            raise InputError("it is zero, which has no inverse")
        if self.within == "gt" and x**r != 1:
            raise InputError("it is not in GT, the subgroup of order r")
        if self.within == "cyclotomic" and x ** (r * pairings.hard_exponent(self.setting)) != 1:
            raise InputError("it is not in the cyclotomic subgroup; final_exp_easy maps into that")
        return x


@dataclass(frozen=True)
class ScalarKind(Kind):
    c_name: ClassVar[str] = "scalar"

    def random(self, rng: Random) -> int:
        return rng.randrange(1, self.setting.orders.r)

    def encode(self, value: int) -> list[int]:
        return [value]

    def decode(self, integers: Iterator[int]) -> int:
        return next(integers)

    def parse(self, data: object) -> int:
        scalar, r = _integer(data), self.setting.orders.r
        return scalar if scalar == r else scalar % r


@dataclass(frozen=True)
class PointKind(Kind):
    """A point of g1, of g2 on the twist, or of gk: G2 on the curve over the target field."""

    group: str
    affine: bool = True  # or in the level's coordinates

    @property
    def c_name(self) -> str:
        return f"{self.group}_affine" if self.affine else self.group

    @property
    def curve(self) -> EllipticCurve:
        groups = self.setting.groups
        return {"g1": groups.curve, "g2": groups.twist, "gk": groups.full_curve}[self.group]

    def _from_base(self, point: Point) -> Point:
        return self.setting.groups.from_twist(point) if self.group == "gk" else point

    def random(self, rng: Random) -> Point:
        groups, scalar = self.setting.groups, rng.randrange(1, self.setting.orders.r)
        if self.group == "g1":
            return groups.curve.multiply(groups.g1, scalar)
        return self._from_base(groups.twist.multiply(groups.g2, scalar))

    def encode(self, value: Point) -> list[int]:
        field = self.curve.field
        if value is None:
            return [1] + [0] * (2 * field.degree)
        return [0, *field.coefficients(value[0]), *field.coefficients(value[1])]

    def decode(self, integers: Iterator[int]) -> Point:
        coordinate = FieldKind(self.setting, self.curve.field)
        infinity, x, y = next(integers), coordinate.decode(integers), coordinate.decode(integers)
        return None if infinity else (x, y)

    def _in_full_field(self, data: object) -> bool:
        x = data[0] if isinstance(data, list) and data else None
        return self.group != "g1" and isinstance(x, list) and len(x) == self.setting.tower.fk.degree

    def parse(self, data: object) -> Point:
        if data is None:
            return None
        if not isinstance(data, list) or len(data) != 2:
            raise InputError("a point is [x, y], or null for infinity")
        groups, name = self.setting.groups, "G1" if self.group == "g1" else "G2"
        base = groups.curve if self.group == "g1" else groups.twist
        given = groups.full_curve if self._in_full_field(data) else base
        point: Point = _element(given.field, data[0]), _element(given.field, data[1])
        if not given.contains(point):
            raise InputError(
                f"the point is not on the {'twist' if given is groups.twist else 'curve'}"
            )
        try:
            point = point if given is base else groups.to_twist(point)
        except ValueError:
            raise InputError("the point is on the curve, but not in G2") from None
        if not _has_order(base, point, self.setting.orders.r):
            raise InputError(f"the point is on the curve, but not in {name}, the group of order r")
        return self._from_base(point)

    def show(self, value: Point, like: object = None) -> object:
        if value is None:
            return None
        groups, field = self.setting.groups, self.curve.field
        if self.group == "g2" and self._in_full_field(like):
            return PointKind(self.setting, "gk").show(groups.from_twist(value))
        if self.group == "gk" and like is not None and not self._in_full_field(like):
            return PointKind(self.setting, "g2").show(groups.to_twist(value))
        return [FieldKind(self.setting, field).show(coordinate) for coordinate in value]


@dataclass(frozen=True)
class PairsKind(Kind):
    """A list of (G1, G2) pairs; the pool's have `count` of them."""

    count: int
    c_name: ClassVar[str] = "pairs"

    @property
    def _kinds(self) -> tuple[PointKind, PointKind]:
        return PointKind(self.setting, "g1"), PointKind(self.setting, "g2")

    def random(self, rng: Random) -> list[tuple[Point, Point]]:
        return [(self._kinds[0].random(rng), self._kinds[1].random(rng)) for _ in range(self.count)]

    def sample(self, seed: int, key: str, index: int) -> list[tuple[Point, Point]]:
        # Pairing up the pool's own points keeps the model's work small however long the list is.
        g1, g2 = self._kinds
        return [
            (
                g1.sample(seed, "g1", (index + n) % POOL_SIZE),
                g2.sample(seed, "g2", (index + n + n // POOL_SIZE) % POOL_SIZE),
            )
            for n in range(self.count)
        ]

    def encode(self, value: list[tuple[Point, Point]]) -> list[int]:
        g1, g2 = self._kinds
        return [len(value)] + [n for p, q in value for n in g1.encode(p) + g2.encode(q)]

    def decode(self, integers: Iterator[int]) -> list[tuple[Point, Point]]:
        g1, g2 = self._kinds
        return [(g1.decode(integers), g2.decode(integers)) for _ in range(next(integers))]

    def parse(self, data: object) -> list[tuple[Point, Point]]:
        if not isinstance(data, list) or any(not isinstance(p, list) or len(p) != 2 for p in data):
            raise InputError("it must be a list of [g1, g2]")
        if len(data) > MAX_PAIRS:
            raise InputError(f"it has {len(data)} pairs; the limit is {MAX_PAIRS}")
        pairs = []
        for number, (p, q) in enumerate(data, start=1):
            try:
                pairs.append((self._kinds[0].parse(p), self._kinds[1].parse(q)))
            except InputError as error:
                raise InputError(f"pair {number}: {error}") from None
        return pairs
