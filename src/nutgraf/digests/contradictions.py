"""Sentences that come again in much the same words, but with another figure or with a denial."""

from collections.abc import Iterator

import numpy as np
import regex

from nutgraf.core.arrays import Bools
from nutgraf.core.csr import count_pairs, pattern
from nutgraf.core.grouping import grouped
from nutgraf.digests.identity import is_version
from nutgraf.digests.story_text import StoryText
from nutgraf.events.tolls import differ
from nutgraf.text import traits
from nutgraf.text.numbers import Number
from nutgraf.text.sameness import CLOSELY, LOOSELY, overlaps

_TOP = 5  # sentences; deeper in two articles, like sentences are mostly of different things
_DAYS_OF_A_FIGURE = 2  # after which another article's figure may be of another occasion
_REVERSAL_WORDS = 3  # in which a statement and its denial may differ
_UNIT = regex.compile(r"[\p{Sc}%]")
_NO_MATTER = traits.STOP | traits.DIGITS | traits.NUMBER_WORD | traits.DAY | traits.SPEECH_VERB


class Wordings:
    """Some rows of a story, compared without their numbers."""

    def __init__(self, text: StoryText, wanted: Bools, numbers: list[Number]) -> None:
        self._text = text
        self._table = text.analysis.sentences
        self._tokens = tokens = text.analysis.tokens
        self._numbers = grouped((number.row, number) for number in numbers)
        self._is_word = ~tokens.has(_NO_MATTER)
        self._is_particular = tokens.has(traits.CAPITALIZED | traits.YEAR)
        self._is_particular &= ~tokens.has(traits.STOP | traits.DAY)
        kept = self._is_word & wanted[tokens.text]
        shape = (len(self._table), len(tokens.stems))
        words = pattern(count_pairs(tokens.text[kept], tokens.stem[kept], shape))
        self.alike: set[tuple[int, int]] = set()
        """Each two rows that reword one another, either way round."""
        self._resent: set[tuple[int, int]] = set()
        for block in overlaps(words, words):
            self.alike.update(block.pairs(block.is_rewording(LOOSELY)))
            self._resent.update(block.pairs(block.is_rewording(CLOSELY)))

    def contradictions(self) -> Iterator[tuple[int, int]]:
        """Each earlier row with each later one that it cannot hold beside."""
        source = self._table.source
        times = self._text.times[source]
        said = {(source.item(row), self._table.text(row)) for row, _ in self.alike}
        for earlier, later in sorted(self.alike):
            if times[earlier] >= times[later]:
                continue
            # An article that has both sentences sees no clash between them.
            both_ways = ((earlier, later), (later, earlier))
            if any((source.item(a), self._table.text(b)) in said for a, b in both_ways):
                continue
            clash = self._figures_differ(earlier, later) or self._is_denied(earlier, later)
            if clash and self._are_of_one_thing(earlier, later):
                yield earlier, later

    def is_edit(self, earlier: int, later: int) -> bool:
        """Whether the rows are in two versions of one article."""
        old, new = (self._text.articles[self._table.source[row]] for row in (earlier, later))
        return is_version(old.given, new.given)

    def _figures_differ(self, earlier: int, later: int) -> bool:
        old = self._numbers_by_context(earlier)
        new = self._numbers_by_context(later)
        return any(differ(old[context], new[context]) for context in old.keys() & new.keys())

    def _numbers_by_context(self, row: int) -> dict[tuple[object, ...], Number]:
        """By the content word on each side, and the currency or percent sign, if no other number
        of the row has the same."""
        tokens = self._tokens
        found = []
        for number in self._numbers.get(row, ()):
            sides = (
                slice(tokens.starts[row], number.start),
                slice(number.end, tokens.starts[row + 1]),
            )
            before, after = (tokens.stem[side][self._is_word[side]].tolist() for side in sides)
            units = frozenset(_UNIT.findall(self._table.text(row)))
            found.append(((tuple(before[-1:]), tuple(after[:1]), units), number))
        return {context: own[0] for context, own in grouped(found).items() if len(own) == 1}

    def _is_denied(self, earlier: int, later: int) -> bool:
        both_deny = self._tokens.texts_with(traits.NEGATION)[[earlier, later]].all()
        if both_deny or not self._text.analysis.denials.oppose(earlier, later):
            return False
        return len(self._stems(earlier) ^ self._stems(later)) <= _REVERSAL_WORDS

    def _are_of_one_thing(self, earlier: int, later: int) -> bool:
        only_earlier = self._stems(earlier, self._is_particular) - self._stems(later)
        only_later = self._stems(later, self._is_particular) - self._stems(earlier)
        if only_earlier and only_later:
            return False
        if self.is_edit(earlier, later):
            return True
        old = self._numbers.get(earlier, [])
        new = self._numbers.get(later, [])
        if len(old) != len(new) or self._text.days_between(earlier, later) > _DAYS_OF_A_FIGURE:
            return False
        # A speed or a height is of its moment, unless an agency sends its sentence out again.
        are_counts = not any(number.is_measure for number in old)
        on_top = self._table.positions[[earlier, later]].max() < _TOP
        return (earlier, later) in self._resent or bool(are_counts and on_top)

    def _stems(self, row: int, marked: Bools | None = None) -> set[int]:
        own = slice(*self._tokens.starts[row : row + 2])
        stems = self._tokens.stem[own]
        return set(np.asarray(stems if marked is None else stems[marked[own]]).tolist())
