"""JSON values to documents and clusters."""

import json
from collections.abc import Sequence
from typing import Any

from nutgraf.errors import InputError, OptionError
from nutgraf.readers.dates import parse_times
from nutgraf.text.languages import get_language
from nutgraf.types.budget import Budget
from nutgraf.types.documents import Citance, Cluster, Document

_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


def field(record: dict[str, Any], key: str, kind: type) -> Any:
    """A value of the right type, or None if it is absent or null."""
    value = record.get(key)
    if value is not None and not isinstance(value, kind):
        raise InputError(f"'{key}' must be {_KINDS[kind]}, not {json.dumps(value)[:40]}")
    return value


def identifier(record: dict[str, Any], default: str, key: str = "id") -> str:
    return default if record.get(key) in (None, "") else str(record[key])


def to_cluster(record: Any, default_id: str) -> Cluster:
    if not isinstance(record, dict) or record.get("documents") is None:
        raise InputError("a cluster must be a JSON object with 'documents'")
    name = identifier(record, default_id)
    documents = to_documents(field(record, "documents", list), f"cluster {name}")
    if not documents:
        raise InputError("'documents' is empty")
    references = record.get("references") or []
    references = [references] if isinstance(references, str) else references
    if not isinstance(references, list) or not all(isinstance(text, str) for text in references):
        raise InputError("'references' must be a list of texts")
    citances = field(record, "citances", list)
    return Cluster(
        documents=documents,
        id=name,
        language=_language(field(record, "language", str)),
        budget=_budget(record.get("budget")),
        query=field(record, "query", str),
        already_read=to_documents(field(record, "already_read", list) or [], f"cluster {name}"),
        citances=None if citances is None else to_citances(citances),
        references=tuple(text for text in references if text.strip()),
    )


def to_documents(values: Sequence[Any], where: str, prefix: str = "") -> tuple[Document, ...]:
    """`where` names them in a warning, and `prefix` starts the id of one that has none."""
    records = [_as_object(value, "a document") for value in values]
    dates = parse_times([record.get("date") for record in records], where)
    times = parse_times([record.get("published") for record in records], where)
    documents = []
    for index, (record, dated, timed) in enumerate(zip(records, dates, times, strict=True)):
        name = identifier(record, f"{prefix}{index}")
        text = field(record, "text", str)
        joined = _from_sections(record, name) if text is None else None
        documents.append(
            Document(
                name,
                joined.text if joined else text,
                field(record, "title", str),
                dated.date or timed.date,
                joined.sections if joined else (),
                source=_label(record["source"]) if "source" in record else None,
                url=_label(record["url"]) if "url" in record else None,
                published=timed.published or dated.published,
            )
        )
    return tuple(documents)


def _from_sections(record: dict[str, Any], name: str) -> Document:
    if (sections := field(record, "sections", list)) is None:
        raise InputError(f"document {name} has neither 'text' nor 'sections'")
    parts = [
        (field(part, "heading", str) or "", field(part, "text", str) or "", 1)
        for part in (_as_object(section, "a section") for section in sections)
    ]
    return Document.from_sections(name, parts)


def _label(value: Any) -> str | None:
    """News services give a source as {"name": ...}. Any other shape is no reason to refuse."""
    value = value.get("name") if isinstance(value, dict) else value
    if not isinstance(value, str):
        return None
    return value.strip() or None


def to_citances(values: Sequence[Any]) -> tuple[Citance, ...]:
    citances = []
    for number, value in enumerate(values, start=1):
        record = _as_object(value, "a citance")
        if (text := field(record, "text", str)) is None:
            raise InputError(f"citance {number} has no 'text'")
        flag = record.get("self_citation")
        citances.append(
            Citance(
                identifier(record, f"citance {number}", "source"),
                text,
                name=_label(record.get("name")),
                title=_label(record.get("title")),
                url=_label(record.get("url")),
                self_citation=flag if isinstance(flag, bool) else None,
            )
        )
    return tuple(citances)


def _as_object(value: Any, what: str) -> dict[str, Any]:
    if isinstance(value, str):
        return {"text": value}
    if not isinstance(value, dict):
        raise InputError(f"{what} must be text or an object, not {json.dumps(value)[:40]}")
    return value


def _language(name: str | None) -> str | None:
    try:
        return get_language(name).code if name else None
    except OptionError as error:
        raise InputError(str(error)) from None


def _budget(value: Any) -> int | None:
    if value is None:
        return None
    # Spreadsheets and data frames export 100 as "100" or 100.0.
    whole = str(value).strip().removesuffix(".0")
    try:
        return int(Budget(int(whole) if whole.isdecimal() and len(whole) < 20 else value).amount)
    except OptionError as error:
        raise InputError(f"'budget' in {error}") from None
