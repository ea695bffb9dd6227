"""The numbers in a text: how much each is, and whether it is a toll."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Bools, of_next, of_previous
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens

_NUMBER = re.compile(r"\d{1,3}(?:[,.]\d{3}){1,4}|\d{1,9}(?:[.,]\d{1,2})?")
_WORDS_BEFORE, _WORDS_AFTER = 16, 8  # a number, in which a toll's word is sought


class Number(NamedTuple):
    row: int
    start: int
    end: int
    """With `start`, its tokens, as in "twenty five thousand"."""
    value: float
    toll: str | None
    """What it counts, such as "dead", if it is a toll."""
    is_total: bool
    """The word "toll" stands before it."""
    is_measure: bool
    """It is of miles, hours or the like, and no count."""


def read_numbers(tokens: Tokens, language: Language, wanted: Bools) -> Iterator[Number]:
    """The numbers of the wanted texts, but for the days of a month."""
    month = tokens.has(traits.MONTH)
    is_number = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    end = 0
    for start in np.flatnonzero(
        is_number & wanted[tokens.text] & ~of_previous(month) & ~of_next(month)
    ).tolist():
        if start < end:
            continue
        row = tokens.text.item(start)
        first = max(tokens.starts.item(row), start - _WORDS_BEFORE)
        last = min(tokens.starts.item(row + 1), start + 1 + _WORDS_AFTER)
        words = [tokens.folded[form] for form in tokens.form[first:last].tolist()]
        before = words[: start - first]
        word = words[start - first]
        after = words[start - first + 1 :]
        value = _value_of(word, language)
        if word.isalpha() and after and 0 < language.numbers.get(after[0], 0) < 10 < value:
            value += language.numbers[after.pop(0)]
        if after and after[0] in language.scales:
            value *= language.scales[after.pop(0)]
        end = last - len(after)
        is_measure = bool(after and after[0] in language.measures)
        may_be_toll = not (is_measure or _toll_words(language).keys().isdisjoint(words))
        toll = _toll_counted(before, after, language) if may_be_toll else None
        if value:
            yield Number(row, start, end, value, toll, "toll" in before, is_measure)


def _value_of(word: str, language: Language) -> float:
    """The number that a word stands for, or 0."""
    if not _NUMBER.fullmatch(word):
        return language.numbers.get(word, 0)
    return float(re.sub(r"[,.](?=\d{3})", "", word).replace(",", "."))


def _toll_counted(before: list[str], after: list[str], language: Language) -> str | None:
    """What a number counts, if it is a toll: "killing at least 12", "12 people were killed"."""
    tolls = _toll_words(language)
    verb = [word for word in before[-4:] if word in tolls]
    conjunction = next((i for i, word in enumerate(after) if word in ("and", "ve")), len(after))
    reach = min(conjunction, 8 if after[:1] == ["people"] else 6)
    predicate = [word for word in after[:reach] if word in tolls]
    if verb and predicate and {"and", "ve"} & set(before[before.index(verb[-1]) :]):
        verb = []  # "12 died and 30 were hurt"
    # Far from the word "toll", a number is the toll only in "to 74" or "at least 74".
    near = before if {"to", "least"}.intersection(before[-1:]) else before[-9:]
    found = verb[-1:] or predicate[:1] or [word for word in near if word == "toll"]
    return tolls[found[0]] if found else None


@cache
def _toll_words(language: Language) -> dict[str, str]:
    return {word: kind for kind, words in language.tolls.items() for word in words.split()}
