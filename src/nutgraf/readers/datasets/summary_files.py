"""Files of summaries that are to be scored."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

from nutgraf.errors import InputError
from nutgraf.readers.datasets.lines import Line, json_lines, opened, table_lines
from nutgraf.readers.datasets.table_records import is_table
from nutgraf.readers.dispatch import is_json_suffix
from nutgraf.readers.files import Location, naming, suffix_of
from nutgraf.readers.records.clusters import field, identifier
from nutgraf.readers.source import ReadOptions

Summaries: TypeAlias = dict[str, str] | list[str]
"""One system's, by cluster id or else in the clusters' order."""
UNNAMED = "summaries"

_JSON = re.compile(r'\[?\s*\{\s*(?:"|$)|\[$')


def read_summaries(path: Location, encoding: str | None) -> dict[str, Summaries]:
    """Each system's summaries, from JSON Lines, a table, or plain text with a summary a line."""
    if os.path.isdir(path):  # noqa: PTH112  (Path raises on a name that is too long)
        raise InputError(f"{path or 'an empty path'}: a folder, not a file of summaries")
    with opened(path, ReadOptions(encoding), is_json=is_named_json(path)) as stream:
        if is_table(path):
            return _by_system(table_lines(stream, lambda names: "summary" in names, "'summary'"))
        is_json, lines = peek_for_json(stream)
        if is_json or is_named_json(path):
            return _by_system(json_lines(lines))
        return {UNNAMED: plain_lines(lines)}


def is_named_json(path: Location) -> bool:
    return is_json_suffix(suffix_of(str(path)))


def peek_for_json(stream: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the lines open as JSON does, and all of them again. A pipe is read only once."""
    top = []
    for text in stream:
        top.append(text.lstrip("\ufeff"))
        if opening := top[-1].strip():
            return bool(_JSON.match(opening)), chain(top, stream)
    raise InputError("the file is empty")


def plain_lines(lines: Iterator[str]) -> list[str]:
    return [_plain(Line(number, text)) for number, text in enumerate(lines, start=1)]


def _plain(line: Line) -> str:
    with naming(line.place):
        return line.checked_text()


def _by_system(lines: Iterator[Line]) -> dict[str, Summaries]:
    """A batch's error line stands for no summary."""
    systems: dict[str, dict[str, str]] = {}
    with_ids = set()
    for line in lines:
        with naming(line.place):
            record: Any = line.value()
            if isinstance(record, str):
                record = {"summary": record}
            if not isinstance(record, dict) or not {"summary", "error"} & record.keys():
                raise InputError("expected an object with 'id' and 'summary'")
            system = identifier(record, UNNAMED, "system")
            texts = systems.setdefault(system, {})
            name = identifier(record, str(line.number))
            if name in texts:
                raise InputError(f"a second summary of cluster {name}")
            if identifier(record, ""):
                with_ids.add(system)
            texts[name] = _summary(record)
    if not systems:
        raise InputError("no summaries in the file")
    return {
        system: texts if system in with_ids else list(texts.values())
        for system, texts in systems.items()
    }


def _summary(record: dict[str, Any]) -> str:
    """Extractive systems often give a list of sentences."""
    given = record.get("summary")
    if isinstance(given, list) and all(isinstance(sentence, str) for sentence in given):
        return "\n".join(given)
    return field(record, "summary", str) or ""
