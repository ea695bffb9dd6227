"""CSV and TSV, with a document a row."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

from nutgraf.errors import InputError, warn
from nutgraf.readers.records.delimited import DELIMITERS, HEADER_WITHIN, check_width, numbered_rows
from nutgraf.readers.records.fields import ROLES, plain_name
from nutgraf.readers.records.rows import flat_row_documents
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

Rows = list[tuple[int, list[str]]]
"""The rows that hold anything, each with the line that it starts on."""

_ONE_COLUMN = "\x1f"  # a delimiter that no text holds
_KNOWN_NAMES = frozenset(name for names in ROLES.values() for name in names)
_LONGEST_NAME = 40  # characters, of a column
_CHARACTERS_JUDGED = 50_000  # at the top, which show the delimiter and the header
_NUMBER = re.compile(r"\W*+\d[\d\WTZ]*")  # or a date
_VALUE = re.compile(rf"{_NUMBER.pattern}|https?://.*|.* .*[.!]|.*[。！]", re.DOTALL)


def read(source: Source) -> list[Document]:
    text = re.sub(r"\Asep=.\r?\n", "", source.text())
    # csv.Sniffer goes by how often a character occurs, and prose is full of commas. The header
    # is better evidence, and after it the shape of the first rows.
    tops = {delimiter: _top(text, delimiter) for delimiter in DELIMITERS}
    delimiter, header_line = _known_header(tops, source) or _by_shape(text, tops, source)
    rows = [(line, row) for line, row in _rows(text, delimiter, header_line) if line >= header_line]
    if not rows:
        return []
    if header_line:
        header = rows.pop(0)[1]
    else:
        width = _usual_width(rows)
        first = next(row for _, row in rows if len(row) == width)
        header = ["date" if re.match(r"\d{4}-\d\d-\d\d[\d\WTZ]*\Z", cell) else "" for cell in first]
    names: list[str] = []
    for number, cell in enumerate(map(str.strip, header), start=1):
        names.append(cell if cell and cell not in names else f"column {number}")
    for line, row in rows:
        check_width(line, row, len(names), delimiter)
    records = [dict(zip(names, row, strict=False)) for _, row in rows if row != header]
    return flat_row_documents(records, source) if records else []


def _known_header(tops: dict[str, Rows], source: Source) -> tuple[str, int] | None:
    """The delimiter and the line of a row with usual column names in it."""
    wanted = {*_KNOWN_NAMES, plain_name(source.options.text_column or "text")}
    best = None
    best_rank = (0, 0, 0)
    for delimiter, top in tops.items():
        for line, row in top:
            if line > 1 and any(len(cell) > _LONGEST_NAME for cell in row):
                continue
            names = [_name(cell) for cell in row]
            known = sum(name in wanted for name in names)
            if not known or not (known > 1 or "text" in names or all(map(_may_be_name, row))):
                continue
            rank = (known, _filled_cells(row), -line)
            if rank > best_rank:
                best = (delimiter, line)
                best_rank = rank
    return best


def _usual_width(rows: Rows) -> int:
    """Of widths that are equally common, the first."""
    widths = Counter(len(row) for _, row in rows)
    return max(widths, key=widths.__getitem__, default=0)


def _filled_cells(row: list[str]) -> int:
    return sum(map(bool, row))


def _name(cell: str) -> str:
    """Under the wrong delimiter, ";text" would pass for "text"."""
    return "" if len(cell) > 300 or cell.strip(DELIMITERS) != cell else plain_name(cell)


def _by_shape(text: str, tops: dict[str, Rows], source: Source) -> tuple[str, int]:
    """The delimiter that gives rows of one width, and the header's line, or 0 if there is none."""
    for delimiter in "\t;|,":
        top = tops[delimiter]
        width = _usual_width(top[::-1])
        full = [(line, row) for line, row in top if len(row) == width]
        if width < 2 or len(full) <= len(top) / 2:
            continue
        # Spreadsheets pad a title row to the table's width.
        line, row = next(((n, r) for n, r in full if _filled_cells(r) > 1), full[0])
        if len(full) > 1 and _is_header(row, line, source):
            return delimiter, line
        # Prose has commas too, but with a space after each, and no column of numbers between them.
        bare = re.findall(rf"{re.escape(delimiter)}(?! )", text[:_CHARACTERS_JUDGED])
        columns = zip(*(row for _, row in full), strict=True)
        numbers = any(all(map(_NUMBER.fullmatch, column)) for column in columns)
        if delimiter == "\t" or numbers or len(bare) >= len(full) * (width - 1):
            return delimiter, 0
    top = _top(text, _ONE_COLUMN)
    if len(top) > 1:
        line, row = top[0]
        if _is_header(row, line, source):
            return _ONE_COLUMN, line
    return _ONE_COLUMN, 0


def _is_header(row: list[str], line: int, source: Source) -> bool:
    numbered = [cell for cell in row if cell] == [str(n) for n in range(_filled_cells(row))]
    if not (numbered or all(map(_may_be_name, row))):  # pandas numbers columns that have no names
        return False
    if any(" " in cell.strip() for cell in row) and not source.options.text_column:
        warn(f"{source.name}: line {line} is taken for the header; if it is not, add one")
    return True


def _may_be_name(cell: str) -> bool:
    """A form's columns are named by its questions."""
    cell = cell.strip()
    return cell.endswith("?") or (len(cell) <= _LONGEST_NAME and not _VALUE.fullmatch(cell))


def _top(text: str, delimiter: str) -> Rows:
    return _parse(text[:_CHARACTERS_JUDGED], delimiter, HEADER_WITHIN, strict=False)


def _rows(text: str, delimiter: str, header_line: int) -> Rows:
    if delimiter not in ("\t", _ONE_COLUMN) or '"' not in text:
        return _parse(text, delimiter)
    # Many programs write TSV with no quoting, and there a quote mark is only part of the text.
    try:
        quoted = _parse(text, delimiter)
    except InputError:
        unquoted = _parse(text, delimiter, quoting=csv.QUOTE_NONE)
        if not _is_even(unquoted, header_line):
            raise
        return unquoted
    if any(delimiter in cell and "\n" in cell for _, row in quoted for cell in row):
        unquoted = _parse(text, delimiter, quoting=csv.QUOTE_NONE)
        if _is_even(unquoted, header_line):  # two stray quote marks swallowed the rows between
            return unquoted
    return quoted


def _is_even(rows: Rows, header_line: int) -> bool:
    return len({len(row) for line, row in rows if line >= header_line}) == 1


def _parse(text: str, delimiter: str, most: int | None = None, **dialect: Any) -> Rows:
    return list(islice(numbered_rows(io.StringIO(text, newline=""), delimiter, **dialect), most))
