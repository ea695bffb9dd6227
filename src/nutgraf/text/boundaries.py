"""Where the sentences of one paragraph end: sentencex proposes, and our rules correct it."""

import re
from bisect import bisect_left
from functools import cache
from itertools import pairwise

import sentencex

from nutgraf.text import abbreviations
from nutgraf.text.languages import Language
from nutgraf.text.layout import Span
from nutgraf.text.lists import is_marker, run_in_items

CLOSERS = "\"'”’“‘»«›‹」』)]）》〉】"
_OPENERS = "([\"'“„«`"
NOTE_MARK = (
    r"(?:(?:(?<=[^\W\d_]{3}\.)|(?<=[)\]%]\.)|(?<=\.[\"”’)]))\d{1,3}(?:[,–-]\d{1,3}){0,9}"
    r"|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{0,20}|[*†‡]{1,3})"
)
"""The mark of a footnote, straight after a full stop."""

# sentencex keeps all that stands between two quote marks or brackets whole, even stray ones, and
# it panics on some wide spaces. Each of these is hidden from it behind one other character.
_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")
_HIDDEN = re.compile(
    "[\"'`“”„‘’«»‹›「」『』（）《》〈〉【】\x00-\x1f\x85\xa0\u1680\u2000-\u200b\u200e\u200f"
    "\u2028-\u202f\u205f\u3000\ud800-\udfff]"
)
_HIDDEN_ASCII = _HIDDEN.sub(" ", "".join(map(chr, range(128))))  # a table for str.translate
_BRACKET_AFTER_STOP = re.compile(r"\)(?<=[.!? ]\))")
_STRAIGHT_QUOTES = re.compile(r'"([^"]*)"')
_INNER_STOP = re.compile(r"[.!?\u037e-\u2012\u2026-\uffff]")
_WINDOW = 4000  # sentencex is superlinear in the length of a paragraph
_LONGEST_ENCLOSED = 300  # characters; past this, a bracket is probably a stray one

_CITATION = r"\[[\d,–\ -]{1,40}\]"
_THEN_A_CAPITAL = r"(?=\s+\W?[^\W\d_a-zß-ÿа-я])"
# What still belongs to a sentence after its full stop, and then the space before the next one.
# A mark that may also open a quotation closes one only if no word follows it.
_GAP = re.compile(
    rf"""( (?:[”’」』)\]）》〉】\u200e\u200f\u202c] | [{re.escape(CLOSERS)}](?!\w))*
           (?:\s[»”](?=\s))?
           (?: (?:(?:,?\ ?{_CITATION}){{1,9}} | {NOTE_MARK}) {_THEN_A_CAPITAL} | (?:{_CITATION})* )
         )\s*""",
    re.VERBOSE,
)
# Most sentences end like this, and need no closer look.
_PLAIN_GAP = re.compile(r"(?:(?<=[a-z]{5}\.)(?<!approx\.)|(?<=[)\]]\.))() +(?=[A-Z])")
# Full stops that sentencex may pass over: one before a mark, one with no space after it, and one
# that it takes for an abbreviation's.
_MISSED = re.compile(
    rf"""[.!?] (?:
        (?<!\b[^\W\d_a-zа-я]\.) (?=["”’')]*\s+\W{{0,2}}[^\W\d_a-z]) (?P<abbreviation>)
      | (?<=\.[A-Z]\.) (?=\s) (?P<initials>)
      | (?=["”’)]? (?:(?:\ ?{_CITATION},?){{1,9}} | {NOTE_MARK}) {_THEN_A_CAPITAL})
      | (?<=[^\W_]{{2}}.) ["”]? (?=[A-ZÀ-ÞĞİŞ](?:[a-zß-ÿğış\u0300-\u036f]|\ [a-z])) )""",
    re.VERBOSE,
)
_NO_END = re.compile(
    r"""(?<=\d[.．])\d | (?<=[A-Z]\.)[A-Z]{2}    # 3.29, LL.MM.
      | (?<=\b[A-Z]\.)[A-Z][a-z]{0,2}\.           # D-N.Y., R-W.Va.
      | (?<=\[\.\.\.)\] | (?<=\[\.\.\.\])       # words left out of a quotation
      | (?:(?<=[^.]\ \.\ \.\ \.)|(?<=\ \.\.\.))\ I\b  # a pause: "I" has a capital anywhere""",
    re.VERBOSE,
)
_NO_START = re.compile(r"[,;:，、；：)_]|\.(?!\S|\s\.)")
_NEXT_WORDS = re.compile(r"[\"'`“‘„«(]*([^\W\d_]+)(?:['’]\w+)?,?\s+(\S)")
_ADDRESS = re.compile(r"[/@\\=_]|www\.|\w\.\w+\.\w|\(\)")
_ORDINAL = re.compile(r"(?:\d{1,3}\.?[/–-])?(?:\d{1,3}|[IVX]{1,5})\Z")
_TIME_ZONE = re.compile(r"\(?(?:\d{4} ?)?(?:[A-Z]{1,3}T|UTC|[A-Z][a-z]+day)\b")
_MONTHS_CUT_SHORT = frozenset("jan feb aug sept oct nov dec".split())
_SPACED_CLAUSE = re.compile(r"\S.{60,}?(?=\s|\Z)|\S.*", re.DOTALL)


