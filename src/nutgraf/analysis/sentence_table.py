"""A cluster cut into sentences: where each is, and what kind of text."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints, Numbers, Sparse, changes, of_next, sums_by
from nutgraf.core.csr import weighted_pairs
from nutgraf.text import sections
from nutgraf.text.citations import count_cited_works
from nutgraf.text.sections import Part
from nutgraf.text.sentences import QUESTION_MARKS
from nutgraf.types.documents import Document, Section
from nutgraf.types.summary import Field, Place, Sentence


class Kind(IntEnum):
    BODY = 0
    HEADING = 1
    FURNITURE = 2
    """A sign-off, a caption or a note."""
    TITLE = 3
    """Its offsets are into its source's title. It is the first row of its source."""
    TABLE_HEADER = 4
    TABLE_ROW = 5


@dataclass(frozen=True, eq=False)
class SentenceTable:
    """An entry a sentence in every array, in reading order."""

    sources: tuple[Document, ...]
    """The cluster's documents, then one for each citance."""
    turns: list[tuple[Section, ...]]
    """For each source, its turns if it is a transcript."""
    offsets: Ints
    """For each source, where its text starts in the file that it came from."""
    source: Ints
    section: Ints
    """Index into the source's sections, or -1."""
    part: Ints
    paragraph: Ints
    start: Ints
    end: Ints
    kind: Ints

    def __len__(self) -> int:
        return len(self.source)

    def text(self, index: int) -> str:
        """The sentence, with each run of white space made one space."""
        text = self._raw_texts[index]
        # Of all white space, only " " is printable.
        return text if text.isprintable() and "  " not in text else " ".join(text.split())

    def raw_texts(self) -> Iterator[str]:
        return iter(self._raw_texts)

    @cached_property
    def _raw_texts(self) -> list[str]:
        columns = (self.source, self.start, self.end, self.is_title)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        texts = [source.text for source in self.sources]
        titles = [source.title or "" for source in self.sources]
        return [
            (titles if is_title else texts)[source][start:end]
            for source, start, end, is_title in rows
        ]

    def before(self, index: int) -> tuple[int, ...]:
        """The sentence before this one in its source's text, if there is one."""
        is_first = self.tops.item(index) == index or self.is_title.item(index - 1)
        return () if is_first else (index - 1,)

    def heading(self, index: int) -> str | None:
        if self.section[index] < 0:
            return None
        return self.sources[int(self.source[index])].sections[int(self.section[index])].heading

    def field(self, index: int) -> Field:
        return "title" if self.is_title[index] else "text"

    def place(self, index: int) -> Place:
        return Place(
            source=self.source.item(index),
            start=self.start.item(index),
            end=self.end.item(index),
            field=self.field(index),
        )

    def sentence(self, index: int) -> Sentence:
        """The sentence as users hold it, with no gain."""
        source, start, end, field = self.place(index)
        return Sentence.of(self.sources[source], start, end, self.offsets.item(source), field)

    def speaker(self, index: int) -> str | None:
        """Who says this sentence, if it is in a transcript that names them."""
        turns = self.turns[self.source.item(index)]
        place = bisect_right(turns, self.start.item(index), key=lambda turn: turn.start)
        if not place:
            return None
        return turns[place - 1].heading or None

    @cached_property
    def body(self) -> Bools:
        """The sentences of the text proper. Headings and sign-offs have entries too."""
        return self.of_kind(Kind.BODY)

    @cached_property
    def is_title(self) -> Bools:
        return self.of_kind(Kind.TITLE)

    @cached_property
    def is_on_top(self) -> Bools:
        """A title, or the heading with which a plain text opens."""
        return np.asarray(self.is_title | (self.of_kind(Kind.HEADING) & (self.positions == 0)))

    @cached_property
    def asks(self) -> Bools:
        return np.array([text.endswith(QUESTION_MARKS) for text in self._raw_texts], dtype=bool)

    @cached_property
    def in_table(self) -> Bools:
        return self.of_kind(Kind.TABLE_HEADER) | self.of_kind(Kind.TABLE_ROW)

    @cached_property
    def headers(self) -> Ints:
        """For a table's row, the row of its header, and -1 for any other."""
        rows = np.arange(len(self))
        latest_header = np.maximum.accumulate(rows * self.of_kind(Kind.TABLE_HEADER))
        return np.where(self.of_kind(Kind.TABLE_ROW), latest_header, -1)

    def of_kind(self, kind: Kind) -> Bools:
        return np.asarray(self.kind == int(kind))  # numpy is slow to take an enum

    def source_totals(self, values: Numbers) -> Floats:
        """For each sentence, the sum of these values over the sentences of its source."""
        return sums_by(self.source, values, len(self.sources))[self.source]

    def sums_by_source(self, matrix: Sparse, emphasis: Numbers) -> Sparse:
        """A row for each source: the sum of this matrix's rows for its sentences, each times its
        emphasis."""
        rows = emphasis.nonzero()[0]
        shape = (len(self.sources), len(self))
        return weighted_pairs(self.source[rows], rows, emphasis[rows], shape) @ matrix

    def in_part(self, part: Part) -> Bools:
        return np.asarray(self.part == int(part))

    @cached_property
    def tops(self) -> Ints:
        """The first sentence of each sentence's source."""
        return self.source.searchsorted(self.source)

    @cached_property
    def positions(self) -> Ints:
        """How many sentences of body text come before each sentence in its source."""
        before = self.body.cumsum() - self.body
        return np.asarray(before - before[self.tops])

    @cached_property
    def works_cited(self) -> Ints:
        """For each sentence of a citance, how many works it cites; 0 for other sentences."""
        cited = np.zeros(len(self), dtype=np.int32)
        for row in self.in_part(Part.CITANCE).nonzero()[0].tolist():
            cited[row] = count_cited_works(self.text(row))
        return cited

    @cached_property
    def emphasis(self) -> Floats:
        """How much a sentence counts as evidence: 1, or 0 outside the body text. A citance that
        lists many works says little of this one, and counts for less."""
        return np.asarray(self.body * 2.0 / np.maximum(2, self.works_cited))

    @cached_property
    def outline(self) -> tuple[Ints, list[str]]:
        """The number of each sentence's section, and the sections' headings. Where a reader found
        no sections, as in plain text, the lines that look like headings divide it."""
        is_heading = self.of_kind(Kind.HEADING) & (self.section < 0)
        starts = is_heading & ~of_next(is_heading)
        starts |= changes(self.section) | changes(self.source)
        rows = starts.nonzero()[0].tolist()
        headings = [self.text(row) if is_heading[row] else self.heading(row) or "" for row in rows]
        headings = ["" if sections.is_table_heading(heading) else heading for heading in headings]
        return starts.cumsum() - 1, headings

    @cached_property
    def titles(self) -> list[str]:
        """Each source's title, or else the heading that its text opens with, or else ''."""
        citing = set(self.source[self.in_part(Part.CITANCE)].tolist())  # theirs are of other work
        titles = [
            "" if n in citing else source.title or "" for n, source in enumerate(self.sources)
        ]
        for row in np.flatnonzero(self.is_on_top & ~self.is_title).tolist():
            source = self.source[row]
            titles[source] = titles[source] or self.text(row)
        return titles
