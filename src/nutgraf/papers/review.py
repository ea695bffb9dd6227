"""A review: papers grouped by theme, with what each did and found."""

import dataclasses
from collections.abc import Sequence

from nutgraf.compose.summary import no_summary
from nutgraf.core import limits
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.papers.bibliography import possible_citations
from nutgraf.papers.citances import find_citances
from nutgraf.papers.labels import Labeller
from nutgraf.papers.themes import group_papers, prose
from nutgraf.pipeline import summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.styles.gist import PaperGist
from nutgraf.text.languages import detect_language, get_language
from nutgraf.types.documents import Citance, Cluster, Document, Paper, is_retracted
from nutgraf.types.ids import with_distinct_ids
from nutgraf.types.review import Review, ReviewedPaper, Theme
from nutgraf.types.summary import Summary


def review_papers(
    documents: Sequence[Document], *, themes: int | None, sentences: int, language: str | None
) -> Review:
    request = Request.of(sentences=sentences, language=language)
    if themes is not None and (type(themes) is not int or themes < 1):
        raise OptionError(f"themes must be a whole number from 1 up, not {themes!r}")
    given = _distinct(documents)
    papers = [
        c if c.text.strip() else g for c, g in zip(without_boilerplate(given), given, strict=True)
    ]
    entries, citations = [], []
    for index, others in enumerate(possible_citations(papers)):
        paper = papers[index]
        findings = {
            other: finding
            for other in others
            if (finding := find_citances(paper, papers[other])).matched_by
        }
        citations += [(index, other) for other in findings]
        citances = tuple(citance for finding in findings.values() for citance in finding.citances)
        cited_by = tuple(finding.source for finding in findings.values())
        entries.append(ReviewedPaper(given[index], _gist(paper, citances, request), cited_by))
    common = get_language(language) if language else detect_language([prose(p) for p in papers])
    labeller = Labeller(papers, common)
    found = [
        Theme(labeller.label(group), tuple(sorted((entries[i] for i in group), key=_oldest_first)))
        for group in group_papers(papers, citations, common, labeller.shared, themes)
    ]
    return Review(tuple(sorted(found, key=lambda theme: (-len(theme.papers), theme.label))))


def _distinct(documents: Sequence[Document]) -> list[Document]:
    """Each paper once, in an order of their own, so that the order given makes no difference."""
    if not documents:
        raise InputError("no papers to review")
    if len(documents) > limits.REVIEW_PAPERS:
        raise InputError(
            f"{len(documents):,} papers; the limit for a review is {limits.REVIEW_PAPERS:,}"
        )
    renamed, warnings = with_distinct_ids(documents)
    kept: list[Document] = []
    firsts: dict[str, Document] = {}
    # Of a paper and its entry in a reference list, the longer is kept.
    for paper in sorted(renamed, key=lambda paper: (-len(paper.text), paper.text, paper.id)):
        doi = paper.doi if isinstance(paper, Paper) else None
        signs = [paper.text, *([doi.lower()] if doi else [])]
        if first := next((firsts[sign] for sign in signs if sign in firsts), None):
            warnings.append(f"skipped {paper.id}: the same paper as {first.id}")
            if is_retracted(paper) and isinstance(first, Paper):
                kept = [
                    dataclasses.replace(first, retracted=True) if p.id == first.id else p
                    for p in kept
                ]
        else:
            firsts |= dict.fromkeys(signs, paper)
            kept.append(paper)
    for warning in warnings:
        warn(warning)
    return kept


def _gist(paper: Document, citances: tuple[Citance, ...], request: Request) -> Summary:
    cluster = Cluster((paper,), paper.id, citances=citances)
    try:
        corpus = request.corpus(request.analyze(cluster))
        summary = summarize_corpus(corpus, weigh(corpus, request), request, PaperGist)
    except InputError as error:
        warn(f"{paper.id}: {error}")
        return dataclasses.replace(no_summary(cluster, request, str(error)), is_paper=True)
    # Notes that a paper has no citances, or no results section, are of no use here.
    return dataclasses.replace(summary, warnings=())


def _oldest_first(entry: ReviewedPaper) -> tuple[bool, int, str]:
    paper = entry.document
    year = paper.year if isinstance(paper, Paper) else paper.date.year if paper.date else None
    return year is None, year or 0, entry.heading
