"""A data set, from a file or from Python's rows, as clusters."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nutgraf.errors import InputError, OptionError, require_type, warn
from nutgraf.readers.datasets.lines import Line, json_lines, opened, table_lines
from nutgraf.readers.datasets.published import EXPECTED, any_cluster, shape_of
from nutgraf.readers.datasets.table_records import is_table
from nutgraf.readers.files import Location
from nutgraf.readers.records.clusters import identifier
from nutgraf.readers.records.objects import is_missing
from nutgraf.readers.source import ReadOptions
from nutgraf.types.documents import Cluster


@dataclass(frozen=True)
class Unreadable:
    """A record that is no cluster. It keeps its place, since summaries may be matched by order."""

    id: str
    message: str


def read_clusters(
    path: Location | Iterable[Any], *, encoding: str | None = None
) -> Iterator[Cluster]:
    """The clusters of a JSON Lines or CSV file, plain or gzipped, or of rows in Python.

    The records are nutgraf's own, or those of Multi-News, CNN/DailyMail or WCEP. One without an id
    gets its number, counted from 1. A bad one raises `InputError`.
    """
    if isinstance(path, str | os.PathLike):
        return strictly(file_entries(path, encoding))
    return strictly(row_entries(path))


def strictly(entries: Iterable[Cluster | Unreadable]) -> Iterator[Cluster]:
    for entry in entries:
        if isinstance(entry, Unreadable):
            raise InputError(entry.message)
        yield entry


def read_lines(path: Location, options: ReadOptions) -> Iterator[Line]:
    with opened(path, options, is_json=not is_table(path)) as stream:
        if is_table(path):
            yield from table_lines(stream, _names_clusters, EXPECTED)
        else:
            yield from json_lines(stream)


def _names_clusters(fields: Any) -> bool:
    return "documents" in fields or shape_of(fields) is not None


def file_entries(path: Location, encoding: str | None) -> Iterator[Cluster | Unreadable]:
    return line_entries(read_lines(path, ReadOptions(encoding)), path)


def line_entries(lines: Iterable[Line], path: Location) -> Iterator[Cluster | Unreadable]:
    has_read_one = False
    for line in lines:
        record = None
        try:
            record = line.value()
            entry: Cluster | Unreadable = any_cluster(record, str(line.number))
            has_read_one = True
        except InputError as error:
            entry = _unreadable(record, line.number, f"{path}: {line.place}: {error}")
            # A first line that is no JSON object at all means the wrong kind of file.
            may_be_an_object = not line.text or line.text.startswith("{")
            if not (has_read_one or may_be_an_object):
                raise InputError(entry.message) from None
        yield entry


def row_entries(rows: Any) -> Iterator[Cluster | Unreadable]:
    """From Clusters or dicts, a Hugging Face dataset or a slice of one, or a data frame."""
    for number, row in enumerate(_rows(rows), start=1):
        advice = "read_clusters() reads a file"
        require_type("each cluster", row, Cluster, Mapping, advice=advice)
        try:
            entry = row if isinstance(row, Cluster) else any_cluster(_plain(row), str(number))
        except InputError as error:
            yield _unreadable(_plain(row), number, f"row {number}: {error}")
        else:
            yield entry


def readable(entries: Iterable[Cluster | Unreadable]) -> list[Cluster]:
    """Past the bad records, with one warning for them all."""
    entries = list(entries)
    warn_of_skipped([entry.message for entry in entries if isinstance(entry, Unreadable)])
    return [entry for entry in entries if isinstance(entry, Cluster)]


def warn_of_skipped(causes: Sequence[str]) -> None:
    if causes:
        many = f"{len(causes):,} clusters; the first is " if len(causes) > 1 else ""
        warn(f"skipped {many}{causes[0]}")


def _unreadable(record: Any, number: int, message: str) -> Unreadable:
    id = identifier(record, str(number)) if isinstance(record, dict) else str(number)
    return Unreadable(id, message)


def _rows(given: Any) -> Iterable[Any]:
    if hasattr(given, "columns") and hasattr(given, "to_dicts"):  # Polars
        return given.to_dicts()  # type: ignore[no-any-return]
    if hasattr(given, "columns") and hasattr(given, "to_dict"):  # pandas
        return given.to_dict("records")  # type: ignore[no-any-return]
    if not isinstance(given, Mapping):
        has_rows = isinstance(given, Iterable) or hasattr(given, "__getitem__")
        return given if has_rows else [given]
    if not _names_clusters(given):
        raise OptionError(
            f"give rows, not a dict of {', '.join(map(str, list(given)[:5]))}; "
            'of a data set with splits give one, such as dataset["test"]'
        )
    # dataset[:10] is a dict of columns. In one row the reference is a text.
    if shape_of(given) and all(isinstance(column, list) for column in given.values()):
        rows = zip(*given.values(), strict=False)
        return (dict(zip(given, cells, strict=True)) for cells in rows)
    return [given]


def _plain(value: Any) -> Any:
    """As JSON would have it: a data frame holds lists as arrays, and a missing value as NaN."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if is_missing(value):
        return None
    return value if isinstance(value, str | int | float) else str(value)
