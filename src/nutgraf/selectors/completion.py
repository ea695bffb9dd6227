"""Finding some selection that a Problem allows, whatever it is worth."""

from collections.abc import Iterable

from nutgraf.selectors.problem import Problem

_MOST_TRIES = 20_000  # selections; backtracking could otherwise take exponential time


def complete(problem: Problem, rows: Iterable[int] = ()) -> list[int] | None:
    """These rows with what the constraints demand beside them, or None if nothing will do.

    It backtracks over the ways to mend each lack, in the order in which the problem lists them.
    """
    waiting = [frozenset(rows)]
    tried: set[frozenset[int]] = set()
    while waiting and len(tried) < _MOST_TRIES:
        chosen = waiting.pop()
        if chosen in tried:
            continue
        tried.add(chosen)
        if problem.within_limits(chosen):
            lack = problem.first_lack(chosen)
            if lack is None:
                return sorted(chosen)
            waiting += [chosen | {row} for row in reversed(lack)]
    return None


def if_possible(problem: Problem, stricter: Problem) -> Problem:
    """The stricter problem, unless it allows no selection."""
    return problem if complete(stricter) is None else stricter
