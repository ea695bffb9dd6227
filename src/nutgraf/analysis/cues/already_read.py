"""Which sentences the user has read already, and which change something that was read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Sparse
from nutgraf.core.csr import column_sizes, row_sizes, with_values
from nutgraf.text.reading import ReadSentences
from nutgraf.text.sentences import split_sentences
from nutgraf.types.documents import Document

_NEARLY_ALL = 0.75
_COMMON = (
    100  # a word in more read sentences than this is not looked up, which keeps the time linear
)
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class AlreadyRead:
    term_counts: Floats
    """For each term, how often the documents already read have it."""
    repeats: Bools
    """For each sentence, whether it was read."""
    corrections: list[int]
    """The sentences that were read but for a word or two, which are then the news."""


def find_already_read(parsed: ParsedText, documents: Sequence[Document]) -> AlreadyRead:
    sentences = [
        sentence
        for text in (document.text for document in documents)
        for sentence in (
            text.splitlines() if parsed.one_per_line else split_sentences(text, parsed.language)
        )
    ]
    if not sentences:
        return AlreadyRead(np.zeros(len(parsed.terms)), np.zeros(len(parsed.lengths), bool), [])
    read, counts = (
        ReadSentences(sentences, parsed.language),
        parsed.terms.count(parsed.tokenize(sentences)),
    )
    repeats = np.array([text in read for text in parsed.sentences.raw_texts()])
    near = _nearly_held(parsed.terms.content_words, parsed.terms.only_content_words(counts))
    return AlreadyRead(counts.sum(axis=0), repeats, np.flatnonzero(near & ~repeats).tolist())


def _nearly_held(words: Sparse, read: Sparse) -> Bools:
    """For each row of `words`, whether one row of `read` has nearly all of its words."""
    is_common = column_sizes(read)[words.indices] > _COMMON
    telling = with_values(words, 1.0 * ~is_common).copy()
    telling.eliminate_zeros()
    blocks = range(0, words.shape[0], _ROWS_AT_ONCE)
    by_word = read.T.tocsr()
    most = [
        (telling[start : start + _ROWS_AT_ONCE] @ by_word).max(axis=1).toarray() for start in blocks
    ]
    return np.asarray(np.concatenate(most) >= np.maximum(4, _NEARLY_ALL * row_sizes(telling)))
