"""The sources and choices that a workbench request names, and those sources taken apart."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel, Field

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.genres import GENRES
from nutgraf.candidates.marks import comparable
from nutgraf.core.checksum import checksum
from nutgraf.core.privacy import public_name
from nutgraf.errors import InputError
from nutgraf.papers.citances import find_citances
from nutgraf.server import limits
from nutgraf.server.calls import Call, checked
from nutgraf.server.kept import Sized, kept
from nutgraf.server.schemas import OptionsCall
from nutgraf.server.shelf import File
from nutgraf.types.documents import Citance, Cluster, Document
from nutgraf.types.ids import with_distinct_ids

_MARK_DIGITS = 12  # browsers store marks, so their form may not change
_MARK_OF_FIELD = {"text": "", "title": "t"}


class Work(BaseModel, frozen=True, extra="forbid"):
    """A source is named by its file's key and its place in that file, as in `3fa9/0`."""

    files: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """Sources that were taken out."""
    paper: str | None = None
    """The source that the others cite, if it is a paper that is being summarized."""
    keep: tuple[str, ...] = ()
    """Sentences, by `Pile.marks`."""
    drop: tuple[str, ...] = ()
    shown: tuple[str, ...] | None = None
    """From the first edit on, the sentences that the person had before them, in order. One that
    is also dropped marks the place for a newcomer."""
    fill: bool = True
    """Whether room has come free since then."""
    fill_to: int | None = Field(default=None, ge=1)
    """The length to fill, if the person has removed a sentence and wants its room left empty."""
    by_editor: tuple[str, ...] = ()
    """The sentences that the editor chose."""
    rounds_of_offers: int = Field(default=1, ge=1)
    """How many times "Left out" is filled."""
    options: Call = {}

    @classmethod
    def of(cls, given: Any) -> Self:
        call = checked(given, cls)
        call["options"] = checked(call.get("options", {}), OptionsCall)
        return cls(**call)


class Pile:
    """The sources on the bench, taken apart."""

    def __init__(self, work: Work, files: Sequence[File]) -> None:
        clusters = {file.key: file.cluster() for file in files}
        named = _sources_of(clusters, set(work.removed))
        documents, self.notes = with_distinct_ids(named.values())
        self.documents = dict(zip(named, documents, strict=True))
        whole = clusters[files[0].key] if len(files) == 1 else Cluster(())
        cluster = dataclasses.replace(whole, documents=documents)
        self.size = limits.characters_in([cluster])
        self.findings: dict[str, str] = {}
        """Beside a paper, what was found in each other document, by its id."""
        if work.paper in self.documents:
            own_file = clusters[work.paper.partition("/")[0]]
            cluster = self._as_paper(cluster, self.documents[work.paper], own_file.citances or ())
        self.analysis = Analysis.of(cluster, genre=GENRES.get(work.options.get("genre", "")))

        table = self.analysis.sentences
        rows = range(len(table))
        self.places = [table.place(row) for row in rows]
        self.row_at = {place: row for row, place in enumerate(self.places)}
        self.texts = [comparable(table.text(row)) for row in rows]
        text_sums = [checksum(text, _MARK_DIGITS) for text in self.texts]
        id_sums = [checksum(source.id, _MARK_DIGITS) for source in table.sources]
        self.marks = [
            f"{text_sum}:{id_sums[place.source]}{_MARK_OF_FIELD[place.field]}"
            for text_sum, place in zip(text_sums, self.places, strict=True)
        ]
        """A name for each sentence, from its text and then its document. Unlike a number, it
        stays right when sources come and go."""
        self._row_of_mark = {mark: row for row, mark in enumerate(self.marks)}
        # The last wins, and a sentence of the text can stand in any style.
        titles_first = sorted(rows, key=lambda row: not table.is_title[row])
        self._row_of_text = {text_sums[row]: row for row in titles_first}

    def _as_paper(self, pile: Cluster, paper: Document, given: Sequence[Citance]) -> Cluster:
        citances = list(given)
        for document in pile.documents:
            if document.text != paper.text:
                finding = find_citances(paper, document)
                named = dataclasses.replace(finding, source=public_name(document.id))
                self.findings[document.id] = str(named)
                citances += finding.citances
        return dataclasses.replace(pile, documents=(paper,), citances=tuple(citances))

    def row(self, mark: str) -> int | None:
        """The sentence if it is still here, in its own document or as a copy in another."""
        if mark in self._row_of_mark:
            return self._row_of_mark[mark]
        return self._row_of_text.get(mark.partition(":")[0])

    def rows(self, marks: Sequence[str]) -> list[int]:
        """Copies count as one."""
        found = (row for row in map(self.row, marks) if row is not None)
        return list({self.texts[row]: row for row in found}.values())


def _sources_of(clusters: dict[str, Cluster], removed: set[str]) -> dict[str, Document]:
    sources = {
        f"{key}/{number}": document
        for key, cluster in clusters.items()
        for number, document in enumerate(cluster.documents)
    }
    staying = {name: document for name, document in sources.items() if name not in removed}
    if not staying:
        raise InputError("no documents to summarize")
    return staying


def pile_of(work: Work, files: Sequence[File]) -> Pile:
    def make() -> Sized[Pile]:
        pile = Pile(work, files)
        return Sized(pile, pile.size)

    return kept((work.files, work.removed, work.paper, work.options.get("genre")), make)
