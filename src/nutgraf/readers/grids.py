"""The cells of a table, in any format, to lines of text that can each be read alone."""

from collections.abc import Sequence
from typing import NamedTuple

from nutgraf.text.sentences import is_terminated
from nutgraf.text.tables import CELL_SEPARATOR

# A merged cell is repeated in each place that it covers. These keep a small file's text small.
_MOST_MERGED_COLUMNS = 20
_MOST_MERGED_ROWS = 100
_LONGEST_REPEATED_CELL = 100  # characters
_SHORTEST_PROSE = 30  # characters; "n.a." and "Acme Ltd." end as sentences do
_LONGEST_DATA_CELL = 600  # characters; a longer one is a column of a page


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1
    is_header: bool = False


Grid = Sequence[Sequence[Cell]]


def holds_data(grid: Grid) -> bool:
    """Pages, forms and minutes use tables to lay out prose, which is to be summarized."""
    if sum(_filled_cells(row) > 1 for row in grid) < 2:
        return False
    texts = [cell.text.strip() for row in grid for cell in row]
    if max(map(len, texts)) > _LONGEST_DATA_CELL:
        return False
    prose = [text for text in texts if len(text) >= _SHORTEST_PROSE and is_terminated(text)]
    return sum(map(len, prose)) < sum(map(len, texts)) / 2


def table_lines(grid: Grid) -> list[str]:
    """The header, then the rows. Several rows of headers are joined, column by column."""
    rows = _unmerged(grid)
    depth = _header_depth(grid)
    if depth > 1:
        rows = [_joined_headers(rows[:depth]), *rows[depth:]]
    return [_line(row) for row in rows if any(row)]


def span_size(attribute: str | None) -> int:
    """The number in an attribute such as `colspan`."""
    digits = (attribute or "").strip()[:4]
    return max(1, int(digits)) if digits.isdecimal() else 1


def _filled_cells(row: Sequence[Cell]) -> int:
    return sum(bool(cell.text.strip()) for cell in row)


def _header_depth(grid: Grid) -> int:
    for depth, row in enumerate(grid):
        if not all(cell.is_header or not cell.text.strip() for cell in row):
            return depth
    return 1


def _unmerged(grid: Grid) -> list[list[str]]:
    places: list[dict[int, str]] = [{} for _ in grid]
    for number, row in enumerate(grid):
        is_title = len(row) == 1 and not places[number]  # which is said once
        column = 0
        for cell in row:
            while column in places[number]:
                column += 1
            text = " ".join(cell.text.split())
            repeated = text if len(text) <= _LONGEST_REPEATED_CELL else ""
            width = 1 if is_title else min(cell.columns, _MOST_MERGED_COLUMNS)
            height = min(cell.rows, _MOST_MERGED_ROWS)
            for covered in places[number : number + height]:
                covered.update(dict.fromkeys(range(column, column + width), repeated))
            places[number][column] = text
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in places]


def _joined_headers(rows: list[list[str]]) -> list[str]:
    headers = []
    for column in range(max(map(len, rows))):
        names = [row[column] for row in rows if column < len(row) and row[column]]
        headers.append(", ".join(dict.fromkeys(names)))
    return headers


def _line(row: list[str]) -> str:
    """An empty cell keeps its place, so that the later ones stay under their headers."""
    last = max(column for column, text in enumerate(row) if text)
    return " ".join(CELL_SEPARATOR.join(row[: last + 1]).split())
