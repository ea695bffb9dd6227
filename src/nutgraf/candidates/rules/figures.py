"""A figure that a later document has overtaken, such as Monday's death toll."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    outdated = corpus.analysis.figures.outdated
    return (Fault(row, Reason.OUTDATED_FIGURE) for row in rows if outdated[row])
