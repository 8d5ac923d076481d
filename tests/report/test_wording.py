import pytest

from pairbench.analysis.costs import Measure
from pairbench.report import wording


@pytest.mark.parametrize(
    ("number", "metric", "text"),
    [
        (0, "time", "0 ns"),
        (3.14159, "time", "3.14 ns"),
        (99_960, "time", "100 µs"),
        (999_600, "time", "1.00 ms"),
        (4.2e12, "time", "4,200 s"),
        (54, "instructions", "54"),
        (54.25, "ticks", "54.2"),
        (1_456_000, "cycles", "1.46 M"),
    ],
)
def test_amount(number, metric, text):
    assert wording.amount(number, metric) == text


def test_a_cost_that_was_not_measured_says_so():
    assert wording.cost(2e6, Measure("cycles", "estimated")) == "2.00 M cycles (estimated)"


@pytest.mark.parametrize(
    ("names", "text"),
    [("a", "a"), ("aba", "a and b"), ("abcd", "a, b, c and d"), ("abcdef", "a, b, c and 3 more")],
)
def test_listing(names, text):
    assert wording.listing(names) == text
