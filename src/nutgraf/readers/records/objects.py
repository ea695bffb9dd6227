"""Texts as a Python program holds them, to documents."""

import dataclasses
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nutgraf.errors import InputError, OptionError, warn
from nutgraf.readers.records.clusters import to_documents
from nutgraf.readers.records.fields import ROLES, flat, has_role
from nutgraf.readers.records.rows import flat_row_documents
from nutgraf.readers.source import ReadOptions, Source
from nutgraf.types.documents import Document

_NOT_PROSE = (".csv", ".tsv", ".json", ".jsonl", ".html", ".htm", ".xml", ".eml", ".mbox")


def as_documents(texts: Any) -> tuple[Document, ...]:
    """A missing value is skipped with a warning."""
    documents = []
    missing = []
    for name, item in named_items(texts):
        if is_missing(item):
            missing.append(name)
        else:
            documents.append(as_document(item, name))
    if missing and documents:
        warn(f"skipped {len(missing)} missing texts; the first is {missing[0]}")
    return tuple(documents)


def named_items(texts: Any) -> Iterator[tuple[str, Any]]:
    """Each text with its key or, failing that, its place counted from 0."""
    if hasattr(texts, "columns"):
        raise OptionError(
            'a data frame is not a list of texts; give frame["text"], or frame.to_dict("records")'
        )
    if _is_one(texts):
        texts = [texts]
    # A pandas Series is no Mapping, but has its `items`.
    pairs = texts.items() if hasattr(texts, "items") else enumerate(texts)
    return ((str(name), item) for name, item in pairs)


def _is_one(texts: Any) -> bool:
    if isinstance(texts, Mapping):  # a record, or else ids to texts
        has_text = any(has_role(key, "text") and isinstance(v, str) for key, v in texts.items())
        named = sum(has_role(key, *ROLES) for key in texts)
        return has_text and ("text" in texts or 2 * named > len(texts))
    return (
        isinstance(texts, str | bytes | os.PathLike | io.IOBase)
        or _is_file(texts)
        or not isinstance(texts, Iterable)
    )


def _is_file(item: Any) -> bool:
    return hasattr(item, "read")


def is_missing(item: Any) -> bool:
    return item is None or (
        not isinstance(item, str | Document | Mapping) and flat({"": item})[""] is None
    )


def as_document(item: Any, name: str, options: ReadOptions | None = None) -> Document:
    """`name` is its id unless it has one of its own."""
    if isinstance(item, Document):
        return item
    if isinstance(item, Mapping):
        return _from_record(item, name, options or ReadOptions())
    if _is_file(item):
        name = item.name if isinstance(getattr(item, "name", None), str) else name
        if name.lower().endswith(_NOT_PROSE):
            raise OptionError(f"{name}: an open file is taken as plain text; use nutgraf.read()")
        try:
            item = item.read()
        except ValueError as error:  # closed, or not in the encoding that it was opened with
            raise InputError(f"{name}: {error}") from None
        item = item.removeprefix("\ufeff") if isinstance(item, str) else item
    if not isinstance(item, str):
        advice = "nutgraf.read() reads files"
        if isinstance(item, list | tuple):
            advice = "give a list of texts, or {id: text}"
        raise OptionError(
            f"a document must be a str, a dict, a text file or a Document, "
            f"not {type(item).__name__}; {advice}"
        )
    return Document(name, item)


def _from_record(record: Mapping[Any, Any], name: str, options: ReadOptions) -> Document:
    fields = flat(record)
    if not options.text_column and isinstance(record.get("sections"), list):
        return to_documents([{"id": name, **record}], name)[0]
    if not fields:
        raise InputError(f"{name}: an empty record")
    (document,) = flat_row_documents([fields], Source(name, b"", options))
    own = record.get(options.text_column or "text")
    return dataclasses.replace(
        document,
        id=name if document.id == f"{name}#1" else document.id,
        # Offsets must index the caller's own string, markup and all.
        text=own if isinstance(own, str) and own else document.text,
    )
