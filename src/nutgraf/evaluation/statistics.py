"""Intervals and significance over clusters. Seeded, so that a result can be repeated."""

import numpy as np

from nutgraf.core.arrays import Floats

RESAMPLES = 1000
PERMUTATIONS = 10_000


def bootstrap_intervals(values: Floats) -> Floats:
    """95% percentile intervals of the column means of clusters by measures: (low, high) rows."""
    random, count = np.random.default_rng(0), len(values)
    means = [values[random.integers(count, size=count)].mean(axis=0) for _ in range(RESAMPLES)]
    return np.asarray(np.percentile(means, [2.5, 97.5], axis=0))


def paired_p_value(first: Floats, second: Floats) -> float:
    """A two-sided permutation test that swaps the two methods' scores cluster by cluster."""
    random, gaps = np.random.default_rng(0), first - second
    as_large = 0
    for _ in range(PERMUTATIONS // 100):
        signs = 2.0 * random.integers(2, size=(100, len(gaps))) - 1
        as_large += int((np.abs(signs @ gaps) >= abs(gaps.sum()) - 1e-12).sum())
    return float((as_large + 1) / (PERMUTATIONS + 1))
