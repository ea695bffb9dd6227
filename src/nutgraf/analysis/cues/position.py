"""Where each sentence stands in its document, and how long it is."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Ints, changes, ratio, relative
from nutgraf.text.sections import Part

# The models were fitted with these, and must be fitted again if one changes.
_OPENING = 100  # words: about an article's first three sentences
_FIRST_PAGE = 400  # words
_LONGEST = 60  # words, past which length says no more


@dataclass(frozen=True)
class Position:
    """An entry a sentence. Those from `early` to `first_page` are 0 where `own` is false."""

    own: Bools
    """It is body text of a document, and so no heading and no citance."""
    words_before: Ints
    early: Floats
    """One over the root of its place in its document."""
    lead: Floats
    """1 for a document's first sentence."""
    opening: Floats
    """Falls from 1 by a factor of e for each 100 words from the top."""
    first_page: Floats
    """The same for each 400 words."""
    depth: Floats
    """0 at the top of the document, 1 at its end."""
    paragraph_start: Floats
    length: Floats
    """Its words, as a share of 60 and at most 1."""
    late: Floats
    """The document's place in time, or in the input if it has no date: 0 first, 1 last."""


def find_position(parsed: ParsedText) -> Position:
    sentences = parsed.sentences
    own = sentences.body & ~sentences.in_part(Part.CITANCE)
    lengths = parsed.lengths * sentences.body
    before = lengths.cumsum() - lengths
    before -= before[sentences.tops]
    return Position(
        own=own,
        words_before=before,
        early=own / np.sqrt(1 + sentences.positions),
        lead=1.0 * (own & (sentences.positions == 0)),
        opening=own * np.exp(before / -_OPENING),
        first_page=own * np.exp(before / -_FIRST_PAGE),
        depth=ratio(sentences.positions, sentences.source_totals(sentences.body)),
        paragraph_start=1.0 * changes(sentences.paragraph),
        length=np.minimum(parsed.lengths, _LONGEST) / _LONGEST,
        late=relative(parsed.times.rank)[sentences.source],
    )
