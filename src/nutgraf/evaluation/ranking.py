"""From the trials on each cluster to a table of methods, best first."""

import dataclasses
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from nutgraf.core.arrays import Floats
from nutgraf.errors import warn
from nutgraf.evaluation.report import Scores, describe, summarize_scores
from nutgraf.evaluation.statistics import PERMUTATIONS, paired_p_value
from nutgraf.evaluation.trials import ClusterTrials
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS


@dataclass(frozen=True)
class MethodResult:
    """Means over the clusters, and the scores on each cluster that has references."""

    method: str
    weights: str | None
    selector: str
    words: float
    seconds: float
    coverage: float
    overlap: float | None
    failures: int
    scores: tuple[Scores, ...]
    p_value: float | None = None
    """Against the best method."""

    def values(self, metric: str, measure: str) -> Floats:
        return np.array([scores[metric]._asdict()[measure] for scores in self.scores])

    def to_dict(self) -> dict[str, Any]:
        row = {key: value for key, value in vars(self).items() if key not in ("scores", "p_value")}
        if self.scores:
            row |= summarize_scores(self.scores) | {"p_value": self.p_value}
        return row


@dataclass(frozen=True)
class Level:
    """A yardstick, such as one person against the others."""

    name: str
    scores: tuple[Scores, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"method": self.name, "clusters": len(self.scores)} | summarize_scores(self.scores)


@dataclass(frozen=True)
class Ranking:
    methods: list[MethodResult]
    levels: list[Level]
    clusters: list[ClusterTrials]
    skipped: list[str]
    metric: str
    measure: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "methods": [method.to_dict() for method in self.methods],
            "levels": [level.to_dict() for level in self.levels],
            "skipped": self.skipped,
            "settings": self._settings(),
            "clusters": [cluster.to_dict() for cluster in self.clusters],
        }

    def _settings(self) -> dict[str, Any]:
        used = [cluster.setting for cluster in self.clusters if cluster.setting]
        if not used:
            return {
                "clusters": len(self.clusters),
                "ranked_by": ["coverage"],
                "description": "No references, so no ROUGE. Coverage is the share of the "
                "documents' bigrams that a summary holds; overlap, the share of its sentences that "
                "another method also chose. Neither says that a summary is good",
            }
        settings = describe(used)
        settings["description"] += (
            f"; p is against the best, by a paired test of {PERMUTATIONS:,} permutations"
        )
        return settings | {"ranked_by": [self.metric, self.measure]}


def rank(
    requests: dict[str, Request],
    clusters: list[ClusterTrials],
    skipped: list[str],
    metric: str,
    measure: str,
) -> Ranking:
    unscored = sum(cluster.setting is None for cluster in clusters)
    if 0 < unscored < len(clusters):
        warn(f"{unscored} clusters have no references and are not scored")
    methods = [_result(name, request, clusters) for name, request in requests.items()]
    if unscored == len(clusters):
        methods.sort(key=lambda method: -method.coverage)
    else:
        methods.sort(key=lambda method: -fmean(method.values(metric, measure)))
        best, *others = (method.values(metric, measure) for method in methods)
        methods[1:] = (
            dataclasses.replace(method, p_value=paired_p_value(best, values))
            for method, values in zip(methods[1:], others, strict=True)
        )
    levels = [
        Level("human", tuple(cluster.human for cluster in clusters if cluster.human)),
        Level("oracle", tuple(cluster.oracle for cluster in clusters if cluster.oracle)),
    ]
    return Ranking(methods, [v for v in levels if v.scores], clusters, skipped, metric, measure)


def _result(name: str, request: Request, clusters: list[ClusterTrials]) -> MethodResult:
    trials = [cluster.trials[name] for cluster in clusters]
    errors = [trial.error for trial in trials if trial.error]
    if errors:
        warn(f"{name} failed on {len(errors)} clusters, which score zero: {errors[0]}")
    overlaps = [
        len({*own.sentences} & {*other.sentences}) / len(own.sentences)
        for cluster, own in zip(clusters, trials, strict=True)
        for rival, other in cluster.trials.items()
        if rival != name and own.sentences
    ]
    return MethodResult(
        method=name,
        weights=WEIGHTS.spell(request.weights) if request.selector.uses_weights else None,
        selector=SELECTORS.spell(request.selector),
        words=fmean(trial.words for trial in trials),
        seconds=fmean(trial.seconds for trial in trials),
        coverage=fmean(trial.coverage for trial in trials),
        overlap=fmean(overlaps) if overlaps else None,
        failures=len(errors),
        scores=tuple(trial.scores for trial in trials if trial.scores),
    )
