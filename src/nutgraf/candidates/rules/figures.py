"""Figures that a later document has overtaken, such as Monday's death toll. English and Turkish."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.core.arrays import columns_of
from nutgraf.text import traits
from nutgraf.text.languages import Language

_NUMBER = re.compile(r"\d{1,3}(?:[,.]\d{3}){1,4}|\d{1,9}(?:[.,]\d{1,2})?")
_SAME_EVENT_DAYS = 21
_LATEST_MENTIONS = 30


class _Figure(NamedTuple):
    day: int
    value: float
    row: int
    is_total: bool


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    figures = corpus.analysis.derived(_Figures)
    return (Fault(row, Reason.OUTDATED_FIGURE) for row in rows if figures.is_outdated(row))


class _Figures:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._by_thing: dict[str, list[_Figure]] = defaultdict(list)
        self._by_row: dict[int, list[tuple[str, _Figure]]] = defaultdict(list)
        dates = {document.date for document in analysis.cluster.documents} - {None}
        if len(dates) > 1 and analysis.language.tolls:
            self._collect()

    def is_outdated(self, row: int) -> bool:
        for thing, figure in self._by_row.get(row, ()):
            later = [
                other
                for other in self._by_thing[thing]
                if other.day > figure.day and self._same_thing(thing, figure, other)
            ]
            if later and all(o.value != figure.value for o in later if o.day == later[0].day):
                return True
        return False

    def _same_thing(self, thing: str, earlier: _Figure, later: _Figure) -> bool:
        if thing.startswith("toll of") and later.day - earlier.day <= _SAME_EVENT_DAYS:
            # Tolls are worded in too many ways to match, but they rise, or are revised a little.
            least = earlier.value / 2 if later.is_total else earlier.value
            if thing == "toll of missing":  # the one toll that falls
                least = 0
            if least <= later.value and (later.is_total or later.value <= 20 * earlier.value):
                return True
        first, second = (
            set(columns_of(self._analysis.terms.content_words, figure.row).tolist())
            for figure in (earlier, later)
        )
        return len(first & second) >= max(3, 0.5 * (min(len(first), len(second)) - 1))

    def _collect(self) -> None:
        analysis, tokens = self._analysis, self._analysis.tokens
        language = analysis.language
        tolls = {word: kind for kind, words in language.tolls.items() for word in words.split()}
        days = analysis.timeline.days[analysis.sentences.source] * analysis.sentences.body
        days[tokens.text[tokens.has(traits.YEAR | traits.LOOKS_BACK)]] = 0  # of some earlier event
        month = tokens.has(traits.MONTH)
        in_date = np.append(False, month[:-1]) | np.append(month[1:], False)
        numbers = tokens.has(traits.DIGITS | traits.NUMBER_WORD) & ~in_date
        places = np.flatnonzero(numbers & (days[tokens.text] > 0))
        rows = tokens.text[places]
        starts = np.maximum(analysis.tokens.starts[rows], places - 16)
        ends = np.minimum(analysis.tokens.starts[rows + 1], places + 9)
        for place, row, start, end, day in np.c_[places, rows, starts, ends, days[rows]].tolist():
            words = list(map(tokens.folded.__getitem__, tokens.form[start:end].tolist()))
            before, after = words[: place - start], words[place - start + 1 :]
            value = _value(words[place - start], language)
            if after and after[0] in language.scales:
                value *= language.scales[after.pop(0)]
                place += 1
            if not value or (after and after[0] in language.measures):
                continue
            thing = None if tolls.keys().isdisjoint(words) else _toll(before, after, tolls)
            if thing is None and after and not tokens.traits.item(place + 1) & traits.STOP:
                thing = tokens.stems[tokens.stem.item(place + 1)]
            if thing is not None:
                figure = _Figure(day, value, row, "toll" in before)
                self._by_thing[thing].append(figure)
                self._by_row[row].append((thing, figure))
        for figures in self._by_thing.values():
            figures.sort(key=lambda figure: -figure.day)
            del figures[_LATEST_MENTIONS:]


def _toll(before: list[str], after: list[str], tolls: dict[str, str]) -> str | None:
    """What a number counts, if it is a toll: "killing at least 12", "12 people were killed"."""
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


def _value(word: str, language: Language) -> float:
    if word.isdecimal() and len(word) < 10:
        return float(word)
    if not (word[:1].isdigit() and _NUMBER.fullmatch(word)):
        return language.numbers.get(word, 0)
    return float(re.sub(r"[,.](?=\d{3})", "", word).replace(",", "."))
