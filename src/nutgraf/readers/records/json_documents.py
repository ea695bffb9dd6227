"""JSON and JSON Lines: clusters, or documents in the shapes in which programs export them."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from nutgraf.errors import InputError, warn
from nutgraf.readers.feeds.feed_readers import feed_reader_documents
from nutgraf.readers.feeds.json_feed import is_json_feed, json_feed_documents
from nutgraf.readers.records.clusters import to_cluster, to_documents
from nutgraf.readers.records.fields import DEEPEST, SHORTEST_PROSE, are_flat, has_role, plain_name
from nutgraf.readers.records.json_values import parse_json_values
from nutgraf.readers.records.papers import paper_records
from nutgraf.readers.records.rows import (
    flat_row_documents,
    has_abstracts,
    on_the_column,
    paper_documents,
    to_row_documents,
)
from nutgraf.readers.source import Source
from nutgraf.readers.transcripts.chats import slack_turns
from nutgraf.readers.transcripts.cues import transcript, transcript_of_turns
from nutgraf.readers.transcripts.segments import cues_in_json
from nutgraf.types.documents import Cluster, Document

Record = dict[str, Any]

_SAMPLE_SIZE = 200  # items, by which a long list is judged


def read(source: Source) -> list[Document] | Cluster:
    text = source.text(is_json=True)
    values = [value for value in parse_json_values(text) if value is not None]
    if not source.options.text_column:
        if len(values) == 1 and is_json_feed(values[0]):
            return json_feed_documents(values[0], source)
        if entries := feed_reader_documents(values, source):
            return entries
        whole = values[0] if len(values) == 1 else values
        if cues := cues_in_json(whole):
            return [transcript(source.name, cues)]
        if turns := slack_turns(values) or slack_turns(whole):
            return [transcript_of_turns(source.name, turns)]
    if all(map(_is_cluster, values)):
        clusters = [to_cluster(value, str(n)) for n, value in enumerate(values, start=1)]
        if len(clusters) == 1:
            return clusters[0]
        return [document for cluster in clusters for document in cluster.documents]
    papers = list(paper_records(values)) if "bstract" in text or "BSTRACT" in text else []
    if papers and has_abstracts({*chain(*papers)}, source):
        return paper_documents(papers, source)
    left_out: list[str] = []
    rows = values
    if len(values) == 1 or not are_flat(values):
        alone = len(values) == 1
        rows = [row for value in values for row in _records(value, source, left_out, alone)]
    if left_out:
        warn(f"{source.name}: the text under '{left_out[0]}' is left out; {on_the_column('see')}")
    if rows is values or are_flat(rows):
        return flat_row_documents(rows, source) if rows else []
    if any(isinstance(row.get("sections"), list) for row in rows) and all(map(_is_document, rows)):
        return list(to_documents(rows, source.name, f"{source.name}#"))
    return to_row_documents(rows, source)


def clusters_in(source: Source) -> list[Cluster]:
    """Each on its own, where `read` joins them, and past any bad one. Empty unless the file is a
    cluster file."""
    values = parse_json_values(source.text(is_json=True))
    with_citances = [v for v in values if isinstance(v, dict) and {"documents", "citances"} <= {*v}]
    if not (with_citances or all(map(_is_cluster, values))):
        return []
    clusters = []
    for number, value in enumerate(values, start=1):
        try:
            clusters.append(to_cluster(value, str(number)))
        except InputError as error:
            warn(f"{source.name}: skipped cluster {number}: {error}")
    return clusters


def _is_cluster(value: Any) -> bool:
    """An export may also call its list "documents", but name their fields in its own way."""
    if not isinstance(value, dict) or "documents" not in value:
        return False
    documents = value["documents"]
    return not isinstance(documents, list) or all(map(_is_document, documents))


def _is_document(value: Any) -> bool:
    if not isinstance(value, dict) or isinstance(value.get("text"), str):
        return True
    sections = value.get("sections")
    return isinstance(sections, list) and all(map(_is_section, sections))


def _is_section(value: Any) -> bool:
    if isinstance(value, dict):
        return isinstance(value.get("text", value.get("heading")), str)
    return isinstance(value, str)


def _records(value: Any, source: Source, left_out: list[str], alone: bool) -> list[Record]:
    """The records that one top-level value holds. The keys of other prose go to `left_out`."""
    if not isinstance(value, dict):
        return [_as_record(value)]
    if not alone and isinstance(value.get("text"), str) and len(value["text"]) >= SHORTEST_PROSE:
        return [value]
    if alone and (table := _data_frame(value)):
        return table
    own = _own_text(value, source.options.text_column)
    if own >= SHORTEST_PROSE and not alone and "message" not in value:
        return [value]
    if "sections" in value and _is_document(value):
        return [value]
    lists = sorted(_lists(value, 0), key=lambda found: -_prose_length(found[1]))
    if not lists:
        return [value]
    key, longest = lists[0]
    most = _prose_length(longest)
    is_wanted = plain_name(key) == plain_name(source.options.text_column or "-")
    if not most or is_wanted or _is_part_of(value, key, longest):
        return [value]
    # A wrapper's "message" is its status. Any other text makes this a document with attachments.
    if own >= SHORTEST_PROSE and ("message" not in value or own > most):
        if most > own:
            left_out.append(key)
        return [value]
    if own < SHORTEST_PROSE:
        in_lists = sum(_prose_length(items) for _, items in lists)
        if _prose_length(value) > 2 * in_lists:
            return [value]
    records = []
    for key, items in sorted(lists, key=lambda found: found[1] is not longest):
        if 2 * len(items[0].keys() & longest[0].keys()) > len(longest[0]) or items is longest:
            records += items
        elif _prose_length(items) > most / 4:
            left_out.append(key)
    return records


def _as_record(value: Any) -> Record:
    if isinstance(value, str):
        return {"text": value}
    if isinstance(value, dict):
        return value
    if not isinstance(value, list):
        raise InputError("each document in the JSON must be a text or an object")
    if all(isinstance(item, str) and " " in item and item[-1] in '.!?"”' for item in value):
        return {"text": value}  # its paragraphs
    return {f"column {number}": cell for number, cell in enumerate(value, start=1)}


def _own_text(record: Record, wanted: str | None) -> int:
    """The length of the text that stands in the object itself."""
    return sum(
        len(value)
        for key, value in record.items()
        if isinstance(value, str) and (key == wanted or has_role(key, "text"))
    )


def _is_part_of(record: Record, key: str, items: list[Record]) -> bool:
    """Whether the items are the blocks of one article, not articles."""
    whole = any(has_role(name, "title", "date", "url") for name in items[0])
    titled = any(has_role(name, "title") for name in record)
    return not whole and (
        key == "paragraphs" or (titled and (has_role(key, "text") or key == "blocks"))
    )


def _lists(record: Record, depth: int) -> Iterator[tuple[str, list[Record]]]:
    """Each list of records in a wrapper such as {"response": {"results": [...]}}, by its key."""
    for key, value in record.items():
        if isinstance(value, list) and (items := [v for v in value if isinstance(v, dict)]):
            yield key, items
        elif isinstance(value, dict) and depth < DEEPEST:
            keyed = len(value) > 1 and not has_role(key, "text") and _data_frame(value)
            if keyed or _is_article(value):
                yield key, keyed or [value]
            else:
                yield from _lists(value, depth + 1)


def _is_article(record: Record) -> bool:
    if _own_text(record, None) >= SHORTEST_PROSE:
        return "message" not in record
    return any(
        isinstance(items, list)
        and items
        and isinstance(items[0], dict)
        and _is_part_of(record, key, items)
        for key, items in record.items()
    )


def _prose_length(value: Any, depth: int = 0) -> int:
    if isinstance(value, str):
        return len(value) if " " in value or not value.isascii() else 0
    if not isinstance(value, dict | list) or depth > DEEPEST:
        return 0
    items = list(value.values()) if isinstance(value, dict) else value
    sample = items[:: len(items) // _SAMPLE_SIZE + 1]
    sampled = sum(_prose_length(item, depth + 1) for item in sample)
    return sampled * len(items) // max(1, len(sample))


def _data_frame(record: Record) -> list[Record] | None:
    """The rows of a table as pandas writes it: split, by column, by index, or one series."""
    names = record.get("columns")
    data = record.get("data")
    values = list(record.values())
    if isinstance(names, list) and isinstance(data, list) and all(type(r) is list for r in data):
        return [dict(zip(map(str, names), row, strict=False)) for row in data]
    if values and all(isinstance(v, str) for v in values) and all(map(str.isdigit, record)):
        return [{"id": key, "text": text} for key, text in record.items()]
    if len(values) > 1 and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        nested = any(isinstance(cell, dict) for column in values for cell in column)
        rows = zip(*values, strict=True)
        return None if nested else [dict(zip(record, row, strict=True)) for row in rows]
    if not values or not all(isinstance(value, dict) and value for value in values):
        return None
    inner = list(dict.fromkeys(key for value in values for key in value))
    if any(2 * len(value) <= len(inner) for value in values):
        return None  # unlike objects, such as "meta" and "data"
    if len(values) == 1 and not all(map(str.isdigit, inner)):
        return None
    if _is_by_column(record, inner):
        return [{name: column.get(key) for name, column in record.items()} for key in inner]
    return [{"id": key} | row for key, row in record.items()]


def _is_by_column(table: dict[str, Record], inner: list[str]) -> bool:
    """Columns have names and rows have numbers. Failing that, prose fills few columns."""
    if any(has_role(key, "text", "title") for key in table):
        return True
    if any(has_role(key, "text", "title") for key in inner):
        return False
    if all(map(str.isdigit, inner)) != all(map(str.isdigit, table)):
        return all(map(str.isdigit, inner))
    outer_keys = set()
    inner_keys = set()
    for outer_key, cells in table.items():
        for inner_key, cell in cells.items():
            if _prose_length(cell) > SHORTEST_PROSE:
                outer_keys.add(outer_key)
                inner_keys.add(inner_key)
    return len(outer_keys) < len(inner_keys)
