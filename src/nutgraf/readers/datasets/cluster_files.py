"""Cluster files, a line at a time, so that memory does not grow with their size."""

import gzip
import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.core import limits
from nutgraf.core.documents import Cluster
from nutgraf.errors import InputError, warn
from nutgraf.readers.files import GZIP_MAGIC, STANDARD_INPUT, Location, naming
from nutgraf.readers.records import (
    field,
    identifier,
    is_whole_line,
    parse_json,
    parse_json_values,
    to_cluster,
)
from nutgraf.readers.source import ReadOptions, detect_encoding

_SAMPLE_BYTES = 200_000


class Line(NamedTuple):
    """One record, not yet parsed: that work belongs to whichever process summarizes it."""

    number: int
    text: str | None
    """None for a line past the size limit."""

    def value(self) -> Any:
        if self.text is None:
            raise InputError(f"longer than the limit of {limits.FILE_BYTES // 2**20} MB")
        try:
            self.text.encode()
        except UnicodeError:
            raise InputError("not in the file's encoding; name that with --encoding") from None
        return parse_json(self.text)


def read_clusters(path: Location, *, encoding: str | None = None) -> Iterator[Cluster]:
    """The clusters of a JSON Lines file, plain or gzipped. A bad line raises `InputError`."""
    for line in read_lines(path, ReadOptions(encoding)):
        with naming(f"{path}: line {line.number}"):
            cluster = to_cluster(line.value(), str(line.number))
        yield cluster


class Unreadable:
    """Reads cluster files past their bad lines, with a warning for each, and counts those."""

    count = 0

    def skipped_in(self, path: Location, encoding: str | None) -> Iterator[Cluster]:
        good = 0
        for line in read_lines(path, ReadOptions(encoding)):
            try:
                cluster = to_cluster(line.value(), str(line.number))
            except InputError as error:
                self.count += 1
                # A first line that is no JSON at all means the wrong kind of file.
                if not good and not (line.text or "{").startswith("{"):
                    raise InputError(f"{path}: line {line.number}: {error}") from None
                warn(f"skipped {path}: line {line.number}: {error}")
            else:
                good += 1
                yield cluster


def read_summaries(path: Location, encoding: str | None) -> dict[str, dict[str, str]]:
    """System -> cluster id -> summary. A batch's error line stands for no summary."""
    systems: dict[str, dict[str, str]] = {}
    for line in read_lines(path, ReadOptions(encoding)):
        with naming(f"{path}: line {line.number}"):
            record = line.value()
            if not isinstance(record, dict) or not {"summary", "error"} & record.keys():
                raise InputError("expected an object with 'id' and 'summary'")
            texts = systems.setdefault(identifier(record, "summaries", "system"), {})
            name = identifier(record, str(line.number))
            if name in texts:
                raise InputError(f"a second summary of cluster {name}")
            if (text := field(record, "summary", str)) is not None:
                texts[name] = text
    return systems


def read_lines(path: Location, options: ReadOptions) -> Iterator[Line]:
    with naming(path), ExitStack() as stack:
        if Path(path).is_dir():
            raise InputError("a folder, not a cluster file; `nutgraf collect` makes one")
        raw: Any = sys.stdin.buffer
        if path != STANDARD_INPUT:
            raw = stack.enter_context(Path(path).open("rb", buffering=_SAMPLE_BYTES))
        if raw.peek(2).startswith(GZIP_MAGIC):
            raw = io.BufferedReader(gzip.GzipFile(fileobj=raw), _SAMPLE_BYTES)
        sample = raw.peek(_SAMPLE_BYTES)
        # JSON is UTF-8 unless its opening shows otherwise.
        encoding = options.encoding or detect_encoding(sample).replace("ascii", "utf-8")
        stream = stack.enter_context(io.TextIOWrapper(raw, encoding, "surrogateescape"))
        try:
            yield from _records(stream)
        except UnicodeError:
            raise InputError(f"not {encoding} text; name its encoding with --encoding") from None


def _records(stream: io.TextIOWrapper) -> Iterator[Line]:
    number, seen = 0, False
    while text := stream.readline(limits.FILE_BYTES + 1):
        number += 1
        if len(text) > limits.FILE_BYTES:
            while text and not text.endswith("\n"):
                text = stream.readline(2**20)
            yield Line(number, None)
        elif not (text := text.lstrip("\ufeff").strip()):
            continue
        elif seen or is_whole_line(text) or not (text[0] == "[" or text == "{"):
            yield Line(number, text)
        else:  # one indented cluster, or an array of them
            values = parse_json_values(text + "\n" + stream.read(limits.FILE_BYTES))
            yield from (Line(n, json.dumps(value)) for n, value in enumerate(values, start=1))
        seen = True
    if not seen:
        raise InputError("the file is empty")
