"""The most content: Conroy and O'Leary's objective, the weight of the terms covered."""

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.core.arrays import Floats
from nutgraf.styles.answers import answer_first
from nutgraf.styles.base import Style

_POWER_OF_POSITION = 0.25  # an opener's worth falls this gently with its place in its document


class Coverage(Style):
    opener_count = 1

    def opener_scores(self) -> Floats:
        worth = self.task.weight_held / (1 + self.corpus.positions) ** _POWER_OF_POSITION
        return np.asarray(worth - self.task.price_of_words(self.corpus.body))

    def ranking(self, openers: list[int]) -> Floats:
        return np.asarray(self.task.weight_held / self.task.costs.clip(1))

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        rows = super().order(rows, pool)
        return rows if self.task.is_timeline else answer_first(self.task, pool, rows)
