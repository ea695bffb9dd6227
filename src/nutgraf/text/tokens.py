"""Text to arrays of integer ids. After one look-up for each chunk, all is array indexing."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.text.languages import Language
from nutgraf.text.lexicon import BRACKETED, CLOSES, OPENS, PAUSES, Lexicon, borrow_lexicon


@dataclass(frozen=True)
class Tokens:
    """The words of some texts. The arrays from `form` to `marks` have an entry a token."""

    forms: list[str]
    """Words as written, among them some that these texts lack."""
    folded: list[str]
    """The same in lower case."""
    stems: list[str]
    """These texts' stems, in order of first occurrence."""
    everyday: Floats
    """For each stem, the share of ordinary text made up of its forms that occur here."""
    form: Ints
    stem: Ints
    text: Ints
    traits: Ints
    marks: Ints
    chunk_counts: Ints
    """`len(text.split())` for each text."""

    @cached_property
    def stem_ids(self) -> dict[str, int]:
        return dict(zip(self.stems, range(len(self.stems)), strict=True))

    @cached_property
    def continues(self) -> Bools:
        """Whether the token after each one, but the last, is in the same text."""
        return np.asarray(self.text[:-1] == self.text[1:])

    @cached_property
    def starts(self) -> Ints:
        """Where each text's tokens begin, and where the last one's end."""
        return np.searchsorted(self.text, np.arange(len(self.chunk_counts) + 1))

    def count(self, marked: Bools) -> Ints:
        """For each text, how many of its tokens are marked."""
        return np.bincount(self.text[marked], minlength=len(self.chunk_counts))

    def texts_with(self, traits: int) -> Bools:
        """Which texts have a token with any of these traits."""
        return np.asarray(self._traits_of_texts & traits != 0)

    @cached_property
    def _traits_of_texts(self) -> Ints:
        joined = np.bitwise_or.reduceat(np.append(self.traits, 0), self.starts[:-1])
        return np.asarray(joined * (np.diff(self.starts) > 0))

    def has(self, traits: int) -> Bools:
        """Which tokens have any of these traits."""
        return np.asarray(self.traits & traits != 0)


def tokenize(texts: Iterable[str], language: Language) -> Tokens:
    with borrow_lexicon(language) as lexicon:
        stream, chunk_counts = array("i"), []
        chunk_id = lexicon.chunk_ids.__getitem__
        for text in texts:
            chunks = text.split()
            chunk_counts.append(len(chunks))
            stream.fromlist(list(map(chunk_id, chunks)))
        lexicon.analyse_new_chunks()
        return _expand(np.asarray(stream), np.array(chunk_counts, dtype=np.int32), lexicon)


def _expand(chunk: Ints, chunk_counts: Ints, lexicon: Lexicon) -> Tokens:
    """A chunk holds any number of tokens: "--" none, "well-known" two."""
    after = np.take(lexicon.chunk_starts, chunk + 1)
    size = after - np.take(lexicon.chunk_starts, chunk)
    ends = np.cumsum(size, dtype=np.int32)
    places = np.repeat(after - ends, size) + np.arange(size.sum(), dtype=np.int32)
    form = np.take(lexicon.chunk_forms, places)

    marks, chunk_marks = np.zeros(len(form), dtype=np.int8), np.take(lexicon.chunk_marks, chunk)
    marks[(ends - size)[size > 0]] = chunk_marks[size > 0] & (OPENS | BRACKETED)
    closing = (ends > 0) & (chunk_marks & (CLOSES | PAUSES) > 0)
    np.bitwise_or.at(marks, ends[closing] - 1, chunk_marks[closing] & (CLOSES | PAUSES))

    stem = np.take(lexicon.stem, form)
    distinct = stem[_first_occurrences(stem)]
    renumbered = np.empty(len(lexicon.stems), dtype=np.int32)
    renumbered[distinct] = np.arange(len(distinct))
    stem = renumbered[stem]
    spelled = _first_occurrences(np.take(lexicon.spelling, form))
    everyday = np.bincount(stem[spelled], np.take(lexicon.everyday, form[spelled]), len(distinct))
    return Tokens(
        forms=lexicon.forms,
        folded=lexicon.folded,
        stems=list(map(lexicon.stems.__getitem__, distinct.tolist())),
        everyday=np.maximum(everyday, 1e-7),
        form=form,
        stem=stem,
        text=np.repeat(np.repeat(np.arange(len(chunk_counts), dtype=np.int32), chunk_counts), size),
        traits=np.take(lexicon.traits, form),
        marks=marks,
        chunk_counts=chunk_counts,
    )


def _first_occurrences(ids: Ints) -> Ints:
    """Where each distinct id first stands, in rising order. Linear, unlike `np.unique`."""
    places = np.arange(len(ids), dtype=np.int32)
    first = np.empty(ids.max(initial=0) + 1, dtype=np.int32)
    first[ids] = len(ids)
    np.minimum.at(first, ids, places)
    return np.flatnonzero(first[ids] == places)
