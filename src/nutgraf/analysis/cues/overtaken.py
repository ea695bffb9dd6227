"""The chance that a later article has overtaken a sentence, as a ruling does the wait for it.

`overtaken_model.py` in scripts/fit_models makes the model.
"""

import numpy as np

from nutgraf.analysis.cues.figures import Figures
from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Cues, Floats, Ints, Sparse
from nutgraf.core.csr import column_sizes, row_products, unit_rows, with_values
from nutgraf.models.linear import shipped
from nutgraf.text import traits

_LATEST_COMPARED = 30  # articles, which keeps the time linear
# What has happened stays true, even if more came of it. It is what looks ahead that misleads.
_HARM_OF_THE_PAST = 0.3
# Few stale sentences were labelled, so the model's chances are low.
_HARMLESS = 0.05
_SURELY_STALE = 0.35

# In a pile of many months, even the past tense gives a state that is long gone.
_LONG_PILE = (150, 300)  # days, from no harm to the whole of it
_FOLLOWS_UP = (0.25, 0.5)  # the cosine of two articles' tops, from unrelated to a sequel
_A_SEQUEL_OVERTAKES = 0.5  # the chance that one does
_HARM_OF_AN_OLD_STATE = 0.4


def find_overtaken(parsed: ParsedText, position: Position, figures: Figures) -> Floats:
    """For each sentence, how far it would mislead, from 0 to 1. Those of the last day cannot, and
    nor can those with no date."""
    days = parsed.times.days
    has_later = (days > 0) & (days < days.max())
    if not has_later.any():
        return np.zeros(len(parsed.sentences))
    cues = overtaken_cues(parsed, position, figures)
    chances = shipped("overtaken").chances(cues) * has_later[parsed.sentences.source]
    harm = np.where(cues["pending"] > 0, 1, _HARM_OF_THE_PAST)
    by_a_later_report = np.interp(chances * harm, (_HARMLESS, _SURELY_STALE), (0, 1))
    harm = np.where((cues["pending"] > 0) | cues["future"], 1, _HARM_OF_AN_OLD_STATE)
    by_time = harm * (_outlived(parsed, position) * has_later)[parsed.sentences.source]
    return np.asarray(np.maximum(by_a_later_report, by_time))


def _outlived(parsed: ParsedText, position: Position) -> Floats:
    """For each article of a long pile, the chance that one of its sequels has overtaken it."""
    days = parsed.times.days
    is_long = np.interp(np.ptp(days[days > 0]), _LONG_PILE, (0, 1))
    if not is_long:
        return np.zeros(len(days))
    tops = unit_rows(_tops(parsed, position))
    latest = _latest(parsed)
    likeness = row_products(tops, tops[latest]) * (days[latest] > days[:, None])
    overtakes = _A_SEQUEL_OVERTAKES * np.interp(likeness, _FOLLOWS_UP, (0, 1))
    return np.asarray(is_long * (1 - np.prod(1 - overtakes, axis=1)))


def _tops(parsed: ParsedText, position: Position) -> Sparse:
    """For each article, the words of its title and its first sentences."""
    sentences = parsed.sentences
    return sentences.sums_by_source(parsed.vectors, position.opening**2 + sentences.is_title)


def _latest(parsed: ParsedText) -> Ints:
    return parsed.times.rank.argsort()[-_LATEST_COMPARED:]


def overtaken_cues(parsed: ParsedText, position: Position, figures: Figures) -> Cues:
    sentences = parsed.sentences
    tokens = parsed.tokens
    days = parsed.times.days
    latest = _latest(parsed)
    is_later = days[latest] > days[:, None]

    tops = _tops(parsed, position)
    idf = np.log((len(days) + 1) / (column_sizes(tops) + 0.5))
    own_news = unit_rows(with_values(tops, tops.data * idf[tops.indices]))
    tops = unit_rows(tops)
    article_followed = (row_products(tops, tops[latest]) * is_later).max(axis=1)
    followed = row_products(parsed.vectors, own_news[latest]) * is_later[sentences.source]
    later_articles = len(days) - np.sort(days).searchsorted(days, "right")
    return {
        "article_followed": article_followed[sentences.source],
        "followed": np.sqrt(followed.max(axis=1)),
        "later_articles": (later_articles / len(days))[sentences.source],
        "pending": np.minimum(tokens.count(tokens.has(traits.PENDING)), 2),
        "future": tokens.texts_with(traits.FUTURE),
        "day": tokens.texts_with(traits.DAY),
        "looks_back": tokens.texts_with(traits.YEAR | traits.LOOKS_BACK),
        "quoted": parsed.quoted_share,
        "outdated": figures.outdated,
    }
