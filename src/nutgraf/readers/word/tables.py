"""The cells of a Word table."""

from collections.abc import Callable
from typing import Any

from nutgraf.readers.grids import Cell, Grid, span_size
from nutgraf.readers.word.styles import W


def grid_of(table: Any, cell_text: Callable[[Any], str]) -> Grid:
    grid = []
    above: dict[int, str] = {}  # the latest text in each column
    for row in _own(table, "tr"):
        is_header = row.find(f"{W}trPr/{W}tblHeader") is not None
        cells = []
        column = 0
        for cell in _own(row, "tc"):
            # A cell that is merged with the one above it is written, but empty.
            merge = cell.find(f"{W}tcPr/{W}vMerge")
            if merge is None or merge.get(f"{W}val") == "restart":
                above[column] = cell_text(cell)
            span = cell.find(f"{W}tcPr/{W}gridSpan")
            columns = 1 if span is None else span_size(span.get(f"{W}val"))
            cells.append(Cell(above.get(column, ""), columns=columns, is_header=is_header))
            column += columns
        grid.append(cells)
    return grid


def _own(parent: Any, name: str) -> list[Any]:
    """Its rows or cells, which may be in content controls, but not those of a table inside it."""
    descendants = parent.iter(f"{W}{name}")
    return [child for child in descendants if next(child.iterancestors(parent.tag)) is parent]
