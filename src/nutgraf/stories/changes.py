"""What changed in a story, and where its sources disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nutgraf.analysis.claims.quantities import Quantity
from nutgraf.analysis.timeline import time_of
from nutgraf.models.linear import shipped
from nutgraf.stories.clashes import Clash, Clashes
from nutgraf.stories.identity import is_version
from nutgraf.stories.statements import Statement
from nutgraf.text.languages import Language
from nutgraf.types.story import Pair

# The logit above which a clash is flagged. A false flag costs more than a miss, and two long
# articles offer far more chances of one than two short items, or two versions of one article.
_SURE, _SURE_IF_SHORT, _SURE_IF_EDITED = 1.2, 0.1, -0.8
_SAME_TIME_HOURS = 3


@dataclass
class Changes:
    changes: list[Pair] = field(default_factory=list)
    conflicts: list[Pair] = field(default_factory=list)
    overtaken: list[Statement] = field(default_factory=list)
    """Every sentence that a later one has corrected."""
    old_figures: list[Quantity] = field(default_factory=list)
    corrections: list[Statement] = field(default_factory=list)
    """The new sentences that correct one, and still stand."""


def find_changes(statements: Sequence[Statement], language: Language) -> Changes:
    clashes, found = Clashes(statements, language), Changes()
    sure = [(score, clash) for clash in clashes if (score := _logit(clash)) > least_logit(clash)]
    # Each figure or claim is reported once, against the latest sentence that it corrects.
    sure.sort(key=lambda item: (-item[1].earlier.time, -item[0]))
    reported: set[object] = set()
    for _, clash in sure:
        earlier, later, point = clash
        at_once = _at_about_the_same_time(earlier, later)
        if not at_once or earlier.time < later.time:
            found.overtaken.append(earlier)
            if point.figures:
                found.old_figures.append(point.figures[0])
        keys = _keys(clash)
        if keys & reported or (later.known and not at_once) or clashes.was_known(clash):
            continue
        reported |= keys
        pair = earlier.as_sentence(), later.as_sentence()
        (found.conflicts if at_once else found.changes).insert(0, pair)
        if not later.known:
            found.corrections.append(later)
    overtaken = {statement.text for statement in found.overtaken}
    found.corrections = [s for s in found.corrections if s.text not in overtaken]
    for pairs in (found.changes, found.conflicts):
        pairs.sort(key=lambda pair: (time_of(pair[1]), pair[1].document, pair[1].start))
    return found


def _logit(clash: Clash) -> float:
    model = shipped(clash.point.kind)
    return round(model.bias + sum(w * clash.point.cues[name] for name, w in model.cues.items()), 9)


def least_logit(clash: Clash) -> float:
    cues = clash.point.cues
    if cues["both_short"]:
        return _SURE_IF_SHORT
    return _SURE_IF_EDITED if cues["rewritten"] > 0.5 else _SURE


def _keys(clash: Clash) -> set[object]:
    """Two clashes that share one of these are the same to a reader."""
    earlier, later, point = clash
    if not point.figures:
        return {(earlier.text, later.text), ("denied", point.subject), ("denial", later.text)}
    old, new = (figure.value for figure in point.figures)
    return {(earlier.text, later.text), (point.subject, new), frozenset((old, new))}


def _at_about_the_same_time(first: Statement, second: Statement) -> bool:
    """Whether the second cannot be taken for an update of the first."""
    earlier, later = first.document, second.document
    if is_version(earlier, later) or second.time > time_of(later):
        return False
    if earlier.published and later.published:
        hours = 24 * (time_of(later) - time_of(earlier))
        corrects_itself = hours > 0 and earlier.source and earlier.source == later.source
        return hours <= _SAME_TIME_HOURS and not corrects_itself
    if earlier.date and later.date:
        return earlier.date == later.date
    return first.known == second.known  # with no dates, what was read before is the older
