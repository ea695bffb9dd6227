"""The data in a paper's `tabular` environments."""

import re

import regex

from nutgraf.errors import InputError
from nutgraf.readers.grids import Cell, holds_data, span_size, table_lines
from nutgraf.readers.latex.prose import Cite, Writer, on_one_line
from nutgraf.readers.outline import Block, table_block

_FLOAT = re.compile(r"\\begin\{((?:sideways)?table\*?)\}(.*?)\\end\{\1\}", re.DOTALL)
_BRACES = r"(?(DEFINE)(?P<braces>\{(?:[^{}\\]++|\\.|(?&braces))*+\}))"
_CAPTION = regex.compile(rf"\\caption(?:\[[^][]*\])?\s*(?P<text>(?&braces)){_BRACES}", regex.DOTALL)
_TABULAR = regex.compile(
    r"\\begin\{(?:tabular\}|tabular[*xy]\}\s*(?&braces))\s*(?:\[\w\])?\s*(?&braces)"
    rf"(?P<rows>.*?)\\end\{{tabular{_BRACES}",
    regex.DOTALL,
)
_RULE = re.compile(
    r"\\(?:hline|(?:top|mid|bottom)rule|addlinespace)(?:\[[^][]*\])?"
    r"|\\(?:cline|cmidrule|rowcolor|cellcolor)(?:\(\w*\)|\[[^][]*\])*\{[^{}]*\}"
)
_ROW_END = re.compile(r"\\\\(?:\[[^][]*\])?|\\tabularnewline")
_CELL_END = re.compile(r"(?<!\\)&")
_MERGED = regex.compile(
    r"\s*\\multi(?P<way>column|row)\s*\{(?P<size>[^{}]*)\}\s*(?:(?&braces)|\*)(?P<text>.*)"
    + _BRACES,
    regex.DOTALL,
)


def data_tables(body: str, cite: Cite) -> list[Block]:
    """One whose rows cannot be told apart, as when a cell holds another table, is left out."""
    tables = []
    writer = Writer(cite)
    for found in _FLOAT.finditer(body):
        caption = _CAPTION.search(found[2])
        for tabular in _TABULAR.finditer(found[2]):
            rows = _ROW_END.split(_RULE.sub("", tabular["rows"]))
            try:
                grid = [[_cell(tex, writer) for tex in _CELL_END.split(row)] for row in rows]
                title = on_one_line(writer.text(caption["text"])) if caption else ""
            except InputError:
                continue
            if holds_data(grid):
                tables.append(table_block(table_lines(grid), title))
    return tables


def _cell(tex: str, writer: Writer) -> Cell:
    merged = _MERGED.match(tex)
    if not merged:
        return Cell(on_one_line(writer.text(tex)))
    # The rows under a \multirow have empty cells of their own.
    columns = span_size(merged["size"]) if merged["way"] == "column" else 1
    return Cell(on_one_line(writer.text(merged["text"])), columns=columns)
