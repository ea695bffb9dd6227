"""Citances from Semantic Scholar: what its Graph API answers at /paper/{id}/citations."""

from collections.abc import Iterator
from typing import Any

from nutgraf.errors import InputError, warn
from nutgraf.readers.metadata import authors_and_year, surname_of, year_in
from nutgraf.readers.records.clusters import field
from nutgraf.types.documents import Citance

_ADVICE = "ask /citations for fields=contexts,title,authors,year"


def is_response(values: list[Any]) -> bool:
    return any(
        isinstance(value, dict)
        and ("citingPaper" in value or "citedPaper" in value or {"offset", "data"} <= value.keys())
        for value in [*values, *_citations(values)]
    )


def _citations(values: list[Any]) -> Iterator[Any]:
    """People save one page, a list of pages, or the pages' `data` joined into one list."""
    for value in values:
        is_page = isinstance(value, dict) and "data" in value
        yield from (
            (value["data"] if isinstance(value["data"], list) else []) if is_page else [value]
        )


def citances_in(values: list[Any], name: str) -> list[Citance]:
    citances, silent = [], 0
    citations = list(_citations(values))
    papers: dict[str, list[str]] = {}
    for number, citation in enumerate(citations, start=1):
        if not isinstance(citation, dict):
            raise InputError(f"citation {number} is not an object")
        if "citedPaper" in citation:
            raise InputError(f"these are the works that the paper cites; {_ADVICE}")
        paper = field(citation, "citingPaper", dict) or {}
        texts = _contexts(citation)
        silent += not texts
        if texts:
            # Two papers by "Li et al. 2031" must still count as two.
            source = _source(paper) or f"citing paper {number}"
            namesakes = papers.setdefault(source, [])
            key = str(paper.get("paperId") or paper.get("title") or number)
            namesakes += [] if key in namesakes else [key]
            place = namesakes.index(key) + 1
            source = f"{source} ({place})" if place > 1 else source
            citances += [Citance(source, text) for text in texts]
    if citations and not citances:
        raise InputError(f"no citation has a citing sentence; {_ADVICE}")
    if silent:
        warn(f"{name}: {silent} of {len(citations)} citing papers came with no citing sentence")
    return citances


def _contexts(citation: dict[str, Any]) -> list[str]:
    found = field(citation, "contexts", list) or field(citation, "contextsWithIntent", list) or []
    texts = [context.get("context") if isinstance(context, dict) else context for context in found]
    return [" ".join(text.split()) for text in texts if isinstance(text, str) and text.strip()]


def _source(paper: dict[str, Any]) -> str | None:
    authors = field(paper, "authors", list) or []
    names = [author.get("name") if isinstance(author, dict) else author for author in authors]
    surnames = [surname_of(name) for name in names if isinstance(name, str) and name.strip()]
    year = year_in(str(paper.get("year") or paper.get("publicationDate")))
    title = " ".join((field(paper, "title", str) or "").split())
    return authors_and_year(surnames, year) or title or field(paper, "paperId", str)
