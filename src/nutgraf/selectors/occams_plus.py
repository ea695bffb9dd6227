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

_WIDEST = 10  # selections that the beam keeps
_WIDEST_IF_PLAIN = 28  # with fewer constraints, more selections come close
_MOST_ROUNDS = 20  # of exchanges; they seldom pay for more than a few
_MOST_WORK = 1e8  # in the units of `Moves.work`; a large problem gets a narrower search
_STEPS_IN_A_ROUND = 100  # roughly, over all the selections that it grows
_BUDGETS_SEARCHED = 12  # of a plain problem's densest rows


@dataclass(frozen=True)
class OccamsPlus(Selector):
    takes_constraints = True

    @single_threaded()
    def select(self, problem: Problem) -> Selection:
        if (found := best_of_all(problem)) is not None:
            return Selection(tuple(found))
        if not problem.is_plain:
            return Selection(tuple(_search(problem, start=None)))
        start = Occams().select(problem).indices
        ranked = best_first(problem.holds @ problem.weights / problem.costs)
        within = np.cumsum(problem.costs[ranked]) <= _BUDGETS_SEARCHED * problem.budget
        rows = np.array(sorted({*ranked[within].tolist(), *start}))
        part = dataclasses.replace(problem, counts=problem.holds[rows], costs=problem.costs[rows])
        found = _search(part, start=np.searchsorted(rows, start).tolist())
        return Selection(tuple(rows[found].tolist()))


def _search(problem: Problem, start: list[int] | None) -> list[int]:
    moves = Moves(problem)
    steps = min(len(problem.costs), 1 + problem.budget / problem.costs.mean())
    widest = _WIDEST_IF_PLAIN if problem.is_plain else _WIDEST
    width = min(widest, int(_MOST_WORK / (moves.work * steps)))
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
    affordable_rounds = int(_MOST_WORK / (_STEPS_IN_A_ROUND * moves.work))
    for _ in range(min(_MOST_ROUNDS, affordable_rounds)):
        if not beam.exchange():
            break
    return beam.without_idle_rows()
