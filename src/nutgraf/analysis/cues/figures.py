"""Running counts, such as a death toll, and which of them a later document has overtaken."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.claims.quantities import toll_counted, toll_words, value_of
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Ints, of_next, of_previous
from nutgraf.core.csr import columns_of
from nutgraf.text import traits

_SAME_EVENT_DAYS = 21
_LARGEST_RISE = 20  # times; a count that leaps further is of something else
_LATEST_MENTIONS = 30  # of one thing, which keeps the time linear
_TOP = 3  # sentences
_WORDS_BEFORE, _WORDS_AFTER = 16, 8  # a number, in which a toll's word is sought


@dataclass(frozen=True)
class Figures:
    has_toll: Bools
    """For each sentence, whether it counts the dead, the injured or the missing."""
    outdated: Bools
    """For each sentence, whether a later document gives one of its figures otherwise."""
    recency: Ints
    """Each source's place in time, as well as the dates, the order and the tolls tell it."""


class _Figure(NamedTuple):
    thing: str
    """What it counts: a stem, or "toll of dead" and the like."""
    value: float
    row: int
    is_total: bool

    @property
    def is_toll(self) -> bool:
        return self.thing.startswith("toll of")


def find_figures(parsed: ParsedText) -> Figures:
    """Where the documents have no dates, only tolls are judged."""
    source, timeline = parsed.sentences.source, parsed.timeline
    has_toll, outdated = np.zeros((2, len(source)), dtype=bool)
    if not parsed.language.tolls or len(parsed.cluster.documents) == 1:
        return Figures(has_toll, outdated, timeline.rank)
    dated = len(set(timeline.times.tolist()) - {0}) > 1
    figures = list(_read_figures(parsed, dated))
    recency = timeline.rank if dated else _order_by_toll(parsed, figures)
    day = (timeline.times if dated else recency)[source].tolist()
    by_thing = defaultdict(list)
    for figure in sorted(figures, key=lambda figure: -day[figure.row]):
        by_thing[figure.thing].append(figure)
    for figure in figures:
        later = [
            other
            for other in by_thing[figure.thing][:_LATEST_MENTIONS]
            if (gap := day[other.row] - day[figure.row]) > 0
            and _same_count(parsed, figure, other, gap)
        ]
        latest = [other.value for other in later if day[other.row] == day[later[0].row]]
        has_toll[figure.row] |= figure.is_toll
        outdated[figure.row] |= bool(latest) and figure.value not in latest
    return Figures(has_toll, outdated, recency)


def _same_count(parsed: ParsedText, earlier: _Figure, later: _Figure, days: float) -> bool:
    """Whether two figures of one thing, so many days apart, count it for the same event."""
    if earlier.is_toll and days <= _SAME_EVENT_DAYS:
        # Tolls are worded in too many ways to match, but they rise, or are revised a little.
        least = earlier.value / 2 if later.is_total else earlier.value
        most = np.inf if later.is_total else _LARGEST_RISE * earlier.value
        may_fall = earlier.thing == "toll of missing"
        if (may_fall or least <= later.value) and later.value <= most:
            return True
    first, second = (
        set(columns_of(parsed.terms.content_words, figure.row).tolist())
        for figure in (earlier, later)
    )
    return len(first & second) >= max(3, 0.5 * (min(len(first), len(second)) - 1))


def _read_figures(parsed: ParsedText, dated: bool) -> Iterator[_Figure]:
    """The tolls and, if `dated`, each other number that stands before a content word."""
    tokens, language = parsed.tokens, parsed.language
    for place in _numbers(parsed, dated).tolist():
        row = tokens.text.item(place)
        start = max(tokens.starts.item(row), place - _WORDS_BEFORE)
        end = min(tokens.starts.item(row + 1), place + 1 + _WORDS_AFTER)
        words = [tokens.folded[form] for form in tokens.form[start:end].tolist()]
        before, after = words[: place - start], words[place - start + 1 :]
        value = value_of(words[place - start], language)
        if after and after[0] in language.scales:
            value *= language.scales[after.pop(0)]
            place += 1
        if not value or (after and after[0] in language.measures):
            continue
        near_a_toll = not toll_words(language).keys().isdisjoint(words)
        thing = toll_counted(before, after, language) if near_a_toll else None
        if thing is None and dated and after and not tokens.traits.item(place + 1) & traits.STOP:
            thing = tokens.stems[tokens.stem.item(place + 1)]
        if thing is not None:
            yield _Figure(thing, value, row, "toll" in before)


def _numbers(parsed: ParsedText, dated: bool) -> Ints:
    """The tokens that are numbers, but for dates, and for those that tell of an earlier event."""
    tokens, sentences = parsed.tokens, parsed.sentences
    current = sentences.body & ~tokens.texts_with(traits.YEAR | traits.LOOKS_BACK)
    if dated:
        current &= parsed.timeline.times[sentences.source] > 0
    month = tokens.has(traits.MONTH)
    numbers = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    return np.flatnonzero(numbers & current[tokens.text] & ~of_previous(month) & ~of_next(month))


def _order_by_toll(parsed: ParsedText, figures: list[_Figure]) -> Ints:
    """Each source's place in the order given, but with those that open on a death toll in the
    order of their tolls, since a toll rises."""
    rank, sentences = parsed.timeline.rank.copy(), parsed.sentences
    toll = np.zeros(len(rank))
    for figure in figures:
        if figure.thing == "toll of dead" and sentences.positions[figure.row] < _TOP:
            source = sentences.source[figure.row]
            toll[source] = max(toll[source], figure.value)
    counting = np.flatnonzero(toll)
    rank[counting[np.lexsort((rank[counting], toll[counting]))]] = np.sort(rank[counting])
    return rank
