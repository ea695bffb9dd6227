"""The chance that a later article has overtaken a sentence, as a ruling does the wait for it.

`overtaken_model.py` in scripts/fit_models makes the model.
"""

from typing import NamedTuple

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
_MOVES_ON = (1, 3)  # days to a sequel, from a second report of one event to a new event
_FOLLOWS_UP = (0.25, 0.5)  # the cosine of two articles' tops, from unrelated to a sequel
_A_SEQUEL_OVERTAKES = 0.5  # the chance that one does
_OLD = (60, 365)  # days before the last article, from recent to old
_AGE_OVERTAKES = 0.25  # the chance that an old article is out of date, though it has no sequel
_HARM_OF_AN_OLD_STATE = 0.5


class Overtaken(NamedTuple):
    """For each sentence, how far it would mislead, from 0 to 1."""

    by_a_report: Floats
    """A later article has probably settled just what it awaits."""
    in_all: Floats
    """That, or the story has long since moved on."""


class Sequels(NamedTuple):
    """Each article, in the rows, beside each of the latest ones."""

    days_later: Ints
    likeness: Floats
    """Of their tops, and 0 unless the other one is later."""
    news: Sparse
    """A unit row for each of the latest, with the words that set its top apart."""


def find_overtaken(parsed: ParsedText, position: Position, figures: Figures) -> Overtaken:
    """The sentences of the last day cannot mislead, and nor can those with no date."""
    days = parsed.times.days
    source = parsed.sentences.source
    has_later = ((days > 0) & (days < days.max()))[source]
    if not has_later.any():
        return Overtaken(np.zeros(len(source)), np.zeros(len(source)))
    sequels = find_sequels(parsed, position)
    cues = overtaken_cues(parsed, sequels, figures)
    is_pending = cues["pending"] > 0

    harm = np.where(is_pending, 1, _HARM_OF_THE_PAST)
    chances = shipped("overtaken").chances(cues)
    by_a_report = np.interp(chances * harm, (_HARMLESS, _SURELY_STALE), (0, 1))

    # An article's top gives the state of its day. Further down it gives background.
    harm = np.where(is_pending, 1, _HARM_OF_AN_OLD_STATE * position.opening)
    by_time = harm * runs_for_months(days) * _outlived(sequels)[source]
    return Overtaken(by_a_report * has_later, np.maximum(by_a_report, by_time) * has_later)


def runs_for_months(days: Ints) -> float:
    """How far the dated articles make a long pile, from 0 to 1."""
    dated = days[days > 0]
    return float(np.interp(np.ptp(dated), _LONG_PILE, (0, 1))) if len(dated) else 0


def find_sequels(parsed: ParsedText, position: Position) -> Sequels:
    sentences = parsed.sentences
    days = parsed.times.days
    latest = parsed.times.rank.argsort()[-_LATEST_COMPARED:]
    days_later = days[latest] - days[:, None]
    # An article's top is its title and its first sentences.
    tops = sentences.sums_by_source(parsed.vectors, position.opening**2 + sentences.is_title)
    idf = np.log((len(days) + 1) / (column_sizes(tops) + 0.5))
    news = unit_rows(with_values(tops, tops.data * idf[tops.indices]))
    tops = unit_rows(tops)
    likeness = row_products(tops, tops[latest]) * (days_later > 0)
    return Sequels(days_later, likeness, news[latest])


def _outlived(sequels: Sequels) -> Floats:
    """For each article, the chance that one of its sequels or mere time has overtaken it."""
    is_a_sequel = np.interp(sequels.likeness, _FOLLOWS_UP, (0, 1))
    moves_on = np.interp(sequels.days_later, _MOVES_ON, (0, 1))
    overtakes = _A_SEQUEL_OVERTAKES * is_a_sequel * moves_on
    by_age = _AGE_OVERTAKES * np.interp(sequels.days_later.max(axis=1), _OLD, (0, 1))
    return np.asarray(1 - (1 - by_age) * np.prod(1 - overtakes, axis=1))


def overtaken_cues(parsed: ParsedText, sequels: Sequels, figures: Figures) -> Cues:
    source = parsed.sentences.source
    tokens = parsed.tokens
    days = parsed.times.days
    followed = row_products(parsed.vectors, sequels.news) * (sequels.days_later > 0)[source]
    later_articles = len(days) - np.sort(days).searchsorted(days, "right")
    return {
        "article_followed": sequels.likeness.max(axis=1)[source],
        "followed": np.sqrt(followed.max(axis=1)),
        "later_articles": (later_articles / len(days))[source],
        "pending": np.minimum(tokens.count(tokens.has(traits.PENDING)), 2),
        "future": tokens.texts_with(traits.FUTURE),
        "day": tokens.texts_with(traits.DAY),
        "looks_back": tokens.texts_with(traits.YEAR | traits.LOOKS_BACK),
        "quoted": parsed.quoted_share,
        "outdated": figures.outdated,
    }
