"""The points on which two sentences may disagree, each with cues for a fitted model."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.quantities import Quantity
from nutgraf.text import traits

_RUNNING = ("count", "toll", "money", "percent")


class Point(NamedTuple):
    kind: Literal["figure", "reversal"]
    subject: str
    """What is counted, or the stem that is denied."""
    cues: dict[str, float]
    figures: tuple[Quantity, Quantity] | None = None


def points_at_issue(earlier: Claim, later: Claim, telling: Mapping[str, float]) -> list[Point]:
    """`telling` says of each stem how well it singles out a sentence in its story, up to 1."""
    if earlier.is_of_others_than(later):
        return []
    points = [*_figures(earlier, later, telling), *_reversals(earlier, later, telling)]
    if points:
        alike = _likeness(earlier, later, telling)
        for point in points:
            point.cues.update(alike)
    return points


def _overlap(
    first: Mapping[str, float], second: Mapping[str, float], telling: Mapping[str, float]
) -> tuple[float, float]:
    """The share of each that the other has too: the smaller share, then the larger."""
    one, other = (
        sum(w * telling.get(stem, 1) for stem, w in own.items() if stem in theirs)
        / (1 + sum(w * telling.get(stem, 1) for stem, w in own.items()))
        for own, theirs in ((first, second), (second, first))
    )
    return min(one, other), max(one, other)


def _likeness(first: Claim, second: Claim, telling: Mapping[str, float]) -> dict[str, float]:
    least, most = _overlap(first.matter, second.matter, telling)
    shared = first.matter.keys() & second.matter.keys()
    own_names = len(first.names - second.places.keys()), len(second.names - first.places.keys())
    return {
        "least_shared": least,
        "most_shared": most,
        "word_for_word": max(0, least - 0.55),
        "shared_words": math.log1p(len(shared - first.names)),
        "shared_names": math.log1p(len(shared & first.names)),
        "other_names": math.log1p(min(own_names)),
        "new_names": math.log1p(own_names[1]),
        "other_times": bool(first.times - second.times and second.times - first.times),
        "other_weekdays": bool(
            first.weekdays and second.weekdays and first.weekdays.isdisjoint(second.weekdays)
        ),
        "shared_pairs": len(first.pairs & second.pairs)
        / (2 + min(len(first.pairs), len(second.pairs))),
        "one_time": bool(first.times ^ second.times),
    }


def _context(
    first: Claim, place: int, second: Claim, other: int, telling: Mapping[str, float]
) -> dict[str, float]:
    one, two = first.around(place), second.around(other)
    least, most = _overlap(one, two, telling)
    clause = _overlap(first.clause_of(place), second.clause_of(other), telling)
    both = sum(min(one[s], two[s]) * telling.get(s, 1) for s in sorted(one.keys() & two.keys()))
    return {
        "least_near": least,
        "most_near": most,
        "least_of_clause": clause[0],
        "most_of_clause": clause[1],
        "other_names_near": min(
            sum(near.get(name, 0) for name in sorted(own.names - theirs.places.keys()))
            for near, own, theirs in ((one, first, second), (two, second, first))
        )
        ** 0.5,
        "both_near": math.log1p(both),
        "doubted": first.is_doubted(place) or second.is_doubted(other),
    }


def _figures(earlier: Claim, later: Claim, telling: Mapping[str, float]) -> Iterator[Point]:
    for old in earlier.quantities:
        for new in later.quantities:
            # A figure that the earlier sentence has too is no news.
            if _comparable(old, new) and not _gives(earlier, new):
                before, after = earlier.words[: old.place][-1:], later.words[: new.place][-1:]
                is_toll = old.kind == new.kind and old.kind.startswith("toll")
                recalled = [q for q in later.quantities if q.agrees_with(old)]
                moved_from = any(
                    later.words[q.place - 1].folded in later.language.former
                    or later.words[q.place - 2].folded in later.language.former
                    for q in recalled
                )
                if recalled and not moved_from:
                    continue
                cues = _context(earlier, old.place, later, new.place, telling) | {
                    "same_thing": bool(set(old.things) & set(new.things)),
                    "other_thing": bool(
                        old.things
                        and new.things
                        and not (
                            set(old.things) & later.places.keys()
                            or set(new.things) & (earlier.places.keys() | set(old.things))
                        )
                    ),
                    "narrower": bool(
                        set(old.things) & set(new.things) and old.things[0] != new.things[0]
                    ),
                    "same_word_before": [w.stem for w in before] == [w.stem for w in after],
                    "toll": is_toll,
                    "rising_toll": is_toll and new.value > old.value,
                    "total": is_toll and "toll" in later.places,
                    "one_toll": old.kind != new.kind,
                    "sum_or_share": old.kind.startswith(("money", "percent")),
                    "measure": not old.kind.startswith(_RUNNING),
                    "one": 1 in (old.value, new.value),
                    "date": old.kind == "date",
                    "distance": min(5, abs(math.log(new.value / old.value))),
                    "close": abs(math.log(new.value / old.value)) < 0.12,
                    "small": max(old.value, new.value) < 10,
                    "bare": not (old.things and new.things) and old.kind == new.kind == "count",
                    "thing_nearby": bool(
                        set(old.things) & later.places.keys()
                        or set(new.things) & earlier.places.keys()
                    ),
                    "moved_from": moved_from,
                    "shared_figures": any(
                        _gives(earlier, q)
                        for q in later.quantities
                        if q not in recalled and q.kind != "date"
                    ),
                    "many_figures": math.log(len(earlier.quantities) * len(later.quantities)),
                    "looks_back": any(
                        w.traits & traits.LOOKS_BACK for w in earlier.words + later.words
                    ),
                }
                subject = new.kind if new.kind != "count" else " ".join(new.things[-1:])
                yield Point("figure", subject, cues, (old, new))


def _comparable(old: Quantity, new: Quantity) -> bool:
    if old.kind == new.kind:
        return old.kind != "date" or (old.value > 31) == (new.value > 31)
    kinds = sorted((old.kind, new.kind))
    return kinds[0] == "count" and kinds[1].startswith("toll")


def _gives(claim: Claim, figure: Quantity) -> bool:
    return any(
        own.agrees_with(figure) if figure.kind != "date" else own.value == figure.value
        for own in claim.quantities
    )


def _reversals(earlier: Claim, later: Claim, telling: Mapping[str, float]) -> Iterator[Point]:
    for denying, asserting in ((later, earlier), (earlier, later)):
        for denial in denying.denials:
            if denial.stems and denial.stems[0] in asserting.opposites:  # "did not survive"
                continue
            held = [stem for stem in denial.stems if stem in asserting.places]
            if not held:
                # "did not explain" against "gave her reasons": go by what stands before.
                before = (w.stem for w in denying.words[: denial.place][::-1])
                anchor = next((stem for stem in before if stem in asserting.places), None)
                if anchor is None or asserting.denials:
                    continue
            else:
                anchor = held[0]
            if asserting.is_denied(place := asserting.places[anchor]):
                continue
            if not denial.is_negation and denying.words[denial.place].stem in asserting.places:
                continue
            if len(asserting.denials) >= len(denying.denials) and any(
                abs(d.place - place) < 12 for d in asserting.denials
            ):
                continue
            cues = _context(denying, denial.place, asserting, place, telling)
            cues |= _polarity(denying, asserting, denying is later) | {
                "negation": denial.is_negation,
                "opposite": 0,
                "first_denied": (anchor,) == denial.stems[:1],
                "share_denied": len(held) / max(1, len(denial.stems)),
                "by_verb": bool(
                    denial.is_negation
                    and any(
                        w.traits & traits.AUXILIARY
                        for w in denying.words[max(0, denial.place - 2) : denial.place]
                    )
                )
                or "'" in denying.words[denial.place].folded,
                "name_denied": anchor in denying.names,
                "telling": telling.get(anchor, 1),
            }
            yield Point("reversal", anchor, cues)
        for stem, own in denying.opposites.items():
            place = asserting.places.get(stem, -1)
            gainsaid = place >= 0 and denying.words[own].stem not in asserting.places
            if gainsaid and denying.is_denied(own) == asserting.is_denied(place):
                cues = _context(denying, own, asserting, place, telling)
                cues |= _polarity(denying, asserting, False) | {
                    "negation": 0,
                    "opposite": 1,
                    "first_denied": 0,
                    "share_denied": 0,
                    "by_verb": 0,
                    "name_denied": 0,
                    "telling": telling.get(stem, 1),
                }
                yield Point("reversal", stem, cues)


def _polarity(denying: Claim, asserting: Claim, denied_later: bool) -> dict[str, float]:
    return {
        "both_deny": bool(denying.denials and asserting.denials),
        "denies_more": len(denying.denials) == len(asserting.denials) + 1,
        "denied_later": denied_later,
        "personal": any(w.traits & traits.PERSONAL for w in denying.words + asserting.words),
    }
