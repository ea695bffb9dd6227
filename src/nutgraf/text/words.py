"""What a word is, in any script."""

import re
from collections.abc import Sequence

import regex

from nutgraf.types.documents import Document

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
_ASCII_WORD = re.compile(
    r"[A-Za-z](?:\.[A-Za-z])+\b|[A-Za-z\d]+(?:(?:'|(?<=\d)[.,:](?=\d))[A-Za-z\d]+)*", re.ASCII
)
_MAYBE_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_BUDGET_UNIT = regex.compile(rf"{_IDEOGRAPH}|(?:{_UNSPACED}\p{{M}}*){{1,4}}|{_LETTER}+", regex.V1)
_IDEOGRAPHS = regex.compile(_IDEOGRAPH)

IDEOGRAPHS_A_WORD = 2
"""About how many characters of Chinese or Japanese say what one word of English does."""
_TEXTS_SAMPLED = 20
_CHARACTERS_SAMPLED = 1000


def find_words(text: str) -> list[str]:
    """`WORD.findall`, but much quicker on ASCII."""
    return (_ASCII_WORD if text.isascii() else WORD).findall(text)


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


def english_length(text: str) -> float:
    """About how many words English would take to say as much."""
    ideographs = len(_IDEOGRAPHS.findall(text)) if has_unspaced_script(text) else 0
    return count_words(text) - ideographs + ideographs / IDEOGRAPHS_A_WORD


def words_to_an_english_word(documents: Sequence[Document]) -> int:
    """How many budget words of these documents say what one word of English does."""
    texts = [document.text or document.title or "" for document in documents[:_TEXTS_SAMPLED]]
    sample = " ".join(text[:_CHARACTERS_SAMPLED] for text in texts)
    return round(count_words(sample) / english_length(sample)) if sample.strip() else 1
