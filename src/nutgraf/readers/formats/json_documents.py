"""JSON and JSON Lines: clusters, or a list of documents under any usual field names."""

from typing import Any

from nutgraf.core.documents import Cluster, Document
from nutgraf.errors import InputError
from nutgraf.readers.records import parse_json_values, to_cluster, to_documents
from nutgraf.readers.rows import ROLES, plain_name, to_row_documents
from nutgraf.readers.source import Source


def read(source: Source) -> list[Document] | Cluster:
    values = parse_json_values(source.text())
    if not values:
        return []
    if all(isinstance(value, dict) and "documents" in value for value in values):
        clusters = [to_cluster(value, str(n)) for n, value in enumerate(values, start=1)]
        if len(clusters) == 1:
            return clusters[0]
        return [document for cluster in clusters for document in cluster.documents]
    if len(values) == 1 and isinstance(values[0], dict):
        values = _unwrapped(values[0])
    if any(isinstance(value, dict) and "sections" in value for value in values):
        return list(to_documents(values, f"{source.name}#"))
    rows = [{"text": value} if isinstance(value, str) else value for value in values]
    if not all(isinstance(row, dict) for row in rows):
        raise InputError("each document in the JSON must be a text or an object")
    return to_row_documents(rows, source)


def _unwrapped(record: dict[str, Any]) -> list[Any]:
    """The documents of an answer such as {"status": "ok", "articles": [...]}."""
    if "sections" in record or any(plain_name(key) in ROLES["text"].split() for key in record):
        return [record]
    lists = [v for v in record.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return max(lists, key=len, default=[record])
