"""What a selector is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, held_by, with_values


@dataclass(frozen=True)
class Problem:
    """Choose rows whose costs fit the budget, so as to cover the most term weight.

    There is at least one row, and each row fits the budget alone.
    """

    counts: Sparse
    """Candidates by terms, in source order."""
    weights: Floats
    """One for each term; none is negative."""
    costs: Ints
    """Each candidate's words or, under a budget in sentences, its sentences."""
    budget: int
    positions: Ints | None = None
    """Each candidate's place in its document."""
    is_word: Bools | None = None
    """Which terms are single words other than stop words. None means all."""
    find_nouns: Callable[[], Bools] | None = field(default=None, repr=False)
    """Gives which terms are nouns. It is a call because it loads a dictionary."""

    @cached_property
    def holds(self) -> Sparse:
        """`counts` as 0 or 1."""
        counts = csr_array(self.counts)
        return with_values(counts, np.ones(counts.nnz))

    @cached_property
    def word_counts(self) -> Sparse:
        """Candidates by single words, for the selectors that ignore weights."""
        counts = csr_array(self.counts, dtype=np.float64)
        return counts if self.is_word is None else counts[:, np.flatnonzero(self.is_word)]

    @cached_property
    def folded(self) -> tuple[Sparse, Floats, Floats]:
        """The same problem, far smaller: candidates by shared terms, those terms' weights, and
        for each candidate the weight of the terms that it alone holds."""
        holders = np.bincount(self.holds.indices, minlength=len(self.weights))
        shared = np.flatnonzero((holders > 1) & (self.weights > 0))
        private = self.holds @ (self.weights * (holders == 1))
        return self.holds[:, shared], self.weights[shared].astype(float), private

    def coverage(self, rows: Sequence[int]) -> float:
        """The weight of the terms that these rows hold, each term counted once."""
        return float(self.weights[held_by(self.holds, rows)].sum())

    def fill(self, ranking: Iterable[int]) -> "Selection":
        """Take rows in order of preference, passing over those that no longer fit."""
        chosen: dict[int, None] = {}
        room, cheapest = self.budget, self.costs.min()
        for row in ranking:
            if row not in chosen and self.costs[row] <= room:
                chosen[int(row)] = None
                room -= self.costs[row]
                if room < cheapest:
                    break
        return Selection(tuple(chosen))


@dataclass(frozen=True)
class Selection:
    """The chosen rows. `bound` is a proven ceiling on the coverage of any selection."""

    indices: tuple[int, ...]
    bound: float | None = None
