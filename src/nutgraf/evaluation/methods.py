"""The methods that a comparison runs, as a request each."""

import dataclasses
from collections.abc import Sequence
from functools import partial
from typing import Any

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


def requests_for(
    weights: Sequence[str | UsersWeights],
    selectors: Sequence[str | UsersSelector],
    style: StyleName | None,
    filter: Filter | None,
    **options: Any,
) -> dict[str, Request]:
    """By the names that the table gives them. `options` are the budget and the language."""
    shared = partial(Request.of, **options)
    # Methods are set against one another on plain coverage, so that only they differ.
    if style:
        common = shared(style=style, filter=filter)
    else:
        common = shared(style="coverage", filter=filter or "readable")
    if weights or selectors:
        return _grid(common, weights, selectors)
    requests = _grid(common, _USUAL_WEIGHTS, _USUAL_SELECTORS)
    learned = next(iter(requests.values())).weights  # weighed once, and timed for each
    for name in _USUAL_STYLES:
        requests[f"{name} style"] = shared(style=name, filter=filter, weights=learned)
    return requests


def _grid(
    shared: Request, weights: Sequence[str | UsersWeights], selectors: Sequence[str | UsersSelector]
) -> dict[str, Request]:
    weighers = [WEIGHTS.parse(spec) for spec in weights or [DEFAULT_WEIGHTS]]
    unused = WEIGHTS.parse("tf")  # the cheapest, for a selector that will not look at them
    requests: dict[str, Request] = {}
    for selector in map(SELECTORS.parse, selectors or [DEFAULT_SELECTOR]):
        for weigher in weighers if selector.uses_weights else [unused]:
            request = dataclasses.replace(shared, weights=weigher, selector=selector)
            name = SELECTORS.spell(selector)
            if selector.uses_weights:
                name = f"{WEIGHTS.spell(weigher)} + {name}"
            # Two of the user's own objects may be of one class.
            while name in requests and requests[name] != request:
                name += "'"
            requests[name] = request
    return requests
