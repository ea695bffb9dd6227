"""A canned line, such as "Thank you for contacting us", is not a point."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if corpus.analysis.genre.informal:
        yield from (Fault(row, Reason.CANNED) for row in rows if corpus.analysis.canned[row])
