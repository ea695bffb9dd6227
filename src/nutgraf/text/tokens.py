"""Text to arrays of integer ids.

Each distinct space-separated chunk is analysed once, and each distinct word stemmed once.
Everything after that is array indexing.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from operator import attrgetter, itemgetter

import numpy as np
import regex

from nutgraf.arrays import Bools, Ints
from nutgraf.text.languages import Language, Word

_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_UNSPACED = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_IDEOGRAPH}--{_UNSPACED}]"
_INSIDE = rf"[{_LETTER}\p{{M}}\u00ad\u200c\u200d]"
WORD = regex.compile(
    rf"""(?:{_IDEOGRAPH}|{_UNSPACED})\p{{M}}*
      | \p{{L}}(?:\.\p{{L}})+\b                                      # U.S
      | {_LETTER}{_INSIDE}*(?:(?:['’]|(?<=\d)[.,:](?=\d)){_INSIDE}+)*  # H5N1, 4,000, İzmir'de
    """,
    regex.VERBOSE | regex.V1,
)
_MAYBE_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_BUDGET_UNIT = regex.compile(rf"{_IDEOGRAPH}|(?:{_UNSPACED}\p{{M}}*){{1,4}}|{_LETTER}+", regex.V1)
_OPENS_QUOTE = re.compile(r"""[(\[]?(?:``|["“„«‘`]|'(?=[^\W\d]))""")
_CLOSES_QUOTE = re.compile(r"""(?:''|(?<=.)["“]|[”»]|[.,!?]['’])(?:\W*|['’]?[a-zçğıöşü]+\W*)\Z""")
_CLOSES_SINGLE = re.compile(r"""[^s]['’]\W*\Z|['’][.,;:]""")

OPENS, CLOSES, PAUSES, BRACKETED = 1, 2, 4, 8
_FORMS, _MARKS = itemgetter(0), itemgetter(1)


@dataclass(frozen=True)
class Tokens:
    """The words of some texts. The arrays from `form` to `marks` have an entry a token."""

    forms: list[str]
    """Each distinct word as written."""
    words: list[Word]
    """The analysis of each form."""
    stems: dict[str, int]
    stem_of_form: Ints
    form: Ints
    stem: Ints
    text: Ints
    traits: Ints
    marks: Ints
    """OPENS and CLOSES (a quotation), PAUSES (punctuation follows), BRACKETED."""
    chunk_counts: Ints
    """`len(text.split())` for each text."""

    @property
    def continues(self) -> Bools:
        """Whether the token after each one, but the last, is in the same text."""
        return np.asarray(self.text[:-1] == self.text[1:])

    def has(self, traits: int) -> Bools:
        """Which tokens have any of these traits."""
        return np.asarray(self.traits & traits != 0)


def has_unspaced_script(text: str) -> bool:
    return not text.isascii() and bool(_MAYBE_UNSPACED.search(text))


def count_words(text: str) -> int:
    """Budget words: `len(text.split())`. In scripts without spaces, a Chinese or Japanese
    character is a word, and so is a run of four Thai, Lao, Khmer or Burmese letters."""
    if not has_unspaced_script(text):
        return len(text.split())
    return sum(
        max(1, len(_BUDGET_UNIT.findall(chunk))) if has_unspaced_script(chunk) else 1
        for chunk in text.split()
    )


def tokenize(texts: Iterable[str], language: Language) -> Tokens:
    chunk_ids: defaultdict[str, int] = defaultdict(count().__next__)
    stream, chunk_counts = array("i"), array("i")
    for text in texts:
        chunks = text.split()
        chunk_counts.append(len(chunks))
        stream.extend(map(chunk_ids.__getitem__, chunks))
    analysed = [_cached(chunk) if len(chunk) < 40 else _analyse(chunk) for chunk in chunk_ids]

    form_ids: defaultdict[str, int] = defaultdict(count().__next__)
    chunk_forms = _ints(map(form_ids.__getitem__, chain.from_iterable(map(_FORMS, analysed))))
    sizes = _ints(map(len, map(_FORMS, analysed)))
    chunk_marks = _ints(map(_MARKS, analysed)).astype(np.int8)
    words = list(map(language.word, form_ids))
    stem_ids: defaultdict[str, int] = defaultdict(count().__next__)
    stem_of_form = _ints(map(stem_ids.__getitem__, map(attrgetter("stem"), words)))

    # A chunk holds any number of tokens: "--" none, "well-known" two.
    chunk = np.frombuffer(stream, dtype=np.int32)
    size = sizes[chunk]
    ends = np.cumsum(size, dtype=np.int32)
    shift = np.cumsum(sizes, dtype=np.int32)[chunk] - ends
    form = chunk_forms[np.repeat(shift, size) + np.arange(size.sum(), dtype=np.int32)]
    counts = np.frombuffer(chunk_counts, dtype=np.int32)
    text_of_chunk = np.repeat(np.arange(len(counts), dtype=np.int32), counts)

    marks, chunk_mark = np.zeros(len(form), dtype=np.int8), chunk_marks[chunk]
    marks[(ends - size)[size > 0]] = chunk_mark[size > 0] & (OPENS | BRACKETED)
    np.bitwise_or.at(marks, ends[ends > 0] - 1, chunk_mark[ends > 0] & (CLOSES | PAUSES))
    return Tokens(
        forms=list(form_ids),
        words=words,
        stems=dict(stem_ids),
        stem_of_form=stem_of_form,
        form=form,
        stem=stem_of_form[form],
        text=np.repeat(text_of_chunk, size),
        traits=_ints(map(attrgetter("traits"), words)).astype(np.int16)[form],
        marks=marks,
        chunk_counts=counts,
    )


def _ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, dtype=np.int32)


def _analyse(chunk: str) -> tuple[tuple[str, ...], int]:
    if chunk.isascii() and chunk.isalnum():
        return (chunk,), 0
    forms, tail = tuple(WORD.findall(chunk)), chunk[-16:]
    marks = OPENS if _OPENS_QUOTE.match(chunk) else 0
    if _CLOSES_QUOTE.search(tail) or _CLOSES_SINGLE.search(tail):
        marks |= CLOSES
    if not forms or tail[-1] in ",;:)":
        marks |= PAUSES
    if chunk[0] == "(":
        marks |= BRACKETED
    return forms, marks


_cached = lru_cache(maxsize=2**17)(_analyse)
