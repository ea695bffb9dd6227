"""Running counts, such as a death toll, and which of them a later document has overtaken."""

import weakref
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.claims.quantities import toll_counted, toll_words, value_of
from nutgraf.core.arrays import Ints
from nutgraf.core.sparse import columns_of
from nutgraf.text import traits

_SAME_EVENT_DAYS = 21
_LATEST_MENTIONS = 30
_TOP = 3  # sentences


class _Figure(NamedTuple):
    day: float
    value: float
    row: int
    is_total: bool


class Figures:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis: Analysis = weakref.proxy(analysis)  # see Analysis.derived
        self._by_thing: dict[str, list[_Figure]] = defaultdict(list)
        self._by_row: dict[int, list[tuple[str, _Figure]]] = defaultdict(list)
        self._dated = len(set(analysis.timeline.times.tolist()) - {0}) > 1
        self.recency: Ints = analysis.timeline.rank
        """Each source's place in time, as well as the dates, the order and the tolls tell it."""
        if analysis.language.tolls and len(analysis.cluster.documents) > 1:
            self._collect()

    def tolls(self, row: int) -> dict[str, float]:
        """What the sentence counts, such as the dead, and how many."""
        found = self._by_row.get(row, ())
        return {thing: figure.value for thing, figure in found if thing.startswith("toll of")}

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
        tolls = toll_words(language)
        source = analysis.sentences.source
        days = (analysis.timeline.times[source] if self._dated else 1) * analysis.sentences.body
        stems = map(tokens.stem_ids.get, set(map(language.stem, tolls)))
        of_a_toll = np.zeros(analysis.terms.stem_count, dtype=bool)
        of_a_toll[[stem for stem in stems if stem is not None]] = True
        may_be_toll = tokens.count(of_a_toll[tokens.stem]) > 0
        if not self._dated:  # with only the order to go by, nothing but a toll is judged
            days *= may_be_toll
        days[tokens.text[tokens.has(traits.YEAR | traits.LOOKS_BACK)]] = 0  # of some earlier event
        month = tokens.has(traits.MONTH)
        in_date = np.append(False, month[:-1]) | np.append(month[1:], False)
        numbers = tokens.has(traits.DIGITS | traits.NUMBER_WORD) & ~in_date
        places = np.flatnonzero(numbers & (days[tokens.text] > 0))
        # A number can be overtaken only if it may be a toll, or if another counts the same thing.
        counted = tokens.stem[np.minimum(places + 1, len(numbers) - 1)]
        scaled = np.isin(
            counted, [tokens.stem_ids.get(language.stem(s), -1) for s in language.scales]
        )
        things = np.append(counted, tokens.stem[np.minimum(places[scaled] + 2, len(numbers) - 1)])
        is_thing = ~analysis.terms.is_stop[counted] & (
            np.bincount(things, minlength=1)[counted] > 1
        )
        places = places[may_be_toll[tokens.text[places]] | scaled | is_thing]
        rows = tokens.text[places]
        starts = np.maximum(analysis.tokens.starts[rows], places - 16 * may_be_toll[rows])
        ends = np.minimum(analysis.tokens.starts[rows + 1], places + 3 + 6 * may_be_toll[rows])
        found: list[tuple[str, _Figure]] = []
        for place, row, start, end in np.c_[places, rows, starts, ends].tolist():
            words = list(map(tokens.folded.__getitem__, tokens.form[start:end].tolist()))
            before, after = words[: place - start], words[place - start + 1 :]
            value = value_of(words[place - start], language)
            if after and after[0] in language.scales:
                value *= language.scales[after.pop(0)]
                place += 1
            if not value or (after and after[0] in language.measures):
                continue
            thing = (
                None if tolls.keys().isdisjoint(words) else toll_counted(before, after, language)
            )
            if (
                thing is None
                and self._dated
                and after
                and not tokens.traits.item(place + 1) & traits.STOP
            ):
                thing = tokens.stems[tokens.stem.item(place + 1)]
            if thing is not None:
                found.append((thing, _Figure(days.item(row), value, row, "toll" in before)))
        if not self._dated:
            self.recency = _by_toll(analysis, [f for thing, f in found if thing == "toll of dead"])
        for thing, figure in found:
            if not self._dated:
                figure = figure._replace(day=int(self.recency[source[figure.row]]))
            self._by_thing[thing].append(figure)
            self._by_row[figure.row].append((thing, figure))
        for figures in self._by_thing.values():
            figures.sort(key=lambda figure: -figure.day)
            del figures[_LATEST_MENTIONS:]


def _by_toll(analysis: Analysis, dead: list[_Figure]) -> Ints:
    """The order given, but with the sources that open on a death toll in the order of their
    tolls, since a toll rises."""
    rank, sentences = analysis.timeline.rank.copy(), analysis.sentences
    toll = np.zeros(len(rank))
    for figure in dead:
        if sentences.positions[figure.row] < _TOP:
            source = sentences.source[figure.row]
            toll[source] = max(toll[source], figure.value)
    counting = np.flatnonzero(toll)
    rank[counting[np.lexsort((rank[counting], toll[counting]))]] = np.sort(rank[counting])
    return rank
