"""The tables of HTML, and of JATS, which has the same elements."""

import copy
from collections.abc import Callable
from typing import Any

from lxml import etree

from nutgraf.readers.grids import Cell, Grid, holds_data, span_size, table_lines
from nutgraf.readers.markup.trees import paragraphs_of, text_of
from nutgraf.readers.outline import Block, table_block

_MOST_LINKED = 0.8  # of its text; a table with more is a menu
_STAND_IN = "nutgraf-table-"


def grid_of(table: Any, cell_text: Callable[[Any], str]) -> Grid:
    # The foot may be written before the body.
    rows = [*table.xpath("tr | thead/tr | tbody/tr"), *table.xpath("tfoot/tr")]
    return [[_cell(cell, cell_text) for cell in row.xpath("th | td")] for row in rows]


def _cell(element: Any, cell_text: Callable[[Any], str]) -> Cell:
    return Cell(
        cell_text(element),
        columns=span_size(element.get("colspan")),
        rows=span_size(element.get("rowspan")),
        is_header=element.tag == "th" or element.getparent().getparent().tag == "thead",
    )


def take_data_tables(page: Any) -> dict[str, Block]:
    """Each data table, by the name of the one cell that is left in its place. If that cell is
    later found in the article, `put_back` gives the table for it."""
    tables: dict[str, Block] = {}
    for table in page.xpath("//table[not(.//table or @role='presentation' or @role='none')]"):
        grid = grid_of(table, _on_one_line)
        if not holds_data(grid) or _is_menu(table):
            continue
        name = f"{_STAND_IN}{len(tables)}"
        tables[name] = table_block(table_lines(grid), text_of(table.find("caption")))
        # The cell has the table's text, by the amount of which the article is found.
        text = f"{name} {_on_one_line(table)}"
        table[:] = []
        etree.SubElement(etree.SubElement(table, "tr"), "td").text = text
    return tables


def put_back(blocks: list[Block], tables: dict[str, Block]) -> list[Block]:
    restored = []
    for block in blocks:
        before, found, after = block.text.partition(_STAND_IN)
        table = tables.get(found + after.partition(" ")[0])
        if table is None:
            restored.append(block)
            continue
        if before.strip():
            restored.append(block._replace(text=before))
        restored.append(table)
    return restored


def _on_one_line(element: Any) -> str:
    """Without what follows the element's end tag."""
    alone = copy.deepcopy(element)
    alone.tail = None
    return " ".join(paragraphs_of(alone))


def _is_menu(table: Any) -> bool:
    linked = sum(len(text_of(link)) for link in table.iter("a"))
    return linked > _MOST_LINKED * len(text_of(table))
