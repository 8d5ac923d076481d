import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairbench.errors import InputError
from pairbench.model import digits
from pairbench.model.expression import MAX_BITS, parse_integer


@pytest.mark.parametrize(
    "text",
    [
        "-2^77 + 2^50 + 2^33",
        "-2**77+2**50+2**33",
        "$\u22122^{77} + 2^{50} + 2^{33}$",
        "\u20132⁷⁷ + 2⁵⁰ + 2³³",
        "-(2^77 - [2^17 + 1] \u00d7 2^33)",
        "-0x1FFFFFFBFFFE00000000",
        "-151_115_726_325_920_150_061_056",
    ],
)
def test_u_as_papers_print_it(text):
    assert parse_integer(text) == -(2**77) + 2**50 + 2**33


def test_exponents_in_u():
    assert parse_integer("2u(6u^2 + 3u + 1)", u=-3) == -6 * 46
    assert parse_integer("14(u/5)^3", u=25) == 1750


@pytest.mark.parametrize(
    "text", ["", "2^", "(1", "1 2", "1.5", "1/2", "1/0", "2^-1", "(" * 99, "9" * 5000]
)
def test_what_is_no_integer_is_refused(text):
    with pytest.raises(InputError, match="is not an integer"):
        parse_integer(text)


@given(st.text("0123456789x+-*/^(){}_ u²", max_size=30))
def test_any_text_gives_a_bounded_integer_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        assert parse_integer(text).bit_length() <= MAX_BITS


@given(st.integers(-(2**130), 2**130).filter(bool), st.booleans())
def test_a_chain_adds_up_to_its_exponent(n, compress):
    chain = digits.power_chain(n, compress=compress)
    assert sum(digit << place for place, digit in enumerate(chain.digits)) == n
    assert set(chain.digits[: chain.compressed]) <= {-1, 0, 1}
