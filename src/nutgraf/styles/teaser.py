"""A story of teasers, below its headline: the top of one article, and facts that others add.

`digests/teaser_rules.py` says which sentences are offered. This style chooses among them.
"""

from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, Ints, mask_of, ratio, relative
from nutgraf.selectors.completion import complete
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem
from nutgraf.styles.base import Style
from nutgraf.text.sameness import overlaps

# In the worth of the best addition.
_OWN_BONUS = 2.0
_QUERY_BONUS = 10.0
_SPARE_PENALTY = 2.0  # more than any sentence covers, so it is taken only if it is needed
_SPARE_OF_ANOTHER_PENALTY = 4.0


@dataclass(frozen=True, kw_only=True)
class TeaserRows:
    """The masks are of all the rows."""

    main: int
    """The main article's source."""
    own: Bools
    """Of the main article."""
    for_query: Bools
    """The best one."""
    spare: Bools
    """Offered only because they name something that must be mentioned."""
    read: Bools
    """Those that the user has had. One that a mark brings back is background, and comes first."""
    most_additions: int | None
    most_repeated: float
    """The share of its words that one addition may have in common with another."""


class Teaser(Style):
    """A candidate is an addition unless `rows` names it or the user keeps it."""

    def __init__(self, task: Task, rows: TeaserRows) -> None:
        super().__init__(task)
        self._rows = rows
        self._is_main = self.corpus.sentences.source == rows.main
        self._is_kept = mask_of(task.marks.kept, len(self._is_main))

    def ranking(self, openers: list[int]) -> Floats:
        return np.asarray(self._bonuses() + relative(self.task.weight_held))

    def _bonuses(self) -> Floats:
        rows = self._rows
        penalties = np.where(self._is_main, _SPARE_PENALTY, _SPARE_OF_ANOTHER_PENALTY)
        bonuses = _OWN_BONUS * rows.own + _QUERY_BONUS * rows.for_query
        return np.asarray(bonuses - penalties * rows.spare)

    def objective(self, candidates: Candidates) -> Problem:
        plain = candidates.problem
        rows = candidates.rows
        scored = replace(
            plain,
            weights=ratio(plain.weights, (plain.holds @ plain.weights).max()),
            bonuses=self._bonuses()[rows],
        )
        is_marked = self._is_kept | self._rows.spare
        problem = self._with_limits(scored, rows, is_marked)
        naming = list(chain(*self.task.marks.naming.values()))
        if naming and complete(problem) is None:
            # What must be mentioned is better told out of turn than left out.
            return self._with_limits(scored, rows, is_marked | mask_of(naming, len(is_marked)))
        return problem

    def _with_limits(self, problem: Problem, rows: Ints, is_marked: Bools) -> Problem:
        """The main article is read from its top, and before any other. What the user asks for, by
        a mark or a query, need not wait its turn."""
        is_own = self._rows.own[rows]
        is_free = (is_marked | self._rows.for_query)[rows]
        own = np.flatnonzero(is_own).tolist()
        added = np.flatnonzero(~is_own & ~is_free).tolist()
        needs = [Need(row, (before,)) for before, row in pairwise(own) if not is_free[row]]
        needs += [Need(row, (own[0],)) for row in added if own]
        problem = replace(problem, needs=(*problem.needs, *needs))
        if not added:
            return problem
        problem = replace(problem, pairs=problem.pairs.joined(self._repeats(rows, is_marked)))
        # If none of its own text fits, a headline stands over no other.
        most = self._rows.most_additions if own else 0
        return problem if most is None else problem.with_groups(Group(tuple(added), most=most))

    def _repeats(self, rows: Ints, is_marked: Bools) -> Pairs:
        """Each two additions that have too much in common, unless the user asks for both."""
        words = self.corpus.analysis.words.holds[rows]
        is_added = ~self._rows.own[rows]
        is_optional = ~is_marked[rows]
        pairs = []
        for block in overlaps(words, words):
            repeats = block.shares_more_than(self._rows.most_repeated)
            repeats &= is_added[block.first] & is_added[block.second]
            repeats &= is_optional[block.first] | is_optional[block.second]
            pairs += block.pairs(repeats & (block.first < block.second))
        return Pairs.of(pairs, NEVER)

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        is_marked = self._is_kept | self._rows.spare
        comes_first = self._rows.own | (is_marked & (self._is_main | self._rows.read))
        return sorted(rows, key=lambda row: (not comes_first[row], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [self._why(row) for row in rows]

    def _why(self, row: int) -> str | None:
        if self._rows.for_query[row]:
            return "matches the query"
        if self._rows.own[row]:
            return "from the top of the main article"
        return None if self._is_kept[row] or self._rows.spare[row] else "adds a fact"
