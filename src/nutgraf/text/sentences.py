"""The sentences of a text, with exact offsets."""

import re
from collections.abc import Iterator

import regex

from nutgraf.text.boundaries import CLOSERS, NOTE_MARK, split_paragraph
from nutgraf.text.languages import Language
from nutgraf.text.layout import Span, paragraphs
from nutgraf.text.lists import without_marker

QUESTION_MARKS = ("?", "？", "؟")
CUT_SHORT = "[…]"
"""What a reader puts at the end of a sentence that its source broke off."""
_TERMINATED = regex.compile(
    rf"[\p{{STerm}}…][\s{re.escape(CLOSERS)}]*(?:\[[\d,–\s-]+\],? ?)*(?:{NOTE_MARK})?\Z"
)
_DATELINE_WITHIN = 4  # paragraphs, since a headline and a byline may come first
_LONGEST_DATELINE = 120  # characters
_MAYBE_DATELINE = re.compile(r"[(_–—―:]|- ")
_DATELINE = regex.compile(
    r"""(?: [^\s(][^()\n]{0,60}? \s )? \( (?:\p{Lu}[\w.&/'-]*\s?|dpa){1,4} \)
        \s* (?:_|--?|[–—―:]) \s*
      | \p{Lu}[\p{Lu}\p{M}.'’/-]{2,} (?:\s(?:[a-z]{1,3}['\s])?\p{Lu}[\p{Lu}\p{M}.'’/-]+){0,4}
        (?: ,\s[\p{Lu}\d][\w.]*(?:\s[\p{Lu}\d][\w.]*){0,2} ){0,3}
        (?: \s(?:_|--?|[–―])\s | \s?(?:—|--) | (?<=\p{Lu}{5}):\s(?=\p{Lu}) ) \s*
      | \p{Lu}\p{Ll}+ (?:,?\s\p{Lu}[\p{Ll}.]+){0,2} \s(?:--|_)\s (?=\p{Lu}\p{Ll}*\s)
      | (?: \p{Lu}[\w,.]*\s ){0,4} \( (?:AP|AFP|CNN|Reuters|Xinhua|AA|DHA|İHA) \) \s* (?=\p{Lu})
    """,
    regex.VERBOSE,
)


def is_terminated(sentence: str) -> bool:
    """Whether the text ends as a sentence does, and so is no heading or fragment."""
    if sentence.endswith("."):
        return True
    return not sentence.endswith(CUT_SHORT) and bool(_TERMINATED.search(sentence[-40:]))


def split_paragraphs(
    text: str, language: Language, start: int = 0, end: int | None = None
) -> Iterator[list[Span]]:
    """The sentences of each paragraph of `text[start:end]`, as a summary quotes them: without
    a dateline, and without a list item's bullet or number."""
    for spans in _as_written(text, language, start, len(text) if end is None else end):
        yield [without_marker(text, span, language) for span in spans]


def split_sentences(text: str, language: Language) -> list[str]:
    """The sentences as they are written, so a list item keeps its bullet or number."""
    return [text[a:b] for spans in _as_written(text, language, 0, len(text)) for a, b in spans]


def _as_written(text: str, language: Language, start: int, end: int) -> Iterator[list[Span]]:
    for number, (first, last) in enumerate(paragraphs(text, start, end)):
        # A file of several stories has later datelines too, each with its agency in brackets.
        if number < _DATELINE_WITHIN or text.find(") ", first, first + 60) > 0:
            first = _after_dateline(text, first, last)
        spans = split_paragraph(text[first:last], language)
        yield [(first + a, first + b) for a, b in spans] if len(spans) > 1 else [(first, last)]


def _after_dateline(text: str, start: int, end: int) -> int:
    if not _MAYBE_DATELINE.search(text, start, start + 70):  # far quicker than the match
        return start
    dateline = _DATELINE.match(text, start, min(end, start + _LONGEST_DATELINE))
    if dateline and dateline.end() < end and not text[dateline.end()].islower():
        return int(dateline.end())
    return start
