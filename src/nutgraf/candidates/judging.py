"""Judging sentences once, and then which of them pass at any tolerance."""

from collections.abc import Iterable

from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.reasons import Faults, Gravity, Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools

_LONGEST_PASSAGE = 3  # a sentence, and two that it needs
# An answer or a correction is better read badly than left out, unless it has one of these.
_NEVER_WAIVED = (Reason.ALREADY_READ, Reason.TABLE, Reason.QUESTION, Reason.CANNED)


def judge(
    task: Task, rows: list[int], eligible: Bools, openers: list[int], tolerance: Gravity
) -> Faults:
    """The faults of these rows, and of the eligible sentences that would mend them."""
    # A header is chosen only for the sake of a row.
    is_header = task.corpus.sentences.of_kind(Kind.TABLE_HEADER) & task.fits
    is_header[task.marks.dropped] = False
    eligible = eligible | is_header
    faults: Faults = {row: [] for row in (*openers, *task.marks.kept)}
    for _ in range(_LONGEST_PASSAGE):
        unjudged = [row for row in dict.fromkeys(rows) if eligible[row] and row not in faults]
        found = find_faults(task.corpus, unjudged, openers, tolerance)
        faults |= found
        rows = [
            next((row for row in fault.mended_by if eligible[row]), fault.mended_by[0])
            for own in found.values()
            if all(fault.mended_by for fault in own)
            for fault in own
        ]
    return faults


def masked(faults: Faults, tolerance: Gravity) -> Faults:
    """Without those that are tolerated."""
    return {row: [f for f in own if f.gravity > tolerance] for row, own in faults.items()}


def passing(task: Task, rows: Iterable[int], faults: Faults) -> Faults:
    """The rows that are sound, alone or after others that fit beside them, and those others. Each
    comes with the faults that the others must mend."""
    passed: Faults = {}
    for row in rows:
        passage = shortest_passage(row, faults)
        if passage and sum(map(task.costs.item, passage)) <= task.room:
            passed |= {member: faults[member] for member in passage if member not in passed}
        elif _is_waived(task, row, faults[row][0].reason):
            passed[row] = []
    return passed


def shortest_passage(row: int, faults: Faults, most: int = _LONGEST_PASSAGE) -> list[int] | None:
    """The row with the fewest others that mend its faults, if they are at most so many in all."""
    if row not in faults or not most:
        return None
    members = {row}
    for fault in faults[row]:
        ways = [shortest_passage(helper, faults, most - 1) for helper in fault.mended_by]
        shortest = min(filter(None, ways), key=len, default=None)
        if shortest is None:
            return None
        members.update(shortest)
    return sorted(members) if len(members) <= most else None


def leaning_rows(task: Task, rows: list[int]) -> list[int]:
    """Those that lean on the sentence before them, where that is among the rows too."""
    followers = [row for row in rows if row - 1 in rows]
    faults = find_faults(task.corpus, followers) if followers else {}
    return [row for row in followers if any(row - 1 in fault.mended_by for fault in faults[row])]


def _is_waived(task: Task, row: int, reason: Reason) -> bool:
    is_asked_for = row in task.likely_answers or row in task.corpus.already_read.corrections
    if reason == Reason.OUTDATED_FIGURE:  # only in the likeliest answer, and if that is another
        return row in task.likely_answers[:1] and not task.corpus.stale_answers[row]
    return is_asked_for and reason not in _NEVER_WAIVED
