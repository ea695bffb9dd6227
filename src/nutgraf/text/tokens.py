"""Text to arrays of integer ids. After one look-up for each chunk, all is array indexing."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.text.languages import Language
from nutgraf.text.lexicon import Lexicon, borrow_lexicon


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
    def ends_a_text(self) -> Bools:
        return np.concatenate((~self.continues, [True]))[: len(self.text)]

    @cached_property
    def starts(self) -> Ints:
        """Where each text's tokens begin, and where the last one's end."""
        return self.text.searchsorted(np.arange(len(self.chunk_counts) + 1))

    @cached_property
    def sizes(self) -> Ints:
        """How many tokens each text has."""
        return np.asarray(self.starts[1:] - self.starts[:-1])

    def count(self, marked: Bools) -> Ints:
        """For each text, how many of its tokens are marked."""
        return np.bincount(self.text[marked], minlength=len(self.chunk_counts))

    def texts_with(self, traits: int) -> Bools:
        """Which texts have a token with any of these traits."""
        return (self._traits_of_texts & traits).astype(bool)

    @cached_property
    def _traits_of_texts(self) -> Ints:
        joined = np.zeros(len(self.sizes), dtype=np.int32)
        filled = self.sizes.nonzero()[0]
        joined[filled] = np.bitwise_or.reduceat(self.traits, self.starts[filled])
        return joined

    def has(self, traits: int) -> Bools:
        """Which tokens have any of these traits."""
        return (self.traits & traits).astype(bool)


def tokenize(texts: Iterable[str], language: Language) -> Tokens:
    with borrow_lexicon(language) as lexicon:
        stream = array("q")
        chunk_counts = []
        chunk_id = lexicon.chunk_ids.__getitem__
        for text in texts:
            chunks = text.split()
            chunk_counts.append(len(chunks))
            stream.fromlist(list(map(chunk_id, chunks)))
        lexicon.analyse_new_chunks()
        return _expand(np.asarray(stream), np.array(chunk_counts, dtype=int), lexicon)


def _expand(chunk: Ints, chunk_counts: Ints, lexicon: Lexicon) -> Tokens:
    """A chunk holds any number of tokens: "--" none, "well-known" two."""
    after = _pick(lexicon.chunk_starts, chunk + 1)
    size = after - _pick(lexicon.chunk_starts, chunk)
    ends = size.cumsum()
    places = (after - ends).repeat(size)
    places += np.arange(len(places))
    form = _pick(lexicon.chunk_forms, places)
    marks = _pick(lexicon.chunk_marks, places)
    # A chunk with no word, such as a dash, leaves its marks on the token before it.
    for at in (size == 0).nonzero()[0].tolist():
        if end := ends.item(at):
            marks[end - 1] |= lexicon.bare_marks[chunk.item(at)]

    stem = _pick(lexicon.stem, form)
    distinct = stem[_first_occurrences(stem, len(lexicon.stems))]
    renumbered = np.empty(len(lexicon.stems), dtype=np.intp)
    renumbered[distinct] = np.arange(len(distinct))
    stem = renumbered[stem]
    spelled = _first_occurrences(_pick(lexicon.spelling, form), len(lexicon.forms))
    everyday = np.bincount(stem[spelled], _pick(lexicon.everyday, form[spelled]), len(distinct))
    return Tokens(
        forms=lexicon.forms,
        folded=lexicon.folded,
        stems=list(map(lexicon.stems.__getitem__, distinct.tolist())),
        everyday=np.maximum(everyday, 1e-7),
        form=form,
        stem=stem,
        text=np.arange(len(chunk_counts)).repeat(chunk_counts).repeat(size),
        traits=_pick(lexicon.traits, form),
        marks=marks,
        chunk_counts=chunk_counts,
    )


def _pick(table: "array[Any]", ids: Ints) -> Ints:
    return np.frombuffer(table, table.typecode)[ids]


def _first_occurrences(ids: Ints, size: int) -> Ints:
    """Where each distinct id below `size` first stands, in rising order. Linear, unlike a sort."""
    places = np.arange(len(ids))
    first = np.empty(size, dtype=np.intp)
    first[ids] = len(ids)
    np.minimum.at(first, ids, places)
    return np.asarray(first[ids] == places).nonzero()[0]
