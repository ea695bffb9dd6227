"""When two sentences say the same. Every part of nutgraf asks this module, for one of four grades.

- A *duplicate* is the same text but for capitals: `duplicate_key`.
- A *copy* has the same words in the same order: `copy_key`.
- A *rewording* has much the same content words: `Overlap.is_rewording`.
- A *retelling* has many of the other's content words, and perhaps more: `Overlap.is_retelling`.

The last two look only at which words occur, so ask `Denials` whether one of them denies the other.

The digest compares in three more ways: a sentence with all that is told already
(`repeats_more_than`, `restates_more_than`), words by their `word_families`, and whole texts by
their `passages`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse
from nutgraf.core.csr import held_by, row_sizes
from nutgraf.text.languages import Language
from nutgraf.text.traits import NEGATION
from nutgraf.text.words import find_words

CLOSELY = 0.85
"""The cosine from which a reader takes two sentences for one."""
LOOSELY = 0.6
"""The cosine from which two sentences are of one fact, though they may give it differently."""

_FEWEST_RETOLD = 5  # words; four may do no more than name the story
_FILLER = 0.007  # the share of everyday text from which a word says nothing: "the", not "after"
_SIGN = regex.compile(r"[\p{Sc}%?？؟]|(?<!\w)[-−+](?=\d)")
_ROWS_AT_ONCE = 256
_FAMILY_LETTERS = 5  # by which "Florida" and "Floridians" are one word
_COPY_SHARE = 0.8  # of a text's passages; an outlet adds a line or two to an agency's text
_PASSAGE_END = re.compile(r"[.!?]\s|[。！？\n]")


def duplicate_key(sentence: str) -> str:
    return sentence.casefold()


def copy_key(sentence: str, language: Language) -> tuple[str, ...]:
    """The same for two sentences with the same words and signs, however they are written, and even
    if "police said" has moved to the other end.

    One word can be the news, as "rumours" or "not" is, so nothing looser will do for what was read.
    """
    spelled_out = _SIGN.sub(lambda sign: f" sign{ord(sign[0])} ", sentence)
    fillers = _fillers(language)
    words = [
        str(language.numbers.get(word, word))
        for word in find_words(language.fold(spelled_out))
        if word not in fillers
    ]
    first = words.index(min(words)) if words else 0
    return (*words[first:], *words[:first])


def keys_of_read(sentences: Iterable[str], language: Language) -> set[tuple[str, ...]]:
    """The `copy_key` of each. Whoever has read "X, police said" has read X too."""
    texts = set(sentences)
    if attribution := language.attribution:
        texts |= {attribution.sub("", language.fold(text)) for text in texts}
    return {copy_key(text, language) for text in texts}


@cache
def _fillers(language: Language) -> set[str]:
    words = list(language.stop_words)
    facts = zip(words, language.everyday_frequencies(words), language.traits_of(words), strict=True)
    return {word for word, share, kinds in facts if share > _FILLER and not kinds & NEGATION}


class Overlap(NamedTuple):
    """Pairs of sentences that share content words. Each array has an entry for each pair."""

    first: Ints
    second: Ints
    shared: Floats
    first_size: Ints
    second_size: Ints

    def is_rewording(self, cosine: float) -> Bools:
        return np.asarray(self.shared >= cosine * np.sqrt(self.first_size * self.second_size))

    def is_retelling(self, share: float | Floats) -> Bools:
        """Whether this share of the shorter one's words is in the other."""
        shorter = np.minimum(self.first_size, self.second_size)
        return np.asarray(self.shared >= np.maximum(_FEWEST_RETOLD, share * shorter))

    def shares_more_than(self, share: float) -> Bools:
        """Of the shorter one's words, however few those are."""
        return np.asarray(self.shared > share * np.minimum(self.first_size, self.second_size))

    def pairs(self, wanted: Bools) -> list[tuple[int, int]]:
        return list(zip(self.first[wanted].tolist(), self.second[wanted].tolist(), strict=True))


def overlaps(first: Sparse, second: Sparse) -> Iterator[Overlap]:
    """Of each row of one matrix with each of the other, a block at a time to bound the memory.

    Both are sentences by content words, 0 or 1."""
    by_word = second.T.tocsr()
    first_sizes = row_sizes(first)
    second_sizes = row_sizes(second)
    for start in range(0, first.shape[0], _ROWS_AT_ONCE):
        block = first if first.shape[0] <= _ROWS_AT_ONCE else first[start : start + _ROWS_AT_ONCE]
        shared = block @ by_word
        rows = start + np.arange(shared.shape[0]).repeat(row_sizes(shared))
        others = shared.indices
        yield Overlap(rows, others, shared.data, first_sizes[rows], second_sizes[others])


def rewordings(first: Sparse, second: Sparse, cosine: float) -> list[tuple[int, int]]:
    """Each row of one matrix with each row of the other that rewords it, in order."""
    blocks = overlaps(first, second)
    return sorted(pair for block in blocks for pair in block.pairs(block.is_rewording(cosine)))


def repeats_more_than(share: float, words: Sparse, said: Bools) -> Bools:
    """For each row of `words`, whether more than this share of its words are in the `said` rows."""
    is_said = held_by(words, np.flatnonzero(said))
    return np.asarray(words @ is_said > share * row_sizes(words))


def restates_more_than(share: float, words: Sparse, said: Bools) -> Bools:
    """For each row of `words`, whether it has more than this share of the `said` rows' words."""
    is_said = held_by(words, np.flatnonzero(said))
    return np.asarray(words @ is_said > share * is_said.sum())


def word_families(stems: Sequence[str]) -> Ints:
    """A number for each stem, which is the same for those that begin alike."""
    return np.unique([stem[:_FAMILY_LETTERS] for stem in stems], return_inverse=True)[1]


def passages(text: str) -> set[str]:
    """Roughly its sentences, found without knowing its language."""
    return {" ".join(part.split()) for part in _PASSAGE_END.split(f"{text} ")} - {""}


def is_mostly_copied(own: set[str], other: set[str]) -> bool:
    """Whether most of one text's `passages` are in another's."""
    return len(own & other) >= _COPY_SHARE * len(own)
