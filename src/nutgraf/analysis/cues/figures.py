"""Running counts, such as a death toll, and which of them a later document has overtaken."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Ints, of_next
from nutgraf.core.csr import columns_of
from nutgraf.core.grouping import grouped
from nutgraf.events import tolls
from nutgraf.text import traits
from nutgraf.text.numbers import Number, read_numbers

_LATEST_MENTIONS = 30  # of one thing, which keeps the time linear
_TOP = 3  # sentences, in which a report gives its toll
# Two sentences with so many words in common count the same thing.
_FEWEST_SHARED = 3
_SHARE_SHARED = 0.5


@dataclass(frozen=True)
class Figures:
    has_toll: Bools
    """For each sentence, whether it counts the dead, the injured or the missing."""
    updates: Ints
    """For each sentence, the latest one that gives one of its figures otherwise, or -1."""
    recency: Ints
    """Each source's place in time, as well as the dates, the order and the tolls tell it."""

    @property
    def outdated(self) -> Bools:
        return self.updates >= 0


def find_figures(parsed: ParsedText) -> Figures:
    """Where the documents have no dates, only tolls are judged."""
    source = parsed.sentences.source
    times = parsed.times
    has_toll = np.zeros(len(source), dtype=bool)
    updates = np.full(len(source), -1)
    if not parsed.language.tolls or len(parsed.cluster.documents) == 1:
        return Figures(has_toll, updates, times.rank)
    dated = len(set(times.moments.tolist()) - {0}) > 1
    things = dict(_counts(parsed, dated))
    figures = list(things)
    recency = times.rank if dated else _order_by_toll(parsed, figures)
    day = (times.moments if dated else recency)[source].tolist()
    latest_first = sorted(figures, key=lambda figure: -day[figure.row])
    by_thing = grouped((things[figure], figure) for figure in latest_first)
    for figure in figures:
        later = [
            other
            for other in by_thing[things[figure]][:_LATEST_MENTIONS]
            if (gap := day[other.row] - day[figure.row]) > 0
            and _same_count(parsed, figure, other, gap)
        ]
        latest = [other.value for other in later if day[other.row] == day[later[0].row]]
        has_toll[figure.row] |= bool(figure.toll)
        is_outdated = latest and figure.value not in latest
        if is_outdated and (figure.toll == "dead" or updates[figure.row] < 0):
            updates[figure.row] = later[0].row
    return Figures(has_toll, updates, recency)


def _same_count(parsed: ParsedText, earlier: Number, later: Number, days: float) -> bool:
    """Whether two figures of one thing, so many days apart, count it for the same event."""
    if tolls.may_update(earlier, later, days):
        return True
    first, second = (
        set(columns_of(parsed.terms.content_words, figure.row).tolist())
        for figure in (earlier, later)
    )
    other_words = min(len(first), len(second)) - 1
    return len(first & second) >= max(_FEWEST_SHARED, _SHARE_SHARED * other_words)


def _counts(parsed: ParsedText, dated: bool) -> Iterator[tuple[Number, str | int]]:
    """Each toll with its kind and, if `dated`, each other count with the stem of the word after it.
    A sentence that tells of an earlier event is passed over."""
    tokens = parsed.tokens
    sentences = parsed.sentences
    current = sentences.body & tolls.of_this_event(tokens)
    if dated:
        current &= parsed.times.moments[sentences.source] > 0
    before_a_word = of_next(~tokens.has(traits.STOP)) & ~tokens.ends_a_text
    for number in read_numbers(tokens, parsed.language, current):
        if number.toll:
            yield number, number.toll
        elif dated and not number.is_measure and before_a_word[number.end - 1]:
            yield number, tokens.stem.item(number.end)


def _order_by_toll(parsed: ParsedText, figures: list[Number]) -> Ints:
    """Each source's place in the order given, but with those that open on a death toll in the
    order of their tolls, since a toll rises."""
    rank = parsed.times.rank.copy()
    sentences = parsed.sentences
    toll = np.zeros(len(rank))
    for figure in figures:
        if figure.toll == "dead" and sentences.positions[figure.row] < _TOP:
            source = sentences.source[figure.row]
            toll[source] = max(toll[source], figure.value)
    counting = np.flatnonzero(toll)
    rank[counting[np.lexsort((rank[counting], toll[counting]))]] = np.sort(rank[counting])
    return rank
