"""A cluster cut into sentences: where each is, and what kind of text."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from nutgraf.analysis.articles.boilerplate import without_boilerplate
from nutgraf.analysis.genres import SHORT_TEXTS, TRANSCRIPT, Genre
from nutgraf.core.arrays import (
    Bools,
    Floats,
    Ints,
    Numbers,
    Sparse,
    changes,
    of_next,
    read_only,
    sums_by,
)
from nutgraf.core.csr import count_pairs
from nutgraf.text import sections
from nutgraf.text.citations import count_cited_works
from nutgraf.text.furniture import is_closing, is_furniture
from nutgraf.text.languages import Language
from nutgraf.text.layout import Span, lines
from nutgraf.text.sections import Part
from nutgraf.text.sentences import is_terminated, split_paragraphs
from nutgraf.text.tables import tables_of
from nutgraf.text.turns import turns_of
from nutgraf.types.documents import Cluster, Document, Message, Paper, Section
from nutgraf.types.summary import Sentence

_LONGEST_HEADING = 160
_FEWEST_FOR_A_LOOP = 3


class Kind(IntEnum):
    BODY = 0
    HEADING = 1
    FURNITURE = 2


_BODY, _HEADING = int(Kind.BODY), int(Kind.HEADING)  # numpy is slow to take an enum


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
        source = self.sources[self.source.item(index)]
        text = source.text[self.start.item(index) : self.end.item(index)]
        # Of all white space, only " " is printable.
        return text if text.isprintable() and "  " not in text else " ".join(text.split())

    def raw_texts(self) -> Iterator[str]:
        spans = zip(self.source.tolist(), self.start.tolist(), self.end.tolist(), strict=True)
        return (self.sources[source].text[start:end] for source, start, end in spans)

    def before(self, index: int) -> tuple[int, ...]:
        """The sentence before this one in its source, if there is one."""
        return (index - 1,) if self.tops.item(index) != index else ()

    def heading(self, index: int) -> str | None:
        if self.section[index] < 0:
            return None
        return self.sources[int(self.source[index])].sections[int(self.section[index])].heading

    def sentence(self, index: int) -> Sentence:
        """The sentence as users hold it, with no gain."""
        source, span = self.source.item(index), (self.start.item(index), self.end.item(index))
        return Sentence.of(self.sources[source], *span, self.offsets.item(source))

    def speaker(self, index: int) -> str | None:
        """Who says this sentence, if it is in a transcript that names them."""
        turns = self.turns[self.source.item(index)]
        place = bisect_right(turns, self.start.item(index), key=lambda turn: turn.start)
        return turns[place - 1].heading or None if place else None

    @cached_property
    def body(self) -> Bools:
        """The sentences of the text proper. Headings and sign-offs have entries too."""
        return np.asarray(self.kind == _BODY)

    def source_totals(self, values: Numbers) -> Floats:
        """For each sentence, the sum of these values over the sentences of its source."""
        return sums_by(self.source, values, len(self.sources))[self.source]

    def rows_by_source(self, matrix: Sparse) -> Sparse:
        """A row for each source: the sum of this matrix's rows for its sentences of body text."""
        body = self.body.nonzero()[0]
        return count_pairs(self.source[body], body, (len(self.sources), len(self))) @ matrix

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
        is_heading = (self.kind == _HEADING) & (self.section < 0)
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
        on_top = (self.kind == _HEADING) & (self.positions == 0)
        for row in on_top.nonzero()[0].tolist():
            source = self.source[row]
            titles[source] = titles[source] or self.text(row)
        return titles


