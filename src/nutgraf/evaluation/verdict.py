"""What a comparison shows, in two or three sentences."""

from collections.abc import Mapping, Sequence

from nutgraf.core.wording import counted, listed
from nutgraf.evaluation.pairs import Pair
from nutgraf.render.comparison.table import lead_text

_MOST_NAMED = 6  # methods in one clause; more are only counted
NO_REFERENCES = "The clusters have no references, so no method can be called better than another."


def verdict(
    subject: str, means: Mapping[str, float], pairs: Sequence[Pair], score: str, clusters: int
) -> str:
    """Of one method against the rest. `score` is a name such as "ROUGE-2 recall"."""
    own = [pair for pair in pairs if subject in (pair.first, pair.second)]
    above = [pair.first for pair in own if pair.significant and pair.second == subject]
    below = [pair.second for pair in own if pair.significant and pair.first == subject]
    level = [name for name in means if name not in (subject, *above, *below)]
    mean = means[subject]
    others = len(means) - 1
    # A lead too small to show in the table is none.
    leads = [round(mean - value, 4) > 0 for name, value in means.items() if name != subject]
    if leads and all(leads):
        has = f"the highest {score} ({100 * mean:.2f})"
    else:
        has = f"a {score} of {100 * mean:.2f}"
    opening = f"On {counted(clusters, 'cluster')}, {subject} has {has}"
    if not others:
        return f"{opening}, and there is no other method to test it against."

    def whom(names: list[str], everyone: str) -> str:
        if others > 1 and len(names) == others:
            return everyone
        if len(names) > _MOST_NAMED:
            return f"{len(names)} of the {others} other methods"
        return listed(names, _MOST_NAMED)

    claims = []
    if above:
        claims.append(f"is significantly worse than {whom(above, 'every other method')}")
    if below:
        claims.append(f"is significantly better than {whom(below, 'every other method')}")
    if level:
        claims.append(f"does not differ significantly from {whom(level, 'any other method')}")
    said = claims.pop()
    if claims:
        said = f"{', '.join(claims)}, and {said}"
    told = f"{opening}; it {said}. In that score, {lead_text(vars(own[0]))}."
    caveat = _interval_caveat(own[0], len(pairs))
    return f"{told} {caveat}" if caveat else told


def _interval_caveat(pair: Pair, pairs: int) -> str | None:
    """Why a gap is not significant though its interval leaves out 0, if that is so."""
    low, high = pair.interval
    if pair.significant or low <= 0 <= high:
        return None
    if pairs > 1:
        return (
            "That interval leaves out 0, but it is for this pair alone, while the test is "
            f"corrected for all {pairs:,} pairs."
        )
    return "That interval leaves out 0, but it is only an estimate, and the test is the stricter."
