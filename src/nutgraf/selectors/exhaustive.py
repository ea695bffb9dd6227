"""Trying every selection. For a short text that is quicker than any search, and exact."""

import numpy as np

from nutgraf.core.arrays import best
from nutgraf.selectors.problem import Problem, as_bits

_MOST_ROWS = 32  # so that a selection's bits fit in a machine integer
_MOST_SELECTIONS = 4000  # beyond which the search is quicker


def best_of_all(problem: Problem) -> list[int] | None:
    """The best allowed selection, or None if there are too many to try, or none."""
    selections = _allowed(problem, _fitting(problem))
    if not selections:
        return None
    bits = np.array(selections)
    row_numbers = np.arange(len(problem.costs))
    chosen = ((bits[:, None] >> row_numbers) & 1).astype(float)  # selections by rows
    shared, weights, private = problem.folded
    values = np.sign(chosen @ shared.toarray()) @ weights
    values += chosen @ (private + problem.row_bonuses)
    first, second, together = problem.pairs
    # Those that may never meet do not, and infinity times zero is no number.
    values += (chosen[:, first] * chosen[:, second]) @ np.where(np.isinf(together), 0, together)
    for group in problem.groups:
        values -= group.fee * np.sign(bits & as_bits(group.rows))
    return list(chosen[best(values)].nonzero()[0].tolist())


def _fitting(problem: Problem) -> list[int]:
    """The selections within the budget, each a number with a bit for each of its rows.

    A selection comes before any that holds it, so a tie never goes to one with an idle row.
    """
    if len(problem.costs) > _MOST_ROWS:
        return []
    found = [(0, problem.budget)]
    for row, cost in enumerate(problem.costs.tolist()):
        bit = 1 << row
        found += [(rows | bit, room - cost) for rows, room in found if room >= cost]
        if len(found) > _MOST_SELECTIONS:
            return []
    return [rows for rows, _ in found]


def _allowed(problem: Problem, selections: list[int]) -> list[int]:
    pinned = as_bits(problem.pinned)
    selections = [rows for rows in selections if rows & pinned == pinned]
    for group in problem.groups:
        if group.least or group.most is not None:
            members = as_bits(group.rows)
            most = _MOST_ROWS if group.most is None else group.most
            counts = range(group.least, most + 1)
            selections = [rows for rows in selections if (rows & members).bit_count() in counts]
    for need in problem.needs:
        needy = 1 << need.row
        helpers = as_bits(need.helpers)
        selections = [rows for rows in selections if rows & helpers or not rows & needy]
    for pair in map(as_bits, problem.rivals):
        selections = [rows for rows in selections if rows & pair != pair]
    return selections
