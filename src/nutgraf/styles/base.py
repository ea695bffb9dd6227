"""What every style has."""

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.plan import Plan
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.order import order_of_time, reading_order
from nutgraf.core.arrays import Bools, Floats
from nutgraf.selectors.problem import Problem


class Style(Plan):
    """A style is made for one task."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.corpus = task.corpus

    def opener_scores(self) -> Floats:
        """For each sentence, how well it would open the summary."""
        return np.zeros(len(self.corpus.lengths))

    def merit(self, openers: list[int]) -> Floats:
        """For each sentence, its claim to a place in an editor's shortlist."""
        return self.ranking(openers)

    def offered_to_an_editor(self, candidates: Bools) -> Bools:
        """The sentences that its shortlist is drawn from, given those that nothing bars."""
        return candidates

    def objective(self, candidates: Candidates) -> Problem:
        """The candidates' problem with this style's bonuses, penalties and fees."""
        return candidates.problem

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """The chosen sentences in reading order."""
        if self.task.is_timeline:
            return order_of_time(self.corpus, rows)
        return reading_order(self.corpus, rows, pool.opener_among(rows))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        """For each sentence, in reading order, what got it in beyond its gain."""
        return [None] * len(rows)
