"""Scores of a set of summaries over a corpus, with intervals and the settings behind them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf.core.documents import Cluster
from nutgraf.errors import InputError, require_type, warn
from nutgraf.evaluation.extracts import cosine, sentence_score
from nutgraf.evaluation.rouge import SETTINGS, Flavour, Score, Scorer
from nutgraf.evaluation.statistics import RESAMPLES, bootstrap_intervals
from nutgraf.text.languages import detect_language, get_language
from nutgraf.version import __version__

Scores = dict[str, Score]


def evaluate(
    clusters: Iterable[Cluster],
    summaries: Mapping[Any, object],
    *,
    flavour: Flavour | None = None,
    words: int | None = None,
) -> dict[str, Any]:
    """Score summaries, given by cluster id, as texts or Summary objects.

    Returns what `nutgraf evaluate --format json` prints: means over the clusters, from 0 to 1.
    Texts are cut at `words`, or else at each cluster's budget if it has one.
    """
    require_type("summaries", summaries, Mapping, advice="give them by cluster id")
    texts = {str(name): str(summary) for name, summary in summaries.items()}
    scores, cosines, settings, names = [], [], [], []
    for index, cluster in enumerate(each_cluster(clusters)):
        name = str(index) if cluster.id is None else cluster.id
        if not cluster.references:
            warn(f"cluster {name} has no references and is left out")
            continue
        names.append(name)
        text, references = texts.get(name, ""), cluster.references
        language = (
            get_language(cluster.language) if cluster.language else detect_language(references)
        )
        scorer = Scorer(references, language, flavour, words or cluster.budget)
        scores.append(
            scorer.score(text) | {"sentences": sentence_score(text, references, language)}
        )
        cosines.append(cosine(text, references, language))
        settings.append(Setting(scorer.flavour, words or cluster.budget, language.code))
    missing = [name for name in names if name not in texts]
    if not names:
        raise InputError("no cluster has references")
    if len(set(names)) < len(names):
        raise InputError("two clusters have the same id, so their summaries cannot be told apart")
    if len(missing) == len(names):
        raise InputError(f"no summary has the id of a cluster, such as '{names[0]}'")
    if missing:
        warn(f"{len(missing)} clusters have no summary and score zero; the first is {missing[0]}")
    low, high = bootstrap_intervals(np.array(cosines))
    report = summarize_scores(scores)
    report["cosine"] = {"mean": float(np.mean(cosines)), "interval": [float(low), float(high)]}
    languages = sorted({setting.language for setting in settings})
    if len(languages) > 1:
        report["by_language"] = {
            code: summarize_scores(
                [s for s, x in zip(scores, settings, strict=True) if x.language == code]
            )
            for code in languages
        }
    return report | {"settings": describe(settings)}


def each_cluster(clusters: Cluster | Iterable[Cluster]) -> Iterator[Cluster]:
    for cluster in clusters if isinstance(clusters, Iterable) else [clusters]:
        require_type("each cluster", cluster, Cluster, advice="read_clusters() reads a file")
        yield cluster


def summarize_scores(scores: Sequence[Scores]) -> dict[str, Any]:
    """{"rouge-2": {"recall": mean, ..., "recall_interval": [low, high], ...}, ...}"""
    values = np.array([list(cluster.values()) for cluster in scores])
    means, intervals = values.mean(axis=0), bootstrap_intervals(values)
    return {
        metric: dict(zip(Score._fields, means[row].tolist(), strict=True))
        | {
            f"{name}_interval": intervals[:, row, i].tolist()
            for i, name in enumerate(Score._fields)
        }
        for row, metric in enumerate(scores[0])
    }


@dataclass(frozen=True)
class Setting:
    """How one cluster was scored."""

    flavour: str
    cut: int | None
    language: str


def describe(settings: Sequence[Setting]) -> dict[str, Any]:
    flavours = sorted({setting.flavour for setting in settings})
    cuts = sorted({s.cut for s in settings if s.cut is not None and s.flavour != "google"})
    cut = f"cut at {' or '.join(map(str, cuts[:5]))} words" if cuts else "no cut"
    return {
        "rouge": "+".join(flavours),
        "cut_at": cuts,
        "clusters": len(settings),
        "version": __version__,
        "description": "; ".join(f"ROUGE {name} ({SETTINGS[name]})" for name in flavours)
        + f"; {cut}; means of {len(settings)} clusters; 95% intervals from {RESAMPLES:,} bootstrap"
        f" resamples; nutgraf {__version__}",
    }
