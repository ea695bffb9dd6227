"""What the briefs of all genres share."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import densest
from nutgraf.core.arrays import Floats, Ints, ratio
from nutgraf.core.sparse import SparseRows
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.coverage import Coverage

_TO_FILL = 100  # outweighs any price, so that a budget in sentences is met
_PRICE_OF_A_WORD = 0.4
_A_DOUBLING, _ALL_OF_IT = 0.12, 2.0


class Brief(Coverage):
    """Its numbers are in points. A point is about what one word of a dense sentence covers."""

    def in_points(self, weights: Floats) -> Floats:
        corpus = self.corpus
        return ratio(weights, densest(corpus.terms.holds @ weights, corpus.lengths, corpus.body))

    def objective(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        if pool.all_fits:
            return problem
        problem = self.priced(problem, rows, terms, pool)
        lengths = self.corpus.lengths[rows]
        if self.task.budget.unit == "sentences":  # words are then free, and would pile up
            filling = _TO_FILL - _PRICE_OF_A_WORD * lengths
        else:
            filling = self.room_to_spare() * lengths
        problem = dataclasses.replace(problem, bonuses=np.asarray(problem.bonuses) + filling)
        if not any(group.least for group in problem.groups):
            something = Group(tuple(range(len(rows))), least=1)
            problem = dataclasses.replace(problem, groups=(*problem.groups, something))
        return problem

    def room_to_spare(self) -> float:
        """What a word earns for being there. The prices suit 100 words of a much longer text, and
        a longer summary, or one of most of the text, must go on to lesser sentences."""
        doublings = math.log2(min(max(self.task.budget.rough_words / 100, 1), 16))
        return float(_A_DOUBLING * doublings + _ALL_OF_IT * self.share_of_text() ** 2)

    def share_of_text(self) -> float:
        """The share of the text that the budget could hold."""
        words = self.task.budget.rough_words
        return words / max(words, int(self.corpus.lengths @ self.corpus.body))

    def priced(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        raise NotImplementedError


class BriefByBonuses(Brief):
    """A brief with no opening sentence, which goes mostly by a bonus for each sentence."""

    follows_weights = False
    opener_count = 0

    _bonuses: Floats
    _content: Floats
    """Each term's weight, in points."""

    def ranking(self, openers: list[int]) -> Floats:
        worth = self.corpus.terms.holds @ self._content + self._bonuses
        return np.asarray(worth / np.sqrt(self.corpus.lengths + 5))

    def priced(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        return dataclasses.replace(
            problem, weights=self._content[terms], bonuses=self._bonuses[rows]
        )


def with_topics(problem: Problem, topic: Ints, worth: Sequence[float] | Floats) -> Problem:
    """A further term for each topic, so that the first row on it earns its worth.

    `topic` has a number for each row, or -1.
    """
    held, on_one = problem.terms, (topic >= 0).nonzero()[0]
    counts = SparseRows.counting(
        np.concatenate((held.rows, on_one)),
        np.concatenate((held.indices, held.shape[1] + topic[on_one])),
        (len(topic), held.shape[1] + len(worth)),
    )
    weights = np.concatenate((problem.weights, worth))
    return dataclasses.replace(
        problem, counts=counts, weights=weights, is_word=None, find_nouns=None
    )


def rows_by(labels: Ints) -> list[tuple[int, ...]]:
    """The rows that share each label."""
    groups: dict[int, list[int]] = {}
    for row, label in enumerate(labels.tolist()):
        groups.setdefault(label, []).append(row)
    return list(map(tuple, groups.values()))
