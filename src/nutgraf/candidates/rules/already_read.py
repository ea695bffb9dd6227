"""Near-copies of sentences that the user has already read."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    repeats = corpus.already_read.repeats
    return (Fault(row, Reason.ALREADY_READ) for row in rows if repeats[row])
