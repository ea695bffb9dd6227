"""The rules applied to some sentences, and to the earlier ones that they need."""

from collections.abc import Mapping
from dataclasses import dataclass

from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints
from nutgraf.request.options import Filter

_LONGEST_PASSAGE = 3
_NEVER_WAIVED = (Reason.ALREADY_READ, Reason.QUESTION, Reason.CANNED)


@dataclass(frozen=True)
class Screen:
    """The reading rules of one filter, for one task."""

    task: Task
    barred: Ints
    """For each sentence, the `Reason` that it can never be chosen, or 0."""
    openers: list[int]
    level: Filter

    def judge(
        self, rows: list[int], listed: Mapping[int, list[Fault]]
    ) -> tuple[dict[int, list[Fault]], dict[int, Reason]]:
        """The rows that pass, each with the faults that others must mend, and the reasons of those
        that fail. A row passes together with the sentences that it needs, unless they are `listed`
        already."""
        task, found = self.task, self._faults_with_context(rows, listed)
        known = {**found, **listed}
        passed: dict[int, list[Fault]] = {}
        failed = {}
        for row in rows:
            passage = _passage(row, _LONGEST_PASSAGE, known) or set()
            fits = 0 < len(passage) <= _LONGEST_PASSAGE
            fits = fits and sum(map(task.costs.item, passage)) <= task.room
            # The context of a sentence that must be mentioned may be what does not fit.
            if fits and not (found[row] and task.force_mentions and row in task.exempt):
                passed |= {member: found[member] for member in sorted(passage) if member in found}
            elif row in task.exempt and self._may_waive(found[row][0]):
                passed[row] = []  # what was asked for is better read badly than left out
            else:
                failed[row] = found[row][0].reason
        return passed, failed

    def _may_waive(self, fault: Fault) -> bool:
        """An outdated figure is borne only in the likeliest answer, which is then not that
        figure."""
        if fault.reason == Reason.OUTDATED_FIGURE:
            return (
                fault.row in self.task.likely_answers[:1]
                and not self.task.corpus.stale_answers[fault.row]
            )
        return fault.reason not in _NEVER_WAIVED

    def _faults_with_context(
        self, rows: list[int], listed: Mapping[int, list[Fault]]
    ) -> dict[int, list[Fault]]:
        """The faults of these rows, of the sentences that would mend them, and so on."""
        found: dict[int, list[Fault]] = {}
        for _ in range(_LONGEST_PASSAGE):
            judged = find_faults(self.task.corpus, rows, self.openers, self.level)
            judged |= {row: [] for row in self.task.marks.kept if row in judged}  # the user's word
            found |= judged
            helpers = dict.fromkeys(
                fault.mended_by[0]
                for faults in judged.values()
                if all(fault.mended_by for fault in faults)
                for fault in faults
            )
            rows = [h for h in helpers if not (h in found or h in listed or self.barred[h])]
        return found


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
