"""What the readers of CSV and TSV share, with one clear line for a row that is broken."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any

from nutgraf.core import limits
from nutgraf.errors import InputError

DELIMITERS = ",;\t|"
HEADER_WITHIN = 20  # rows, since titles may stand above it


def numbered_rows(
    lines: Iterable[str], delimiter: str, first: int = 1, *, strict: bool = True, **dialect: Any
) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line that it starts on, counted from `first`."""
    # A cell may hold a whole document.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict, **dialect)
    line = first
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"broken quoting in the row that starts on line {line}: {error}") from None


def check_width(line: int, row: list[str], columns: int, delimiter: str) -> None:
    if len(row) > columns and any(map(str.strip, row[columns:])):
        raise InputError(
            f"line {line} has {len(row)} cells and the table {columns} columns; "
            f"a text with {delimiter!r} in it needs quotes"
        )
