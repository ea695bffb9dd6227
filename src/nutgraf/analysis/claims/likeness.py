"""Cues for whether two sentences speak of the same thing, as wholes and around one word of each."""

import math
from collections.abc import Mapping

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.point import Cues, Distinctness


def sentence_cues(first: Claim, second: Claim, distinctness: Distinctness) -> Cues:
    least, most = _overlap(first.content, second.content, distinctness)
    shared = first.content.keys() & second.content.keys()
    own_names = len(first.names - second.places.keys()), len(second.names - first.places.keys())
    fewest_pairs = min(len(first.pairs), len(second.pairs))
    both_have_weekdays = bool(first.weekdays and second.weekdays)
    return {
        "least_shared": least,
        "most_shared": most,
        "word_for_word": max(0, least - 0.55),
        "shared_words": math.log1p(len(shared - first.names)),
        "shared_names": math.log1p(len(shared & first.names)),
        "other_names": math.log1p(min(own_names)),
        "new_names": math.log1p(own_names[1]),
        "other_times": bool(first.times - second.times and second.times - first.times),
        "other_weekdays": both_have_weekdays and first.weekdays.isdisjoint(second.weekdays),
        "shared_pairs": len(first.pairs & second.pairs) / (2 + fewest_pairs),
        "one_time": bool(first.times ^ second.times),
    }


def context_cues(
    first: Claim, place: int, second: Claim, other: int, distinctness: Distinctness
) -> Cues:
    """Of the words around `place` in the first, and around `other` in the second."""
    one, two = first.around(place), second.around(other)
    least, most = _overlap(one, two, distinctness)
    clause = _overlap(first.clause_of(place), second.clause_of(other), distinctness)
    shared = sorted(one.keys() & two.keys())
    both = sum(min(one[stem], two[stem]) * distinctness.get(stem, 1) for stem in shared)
    other_names = min(
        sum(near.get(name, 0) for name in sorted(own.names - theirs.places.keys()))
        for near, own, theirs in ((one, first, second), (two, second, first))
    )
    return {
        "least_near": least,
        "most_near": most,
        "least_of_clause": clause[0],
        "most_of_clause": clause[1],
        "other_names_near": other_names**0.5,
        "both_near": math.log1p(both),
        "doubted": first.is_doubted(place) or second.is_doubted(other),
    }


def _overlap(
    first: Mapping[str, float], second: Mapping[str, float], distinctness: Distinctness
) -> tuple[float, float]:
    """The share of each that the other has too: the smaller share, then the larger."""

    def share(own: Mapping[str, float], theirs: Mapping[str, float]) -> float:
        weights = {stem: weight * distinctness.get(stem, 1) for stem, weight in own.items()}
        shared = sum(weight for stem, weight in weights.items() if stem in theirs)
        return shared / (1 + sum(weights.values()))

    shares = share(first, second), share(second, first)
    return min(shares), max(shares)
