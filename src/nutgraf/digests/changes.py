"""What changed in a story, and where its sources disagree.

"Was:" is a claim of our own, so it is made only of the same measure in much the same words, or of
a story's one toll. A change that is missed is still told, as news.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from nutgraf.analysis.analysis import Analysis
from nutgraf.text.numbers import Number, read_numbers
from nutgraf.analysis.sentence_table import Kind
from nutgraf.core.csr import row_products
from nutgraf.digests.article import Article, PairScores
from nutgraf.digests.identity import is_version
from nutgraf.text import traits
from nutgraf.text.lexicon import BRACKETED
from nutgraf.text.vectors import word_vectors
from nutgraf.types.documents import Cluster
from nutgraf.types.story import Pair
from nutgraf.types.summary import Sentence

_LATEST_ARTICLES = 40
_SENTENCES_READ, _TOP, _LEAD = 30, 5, 2  # of an article
_SHORTEST, _LONGEST = 5, 80  # words
_MUCH_ALIKE, _RESENT = 0.6, 0.8  # the cosine of two sentences, without their numbers
_REVERSAL_WORDS = 3  # in which a statement and its denial may differ
_SAME_EVENT_SCORE, _SAME_EVENT_DAYS, _RUNNING_TOLL_DAYS = 0.0, 2, 14
_SMALL_TOLL, _LARGEST_RISE = 5, 10
_ROUNDING = 0.12
_SAME_TIME_HOURS = 3
_UNIT = regex.compile(r"[\p{Sc}%]")


@dataclass
class Changes:
    changes: list[Pair] = field(default_factory=list)
    conflicts: list[Pair] = field(default_factory=list)
    overtaken: set[str] = field(default_factory=set)
    """The text of every sentence that a later one has corrected."""


class _Mention(NamedTuple):
    """A sentence's number or, with none, the sentence as a whole."""

    row: int
    number: Number | None


def find_changes(known: Sequence[Article], fresh: Sequence[Article], scores: PairScores) -> Changes:
    """Of a figure that moved several times, only the last step is given, and only once."""
    found = Changes()
    if len(known) + len(fresh) < 2 or not any(a.sentences for a in fresh):
        return found
    story, settled = _Story(known, fresh, scores), set()
    for last in reversed(story.mentions):
        if last in settled:
            continue
        earlier = story.on_the_same_matter(last)
        settled.update(earlier)
        if not (differing := [mention for mention in earlier if story.differ(mention, last)]):
            continue
        found.overtaken.update(story.text(m) for m in differing if story.time(m) < story.time(last))
        since = [*earlier[earlier.index(differing[-1]) + 1 :], last]
        is_conflict = story.at_about_the_same_time(differing[-1], since[0])
        is_news = all(map(story.is_fresh, since)) or (is_conflict and story.is_fresh(differing[-1]))
        pairs, pair = (
            found.conflicts if is_conflict else found.changes,
            story.pair(differing[-1], last),
        )
        if is_news and not {s.text for s in pair} & {
            s.text for given in found.changes + found.conflicts for s in given
        }:
            pairs.insert(0, pair)
    return found


