"""What the workbench asks for, done in a worker. The browser holds all of a person's choices,
and sends them with every request."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from nutgraf.candidates.candidates import InfeasibleError
from nutgraf.candidates.marks import comparable, name_pattern
from nutgraf.errors import NoQueryError, NutgrafError
from nutgraf.pipeline import summarize_analysis
from nutgraf.render.copies import copy_as_markdown, copy_as_text
from nutgraf.render.highlights import shown_sources
from nutgraf.render.pages import render_part, summary_page, summary_title
from nutgraf.request.request import Request
from nutgraf.server.calls import request_in
from nutgraf.server.pile import Pile, Work, pile_of
from nutgraf.server.shelf import STATIC, File, read_sample
from nutgraf.text.words import count_words
from nutgraf.types.documents import Paper
from nutgraf.types.summary import Sentence, Summary


def sources(work: Work, files: Sequence[File]) -> dict[str, Any]:
    """The right-hand side, which is asked for only when the sources change."""
    pile = pile_of(work, files)
    papers = {name: d for name, d in pile.documents.items() if isinstance(d, Paper)}
    html = render_part(
        "workbench_sources.html",
        STATIC,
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
    pile = pile_of(work, files)
    keep, drop, text = pile.rows(work.keep), pile.rows(work.drop), pile.analysis.sentences.text
    request = _request(work, pile)
    answer: dict[str, Any] = {
        "choices": render_part(
            "workbench_choices.html",
            STATIC,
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
            STATIC,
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
    pile = pile_of(work, files)
    made = _summarize(pile, _request(work, pile))
    return {"html": summary_page(made), "title": summary_title(made)}


def _request(work: Work, pile: Pile) -> Request:
    """A choice lapses while its sentence is away, and so does a term whose sentences all are."""
    request = request_in(work.options)
    keep, drop = (
        tuple(pile.analysis.sentences.sentence(row) for row in pile.rows(marks).values())
        for marks in (work.keep, work.drop)
    )
    mention = tuple(name for name in request.mention if pile.naming(name, drop))
    return dataclasses.replace(request, keep=keep, drop=drop, mention=mention)


def _summarize(pile: Pile, request: Request) -> Summary:
    try:
        return summarize_analysis(pile.analysis, request)
    except InfeasibleError:  # perhaps a term is only in sentences that are never chosen unasked
        return summarize_analysis(pile.analysis, _with_terms_kept(pile, request))


def _with_terms_kept(pile: Pile, request: Request) -> Request:
    """For each term that no kept sentence names, the shortest that does is kept too."""
    keep = request.keep
    for name in request.mention:
        if not any(map(name_pattern(name).search, map(comparable, keep))):
            row = min(pile.naming(name, request.drop), key=pile.analysis.lengths.item)
            keep += (pile.analysis.sentences.sentence(row),)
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
        "text": copy_as_text(made, sources=False),
        "text with sources": copy_as_text(made, sources=True),
        "markdown": copy_as_markdown(made, sources=False),
        "markdown with sources": copy_as_markdown(made, sources=True),
    }


def warm_up() -> None:
    sample = read_sample()
    summary(Work.of({"files": [sample.key]}), [sample])
