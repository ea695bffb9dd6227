"""The chance that a citance tells something clear and new to one who has read the abstract.

`usefulness_model.py` in scripts/fit_models fits the model.
"""

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.reception import Reception
from nutgraf.core.arrays import Cues, Floats, Ints, ratio
from nutgraf.core.csr import column_sizes, held_by, pattern, row_sizes
from nutgraf.models.linear import logistic, shipped
from nutgraf.text.sections import Part

_OPENING_SENTENCES = 10  # of the abstract or else the text, which the reader is taken to know


def find_usefulness(parsed: ParsedText, reception: Reception) -> Floats:
    """For each sentence, and 0 for the paper's own."""
    if not reception.in_citance.any():
        return np.zeros(len(parsed.sentences))
    model = shipped("usefulness")
    wording = [model.word_weights(names).sum() for names in reception.features]
    logits = model.logits(usefulness_cues(parsed, reception)) + wording
    return np.where(reception.in_citance, logistic(logits).round(6), 0)


def usefulness_cues(parsed: ParsedText, reception: Reception) -> Cues:
    holds = pattern(parsed.vectors)
    is_known = held_by(holds, _opening(parsed, reception))
    is_echoed = column_sizes(holds[reception.cites]) > 1
    words = row_sizes(holds)
    known_words = holds @ is_known
    return {
        "worth": reception.worth,
        "criticism": reception.criticism,
        "new_words": np.log1p(words - known_words),
        # With few of the abstract's words, it is most often about the citing paper.
        "known_share": ratio(known_words, words),
        # What other citances say too is about the paper, though the abstract lacks it.
        "echoed_share": ratio(holds @ (is_echoed & ~is_known), words),
    }


def _opening(parsed: ParsedText, reception: Reception) -> Ints:
    in_abstract = parsed.sentences.in_part(Part.ABSTRACT)
    rows = np.flatnonzero(in_abstract if in_abstract.any() else ~reception.in_citance)
    return rows[:_OPENING_SENTENCES]
