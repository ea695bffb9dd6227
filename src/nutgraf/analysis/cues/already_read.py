"""Which sentences the user has read already, and which change something that was read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.negation import Denials
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Sparse
from nutgraf.core.csr import column_sizes
from nutgraf.events.times import time_of
from nutgraf.text import traits
from nutgraf.text.sameness import LOOSELY, copy_key, keys_of_read, rewordings
from nutgraf.text.sentences import split_sentences
from nutgraf.text.titles import bare_title
from nutgraf.types.documents import Document

_MOST_CHANGED = 0.25  # of a sentence's words, if it is to correct another
# A word in more read sentences than this is not looked up, which keeps the time linear.
_COMMON = 100


@dataclass(frozen=True)
class AlreadyRead:
    term_counts: Floats
    """For each term, how often the documents already read have it."""
    has_term: Bools
    """The same, as yes or no, and with their titles."""
    latest: float
    """The time of the latest of them. It is infinite if one has no date."""
    repeats: Bools
    """For each sentence, whether it was read."""
    corrections: list[int]
    """The sentences that were read but for a figure, a name or a denial, which is the news."""


def find_already_read(parsed: ParsedText, documents: Sequence[Document]) -> AlreadyRead:
    if not documents:
        return AlreadyRead(
            term_counts=np.zeros(len(parsed.terms)),
            has_term=np.zeros(len(parsed.terms), dtype=bool),
            latest=0,
            repeats=np.zeros(len(parsed.lengths), dtype=bool),
            corrections=[],
        )
    sentences = [sentence for document in documents for sentence in _sentences(parsed, document)]
    titles = [bare_title(document) for document in documents]
    counts = parsed.terms.count(parsed.tokenize([*sentences, *titles]))
    in_texts = counts[: len(sentences)]
    read = keys_of_read([*sentences, *titles], parsed.language)
    keys = (copy_key(text, parsed.language) for text in parsed.sentences.raw_texts())
    repeats = np.array([key in read for key in keys])
    near = _near_copies(parsed.terms.content_words, parsed.terms.only_content_words(in_texts))
    is_unread = parsed.sentences.body & ~repeats
    corrections = [
        row
        for row, other in near
        if is_unread[row] and _corrects(parsed, parsed.sentences.text(row), sentences[other])
    ]
    return AlreadyRead(
        term_counts=in_texts.sum(axis=0),
        has_term=column_sizes(counts) > 0,
        latest=max(time_of(document) or np.inf for document in documents),
        repeats=repeats,
        corrections=list(dict.fromkeys(corrections)),
    )


def _sentences(parsed: ParsedText, document: Document) -> list[str]:
    if parsed.one_per_line:
        return document.text.splitlines() or [""]
    return split_sentences(document.text, parsed.language) or [""]


def _corrects(parsed: ParsedText, new: str, old: str) -> bool:
    """Whether a figure or a name stands in the place of another, or only one of the two denies.
    Any other near-copy is mostly old news in new words."""
    tokens = parsed.tokenize([new, old])
    shared_stems = np.intersect1d(tokens.stem[tokens.text == 0], tokens.stem[tokens.text == 1])
    in_both = np.isin(tokens.stem, shared_stems)
    is_figure = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    is_name = tokens.has(traits.CAPITALIZED) & ~tokens.has(traits.STOP)
    is_replaced = any(tokens.count(kind & ~in_both).all() for kind in (is_figure, is_name))
    differing = tokens.count(~in_both & ~tokens.has(traits.STOP))
    is_close = (differing <= _MOST_CHANGED * tokens.sizes).all()
    return bool(is_close and (is_replaced or Denials(tokens, parsed.language).oppose(0, 1)))


def _near_copies(words: Sparse, read: Sparse) -> list[tuple[int, int]]:
    """Each row of `words` with each row of `read` that rewords it."""
    is_telling = column_sizes(read) <= _COMMON
    return rewordings(words[:, is_telling], read[:, is_telling], LOOSELY)
