"""The chance that a later article has overtaken a sentence, as a ruling does the wait for it.

`overtaken_model.py` in scripts/fit_models makes the model.
"""

import numpy as np

from nutgraf.analysis.cues.figures import Figures
from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Cues, Floats
from nutgraf.core.csr import column_sizes, row_products, unit_rows, with_values
from nutgraf.models.linear import shipped
from nutgraf.text import traits

_LATEST_COMPARED = 30  # articles, which keeps the time linear
# What has happened stays true, even if more came of it. It is what looks ahead that misleads.
_HARM_OF_THE_PAST = 0.3
# Few stale sentences were labelled, so the model's chances are low.
_HARMLESS = 0.05
_SURELY_STALE = 0.35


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
    return np.asarray(np.interp(chances * harm, (_HARMLESS, _SURELY_STALE), (0, 1)))


def overtaken_cues(parsed: ParsedText, position: Position, figures: Figures) -> Cues:
    sentences = parsed.sentences
    tokens = parsed.tokens
    days = parsed.times.days
    latest = parsed.times.rank.argsort()[-_LATEST_COMPARED:]
    is_later = days[latest] > days[:, None]

    tops = sentences.sums_by_source(parsed.vectors, position.opening**2 + sentences.is_title)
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
