"""The folders of the DUC, TAC and CL-SciSumm releases, as cluster records."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.errors import InputError, warn
from nutgraf.readers.datasets.citance_files import read_citances
from nutgraf.readers.files import load, naming, read_as_cluster, walk
from nutgraf.readers.markup.sgml import plain
from nutgraf.readers.source import ReadOptions
from nutgraf.types.documents import Citance, Document

Record = dict[str, Any]

# d30001t, D0601A, D1001A-B
_SET_NAME = re.compile(r"d0*(?P<topic>\d+)[a-z]{0,2}(?:-(?P<letter>[a-c]))?", re.IGNORECASE)
# D30001.M.100.T.A, D1001-B.M.100.A.C, D061.P.100.J.A.AP880911-0016. A system's ends in a number.
_REFERENCE_NAME = re.compile(
    r"(?P<set>[^.]+)\.[MP]\.(?P<words>\d+)\.\w+\.[A-Z](?:\.(?P<document>.+))?"
)


class _DocumentSet(NamedTuple):
    topic: str
    letter: str
    """Its place among the topic's sets in an update task, or ''."""


class Release:
    def __init__(
        self, references: Sequence[Path], topics: str | None, words: int, options: ReadOptions
    ) -> None:
        self._words = words
        self._options = options
        self._references = [Path(path) for folder in references for path in walk(folder)]
        self._queries = _queries(self._text(topics)) if topics else {}

    def records(self, folder: Path, *, per_document: bool) -> Iterator[Record]:
        if (folder / "Reference_XML").is_dir():
            yield self._paper(folder)
            return
        documents = read_as_cluster([folder], self._options).documents
        if per_document:
            for document in map(_document, documents):
                references = self._references_of(folder, document["id"])
                yield self._record(document["id"], [document], references)
            return
        records = [_document(document) for document in documents]
        record = self._record(folder.name, records, self._references_of(folder))
        if query := self._queries.get(_set_named(folder.name).topic):
            record["query"] = query
        if earlier := _earlier_sets(folder):
            read = read_as_cluster(earlier, self._options).documents
            record["already_read"] = [_document(document) for document in read]
        yield record

    def _paper(self, folder: Path) -> Record:
        paper = read_as_cluster([folder / "Reference_XML"], self._options).documents[0]
        lists = sorted(folder.glob("citing_sentences*.json")) or sorted(folder.glob("annotation/*"))
        citances = dict.fromkeys(
            c for path in lists for c in read_citances(str(path), self._options)
        )
        summaries = sorted([*folder.glob("summary/*human*"), *folder.glob("summary/*gold*")])
        record = self._record(folder.name, [_document(paper) | {"id": folder.name}], summaries)
        return record | {"citances": [_citance(citance) for citance in citances]}

    def _references_of(self, folder: Path, document: str | None = None) -> list[Path]:
        """The people's summaries of a set or a document."""
        return [path for path in self._references if self._is_reference(path, folder, document)]

    def _is_reference(self, path: Path, folder: Path, document: str | None) -> bool:
        nist = _REFERENCE_NAME.fullmatch(path.name.removesuffix(".txt").removesuffix(".html"))
        if nist is None:
            is_named_for_it = path.name.startswith(f"{document or folder.name}.")
            return is_named_for_it and not _SET_NAME.match(path.name)
        return (
            _set_named(nist["set"]) == _set_named(folder.name)
            and int(nist["words"]) == self._words
            and nist["document"] == document
        )

    def _record(self, name: str, documents: list[Record], summaries: list[Path]) -> Record:
        if self._references and not summaries:
            warn(f"{name}: no reference of {self._words} words found")
        references = [_summary(self._text(str(path))) for path in summaries]
        return {"id": name, "budget": self._words, "documents": documents, "references": references}

    def _text(self, path: str) -> str:
        with naming(path):
            return load(path, self._options)[0].text()


def _set_named(name: str) -> _DocumentSet:
    if match := _SET_NAME.fullmatch(name):
        return _DocumentSet(match["topic"], (match["letter"] or "").upper())
    return _DocumentSet(name, "")


def _earlier_sets(folder: Path) -> list[Path]:
    """In an update task, the topic's folders that the reader has had before this one."""
    own = _set_named(folder.name)
    earlier = []
    for neighbour in sorted(folder.absolute().parent.iterdir()):
        other = _set_named(neighbour.name)
        is_earlier = other.topic == own.topic and other.letter and other.letter < own.letter
        if is_earlier and neighbour.is_dir():
            earlier.append(neighbour)
    return earlier


def _citance(citance: Citance) -> Record:
    record = {"source": citance.source, "text": citance.text}
    if citance.name:
        record["name"] = citance.name
    return record


def _summary(text: str) -> str:
    """Some years come as ROUGE's HTML, with a numbered anchor for each sentence."""
    anchored = re.findall(r'<a href="#\d+" id=\d+>(.*?)</a>', text)
    return "\n".join(anchored) if anchored else text.strip()


def _queries(text: str) -> dict[str, str]:
    queries = {}
    for topic in re.split(r"<topic(?=[\s>])", text)[1:]:
        fields = {
            tag: plain(said) for tag, said in re.findall(r"<(num|title|narr)\w*>([^<]*)", topic)
        }
        named = re.match(r'\s+id\s*=\s*"([^"]+)"', topic)
        parts = (fields.get("title", "").rstrip("."), fields.get("narr", ""))
        name = named[1] if named else fields.get("num", "")
        queries[_set_named(name).topic] = ". ".join(part for part in parts if part)
    if not queries:
        raise InputError("no <topic> element in the topics file")
    return queries


def _document(document: Document) -> Record:
    details = {
        "title": document.title,
        "date": document.date and document.date.isoformat(),
        "published": document.published and document.published.isoformat(),
        "source": document.source,
        "url": document.url,
    }
    record: Record = {"id": Path(document.id).name.rpartition("#")[2]}
    record |= {key: value for key, value in details.items() if value}
    if len(document.sections) < 2:
        return record | {"text": document.text}
    sections = [
        {"heading": s.heading, "text": document.text[s.start : s.end]} for s in document.sections
    ]
    return record | {"sections": sections}
