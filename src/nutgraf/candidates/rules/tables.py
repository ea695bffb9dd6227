"""A table's row means nothing without its header."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    headers = corpus.sentences.headers
    return (Fault(row, Reason.TABLE, (headers.item(row),)) for row in rows if headers[row] >= 0)
