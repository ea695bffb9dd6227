"""Every method set against every other, cluster by cluster."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nutgraf.core.arrays import Floats
from nutgraf.evaluation.statistics import SIGNIFICANCE, bootstrap_intervals, holm, paired_p_values


@dataclass(frozen=True)
class Pair:
    """`first` is ranked above `second`. Wins, ties and losses are its own, in clusters."""

    first: str
    second: str
    difference: float
    interval: list[float]
    wins: int
    ties: int
    losses: int
    p_value: float
    p_adjusted: float
    significant: bool


def all_pairs(scores: Mapping[str, Floats]) -> list[Pair]:
    """From each method's score on each cluster, the best method first.

    The correction is for all the pairs even when a table shows only those with the winner, since
    the winner was picked by looking at them all.
    """
    names = list(combinations(scores, 2))
    if not names:
        return []
    gaps = np.column_stack([scores[first] - scores[second] for first, second in names])
    intervals = bootstrap_intervals(gaps)
    p_values = paired_p_values(gaps)
    adjusted = holm(p_values)
    pairs = []
    for column, (first, second) in enumerate(names):
        gap = gaps[:, column]
        pairs.append(
            Pair(
                first,
                second,
                difference=float(gap.mean()),
                interval=intervals[:, column].tolist(),
                wins=int((gap > 0).sum()),
                ties=int((gap == 0).sum()),
                losses=int((gap < 0).sum()),
                p_value=float(p_values[column]),
                p_adjusted=float(adjusted[column]),
                significant=bool(adjusted[column] < SIGNIFICANCE),
            )
        )
    return pairs
