"""From whatever an editor says to a choice that keeps every promise."""

import re
from dataclasses import replace

from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.fitting import within_budget
from nutgraf.candidates.judging import leaning_rows
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.order import order_of_time
from nutgraf.errors import UnusableAnswerError
from nutgraf.selectors.completion import complete, if_possible
from nutgraf.selectors.problem import Need

# A list after the key "sentences", or one that opens the answer, perhaps in a block of code.
_LIST = re.compile(r"""(?:sentences["']?\s*:\s*|\A\s*(?:```\w*\s*)?)\[([^\[\]]*)\]""")
_MOST_REPEATS = 1  # one number given again is a slip, and more are a loop
_MOST_BUDGETS = 2  # a large model miscounts by less; beyond this, we would do the choosing


def rows_named(answer: object, listed: list[int]) -> list[int]:
    """The rows that the answer names, with any repeats. Thinking may hold drafts, and is passed
    over."""
    after_thinking = str(answer).rpartition("</think>")[2]
    said = after_thinking.partition("<think>")[0]
    lists = _LIST.findall(said)
    items = lists[-1].split(",") if lists else []
    numbers = [item.strip().strip("\"'") for item in items]
    row_of = {str(number): row for number, row in enumerate(listed, start=1)}
    rows = [row_of[number] for number in numbers if number in row_of]
    if not rows:
        raise UnusableAnswerError("had no complete list of sentence numbers")
    return rows


def require_a_choice(task: Task, named: list[int]) -> None:
    """Refuse what a model says when the job is beyond it. Mended, that reads worse than the
    offline summary."""
    distinct = list(set(named))
    if len(named) - len(distinct) > _MOST_REPEATS:
        raise UnusableAnswerError("went round in circles")
    if task.costs[distinct].sum() > _MOST_BUDGETS * task.room:
        raise UnusableAnswerError("was over twice the budget")


def mend(task: Task, pool: Pool, listed: list[int], picks: list[int]) -> list[int]:
    """As much of the editor's choice as fits beside what the user asked for, in the editor's
    order. No other sentence is added, and a valid choice stays as it is."""
    naming = [[row for row in rows if row in listed] for rows in task.marks.naming.values()]
    asked_for = set(task.marks.kept).union(*naming)
    best_first = list(dict.fromkeys([*picks, *sorted(asked_for)]))
    offered = Pool(rows=best_first, reasons=pool.reasons, naming=naming)
    chosen = _earliest_that_fit(task, offered, picks)
    rows = [row for row in best_first if row in chosen]
    if task.is_timeline:
        rows = order_of_time(task.corpus, rows)
    return within_budget(task, offered, rows)


def _earliest_that_fit(task: Task, offered: Pool, picks: list[int]) -> set[int]:
    """Each pick that fits beside the earlier ones, and then whatever else was asked for."""
    candidates = as_candidates(task, offered)
    place = {row: index for index, row in enumerate(candidates.rows.tolist())}
    needs = tuple(Need(place[row], (place[row - 1],)) for row in leaning_rows(task, picks))
    problem = if_possible(candidates.problem, replace(candidates.problem, needs=needs))
    taken: list[int] = []
    for row in picks:
        if complete(problem, [*taken, place[row]]) is not None:
            taken.append(place[row])
    return set(candidates.rows[complete(problem, taken) or taken].tolist())