def split_paragraph(paragraph: str, language: Language) -> list[Span]:
    if not language.has_full_stops:  # a space ends a clause
        return [match.span() for match in _SPACED_CLAUSE.finditer(paragraph)]
    if paragraph[0].isupper() or not (items := run_in_items(paragraph, language)):
        return _split(paragraph, language)
    return [
        (first + start, first + end)
        for first, last in pairwise([0, *items, len(paragraph)])
        for start, end in _split(paragraph[first:last].rstrip(), language)
    ]


def _split(paragraph: str, language: Language) -> list[Span]:
    if not _INNER_STOP.search(paragraph, 0, len(paragraph) - 3):  # as in most of a news story
        return [(0, len(paragraph))]
    if "“”" in language.enclosures:  # with no spaces, only their order tells quote marks apart
        paragraph = _STRAIGHT_QUOTES.sub(r"“\1”", paragraph)
    ends = _possible_ends(paragraph, language)
    enclosed = _enclosed(paragraph, language) if ends else []
    spans = []
    start = 0
    for end in ends:
        plain = _PLAIN_GAP.match(paragraph, end)
        gap = plain or _gap(paragraph, end)
        if gap.end() >= len(paragraph):
            break
        is_enclosed = bisect_left(enclosed, gap.end(1)) % 2 == 1  # after an opening mark
        if end <= start or is_enclosed:
            continue
        if plain or _is_boundary(paragraph, start, gap, language):
            spans.append((start, gap.end(1)))
            start = gap.end()
    spans.append((start, len(paragraph)))
    return spans


def _possible_ends(paragraph: str, language: Language) -> list[int]:
    masked = _masked(paragraph)
    ends = _proposed_ends(masked, language)
    for missed in _MISSED.finditer(paragraph):
        end = missed.end()
        if end in ends:
            continue
        if missed.lastgroup:  # an abbreviation, or initials
            is_possible = _ends_with_abbreviation(paragraph, end, language)
        else:
            is_possible = not _inside_address(paragraph, end)
        if is_possible:
            ends.add(end)
    return sorted(ends)


def _masked(paragraph: str) -> str:
    masked = paragraph.replace("\n", " ").replace("(", "#").replace("[", "#")
    masked = _APOSTROPHE.sub("x", masked)
    masked = masked.translate(_HIDDEN_ASCII) if masked.isascii() else _HIDDEN.sub(" ", masked)
    return _BRACKET_AFTER_STOP.sub(" ", masked) if ")" in masked else masked


def _ends_with_abbreviation(paragraph: str, end: int, language: Language) -> bool:
    """Whether a sentence ends here, although the stop may also be an abbreviation's."""
    if paragraph[end - 1] != ".":
        return False
    word = paragraph[max(0, end - 16) : end - 1].rpartition(" ")[2]
    if word in language.whole_words:
        return True
    if not _opens_sentence(paragraph, _gap(paragraph, end).end(), language):
        return False
    # Stop words are weak evidence after what may be a title, since some are also names.
    return bool(language.sentence_openers) or not (word.isalpha() and word.istitle())


def _gap(paragraph: str, end: int) -> re.Match[str]:
    gap = _GAP.match(paragraph, end)
    assert gap is not None  # the pattern matches the empty string
    return gap


def _proposed_ends(masked: str, language: Language) -> set[int]:
    ends = set()
    start = 0
    while start < len(masked):
        window = masked[start : start + _WINDOW]
        position = 0
        for piece in sentencex.segment(language.code, window)[:-1]:
            position = window.find(piece, position)
            if piece.strip():
                ends.add(start + position + len(piece.rstrip()))
            position += len(piece)
        if start + _WINDOW >= len(masked):
            break
        # The window cut its last sentence short, so the next one starts with it.
        start += position if position > 100 else _WINDOW - 100
    return ends


