"""Events that come one after another, over days, and are one running story."""

from collections.abc import Callable

import numpy as np

from nutgraf.core.arrays import Sparse
from nutgraf.core.csr import membership, unit_rows

_FEWEST_TO_START = 2  # articles; a running story has an event that was told more than once
_SAME_MATTER = 0.28  # the cosine of an event with the whole story
_ROUNDS = 3  # in each, the story has more sides, and so reaches further


def join_running(
    events: list[list[int]], words: Sparse, is_running: Callable[[list[int]], bool]
) -> list[list[int]]:
    """The events, with those on one matter joined if their articles make a running story.

    `words` has a unit row for each article.
    """
    sums = membership(events, words.shape[0]) @ words
    centres = unit_rows(sums)
    is_free = np.ones(len(events), dtype=bool)
    stories = []
    for seed in sorted(range(len(events)), key=lambda event: -len(events[event])):
        if not is_free[seed] or len(events[seed]) < _FEWEST_TO_START:
            continue
        members = np.arange(len(events)) == seed
        for _ in range(_ROUNDS):
            centre = members @ sums
            members |= is_free & (centres @ centre >= _SAME_MATTER * np.linalg.norm(centre))
        rows = [row for event in np.flatnonzero(members) for row in events[event]]
        if is_running(rows):
            stories.append(rows)
            is_free &= ~members
    return stories + [events[event] for event in np.flatnonzero(is_free)]