def cut(cluster: Cluster, language: Language, genre: Genre, *, one_per_line: bool) -> SentenceTable:
    citing = tuple(
        Document(c.source, c.text, c.title, source=c.name or c.source, url=c.url)
        for c in cluster.citances or ()
    )
    sources = cluster.documents + citing
    rows = array("q")
    paragraph, by_line = 0, genre is SHORT_TEXTS and len(sources) == 1
    items = [d for d in cluster.documents if (d.url and d.source) or isinstance(d, Message | Paper)]
    cleaned = {document.id: document for document in without_boilerplate(items)}
    readable = [*(cleaned.get(d.id, d) for d in cluster.documents), *citing]
    turns = list(map(turns_of, readable))
    for number, source in enumerate(readable):
        text, is_citance = source.text, number >= len(cluster.documents)
        is_mail = isinstance(source, Message) and not one_per_line
        tables = {table.section for table in tables_of(source)}
        judged = not (one_per_line or is_citance)
        for index, section, part in _sections(source, turns[number], genre.scholarly):
            role = int(Part.CITANCE if is_citance else part)
            is_note = section.heading in (sections.FOOTNOTES, sections.ASIDES)
            is_note = is_note or index in tables
            for spans in _units(text, section, language, one_per_line or index in tables, by_line):
                paragraph += 1
                for start, end in spans:
                    if genre.scholarly and (label := sections.RUN_IN_LABEL.match(text, start, end)):
                        start = label.end()
                    kind = _kind(text[start:end], len(spans) == 1, language) if judged else _BODY
                    if is_note or (is_mail and is_closing(text, spans[0][0], spans[-1][1])):
                        kind = Kind.FURNITURE
                    rows.fromlist([number, index, role, paragraph, start, end, kind])
    offsets = [0] * len(cluster.documents) + [citance.offset for citance in cluster.citances or ()]
    table = SentenceTable(
        sources, turns, np.array(offsets), *np.asarray(rows).reshape(-1, 7).T.copy()
    )
    sizes = np.bincount(table.kind, table.end - table.start, _HEADING + 1)
    # In notes, a list or a review, the bare lines are the text.
    if genre.informal or sizes[_HEADING] > 2 * sizes[_BODY]:
        table.kind[table.kind == Kind.HEADING] = Kind.BODY
    if genre.informal and not (table.kind == _BODY).any():  # a message may be no more than "OK"
        table.kind[:] = _BODY
    if genre is TRANSCRIPT:  # a transcriber fills a silence with one phrase, over and over
        uses = Counter(table.raw_texts())
        loops = np.array([uses[text] >= _FEWEST_FOR_A_LOOP for text in table.raw_texts()], bool)
        table.kind[loops & ~loops.all()] = Kind.FURNITURE
    read_only(table.source, table.start, table.end, table.kind, table.body, table.positions)
    return table


def _sections(
    source: Document, turns: tuple[Section, ...], paper: bool
) -> Iterator[tuple[int, Section, Part]]:
    if turns:
        yield from ((-1, turn, Part.OTHER) for turn in turns)
        return
    if not source.sections:
        yield -1, Section("", 0, len(source.text)), Part.OTHER
    for index, part in enumerate(sections.classify(source.sections)):
        # In a news story or a report, "Funding" is a subject like any other.
        if part is not Part.DROPPED:
            yield index, source.sections[index], part
        elif not (paper or sections.is_paper(source.sections)):
            yield index, source.sections[index], Part.OTHER


def _units(
    text: str, section: Section, language: Language, one_per_line: bool, by_line: bool
) -> Iterator[list[Span]]:
    if one_per_line:
        return ([line] for line in lines(text, section.start, section.end))
    if by_line:  # each line is a text of its own, and so one paragraph
        return (
            spans
            for line in lines(text, 0, len(text))
            for spans in split_paragraphs(text, language, *line)
        )
    return split_paragraphs(text, language, section.start, section.end)


def _kind(sentence: str, alone: bool, language: Language) -> int:
    if is_furniture(sentence):
        return Kind.FURNITURE
    heading = alone and len(sentence) < _LONGEST_HEADING and not is_terminated(sentence)
    return Kind.HEADING if heading and language.has_full_stops else _BODY
