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
from nutgraf.readers.files import GZIP_MAGIC, STANDARD_INPUT, Location, naming
from nutgraf.readers.records.json_values import is_whole_line, parse_json, parse_json_values
from nutgraf.readers.source import ReadOptions, detect_encoding

_SAMPLE_BYTES = 200_000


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
        if sample.startswith(b"PAR1"):
            raise InputError("nutgraf does not read Parquet; save the rows as JSON Lines or CSV")
        # After an opening in ASCII, the rest may be any UTF-8.
        encoding = options.encoding or detect_encoding(sample, is_json=is_json).replace(
            "ascii", "utf-8"
        )
        stream = stack.enter_context(io.TextIOWrapper(raw, encoding, "surrogateescape"))
        try:
            yield _bounded(stream)
        except UnicodeError:
            raise InputError(f"not {encoding} text; name its encoding with --encoding") from None


def _bounded(stream: io.TextIOWrapper) -> Iterator[str]:
    """Of a line past the limit, only enough to show that it is."""
    while text := stream.readline(limits.FILE_BYTES + 1):
        rest = text
        while len(text) > limits.FILE_BYTES and rest and not rest.endswith("\n"):
            rest = stream.readline(2**20)
        yield text


def json_lines(lines: Iterable[str]) -> Iterator[Line]:
    lines, seen = iter(lines), False
    for number, text in enumerate(lines, start=1):
        if len(text) > limits.FILE_BYTES:
            yield Line(number, None)
        elif not (text := text.lstrip("\ufeff").strip()):
            continue
        elif seen or is_whole_line(text) or not (text[0] == "[" or text == "{"):
            yield Line(number, text)
        else:  # one indented record, or an array of them
            values = parse_json_values(_whole(text, lines))
            yield from (Line(n, json.dumps(value)) for n, value in enumerate(values, start=1))
        seen = True
    if not seen:
        raise InputError("the file is empty")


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
