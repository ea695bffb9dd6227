"""Local facts: those that are the same for a text alone and in a stack of texts (`stack.py`).

For short texts, numpy's cost lies in the calls and not in the data. So such a fact is worked out
once for the whole stack, and each text takes its own part.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from nutgraf.core.arrays import Ints

Find = TypeVar("Find", bound=Callable[[Any], Any])


class Place(NamedTuple):
    """Where an analysis lies in a stack."""

    stack: Any
    """The `Analysis` of them all."""
    sentences: slice
    tokens: slice
    terms: Ints


def local(entries: str) -> Callable[[Find], Find]:
    """Marks a function of an analysis that gives an array, or a dict of them, with an entry for
    each of its "sentences" or "tokens"."""

    def decorate(find: Find) -> Find:
        @wraps(find)
        def own_part(analysis: Any) -> Any:
            if analysis.place is None:
                return analysis.derived(find)
            whole, own = analysis.place.stack.derived(find), getattr(analysis.place, entries)
            if isinstance(whole, dict):
                return {name: values[own] for name, values in whole.items()}
            return whole[own]

        return cast(Find, own_part)

    return decorate