def _enclosed(paragraph: str, language: Language) -> list[int]:
    """The offsets of the opening and closing marks of each short enclosure, in order."""
    pairs = tuple([pair for pair in language.enclosures if pair[0] in paragraph])
    if not pairs:
        return []
    offsets = []
    for match in _enclosure_pattern(pairs).finditer(paragraph):
        if len(match[0]) <= _LONGEST_ENCLOSED:
            offsets += [match.start(), match.end() - 1]
    return offsets


@cache
def _enclosure_pattern(pairs: tuple[str, ...]) -> re.Pattern[str]:
    patterns = []
    for opening, closing in (map(re.escape, pair) for pair in pairs):
        plain = f"[^{opening}{closing}]{{0,{_LONGEST_ENCLOSED}}}+"
        inner = "" if opening == closing else f"(?:{opening}{plain}{closing}{plain}){{0,9}}"
        patterns.append(f"{opening}{plain}{inner}{closing}")
    return re.compile("|".join(patterns))


def _inside_address(text: str, at: int) -> bool:
    head = text[max(0, at - 40) : at].split()[-1]
    tail = text[at - 1 : at + 40].split()[0][1:]
    return bool(_ADDRESS.search(head + tail))


def _opens_sentence(paragraph: str, at: int, language: Language) -> bool:
    found = _NEXT_WORDS.match(paragraph, at)
    return found is not None and language.opens_sentence(found[1], found[2])


def _is_boundary(paragraph: str, start: int, gap: re.Match[str], language: Language) -> bool:
    end, following = gap.span()
    before = paragraph[max(start, end - 16) : end].split()
    if not before or (following - start < 12 and is_marker(paragraph, start, following)):
        return False
    word = language.fold(_bare(before[-1]))
    return not (
        _stop_belongs_to_word(paragraph, following, before, word, language)
        or _follows_unlisted_abbreviation(paragraph, gap, before, language)
        or _goes_on(paragraph, start, gap, word, language)
    )


def _bare(word: str) -> str:
    return word.lstrip(_OPENERS).removesuffix(".")


def _stop_belongs_to_word(
    paragraph: str, following: int, before: list[str], word: str, language: Language
) -> bool:
    """Whether it is the full stop of an abbreviation or an ordinal."""
    if word in language.abbreviations:
        return True
    if word in language.ambiguous_abbreviations or (
        language.ordinals_take_a_stop and _is_ordinal(before, language)
    ):
        return not _opens_sentence(paragraph, following, language)
    if word == "al":
        return paragraph[following] in "([0123456789"
    if word in ("a.m", "p.m"):
        return bool(_TIME_ZONE.match(paragraph, following))
    return paragraph[following].isdigit() and word.rpartition("-")[2] in _MONTHS_CUT_SHORT


def _follows_unlisted_abbreviation(
    paragraph: str, gap: re.Match[str], before: list[str], language: Language
) -> bool:
    if gap[1] or not before[-1].endswith("."):
        return False
    word = _bare(before[-1]).replace("’", "'").rpartition("'")[2]  # l'av.
    if abbreviations.goes_on_with(word, paragraph[gap.end()], language):
        return True
    previous = before[-2] if len(before) > 1 else ""
    if not abbreviations.may_precede_name(word, previous, paragraph, language):
        return False
    return not _opens_sentence(paragraph, gap.end(), language)


def _is_ordinal(before: list[str], language: Language) -> bool:
    number = _bare(before[-1])
    if _ORDINAL.match(number):
        return True
    return number.isdigit() and len(before) > 1 and before[-2].lower() in language.before_ordinals


def _goes_on(paragraph: str, start: int, gap: re.Match[str], word: str, language: Language) -> bool:
    """Whether what follows the stop cannot be the start of a sentence."""
    end, following = gap.span()
    if _NO_END.match(paragraph, end) or _NO_START.match(paragraph, following):
        return True
    first = paragraph[following]
    stop = paragraph[end - 1]
    closed = bool(gap[1]) and gap[1][0] in CLOSERS
    if closed and language.speech_tag and language.speech_tag.match(paragraph, following):
        # In a script with spaces, a quotation that a tag follows has no full stop.
        return stop in "?!" or not first.isascii()
    ahead = paragraph[following : following + 14].split()
    if first in "—–-" and len(ahead) > 1 and (closed or stop in "?!…"):  # — Safe? — she asked.
        return ahead[1][0].islower()
    if ahead[0].islower() and first.isalpha():
        doubtful = closed or len(word) <= 3 or not word.isalpha()
        return doubtful and not paragraph[max(start, end - 200) : end].islower()
    return False
