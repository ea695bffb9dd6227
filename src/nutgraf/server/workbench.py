"""What the workbench asks for, done in a worker. The browser holds all of a person's choices,
and sends them with every request."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from nutgraf.analysis.analysis import Analysis
from nutgraf.candidates.marks import comparable, name_pattern
from nutgraf.candidates.posing import DemandsError
from nutgraf.core.checksum import checksum
from nutgraf.core.documents import Cluster, Paper
from nutgraf.core.ids import with_distinct_ids
from nutgraf.core.summary import Sentence, Summary
from nutgraf.errors import InputError, NoQueryError, NutgrafError, OptionError, collecting_warnings
from nutgraf.pipeline import summarize_analysis
from nutgraf.render.copies import copy_as_markdown, copy_as_text
from nutgraf.render.highlights import shown_sources
from nutgraf.render.pages import render_part, summary_page, summary_title
from nutgraf.request.request import Request
from nutgraf.server import limits
from nutgraf.server.calls import OFFERED, Call, check_keys, request_in, sentence_of
from nutgraf.server.jobs import citances_in
from nutgraf.server.kept import kept
from nutgraf.server.shelf import File, read_sample
from nutgraf.text.words import count_words


@dataclass(frozen=True)
class Work:
    """A source is named by its file's key and its place in that file, as in `3fa9/0`."""

    files: tuple[str, ...]
    removed: tuple[str, ...]
    """Sources that were taken out."""
    paper: str | None
    """The source that the others cite, if it is a paper that is being summarized."""
    keep: tuple[str, ...]
    """Sentences, by `Pile.marks`."""
    drop: tuple[str, ...]
    options: Call

    @classmethod
    def of(cls, given: Any) -> Self:
        call = check_keys(given, [field.name for field in dataclasses.fields(cls)])
        lists = {name: call.get(name, []) for name in ("files", "removed", "keep", "drop")}
        for name, values in lists.items():
            if not isinstance(values, list) or not all(isinstance(v, str) for v in values):
                raise OptionError(f"{name} must be a list of texts")
        options = check_keys(call.get("options", {}), OFFERED)
        paper = str(call["paper"]) if "paper" in call else None
        return cls(**{name: tuple(v) for name, v in lists.items()}, paper=paper, options=options)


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
                citances = (*(whole.citances or ()), *citances_in(documents, paper))
            cluster = dataclasses.replace(cluster, documents=(paper,), citances=citances)
            self.notes += findings
        self.analysis = Analysis.of(cluster)
        table = self.analysis.sentences
        self.places = list(
            zip(table.source.tolist(), table.start.tolist(), table.end.tolist(), strict=True)
        )
        self.texts = [comparable(table.text(row)) for row in range(len(table))]
        ids = [checksum(source.id, 12) for source in table.sources]
        self.marks = [
            f"{checksum(text, 12)}:{ids[place[0]]}"
            for text, place in zip(self.texts, self.places, strict=True)
        ]
        """A name for each sentence, from its text and then its document. Unlike a number, it
        stays right when sources come and go."""
        self.row_at = {place: row for row, place in enumerate(self.places)}
        self._rows = {mark: row for row, mark in enumerate(self.marks)}
        self._rows |= {mark.partition(":")[0]: row for row, mark in enumerate(self.marks)}

    def rows(self, marks: Sequence[str]) -> dict[str, int]:
        """The sentences that are still here, in their own documents or as copies in others."""
        found = {m: self._rows.get(m, self._rows.get(m.partition(":")[0])) for m in marks}
        return {mark: row for mark, row in found.items() if row is not None}

    def naming(self, name: str, dropped: Sequence[str | Sentence]) -> list[int]:
        pattern, gone = name_pattern(name), set(map(comparable, dropped))
        texts = enumerate(self.texts)
        return [row for row, text in texts if pattern.search(text) and text not in gone]


def _pile(work: Work, files: Sequence[File]) -> Pile:
    key = (work.files, work.removed, work.paper)
    return kept(key, lambda: (pile := Pile(work, files), pile.size))


