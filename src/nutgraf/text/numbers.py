"""The numbers in a text: how much each is, and whether it is a toll."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Bools, of_next, of_previous
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens

_NUMBER = re.compile(r"\d{1,3}(?:[,.]\d{3}){1,4}|\d{1,9}(?:[.,]\d{1,2})?")
# How many words from a number the sign of a toll may stand.
_WORDS_BEFORE = 16  # "toll", where the number follows "to" or "at least"
_WORDS_AFTER = 8  # a predicate, where the number counts "people"
_REACH_OF_TOLL = 9  # "toll", before any other number
_REACH_OF_VERB = 4  # as in "killing at least 12"
_REACH_OF_PREDICATE = 6  # as in "12 miners were found dead"
_CONJUNCTIONS = frozenset({"and", "ve"})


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
    beside_a_month = of_previous(month) | of_next(month)
    is_number = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    end = 0
    for start in np.flatnonzero(is_number & wanted[tokens.text] & ~beside_a_month).tolist():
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
        units = language.numbers.get(after[0], 0) if after else 0
        if word.isalpha() and value > 10 and 0 < units < 10:  # "twenty five"
            value += units
            after.pop(0)
        if after and after[0] in language.scales:
            value *= language.scales[after.pop(0)]
        end = last - len(after)
        is_measure = bool(after and after[0] in language.measures)
        may_be_toll = not (is_measure or _toll_words(language).keys().isdisjoint(words))
        toll = _toll_counted(before, after, language) if may_be_toll else None
        if value:
            yield Number(
                row=row,
                start=start,
                end=end,
                value=value,
                toll=toll,
                is_total="toll" in before,
                is_measure=is_measure,
            )


def _value_of(word: str, language: Language) -> float:
    """The number that a word stands for, or 0."""
    if not _NUMBER.fullmatch(word):
        return language.numbers.get(word, 0)
    return float(re.sub(r"[,.](?=\d{3})", "", word).replace(",", "."))


def _toll_counted(before: list[str], after: list[str], language: Language) -> str | None:
    """What a number counts, if it is a toll: "killing at least 12", "12 people were killed"."""
    tolls = _toll_words(language)
    verbs = [word for word in before[-_REACH_OF_VERB:] if word in tolls]
    reach = _WORDS_AFTER if after[:1] == ["people"] else _REACH_OF_PREDICATE
    clause = takewhile(lambda word: word not in _CONJUNCTIONS, after[:reach])
    predicate = next((word for word in clause if word in tolls), None)
    if verbs:
        since_verb = before[before.index(verbs[-1]) :]
        # In "12 died and 30 were hurt", the verb is not that of 30.
        if predicate is None or _CONJUNCTIONS.isdisjoint(since_verb):
            return tolls[verbs[-1]]
    if predicate:
        return tolls[predicate]
    is_introduced = before[-1:] in (["to"], ["least"])
    near = before if is_introduced else before[-_REACH_OF_TOLL:]
    return tolls["toll"] if "toll" in near else None


@cache
def _toll_words(language: Language) -> dict[str, str]:
    return {word: kind for kind, words in language.tolls.items() for word in words.split()}
