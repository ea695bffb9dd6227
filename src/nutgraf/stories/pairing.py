"""Which sentences of a story are worth reading against one another."""

from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.claims.quantities import toll_words
from nutgraf.core.arrays import Bools, Ints
from nutgraf.core.csr import unit_rows, with_values
from nutgraf.stories.statements import Statement
from nutgraf.stories.vectors import words_held
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import tokenize

TOP, SHORT = 3, 6
"""In sentences: the top of an article, and the length of a feed's item."""
_LEAST_LIKENESS, _BOTH_NUMBERED = 0.16, 0.06
_MOST_PARTNERS = 4
_ROWS_AT_ONCE = 256


class Pairing:
    """`statements` are in order of time, with each article's together."""

    def __init__(self, statements: Sequence[Statement], language: Language) -> None:
        tokens = tokenize((statement.text for statement in statements), language)
        words, rarity = words_held(tokens)
        holders = np.bincount(words.indices, minlength=words.shape[1])
        distinctness = np.clip(np.log((len(statements) + 30) / holders.clip(1)) / 4, 0.1, 1)
        self.distinctness = dict(zip(tokens.stems, distinctness.tolist(), strict=True))
        """A word in many of the story's sentences does not show that two are on one point."""
        self._vectors = unit_rows(with_values(words, (rarity * distinctness)[words.indices]))
        self.article = _numbered([id(statement.document) for statement in statements])
        self.has_number = tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD)
        tolls = [tokens.stem_ids.get(language.stem(word), -1) for word in toll_words(language)]
        on_top = np.array([statement.position < TOP for statement in statements])
        self._is_toll = self.has_number & on_top & (tokens.count(np.isin(tokens.stem, tolls)) > 0)
        sizes = np.bincount(self.article)[self.article]
        self._in_short_item = self.has_number & (sizes <= SHORT)
        self._is_new = np.array([not statement.known for statement in statements])
        self._text = _numbered([statement.text for statement in statements])
        self._neighbours = np.roll(self._text, 1), np.roll(self._text, -1)

    def pairs(self) -> Iterator[tuple[int, int, int]]:
        """For each new sentence, the few of other articles that are most like it: the earlier row,
        the later row, and how many are more alike."""
        fresh, by_word = np.flatnonzero(self._is_new), self._vectors.T.tocsr()
        for start in range(0, len(fresh), _ROWS_AT_ONCE):
            rows = fresh[start : start + _ROWS_AT_ONCE, None]
            likeness = (self._vectors[rows[:, 0]] @ by_word).toarray()
            likeness += _BOTH_NUMBERED * (self.has_number[rows] & self.has_number)
            # Tolls are worded in too many ways to be found by their words. So are edits, and
            # the figures of short items, which are few enough to be tried all.
            likeness += _LEAST_LIKENESS * (self._is_toll[rows] & self._is_toll)
            likeness += _LEAST_LIKENESS * self.in_one_place(rows, np.arange(len(self._text)))
            likeness += _LEAST_LIKENESS * (self._in_short_item[rows] & self._in_short_item)
            own = self.article[rows]
            likeness *= (own > self.article) | ((own < self.article) & ~self._is_new)
            nearest = np.argsort(-likeness.round(6), axis=1, kind="stable")[:, :_MOST_PARTNERS]
            close = np.take_along_axis(likeness, nearest, 1) >= _LEAST_LIKENESS
            for index, rank in np.argwhere(close).tolist():
                pair = rows.item(index), nearest.item(index, rank)
                yield min(pair), max(pair), rank

    def in_one_place(self, rows: Ints | int, others: Ints | int) -> Bools:
        """Whether two different sentences stand beside the same one, as in an edited article."""
        before, after = self._neighbours
        beside = (before[rows] == before[others]) | (after[rows] == after[others])
        return np.asarray(beside & (self._text[rows] != self._text[others]))


def _numbered(keys: Sequence[object]) -> Ints:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
