"""Quotations that run over the end of a sentence."""

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, changes, of_previous
from nutgraf.text.lexicon import CLOSES


def find_cut_quotations(parsed: ParsedText) -> Bools:
    """Which sentences start or end inside a quotation. Read alone, such a sentence passes off one
    person's words as the reporter's."""
    tokens = parsed.tokens
    paragraph = parsed.sentences.paragraph
    last = np.maximum(tokens.starts[1:] - 1, 0)
    left_open = parsed.quoted[last] & (tokens.marks[last] & CLOSES == 0)
    left_open &= paragraph[tokens.text[last]] == paragraph
    return np.asarray(left_open | (of_previous(left_open) & ~changes(paragraph)))
