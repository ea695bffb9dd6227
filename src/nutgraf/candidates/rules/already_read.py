"""Near-copies of sentences that the user has already read."""

from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.negation import Denials
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text.traits import STOP

# A cosine of content words, and the share of a sentence's words that one read sentence holds.
_ALIKE, _CONTAINED = 0.7, 0.85


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if not corpus.cluster.already_read:
        return
    tokens, words = corpus.read_tokens, corpus.terms.content_words[list(rows)]
    distinct = np.unique((tokens.text.astype(np.int64) << 32 | tokens.stem)[~tokens.has(STOP)])
    read_sizes = np.bincount(distinct >> 32, minlength=len(tokens.chunk_counts))
    shared = (words @ corpus.terms.only_content_words(corpus.read_counts).T).tocoo()
    sizes = np.diff(words.indptr)[shared.row]
    alike = shared.data >= _ALIKE * np.sqrt(sizes * read_sizes[shared.col])
    alike |= shared.data >= np.maximum(3, _CONTAINED * sizes)
    mine, theirs = corpus.analysis.denials, corpus.derived(_denials_in_what_was_read)
    pairs = zip(shared.row[alike].tolist(), shared.col[alike].tolist(), strict=True)
    for index in sorted({i for i, read in pairs if not mine.oppose(rows[i], theirs, read)}):
        yield Fault(rows[index], Reason.ALREADY_READ)


def _denials_in_what_was_read(corpus: Corpus) -> Denials:
    return Denials(corpus.read_tokens, corpus.language)
