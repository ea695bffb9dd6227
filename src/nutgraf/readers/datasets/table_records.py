"""A CSV or TSV file as records, a row at a time. The caller knows which columns to expect."""

import ast
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.files import Location, suffix_of
from nutgraf.readers.records.delimited import DELIMITERS, HEADER_WITHIN, check_width, numbered_rows

_LIST_COLUMNS = ("document", "documents", "articles", "references", "already_read", "citances")
_LIST = re.compile(r"""\[\s*(?:['"{].*['"}]\s*)?\]""", re.DOTALL)
# A string or the end of an object, and the gap before the next one if that has no comma.
_ITEM = re.compile(r"""('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\})(\s+(?=['"{]))?""", re.DOTALL)
# Hugging Face's loader turns WCEP's times into objects, and its CSV holds them as Python's.
_TIME = re.compile(r"(?<=': )datetime\.datetime\((\d+(?:, \d+){4,6})\)")


def is_table(path: Location) -> bool:
    return suffix_of(str(path)) in (".csv", ".tsv")


def table_records(
    lines: Iterable[str], is_header: Callable[[list[str]], object], expected: str
) -> Iterator[dict[str, Any]]:
    """Column names are in lower case, and an empty cell is None."""
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    if not top:
        raise InputError("the file is empty")
    header = _find_header(top, is_header)
    if header is None:
        raise InputError(f"the table needs a header row with {expected}")
    header_line, delimiter, names = header
    body = chain(top[header_line:], lines)
    for line, row in numbered_rows(body, delimiter, header_line + 1):
        check_width(line, row, len(names), delimiter)
        cells = [cell.strip() for cell in row[: len(names)]]
        repeats_the_header = [cell.lower() for cell in cells] == names
        if not repeats_the_header:
            given = dict(zip(names, cells, strict=False))
            yield {name: _value(name, given.get(name, "")) for name in names}


def _find_header(
    top: list[str], is_header: Callable[[list[str]], object]
) -> tuple[int, str, list[str]] | None:
    """The number of its line, its delimiter, and the names of the columns."""
    for number, line in enumerate(top, start=1):
        for delimiter in DELIMITERS:
            names = [cell.strip("\ufeff\"' \n").lower() for cell in line.split(delimiter)]
            if is_header(names):
                return number, delimiter, names
    return None


def _value(column: str, cell: str) -> Any:
    """A list in a cell is JSON, or as Python prints one, or as NumPy does: without commas."""
    if column not in _LIST_COLUMNS or not _LIST.fullmatch(cell):
        return cell or None
    with suppress(ValueError, RecursionError):
        return json.loads(cell, strict=False)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        literal = _TIME.sub(_as_a_string, cell)
        return ast.literal_eval(_ITEM.sub(_with_its_comma, literal))
    if column == "document":  # a text that happens to stand in brackets
        return cell
    raise InputError(f"a list in the column '{column}' cannot be read; save the rows as JSON Lines")


def _as_a_string(time: re.Match[str]) -> str:
    numbers: list[Any] = [int(number) for number in time[1].split(",")]
    return f"'{datetime(*numbers)}'"


def _with_its_comma(item: re.Match[str]) -> str:
    text, gap_without_comma = item.groups()
    return f"{text}," if gap_without_comma else text
