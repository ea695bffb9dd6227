"""A Problem as matrices that value every next step of many selections at once."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.core.grouping import grouped
from nutgraf.selectors.problem import Group, Problem

BARRED = 1e12
"""The price that stands for a broken constraint, since infinity times zero is no number."""
_LONGEST_MOVE = 4  # rows; a longer chain is still reached, in several moves
_MOST_DENSE = 160  # rows; up to here a sparse matrix takes longer to make than it saves


class Moves:
    """A move adds one row, or one row with rows that it needs. The first moves are the rows.

    Selections are the columns of a matrix with an entry, 0 or 1, for each row of the problem.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._size = len(problem.costs)
        self._matrix = _dense if self._size <= _MOST_DENSE else _sparse
        self.rows = [(row,) for row in range(self._size)] + _bundles(problem)
        """Those of each move."""
        self.members = self._from_sets(self.rows, self._size)
        """The same as a matrix of moves by rows."""
        self.costs: Ints = (self.members @ problem.costs).astype(int)
        self._set_up_terms()
        self._set_up_bonuses()
        self._set_up_quotas()

    @property
    def work(self) -> int:
        """A measure of the time that one step takes for one selection."""
        term_entries = int(self.problem.folded[0].count_nonzero())
        pair_entries = 2 * len(self.problem.pairs.values)
        passes_over_moves = 10 + len(self._limits)
        return term_entries + pair_entries + passes_over_moves * len(self.rows)

    def _set_up_terms(self) -> None:
        """A fee is a term of negative weight, and a need is met as a term is covered: by any of
        its rows. So all three are the terms of one matrix, in that order."""
        problem = self.problem
        shared, weights, _ = problem.folded
        paying = [group for group in problem.groups if group.fee]
        fees = np.array([group.fee for group in paying], dtype=float)
        self._worth = np.concatenate([weights, -fees, np.zeros(len(problem.needs))])
        self._first_need = len(weights) + len(paying)

        rows, terms = shared.nonzero()
        sets = [group.rows for group in paying] + [need.helpers for need in problem.needs]
        set_numbers, set_rows = _entries(sets)
        terms = np.concatenate([terms, set_numbers + len(weights)])
        rows = np.concatenate([rows, set_rows])
        holders = self._matrix(1, terms, rows, (len(self._worth), self._size))
        self._holders = holders.astype(np.float32)  # quicker, and counts lose nothing by it
        moves_by_terms = self.members.astype(np.float32) @ self._holders.T > 0
        self._held = moves_by_terms * self._worth
        self._open_needs = self._from_sets(_open_needs(problem, self.rows), len(problem.needs))

    def _set_up_bonuses(self) -> None:
        """Those of single rows, with the terms that one row alone holds, and those of pairs."""
        members = self.members
        _, _, private = self.problem.folded
        self._bonuses = private + self.problem.row_bonuses

        first, second, values = self.problem.pairs
        self._pairs = self._matrix(
            np.maximum(np.concatenate([values, values]), -BARRED),
            np.concatenate([first, second]),
            np.concatenate([second, first]),
            (self._size, self._size),
        )
        pair_gains = members @ self._pairs
        inner_pairs = (pair_gains * members).sum(axis=1) / 2
        self._own_gains = (members @ self._bonuses + inner_pairs)[:, None]
        self._pair_gains = pair_gains - BARRED * members  # no row is taken twice

    def _set_up_quotas(self) -> None:
        """The groups with a least or a most. A pinned row is a group of one."""
        quotas = [group for group in self.problem.groups if group.least or group.most is not None]
        quotas += [Group((row,), least=1) for row in set(self.problem.pinned)]
        numbers, rows = _entries([group.rows for group in quotas])
        self._quotas = _dense(1, numbers, rows, (len(quotas), self._size))
        self._least = np.array([group.least for group in quotas], dtype=float)[:, None]
        self._limits = [(group.least, group.most) for group in quotas]
        self._quota_steps = (self.members @ self._quotas.T).T[:, :, None]

    def _from_sets(self, sets: Sequence[Sequence[int]], width: int) -> Any:
        return self._matrix(1, *_entries(sets), (len(sets), width))

    def values(self, chosen: Floats) -> Floats:
        """Each selection's objective."""
        own = self._bonuses @ chosen + (chosen * (self._pairs @ chosen)).sum(axis=0) / 2
        return np.asarray(self._worth @ (self._holders @ chosen > 0) + own)

    def losses(self, chosen: Floats) -> Floats:
        """For the rows of one selection, what its objective would lose without each."""
        alone = self._worth * (self._holders @ chosen == 1)
        return np.asarray(self._holders.T @ alone + self._bonuses + self._pairs @ chosen)

    def unmet(self, chosen: Floats) -> Bools:
        """Rows by selections: whether the row has a need that the selection does not meet."""
        lacking = (self._holders @ chosen)[self._first_need :] == 0
        return np.asarray((self._open_needs @ lacking)[: len(chosen)] > 0)

    def shortfall(self, chosen: Floats) -> Floats:
        """How many rows each selection is short of its groups' leasts and its pinned rows."""
        return np.asarray(np.maximum(self._least - self._quotas @ chosen, 0).sum(axis=0))

    def gains(self, chosen: Floats) -> tuple[Floats, Floats]:
        """Moves by selections: what each adds to the objective, which is minus infinity if it is
        not allowed, and the shortfall that it leaves."""
        uncovered = (self._holders @ chosen.astype(np.float32) == 0).astype(float)
        gains = self._held @ uncovered
        gains += self._pair_gains @ chosen
        gains += self._own_gains
        barred = self.costs[:, None] > self.problem.budget - self.problem.costs @ chosen
        barred |= gains < -BARRED / 2
        if self.problem.needs:
            barred |= self._open_needs @ uncovered[self._first_need :] > 0
        shortfall = np.zeros(gains.shape)
        for (least, most), steps, had in zip(
            self._limits, self._quota_steps, self._quotas @ chosen, strict=True
        ):
            counts = steps + had
            if most is not None:
                barred |= counts > most
            if least:
                shortfall += np.maximum(least - counts, 0)
        gains[barred] = -np.inf
        return gains, shortfall


