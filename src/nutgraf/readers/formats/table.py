"""CSV and TSV, with a document a row."""

import csv
import io
import re

from nutgraf.core import limits
from nutgraf.core.documents import Document
from nutgraf.errors import InputError
from nutgraf.readers.rows import ROLES, plain_name, to_row_documents
from nutgraf.readers.source import Source

_DELIMITERS = ",;\t|"
_KNOWN_NAMES = frozenset(" ".join(ROLES.values()).split())
_HEADER_WITHIN = 20
_LONGEST_NAME = 40


def read(source: Source) -> list[Document]:
    csv.field_size_limit(limits.FILE_BYTES)
    text = re.sub(r"\Asep=.\r?\n", "", source.text())
    wanted = {*_KNOWN_NAMES, plain_name(source.options.text_column or "text")}
    # csv.Sniffer goes by how often a character occurs, and prose is full of commas. The header
    # is better evidence.
    tops = [(_rows(text[:50_000], d, strict=False)[:_HEADER_WITHIN], d) for d in _DELIMITERS]
    headers = [
        (sum(plain_name(cell) in wanted for cell in row), sum(map(bool, row)), -index, delimiter)
        for top, delimiter in tops
        for index, (_, row) in enumerate(top)
        if all(len(cell) <= _LONGEST_NAME for cell in row)
        and (any(plain_name(cell) in wanted for cell in row) or _fits(row, top[index + 1 :]))
    ]
    if not headers:
        raise InputError("no header row; add one that names the text column 'text'")
    *_, place, delimiter = max(headers, key=lambda header: header[:3])
    (_, header), *rows = _rows(text, delimiter, strict=delimiter != "\t")[-place:]
    names = [cell.strip() or f"column {number}" for number, cell in enumerate(header, start=1)]
    for line, row in rows:
        if any(cell.strip() for cell in row[len(names) :]):
            raise InputError(
                f"line {line} has {len(row)} cells and the header {len(names)}; "
                f"a text with {delimiter!r} in it needs quotes"
            )
    records = [dict(zip(names, row, strict=False)) for _, row in rows if row != header]
    return to_row_documents(records, source) if records else []


def _fits(header: list[str], rows: list[tuple[int, list[str]]]) -> bool:
    return bool(rows) and all(len(row) == len(header) for _, row in rows[:3])


def _rows(text: str, delimiter: str, *, strict: bool) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line number."""
    # Many programs write TSV with no quoting, and there a text may well start with a quotation.
    unquoted = delimiter == "\t" and re.search(r'(?:^|\t)"[^"\t\n]*"[^"\t\r\n]', text, re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
    )
    try:
        return [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise InputError(f"broken quoting at line {reader.line_num}: {error}") from None
