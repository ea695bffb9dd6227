"""A word that one sentence asserts and another takes back, by a denial or by its opposite."""

from collections.abc import Iterator

from nutgraf.analysis.claims.claim import Claim, Denial
from nutgraf.analysis.claims.likeness import context_cues
from nutgraf.analysis.claims.point import Cues, Distinctness, Point
from nutgraf.text import traits

_NEAR = 12  # words


def reversals(earlier: Claim, later: Claim, distinctness: Distinctness) -> Iterator[Point]:
    for denying, asserting in ((later, earlier), (earlier, later)):
        yield from _by_denial(denying, asserting, distinctness, denied_later=denying is later)
        yield from _by_opposite(denying, asserting, distinctness)


def _by_denial(
    denying: Claim, asserting: Claim, distinctness: Distinctness, *, denied_later: bool
) -> Iterator[Point]:
    for denial in denying.denials:
        stem = _stem_at_issue(denying, denial, asserting)
        if stem is None or _denies_it_too(denying, denial, asserting, stem):
            continue
        held = sum(denied in asserting.places for denied in denial.stems)
        cues = context_cues(denying, denial.place, asserting, asserting.places[stem], distinctness)
        cues |= _polarity_cues(denying, asserting, denied_later=denied_later) | {
            "negation": denial.is_negation,
            "opposite": 0,
            "first_denied": (stem,) == denial.stems[:1],
            "share_denied": held / max(1, len(denial.stems)),
            "by_verb": _is_of_a_verb(denying, denial),
            "name_denied": stem in denying.names,
            "telling": distinctness.get(stem, 1),
        }
        yield Point("reversal", stem, cues)


def _stem_at_issue(denying: Claim, denial: Denial, asserting: Claim) -> str | None:
    """The stem of the asserting sentence that the denial bears on, if there is one."""
    if denial.stems and denial.stems[0] in asserting.opposites:  # "did not survive" and "died"
        return None
    stems = list(denial.stems)
    if not asserting.denials:
        # "did not explain" against "gave her reasons": go by what stands before.
        stems += [word.stem for word in reversed(denying.words[: denial.place])]
    return next((stem for stem in stems if stem in asserting.places), None)


def _denies_it_too(denying: Claim, denial: Denial, other: Claim, stem: str) -> bool:
    place = other.places[stem]
    same_verb = not denial.is_negation and denying.words[denial.place].stem in other.places
    denies_nearby = len(other.denials) >= len(denying.denials) and any(
        abs(own.place - place) < _NEAR for own in other.denials
    )
    return other.is_denied(place) or same_verb or denies_nearby


def _is_of_a_verb(claim: Claim, denial: Denial) -> bool:
    """As in "has not" and "hasn't"."""
    before = claim.words[max(0, denial.place - 2) : denial.place]
    after_an_auxiliary = denial.is_negation and any(w.traits & traits.AUXILIARY for w in before)
    return after_an_auxiliary or "'" in claim.words[denial.place].folded


def _by_opposite(denying: Claim, asserting: Claim, distinctness: Distinctness) -> Iterator[Point]:
    for stem, own in denying.opposites.items():
        place = asserting.places.get(stem)
        if place is None or denying.words[own].stem in asserting.places:
            continue
        if denying.is_denied(own) == asserting.is_denied(place):
            cues = context_cues(denying, own, asserting, place, distinctness)
            cues |= _polarity_cues(denying, asserting, denied_later=False) | {
                "negation": 0,
                "opposite": 1,
                "first_denied": 0,
                "share_denied": 0,
                "by_verb": 0,
                "name_denied": 0,
                "telling": distinctness.get(stem, 1),
            }
            yield Point("reversal", stem, cues)


def _polarity_cues(denying: Claim, asserting: Claim, *, denied_later: bool) -> Cues:
    return {
        "both_deny": bool(denying.denials and asserting.denials),
        "denies_more": len(denying.denials) == len(asserting.denials) + 1,
        "denied_later": denied_later,
        "personal": any(w.traits & traits.PERSONAL for w in denying.words + asserting.words),
    }
