"""A review: papers grouped by theme, with what each found and what it is cited for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from nutgraf.compose.summary import no_summary
from nutgraf.core import limits
from nutgraf.core.arrays import Floats
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.papers.cross_citations import with_cross_citations
from nutgraf.papers.duplicates import distinct_papers
from nutgraf.papers.labels import Labeller
from nutgraf.papers.likeness import find_likeness, prose
from nutgraf.papers.themes import group_papers
from nutgraf.pipeline import summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.styles.gist import PaperGist
from nutgraf.text.languages import Language, detect_language, get_language
from nutgraf.types.documents import Cluster
from nutgraf.types.ids import told_apart
from nutgraf.types.review import Review, ReviewedPaper, Theme
from nutgraf.types.summary import Summary

_PAPERS_FOR_NEARNESS = 3  # a theme is judged by its nearest paper, and by its nearest few


class _Quotation(NamedTuple):
    text: str
    is_citance: bool


def review_papers(
    given: Sequence[Cluster],
    *,
    themes: int | None,
    sentences: int,
    language: str | None,
    query: str | None,
    fetch_citances: Callable[[list[Cluster]], list[Cluster]] | None,
) -> Review:
    """A cluster's citances are those of its first document. Each further one is a paper too."""
    request = Request.of(sentences=sentences, language=language, query=query)
    if themes is not None and (type(themes) is not int or themes < 1):
        raise OptionError(f"themes must be a whole number from 1 up, not {themes!r}")
    papers = distinct_papers(_one_paper_each(given))
    if fetch_citances:
        papers = fetch_citances(papers)
    documents = [paper.documents[0] for paper in papers]
    papers, cited_by = with_cross_citations(_cleaned(papers))

    common = _common_language(papers, language)
    likeness = find_likeness(papers, common, query)
    if query and not likeness.to_query.any():
        warn("no paper has a word of the query, so they are in the usual order")
    citations = [(index, other) for index, others in enumerate(cited_by) for other in others]
    labeller = Labeller(papers, common)
    groups = group_papers(likeness.between, citations, labeller.share_a_subject, themes)
    labels = labeller.labels(groups, likeness.between)

    gists = _gists(papers, cited_by, request)
    entries = [
        ReviewedPaper(document, gist, tuple(documents[i].id for i in citing))
        for document, gist, citing in zip(documents, gists, cited_by, strict=True)
    ]
    return _in_order(dict(zip(labels, groups, strict=True)), entries, likeness.to_query)


def _one_paper_each(given: Sequence[Cluster]) -> list[Cluster]:
    documents = [document for cluster in given for document in cluster.documents]
    citances = [
        cluster.citances if place == 0 else None
        for cluster in given
        for place in range(len(cluster.documents))
    ]
    if not documents:
        raise InputError("no papers to review")
    if len(documents) > limits.REVIEW_PAPERS:
        raise InputError(
            f"{len(documents):,} papers; the limit for a review is {limits.REVIEW_PAPERS:,}"
        )
    renamed = list(told_apart(documents, "documents"))
    return [
        Cluster((document,), document.id, citances=own)
        for document, own in zip(renamed, citances, strict=True)
    ]


def _cleaned(papers: list[Cluster]) -> list[Cluster]:
    """Without what a publisher adds to each abstract, unless that is all there is."""
    documents = without_boilerplate([paper.documents[0] for paper in papers])
    return [
        replace(paper, documents=(document,)) if document.text.strip() else paper
        for paper, document in zip(papers, documents, strict=True)
    ]


def _common_language(papers: list[Cluster], named: str | None) -> Language:
    if named:
        return get_language(named)
    return detect_language([prose(paper.documents[0]) for paper in papers])


def _gists(papers: list[Cluster], cited_by: list[list[int]], request: Request) -> list[Summary]:
    """One paper's finding may be its citance of another, and is quoted as only one of them. The
    least cited choose first, so that it is mostly the finding."""
    quoted: set[_Quotation] = set()
    gists = {}
    for index in sorted(range(len(papers)), key=lambda index: len(cited_by[index])):
        gists[index] = _gist(papers[index], request, quoted)
        for sentence in gists[index].sentences:
            quoted.add(_Quotation(sentence.text, is_citance=sentence.citance is not None))
    return [gists[index] for index in range(len(papers))]


def _gist(paper: Cluster, request: Request, quoted: set[_Quotation]) -> Summary:
    try:
        analysis = request.analyze(paper)
        taken = []
        for row, is_citance in enumerate(analysis.reception.in_citance.tolist()):
            text = analysis.sentences.text(row)
            if _Quotation(text, is_citance=not is_citance) in quoted:
                taken.append(text)
        request = replace(request, drop=tuple(taken))
        corpus = request.corpus(analysis)
        summary = summarize_corpus(corpus, weigh(corpus, request), request, PaperGist)
    except InputError as error:
        warn(f"{paper.id}: {error}")
        return replace(no_summary(paper, request, str(error)), is_paper=True)
    # Notes that a paper has no citances, or no results section, are of no use here.
    return replace(summary, warnings=())


def _in_order(
    groups: dict[str, list[int]], entries: list[ReviewedPaper], nearness: Floats
) -> Review:
    """The nearest to the query first, and then the largest theme and the oldest paper."""

    def place_of_theme(label: str) -> tuple[float, int, str]:
        nearest = sorted(nearness[groups[label]], reverse=True)[:_PAPERS_FOR_NEARNESS]
        return -(nearest[0] + sum(nearest) / len(nearest)), -len(groups[label]), label

    def place_of_paper(index: int) -> tuple[float, bool, int, str]:
        entry = entries[index]
        return -nearness.item(index), entry.year is None, entry.year or 0, entry.heading

    themes = []
    for label in sorted(groups, key=place_of_theme):
        indices = sorted(groups[label], key=place_of_paper)
        themes.append(Theme(label, tuple(entries[index] for index in indices)))
    return Review(themes)
