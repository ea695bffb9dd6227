"""The bullets, numbers and letters that mark the items of a list."""

import re

from nutgraf.text.languages import Language
from nutgraf.text.layout import Span

_BULLETS = "•·▪◦‣⁃"
_MARKER = re.compile(
    rf"""(?P<bullet>[{_BULLETS}]\s?)?
         (?: (?P<label>\d{{1,2}}(?=[.)])|[a-z](?=[.)]+\s+[A-Z])) (?P<stop>\.?\)|\.) \s+ (?=\S) )
       | [{_BULLETS}]\s*(?=\S) | [-*–]\s+(?=\S)""",
    re.VERBOSE,
)
_FIRST_WORDS = re.compile(r"(\w+)\s*(\w?)")


def without_marker(text: str, span: Span, language: Language) -> Span:
    marker = _MARKER.match(text, *span)
    return (marker.end(), span[1]) if marker and not _may_be_ordinal(marker, language) else span


def is_marker(text: str, start: int, following: int) -> bool:
    """Whether nothing but a marker stands between these offsets."""
    marker = _MARKER.match(text, start)
    return marker is not None and marker.end() == following


def run_in_items(paragraph: str, language: Language) -> list[int]:
    """Where the later items start, in a paragraph such as "1) Dig a trench 2) Lay the pipe"."""
    starts = []
    marker = _MARKER.match(paragraph)
    while marker and (label := marker["label"]):
        following = str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1)
        at = paragraph.find(f" {marker['bullet'] or ''}{following}{marker['stop']} ", marker.end())
        marker = _MARKER.match(paragraph, at + 1) if at > 0 else None
        if not marker or not paragraph[marker.end()].isupper():
            break
        if _may_be_ordinal(marker, language) and paragraph[at - 1] not in ".!?":
            break
        # "Dig as in Figure 2. Then rest." holds no second item.
        before = paragraph[max(0, at - 20) : at].rpartition(" ")[2]
        if marker["stop"] == "." and before.istitle() and (before.isalpha() or len(before) < 5):
            break
        starts.append(at + 1)
    return starts


def _may_be_ordinal(marker: re.Match[str], language: Language) -> bool:
    """The "3." of "3. Oktober" is part of its sentence."""
    if not language.ordinals_take_a_stop or marker["stop"] != "." or marker["bullet"]:
        return False
    found = _FIRST_WORDS.match(marker.string, marker.end())
    return marker["label"].isdigit() and not (found and language.opens_sentence(*found.groups()))
