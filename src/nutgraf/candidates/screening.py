"""The rules applied to some sentences, and to the earlier ones that they need."""

from collections.abc import Mapping, Sequence

from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints
from nutgraf.request.options import Filter

_LONGEST_PASSAGE = 3
_NEVER_WAIVED = (Reason.ALREADY_READ, Reason.OUTDATED_FIGURE, Reason.QUESTION, Reason.CANNED)


def screen(
    task: Task,
    rows: list[int],
    admitted: Mapping[int, list[Fault]],
    barred: Ints,
    openers: Sequence[int],
    level: Filter,
) -> tuple[dict[int, list[Fault]], dict[int, Reason]]:
    """The rows that can be chosen, each with the faults that others must mend, and the reasons
    of those that cannot. The first holds the rows that are needed for that, too."""
    found: dict[int, list[Fault]] = {}
    waiting = rows
    for _ in range(_LONGEST_PASSAGE):
        judged = find_faults(task.corpus, waiting, openers, level)
        judged |= {row: [] for row in task.marks.kept if row in judged}  # the user has judged
        found |= judged
        needed = {
            fault.mended_by[0]: None
            for faults in judged.values()
            if all(fault.mended_by for fault in faults)
            for fault in faults
        }
        waiting = [row for row in needed if not (row in found or row in admitted or barred[row])]

    known = {**found, **admitted}
    passed: dict[int, list[Fault]] = {}
    reasons = {}
    costs, budget = task.costs, task.room
    for row in rows:
        if not found[row] and costs.item(row) <= budget:  # as most are
            passed[row] = []
            continue
        members = _passage(row, _LONGEST_PASSAGE, known)
        if task.insists and row in task.excused:  # its context may be what does not fit
            members = None
        if members and len(members) <= _LONGEST_PASSAGE and sum(map(costs.item, members)) <= budget:
            passed |= {member: found[member] for member in sorted(members) if member in found}
        elif row in task.excused and found[row][0].reason not in _NEVER_WAIVED:
            passed[row] = []  # what was asked for is better read badly than left out
        else:
            reasons[row] = found[row][0].reason
    return passed, reasons


def _passage(row: int, room: int, known: Mapping[int, list[Fault]]) -> set[int] | None:
    """The row with the fewest others that mend its faults, if there are few enough."""
    faults = known.get(row)
    if faults is None or not room:
        return None
    members = {row}
    for fault in faults:
        ways = [way for helper in fault.mended_by if (way := _passage(helper, room - 1, known))]
        if not ways:
            return None
        members |= min(ways, key=len)
    return members
