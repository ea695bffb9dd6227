"""Near-copies of sentences that the user has already read."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.already_read import AlreadyRead
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if corpus.cluster.already_read:
        repeats = corpus.derived(AlreadyRead).repeats
        yield from (Fault(row, Reason.ALREADY_READ) for row in rows if repeats[row])
