"""The most content: Conroy and O'Leary's objective, the weight of the terms covered."""

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.order import reading_order
from nutgraf.core.arrays import Floats, Ints
from nutgraf.selectors.problem import Problem

_POSITION_POWER = 0.25


class Coverage:
    """A style is made for one task. Other styles change what they need of this one."""

    follows_weights = True
    always_sifts = False
    wishes_a_citance = True
    opener_count = 1
    pool_budgets: float = 10  # past this, cross-validated ROUGE stops rising

    def __init__(self, task: Task) -> None:
        self.task, self.corpus = task, task.corpus

    def opener_scores(self) -> Floats:
        worth: Floats = self.task.weight_held / (1 + self.corpus.positions) ** _POSITION_POWER
        return np.asarray(worth - self.task.price_of_words(self.corpus.body))

    def ranking(self, openers: list[int]) -> Floats:
        return np.asarray(self.task.weight_held / self.task.costs.clip(1))

    def objective(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        """The problem with this style's bonuses, prices and fees. `rows` and `terms` give the
        sentence and the term behind each of its rows and columns."""
        return problem

    def order(self, rows: list[int], opener: int | None) -> list[int]:
        return reading_order(self.corpus, rows, opener)

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        """For each sentence, in reading order, what got it in beyond its gain."""
        return [None] * len(rows)
