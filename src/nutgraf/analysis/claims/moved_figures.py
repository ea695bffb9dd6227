"""A figure of one sentence that another sentence may have moved, as from 12 dead to 31."""

import math
from collections.abc import Iterator

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.likeness import context_cues
from nutgraf.analysis.claims.point import Cues, Distinctness, Point
from nutgraf.analysis.claims.quantities import Quantity
from nutgraf.text import traits

_NO_MEASURES = ("count", "toll", "money", "percent")
_LAST_DAY = 31  # of a month; a greater date is a year


def moved_figures(earlier: Claim, later: Claim, distinctness: Distinctness) -> Iterator[Point]:
    ours, theirs = ({time for time in c.times if time.isdigit()} for c in (earlier, later))
    of_other_years = ours and theirs and ours.isdisjoint(theirs)
    for old in earlier.quantities:
        if of_other_years and old.kind != "date":
            continue
        for new in later.quantities:
            # A figure that the earlier sentence has too is no news.
            if not _are_comparable(old, new) or _has_value(earlier, new):
                continue
            # The later sentence may give the old figure only to leave it: "up from 12".
            recalled = [figure for figure in later.quantities if figure.agrees_with(old)]
            if recalled and not any(_is_former(later, figure) for figure in recalled):
                continue
            cues = context_cues(earlier, old.place, later, new.place, distinctness)
            cues |= _figure_cues(earlier, old, later, new, recalled)
            subject = new.kind if new.kind != "count" else " ".join(new.things[-1:])
            yield Point("figure", subject, cues, (old, new))


def _figure_cues(
    earlier: Claim, old: Quantity, later: Claim, new: Quantity, recalled: list[Quantity]
) -> Cues:
    before, after = earlier.words[: old.place][-1:], later.words[: new.place][-1:]
    is_toll = old.kind == new.kind and old.is_toll
    both_count_things = bool(old.things and new.things)
    same_thing = not set(old.things).isdisjoint(new.things)
    thing_nearby = any(thing in later.places for thing in old.things) or any(
        thing in earlier.places for thing in new.things
    )
    distance = abs(math.log(new.value / old.value))
    others = [q for q in later.quantities if q not in recalled and q.kind != "date"]
    return {
        "same_thing": same_thing,
        "other_thing": both_count_things and not (same_thing or thing_nearby),
        "narrower": same_thing and old.things[0] != new.things[0],
        "same_word_before": [w.stem for w in before] == [w.stem for w in after],
        "toll": is_toll,
        "rising_toll": is_toll and new.value > old.value,
        "total": is_toll and "toll" in later.places,
        "one_toll": old.kind != new.kind,
        "sum_or_share": old.kind.startswith(("money", "percent")),
        "measure": not old.kind.startswith(_NO_MEASURES),
        "one": 1 in (old.value, new.value),
        "date": old.kind == "date",
        "distance": min(5, distance),
        "close": distance < 0.12,
        "small": max(old.value, new.value) < 10,
        "bare": not both_count_things and old.kind == new.kind == "count",
        "thing_nearby": thing_nearby,
        "moved_from": bool(recalled),
        "shared_figures": any(_has_value(earlier, figure) for figure in others),
        "many_figures": math.log(len(earlier.quantities) * len(later.quantities)),
        "looks_back": any(w.traits & traits.LOOKS_BACK for w in earlier.words + later.words),
    }


def _are_comparable(old: Quantity, new: Quantity) -> bool:
    if old.kind == new.kind:
        return old.kind != "date" or (old.value > _LAST_DAY) == (new.value > _LAST_DAY)
    return "count" in (old.kind, new.kind) and (old.is_toll or new.is_toll)


def _has_value(claim: Claim, figure: Quantity) -> bool:
    """Whatever it counts there. A date must be exact."""
    if figure.kind == "date":
        return any(own.value == figure.value for own in claim.quantities)
    return any(own.agrees_with(figure) for own in claim.quantities)


def _is_former(claim: Claim, figure: Quantity) -> bool:
    """Whether a word such as "from" stands just before it."""
    return any(claim.words[figure.place - back].folded in claim.language.former for back in (1, 2))
