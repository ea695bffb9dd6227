"""A figure that a later document has overtaken, such as Monday's death toll."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.figures import Figures
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    figures = corpus.analysis.derived(Figures)
    return (Fault(row, Reason.OUTDATED_FIGURE) for row in rows if figures.is_outdated(row))
