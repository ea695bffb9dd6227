"""The brief of many short texts, such as reviews: the points that recur, a sentence each."""

from itertools import chain

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.brief import place_among, rows_by
from nutgraf.styles.general import GeneralBrief, GeneralScoring

_OFFERED = 8  # sentences for each point, of which the filter leaves enough
# Among this many texts, what only one of them says is no point, if others recur.
_ENOUGH_TO_RECUR = 12
_NO_POINT_PENALTY = 1000  # it outweighs any bonus


class PointsBrief(GeneralBrief):
    pool_budgets = 30
    scoring = GeneralScoring(
        topic_bonus=2, decision_bonus=0, sentence_penalty=2, broken_penalty=2, dangling_penalty=1
    )
    model = "review-worth"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        points = self.corpus.analysis.points
        self._points = points
        self._texts = points.texts[points.point]
        """For each sentence, how many texts make its point."""
        self._bonuses += self.scoring.topic_bonus * points.typical * (self._texts > 1)
        if points.total >= _ENOUGH_TO_RECUR and self._texts.max() > 1:
            is_said_once = self._texts == 1
            is_unasked = self.corpus.relevance == 0
            self._bonuses -= _NO_POINT_PENALTY * (is_said_once & is_unasked)

    def _topics(self) -> tuple[Ints, Floats]:
        """A point earns the bonus for each doubling of its texts."""
        doublings = np.log2(self._points.texts[:-1].clip(1))
        return self._points.point, self.scoring.topic_bonus * doublings

    def ranking(self, openers: list[int]) -> Floats:
        """Every point's best sentence comes before any point's second."""
        place = np.minimum(place_among(self._points.point, super().ranking(openers)), _OFFERED)
        place[self._points.point < 0] = _OFFERED
        recurrence = self._texts / self._texts.max()
        return np.asarray(recurrence - place + _OFFERED * self.corpus.relevance)

    def scored(self, candidates: Candidates) -> Problem:
        """No point is made twice, unless the user asked for it."""
        rows = candidates.rows
        pool = candidates.pool
        asked = [*self.task.marks.kept, *chain(*pool.naming, *pool.wishes)]
        point = np.where(np.isin(rows, asked), -1, self._points.point[rows])
        once = []
        for same in rows_by(point):
            if len(same) > 1 and point[same[0]] >= 0:
                once.append(Group(same, most=1))
        return super().scored(candidates).with_groups(*once)

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """A dated thread, such as a ticket, in order of time, and otherwise the commonest first."""
        rows = super().order(rows, pool)
        days = self.corpus.analysis.times.days
        if days.all() and 1 < len(days) < _ENOUGH_TO_RECUR:
            return rows
        return sorted(rows, key=lambda row: -self._texts[row])

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [f"a point made in {self._texts[row]} of {self._points.total} texts" for row in rows]
