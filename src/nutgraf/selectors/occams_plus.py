"""OCCAMS, then exchanges: drop one or two rows and refill, for as long as coverage rises."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints, best, best_first
from nutgraf.selectors.base import Selector
from nutgraf.selectors.occams import Occams
from nutgraf.selectors.problem import Problem, Selection

# A long summary is already close to its optimum, and has too many pairs to try.
_WEAKEST_ROWS = 10
_MOST_ROUNDS = 20
_MOST_WORK = 3e8


@dataclass(frozen=True)
class OccamsPlus(Selector):
    def select(self, problem: Problem) -> Selection:
        rows = list(Occams().select(problem).indices)
        exchange = _Exchange(problem)
        value = problem.coverage(rows)
        for _ in range(min(_MOST_ROUNDS, int(_MOST_WORK / (300 * problem.holds.nnz + 1)))):
            if not rows:
                break
            better, better_value = exchange.best_neighbour(rows)
            if better_value <= value * (1 + 1e-9):
                break
            rows, value = better, better_value
        return Selection(tuple(exchange.without_idle(rows)))


class _Exchange:
    """Tries all the exchanges of a round at once: each is a column of one dense matrix."""

    def __init__(self, problem: Problem) -> None:
        self.costs, self.budget = problem.costs, problem.budget
        self.shared, self.weights, self.private = problem.folded
        self.holders = self.shared.T.tocsr()
        self.by_cost = np.argsort(self.costs, kind="stable")
        self.affordable = np.searchsorted(
            self.costs[self.by_cost], np.arange(self.budget + 1), side="right"
        )
        """For each amount of room, how many rows cost no more."""

    def best_neighbour(self, rows: list[int]) -> tuple[list[int], float]:
        weakest = [rows[i] for i in best_first(-self._losses(rows) / self.costs[rows])]
        weakest = weakest[:_WEAKEST_ROWS]
        drops = [*combinations(weakest, 1), *combinations(weakest, 2)]
        chosen = np.zeros((len(self.costs), len(drops)), dtype=bool)
        chosen[rows] = True
        for trial, drop in enumerate(drops):
            chosen[drop, trial] = False
        barred = np.zeros_like(chosen)
        barred[rows] = ~chosen[rows]
        # Each drop is refilled twice: by weight per word, and by looking one row ahead.
        chosen, barred = np.hstack([chosen, chosen]), np.hstack([barred, barred])
        values = self._refill(chosen, barred, np.arange(2 * len(drops)) >= len(drops))
        winner = best(values)
        return np.flatnonzero(chosen[:, winner]).tolist(), float(values[winner])

    def without_idle(self, rows: list[int]) -> list[int]:
        """Drop rows that later choices have left with nothing of their own."""
        while len(rows) > 1 and (losses := self._losses(rows)).min() <= 0:
            del rows[int(losses.argmin())]
        return rows

    def _losses(self, rows: list[int]) -> Floats:
        chosen = np.zeros(len(self.costs))
        chosen[rows] = 1
        alone = self.weights * (self.holders @ chosen == 1)
        return np.asarray((self.shared @ alone + self.private)[rows])

    def _refill(self, chosen: Bools, barred: Bools, looks_ahead: Bools) -> Floats:
        """Fill each column of `chosen` in place, and give its coverage. A dropped row may come
        back, but not as the first choice."""
        values = np.zeros(chosen.shape[1])
        active: Ints = np.arange(chosen.shape[1])
        while len(active):
            current = chosen[:, active]
            uncovered = self.weights[:, None] * (self.holders @ current.astype(float) == 0)
            values[active] = self.weights.sum() - uncovered.sum(axis=0) + self.private @ current
            spare = self.budget - self.costs @ current - self.costs[:, None]
            gains = self.shared @ uncovered + self.private[:, None]
            gains *= (spare >= 0) & ~current
            best_within = np.zeros((len(gains) + 1, len(active)))
            np.maximum.accumulate(gains[self.by_cost], out=best_within[1:])
            ahead = np.take_along_axis(best_within, self.affordable[np.maximum(spare, 0)], axis=0)
            scores = np.where(looks_ahead[active], gains + ahead, gains / self.costs[:, None])
            scores *= (gains > 0) & ~barred[:, active]
            barred[:] = False
            picks = np.round(scores, 10).argmax(axis=0)
            grows = scores.max(axis=0) > 0
            active = active[grows]
            chosen[picks[grows], active] = True
        return values
