"""A summary for each row of a table or a stream, made a small group of rows at a time."""

from collections.abc import Iterator
from typing import Any

from nutgraf.core.documents import Cluster
from nutgraf.core.steps import Steps, finish_together
from nutgraf.core.summary import Summary
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.pipeline import no_summary, steps_of_summary
from nutgraf.readers.objects import as_document, is_missing
from nutgraf.request.request import Request

_MOST_ROWS, _MOST_CHARACTERS = 128, 300_000  # in a group

Outcome = tuple[Summary, str | None]
"""With what was wrong with the row, if anything."""


def summarize_rows(rows: Iterator[tuple[str, Any]], request: Request) -> Iterator[Summary]:
    """Groups start as single rows and grow, so that whoever wants only a few pays for no more."""
    group: list[Steps[Outcome]] = []
    characters = done = 0
    while True:
        try:
            name, row = next(rows)
            cluster, fault = _read(name, row)
        except Exception as end:  # the rows that were read come first, whatever stopped the rest
            yield from _summaries(group)
            if isinstance(end, StopIteration):
                return
            raise
        group.append(_summarize(cluster, fault, request))
        characters += sum(len(document.text) for document in cluster.documents)
        if len(group) >= min(_MOST_ROWS, done // 2) or characters > _MOST_CHARACTERS:
            yield from _summaries(group)
            group, characters, done = [], 0, done + len(group)


def _read(name: str, row: Any) -> tuple[Cluster, str | None]:
    """The row's document, or else what is wrong with it."""
    if is_missing(row) or isinstance(row, int | float):
        return Cluster((), name), "no text to summarize"
    try:
        document = as_document(row, name)
    except (InputError, OptionError) as error:  # the fault of one row, not of the call
        return Cluster((), name), str(error)
    return Cluster((document,), document.id), None


def _summarize(cluster: Cluster, fault: str | None, request: Request) -> Steps[Outcome]:
    if fault is None:
        try:
            return (yield from steps_of_summary(cluster, request)), None
        except InputError as error:
            fault = str(error)
    return no_summary(cluster, request, fault), fault


def _summaries(group: list[Steps[Outcome]]) -> Iterator[Summary]:
    for summary, fault in finish_together(group):
        if fault is not None:
            warn(f"row {summary.id}: {fault}")
        yield summary
