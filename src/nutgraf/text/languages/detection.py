"""Which language a text is in, by Google's CLD3, a small network over letter sequences."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from nutgraf.text.frequencies import frequency_table
from nutgraf.text.languages.codes import CODES

_SAMPLE_TEXTS = 20  # from all through a cluster
_SAMPLE_CHARACTERS = 4000  # of those together
_SHORT_CHARACTERS = 200  # below which CLD3 is often wrong
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_LATIN_WORD = regex.compile(r"\p{Latin}+")
_OTHER_LETTER = regex.compile(r"[^\P{L}\p{Latin}]")


def detect_code(texts: Sequence[str]) -> str:
    """The ISO 639 code of the main language in the openings of some texts."""
    sample = texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    text = " ".join(text[: _SAMPLE_CHARACTERS // len(sample)] for text in sample)
    # Latin names in another script throw CLD3: it takes such Chinese for Korean or Vietnamese.
    if not text.isascii() and len(_OTHER_LETTER.findall(text)) > len(text) / 4:
        text = _LATIN_WORD.sub(" ", text)
    words = _WORD.findall(text)  # CLD3 stops reading at a control character
    code = CODES.get(_identifier().FindLanguage(" ".join(words)).language, "en")
    # It gives one English headline in seven another language, and is often sure of it.
    if len(text) < _SHORT_CHARACTERS and _are_english(words, rival=code):
        return "en"
    return code


def _are_english(words: list[str], rival: str) -> bool:
    """Whether English knows half of the words, and as many as the rival language does."""
    in_english = _count_known(words, "en")
    in_rival = _count_known(words, rival)
    uncapitalized = sum(not word[0].isupper() for word in words)  # the others may be names
    return in_english >= max(uncapitalized / 2, in_rival)


def _count_known(words: list[str], code: str) -> int:
    table = frequency_table(code)
    return sum(word.casefold() in table for word in words)


@cache
def _identifier() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=700)
