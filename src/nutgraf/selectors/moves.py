"""A Problem as matrices that value every next step of many selections at once."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, membership, row_of_entries
from nutgraf.selectors.problem import NEVER, Problem

BARRED = 1e12
"""The price that stands for a broken constraint, since infinity times zero is no number."""
_LONGEST_MOVE = 4


class Moves:
    """A move adds one row, or one row with rows that it needs. The first moves are the rows.

    Selections are the columns of a matrix with an entry, 0 or 1, for each row of the problem.
    """

    def __init__(self, problem: Problem) -> None:
        size = len(problem.costs)
        self.problem = problem
        # A fee is a term of negative weight, and a need is met as a term is covered: by any of
        # its rows. So all three are columns of one matrix.
        shared, weights, private = problem.folded
        paying = [group for group in problem.groups if group.fee]
        sets = [group.rows for group in paying] + [need.helpers for need in problem.needs]
        extra = membership(sets, size)
        rows = np.r_[row_of_entries(shared), extra.indices]
        columns = np.r_[shared.indices, row_of_entries(extra) + len(weights)]
        self._worth = np.r_[weights, [-g.fee for g in paying], np.zeros(len(problem.needs))]
        width = len(self._worth)
        self._holders = _matrix(np.ones(len(rows)), columns, rows, (width, size))
        self._bonuses = private + (0 if problem.bonuses is None else problem.bonuses)
        self._needy = np.array([need.row for need in problem.needs], dtype=int)
        self._first_need = width - len(problem.needs)

        first, second, values = problem.pairs
        values = np.tile(np.where(values == NEVER, -BARRED, values), 2)
        self._pairs = _matrix(values, np.r_[first, second], np.r_[second, first], (size, size))

        self.rows = [(row,) for row in range(size)] + _bundles(problem)
        self._members = members = membership(self.rows, size)
        self.costs: Ints = (members @ problem.costs).astype(int)
        held = members @ self._holders.T
        held.data = self._worth[held.indices]
        self._gains = held
        self._bonus_gains = members @ self._bonuses
        self._pair_gains = members @ self._pairs
        if len(self.rows) > size:
            self._bonus_gains += self._pair_gains.multiply(members).sum(axis=1) / 2
        self._open_needs = membership(_open_needs(problem, self.rows), len(problem.needs))

        quotas = [
            (g.rows, g.least, g.most) for g in problem.groups if g.least or g.most is not None
        ]
        quotas += [(tuple(set(problem.pinned)), len(set(problem.pinned)), None)] * bool(
            problem.pinned
        )
        self._quotas = np.zeros((len(quotas), size))
        for quota, (listed, _, _) in zip(self._quotas, quotas, strict=True):
            quota[list(listed)] = 1
        self._least = np.array([least for _, least, _ in quotas])[:, None]
        self._most = [most for _, _, most in quotas]
        self._quota_steps = (members @ self._quotas.T).T
        self.work = held.nnz + self._pair_gains.nnz + 10 * len(self.rows)
        """A measure of the time that one step takes for one selection."""

    def values(self, chosen: Floats) -> Floats:
        """Each selection's objective."""
        pairs = (chosen * (self._pairs @ chosen)).sum(axis=0) / 2
        return np.asarray(
            self._worth @ (self._holders @ chosen > 0) + self._bonuses @ chosen + pairs
        )

    def losses(self, chosen: Floats) -> Floats:
        """For the rows of one selection, what its objective would lose without each."""
        alone = self._worth * (self._holders @ chosen[:, 0] == 1)
        return np.asarray(alone @ self._holders + self._bonuses + self._pairs @ chosen[:, 0])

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
        uncovered = (self._holders @ chosen == 0).astype(float)
        gains = self._gains @ uncovered + self._pair_gains @ chosen + self._bonus_gains[:, None]
        barred = (self._members @ chosen > 0) | (gains < -BARRED / 2)
        barred |= self.costs[:, None] > self.problem.budget - self.problem.costs @ chosen
        if len(self._needy):
            barred |= self._open_needs @ uncovered[self._first_need :] > 0
        shortfall = np.zeros(gains.shape)
        quotas = zip(self._quotas @ chosen, self._quota_steps, self._least, self._most, strict=True)
        for count, steps, least, most in quotas:
            after = steps[:, None] + count
            shortfall += np.maximum(least - after, 0)
            if most is not None:
                barred |= after > most
        gains[barred] = -np.inf
        return gains, shortfall

    def apply(self, chosen: Floats, moves: Ints) -> None:
        """Make one move in each selection."""
        for column, move in enumerate(moves.tolist()):
            for row in self.rows[move]:
                chosen[row, column] = 1


def _matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def _bundles(problem: Problem) -> list[tuple[int, ...]]:
    """Each needy row with its first helper, with that one's too, and so on."""
    helpers = defaultdict(list)
    for need in problem.needs:
        helpers[need.row].append(need.helpers[0])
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
    needs = defaultdict(list)
    for index, need in enumerate(problem.needs):
        needs[need.row].append((index, set(need.helpers)))
    return [
        [index for row in move for index, helpers in needs.get(row, ()) if helpers.isdisjoint(move)]
        for move in moves
    ]
