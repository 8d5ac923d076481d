"""Integer expressions as papers print them, such as -2^{77} + 2^50. Parsed, never evaluated."""

import re
from collections.abc import Mapping
from fractions import Fraction

from pairbench.errors import InputError

MAX_BITS = 16384
MAX_CHARACTERS = 8000
MAX_DEPTH = 40

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPELLINGS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")  # the minus sign and dashes
    | dict.fromkeys("\u00d7\u00b7\u22c5\u2217", "*")
    | dict.fromkeys("$\u200b\ufeff", "")
    | dict(zip(_SUPERSCRIPTS, "0123456789", strict=True))
)
_TOKEN = re.compile(r"0x[0-9a-f][0-9a-f_]*|[0-9][0-9_]*|[a-z_]+|\S")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class _Parser:
    def __init__(self, text: str, variables: Mapping[str, Fraction]) -> None:
        text = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", text.lower()).translate(_SPELLINGS)
        text = re.sub(r"\*\*", "^", re.sub(r"\\cdot|\\times", "*", text))
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]
        self.variables = variables
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *choices: str) -> str:
        return self.tokens.pop() if self.peek() in choices else ""

    def unexpected(self) -> ValueError:
        return ValueError(
            f"unexpected '{self.peek()[:20]}'" if self.tokens else "it ends too early"
        )

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _bounded(value + self.product() * (1 if sign == "+" else -1))
        return value

    def product(self) -> Fraction:
        value = self.power()
        while True:
            if self.take("/"):
                value = _bounded(value / self.power())
            elif self.take("*") or self.peek() in _BRACKETS or self.peek() in self.variables:
                value = _bounded(value * self.power())
            else:
                return value

    def power(self) -> Fraction:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ValueError(f"it is nested deeper than the limit of {MAX_DEPTH}")
        if sign := self.take("+", "-"):
            value = self.power() * (1 if sign == "+" else -1)
        else:
            value = self.atom()
            if self.take("^"):
                value = _raised(value, self.power())
        self.depth -= 1
        return value

    def atom(self) -> Fraction:
        if bracket := self.take(*_BRACKETS):
            value = self.sum()
            if not self.take(_BRACKETS[bracket]):
                raise ValueError(f"'{bracket}' is not closed")
            return value
        if self.peek() in self.variables:
            return self.variables[self.tokens.pop()]
        if not re.match("[0-9]", self.peek()):
            raise self.unexpected()
        digits = self.tokens.pop().replace("_", "")
        if len(digits) > MAX_BITS // 4:
            raise _too_large()
        return Fraction(int(digits, 16 if digits.startswith("0x") else 10))


def _too_large() -> ValueError:
    return ValueError(f"it is larger than the limit of {MAX_BITS} bits")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    if _bits(value) > MAX_BITS:
        raise _too_large()
    return value


def _raised(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or exponent < 0:
        raise ValueError("an exponent is negative or not whole")
    if max(_bits(base) - 1, 1) * exponent > MAX_BITS:
        raise _too_large()
    return _bounded(base**exponent.numerator)


def parse_integer(text: str, **variables: int) -> int:
    """The whole number that `text` stands for."""
    shown = text if len(text) <= 60 else text[:57] + "..."
    try:
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is longer than the limit of {MAX_CHARACTERS} characters")
        parser = _Parser(text, {name: Fraction(value) for name, value in variables.items()})
        value = parser.sum()
        if parser.tokens:
            raise parser.unexpected()
        if value.denominator != 1:
            raise ValueError("it is a fraction")
    except ZeroDivisionError:
        raise InputError(f"'{shown}' is not an integer: it divides by zero") from None
    except ValueError as error:
        raise InputError(f"'{shown}' is not an integer: {error}") from None
    return value.numerator
