"""Quotations that are cut, and questions."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    cut = corpus.analysis.cut_quotations
    may_ask = corpus.analysis.genre.answers_questions
    for row in rows:
        if cut[row]:
            yield Fault(row, Reason.HALF_A_QUOTATION)
        elif not may_ask and corpus.sentences.text(row).rstrip("\"'”’")[-1:] in "?؟？":
            yield Fault(row, Reason.QUESTION)