class _Story:
    """The tops of a story's articles, in order of time."""

    def __init__(
        self, known: Sequence[Article], fresh: Sequence[Article], scores: PairScores
    ) -> None:
        # An article with no date, or an edit that kept its date, is later than all that was read.
        after_all = max((article.time for article in known), default=0) + 1e-6
        self._times = {article: article.time for article in (*known, *fresh)}
        for article in fresh:
            if not article.time or any(is_version(old.given, article.given) for old in known):
                self._times[article] = max(article.time, after_all)
        self._articles = sorted(self._times, key=self._times.__getitem__)[-_LATEST_ARTICLES:]
        self._fresh, self._scores = set(fresh), scores(self._articles)
        documents = tuple(replace(a.clean, id=str(n)) for n, a in enumerate(self._articles))
        cluster = Cluster(documents, language=fresh[0].language.code)
        self._parsed = parsed = Analysis.of(cluster, one_per_line=fresh[0].one_per_line)
        self._source, tokens = parsed.sentences.source, parsed.tokens
        on_top = (
            (parsed.sentences.positions < _SENTENCES_READ)
            & (parsed.lengths >= _SHORTEST)
            & (parsed.lengths < _LONGEST)
        )
        on_top &= parsed.sentences.kind != Kind.FURNITURE
        # A figure in brackets gives another one in other units.
        is_figure = ~tokens.has(traits.YEAR) & (tokens.marks & BRACKETED == 0)
        numbers = [n for n in read_numbers(tokens, parsed.language, on_top) if is_figure[n.start]]
        self._rows = np.flatnonzero(on_top)
        self._of_row = {row: [_Mention(row, None)] for row in self._rows.tolist()}
        for number in numbers:
            self._of_row[number.row].append(_Mention(number.row, number))
        self.mentions = list(chain(*self._of_row.values()))
        self._is_word = ~tokens.has(
            traits.STOP | traits.DIGITS | traits.NUMBER_WORD | traits.DAY | traits.SPEECH_VERB
        )
        words = word_vectors(tokens, self._is_word)[self._rows]
        self._cosines = dict(zip(self._of_row, row_products(words, words), strict=True))
        self._tolls = self._sole_tolls(numbers)

    def _sole_tolls(self, numbers: list[Number]) -> list[_Mention]:
        """The dead and the injured, from articles that give one figure for each. One of several may
        be a part of a whole, as in "115 passengers and six crew"."""
        parsed, by_article = self._parsed, defaultdict(list)
        is_doubtful = parsed.tokens.texts_with(traits.YEAR) | (parsed.quoted_share > 0.5)
        for number in numbers:
            is_doubtful[number.row] |= not (number.toll or number.is_measure or number.is_total)
            if number.toll in ("dead", "injured") and parsed.sentences.positions[number.row] < _TOP:
                by_article[self._source[number.row], number.toll].append(number)
        sole = (own[0] for own in by_article.values() if len({n.value for n in own}) == 1)
        return [
            _Mention(number.row, number)
            for number in sole
            if not is_doubtful[number.row]
            and f", {number.value:g}," not in parsed.sentences.text(number.row)  # an age
        ]

    def on_the_same_matter(self, last: _Mention) -> list[_Mention]:
        """The mentions of earlier articles that are of what this one is of, in order."""
        alike = self._rows[self._cosines[last.row] >= _MUCH_ALIKE].tolist()
        found = {m for row in alike for m in self._of_row[row] if self._in_same_words(m, last)}
        if last in self._tolls:
            found.update(toll for toll in self._tolls if self._is_same_toll(toll, last))
        return sorted(
            (m for m in found if self._source[m.row] < self._source[last.row]), key=lambda m: m.row
        )

    def _in_same_words(self, first: _Mention, second: _Mention) -> bool:
        """For two sentences that are much alike: whether they differ in no name and no time, and
        their numbers stand between the same words."""
        contexts = [[self._context(m) for m in self._of_row[own.row]] for own in (first, second)]
        context = self._context(first)
        if context != self._context(second) or any(own.count(context) > 1 for own in contexts):
            return False
        # Deep in two articles, like sentences are mostly of different things, and a speed or a
        # height is of its moment. Neither holds for a sentence that an agency sends out again.
        is_count = not (first.number and first.number.is_measure)
        on_top = self._parsed.sentences.positions[[first.row, second.row]].max() < _TOP
        is_resent = self._cosines[first.row][self._rows.searchsorted(second.row)] >= _RESENT
        is_news = (
            (is_resent or (is_count and on_top))
            and len(contexts[0]) == len(contexts[1])
            and self._days(first, second) <= _SAME_EVENT_DAYS
        )
        if not (is_news or is_version(self._article(first).given, self._article(second).given)):
            return False
        tokens = self._parsed.tokens
        particular = tokens.has(traits.CAPITALIZED | traits.YEAR) & ~tokens.has(
            traits.STOP | traits.DAY
        )
        (ours, our_names), (theirs, their_names) = (
            ({*tokens.stem[own]}, {*tokens.stem[own & particular]})
            for own in (tokens.text == first.row, tokens.text == second.row)
        )
        if first.number is None and len(ours ^ theirs) > _REVERSAL_WORDS:
            return False
        return not (our_names - theirs and their_names - ours)

    def _context(self, mention: _Mention) -> tuple[object, ...] | None:
        """The content word on each side of a number, with its currency or percent sign."""
        if (number := mention.number) is None:
            return None
        tokens = self._parsed.tokens
        sides = (
            slice(tokens.starts[number.row], number.start),
            slice(number.end, tokens.starts[number.row + 1]),
        )
        before, after = (tokens.stem[side][self._is_word[side]].tolist() for side in sides)
        return before[-1:], after[:1], {*_UNIT.findall(self.text(mention))}

    def _is_same_toll(self, earlier: _Mention, later: _Mention) -> bool:
        """Whether a lead gives the story's toll anew, in whatever words. Such a toll only rises,
        and a few deaths may be those of another incident, unless they are called the toll."""
        assert earlier.number and later.number
        low, high, is_total = earlier.number.value, later.number.value, later.number.is_total
        if self.at_about_the_same_time(earlier, later):
            low, high = sorted((low, high))
        return bool(
            earlier.number.toll == later.number.toll
            and 1 <= high / low <= _LARGEST_RISE
            and (is_total or low >= _SMALL_TOLL)
            and self._parsed.sentences.positions[later.row] < _LEAD
            and self._days(earlier, later) <= (_RUNNING_TOLL_DAYS if is_total else _SAME_EVENT_DAYS)
            and self._scores[self._source[earlier.row], self._source[later.row]]
            >= _SAME_EVENT_SCORE
        )

    def differ(self, first: _Mention, second: _Mention) -> bool:
        """Whether two mentions of one matter cannot both hold. A round number holds for those near
        it, and an article that has both sentences sees no clash between them."""
        if any(
            self.text(a) in self._article(b).statements
            for a, b in ((first, second), (second, first))
        ):
            return False
        if not (first.number and second.number):
            both_deny = self._parsed.tokens.texts_with(traits.NEGATION)[
                [first.row, second.row]
            ].all()
            return self._parsed.denials.oppose(first.row, second.row) and not both_deny
        low, high = sorted((first.number.value, second.number.value))
        is_round = high >= 100 and not (low % 10 and high % 10)
        return high > low * (1 + _ROUNDING * is_round)

    def at_about_the_same_time(self, first: _Mention, second: _Mention) -> bool:
        """Whether the second cannot be taken for an update of the first."""
        earlier, later = self._article(first).given, self._article(second).given
        came_later = self.time(second) > self._article(second).time and not self.is_fresh(first)
        if came_later or is_version(earlier, later):
            return False
        hours = 24 * self._days(first, second)
        if earlier.published and later.published:
            corrects_itself = hours > 0 and earlier.source and earlier.source == later.source
            return hours <= _SAME_TIME_HOURS and not corrects_itself
        return earlier.date == later.date

    def pair(self, *mentions: _Mention) -> Pair:
        table = self._parsed.sentences
        earlier, later = (
            Sentence.of(self._article(m).clean, table.start.item(m.row), table.end.item(m.row))
            for m in mentions
        )
        return earlier, later

    def text(self, mention: _Mention) -> str:
        return self._parsed.sentences.text(mention.row)

    def time(self, mention: _Mention) -> float:
        return self._times[self._article(mention)]

    def is_fresh(self, mention: _Mention) -> bool:
        return self._article(mention) in self._fresh

    def _article(self, mention: _Mention) -> Article:
        return self._articles[self._source.item(mention.row)]

    def _days(self, first: _Mention, second: _Mention) -> float:
        return abs(self.time(second) - self.time(first)) if self._article(first).time else 0
