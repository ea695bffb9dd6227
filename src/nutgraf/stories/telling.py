"""A pile of articles to stories, each with a headline and a summary."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.marks import comparable, name_pattern, quoted
from nutgraf.core import limits
from nutgraf.core.arrays import Floats, best, pattern
from nutgraf.core.documents import Cluster, Document
from nutgraf.core.ids import with_distinct_ids
from nutgraf.core.story import Digest, Story
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import no_summary, summarize_corpus, weigh
from nutgraf.request.edition import Edition
from nutgraf.request.request import Request
from nutgraf.stories.grouping import group_articles
from nutgraf.text.languages import detect_language, get_language
from nutgraf.text.traits import DIGITS, NUMBER_WORD


def tell_stories(pile: Cluster, request: Request, edition: Edition) -> Digest:
    """Largest first. Within a story, articles keep the order in which they were given."""
    articles, warnings = with_distinct_ids(pile.documents)
    for warning in warnings:
        warn(warning)
    if since := edition.since:
        articles = tuple(
            a
            for a in articles
            if (a.published >= since if a.published else not a.date or a.date >= since.date())
        )
        if not articles:
            return Digest()
    if len(articles) > limits.DIGEST_ARTICLES:
        raise InputError(
            f"{len(articles):,} articles; the limit for one digest is {limits.DIGEST_ARTICLES:,}"
        )
    code = request.language or pile.language
    language = get_language(code) if code else detect_language([a.text for a in articles])
    groups = [
        (sorted(index for copies in story for index in copies), sorted(c[0] for c in story))
        for story in group_articles(articles, language)
    ]
    groups.sort(key=lambda group: (-len(group[0]), group[0]))
    if request.mention:
        patterns = list(map(name_pattern, request.mention))
        groups = [
            g for g in groups if all(any(map(p.search, _texts(articles, g[1]))) for p in patterns)
        ]
        if not groups:
            warn(f"no story names {' and '.join(map(quoted, request.mention))}")
    everything = "\n".join(_texts(articles, range(len(articles)))) if request.keep else ""
    for mark in request.keep:
        if comparable(mark) not in everything:
            raise InputError(f"no sentence to keep holds {quoted(mark)}")
    left_out = len(groups[edition.top or len(groups) :])
    told = (
        _tell(
            dataclasses.replace(pile, id=str(number), documents=tuple(articles[i] for i in firsts)),
            tuple(articles[i] for i in members),
            request,
        )
        for number, (members, firsts) in enumerate(groups[: edition.top], start=1)
    )
    return Digest(told, left_out)


def _texts(articles: Sequence[Document], indices: Iterable[int]) -> Iterator[str]:
    return (comparable(articles[index].text) for index in indices)


def _tell(distinct: Cluster, articles: tuple[Document, ...], request: Request) -> Story:
    if request.keep or request.drop:  # each is for the story that has its sentence
        text = "\n".join(comparable(document.text) for document in distinct.documents)
        keep, drop = (
            tuple(m for m in marks if comparable(m) in text)
            for marks in (request.keep, request.drop)
        )
        request = dataclasses.replace(request, keep=keep, drop=drop)
    try:
        corpus = request.corpus(request.analyze(distinct))
        weights = weigh(corpus, request)
        summary = summarize_corpus(corpus, weights, request)
    except InputError as error:  # one odd article should not cost the other stories
        warn(f"no summary of the story of {articles[0].id}: {error}")
        headline = articles[0].title or articles[0].id
        return Story(headline, articles, no_summary(distinct, request, str(error)))
    # With no title at all, the sentence that states the story stands in.
    opening = summary.text.partition("\n")[0] or corpus.sentences.text(int(corpus.body.argmax()))
    lead = summary.places[0][0] if summary.places else None
    return Story(_best_title(corpus, weights, lead) or opening, articles, summary)


def _best_title(corpus: Corpus, weights: Floats, lead: int | None) -> str:
    """The one that says most, with a preference for that of the article that the summary opens
    with. A title with a figure in it may be out of date, unless it is the latest."""
    tokens = corpus.analysis.tokenize(corpus.sentences.titles)
    scores = pattern(corpus.terms.count(tokens)) @ weights / np.sqrt(5 + tokens.chunk_counts)
    if lead is not None:
        scores[lead] *= 4
    days = corpus.analysis.timeline.days
    has_figure = np.bincount(tokens.text, tokens.has(DIGITS | NUMBER_WORD), len(days)) > 0
    scores[has_figure & (days < days.max())] /= 100
    return " ".join(
        corpus.sentences.titles[best(scores + 1e-9 * (tokens.chunk_counts > 0))].split()
    )
