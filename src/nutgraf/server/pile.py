"""The sources and choices that a workbench request names, and those sources taken apart."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.genres import GENRES
from nutgraf.candidates.marks import comparable
from nutgraf.core.checksum import checksum
from nutgraf.errors import InputError, collecting_warnings
from nutgraf.server import limits
from nutgraf.server.calls import Call, checked
from nutgraf.server.jobs import citances_in
from nutgraf.server.kept import kept
from nutgraf.server.schemas import OptionsCall
from nutgraf.server.shelf import File
from nutgraf.types.documents import Cluster
from nutgraf.types.ids import with_distinct_ids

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
    """From the first edit on, the sentences that the person had before them, in order."""
    fill: bool = True
    """Whether room has come free since then."""
    by_editor: bool = False
    options: Call = {}

    @classmethod
    def of(cls, given: Any) -> Self:
        call = checked(given, cls)
        call["options"] = checked(call.get("options", {}), OptionsCall)
        return cls(**call)


class Pile:
    """The sources on the bench, taken apart."""

    def __init__(self, work: Work, files: Sequence[File]) -> None:
        clusters, removed = {file.key: file.cluster() for file in files}, set(work.removed)
        named = {
            name: document
            for key, cluster in clusters.items()
            for number, document in enumerate(cluster.documents)
            if (name := f"{key}/{number}") not in removed
        }
        if not named:
            raise InputError("no documents to summarize")
        documents, self.notes = with_distinct_ids(named.values())
        self.documents = dict(zip(named, documents, strict=True))
        whole = clusters[files[0].key] if len(files) == 1 else Cluster(())
        cluster = dataclasses.replace(whole, documents=documents)
        self.size = limits.characters_in([cluster])
        if paper := self.documents.get(work.paper or ""):
            with collecting_warnings() as findings:
                given = clusters[str(work.paper).partition("/")[0]].citances or ()
                citances = (*given, *citances_in(documents, paper))
            cluster = dataclasses.replace(cluster, documents=(paper,), citances=citances)
            self.notes += findings
        self.analysis = Analysis.of(cluster, genre=GENRES.get(work.options.get("genre", "")))
        table = self.analysis.sentences
        self.places = [table.place(row) for row in range(len(table))]
        self.texts = [comparable(table.text(row)) for row in range(len(table))]
        ids = [checksum(source.id, 12) for source in table.sources]
        self.marks = [
            f"{checksum(text, 12)}:{ids[place.source]}{_MARK_OF_FIELD[place.field]}"
            for text, place in zip(self.texts, self.places, strict=True)
        ]
        """A name for each sentence, from its text and then its document. Unlike a number, it
        stays right when sources come and go."""
        self.row_at = {place: row for row, place in enumerate(self.places)}
        self._rows = {mark: row for row, mark in enumerate(self.marks)}
        titles_first = sorted(range(len(table)), key=lambda row: not table.is_title[row])
        self._rows |= {self.marks[row].partition(":")[0]: row for row in titles_first}

    def row(self, mark: str) -> int | None:
        """The sentence if it is still here, in its own document or as a copy in another."""
        return self._rows.get(mark, self._rows.get(mark.partition(":")[0]))

    def rows(self, marks: Sequence[str]) -> list[int]:
        """Copies count as one."""
        found = (row for row in map(self.row, marks) if row is not None)
        return list({self.texts[row]: row for row in found}.values())


def pile_of(work: Work, files: Sequence[File]) -> Pile:
    key = (work.files, work.removed, work.paper, work.options.get("genre"))
    return kept(key, lambda: (pile := Pile(work, files), pile.size))
