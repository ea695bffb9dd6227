"""Sentence boundaries with exact offsets: sentencex, and our corrections to it."""

import re
from collections.abc import Iterator

import regex
import sentencex

from nutgraf.text.languages import Language
from nutgraf.text.layout import Span, paragraphs

# sentencex keeps a quotation whole however many sentences it has, so quote marks are hidden from
# it, each behind a character of the same length.
_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")
_HIDDEN = re.compile("[\"'`“”„‘’«»‹›「」『』\x00-\x1f\x85\xa0\u2028\ud800-\udfff]")
_CLOSERS = "\"'”’“»«›」』)]"
_GAP = re.compile(rf"([{re.escape(_CLOSERS)}]*(?:\s[»”](?=\s))?(?:\[[\d,– -]{{1,40}}\])*)\s*")
_TERMINATED = regex.compile(rf"[\p{{STerm}}…][\s{re.escape(_CLOSERS)}]*(?:\[[\d,–\s-]+\])*\Z")
_INNER_STOP = re.compile(r"[.!?\u037e-\u2012\u2026-\uffff]")
_WINDOW = 4000  # sentencex is superlinear in the length of a paragraph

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
# Full stops that sentencex passes over: one before a citation marker, one with no space after it,
# and an abbreviation that also ends its sentence.
_MISSED = re.compile(
    r"""[.!?] (?: (?=(?:\[[\d,–\ -]{1,40}\]){1,9}\ [A-Z])
        | (?<=[^\W_]{2}.) ["”]? (?=[A-ZÀ-ÞĞİŞ](?:[a-zß-ÿğış\u0300-\u036f]|\ [a-z]))
        | (?: (?<=[A-Zap]\.[A-Zm]\.) | (?<=Inc\.|Ltd\.|etc\.) | (?<=Corp\.) | (?<=\ [a-uw-z]\.) )
          (?=\ +(?:The|He|She|It|They|But|In|This|We|There|That|A)\ +[a-zA-Z]) )""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"[/@\\=_]|www\.|\w\.\w+\.\w|\(\)")
_ORDINAL = re.compile(r"(?:\d{1,3}|[IVX]{1,5})\Z")
_TIME_ZONE = re.compile(r"(?:[A-Z]{1,3}T|UTC|[A-Z][a-z]+day)\b")
_MONTHS_CUT_SHORT = frozenset("jan feb aug sept oct nov dec".split())
_SPACED_CLAUSE = re.compile(r"\S.{60,}?(?=\s|\Z)|\S.*", re.DOTALL)


def is_terminated(sentence: str) -> bool:
    """Whether the text ends as a sentence does, and so is no heading or fragment."""
    return sentence.endswith(".") or bool(_TERMINATED.search(sentence[-24:]))


def split_paragraphs(
    text: str, language: Language, start: int = 0, end: int | None = None
) -> Iterator[list[Span]]:
    """The sentences of each paragraph of `text[start:end]`. A dateline is in no sentence."""
    end = len(text) if end is None else end
    for number, (first, last) in enumerate(paragraphs(text, start, end)):
        if number < 4 or text.find(") ", first, first + 60) > 0:
            dateline = _MAYBE_DATELINE.search(text, first, first + 70) and _DATELINE.match(
                text, first, min(last, first + 120)
            )
            if dateline and dateline.end() < last and not text[dateline.end()].islower():
                first = dateline.end()
        yield [(first + a, first + b) for a, b in _split(text[first:last], language)]


def split_sentences(text: str, language: Language) -> list[str]:
    return [text[a:b] for paragraph in split_paragraphs(text, language) for a, b in paragraph]


def _split(paragraph: str, language: Language) -> list[Span]:
    if not language.has_full_stops:  # a space ends a clause
        return [match.span() for match in _SPACED_CLAUSE.finditer(paragraph)]
    if not _INNER_STOP.search(paragraph, 0, len(paragraph) - 3):  # as in most of a news story
        return [(0, len(paragraph))]
    masked = _HIDDEN.sub(" ", _APOSTROPHE.sub("x", paragraph.replace("\n", " ")))
    ends = _proposed_ends(masked, language)
    ends += [m.end() for m in _MISSED.finditer(paragraph) if not _inside_address(masked, m.end())]
    spans, start = [], 0
    for end in sorted(ends):
        gap = _GAP.match(paragraph, end)
        assert gap is not None  # the pattern matches the empty string
        if gap.end() >= len(paragraph):
            break
        if end > start and _is_boundary(paragraph, start, end, gap.end(), language):
            spans.append((start, gap.end(1)))
            start = gap.end()
    spans.append((start, len(paragraph)))
    return spans


def _proposed_ends(masked: str, language: Language) -> list[int]:
    ends, start = [], 0
    while start < len(masked):
        window = masked[start : start + _WINDOW]
        position = 0
        for piece in sentencex.segment(language.code, window)[:-1]:
            position = window.find(piece, position)
            if piece.strip():
                ends.append(start + position + len(piece.rstrip()))
            position += len(piece)
        if start + _WINDOW >= len(masked):
            break
        # The window cut its last sentence short, so the next one starts with it.
        start += position if position > 100 else _WINDOW - 100
    return ends


def _inside_address(text: str, at: int) -> bool:
    word = text[max(0, at - 40) : at].rpartition(" ")[2] + text[at : at + 40].partition(" ")[0]
    return bool(_ADDRESS.search(word))


def _is_boundary(paragraph: str, start: int, end: int, following: int, language: Language) -> bool:
    if paragraph[following] in ",;:":
        return False
    tail = paragraph[max(start, end - 16) : end].split()
    if not tail:
        return False
    word = language.fold(tail[-1].lstrip("([\"'“`")).removesuffix(".")
    if word in language.abbreviations:
        return False
    if language.ordinals_take_a_stop and _ORDINAL.match(tail[-1].removesuffix(".")):
        return False
    next_word = paragraph[following : following + 12].split()[0]
    if next_word[0].isdigit() and word.rpartition("-")[2] in _MONTHS_CUT_SHORT:
        return False
    if word in ("a.m", "p.m") and _TIME_ZONE.match(next_word):
        return False
    if word == "al" and next_word[0] in "([0123456789":
        return False
    if next_word.islower() and next_word[0].isalpha():
        doubtful = len(word) <= 3 or not word.isalpha()
        return not doubtful or paragraph[max(start, end - 200) : end].islower()
    return True
