"""The figures in a sentence: how much, of what, and how exactly."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from nutgraf.analysis.claims.words import Word
from nutgraf.text import traits
from nutgraf.text.languages import Language

_NUMBER = re.compile(r"\d{1,3}(?:[,.]\d{3}){1,4}|\d{1,9}(?:[.,]\d{1,2})?")
_SHORT_SCALE = re.compile(r"([\d.,]+)(k|m|bn)")
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9}
# The values that a hedged figure allows, as multiples of it.
_ALLOWED = {"least": (1.0, 1.25), "most": (0.8, 1.0), "rough": (0.87, 1.13)}
_LONGEST_PHRASE = 3


class Quantity(NamedTuple):
    value: float
    low: float
    high: float
    """With `low`, the exact values that it could stand for."""
    kind: str
    """A toll, a unit such as "money" or "mile", "date", or else "count"."""
    things: tuple[str, ...]
    """The stems of what it counts."""
    place: int
    """Its index among the words."""

    @property
    def is_toll(self) -> bool:
        return self.kind.startswith("toll")

    def is_like(self, other: "Quantity") -> bool:
        """Whether the two are of one kind of thing."""
        counted = self.kind != "count" or not set(self.things).isdisjoint(other.things)
        return self.kind == other.kind and counted

    def agrees_with(self, other: "Quantity") -> bool:
        return self.low <= other.value <= self.high or other.low <= self.value <= other.high


def quantities_in(words: list[Word], text: str, language: Language) -> Iterator[Quantity]:
    folded, taken = [word.folded for word in words], 0
    for place, word in enumerate(words):
        is_one = word.folded in language.one and place + 1 < len(words) and words[place + 1].rarity
        if place < taken or not (word.is_number or is_one):
            continue
        value, step, taken = _amount(folded, place, language)
        if not value or _is_a_label(words, place, taken):
            continue
        low, high = value - 0.49 * step, value + 0.49 * step
        before = words[max(0, place - 16) : place]
        sign = text[word.start + len(word.folded) :][:2]
        kind = _kind(word, before, words[taken : taken + 8], sign, language)
        if kind != "date" and (hedge := _hedge(word, before, language)):
            low, high = min(low, value * _ALLOWED[hedge][0]), max(high, value * _ALLOWED[hedge][1])
            if hedge == "least" and before[-1].folded == "least" and value % 10:
                high = value  # "at least 12" is the count so far
        if (end := _end_of_range(words, place, taken)) is not None:  # a range is one figure
            top, _, taken = _amount(folded, end, language)
            kind = _kind(word, before, words[taken : taken + 8], sign, language)
            low, high = min(low, top), max(high, top)
        yield Quantity(value, low, high, kind, _things(words[taken : taken + 8], language), place)


def _hedge(number: Word, before: list[Word], language: Language) -> str | None:
    """The kind of the word, such as "nearly", that makes a number inexact."""
    hedges = _hedges(language)
    near = (word.folded for word in before[-3:] if word.clause == number.clause)
    return next((hedges[word] for word in near if word in hedges), None)


def _end_of_range(words: list[Word], place: int, after: int) -> int | None:
    """Where the 20 stands in "10 to 20", "10-20" or "between 10 and 20". "From 10 to 20" is a
    change, and no range."""
    opening = words[place - 1].folded if place else ""
    if after == len(words) or opening == "from":
        return None
    if words[after].folded == ("and" if opening == "between" else "to"):
        after += 1
    elif words[after].gap not in "-–":
        return None
    return after if after < len(words) and words[after].is_number else None


def value_of(word: str, language: Language) -> float:
    """The number that a word stands for, or 0."""
    if word.isdecimal() and len(word) < 10:
        return float(word)
    if not (word[:1].isdigit() and _NUMBER.fullmatch(word)):
        return language.numbers.get(word, 0)
    return float(re.sub(r"[,.](?=\d{3})", "", word).replace(",", "."))


def toll_counted(before: list[str], after: list[str], language: Language) -> str | None:
    """What a number counts, if it is a toll: "killing at least 12", "12 people were killed"."""
    tolls = toll_words(language)
    verb = [word for word in before[-4:] if word in tolls]
    conjunction = next((i for i, word in enumerate(after) if word in ("and", "ve")), len(after))
    reach = min(conjunction, 8 if after[:1] == ["people"] else 6)
    predicate = [word for word in after[:reach] if word in tolls]
    if verb and predicate and {"and", "ve"} & set(before[before.index(verb[-1]) :]):
        verb = []  # "12 died and 30 were hurt"
    # Far from the word "toll", a number is the toll only in "to 74" or "at least 74".
    near = before if {"to", "least"}.intersection(before[-1:]) else before[-9:]
    found = verb[-1:] or predicate[:1] or [word for word in near if word == "toll"]
    return f"toll of {tolls[found[0]]}" if found else None


@cache
def toll_words(language: Language) -> dict[str, str]:
    return _kind_of_each_word(language.tolls)


@cache
def _hedges(language: Language) -> dict[str, str]:
    return _kind_of_each_word(language.hedges)


@cache
def _units(language: Language) -> dict[str, str]:
    return _kind_of_each_word(language.units)


def _kind_of_each_word(words_by_kind: Mapping[str, str]) -> dict[str, str]:
    return {word: kind for kind, words in words_by_kind.items() for word in words.split()}


def _amount(folded: list[str], place: int, language: Language) -> tuple[float, float, int]:
    """Its value, the step that it may have been rounded to, and the place after its last word."""
    word, scale, end = folded[place], 1.0, place + 1
    if short := _SHORT_SCALE.fullmatch(word):
        word, scale = short[1], _SHORT_SCALES[short[2]]
    value = 1 if word in language.one else value_of(word, language)
    ones = language.numbers.get(folded[end], 0) if end < len(folded) else 0
    if word.isalpha() and 0 < ones < 10 < value:  # twenty-five
        value, end = value + ones, end + 1
    while end < len(folded) and folded[end] in language.scales:
        scale, end = scale * language.scales[folded[end]], end + 1
    return value * scale, _step(value, scale) if value else 0, end


def _step(value: float, scale: float) -> float:
    """900,000 may be rounded, but hardly from 860,000. 30 is exact."""
    digits = f"{value:.2f}".rstrip("0").rstrip(".")
    decimals = len(digits.partition(".")[2])
    zeros = len(digits) - len(digits.rstrip("0"))
    last_digit = 10.0 ** (-decimals if decimals else zeros)
    if value * scale < 100:
        return min(1, last_digit)
    sure_digits = 1 if scale > 1 and value < 10 else 2  # "3 million" has only one
    return min(last_digit, 10.0 ** (math.floor(math.log10(value)) + 1 - sure_digits)) * scale


def _is_a_label(words: list[Word], place: int, end: int) -> bool:
    """An age as in "Ines Vale, 41,", a conversion in brackets, or a part of a longer code."""
    gap, next_gap = words[place].gap, words[end].gap if end < len(words) else ""
    before = words[place - 1].traits if place else 0
    after_a_name = before & traits.CAPITALIZED and not before & (traits.STOP | traits.MONTH)
    age = after_a_name and gap == ", " and next_gap.startswith(",")
    code = gap in ("-", "/") and before & (traits.DIGITS | traits.CAPITALIZED)
    return bool(age or code or "(" in gap)


def _kind(word: Word, before: list[Word], after: list[Word], sign: str, language: Language) -> str:
    units, following = _units(language), after[0].folded if after else ""
    marks = [word.gap.strip()[-1:], sign.strip()[:1], following, *(w.folded for w in before[-1:])]
    if following == "per" and [w.folded for w in after[1:2]] != ["cent"]:
        marks.remove(following)
    for mark in marks:
        if mark in units and units[mark].startswith(("money", "percent")):
            return units[mark]
    beside_a_month = any(
        w.traits & traits.MONTH and (w.traits & traits.CAPITALIZED) for w in before[-1:] + after[:1]
    )
    if word.traits & traits.YEAR or (beside_a_month and len(word.folded) < 3):
        return "date"
    for measure in after[:2]:  # "1,000 square miles"
        if (
            measure.folded in language.measures
            and measure.clause == word.clause
            and (measure is after[0] or after[0].rarity)
        ):
            return measure.stem
    # In "two trains collided, killing ten", the verb is not the first number's.
    own = [
        w.folded
        for w in after
        if (w.clause == word.clause and not w.folded.endswith("ing"))
        or w.folded in language.tolls.get("missing", "").split()
    ]
    earlier = [w.folded for w in before]
    if any(w.is_number for w in before[-3:]) and before[-1].folded not in ("to", "from"):
        earlier = earlier[-1:]
    return toll_counted(earlier, own, language) or "count"


def _things(after: list[Word], language: Language) -> tuple[str, ...]:
    things = []
    for word in after[:_LONGEST_PHRASE]:
        if word.is_number or (word.gap.strip(" -") and word.gap.strip() != "%"):
            break
        if unit := _units(language).get(word.folded):
            things.append(unit)
        elif word.traits & traits.CAPITALIZED and not word.traits & traits.STOP:
            if things:
                break
        elif word.rarity:
            things.append(word.stem)
        elif things:
            break
    return tuple(things)
