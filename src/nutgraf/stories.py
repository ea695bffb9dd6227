"""A pile of articles to stories, each with a headline and a summary."""

import dataclasses

import numpy as np

from nutgraf import limits
from nutgraf.arrays import Floats, best, pattern
from nutgraf.corpus import Corpus
from nutgraf.errors import InputError, warn
from nutgraf.grouping import group_articles
from nutgraf.model import Cluster, Document
from nutgraf.pipeline import no_summary, summarize_corpus, weigh
from nutgraf.recipe import Recipe
from nutgraf.summary import Story
from nutgraf.text.languages import detect_language, get_language
from nutgraf.text.traits import DIGITS, NUMBER_WORD


def tell_stories(pile: Cluster, recipe: Recipe) -> list[Story]:
    """Largest first. Within a story, articles keep the order in which they were given."""
    articles = pile.documents
    if len(articles) > limits.DIGEST_ARTICLES:
        raise InputError(
            f"{len(articles):,} articles; the limit for one digest is {limits.DIGEST_ARTICLES:,}"
        )
    code = recipe.language or pile.language
    language = get_language(code) if code else detect_language([a.text for a in articles])
    groups = [
        (sorted(index for copies in story for index in copies), sorted(c[0] for c in story))
        for story in group_articles(articles, language)
    ]
    groups.sort(key=lambda group: (-len(group[0]), group[0]))
    return [
        _tell(
            dataclasses.replace(pile, id=str(number), documents=tuple(articles[i] for i in firsts)),
            tuple(articles[i] for i in members),
            recipe,
        )
        for number, (members, firsts) in enumerate(groups, start=1)
    ]


def _tell(distinct: Cluster, articles: tuple[Document, ...], recipe: Recipe) -> Story:
    try:
        corpus = recipe.prepare(distinct)
        weights = weigh(corpus, recipe)
        summary = summarize_corpus(corpus, weights, recipe)
    except InputError as error:  # one odd article should not cost the other stories
        warn(f"no summary of the story of {articles[0].id}: {error}")
        headline = articles[0].title or articles[0].id
        return Story(headline, articles, no_summary(distinct, recipe, str(error)))
    # With no title at all, the sentence that states the story stands in.
    opening = summary.text.partition("\n")[0] or corpus.sentences.text(int(corpus.body.argmax()))
    lead = summary.places[0][0] if summary.places else None
    return Story(_best_title(corpus, weights, lead) or opening, articles, summary)


def _best_title(corpus: Corpus, weights: Floats, lead: int | None) -> str:
    """The one that says most, with a preference for that of the article that the summary opens
    with. A title with a figure in it may be out of date, unless it is the latest."""
    tokens = corpus.tokenize(corpus.titles)
    scores = pattern(corpus.count_terms(tokens)) @ weights / np.sqrt(5 + tokens.chunk_counts)
    if lead is not None:
        scores[lead] *= 4
    days = corpus.days
    has_figure = np.bincount(tokens.text, tokens.has(DIGITS | NUMBER_WORD), len(days)) > 0
    scores[has_figure & (days < days.max())] /= 100
    return " ".join(corpus.titles[best(scores + 1e-9 * (tokens.chunk_counts > 0))].split())
