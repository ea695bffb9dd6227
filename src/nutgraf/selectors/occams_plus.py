"""A beam search, then exchanges: drop one or two rows and grow again, for as long as it pays.

On a plain problem, OCCAMS gives the answer to beat. Where few selections fit, all are tried.
"""

import dataclasses
from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import best_first
from nutgraf.core.threads import single_threaded
from nutgraf.errors import OptionError
from nutgraf.selectors.base import Selector
from nutgraf.selectors.beam import Beam
from nutgraf.selectors.completion import complete
from nutgraf.selectors.exhaustive import best_of_all
from nutgraf.selectors.moves import Moves
from nutgraf.selectors.occams import Occams
from nutgraf.selectors.problem import Problem, Selection

_WIDEST, _WIDEST_IF_PLAIN = 10, 28  # with fewer constraints, more selections come close
_MOST_ROUNDS = 20
_MOST_WORK = 1e8
_BUDGETS_SEARCHED = 12  # of a plain problem's densest rows


@dataclass(frozen=True)
class OccamsPlus(Selector):
    takes_constraints = True

    @single_threaded()
    def select(self, problem: Problem) -> Selection:
        if (found := best_of_all(problem)) is not None:
            return Selection(tuple(found))
        if not problem.is_plain:
            return Selection(tuple(_search(problem, None)))
        start = Occams().select(problem).indices
        ranked = best_first(problem.holds @ problem.weights / problem.costs)
        within = np.cumsum(problem.costs[ranked]) <= _BUDGETS_SEARCHED * problem.budget
        rows = np.array(sorted({*ranked[within].tolist(), *start}))
        part = dataclasses.replace(problem, counts=problem.holds[rows], costs=problem.costs[rows])
        return Selection(tuple(rows[_search(part, np.searchsorted(rows, start).tolist())].tolist()))


def _search(problem: Problem, start: list[int] | None) -> list[int]:
    moves = Moves(problem)
    steps = min(len(problem.costs), 1 + problem.budget / problem.costs.mean())
    width = min(
        _WIDEST_IF_PLAIN if problem.is_plain else _WIDEST, int(_MOST_WORK / (moves.work * steps))
    )
    beam = Beam(moves, max(1, width))
    if start is not None:
        beam.offer(start)
    if width or start is None:
        beam.grow([[]])
    if beam.rows is None:  # growing ran into a corner
        start = complete(problem)
        if start is None:
            raise OptionError("no choice of sentences meets all the constraints")
        beam.grow([start])
    for _ in range(min(_MOST_ROUNDS, int(_MOST_WORK / (100 * moves.work)))):
        if not beam.exchange():
            break
    return beam.without_idle_rows()
