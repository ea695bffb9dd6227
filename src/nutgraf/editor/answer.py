"""From whatever an editor says to a choice that keeps every promise."""

import re
from dataclasses import replace

import numpy as np

from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.fitting import within_budget
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.compose.order import order_of_time
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import Group, Need
from nutgraf.selectors.solving import solve

_LIST = re.compile(r"""(?:sentences["']?\s*:\s*|\A\s*(?:```\w*\s*)?)\[([^\[\]]*)\]""")
_DISCOUNT = 0.8  # of a sentence's worth, for each one that the editor put before it


def picks_in(answer: object, listed: list[int]) -> list[int]:
    """The rows that the answer names, each once. Thinking may hold drafts, and is passed over."""
    said = str(answer).rpartition("</think>")[2].partition("<think>")[0]
    rows = {str(number): row for number, row in enumerate(listed, start=1)}
    numbers = (item.strip().strip("\"'") for item in ["", *_LIST.findall(said)][-1].split(","))
    return list(dict.fromkeys(rows[number] for number in numbers if number in rows))


def mend(task: Task, pool: Pool, listed: list[int], picks: list[int]) -> list[int]:
    """As much of the editor's choice as fits beside what the user asked for, in the editor's
    order. No other sentence is added, and a valid choice stays as it is."""
    naming = [[row for row in rows if row in listed] for rows in task.marks.naming.values()]
    offered = sorted({*picks, *task.marks.kept}.union(*naming))
    bare = Pool(rows=list(dict.fromkeys([*picks, *offered])), reasons=pool.reasons, naming=naming)
    problem = as_candidates(task, bare).problem
    worth = -np.ones(len(offered))
    worth[np.searchsorted(offered, picks)] = task.costs[picks] * _DISCOUNT ** np.arange(len(picks))
    problem = replace(problem, weights=0 * problem.weights, bonuses=worth)

    places = list(map(offered.index, picks))
    if not problem.allows(places):
        problem = if_possible(problem, problem.with_groups(Group((places[0],), least=1)))
        # A sentence that leans on the one before it goes when that one does.
        faults = find_faults(task.corpus, picks)
        needs = tuple(
            Need(offered.index(row), (offered.index(row - 1),))
            for row in picks
            if row - 1 in picks and any(row - 1 in fault.mended_by for fault in faults[row])
        )
        problem = if_possible(problem, replace(problem, needs=needs))
        places = solve(problem, task.request.selector, places, check=False).rows
    chosen = [offered[place] for place in places]
    rows = [row for row in dict.fromkeys([*picks, *sorted(chosen)]) if row in chosen]
    if task.is_timeline:
        rows = order_of_time(task.corpus, rows)
    return within_budget(task, bare, rows)
