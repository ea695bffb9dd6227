"""The chance that a citance tells something clear and new to one who has read the abstract.

`usefulness_model.py` in scripts/fit_models fits the model.
"""

import re

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.reception import Reception
from nutgraf.core.arrays import Cues, Floats, Ints, ratio
from nutgraf.core.csr import column_sizes, held_by, pattern, row_sizes, with_values
from nutgraf.models.linear import logistic, shipped
from nutgraf.text.citations import without_markers
from nutgraf.text.sections import Part

_OPENING_SENTENCES = 10  # of the abstract or else the text, which the reader is taken to know
_LETTERS_OF_A_PIECE = 5  # about a stem
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MEASURE = re.compile(r"\d ?%|\d\.\d|\d,\d{3}")
_MOST_NUMBERS_IN_PROSE = 7  # with more, a table has run into the sentence
_EASY_WORDS = 40  # a longer sentence is mostly about something else too
_MORE_WORDS = 20  # the unit in which further words are counted


def find_usefulness(parsed: ParsedText, reception: Reception) -> Floats:
    """For each sentence, and 0 for one that does not hold the citation."""
    if not reception.cites.any():
        return np.zeros(len(parsed.sentences))
    model = shipped("usefulness")
    wording = [model.word_weights(names).sum() for names in reception.features]
    logits = model.logits(usefulness_cues(parsed, reception)) + wording
    return np.where(reception.cites, logistic(logits).round(6), 0)


def usefulness_cues(parsed: ParsedText, reception: Reception) -> Cues:
    opening = _opening(parsed, reception)
    return {
        "worth": reception.worth,
        "criticism": reception.criticism,
        "overlong": np.maximum(parsed.lengths - _EASY_WORDS, 0) / _MORE_WORDS,
        **_by_words(parsed, reception, opening),
        **_by_letters(parsed, reception, opening),
    }


def _by_words(parsed: ParsedText, reception: Reception, opening: Ints) -> Cues:
    holds = pattern(parsed.vectors)
    shares = with_values(parsed.vectors, parsed.vectors.data**2)
    is_known = held_by(holds, opening)
    is_in_the_paper = column_sizes(holds[~reception.in_citance]) > 0
    is_echoed = column_sizes(holds[reception.cites]) > 1
    words = row_sizes(holds)
    known_words = holds @ is_known
    return {
        "new_words": np.log1p(words - known_words),
        # With few of the abstract's words, it is most often about the citing paper.
        "known_share": ratio(known_words, words),
        # What other citances say too is about the paper, though the abstract lacks it.
        "echoed_share": ratio(holds @ (is_echoed & ~is_known), words),
        # So is what the paper says further on.
        "detail_share": shares @ (is_in_the_paper & ~is_known),
    }


def _by_letters(parsed: ParsedText, reception: Reception, opening: Ints) -> Cues:
    """A word that a PDF has split, or run into the next, is no new word."""
    sentences = parsed.sentences
    title = parsed.cluster.documents[0].title or ""
    known = _pieces(" ".join([title, *map(sentences.text, opening)]))
    new_pieces = np.zeros(len(sentences))
    has_a_measure = np.zeros(len(sentences))
    has_a_table = np.zeros(len(sentences))
    for row in np.flatnonzero(reception.cites).tolist():
        text = without_markers(sentences.text(row))
        new_pieces[row] = len(_pieces(text) - known)
        has_a_measure[row] = bool(_MEASURE.search(text))
        has_a_table[row] = len(_NUMBER.findall(text)) > _MOST_NUMBERS_IN_PROSE
    return {"new_pieces": np.log1p(new_pieces), "measure": has_a_measure, "table": has_a_table}


def _pieces(text: str) -> set[str]:
    """Each run of a few letters, whatever stands between them."""
    letters = "".join(filter(str.isalpha, text.casefold()))
    starts = range(len(letters) - _LETTERS_OF_A_PIECE + 1)
    return {letters[start : start + _LETTERS_OF_A_PIECE] for start in starts}


def _opening(parsed: ParsedText, reception: Reception) -> Ints:
    in_abstract = parsed.sentences.in_part(Part.ABSTRACT)
    rows = np.flatnonzero(in_abstract if in_abstract.any() else ~reception.in_citance)
    return rows[:_OPENING_SENTENCES]
