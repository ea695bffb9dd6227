"""What a selector is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse
from nutgraf.core.csr import column_sizes, held_by, pattern

NEVER = -np.inf
"""The value of a pair of rows that must not both be chosen."""


class Pairs(NamedTuple):
    """`values[i]` is added when the different rows `first[i]` and `second[i]` are both chosen."""

    first: Ints = np.zeros(0, dtype=int)
    second: Ints = np.zeros(0, dtype=int)
    values: Floats = np.zeros(0)

    @classmethod
    def of(cls, pairs: Sequence[tuple[int, int]], value: float | Floats) -> "Pairs":
        """These pairs of rows, with one value for all or with one for each."""
        first, second = np.array(pairs, dtype=int).reshape(-1, 2).T
        return cls(first, second, np.full(len(pairs), value, dtype=float))

    def joined(self, *others: "Pairs") -> "Pairs":
        return Pairs(*map(np.concatenate, zip(self, *others, strict=True)))


class Group(NamedTuple):
    """Rows that belong together, such as those of one source."""

    rows: tuple[int, ...]
    fee: float = 0.0
    """Paid once if any of them is chosen. It is never negative."""
    least: int = 0
    most: int | None = None


class Need(NamedTuple):
    """`row` may be chosen only together with at least one of `helpers`."""

    row: int
    helpers: tuple[int, ...]


@dataclass(frozen=True)
class Problem:
    """Choose rows whose costs fit the budget, so as to make `objective` as large as it can be.

    There is at least one row, and each row fits the budget alone. In a plain problem the fields
    from `bonuses` on are empty, and the objective is the term weight covered.
    """

    counts: Sparse
    """Candidates by terms, in source order, as a scipy array."""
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
    bonuses: Floats | None = None
    """Added for each chosen row. A negative one is a price."""
    pairs: Pairs = field(default_factory=Pairs)
    groups: tuple[Group, ...] = ()
    pinned: tuple[int, ...] = ()
    """Rows that every selection has."""
    needs: tuple[Need, ...] = ()

    @property
    def is_plain(self) -> bool:
        rules = len(self.pairs.values) or self.groups or self.pinned or self.needs
        return self.bonuses is None and not rules

    @cached_property
    def row_bonuses(self) -> Floats:
        """`bonuses`, with zeros where there are none."""
        return np.zeros(len(self.costs)) if self.bonuses is None else self.bonuses

    @cached_property
    def holds(self) -> Sparse:
        """`counts` as 0 or 1."""
        return pattern(csr_array(self.counts))

    @cached_property
    def word_counts(self) -> Sparse:
        """Candidates by single words, for the selectors that ignore weights."""
        counts = csr_array(self.counts, dtype=float)
        return counts if self.is_word is None else counts[:, np.flatnonzero(self.is_word)]

    @cached_property
    def folded(self) -> tuple[Sparse, Floats, Floats]:
        """The same coverage from far fewer terms: rows by the terms that several hold, those
        terms' weights, and for each row the weight of the terms that it alone holds."""
        holders = column_sizes(self.holds)
        shared = (holders > 1) & (self.weights > 0)
        private = self.holds @ (self.weights * (holders == 1))
        return self.holds[:, shared], self.weights[shared].astype(float), private

    @cached_property
    def rivals(self) -> list[tuple[int, int]]:
        """The pairs of rows that must not both be chosen."""
        first, second, values = self.pairs
        never = values == NEVER
        return list(zip(first[never].tolist(), second[never].tolist(), strict=True))

    def with_groups(self, *groups: Group) -> Self:
        return replace(self, groups=self.groups + groups)

    def coverage(self, rows: Sequence[int]) -> float:
        """The weight of the terms that these rows hold, each term counted once."""
        return float(self.weights[held_by(self.holds, rows)].sum())

    def objective(self, rows: Sequence[int]) -> float:
        """Coverage, plus the bonuses of these rows and of their pairs, less their groups' fees."""
        chosen = set(rows)
        bonus = sum(map(self.row_bonuses.item, chosen))
        fees = sum(group.fee for group in self.groups if not chosen.isdisjoint(group.rows))
        taken = np.zeros(len(self.costs), dtype=bool)
        taken[list(chosen)] = True
        together = self.pairs.values[taken[self.pairs.first] & taken[self.pairs.second]].sum()
        return float(self.coverage(rows) + bonus + together - fees)

    def allows(self, rows: Sequence[int]) -> bool:
        """Whether these rows are distinct, fit the budget and meet every constraint."""
        chosen = frozenset(rows)
        if len(chosen) < len(rows) or not all(0 <= row < len(self.costs) for row in chosen):
            return False
        return self.within_limits(chosen) and self.first_lack(chosen) is None

    def within_limits(self, chosen: frozenset[int]) -> bool:
        """The constraints that adding a row can break, and can never mend."""
        if sum(map(self.costs.item, chosen)) > self.budget:
            return False
        if any(map(chosen.issuperset, self.rivals)):
            return False
        capped = ((group.rows, group.most) for group in self.groups if group.most is not None)
        return all(len(chosen.intersection(rows)) <= most for rows, most in capped)

    def first_lack(self, chosen: frozenset[int]) -> Sequence[int] | None:
        """Rows of which one more must be chosen, or None if nothing is lacking."""
        for row in self.pinned:
            if row not in chosen:
                return [row]
        for need in self.needs:
            if need.row in chosen and chosen.isdisjoint(need.helpers):
                return need.helpers
        for group in self.groups:
            if group.least and len(chosen.intersection(group.rows)) < group.least:
                return [row for row in group.rows if row not in chosen]
        return None

    def fill(self, ranking: Iterable[int]) -> "Selection":
        """Take rows in order of preference, passing over those that no longer fit."""
        chosen: dict[int, None] = {}
        room = self.budget
        for row in ranking:
            if row not in chosen and self.costs[row] <= room:
                chosen[int(row)] = None
                room -= self.costs[row]
        return Selection(tuple(chosen))


@dataclass(frozen=True)
class Selection:
    """The chosen rows. `bound` is a proven ceiling on the objective of any selection."""

    indices: tuple[int, ...]
    bound: float | None = None


def as_bits(rows: Iterable[int]) -> int:
    """A set of rows as one number, with a bit for each."""
    return sum({1 << int(row) for row in rows})