def _entries(sets: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """For each member of each set, the set's number and the member."""
    members = np.fromiter(chain.from_iterable(sets), dtype=np.intp)
    return np.repeat(np.arange(len(sets)), np.fromiter(map(len, sets), dtype=np.intp)), members


def _dense(values: Floats | int, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Any:
    matrix = np.zeros(shape)
    np.add.at(matrix.reshape(-1), rows * shape[1] + columns, np.asarray(values, dtype=float))
    return matrix


def _sparse(values: Floats | int, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Any:
    return csr_array((values * np.ones(len(rows)), (rows, columns)), shape=shape)


def _bundles(problem: Problem) -> list[tuple[int, ...]]:
    """Each needy row with its first helper, with that one's too, and so on."""
    helpers = grouped((need.row, need.helpers[0]) for need in problem.needs)
    bundles: dict[tuple[int, ...], None] = {}
    for row in helpers:
        bundle = [row]
        for member in bundle:  # it grows as it is read
            for helper in helpers.get(member, ()):
                if helper not in bundle and len(bundle) < _LONGEST_MOVE:
                    bundle.append(helper)
                    bundles[tuple(sorted(bundle))] = None
    return list(bundles)


def _open_needs(problem: Problem, moves: list[tuple[int, ...]]) -> list[list[int]]:
    """For each move, the needs of its rows that it does not meet itself."""
    needs = grouped((need.row, (n, set(need.helpers))) for n, need in enumerate(problem.needs))
    return [
        [index for row in move for index, helpers in needs.get(row, ()) if helpers.isdisjoint(move)]
        for move in moves
    ]
