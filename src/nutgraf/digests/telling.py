"""One story's news to its headline, its summary and its changes."""

from collections.abc import Sequence
from dataclasses import replace

from nutgraf.candidates.marks import comparable, name_pattern
from nutgraf.compose.summary import no_summary
from nutgraf.core.privacy import public_name
from nutgraf.digests.article import Article
from nutgraf.digests.excerpts import excerpts, only, readable_sentences
from nutgraf.digests.news import News
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import summarize_story
from nutgraf.request.request import Request
from nutgraf.text.titles import bare_title
from nutgraf.text.words import count_words
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.summary import Summary

WHOLE_WORDS = 200
"""An article of fewer is a teaser."""
_USUAL = Request.of()


def summary_of(
    news: News, articles: Sequence[Article], stale: set[str], pile: Cluster, request: Request
) -> Summary:
    """`articles` are those to draw on, the main one first, and `stale` the sentences that were
    corrected.

    A story of teasers is told from their tops. Whole articles, or a request for something in
    particular, get the usual summary of them all. A story that cannot be summarized has no
    sentences, and the cause as a warning.
    """
    main, passed_over = articles[0], news.read | stale
    cluster = replace(pile, documents=(), language=main.language.code, already_read=())
    request = _with_own_marks(replace(request, already_read=()), news.story.fresh)
    has_text = not passed_over.issuperset(readable_sentences(main).values())
    if not (has_text or request.keep or request.mention):
        return no_summary(cluster, request)  # its title is all its news
    level, tops = request.filter, excerpts(articles, passed_over, request.budget)
    if tops and _is_plain(request, pile) and count_words(main.clean.text) < WHOLE_WORDS:
        drawn_on = {article: only(article, spans) for article, spans in tops.items()}
        request = replace(request, filter="off")  # a teaser with no full stop is not a heading
    else:
        drawn_on = _all_that_stands(news, articles, passed_over, request)
        read = tuple(article.clean for article in news.story.known)
        cluster = replace(
            cluster, already_read=read if not (request.keep or request.mention) else ()
        )
    try:
        cluster = replace(cluster, documents=tuple(drawn_on.values()))
        summary = summarize_story(request.analyze(cluster), request)
    except InputError as error:  # one odd article should not cost the other stories
        warn(f"no summary of the story of {main.given.id}: {error}")
        return no_summary(cluster, request, str(error))
    return replace(summary, filter=level, sources=tuple(article.given for article in drawn_on))


def _is_plain(request: Request, pile: Cluster) -> bool:
    asks = request.query or pile.query or request.keep or request.drop or request.mention
    methods = ("style", "weights", "selector", "editor")
    is_share = request.budget and request.budget.unit == "ratio"
    return not (asks or is_share) and all(
        getattr(request, name) == getattr(_USUAL, name) for name in methods
    )


def _with_own_marks(request: Request, articles: Sequence[Article]) -> Request:
    """The request with only what is to be kept or dropped in this story."""
    whole = (
        "\n".join(comparable(a.clean.text) for a in articles)
        if request.keep or request.drop
        else ""
    )
    keep, drop = (
        tuple(mark for mark in marks if comparable(mark) in whole)
        for marks in (request.keep, request.drop)
    )
    return replace(request, keep=keep, drop=drop)


def _all_that_stands(
    news: News, articles: Sequence[Article], passed_over: set[str], request: Request
) -> dict[Article, Document]:
    """The articles without what was read or corrected, and with whatever the user asked for."""
    spans = {a: {s for s, text in a.sentences.items() if text not in passed_over} for a in articles}
    story = news.story
    every = [
        (a, s, comparable(t))
        for a in (*articles, *story.fresh, *story.seen, *story.known)
        for s, t in a.sentences.items()
    ]
    asked = [next((x for x in every if comparable(mark) in x[2]), None) for mark in request.keep]
    for pattern in map(name_pattern, request.mention):
        naming = [x for x in every if pattern.search(x[2])]
        if not any(span in spans.get(article, ()) for article, span, _ in naming):
            asked.append(min(naming, key=lambda x: len(x[2]), default=None))
    for article, span, _ in filter(None, asked):
        spans.setdefault(article, set()).add(span)
    in_order = sorted((a for a in spans if spans[a]), key=lambda a: (a.time, a not in story.known))
    return {article: only(article, sorted(spans[article])) for article in in_order}


def first_words(article: Article, summary: Summary) -> str:
    """What stands as the headline of a story that has none."""
    openings = [
        *(sentence.text for sentence in summary.sentences),
        *readable_sentences(article).values(),
    ]
    return next(iter(openings), "") or bare_title(article.clean) or public_name(article.given.id)
