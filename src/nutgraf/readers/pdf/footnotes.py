"""Footnotes: small print that opens with a raised mark, below the text of its column."""

import re

from nutgraf.readers.notation import scripts
from nutgraf.readers.pdf.lines import Line
from nutgraf.text.sections import is_bibliography

_MARK = re.compile(r"\d{1,2}|[*∗†‡§]")
_LEVEL_MARK = re.compile(r"[*∗†‡§]\s?(?=\w)|\d{1,2}\s(?=[A-Z][a-z]* [a-z])")


def find_footnotes(lines: list[Line], body_size: float) -> list[str]:
    """Each without its mark, and with its line breaks."""
    body: dict[int, list[Line]] = {}
    for line in lines:
        if line.size == body_size:
            body.setdefault(line.page, []).append(line)
    notes: list[list[str]] = []
    last = None
    for line in lines:
        if is_bibliography(line.text):  # which is in small print too
            break
        if not 2 < line.size < 0.93 * body_size:
            continue
        text = _after_mark(line.text)
        if text is not None and _is_at_the_foot(line, body.get(line.page, [])):
            notes.append([text])
            last = line
        elif last and _follows(last, line):
            notes[-1].append(line.text)
            last = line
    return ["\n".join(note) for note in notes]


def _follows(last: Line, line: Line) -> bool:
    below = last.page == line.page and 0 < last.baseline - line.baseline < 2 * line.size
    return below and abs(last.left - line.left) < 3 * line.size


def _after_mark(text: str) -> str | None:
    raised = scripts.WRAPPED.match(text)
    mark = raised if raised and _MARK.fullmatch(raised[2]) else _LEVEL_MARK.match(text)
    return text[mark.end() :].lstrip() if mark else None


def _is_at_the_foot(line: Line, body: list[Line]) -> bool:
    column = [other for other in body if other.left < line.right and line.left < other.right]
    column = [other for other in column if other.text.count(" ") > 3]  # not a page's footer
    return bool(column) and all(other.baseline > line.baseline for other in column)
