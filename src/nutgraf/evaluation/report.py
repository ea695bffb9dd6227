"""Scoring summaries that are already made, against their clusters' references."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nutgraf.core.grouping import grouped
from nutgraf.errors import InputError, require_type
from nutgraf.evaluation.extracts import cosine, sentence_score
from nutgraf.evaluation.rouge import Flavour, Scorer, warn_of_unseen_letters
from nutgraf.evaluation.scores import Setting, describe, summarize_scores, warn_of_unscored
from nutgraf.evaluation.statistics import bootstrap_intervals
from nutgraf.evaluation.systems import System, match
from nutgraf.readers.datasets.cluster_files import Unreadable, row_entries, strictly
from nutgraf.readers.datasets.summary_files import UNNAMED, Summaries
from nutgraf.text.languages import Language, detect_language, get_language
from nutgraf.types.budget import Budget
from nutgraf.types.documents import Cluster


def evaluate(
    clusters: Iterable[Cluster | Mapping[str, Any]],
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
    return evaluate_systems(row_entries(clusters), {UNNAMED: texts}, flavour, words)[UNNAMED]


def evaluate_systems(
    entries: Iterable[Cluster | Unreadable],
    systems: Mapping[str, Summaries],
    flavour: Flavour | None,
    words: int | None,
) -> dict[str, dict[str, Any]]:
    if words is not None:
        Budget(words)  # refuses a bad one
    ids = []
    judged = {}
    for index, cluster in enumerate(strictly(entries)):
        name = str(index) if cluster.id is None else cluster.id
        ids.append(name)
        if not cluster.references:
            continue
        if name in judged:
            raise InputError(
                "two clusters have the same id, so their summaries cannot be told apart"
            )
        code = cluster.language
        judged[name] = _Target(
            references=cluster.references,
            language=get_language(code) if code else detect_language(cluster.references),
            cut=words or cluster.budget,
        )
    if not judged:
        raise InputError("no cluster has references")
    matched = match({name: System(texts) for name, texts in systems.items()}, ids, list(judged))
    warn_of_unscored([name for name in ids if name not in judged])
    warn_of_unseen_letters(
        (flavour or target.language.rouge_flavour, target.references) for target in judged.values()
    )
    return {name: _report(judged, texts, flavour) for name, texts in matched.items()}


class _Target(NamedTuple):
    references: Sequence[str]
    language: Language
    cut: int | None


def _report(
    judged: Mapping[str, _Target], texts: Mapping[str, str], flavour: Flavour | None
) -> dict[str, Any]:
    scores = []
    cosines = []
    settings = []
    for name, (references, language, cut) in judged.items():
        text = texts.get(name, "")
        scorer = Scorer(references, language, flavour, cut)
        scores.append(
            scorer.score(text) | {"sentences": sentence_score(text, references, language)}
        )
        cosines.append(cosine(text, references, language))
        settings.append(Setting(scorer.flavour, cut, language.code))
    low, high = bootstrap_intervals(np.array(cosines))
    report = summarize_scores(scores)
    report["cosine"] = {"mean": float(np.mean(cosines)), "interval": [float(low), float(high)]}
    by_language = grouped(zip((setting.language for setting in settings), scores, strict=True))
    if len(by_language) > 1:
        report["by_language"] = {
            code: summarize_scores(by_language[code]) for code in sorted(by_language)
        }
    return report | {"settings": describe(settings)}
