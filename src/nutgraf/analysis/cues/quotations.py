"""Quotations that cannot be read alone."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, changes, of_previous
from nutgraf.text import traits
from nutgraf.text.lexicon import CLOSES

_ALL_QUOTED, _MOSTLY_QUOTED = 0.9, 0.6  # shares of a sentence's words


@dataclass(frozen=True)
class Quotations:
    """An entry a sentence."""

    cut: Bools
    """A quotation runs on into the next sentence, or from the one before."""
    unattributed: Bools
    """It is a quotation, and does not say whose."""


def find_quotations(parsed: ParsedText) -> Quotations:
    tokens, paragraph, share = parsed.tokens, parsed.sentences.paragraph, parsed.quoted_share
    last = np.maximum(tokens.starts[1:] - 1, 0)
    left_open = parsed.quoted[last] & (tokens.marks[last] & CLOSES == 0)
    left_open &= paragraph[tokens.text[last]] == paragraph
    unattributed = share > _ALL_QUOTED
    if traits.SPEECH_VERB in parsed.language.word_kinds:
        has_speaker = tokens.count(tokens.has(traits.SPEECH_VERB) & ~parsed.quoted) > 0
        unattributed |= (share > _MOSTLY_QUOTED) & ~has_speaker
    return Quotations(left_open | (of_previous(left_open) & ~changes(paragraph)), unattributed)
