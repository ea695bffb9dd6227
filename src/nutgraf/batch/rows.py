"""A batch's input: clusters, or plain documents that are each summarized alone."""

import json
from collections.abc import Iterator
from typing import Any

from nutgraf.core.privacy import without_secrets
from nutgraf.errors import InputError
from nutgraf.readers.datasets.cluster_files import read_lines
from nutgraf.readers.datasets.lines import Line
from nutgraf.readers.datasets.published import any_cluster, shape_of
from nutgraf.readers.datasets.table_records import is_table
from nutgraf.readers.files import load, naming
from nutgraf.readers.records.clusters import to_cluster
from nutgraf.readers.records.fields import has_role
from nutgraf.readers.records.objects import as_document
from nutgraf.readers.source import ReadOptions
from nutgraf.types.documents import Cluster, Document


def read_input(path: str, options: ReadOptions) -> Iterator[Line]:
    """A table's rows become the lines that JSON Lines would have, numbered from 1."""
    if not is_table(path) or _is_data_set_table(path, options):
        return read_lines(path, options)
    from nutgraf.readers.records import table

    with naming(path):
        documents = table.read(load(path, options)[0])
        if not documents:
            raise InputError("the table has no rows")
    return (_as_line(document, number, path) for number, document in enumerate(documents, start=1))


def _is_data_set_table(path: str, options: ReadOptions) -> bool:
    try:
        return _is_published(next(read_lines(path, options)).value(), options)
    except (InputError, StopIteration):
        return False


def _is_published(record: Any, options: ReadOptions) -> bool:
    """An export of articles may have a `summary` too, but it has titles or a `text` besides."""
    return (
        isinstance(record, dict)
        and shape_of(record) is not None
        and not options.text_column
        and not any(has_role(name, "text", "title") for name in record if name != "article")
    )


def _as_line(document: Document, number: int, path: str) -> Line:
    has_own_id = document.id != f"{without_secrets(path)}#{number}"
    name = document.id if has_own_id else str(number)
    record = vars(document) | {"id": name}
    return Line(number, json.dumps({"id": name, "documents": [record]}, default=str))


def cluster_of(record: Any, number: int, options: ReadOptions) -> Cluster:
    is_cluster = isinstance(record, dict) and "documents" in record
    if is_cluster or not isinstance(record, dict | str):  # `to_cluster` says what is wrong with it
        return to_cluster(record, str(number))
    if _is_published(record, options):
        return any_cluster(record, str(number))
    document = as_document(record, str(number), options)
    return Cluster((document,), document.id)
