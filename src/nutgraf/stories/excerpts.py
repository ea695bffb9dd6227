"""The top of one article, which is all that a story of teasers needs."""

from collections.abc import Container
from dataclasses import replace

from nutgraf.analysis.articles.boilerplate import blanked
from nutgraf.stories.article import Article
from nutgraf.text.furniture import is_furniture
from nutgraf.text.layout import Span
from nutgraf.text.sentences import CUT_SHORT, is_terminated
from nutgraf.text.words import count_words
from nutgraf.types.budget import Budget
from nutgraf.types.documents import Document

_USUAL_BUDGET = Budget(60)


def readable_sentences(article: Article) -> dict[Span, str]:
    """Its sentences, but for credits and for those that the feed broke off. A line with no full
    stop counts only if there is nothing else, since some feeds never write one."""
    prose = {span: text for span, text in article.sentences.items() if not is_furniture(text)}
    whole = {span: text for span, text in prose.items() if is_terminated(text)}
    unbroken = {span: text for span, text in prose.items() if not text.endswith(CUT_SHORT)}
    return (
        whole or unbroken
        if article.language.has_full_stops and not article.one_per_line
        else unbroken
    )


def excerpt(article: Article, passed_over: Container[str], budget: Budget | None) -> list[Span]:
    """Its first sentences, as far as they fit. With no budget, the first is taken whatever its
    length."""
    limit, spans = budget or _USUAL_BUDGET, list[Span]()
    room = limit.amount if limit.unit == "sentences" else limit.rough_words
    for span, text in readable_sentences(article).items():
        if text not in passed_over:
            room -= 1 if limit.unit == "sentences" else count_words(text)
            if room < 0 and (spans or budget):
                break
            spans.append(span)
    return spans


def only(article: Article, spans: list[Span]) -> Document:
    """The article with nothing but these spans, which are in order, each where it stood."""
    edges = [0, *(edge for span in spans for edge in span), len(article.clean.text)]
    gaps = [
        (a, b)
        for a, b in zip(edges[::2], edges[1::2], strict=True)
        if article.clean.text[a:b].strip()
    ]
    return replace(article.clean, text=blanked(article.clean.text, gaps))
