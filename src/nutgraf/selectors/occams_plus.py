"""Many selections grown side by side, then exchanges: drop one or two rows and grow again.

On a plain problem OCCAMS gives the answer to beat.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nutgraf.core.arrays import Floats, Ints, best, best_first
from nutgraf.errors import OptionError
from nutgraf.selectors.base import Selector
from nutgraf.selectors.completion import complete
from nutgraf.selectors.moves import Moves
from nutgraf.selectors.occams import Occams
from nutgraf.selectors.problem import Problem, Selection

_WIDEST = 36
# A long summary is already close to its optimum, and has too many pairs to try.
_WEAKEST_ROWS = 7
_MOST_ROUNDS = 20
_MOST_WORK = 1e8
# An unfinished selection is judged by its value less the cost of its words. What a word could buy
# is not known, so each of these shares of the best rows' worth fills a part of the beam.
_WORD_PRICES = (0.3, 0.6, 0.9)
_LACK = 1e9  # what each missing row counts against a selection


@dataclass(frozen=True)
class OccamsPlus(Selector):
    takes_constraints = True

    def select(self, problem: Problem) -> Selection:
        moves = Moves(problem)
        steps = min(len(problem.costs), 1 + problem.budget / problem.costs.mean())
        width = min(_WIDEST, int(_MOST_WORK / (moves.work * steps)))
        search = _Search(moves, max(1, width))
        if problem.is_plain:
            search.offer(list(Occams().select(problem).indices))
        if width or not problem.is_plain:
            search.grow([[]])
        if search.rows is None:  # growing ran into a corner
            start = complete(problem)
            if start is None:
                raise OptionError("no choice of sentences meets all the constraints")
            search.offer(start)
            search.grow([start])
        for _ in range(min(_MOST_ROUNDS, int(_MOST_WORK / (100 * moves.work)))):
            if not search.exchange():
                break
        return Selection(tuple(search.without_idle_rows()))


class _Search:
    """A beam search, which remembers the best allowed selection that it has met."""

    def __init__(self, moves: Moves, width: int) -> None:
        self.moves, self.problem, self.width = moves, moves.problem, width
        self.rows: list[int] | None = None
        self.value = -np.inf
        size = len(self.problem.costs)
        # The sum of its rows' keys tells a selection from others, in whatever order it grew.
        self._keys = np.sqrt(np.arange(2, size + 2) * np.pi) * 1e6 % 1 * 2.0**36 // 1
        self._move_keys = np.array([sum(map(self._keys.item, rows)) for rows in moves.rows])
        rates = self.problem.holds @ self.problem.weights
        rates = (
            rates + (0 if self.problem.bonuses is None else self.problem.bonuses)
        ) / self.problem.costs
        order = best_first(rates)
        fitting = np.cumsum(self.problem.costs[order]) <= 2 * self.problem.budget
        self._rate = max(0.0, float(rates[order][fitting].mean()))

    def offer(self, rows: list[int], value: float | None = None) -> None:
        value = self.problem.objective(rows) if value is None else value
        if self.rows is None or value > self.value + 1e-9 * abs(self.value):
            self.rows, self.value = rows, value

    def grow(self, starts: list[list[int]]) -> None:
        moves, chosen = self.moves, self._columns(starts)
        values = moves.values(chosen)
        self._offer_best(chosen, np.where(moves.shortfall(chosen), -np.inf, values))
        while chosen.shape[1]:
            gains, shortfall = moves.gains(chosen)
            move, parent = np.nonzero(gains > -np.inf)
            if not len(move):
                break
            lacks, gains = shortfall[move, parent], gains[move, parent]
            values = values[parent] + gains
            scores = values - _LACK * lacks if lacks.any() else values
            top = best(np.where(lacks, -np.inf, values)) if not lacks.all() else None
            if top is not None and values[top] > self.value:
                rows = np.flatnonzero(chosen[:, parent[top]]).tolist()
                self.offer(sorted([*rows, *moves.rows[move[top]]]), float(values[top]))
            costs = (self.problem.costs @ chosen)[parent] + moves.costs[move]
            keys = (self._keys @ chosen)[parent] + self._move_keys[move]
            worth_growing = costs + self.problem.costs.min() <= self.problem.budget
            if self.width == 1:  # with nothing to fall back on, take no step downhill
                worth_growing &= (gains > 0) | (moves.shortfall(chosen)[parent] > 0)
            kept = self._fittest(np.flatnonzero(worth_growing), scores, costs, keys)
            chosen, values = chosen[:, parent[kept]], values[kept]
            moves.apply(chosen, move[kept])

    def _fittest(self, among: Ints, scores: Floats, costs: Floats, keys: Floats) -> Ints:
        among = among[np.unique(keys[among], return_index=True)[1]]
        prices = _WORD_PRICES if self.width >= len(_WORD_PRICES) else _WORD_PRICES[1:2]
        if len(among) <= self.width:
            return among
        scores, costs, share = scores[among], self._rate * costs[among], self.width // len(prices)
        kept = []
        for price in prices:
            # Rounded, since the last digits differ from one BLAS build to another.
            fitness = np.round(scores - price * costs, 9)
            least = np.partition(fitness, -share)[-share]
            taken = np.r_[np.flatnonzero(fitness > least), np.flatnonzero(fitness == least)][:share]
            kept.append(among[taken])
            scores[taken] = -np.inf
        return np.concatenate(kept)

    def exchange(self) -> bool:
        """Whether dropping one or two of the weakest rows, and growing again, did better."""
        rows, value = self.rows or [], self.value
        if rows:
            weakest = best_first(-self._losses(rows) / self.problem.costs[rows])[:_WEAKEST_ROWS]
            drops = [*combinations(weakest.tolist(), 1), *combinations(weakest.tolist(), 2)]
            self.grow([[r for i, r in enumerate(rows) if i not in drop] for drop in drops])
        return self.value > value

    def without_idle_rows(self) -> list[int]:
        """Drop rows that later choices have left with nothing of their own."""
        rows = self.rows or []
        while len(rows) > 1:
            idle = np.flatnonzero(self._losses(rows) <= 1e-12).tolist()
            smaller = (rows[:index] + rows[index + 1 :] for index in idle)
            found = next(filter(self.problem.allows, smaller), None)
            if found is None:
                break
            rows = found
        return rows

    def _losses(self, rows: list[int]) -> Floats:
        """What the objective would lose without each of these rows."""
        return self.moves.losses(self._columns([rows]))[rows]

    def _columns(self, selections: list[list[int]]) -> Floats:
        """Each selection without the rows whose needs it does not meet."""
        chosen = np.zeros((len(self.problem.costs), len(selections)))
        for column, rows in enumerate(selections):
            chosen[rows, column] = 1
        while self.problem.needs and (orphans := self.moves.unmet(chosen) & (chosen > 0)).any():
            chosen[orphans] = 0
        return chosen

    def _offer_best(self, chosen: Floats, values: Floats) -> None:
        if values.max() > -np.inf:
            top = best(values)
            self.offer(np.flatnonzero(chosen[:, top]).tolist(), float(values[top]))
