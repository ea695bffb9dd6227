"""From the trials on each cluster to a table of methods, best first."""

import dataclasses
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from nutgraf.core.wording import counted, listed
from nutgraf.errors import warn
from nutgraf.evaluation.cautions import cautions
from nutgraf.evaluation.pairs import all_pairs
from nutgraf.evaluation.rouge import Score, warn_of_unseen_letters
from nutgraf.evaluation.scores import Scores, describe, summarize_scores, warn_of_unscored
from nutgraf.evaluation.statistics import SIGNIFICANCE, permutations_for
from nutgraf.evaluation.trials import ClusterTrials
from nutgraf.evaluation.verdict import NO_REFERENCES, verdict
from nutgraf.render.comparison.table import score_name
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS

Row = dict[str, Any]


def rank(
    requests: Mapping[str, Request],
    clusters: Sequence[ClusterTrials],
    metric: str,
    measure: str,
    against: str | None,
) -> dict[str, Any]:
    """The verdict, the methods, the levels, the pairs and the settings of a comparison."""
    _warn_of_failures(requests, clusters)
    rows = [_usage(name, requests.get(name), clusters) for name in clusters[0].trials]
    scored = [cluster for cluster in clusters if cluster.setting]
    if not scored:
        return _by_coverage(rows, len(clusters))
    warn_of_unscored([cluster.id for cluster in clusters if not cluster.setting])
    warn_of_unseen_letters((c.setting.flavour, c.references) for c in scored if c.setting)
    for caution in cautions(scored, metric, measure):
        warn(caution)

    def value(scores: Scores) -> float:
        return float(getattr(scores[metric], measure))

    values = {}
    for row in rows:
        trials = [cluster.trials[row["method"]] for cluster in scored]
        scores = [trial.scores for trial in trials if trial.scores]
        values[row["method"]] = np.array(list(map(value, scores)))
        row |= summarize_scores(scores)
    rows.sort(key=lambda row: -row[metric][measure])
    means = {row["method"]: row[metric][measure] for row in rows}
    pairs = all_pairs({name: values[name] for name in means})
    against = against or rows[0]["method"]
    tests = {frozenset((pair.first, pair.second)): pair for pair in pairs}
    for row in rows:
        pair = tests.get(frozenset((row["method"], against)))
        row["p_value"] = pair.p_value if pair else None
        row["p_adjusted"] = pair.p_adjusted if pair else None

    people = [cluster.people for cluster in scored if cluster.people]
    levels = {
        "human": list(map(_mean, people)),
        "oracle": [cluster.oracle for cluster in scored if cluster.oracle],
        "best human": [max(each, key=value) for each in people],
    }
    settings = describe([cluster.setting for cluster in scored if cluster.setting])
    if pairs:
        settings["description"] += _describe_tests(against, len(scored), len(pairs))
    return {
        "verdict": verdict(against, means, pairs, score_name(metric, measure), len(scored)),
        "methods": rows,
        "levels": [
            {"method": name, "clusters": len(scores)} | summarize_scores(scores)
            for name, scores in levels.items()
            if scores
        ],
        "pairs": list(map(dataclasses.asdict, pairs)),
        "settings": settings | {"ranked_by": [metric, measure], "against": against},
    }


def _by_coverage(rows: list[Row], clusters: int) -> dict[str, Any]:
    return {
        "verdict": NO_REFERENCES,
        "methods": sorted(rows, key=lambda row: -row["coverage"]),
        "levels": [],
        "pairs": [],
        "settings": {
            "clusters": clusters,
            "ranked_by": ["coverage"],
            "description": "No references, so no ROUGE. Coverage is the share of the "
            "documents' bigrams that a summary holds; overlap, the share of its sentences that "
            "another method also chose. Neither says that a summary is good",
        },
    }


def _describe_tests(against: str, clusters: int, pairs: int) -> str:
    tried = permutations_for(clusters, pairs)
    how_many = f"all {tried:,}" if tried == 2**clusters else f"{tried:,}"
    return (
        f"; p is against {against}, by a two-sided paired test of "
        f"{how_many} permutations; adjusted p is "
        f"corrected for {counted(pairs, 'pair')} by Holm's method, and is significant below "
        f"{SIGNIFICANCE}"
    )


def _mean(people: Sequence[Scores]) -> Scores:
    means = {}
    for metric in people[0]:
        mean = np.mean([scores[metric] for scores in people], axis=0)
        means[metric] = Score(*mean.tolist())
    return means


def _warn_of_failures(requests: Mapping[str, Request], clusters: Sequence[ClusterTrials]) -> None:
    failed: dict[tuple[int, str], list[str]] = {}  # methods mostly fail together
    for name in requests:
        trials = [cluster.trials[name] for cluster in clusters]
        if errors := [trial.error for trial in trials if trial.error]:
            failed.setdefault((len(errors), errors[0]), []).append(name)
    for (count, error), names in failed.items():
        warn(f"{listed(names)} failed, and scored zero, on {counted(count, 'cluster')}: {error}")


def _usage(name: str, request: Request | None, clusters: Sequence[ClusterTrials]) -> Row:
    """What can be said of a method without references. An outside system has no request."""
    trials = [cluster.trials[name] for cluster in clusters]
    overlaps = [
        len(own.texts & other.texts) / len(own.texts)
        for cluster, own in zip(clusters, trials, strict=True)
        for rival, other in cluster.trials.items()
        if rival != name and own.sentences
    ]
    weights = None
    if request and request.selector.uses_weights:
        weights = WEIGHTS.spell(request.weights)
    return {
        "method": name,
        "weights": weights,
        "selector": SELECTORS.spell(request.selector) if request else None,
        "words": fmean(trial.words for trial in trials),
        "seconds": fmean(trial.seconds for trial in trials) if request else None,
        "coverage": fmean(trial.coverage for trial in trials),
        "overlap": fmean(overlaps) if overlaps else None,
        "failures": sum(trial.error is not None for trial in trials),
        "outside": request is None,
    }
