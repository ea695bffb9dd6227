"""The brief of many short texts, such as reviews: the points that recur, a sentence each."""

import dataclasses
from itertools import chain

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints, Sparse, best, best_first
from nutgraf.core.csr import unit_rows, with_values
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.brief import Brief, rows_by, with_topics

_SAME_POINT = 0.3  # a cosine
_POINTS_A_SENTENCE, _MOST_POINTS = 3, 400  # how many are sought, for each that the budget holds
_OFFERED = 8  # sentences for each point
# Among this many texts, what only one of them says is no point, if others recur.
_ENOUGH_TO_RECUR = 12
# In the points of `Brief`.
_A_DOUBLING, _TYPICAL, _CONTENT, _PRICE_OF_A_WORD, _MATCHES_QUERY = 20, 10, 0.3, 0.2, 80


class Points(Brief):
    follows_weights = False
    pool_budgets = 30

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus = task.corpus
        self._match = corpus.relevance
        room = task.room / task.costs.mean()
        self._point, self._typical = self._find(
            min(_MOST_POINTS, 10 + int(_POINTS_A_SENTENCE * room))
        )
        made = np.unique(np.c_[self._point, corpus.sentences.source][self._point >= 0], axis=0)
        self._texts = np.append(np.bincount(made[:, 0]), 1)
        """How many texts make each point. The last entry stands for a sentence on none."""

    def _vectors(self) -> Sparse:
        """A word tells a point if it is rare in the language, and in some texts but not all."""
        corpus, words = self.corpus, self.corpus.terms.content_words
        texts = corpus.document_frequency[: words.shape[1]].clip(1)
        telling = np.sqrt(texts - 0.7) * np.log(1.2 * len(corpus.sentences.sources) / texts)
        telling *= corpus.analysis.rarity
        return unit_rows(with_values(words, telling[words.indices]))

    def _find(self, most: int) -> tuple[Ints, Floats]:
        """Each sentence's point, or -1, and how typical of it the sentence is.

        The sentence most like the others that are left starts a point, and takes those near it.
        """
        vectors = self._vectors()
        left = self.corpus.body & ~self.corpus.analysis.canned
        left &= np.diff(vectors.indptr) > 0
        point, typical = np.full(len(left), -1), np.zeros(len(left))
        by_word, denials = vectors.T.tocsr(), self.corpus.analysis.denials
        for number in range(most):
            if not left.any():
                break
            leader = best((vectors @ (by_word @ left)) * left)
            near = left & (vectors @ vectors[[leader]].toarray()[0] >= _SAME_POINT)
            likeness = vectors @ (by_word @ near)
            likeness /= likeness[near].max()
            near |= left & (likeness >= 0.45)
            for row in np.flatnonzero(near & (denials.has_any | denials.has_any[leader])).tolist():
                near[row] = not denials.oppose(row, leader)
            point[near], typical[near] = number, likeness[near]
            left &= ~near
        return point, typical

    def ranking(self, openers: list[int]) -> Floats:
        """Every point's best sentence comes before any point's second."""
        order = best_first(self._typical + self._match)
        order = order[np.argsort(self._point[order], kind="stable")]
        point = self._point[order]
        place = np.empty(len(order))
        place[order] = np.minimum(np.arange(len(order)) - np.searchsorted(point, point), _OFFERED)
        place[self._point < 0] = _OFFERED
        return np.asarray(
            self._texts[self._point] / self._texts.max() - place + _OFFERED * self._match
        )

    def scored(self, candidates: Candidates) -> Problem:
        problem, rows, pool = candidates.problem, candidates.rows, candidates.pool
        point, texts = self._point[rows], self._texts
        content = _CONTENT * self.in_points(self.task.weights)[candidates.terms]
        bonuses = _TYPICAL * self._typical + _MATCHES_QUERY * self._match**2
        bonuses = (bonuses - _PRICE_OF_A_WORD * self.corpus.lengths)[rows]
        if len(self.corpus.sentences.sources) >= _ENOUGH_TO_RECUR and texts[point].max() > 1:
            bonuses -= (texts[point] == 1) * (
                problem.holds @ content + _TYPICAL + self.length_bonus() * self.corpus.lengths[rows]
            )
        asked = [*self.task.marks.kept, *chain(*pool.hard_constraints, *pool.soft_constraints)]
        point_if_free = np.where(np.isin(rows, asked), -1, point)
        once = tuple(
            Group(same, most=1)
            for same in rows_by(point_if_free)
            if same[1:] and point_if_free[same[0]] >= 0
        )
        problem = dataclasses.replace(
            problem, weights=content, bonuses=bonuses, groups=problem.groups + once
        )
        return with_topics(problem, point, _A_DOUBLING * np.log2(texts[:-1].clip(1)))

    def order(self, rows: list[int], opener: int | None) -> list[int]:
        """A dated thread, such as a ticket, in order of time. Otherwise the commonest point first,
        with a text's sentences kept together."""
        rows = super().order(rows, opener)
        analysis, source = self.corpus.analysis, self.corpus.sentences.source
        if analysis.timeline.days.all() and len(analysis.timeline.days) < _ENOUGH_TO_RECUR:
            return rows
        size = np.zeros(len(analysis.sentences.sources))
        np.maximum.at(size, source[rows], self._texts[self._point[rows]])
        return sorted(rows, key=lambda row: -size[source[row]])

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        total = len(self.corpus.sentences.sources)
        return [f"a point made in {self._texts[self._point[row]]} of {total} texts" for row in rows]
