"""Reasons not to take a comparison's figures at face value."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from nutgraf.core.wording import counted, listed
from nutgraf.evaluation.statistics import SIGNIFICANCE
from nutgraf.evaluation.trials import ClusterTrials
from nutgraf.text.words import WORD, count_words

FEW_CLUSTERS = 20  # with fewer, a bootstrap interval is too narrow
_MUCH_LONGER = 1.3  # times as many words


def cautions(scored: Sequence[ClusterTrials], metric: str, measure: str) -> Iterator[str]:
    """For the clusters that have references."""
    yield from _too_few(scored)
    yield from _seen_before(scored)
    yield from _references_as_summaries(scored)
    yield from _references_cut(scored)
    if measure != "f":
        yield from _unequal_lengths(scored, measure)
    is_google = any(cluster.setting and cluster.setting.flavour == "google" for cluster in scored)
    if metric == "rouge-lsum" or (metric == "rouge-l" and not is_google):
        yield from _no_line_breaks(scored, metric)


def _too_few(scored: Sequence[ClusterTrials]) -> Iterator[str]:
    if len(scored) >= FEW_CLUSTERS:
        return
    caution = (
        f"too few clusters ({len(scored)}): with under {FEW_CLUSTERS} the intervals and the "
        "ranking are unreliable"
    )
    # Of all the choices of signs, at least two are as extreme as the observed one.
    least_p = 2 / 2 ** len(scored)
    pairs = math.comb(len(scored[0].trials), 2)
    if least_p * pairs >= SIGNIFICANCE:
        caution += ", and no gap, however wide, can be significant"
    yield caution


def _seen_before(scored: Sequence[ClusterTrials]) -> Iterator[str]:
    if seen := [cluster for cluster in scored if cluster.fitted]:
        names = list(dict.fromkeys(name for cluster in seen for name in cluster.fitted))
        yield (
            f"the model behind {listed(names)} was fitted on {len(seen):,} of "
            f"{counted(len(scored), 'cluster')} here, which flatters it; test on other clusters"
        )


def _references_as_summaries(scored: Sequence[ClusterTrials]) -> Iterator[str]:
    """A data set's own `summary` column is easily given in place of a system's."""
    for name in scored[0].outside:
        copies = 0
        for cluster in scored:
            references = [WORD.findall(reference) for reference in cluster.references]
            if WORD.findall(cluster.trials[name].text) in references:
                copies += 1
        if copies > len(scored) / 2:
            yield f"{name}: its summary is a reference itself in {counted(copies, 'cluster')}"


def _references_cut(scored: Sequence[ClusterTrials]) -> Iterator[str]:
    if cut := [cluster for cluster in scored if cluster.cut]:
        length = fmean(count_words(text) for cluster in cut for text in cluster.references)
        limit = fmean(cluster.cut or 0 for cluster in cut)
        if length > _MUCH_LONGER * limit:
            yield (
                f"the references average {length:.0f} words, but only their first {limit:.0f} are "
                "scored; raise --words, or give --rouge google, which cuts nothing"
            )


def _unequal_lengths(scored: Sequence[ClusterTrials], measure: str) -> Iterator[str]:
    lengths = {name: _scored_words(scored, name) for name in scored[0].trials}
    ranked = sorted((name for name in lengths if lengths[name]), key=lambda name: lengths[name])
    if not ranked:
        return
    shortest = ranked[0]
    longest = ranked[-1]
    if lengths[longest] > _MUCH_LONGER * lengths[shortest]:
        favoured = "longer" if measure == "recall" else "shorter"
        yield (
            f"{longest} is scored on {lengths[longest]:.0f} words on average and {shortest} on "
            f"{lengths[shortest]:.0f}, and {measure} favours the {favoured}; --measure f is fairer"
        )


def _scored_words(scored: Sequence[ClusterTrials], name: str) -> float:
    """The mean length of a method's summaries after the cut, or 0 if it made none."""
    lengths = []
    for cluster in scored:
        trial = cluster.trials[name]
        if not trial.error:
            lengths.append(min(trial.words, cluster.cut) if cluster.cut else trial.words)
    return fmean(lengths) if lengths else 0


def _no_line_breaks(scored: Sequence[ClusterTrials], metric: str) -> Iterator[str]:
    unbroken = [
        name
        for name in scored[0].outside
        if not any("\n" in cluster.trials[name].text.strip() for cluster in scored)
        and any(len(cluster.trials[name].sentences) > 1 for cluster in scored)
    ]
    if unbroken:
        yield (
            f"{listed(unbroken)}: no line breaks between sentences, which lowers {metric}; "
            "rouge-l-flat does not depend on them"
        )
