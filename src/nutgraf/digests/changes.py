"""What in a story is out of date, what changed, and where its sources disagree.

"Was:" is a claim of our own, so it is made only of an event's toll, and of an article's edit. Any
other correction is told as plain news, and what it corrects is left out.

`analysis/cues/figures.py` finds outdated counts too, but as a fault that a summary may tolerate.
What is `overtaken` here is barred outright, and may be a title or a statement with no figure.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.sentence_table import Kind
from nutgraf.core.arrays import Bools, Floats, mask_of
from nutgraf.core.grouping import grouped
from nutgraf.digests.contradictions import Wordings
from nutgraf.digests.story_text import StoryText
from nutgraf.events import tolls
from nutgraf.text import traits
from nutgraf.text.lexicon import BRACKETED
from nutgraf.text.numbers import Number, read_numbers
from nutgraf.types.story import Pair

# What is compared is bounded, since the time grows with its square.
_LATEST_ARTICLES = 40
_SENTENCES_READ = 30
_LONGEST = 80  # words
_SHORTEST = 5  # words, with fewer of which any two sentences are alike
_LEAD = 2  # sentences, in which a report gives its toll
_TOP = 5  # sentences, in which it would give another
_KINDS = ("dead", "injured")  # the missing and the displaced are counted in too many ways
# Pair scores. Leaving a sentence out takes less than a claim does.
_SAME_EVENT = 0.0
_SURELY_SAME_EVENT = 2.0
_ALIKE_REPORTS = 4.5
_SAME_TIME_HOURS = 3  # within which an outlet may simply not have heard yet


class Claims(NamedTuple):
    changes: tuple[Pair, ...]
    conflicts: tuple[Pair, ...]


class _Step(NamedTuple):
    """Two rows that give one thing differently."""

    earlier: int
    later: int
    is_conflict: bool
    """Whether neither can be taken for an update of the other."""


class Changes:
    """`scores` has the pair scores of the story's articles."""

    def __init__(self, text: StoryText, scores: Floats) -> None:
        self._text = text
        self._scores = scores
        self._table = table = text.analysis.sentences
        self._source = table.source
        tokens = text.analysis.tokens
        lengths = text.analysis.lengths
        compared = (table.positions < _SENTENCES_READ) & ~table.of_kind(Kind.FURNITURE)
        compared &= (lengths >= _SHORTEST) & (lengths < _LONGEST)
        compared |= table.is_title
        compared &= np.isin(table.source, text.times.argsort(kind="stable")[-_LATEST_ARTICLES:])
        self._compared = compared
        # A figure in brackets gives another one in other units.
        is_figure = ~tokens.has(traits.YEAR) & (tokens.marks & BRACKETED == 0)
        numbers = read_numbers(tokens, text.analysis.language, compared)
        self._numbers = [number for number in numbers if is_figure[number.start]]
        self._in_lead = table.is_title | text.top(_LEAD)

    @cached_property
    def _wordings(self) -> Wordings:
        return Wordings(self._text, self._compared, self._numbers)

    @cached_property
    def _contradictions(self) -> list[tuple[int, int]]:
        has_several = len(self._text.articles) > 1
        return list(self._wordings.contradictions()) if has_several else []

    @cached_property
    def overtaken(self) -> Bools:
        """The rows that a later one has corrected."""
        overtaken = mask_of([earlier for earlier, _ in self._contradictions], len(self._table))
        if not self._text.analysis.language.tolls:
            return overtaken | self.with_earlier_figures
        is_current = self._in_lead & tolls.of_this_event(self._text.analysis.tokens)
        leads = [n for n in self._numbers if is_current[n.row] and not n.is_measure]
        stated = [number for number in leads if number.toll in _KINDS]
        # Once one report has called a number the toll, it is known in any words.
        kinds = {number.value: number.toll for number in stated}
        for number in leads:
            toll = number._replace(toll=number.toll or kinds.get(number.value))
            overtaken[number.row] |= any(self._overtakes(other, toll) for other in stated)
        return overtaken

    def _overtakes(self, later: Number, earlier: Number) -> bool:
        if self._time(later.row) == self._time(earlier.row):
            in_one_text = self._source[later.row] == self._source[earlier.row]
            in_one_text &= not self._table.is_title[earlier.row]
            comes_after = later.value > earlier.value and not in_one_text
        else:
            comes_after = self._time(later.row) > self._time(earlier.row)
        return bool(
            comes_after
            and tolls.differ(earlier, later)
            and tolls.may_update(earlier, later, self._text.days_between(earlier.row, later.row))
            and self._score(earlier.row, later.row) >= _SAME_EVENT
        )

    @cached_property
    def with_figures(self) -> set[int]:
        """The sources that give a figure in their lead."""
        return {self._source.item(n.row) for n in self._numbers if self._in_lead[n.row]}

    @cached_property
    def with_earlier_figures(self) -> Bools:
        """In a language with no words for tolls, any figure may be one. These are the rows with a
        figure that the latest report to give any lacks, if it has one of its own instead."""
        found = np.zeros(len(self._table), dtype=bool)
        leads = [number for number in self._numbers if self._in_lead[number.row]]
        if self._text.analysis.language.tolls or not leads:
            return found
        values = grouped((self._source.item(number.row), number.value) for number in leads)
        last = max(leads, key=lambda number: self._time(number.row)).row
        latest = set(values[self._source.item(last)])
        for number in leads:
            found[number.row] |= (
                self._time(number.row) < self._time(last)
                and number.value not in latest
                and not latest.issubset(values[self._source.item(number.row)])
            )
        return found

    def claims(self, told: set[str]) -> Claims:
        """The changes and the conflicts. Of a figure that moved several times, only the last step
        is given, and with a sentence that is `told` if there is a choice."""
        changes: list[Pair] = []
        conflicts: list[Pair] = []
        used: set[str] = set()
        for earlier, later, is_conflict in [*self._toll_steps(told), *self._edits()]:
            pair = (self._table.sentence(earlier), self._table.sentence(later))
            if used.isdisjoint(sentence.text for sentence in pair):
                (conflicts if is_conflict else changes).append(pair)
                used.update(sentence.text for sentence in pair)
        return Claims(tuple(changes), tuple(conflicts))

    def _edits(self) -> list[_Step]:
        is_news = ~self._text.is_read & ~self.overtaken
        latest_first = sorted(self._contradictions, key=lambda pair: -self._time(pair[0]))
        return [
            _Step(earlier, later, is_conflict=False)
            for earlier, later in latest_first
            if is_news[later] and self._wordings.is_edit(earlier, later)
        ]

    def _toll_steps(self, told: set[str]) -> list[_Step]:
        is_fresh = self._text.is_fresh
        steps = []
        for counts in grouped((toll.toll, toll) for toll in self._sole_tolls()).values():
            counts.sort(key=lambda toll: self._time(toll.row))
            highest = max(counts, key=lambda toll: toll.value)
            agreeing = [toll for toll in counts if not tolls.differ(toll, highest)]
            if not all(is_fresh[toll.row] for toll in agreeing):  # the reader has had it
                continue
            if not any(self._in_lead[toll.row] for toll in agreeing):
                continue
            last = max(agreeing, key=lambda toll: self._table.text(toll.row) in told)
            lower = [t for t in counts if t not in agreeing and self._is_same_toll(t, last)]
            if not lower:
                continue
            before = max(lower, key=lambda toll: toll.value)
            if self._at_about_the_same_time(before.row, last.row):
                first, second = sorted((before.row, last.row), key=self._time)
                steps.append(_Step(first, second, is_conflict=True))
            elif self._time(before.row) < self._time(last.row):
                steps.append(_Step(before.row, last.row, is_conflict=False))
        return steps

    def _sole_tolls(self) -> list[Number]:
        """The dead and the injured, from articles that give one figure for each. One of several may
        be a part of a whole, as in "115 passengers and six crew", though a title has the whole."""
        stated = [n for n in self._numbers if self._table.positions[n.row] < _TOP]
        if len(self._text.articles) < 2 or not any(number.toll for number in stated):
            return []
        is_doubtful = self._doubtful_rows(stated)
        by_article = grouped(((self._source[n.row], n.toll), n) for n in stated if n.toll in _KINDS)
        found = (self._sole_toll_of(own, is_doubtful) for own in by_article.values())
        return [toll for toll in found if toll]

    def _doubtful_rows(self, numbers: list[Number]) -> Bools:
        """Those that name a year, are quoted, or have a figure that may be taken for a toll, as in
        "Ann Holm, 52, was killed" or "she and seven others died"."""
        analysis = self._text.analysis
        is_doubtful = analysis.tokens.texts_with(traits.YEAR) | (analysis.quoted_share > 0.5)
        for number in numbers:
            is_age = bool(number.toll) and f", {number.value:g}," in self._table.text(number.row)
            is_known = number.toll or number.is_measure or number.is_total
            is_a_part = bool(number.toll) and self._word_after(number) in ("other", "others")
            is_doubtful[number.row] |= is_age or is_a_part or not is_known
        return np.asarray(is_doubtful)

    def _word_after(self, number: Number) -> str:
        tokens = self._text.analysis.tokens
        is_last = tokens.ends_a_text[number.end - 1]
        return "" if is_last else tokens.folded[tokens.form[number.end]]

    def _sole_toll_of(self, own: list[Number], is_doubtful: Bools) -> Number | None:
        """One article's highest figure of a kind, if its title has it or it gives no other."""
        is_title = self._table.is_title
        highest = max(number.value for number in own)
        agreeing = [number for number in own if number.value == highest]
        is_whole = agreeing == own or any(is_title[number.row] for number in agreeing)
        sure = [number for number in agreeing if not is_doubtful[number.row]]
        return min(sure, key=lambda number: is_title[number.row]) if sure and is_whole else None

    def _is_same_toll(self, lower: Number, higher: Number) -> bool:
        score = self._score(lower.row, higher.row)
        are_alike = score >= _ALIKE_REPORTS or (lower.row, higher.row) in self._wordings.alike
        days = self._text.days_between(lower.row, higher.row)
        is_update = tolls.surely_updates(lower, higher, days, are_alike=are_alike)
        return score >= _SURELY_SAME_EVENT and is_update

    def _at_about_the_same_time(self, first: int, second: int) -> bool:
        """Whether neither row can be taken for an update of the other."""
        one, other = (self._text.articles[self._source[row]] for row in (first, second))
        came_later = self._time(second) > other.time and not self._text.is_fresh[first]
        if came_later or self._wordings.is_edit(first, second):
            return False
        if not (one.given.published and other.given.published):
            return bool(one.given.date == other.given.date)
        hours = 24 * self._text.days_between(first, second)
        corrects_itself = hours > 0 and one.outlet == other.outlet
        return hours <= _SAME_TIME_HOURS and not corrects_itself

    def _time(self, row: int) -> float:
        return float(self._text.times[self._source[row]])

    def _score(self, row: int, other: int) -> float:
        if self._source[row] == self._source[other]:
            return np.inf
        return float(self._scores[self._source[row], self._source[other]])
