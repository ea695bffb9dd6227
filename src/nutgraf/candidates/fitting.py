"""Holding a choice to a budget in tokens, which need not add up from sentence to sentence."""

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.errors import InputError


def within_budget(task: Task, pool: Pool, rows: list[int]) -> list[int]:
    """These rows, which are in reading order, less the worst until their text fits."""
    while task.overflows(rows):
        worst_first = [row for row in reversed(pool.rows) if row in rows]
        spare = [row for row in worst_first if _can_go(task, pool, row, rows)]
        if not spare:
            budget = f"{task.budget.amount} {task.budget.unit}"
            raise InputError(f"what is to be kept or mentioned takes more than {budget}")
        rows = [row for row in rows if row != spare[0]]
    return rows


def _can_go(task: Task, pool: Pool, row: int, rows: list[int]) -> bool:
    others = set(rows) - {row}
    needed = [*pool.naming, *(f.mended_by for f in pool.faults if f.row in others)]
    is_needed = any(row in options and others.isdisjoint(options) for options in needed)
    return not (is_needed or row in task.marks.kept)
