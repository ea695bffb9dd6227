"""Quotations that are cut or have no speaker, and questions."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    quotations, may_ask = corpus.analysis.quotations, corpus.analysis.genre.answers_questions
    for row in rows:
        if quotations.cut[row]:
            yield Fault(row, Reason.HALF_A_QUOTATION)
        elif quotations.unattributed[row]:
            yield Fault(row, Reason.UNATTRIBUTED_QUOTATION)
        elif not may_ask and corpus.sentences.text(row).rstrip("\"'”’")[-1:] in "?؟？":
            yield Fault(row, Reason.QUESTION)
