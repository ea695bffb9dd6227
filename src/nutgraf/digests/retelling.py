"""Whether a sentence is worth reading below its own title. It weighs new words against old."""

from typing import NamedTuple

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.arrays import Bools, sums_by
from nutgraf.digests.story_text import StoryText
from nutgraf.text import traits
from nutgraf.text.numbers import read_numbers
from nutgraf.text.sameness import word_families
from nutgraf.text.words import has_unspaced_script

TITLE_RETOLD = 0.4
"""The share of its title's words from which a sentence retells it."""
NO_NEWS = traits.STOP | traits.DAY | traits.SPEECH_VERB
"""The words that count neither as new nor as repeated."""

_REPEATED_NAME = 0.5  # of a word, since a sentence has to say whom it is about
_NEW_NAME = 3  # words
_RARE_NAME = 1e-6  # as a share of everyday text; "British" and "Florida" are commoner


class Price(NamedTuple):
    """In new words, what makes it worth hearing the title again."""

    of_a_word: int
    """For each that is said again, since many of the new ones are only synonyms."""
    most: int
    free_title: int
    """A title of so many content words may be said again. One more word may be all its news."""


# `teaser_models.py` in scripts/fit_models shows how often each is right.
STRICT = Price(of_a_word=4, most=13, free_title=0)
MILD = Price(of_a_word=2, most=8, free_title=7)


def retells_its_title(text: StoryText, price: Price) -> Bools:
    """The rows that tell their article's title again, and add no figure and too little else to be
    worth that. Under a title that was read, the least change may be the news, so no row counts."""
    analysis = text.analysis
    table = analysis.sentences
    tokens = analysis.tokens
    if has_unspaced_script("".join(tokens.stems)):  # there a token is a letter, and tells little
        return np.zeros(len(table), dtype=bool)
    word = word_families(tokens.stems)
    source = table.source[tokens.text]
    key = source * len(word) + word[tokens.stem]
    in_title = table.is_title[tokens.text]
    is_new = ~np.isin(key, key[in_title])
    counts = np.zeros(len(key), dtype=bool)  # a sentence's content words, each once
    counts[np.unique(tokens.text * len(word) + word[tokens.stem], return_index=True)[1]] = True
    counts &= ~tokens.has(NO_NEWS)

    title_words = np.bincount(source[in_title & counts], minlength=len(table.sources))
    retells = tokens.count(counts & ~is_new) >= TITLE_RETOLD * title_words[table.source]

    is_name = tokens.has(traits.CAPITALIZED)
    cost = np.where(is_name, _REPEATED_NAME, 1)
    repeated = sums_by(tokens.text, cost * (counts & ~is_new), len(table))
    needed = np.minimum(price.of_a_word * repeated, price.most)
    worth = np.where(is_name & (tokens.everyday[tokens.stem] < _RARE_NAME), _NEW_NAME, 1)
    added = sums_by(tokens.text, worth * (counts & is_new), len(table))
    retells &= added < needed
    retells &= title_words[table.source] > price.free_title
    retells &= ~table.is_title
    is_new_title = np.array([not text.was_read(article.title) for article in text.articles])
    retells &= is_new_title[table.source]
    if retells.any():
        retells &= ~_has_a_new_figure(analysis, retells)
    return np.asarray(retells)


def _has_a_new_figure(analysis: Analysis, among: Bools) -> Bools:
    """Those of these rows with a number that their title lacks. A year is seldom news, and nor is a
    number in words, as in "one of the two countries", unless it is a toll."""
    table = analysis.sentences
    numbers = list(read_numbers(analysis.tokens, analysis.language, among | table.is_title))
    in_titles = {(table.source[n.row], n.value) for n in numbers if table.is_title[n.row]}
    has_digits = analysis.tokens.has(traits.DIGITS) & ~analysis.tokens.has(traits.YEAR)
    has_one = np.zeros(len(table), dtype=bool)
    for number in numbers:
        is_figure = number.toll or has_digits[number.start]
        if is_figure and (table.source[number.row], number.value) not in in_titles:
            has_one[number.row] = True
    return has_one
