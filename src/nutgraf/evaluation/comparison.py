"""Methods ranked over a corpus."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np

from nutgraf.candidates.pool import Filter
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.evaluation.report import describe, each_cluster, summarize_scores
from nutgraf.evaluation.rouge import Flavour, Score
from nutgraf.evaluation.statistics import PERMUTATIONS, paired_p_value
from nutgraf.evaluation.trials import ClusterTrials, run_trials
from nutgraf.model import Cluster
from nutgraf.parallel import ordered_map
from nutgraf.recipe import Recipe
from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.selectors.problem import Selector
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS
from nutgraf.weights.base import Weights

_USUAL_WEIGHTS = ("learned", "positional", "tf")
_USUAL_SELECTORS = (
    "occams-plus", "gong-liu", "steinberger-jezek", "murray", "cross", "topic", "lexrank", "lead",
)  # fmt: skip
_METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4")


def compare(
    clusters: Iterable[Cluster],
    *,
    weights: Sequence[str | Weights] = (),
    selectors: Sequence[str | Selector] = (),
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    filter: Filter = "readable",
    language: str | None = None,
    flavour: Flavour | None = None,
    metric: str = "rouge-2",
    measure: str = "recall",
    jobs: int = 1,
) -> dict[str, Any]:
    """Run every pair of weights and selector, and rank them by one measure of one metric.

    Returns what `nutgraf compare --format json` prints. With no methods named, coverage is set
    against the LSA selectors, LexRank and the lead.
    """
    if metric not in _METRICS or measure not in Score._fields:
        raise OptionError(f"rank by recall, precision or f of one of {', '.join(_METRICS)}")
    if (flavour, metric) == ("google", "rouge-su4"):
        raise OptionError("the google flavour has no rouge-su4")
    shared = Recipe.of(
        words=words, sentences=sentences, ratio=ratio, filter=filter, language=language
    )
    recipes = _grid(shared, weights, selectors)
    named = (
        dataclasses.replace(c, id=c.id or str(i)) for i, c in enumerate(each_cluster(clusters))
    )
    results, skipped = [], []
    for result in ordered_map(partial(run_trials, recipes, flavour), named, jobs=jobs):
        if isinstance(result, str):
            warn(f"skipped {result}")
            skipped.append(result)
        else:
            results.append(result)
    if not results:
        raise InputError("no cluster could be summarized")
    scored = [result for result in results if result.setting]
    if 0 < len(scored) < len(results):
        warn(f"{len(results) - len(scored)} clusters have no references and are not scored")
    methods = [_method_row(name, recipes[name], results, scored) for name in recipes]
    report: dict[str, Any] = {"methods": methods, "levels": _levels(scored), "skipped": skipped}
    if scored:
        _rank(methods, scored, metric, measure)
        report["settings"] = describe([result.setting for result in scored if result.setting])
        report["settings"]["description"] += (
            f"; p is against the best, by a paired test of {PERMUTATIONS:,} permutations"
        )
        report["settings"]["ranked_by"] = [metric, measure]
    else:
        methods.sort(key=lambda row: -row["coverage"])
        report["settings"] = {
            "clusters": len(results),
            "ranked_by": ["coverage"],
            "description": "No references, so no ROUGE. Coverage is the share of the documents' "
            "bigrams that a summary holds; overlap, the share of its sentences that another "
            "method also chose. Neither says that a summary is good",
        }
    return report | {"clusters": [_cluster_record(result) for result in results]}


def _grid(
    shared: Recipe, weights: Sequence[str | Weights], selectors: Sequence[str | Selector]
) -> dict[str, Recipe]:
    weights = [weights] if isinstance(weights, str) else weights
    selectors = [selectors] if isinstance(selectors, str) else selectors
    if not weights and not selectors:
        weights, selectors = _USUAL_WEIGHTS, _USUAL_SELECTORS
    weighers = [WEIGHTS.parse(spec) for spec in weights or [DEFAULT_WEIGHTS]]
    unused = WEIGHTS.parse("tf")  # the cheapest, for a selector that will not look at them
    recipes: dict[str, Recipe] = {}
    for selector in map(SELECTORS.parse, selectors or [DEFAULT_SELECTOR]):
        for weigher in weighers if getattr(selector, "uses_weights", True) else [unused]:
            recipe = dataclasses.replace(shared, weights=weigher, selector=selector)
            name = SELECTORS.spell(selector)
            name = name if weigher is unused else f"{WEIGHTS.spell(weigher)} + {name}"
            while recipes.get(name, recipe) != recipe:  # two of the user's own, of one class
                name += "'"
            recipes[name] = recipe
    return recipes


def _method_row(
    name: str, recipe: Recipe, results: list[ClusterTrials], scored: list[ClusterTrials]
) -> dict[str, Any]:
    trials = [result.trials[name] for result in results]
    errors = [trial.error for trial in trials if trial.error]
    if errors:
        warn(f"{name} failed on {len(errors)} clusters, which score zero: {errors[0]}")
    overlaps = [
        len({*own.sentences} & {*other.sentences}) / len(own.sentences)
        for result, own in zip(results, trials, strict=True)
        for rival, other in result.trials.items()
        if rival != name and own.sentences
    ]
    uses_weights = getattr(recipe.selector, "uses_weights", True)
    row = {
        "method": name,
        "weights": WEIGHTS.spell(recipe.weights) if uses_weights else None,
        "selector": SELECTORS.spell(recipe.selector),
        "words": fmean(trial.words for trial in trials),
        "seconds": fmean(trial.seconds for trial in trials),
        "coverage": fmean(trial.coverage for trial in trials),
        "overlap": fmean(overlaps) if overlaps else None,
        "failures": len(errors),
    }
    scores = [scores for result in scored if (scores := result.trials[name].scores)]
    return row | (summarize_scores(scores) if scores else {})


def _rank(
    methods: list[dict[str, Any]], scored: list[ClusterTrials], metric: str, measure: str
) -> None:
    methods.sort(key=lambda row: -row[metric][measure])
    values = [
        np.array(
            [getattr(s[metric], measure) for r in scored if (s := r.trials[row["method"]].scores)]
        )
        for row in methods
    ]
    for row, own in zip(methods, values, strict=True):
        row["p_value"] = None if row is methods[0] else paired_p_value(values[0], own)


def _levels(scored: list[ClusterTrials]) -> list[dict[str, Any]]:
    levels = {
        "human": [r.human for r in scored if r.human],
        "oracle": [r.oracle for r in scored if r.oracle],
    }
    return [
        {"method": name, "clusters": len(scores)} | summarize_scores(scores)
        for name, scores in levels.items()
        if scores
    ]


def _cluster_record(result: ClusterTrials) -> dict[str, Any]:
    summaries = {
        name: {
            "sentences": [{"text": text, "document": source} for text, source in trial.sentences],
            "scores": {metric: score._asdict() for metric, score in (trial.scores or {}).items()},
            "error": trial.error,
        }
        for name, trial in result.trials.items()
    }
    return {"id": result.id, "references": list(result.references), "summaries": summaries}
