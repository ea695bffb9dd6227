"""The tops of articles, which are all that a story of teasers needs."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import islice

from nutgraf.digests.article import Article
from nutgraf.events.boilerplate import blanked
from nutgraf.text.furniture import is_furniture
from nutgraf.text.layout import Span
from nutgraf.text.sentences import CUT_SHORT, is_terminated
from nutgraf.text.titles import announces_a_live_page, is_report
from nutgraf.text.words import count_words
from nutgraf.types.budget import Budget
from nutgraf.types.documents import Document

_USUAL_BUDGET = Budget(60)


def readable_sentences(article: Article) -> dict[Span, str]:
    """Its sentences, but for credits and for those that the feed broke off. A line with no full
    stop counts only if there is nothing else, since some feeds never write one."""
    prose = {
        span: text
        for span, text in article.sentences.items()
        if not (is_furniture(text) or announces_a_live_page(text))
    }
    whole = {span: text for span, text in prose.items() if is_terminated(text)}
    unbroken = {span: text for span, text in prose.items() if not text.endswith(CUT_SHORT)}
    return (
        whole or unbroken
        if article.language.has_full_stops and not article.one_per_line
        else unbroken
    )


def excerpts(
    articles: Sequence[Article], passed_over: Container[str], budget: Budget | None
) -> dict[Article, list[Span]]:
    """The first sentences of the main article, which is the first, as far as they fit. With no
    budget, one is taken whatever its length.

    Other outlets only say its news again. But where one outlet wrote them all, each article is a
    further step, and their leads come before the main one's details.
    """
    main, *others = articles
    own = [(main, *item) for item in readable_sentences(main).items() if item[1] not in passed_over]
    is_series = main.given.source and all(a.given.source == main.given.source for a in others)
    leads = [(a, *item) for a in others for item in islice(readable_sentences(a).items(), 1)]
    steps = [lead for lead in leads if is_series and is_report(lead[0].clean)]
    steps = [step for step in steps if step[2] not in passed_over]
    limit, found = budget or _USUAL_BUDGET, dict[Article, list[Span]]()
    room = limit.amount if limit.unit == "sentences" else limit.rough_words
    for article, span, text in own[:1] + steps + own[1:]:
        room -= 1 if limit.unit == "sentences" else count_words(text)
        if room < 0 and (found or budget):
            break
        found.setdefault(article, []).append(span)
    return found


def only(article: Article, spans: list[Span]) -> Document:
    """The article with nothing but these spans, which are in order, each where it stood."""
    edges = [0, *(edge for span in spans for edge in span), len(article.clean.text)]
    gaps = [
        (a, b)
        for a, b in zip(edges[::2], edges[1::2], strict=True)
        if article.clean.text[a:b].strip()
    ]
    return replace(article.clean, text=blanked(article.clean.text, gaps))
