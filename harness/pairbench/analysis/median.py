"""The median of samples, and how well they pin it down."""

import math
from collections.abc import Sequence
from functools import cache

from scipy.special import betaincinv

CONFIDENCE = 0.95


@cache
def _lower_rank(count: int) -> int:
    # A resample is the sorted samples read at ceil(count * U), for uniform U. Its middle is thus
    # read at the middle U, which has a beta distribution.
    middle = (count + 1) // 2
    return math.ceil(count * float(betaincinv(middle, count - middle + 1, (1 - CONFIDENCE) / 2)))


def median_interval(ordered: Sequence[float]) -> tuple[float, float]:
    """The percentile bootstrap interval of sorted samples' median, over all possible resamples.

    An even count has two middles. The interval then runs from the lower one's bound to the upper
    one's, which errs on the wide side.
    """
    rank = _lower_rank(len(ordered))
    return ordered[rank - 1], ordered[-rank]
