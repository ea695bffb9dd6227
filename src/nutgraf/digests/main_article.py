"""Which of a story's articles tells it best, and under which headline."""

import re
from collections.abc import Sequence

import numpy as np

from nutgraf.text.numbers import read_numbers
from nutgraf.core.arrays import Bools, Cues, Floats, best_first, relative
from nutgraf.core.csr import (
    column_sizes,
    count_pairs,
    pattern,
    row_of_entries,
    row_products,
)
from nutgraf.digests.article import Article
from nutgraf.digests.excerpts import readable_sentences
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.titles import bare_title, is_headline, is_report
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.text.vectors import word_vectors

_TOP_SENTENCES = 2
_QUOTES = re.compile(r"(?<!\S)['\"‘“„«]")
_NO_HEADLINE_PENALTY, _OLD_TOLL_PENALTY, _SERIES_LATE_BONUS = 10, 3, 1.5  # beside the model's logit


def ranked_headlines(articles: Sequence[Article], overtaken: set[str]) -> dict[Article, str]:
    """The articles, best first, each with its headline, or '' if it has none that still holds."""
    headlines, tops, tokens = _titles_and_tops(articles)
    times = np.tile([article.time for article in articles], 2)
    old_title, old_text = _has_old_toll(tokens, articles[0].language, times).reshape(2, -1)
    headlines = [
        "" if is_old else headline for headline, is_old in zip(headlines, old_title, strict=True)
    ]
    if len(articles) == 1:
        return {articles[0]: headlines[0]}
    is_corrected = old_text | np.array([not overtaken.isdisjoint(top) for top in tops])
    cues, is_series = main_article_cues(articles), len({a.given.source for a in articles}) == 1
    scores = (
        shipped("main-article").logits(cues)
        + _SERIES_LATE_BONUS * is_series * cues["late"]  # an outlet writes again when there is more
        - _NO_HEADLINE_PENALTY * np.array([not headline for headline in headlines])
        - _OLD_TOLL_PENALTY * is_corrected
    )
    return {articles[n]: headlines[n] for n in best_first(scores).tolist()}


def _titles_and_tops(articles: Sequence[Article]) -> tuple[list[str], list[list[str]], Tokens]:
    """Their headlines, their first sentences, and the tokens of all the former and then the
    latter."""
    titles = [bare_title(article.clean) for article in articles]
    headlines = [title if is_headline(title) else "" for title in titles]
    tops = [
        [text for text in readable_sentences(a).values() if text != a.clean.title][:_TOP_SENTENCES]
        for a in articles
    ]
    return (
        headlines,
        tops,
        tokenize([*headlines, *(" ".join(top) for top in tops)], articles[0].language),
    )


def main_article_cues(articles: Sequence[Article]) -> Cues:
    """The inputs of the fitted model, for two articles or more."""
    (headlines, tops, tokens), size = _titles_and_tops(articles), len(articles)
    vectors = word_vectors(tokens)
    titles, texts = vectors[:size], vectors[size:]
    late = relative(np.unique([article.time for article in articles], return_inverse=True)[1])
    # What the late articles say counts for most.
    others = (1 - np.eye(size)) * (0.3 + late)
    others /= others.sum(axis=1, keepdims=True)
    outlets = np.array([article.given.source for article in articles])
    like_titles = row_products(titles, titles)
    dangling, fold = articles[0].language.dangling_opening, articles[0].language.fold
    has = tokens.texts_with
    return {
        "late": late,
        "title_like_titles": relative((like_titles * others).sum(axis=1)),
        "confirmed": relative((like_titles * (outlets[:, None] != outlets)).max(axis=1)),
        "development": relative(_developments(tokens, late)),
        "title_like_texts": relative((row_products(titles, texts) * others).sum(axis=1)),
        "text_like_others": relative((row_products(texts, titles + texts) * others).sum(axis=1)),
        "text_like_title": np.sqrt(row_products(titles, texts).diagonal()),
        "report": np.array([is_report(article.clean) for article in articles]),
        "no_text": np.array(
            [not top or bool(dangling and dangling.match(fold(top[0]))) for top in tops]
        ),
        "colon": np.array([":" in headline for headline in headlines]),
        "quotation": np.array([bool(_QUOTES.search(headline)) for headline in headlines]),
        "figure": (has(traits.DIGITS) & ~has(traits.YEAR | traits.MONTH))[:size],
        "personal": has(traits.PERSONAL)[:size] | has(traits.PERSONAL)[size:],
        "speech": has(traits.SPEECH_VERB)[size:],
        "day": has(traits.DAY)[size:],
        "the": has(traits.THE)[:size],  # a feature's title has it, and a report's leaves it out
    }


def _developments(tokens: Tokens, late: Floats) -> Floats:
    """For each title, how much its words mark a development, as "elected" does after "nominated":
    several titles have one, and the first of them came late. A stem would also be "election"."""
    wanted = (tokens.text < len(late)) & ~tokens.has(traits.STOP)
    words, word = np.unique([tokens.folded[f] for f in tokens.form[wanted]], return_inverse=True)
    titles = pattern(count_pairs(tokens.text[wanted], word, (len(late), len(words))))
    first = np.ones(len(words))
    np.minimum.at(first, titles.indices, late[row_of_entries(titles)])
    return np.asarray(titles @ (first * (column_sizes(titles) - 1).clip(0)))


def _has_old_toll(tokens: Tokens, language: Language, times: Floats) -> Bools:
    """Which texts give a lower death toll than another one that is no earlier."""
    dead = np.zeros(len(times))
    current = ~tokens.texts_with(traits.YEAR | traits.LOOKS_BACK)
    numbers = list(read_numbers(tokens, language, current))
    # Once one text has called a number the toll, it is known in any words.
    tolls = {number.value for number in numbers if number.toll == "dead"}
    for number in numbers:
        if number.toll == "dead" or (number.value in tolls and not number.is_measure):
            dead[number.row] = max(dead[number.row], number.value)
    highest = np.array([dead[times >= time].max() for time in times])
    return np.asarray((dead > 0) & (dead < highest))
