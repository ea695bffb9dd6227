"""Cutting a cluster into its table of sentences."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.genres import SHORT_TEXTS, TRANSCRIPT, Genre
from nutgraf.analysis.sentence_table import Kind, SentenceTable
from nutgraf.core.arrays import Ints, read_only
from nutgraf.text import sections
from nutgraf.text.furniture import is_closing, is_furniture
from nutgraf.text.languages import Language
from nutgraf.text.layout import Span, lines
from nutgraf.text.sections import Part
from nutgraf.text.sentences import is_terminated, split_paragraphs
from nutgraf.text.tables import tables_of
from nutgraf.text.titles import title_span
from nutgraf.text.turns import turns_of
from nutgraf.types.documents import Cluster, Document, Message, Section

_LONGEST_HEADING = 160  # characters
# A transcriber fills a silence with one phrase, over and over.
_FEWEST_COPIES_IN_A_LOOP = 3
_NO_SECTION = -1


class _Paragraph(NamedTuple):
    section: int
    part: Part
    sentences: list[tuple[int, int, Kind]]
    """The start, the end and the kind of each."""


class _Cutter(NamedTuple):
    language: Language
    genre: Genre
    one_per_line: bool
    has_a_text_on_each_line: bool

    def paragraphs(self, source: Document, turns: Sequence[Section]) -> Iterator[_Paragraph]:
        """A title comes first, as a paragraph of its own."""
        if self.genre.has_headlines and (span := title_span(source)):
            yield _Paragraph(_NO_SECTION, Part.OTHER, [(*span, Kind.TITLE)])
        tables = {table.section: table for table in tables_of(source)}
        for index, section, part in self._sections(source, turns):
            if index in tables:
                continue
            for spans in self._spans(source.text, section):
                yield _Paragraph(index, part, self._with_kinds(source, section, spans))
        for index, table in tables.items():
            yield _Paragraph(index, Part.OTHER, [(*table.header, Kind.TABLE_HEADER)])
            for row in table.rows:
                yield _Paragraph(index, Part.OTHER, [(*row, Kind.TABLE_ROW)])

    def citance_paragraphs(self, citance: Document) -> Iterator[_Paragraph]:
        for spans in self._spans(citance.text, Section("", 0, len(citance.text))):
            sentences = [(*self._without_label(citance.text, span), Kind.BODY) for span in spans]
            yield _Paragraph(_NO_SECTION, Part.CITANCE, sentences)

    def _sections(
        self, source: Document, turns: Sequence[Section]
    ) -> Iterator[tuple[int, Section, Part]]:
        if turns or not source.sections:
            for stretch in turns or [Section("", 0, len(source.text))]:
                yield _NO_SECTION, stretch, Part.OTHER
            return
        # In a news story or a report, "Funding" is a subject like any other.
        has_end_matter = self.genre.scholarly or sections.is_paper(source.sections)
        for index, part in enumerate(sections.classify(source.sections)):
            if part is not Part.DROPPED:
                yield index, source.sections[index], part
            elif not has_end_matter:
                yield index, source.sections[index], Part.OTHER

    def _spans(self, text: str, section: Section) -> Iterator[list[Span]]:
        """The sentences of each paragraph."""
        if self.one_per_line:
            for line in lines(text, section.start, section.end):
                yield [line]
        elif self.has_a_text_on_each_line:
            for line in lines(text, section.start, section.end):
                yield from split_paragraphs(text, self.language, *line)
        else:
            yield from split_paragraphs(text, self.language, section.start, section.end)

    def _with_kinds(
        self, source: Document, section: Section, spans: list[Span]
    ) -> list[tuple[int, int, Kind]]:
        text = source.text
        spans = [self._without_label(text, span) for span in spans]
        if section.heading in (sections.FOOTNOTES, sections.ASIDES):
            return [(start, end, Kind.FURNITURE) for start, end in spans]
        if self.one_per_line:
            return [(start, end, Kind.BODY) for start, end in spans]
        if isinstance(source, Message) and is_closing(text, spans[0][0], spans[-1][1]):
            return [(start, end, Kind.FURNITURE) for start, end in spans]
        is_alone = len(spans) == 1
        return [(start, end, self._kind(text[start:end], is_alone)) for start, end in spans]

    def _without_label(self, text: str, span: Span) -> Span:
        label = self.genre.scholarly and sections.RUN_IN_LABEL.match(text, *span)
        return (label.end(), span[1]) if label else span

    def _kind(self, sentence: str, is_alone: bool) -> Kind:
        if is_furniture(sentence):
            return Kind.FURNITURE
        is_bare_line = is_alone and len(sentence) < _LONGEST_HEADING and not is_terminated(sentence)
        return Kind.HEADING if is_bare_line and self.language.has_full_stops else Kind.BODY


def cut(
    cluster: Cluster,
    cleaned: Sequence[Document],
    language: Language,
    genre: Genre,
    *,
    one_per_line: bool,
) -> SentenceTable:
    """`cleaned` has the cluster's documents without their boilerplate, at the same offsets."""
    citances = cluster.citances or ()
    citing = tuple(
        Document(c.source, c.text, c.title, source=c.name or c.source, url=c.url) for c in citances
    )
    has_a_text_on_each_line = genre is SHORT_TEXTS and len(cleaned) == 1
    cutter = _Cutter(
        language=language,
        genre=genre,
        one_per_line=one_per_line,
        has_a_text_on_each_line=has_a_text_on_each_line,
    )
    turns = [turns_of(document) for document in cleaned]
    by_source = [*map(cutter.paragraphs, cleaned, turns), *map(cutter.citance_paragraphs, citing)]

    citance_offsets = [citance.offset for citance in citances]
    table = _as_table(
        by_source,
        sources=cluster.documents + citing,
        turns=turns + [()] * len(citing),
        offsets=np.array([0] * len(cleaned) + citance_offsets),
    )
    _judge_kinds_again(table, genre)
    read_only(table.source, table.start, table.end, table.kind, table.body, table.positions)
    return table


def _as_table(
    by_source: Sequence[Iterator[_Paragraph]],
    *,
    sources: tuple[Document, ...],
    turns: list[tuple[Section, ...]],
    offsets: Ints,
) -> SentenceTable:
    cells = array("q")  # a list of tuples would take several times the memory
    number = 0
    for source, paragraphs in enumerate(by_source):
        for section, part, sentences in paragraphs:
            number += 1
            for start, end, kind in sentences:
                cells.fromlist([source, section, part, number, start, end, kind])
    names = ("source", "section", "part", "paragraph", "start", "end", "kind")
    columns = np.asarray(cells).reshape(-1, len(names)).T.copy()
    by_name = dict(zip(names, columns, strict=True))
    return SentenceTable(sources=sources, turns=turns, offsets=offsets, **by_name)


def _judge_kinds_again(table: SentenceTable, genre: Genre) -> None:
    """What only the text as a whole shows."""
    characters = np.bincount(table.kind, table.end - table.start, len(Kind))
    # In notes, a list or a review, the bare lines are the text.
    if genre.informal or characters[Kind.HEADING] > 2 * characters[Kind.BODY]:
        table.kind[table.of_kind(Kind.HEADING)] = Kind.BODY
    # A message may be no more than "OK".
    if genre.informal and not table.of_kind(Kind.BODY).any():
        table.kind[:] = Kind.BODY
    if genre is TRANSCRIPT:
        uses = Counter(table.raw_texts())
        loops = np.array([uses[text] >= _FEWEST_COPIES_IN_A_LOOP for text in table.raw_texts()])
        if not loops.all():
            table.kind[loops] = Kind.FURNITURE
