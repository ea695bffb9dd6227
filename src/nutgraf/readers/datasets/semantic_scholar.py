"""Citances from Semantic Scholar: what its Graph API answers at /paper/{id}/citations."""

from collections.abc import Iterator
from typing import Any

from nutgraf.errors import InputError, warn
from nutgraf.readers.metadata import authors_and_year, doi_address, year_in
from nutgraf.readers.records.clusters import field
from nutgraf.readers.records.papers import entry_of
from nutgraf.types.documents import Citance

_ADVICE = "ask /citations for fields=contexts,title,authors,year"


def is_response(values: list[Any]) -> bool:
    return any(map(_is_citation_or_page, [*values, *_citations(values)]))


def _is_citation_or_page(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return "citingPaper" in value or "citedPaper" in value or {"offset", "data"} <= value.keys()


def _citations(values: list[Any]) -> Iterator[Any]:
    """People save one page, a list of pages, or the pages' `data` joined into one list."""
    for value in values:
        if not (isinstance(value, dict) and "data" in value):
            yield value
        elif isinstance(value["data"], list):
            yield from value["data"]


def citances_in(values: list[Any], name: str) -> list[Citance]:
    citations = list(_citations(values))
    citances = to_citances(citations)
    if citations and not citances:
        raise InputError(f"no citation has a citing sentence; {_ADVICE}")
    if silent := sum(not _contexts(citation) for citation in citations):
        warn(f"{name}: {silent} of {len(citations)} citing papers came with no citing sentence")
    return citances


def to_citances(citations: list[Any], cited: Any = None) -> list[Citance]:
    """`cited` is the service's record of the cited paper, whose authors' ids tell namesakes
    apart."""
    citances = []
    cited_authors = _author_ids(cited or {})
    papers_named: dict[str, list[str]] = {}
    for number, citation in enumerate(citations, start=1):
        if not isinstance(citation, dict):
            raise InputError(f"citation {number} is not an object")
        if "citedPaper" in citation:
            raise InputError(f"these are the works that the paper cites; {_ADVICE}")
        texts = _contexts(citation)
        if not texts:
            continue
        paper = field(citation, "citingPaper", dict) or {}
        entry = entry_of(paper)
        source = authors_and_year(entry.surnames, year_in(entry.date)) or entry.title
        source = source or field(paper, "paperId", str) or f"citing paper {number}"
        # Two papers by "Li et al. 2031" must still count as two.
        namesakes = papers_named.setdefault(source, [])
        key = str(paper.get("paperId") or entry.title or number)
        if key not in namesakes:
            namesakes.append(key)
        if key != namesakes[0]:
            source += f" ({namesakes.index(key) + 1})"
        citing_authors = _author_ids(paper)
        are_both_known = cited_authors and citing_authors
        doi = (field(paper, "externalIds", dict) or {}).get("DOI")
        citances += [
            Citance(
                source,
                text,
                title=entry.title or None,
                url=doi_address(doi) or entry.url or None,
                authors=tuple(entry.surnames),
                self_citation=bool(cited_authors & citing_authors) if are_both_known else None,
            )
            for text in texts
        ]
    return citances


def _author_ids(paper: dict[str, Any]) -> set[str]:
    authors = (author for author in field(paper, "authors", list) or [] if isinstance(author, dict))
    return {str(author["authorId"]) for author in authors if author.get("authorId")}


def _contexts(citation: dict[str, Any]) -> list[str]:
    found = field(citation, "contexts", list) or field(citation, "contextsWithIntent", list) or []
    texts = [context.get("context") if isinstance(context, dict) else context for context in found]
    return [" ".join(text.split()) for text in texts if isinstance(text, str) and text.strip()]
