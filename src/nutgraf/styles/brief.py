"""What the briefs of all genres share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import hstack

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import densest
from nutgraf.core.arrays import Floats, Ints, ratio
from nutgraf.core.csr import count_pairs
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.base import Style


@dataclass(frozen=True)
class LengthScoring:
    """What makes a brief use its budget, in points."""

    per_doubling: float = 0.12
    """A word's bonus for each doubling of the budget past 100 words."""
    whole_text: float = 2.0
    """A word's bonus where the budget could hold the whole text."""
    sentence_bonus: float = 100
    """Under a budget in sentences. It outweighs any penalty, so that the number is met."""
    word_penalty: float = 0.4
    """Under a budget in sentences, where words would otherwise be free."""


class Brief(Style):
    """Its numbers are in points. A point is about what one word of a dense sentence covers."""

    follows_weights = True
    """Whether it goes mostly by the terms' weights, and so suits any that the user names."""
    length_scoring = LengthScoring()

    def scored(self, candidates: Candidates) -> Problem:
        """The candidates' problem with the scoring terms of this genre."""
        raise NotImplementedError

    def objective(self, candidates: Candidates) -> Problem:
        if candidates.pool.all_fits:
            return candidates.problem
        problem, lengths = self.scored(candidates), self.corpus.lengths[candidates.rows]
        if self.task.budget.unit == "sentences":
            filling = (
                self.length_scoring.sentence_bonus - self.length_scoring.word_penalty * lengths
            )
        else:
            filling = self.length_bonus() * lengths
        problem = replace(problem, bonuses=np.asarray(problem.bonuses) + filling)
        if any(group.least for group in problem.groups):
            return problem
        return problem.with_groups(Group(tuple(range(len(lengths))), least=1))

    def in_points(self, weights: Floats) -> Floats:
        """These weights, scaled so that a word of the densest sentences covers one point."""
        corpus = self.corpus
        return ratio(weights, densest(corpus.holds @ weights, corpus.lengths, corpus.body))

    def length_bonus(self) -> float:
        """What a word earns for being there. The penalties suit 100 words of a much longer text,
        and a longer summary, or one of most of the text, must go on to lesser sentences."""
        doublings = math.log2(min(max(self.task.budget.rough_words / 100, 1), 16))
        scoring = self.length_scoring
        return float(
            scoring.per_doubling * doublings + scoring.whole_text * self.share_of_text() ** 2
        )

    def share_of_text(self) -> float:
        """The share of the text that the budget could hold."""
        words = self.task.budget.rough_words
        return words / max(words, int(self.corpus.lengths @ self.corpus.body))


def with_topics(problem: Problem, topic: Ints, worth: Sequence[float] | Floats) -> Problem:
    """The problem with a further term for each topic, so that the first row on it earns its worth.

    `topic` has a number for each row, or -1.
    """
    on_one = (topic >= 0).nonzero()[0]
    topics = count_pairs(on_one, topic[on_one], (len(topic), len(worth)))
    counts, weights = hstack([problem.holds, topics]), np.concatenate((problem.weights, worth))
    return replace(problem, counts=counts, weights=weights, is_word=None, find_nouns=None)


def rows_by(labels: Ints) -> list[tuple[int, ...]]:
    """The rows that share each label."""
    groups: dict[int, list[int]] = {}
    for row, label in enumerate(labels.tolist()):
        groups.setdefault(label, []).append(row)
    return list(map(tuple, groups.values()))
