import itertools
import statistics

import numpy as np
import pytest
from scipy import stats

from pairbench.analysis.median import median_interval


@pytest.mark.parametrize("count", [1, 3, 5, 7])
def test_equals_the_percentiles_over_every_resample(count):
    samples = [10 + index**2 for index in range(count)]
    medians = sorted(map(statistics.median, itertools.product(samples, repeat=count)))
    tail = int(0.025 * len(medians))
    assert median_interval(samples) == (medians[tail], medians[-1 - tail])


@pytest.mark.parametrize("count", [20, 31, 100, 401])
def test_is_within_one_sample_of_a_random_bootstrap(count):
    ranks = np.arange(count, dtype=float)
    drawn = stats.bootstrap(
        (ranks,), np.median, method="percentile", n_resamples=4000, random_state=1
    ).confidence_interval
    assert median_interval(list(ranks)) == pytest.approx((drawn.low, drawn.high), abs=1)


def test_two_samples_span_the_interval():
    assert median_interval([3.0, 8.0]) == (3.0, 8.0)
