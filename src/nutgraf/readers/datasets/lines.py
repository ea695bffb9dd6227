"""Files of records, read one at a time, so that memory does not grow with their size."""

import gzip
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.core import limits
from nutgraf.errors import InputError
from nutgraf.readers.datasets.table_records import table_records
from nutgraf.readers.files import GZIP_MAGIC, STANDARD_INPUT, Location, naming, suffix_of
from nutgraf.readers.records.json_values import is_whole_line, parse_json, parse_json_values
from nutgraf.readers.source import ReadOptions, detect_encoding
from nutgraf.readers.unsupported import refuse_unsupported

_SAMPLE_BYTES = 200_000  # enough to tell the encoding by
_PIECE_CHARACTERS = 2**20


class Line(NamedTuple):
    """One record, not yet parsed: that work belongs to whichever process summarizes it."""

    number: int
    text: str | None
    """None for a line past the size limit."""
    unit: str = "line"

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    def checked_text(self) -> str:
        if self.text is None:
            raise InputError(f"longer than the limit of {limits.FILE_BYTES // 2**20} MB")
        try:
            self.text.encode()
        except UnicodeError:
            raise InputError("not in the file's encoding; name that with --encoding") from None
        return self.text

    def value(self) -> Any:
        return parse_json(self.checked_text())


@contextmanager
def opened(path: Location, options: ReadOptions, *, is_json: bool) -> Iterator[Iterator[str]]:
    """The lines of a file, plain or gzipped. Whatever goes wrong in the block gets its name."""
    with naming(path), ExitStack() as stack:
        if Path(path).is_dir():
            raise InputError("a folder, not a cluster file; `nutgraf collect` makes one")
        raw: Any = sys.stdin.buffer
        if path != STANDARD_INPUT:
            raw = stack.enter_context(Path(path).open("rb", buffering=_SAMPLE_BYTES))
        if raw.peek(2).startswith(GZIP_MAGIC):
            raw = io.BufferedReader(gzip.GzipFile(fileobj=raw), _SAMPLE_BYTES)
        sample = raw.peek(_SAMPLE_BYTES)
        refuse_unsupported(suffix_of(str(path)), sample)
        encoding = options.encoding or _encoding_of(sample, is_json)
        stream = stack.enter_context(io.TextIOWrapper(raw, encoding, "surrogateescape"))
        try:
            yield _bounded(stream)
        except UnicodeError:
            raise InputError(f"not {encoding} text; name its encoding with --encoding") from None


def _encoding_of(sample: bytes, is_json: bool) -> str:
    """After an opening in ASCII, the rest may be any UTF-8."""
    encoding = detect_encoding(sample, is_json=is_json)
    return "utf-8" if encoding == "ascii" else encoding


def _bounded(stream: io.TextIOWrapper) -> Iterator[str]:
    """Of a line past the limit, only enough to show that it is."""
    while text := stream.readline(limits.FILE_BYTES + 1):
        if len(text) > limits.FILE_BYTES:
            rest = text
            while rest and not rest.endswith("\n"):
                rest = stream.readline(_PIECE_CHARACTERS)
        yield text


def json_lines(lines: Iterable[str]) -> Iterator[Line]:
    lines = iter(lines)
    is_first = True
    for number, text in enumerate(lines, start=1):
        if len(text) > limits.FILE_BYTES:
            yield Line(number, None)
            is_first = False
            continue
        text = text.lstrip("\ufeff").strip()
        if not text:
            continue
        if is_first and _opens_one_long_value(text):
            values = parse_json_values(_whole(text, lines))
            for place, value in enumerate(values, start=1):
                yield Line(place, json.dumps(value))
        else:
            yield Line(number, text)
        is_first = False
    if is_first:
        raise InputError("the file is empty")


def _opens_one_long_value(line: str) -> bool:
    """An indented record, or an array of records."""
    return not is_whole_line(line) and (line.startswith("[") or line == "{")


def _whole(first: str, lines: Iterator[str]) -> str:
    text = io.StringIO()
    text.write(first + "\n")
    for line in lines:
        text.write(line)
        if text.tell() > limits.FILE_BYTES:
            raise InputError(
                f"one JSON value of over {limits.FILE_BYTES // 2**20} MB; save it as JSON Lines"
            )
    return text.getvalue()


def table_lines(
    lines: Iterable[str], is_header: Callable[[list[str]], object], expected: str
) -> Iterator[Line]:
    """A table's rows as the lines that JSON Lines would have, numbered from 1."""
    for number, record in enumerate(table_records(lines, is_header, expected), start=1):
        yield Line(number, json.dumps(record, ensure_ascii=False, default=str), "row")
