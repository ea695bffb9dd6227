"""A summary for each row of a table or a stream, made a small group of rows at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from nutgraf.analysis.stack import stacked
from nutgraf.core.steps import Steps, finish_together
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.pipeline import no_summary, steps_of_summary
from nutgraf.readers.records.objects import as_document, is_missing
from nutgraf.request.request import Request
from nutgraf.types.documents import Cluster
from nutgraf.types.summary import Summary

_MOST_ROWS, _MOST_CHARACTERS = 64, 200_000  # in a group


class _Row(NamedTuple):
    cluster: Cluster
    fault: str | None = None


def summarize_rows(rows: Iterator[tuple[str, Any]], request: Request) -> Iterator[Summary]:
    """Groups start as single rows and grow, so that whoever wants only a few pays for no more."""
    group: list[_Row] = []
    characters = done = 0
    while True:
        try:
            group.append(_read(*next(rows)))
        except Exception as end:  # the rows that were read come first, whatever stopped the rest
            yield from _summaries(group, request)
            if isinstance(end, StopIteration):
                return
            raise
        characters += sum(len(document.text) for document in group[-1].cluster.documents)
        if len(group) >= min(_MOST_ROWS, done // 2) or characters > _MOST_CHARACTERS:
            yield from _summaries(group, request)
            group, characters, done = [], 0, done + len(group)


def _read(name: str, row: Any) -> _Row:
    if is_missing(row) or isinstance(row, int | float):
        return _Row(Cluster((), name), "no text to summarize")
    try:
        document = as_document(row, name)
    except (InputError, OptionError) as error:  # the fault of one row, not of the call
        return _Row(Cluster((), name), str(error))
    return _Row(Cluster((document,), document.id))


def _summaries(group: list[_Row], request: Request) -> Iterator[Summary]:
    faults = {number: row.fault for number, row in enumerate(group) if row.fault is not None}
    analyses = {}
    for number, row in enumerate(group):
        try:
            if number not in faults:
                analyses[number] = request.analyze(row.cluster)
        except InputError as error:
            faults[number] = str(error)
    analyses = stacked(analyses)

    def steps(number: int) -> Steps[Summary]:
        if number in analyses:
            try:
                return (yield from steps_of_summary(analyses.pop(number), request))
            except InputError as error:
                faults[number] = str(error)
        return no_summary(group[number].cluster, request, faults[number])

    for number, summary in enumerate(finish_together(list(map(steps, range(len(group)))))):
        if number in faults:
            warn(f"row {summary.id}: {faults[number]}")
        yield summary