def sources(work: Work, files: Sequence[File]) -> dict[str, Any]:
    """The right-hand side, which is asked for only when the sources change."""
    pile = _pile(work, files)
    papers = {name: d for name, d in pile.documents.items() if isinstance(d, Paper)}
    html = render_part(
        "workbench_sources.html",
        sources=shown_sources(pile.analysis.sentences.sources, pile.places),
        marks=pile.marks,
        names={document.id: name for name, document in pile.documents.items()},
        papers=papers if any(paper.bibliography for paper in papers.values()) else {},
        paper=work.paper,
        notes=pile.notes,
        language=pile.analysis.language.code,
    )
    direction = "rtl" if pile.analysis.language.right_to_left else "ltr"
    return {"html": html, "direction": direction, "sources": list(pile.documents)}


def summary(work: Work, files: Sequence[File]) -> dict[str, Any]:
    """When the choices allow no summary, they are still shown, so that one can be taken back."""
    pile = _pile(work, files)
    keep, drop, text = pile.rows(work.keep), pile.rows(work.drop), pile.analysis.sentences.text
    request = _request(work, pile)
    answer: dict[str, Any] = {
        "choices": render_part(
            "workbench_choices.html",
            keep={mark: text(row) for mark, row in keep.items()},
            drop={mark: text(row) for mark, row in drop.items()},
            mention=request.mention,
        )
    }
    try:
        made = _summarize(pile, request)
    except NoQueryError:
        return answer | {"error": "Type a question or some words in the query, to find passages."}
    except NutgrafError as error:
        return answer | {"error": str(error), "needs": _room_needed(pile, request)}
    rows = [pile.row_at[place] for place in made.places]
    size = _size([sentence.text for sentence in made.sentences], made.unit)
    return answer | {
        "html": render_part(
            "workbench_summary.html",
            summary=made,
            targets=[f"sentence-{row}" for row in rows],
            marks=[pile.marks[row] for row in rows],
        ),
        "rows": rows,
        "title": summary_title(made),
        "length": f"{size:,} of {made.budget:,} {made.unit}",
        "copies": _copies(made),
    }


def page(work: Work, files: Sequence[File]) -> dict[str, Any]:
    pile = _pile(work, files)
    made = _summarize(pile, _request(work, pile))
    return {"html": summary_page(made), "title": summary_title(made)}


def _request(work: Work, pile: Pile) -> Request:
    """A choice lapses while its sentence is away, and so does a term whose sentences all are."""
    request = request_in(work.options)
    keep, drop = (
        tuple(sentence_of(pile.analysis, row) for row in pile.rows(marks).values())
        for marks in (work.keep, work.drop)
    )
    mention = tuple(name for name in request.mention if pile.naming(name, drop))
    return dataclasses.replace(request, keep=keep, drop=drop, mention=mention)


def _summarize(pile: Pile, request: Request) -> Summary:
    try:
        return summarize_analysis(pile.analysis, request)
    except DemandsError:  # perhaps a term is only in sentences that are never chosen unasked
        return summarize_analysis(pile.analysis, _with_terms_kept(pile, request))


def _with_terms_kept(pile: Pile, request: Request) -> Request:
    """For each term that no kept sentence names, the shortest that does is kept too."""
    keep = request.keep
    for name in request.mention:
        if not any(map(name_pattern(name).search, map(comparable, keep))):
            row = min(pile.naming(name, request.drop), key=pile.analysis.lengths.item)
            keep += (sentence_of(pile.analysis, row),)
    return dataclasses.replace(request, keep=keep, mention=())


def _room_needed(pile: Pile, request: Request) -> int | None:
    """A length that holds all that was asked for, if the one given does not."""
    texts = [s.text for s in _with_terms_kept(pile, request).keep if isinstance(s, Sentence)]
    budget = request.budget_for(pile.analysis)
    return size if (size := _size(texts, budget.unit)) > budget.amount else None


def _size(texts: list[str], unit: str) -> int:
    joined = "\n".join(texts)
    return {"words": count_words(joined), "sentences": len(texts), "characters": len(joined)}[unit]


def _copies(made: Summary) -> dict[str, str]:
    return {
        name + " with sources" * sources: copy(made, sources=sources)
        for name, copy in (("text", copy_as_text), ("markdown", copy_as_markdown))
        for sources in (False, True)
    }


def warm_up() -> None:
    sample = read_sample()
    summary(Work.of({"files": [sample.key]}), [sample])
