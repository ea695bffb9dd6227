"""Intervals and significance over clusters. Seeded, so that a result can be repeated."""

import numpy as np

from nutgraf.core.arrays import Floats
from nutgraf.core.threads import single_threaded

RESAMPLES = 1000  # as ROUGE-1.5.5 takes
SIGNIFICANCE = 0.05
_FEWEST_PERMUTATIONS = 10_000
_PERMUTATIONS_A_TEST = 100  # so that an adjusted p can go down to 0.01
_NUMBERS_AT_ONCE = 1_000_000  # bounds the memory that a batch of resamples takes
_DECIMALS = 10  # sums that differ by less are a tie, which rounding has parted


def bootstrap_intervals(values: Floats) -> Floats:
    """95% percentile intervals of the column means of clusters by measures: (low, high) rows."""
    from scipy import stats  # it takes a second to import

    if len(values) == 1:  # scipy refuses, and every resample would be the same
        return np.stack([values[0], values[0]])
    result = stats.bootstrap(
        (values,),
        np.mean,
        method="percentile",
        n_resamples=RESAMPLES,
        batch=max(1, _NUMBERS_AT_ONCE // values.size),
        rng=0,
    )
    return np.stack(result.confidence_interval)


def permutations_for(clusters: int, tests: int) -> int:
    """No p is below one over this number, and the correction multiplies it by the number of tests.
    So it grows with that, or among thirty methods no gap could ever be significant."""
    wanted = _FEWEST_PERMUTATIONS
    while wanted < _PERMUTATIONS_A_TEST * tests:
        wanted *= 10
    choices_of_signs: int = 2**clusters
    return min(wanted, choices_of_signs)


@single_threaded()
def paired_p_values(gaps: Floats) -> Floats:
    """Two-sided permutation tests, one for each column of clusters by differences.

    If two methods are equally good, each cluster's difference might as well have had the other
    sign. With few clusters every choice of signs is tried, and the test is exact.
    """
    from scipy import stats

    clusters, tests = gaps.shape
    if clusters == 1:  # scipy refuses, and either sign is as extreme
        return np.ones(tests)

    def size_of_each_sum(signs: Floats, axis: int) -> Floats:
        return np.round(np.abs(signs @ gaps), _DECIMALS)

    # scipy flips the signs alone, so that one product serves all the tests.
    result = stats.permutation_test(
        (np.ones(clusters),),
        size_of_each_sum,
        permutation_type="samples",
        alternative="greater",
        n_resamples=permutations_for(clusters, tests),
        batch=max(1, _NUMBERS_AT_ONCE // max(clusters, tests)),
        rng=0,
    )
    return np.asarray(result.pvalue)


def holm(p_values: Floats) -> Floats:
    """Holm (1979): the smallest of m values times m, the next times m - 1, and so on, never
    falling. The chance that any of the tests is wrongly significant stays within the level."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
