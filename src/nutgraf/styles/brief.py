"""What the briefs of all genres share."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import hstack

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import densest
from nutgraf.core.arrays import Floats, Ints, best_first, ratio
from nutgraf.core.csr import count_pairs
from nutgraf.core.grouping import grouped
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.answers import answer_first
from nutgraf.styles.base import Style

# What makes a brief use its budget, in points.
_BONUS_PER_DOUBLING = 0.12  # for a word, for each doubling of the budget past the usual one
_WHOLE_TEXT_BONUS = 2.0  # for a word, where the budget could hold the whole text
_SENTENCE_BONUS = 100
"""Under a budget in sentences. It outweighs any penalty, so that the number is met."""
_WORD_PENALTY = 0.4
"""Under a budget in sentences, where words would otherwise be free."""

_USUAL_WORDS = 100  # the budget that the penalties were chosen for
_MOST_DOUBLINGS = 4  # past them, the bonus already outweighs the penalties


class Brief(Style):
    """Its numbers are in points. A point is about what one word of a dense sentence covers."""

    follows_weights = True
    """Whether it goes mostly by the terms' weights, and so suits any that the user names."""

    def scored(self, candidates: Candidates) -> Problem:
        """The candidates' problem with the scoring terms of this genre."""
        raise NotImplementedError

    def objective(self, candidates: Candidates) -> Problem:
        if candidates.pool.all_fits:
            return candidates.problem
        problem = self.scored(candidates)
        lengths = self.corpus.lengths[candidates.rows]
        if self.task.budget.unit == "sentences":
            filling = _SENTENCE_BONUS - _WORD_PENALTY * lengths
        else:
            filling = self.length_bonus() * lengths
        problem = replace(problem, bonuses=np.asarray(problem.bonuses) + filling)
        if any(group.least for group in problem.groups):
            return problem
        at_least_one_row = Group(tuple(range(len(lengths))), least=1)
        return problem.with_groups(at_least_one_row)

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        return answer_first(self.task, pool, super().order(rows, pool))

    def in_points(self, weights: Floats) -> Floats:
        """These weights, scaled so that a word of the densest sentences covers one point."""
        corpus = self.corpus
        return ratio(weights, densest(corpus.holds @ weights, corpus.lengths, corpus.body))

    def length_bonus(self) -> float:
        """What a word earns for being there. The penalties suit 100 words of a much longer text,
        and a longer summary, or one of most of the text, must go on to lesser sentences."""
        times_the_usual = max(self.task.budget.rough_words / _USUAL_WORDS, 1)
        doublings = min(math.log2(times_the_usual), _MOST_DOUBLINGS)
        return _BONUS_PER_DOUBLING * doublings + _WHOLE_TEXT_BONUS * self.share_of_text() ** 2

    def share_of_text(self) -> float:
        """The share of the text that the budget could hold."""
        words = self.task.budget.rough_words
        return words / max(words, int(self.corpus.lengths @ self.corpus.body))


def with_topics(problem: Problem, topic: Ints, worth: Sequence[float] | Floats) -> Problem:
    """The problem with a further term for each topic, so that the first row on it earns its worth.

    `topic` has a number for each row, or -1.
    """
    rows = np.flatnonzero(topic >= 0)
    topics = count_pairs(rows, topic[rows], (len(topic), len(worth)))
    return replace(
        problem,
        counts=hstack([problem.holds, topics]),
        weights=np.concatenate((problem.weights, worth)),
        is_word=None,
        find_nouns=None,
    )


def rows_by(labels: Ints) -> list[tuple[int, ...]]:
    """The rows that share each label."""
    groups = grouped((label, row) for row, label in enumerate(labels.tolist()))
    return list(map(tuple, groups.values()))


def place_among(labels: Ints, worth: Floats) -> Ints:
    """0 for the best of each label, 1 for the next, and so on."""
    order = best_first(worth)
    order = order[np.argsort(labels[order], kind="stable")]
    place = np.empty(len(order), dtype=int)
    first_of_its_label = np.searchsorted(labels[order], labels[order])
    place[order] = np.arange(len(order)) - first_of_its_label
    return place
