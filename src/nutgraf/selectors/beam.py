"""A beam search: many selections grown side by side, a move at a time."""

from itertools import chain, combinations

import numpy as np

from nutgraf.core.arrays import Floats, best, best_first
from nutgraf.selectors.moves import Moves
from nutgraf.selectors.problem import as_bits

# A long summary is already close to its optimum, and has too many pairs to try.
_WEAKEST_ROWS = 6
# An unfinished selection is judged by its value less the cost of its words. What a word could buy
# is not known, so each of these shares of the best rows' worth fills a part of the beam.
_WORD_PRICES = (0.7, 0.35)
_SHORTFALL_PENALTY = (
    1e6  # what each missing row counts against a selection, in the best rows' worth
)
_ROUNDING_ERROR = 1e-9  # as a share of a value; a smaller gain is none
_NO_LOSS = 1e-12  # a row is idle if the objective loses no more without it


class Beam:
    """It remembers the best allowed selection that it has met."""

    def __init__(self, moves: Moves, width: int) -> None:
        self.moves = moves
        self.problem = moves.problem
        self.width = width
        self.rows: list[int] | None = None
        self.value = -np.inf
        problem = self.problem
        rates = (problem.holds @ problem.weights + problem.row_bonuses) / problem.costs
        order = np.argsort(-rates, kind="stable")
        in_two_budgets = np.cumsum(problem.costs[order]) <= 2 * problem.budget
        self._rate = max(0.0, float(rates[order][in_two_budgets].mean()))
        """What a word of the best rows is worth."""
        self._scale = float(np.abs(rates).max() * problem.budget) or 1.0
        """About the most that a selection can be worth."""
        self._cheapest = problem.costs.min()

    def offer(self, rows: list[int], value: float | None = None) -> None:
        """Remember this allowed selection if it is the best so far."""
        value = self.problem.objective(rows) if value is None else value
        if self.rows is None or value > self.value + _ROUNDING_ERROR * abs(self.value):
            self.rows = rows
            self.value = value

    def grow(self, starts: list[list[int]]) -> None:
        """Add moves to these selections until the budget is spent."""
        moves = self.moves
        chosen = self._columns(starts)
        values = moves.values(chosen)
        self._offer_best(chosen, np.where(moves.shortfall(chosen), -np.inf, values))
        sets = [as_bits(_rows_in(column)) for column in chosen.T]
        while sets:
            # Each of these matrices is of moves by the selections that they would extend.
            gains, shortfall = moves.gains(chosen)
            after = gains + values
            spent = moves.costs[:, None] + self.problem.costs @ chosen
            self._offer_best_move(chosen, np.where(shortfall, -np.inf, after))

            scores = after - _SHORTFALL_PENALTY * self._scale * shortfall
            is_full = spent > self.problem.budget - self._cheapest
            scores[is_full] = -np.inf
            if self.width == 1:  # with nothing to fall back on, take no step downhill
                scores[(gains <= 0) & (moves.shortfall(chosen) == 0)] = -np.inf
            kept = self._fittest(sets, scores, spent)
            if not kept:
                break
            taken, parents = np.divmod(list(kept.values()), len(sets))
            sets = list(kept)
            values = after[taken, parents]
            chosen = chosen[:, parents] + moves.members[taken].T

    def _offer_best_move(self, chosen: Floats, values: Floats) -> None:
        """`values` is of moves by these selections."""
        if values.max() > self.value:
            move, parent = divmod(best(values.ravel()), chosen.shape[1])
            rows = _rows_in(chosen[:, parent]) + list(self.moves.rows[move])
            self.offer(sorted(rows), float(values[move, parent]))

    def _fittest(self, sets: list[int], scores: Floats, spent: Floats) -> dict[int, int]:
        """The distinct selections to go on with, each with its place among moves by parents.

        A selection is a number with a bit for each of its rows.
        """
        kept: dict[int, int] = {}
        places = (scores.ravel() > -np.inf).nonzero()[0]
        scores = scores.ravel()[places]
        spent = spent.ravel()[places]
        last = min(len(places), 3 * self.width) - 1  # more than the width, as some will be the same
        for number, price in enumerate(_WORD_PRICES[: min(self.width, len(places))], start=1):
            # Rounded, since the last digits differ from one BLAS build to another.
            unfitness = np.rint((price * self._rate * spent - scores) * (1e9 / self._scale))
            top = (unfitness <= np.partition(unfitness, last)[last]).nonzero()[0]
            enough = number * self.width / len(_WORD_PRICES)
            fittest_first = places[top[unfitness[top].argsort(kind="stable")]]
            for place in fittest_first.tolist():
                move, parent = divmod(place, len(sets))
                selection = sets[parent]
                for row in self.moves.rows[move]:
                    selection |= 1 << row
                kept.setdefault(selection, place)
                if len(kept) >= enough:
                    break
        return kept

    def exchange(self) -> bool:
        """Whether dropping one or two of the weakest rows, and growing again, did better."""
        if not self.rows:
            return False
        rows = self.rows
        value_before = self.value
        loss_per_word = self._losses(rows) / self.problem.costs[rows]
        weakest = [rows[index] for index in best_first(-loss_per_word)[:_WEAKEST_ROWS]]
        drops = [*combinations(weakest, 1), *combinations(weakest, 2)]
        self.grow([[row for row in rows if row not in drop] for drop in drops])
        return self.value > value_before

    def without_idle_rows(self) -> list[int]:
        """Drop rows that later choices have left with nothing of their own."""
        rows = self.rows or []
        while len(rows) > 1:
            idle = np.flatnonzero(self._losses(rows) <= _NO_LOSS).tolist()
            smaller = (rows[:index] + rows[index + 1 :] for index in idle)
            found = next(filter(self.problem.allows, smaller), None)
            if found is None:
                break
            rows = found
        return rows

    def _losses(self, rows: list[int]) -> Floats:
        """What the objective would lose without each of these rows."""
        return self.moves.losses(self._columns([rows])[:, 0])[rows]

    def _columns(self, selections: list[list[int]]) -> Floats:
        """Each selection without the rows whose needs it does not meet."""
        chosen = np.zeros((len(self.problem.costs), len(selections)))
        columns = [column for column, rows in enumerate(selections) for _ in rows]
        chosen[list(chain.from_iterable(selections)), columns] = 1
        while self.problem.needs:
            orphans = self.moves.unmet(chosen) & (chosen > 0)
            if not orphans.any():
                break
            chosen[orphans] = 0
        return chosen

    def _offer_best(self, chosen: Floats, values: Floats) -> None:
        if values.max() > -np.inf:
            top = best(values)
            self.offer(_rows_in(chosen[:, top]), float(values[top]))


def _rows_in(column: Floats) -> list[int]:
    rows: list[int] = column.nonzero()[0].tolist()
    return rows
