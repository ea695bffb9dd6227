"""Near-copies of sentences that the user has already read."""

from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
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
    for index in np.unique(shared.row[alike]).tolist():
        yield Fault(rows[index], Reason.ALREADY_READ)
