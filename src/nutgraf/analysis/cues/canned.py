"""Canned lines: greetings and notices that recur word for word and say nothing of the matter."""

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools
from nutgraf.core.csr import columns_of
from nutgraf.core.grouping import grouped

_FEWEST_COPIES = 3  # two people may write the same line by chance
_FEWEST_WORDS = 6  # and many may, if it is shorter
_SHARE_OF_OWN_WORDS = 0.75  # that no other sentence uses


def find_canned_lines(parsed: ParsedText) -> Bools:
    """Among short texts, greetings, courtesies, and lines whose words occur in their copies alone.

    A real point that several people word alike is also made in other words by others.
    """
    sentences = parsed.sentences
    words = parsed.terms.content_words
    canned = np.zeros(len(sentences), dtype=bool)
    courtesy = parsed.language.courtesy
    copies = grouped((sentences.text(row).casefold(), row) for row in range(len(sentences)))
    uses = np.bincount(words.indices, minlength=words.shape[1])
    has_company = np.bincount(sentences.source)[sentences.source] > 1
    for text, rows in copies.items():
        greets = text.endswith(",") and parsed.lengths[rows[0]] < _FEWEST_WORDS
        if greets or (courtesy and courtesy.search(text)):
            canned[rows] = True
        elif len(rows) >= _FEWEST_COPIES and parsed.lengths[rows[0]] >= _FEWEST_WORDS:
            is_own = uses[columns_of(words, rows[0])] == len(rows)
            has_own_words = is_own.sum() >= _SHARE_OF_OWN_WORDS * len(is_own)
            canned[rows] = has_company[rows].all() and has_own_words
    return canned
