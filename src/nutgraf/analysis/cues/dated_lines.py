"""The line by which each dated article may stand in a timeline."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.text.titles import is_slug

_SHORTEST_HEADLINE = 3  # words; a shorter title only names the subject
_SHORTEST_LEAD = 5  # words
_DAYS_OF_A_COLUMN = 3  # a title that is used on so many days names a column, and not its news


class DatedLines(NamedTuple):
    """An entry for each dated source that has anything to say, in order of time."""

    sources: Ints
    moments: Floats
    rows: Ints
    """Its headline or, if it has none, its first sentence."""
    below: Ints
    """The sentence after that one or, if there is none, the same again."""


def find_dated_lines(parsed: ParsedText) -> DatedLines:
    sentences = parsed.sentences
    rows = np.arange(len(sentences))
    is_sentence = sentences.body & (parsed.lengths >= _SHORTEST_LEAD)
    line = _first_of_each_source(parsed, _are_headlines(parsed) | is_sentence)
    line = np.where(line < 0, _first_of_each_source(parsed, sentences.body), line)
    below = _first_of_each_source(parsed, is_sentence & (rows > line[sentences.source]))
    below = np.where(below < 0, line, below)

    in_order = parsed.times.rank.argsort()
    sources = in_order[((line >= 0) & (parsed.times.days > 0))[in_order]]
    return DatedLines(sources, parsed.times.moments[sources], line[sources], below[sources])


def _are_headlines(parsed: ParsedText) -> Bools:
    """What stands on top of an article, unless it is only a label."""
    sentences = parsed.sentences
    rows = np.flatnonzero(sentences.is_on_top & (parsed.lengths >= _SHORTEST_HEADLINE))
    texts = [sentences.text(row) for row in rows.tolist()]
    days = parsed.times.days[sentences.source[rows]].tolist()
    days_used = Counter(text for text, _ in set(zip(texts, days, strict=True)))
    are_headlines = np.zeros(len(sentences), dtype=bool)
    are_headlines[rows] = [
        days_used[text] < _DAYS_OF_A_COLUMN and not is_slug(text) for text in texts
    ]
    return are_headlines


def _first_of_each_source(parsed: ParsedText, wanted: Bools) -> Ints:
    """For each source, its first wanted row, or -1."""
    rows = np.flatnonzero(wanted)
    sources, places = np.unique(parsed.sentences.source[rows], return_index=True)
    first = np.full(len(parsed.sentences.sources), -1)
    first[sources] = rows[places]
    return first
