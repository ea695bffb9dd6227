"""Methods ranked over a corpus."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from nutgraf.core.documents import Cluster
from nutgraf.core.ids import DistinctIds
from nutgraf.core.parallel import ordered_map
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.evaluation.ranking import rank
from nutgraf.evaluation.report import each_cluster
from nutgraf.evaluation.rouge import Flavour, Score
from nutgraf.evaluation.trials import run_trials
from nutgraf.request.options import Filter, StyleName
from nutgraf.request.request import Request
from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.selectors.base import UsersSelector
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS
from nutgraf.weights.base import UsersWeights

_USUAL_WEIGHTS = ("learned", "positional", "tf")
_USUAL_SELECTORS = (
    "occams-plus", "gong-liu", "steinberger-jezek", "murray", "cross", "topic", "lexrank", "lead",
)  # fmt: skip
_USUAL_STYLES: tuple[StyleName, ...] = ("brief", "coverage")
_METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4")


def compare(
    clusters: Iterable[Cluster],
    *,
    weights: Sequence[str | UsersWeights] = (),
    selectors: Sequence[str | UsersSelector] = (),
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    characters: int | None = None,
    style: StyleName | None = None,
    filter: Filter | None = None,
    language: str | None = None,
    flavour: Flavour | None = None,
    metric: str = "rouge-2",
    measure: str = "recall",
    jobs: int = 1,
) -> dict[str, Any]:
    """Run every pair of weights and selector, and rank them by one measure of one metric.

    Returns what `nutgraf compare --format json` prints. With no methods named, the styles and
    coverage under several weights are set against the LSA selectors, LexRank and the lead.
    """
    if metric not in _METRICS or measure not in Score._fields:
        raise OptionError(f"rank by recall, precision or f of one of {', '.join(_METRICS)}")
    if (flavour, metric) == ("google", "rouge-su4"):
        raise OptionError("the google flavour has no rouge-su4")
    shared = partial(
        Request.of,
        words=words,
        sentences=sentences,
        ratio=ratio,
        characters=characters,
        language=language,
    )
    # Methods are set against one another on plain coverage, so that only they differ.
    common = (
        shared(style=style, filter=filter)
        if style
        else shared(style="coverage", filter=filter or "readable")
    )
    requests = _grid(common, weights, selectors)
    if not weights and not selectors:
        learned = next(iter(requests.values())).weights  # weighed once, and timed for each
        for name in _USUAL_STYLES:
            requests[f"{name} style"] = shared(style=name, filter=filter, weights=learned)
    distinct = DistinctIds()
    named = (
        dataclasses.replace(c, id=distinct(c.id or str(i)))
        for i, c in enumerate(each_cluster(clusters))
    )
    results, skipped = [], []
    for result in ordered_map(partial(run_trials, requests, flavour), named, jobs=jobs):
        if isinstance(result, str):
            warn(f"skipped {result}")
            skipped.append(result)
        else:
            results.append(result)
    for warning in distinct.warnings("clusters"):
        warn(warning)
    if not results:
        raise InputError("no cluster could be summarized")
    return rank(requests, results, skipped, metric, measure).to_dict()


def _grid(
    shared: Request, weights: Sequence[str | UsersWeights], selectors: Sequence[str | UsersSelector]
) -> dict[str, Request]:
    weights = [weights] if isinstance(weights, str) else weights
    selectors = [selectors] if isinstance(selectors, str) else selectors
    if not weights and not selectors:
        weights, selectors = _USUAL_WEIGHTS, _USUAL_SELECTORS
    weighers = [WEIGHTS.parse(spec) for spec in weights or [DEFAULT_WEIGHTS]]
    unused = WEIGHTS.parse("tf")  # the cheapest, for a selector that will not look at them
    requests: dict[str, Request] = {}
    for selector in map(SELECTORS.parse, selectors or [DEFAULT_SELECTOR]):
        for weigher in weighers if selector.uses_weights else [unused]:
            request = dataclasses.replace(shared, weights=weigher, selector=selector)
            name = SELECTORS.spell(selector)
            name = name if weigher is unused else f"{WEIGHTS.spell(weigher)} + {name}"
            while requests.get(name, request) != request:  # two of the user's own, of one class
                name += "'"
            requests[name] = request
    return requests
