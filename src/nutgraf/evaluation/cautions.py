"""Reasons not to take a comparison's figures at face value."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from nutgraf.core.wording import counted, listed
from nutgraf.evaluation.statistics import SIGNIFICANCE
from nutgraf.evaluation.trials import ClusterTrials
from nutgraf.text.words import WORD, count_words

FEW_CLUSTERS = 20
_MUCH_LONGER = 1.3


def cautions(scored: Sequence[ClusterTrials], metric: str, measure: str) -> Iterator[str]:
    """For the clusters that have references."""
    yield from _too_few(scored)
    yield from _seen_before(scored)
    yield from _references_as_summaries(scored)
    yield from _references_cut(scored)
    if measure != "f":
        yield from _unequal_lengths(scored, measure)
    flat = any(cluster.setting and cluster.setting.flavour == "google" for cluster in scored)
    if metric == "rouge-lsum" or (metric == "rouge-l" and not flat):
        yield from _no_line_breaks(scored, metric)


def _too_few(scored: Sequence[ClusterTrials]) -> Iterator[str]:
    methods = len(scored[0].trials)
    if len(scored) < FEW_CLUSTERS:
        least_p = 2.0 ** (1 - len(scored)) * (methods * (methods - 1) // 2)
        hopeless = ", and no gap, however wide, can be significant"
        yield (
            f"too few clusters ({len(scored)}): with under {FEW_CLUSTERS} the intervals and the "
            f"ranking are unreliable{hopeless if least_p >= SIGNIFICANCE else ''}"
        )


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
        copies = sum(
            WORD.findall(c.trials[name].text) in map(WORD.findall, c.references) for c in scored
        )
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
    def scored_words(name: str) -> float:
        made = [(c.trials[name].words, c.cut) for c in scored if not c.trials[name].error]
        return fmean([min(words, cut or words) for words, cut in made] or [0])

    lengths = {name: words for name in scored[0].trials if (words := scored_words(name))}
    ranked = sorted(lengths, key=lengths.__getitem__)
    if ranked and lengths[ranked[-1]] > _MUCH_LONGER * lengths[ranked[0]]:
        short, long = ranked[0], ranked[-1]
        yield (
            f"{long} is scored on {lengths[long]:.0f} words on average and {short} on "
            f"{lengths[short]:.0f}, and {measure} favours the "
            f"{'longer' if measure == 'recall' else 'shorter'}; --measure f is fairer"
        )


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
