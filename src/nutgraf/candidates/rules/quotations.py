"""Quotations that are cut or have no speaker, and questions."""

from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.local import local
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.core.arrays import Ints, changes, of_previous
from nutgraf.text import traits
from nutgraf.text.lexicon import CLOSES


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    reasons = corpus.analysis.derived(_reasons)
    may_ask = corpus.analysis.genre.answers_questions
    for row in rows:
        if reason := reasons.item(row):
            yield Fault(row, Reason(reason))
        elif not may_ask and corpus.sentences.text(row).rstrip("\"'”’")[-1:] in "?؟？":
            yield Fault(row, Reason.QUESTION)


@local("sentences")
def _reasons(analysis: Analysis) -> Ints:
    tokens, quoted, share = analysis.tokens, analysis.quoted, analysis.quoted_share
    last = np.maximum(tokens.starts[1:] - 1, 0)
    left_open = quoted[last] & (tokens.marks[last] & CLOSES == 0)
    left_open &= analysis.sentences.paragraph[tokens.text[last]] == analysis.sentences.paragraph
    half = left_open | (of_previous(left_open) & ~changes(analysis.sentences.paragraph))
    unattributed = share > 0.9
    if traits.SPEECH_VERB in analysis.language.word_kinds:
        unattributed |= (share > 0.6) & (
            tokens.count(tokens.has(traits.SPEECH_VERB) & ~quoted) == 0
        )
    return np.where(
        half, int(Reason.HALF_A_QUOTATION), unattributed * int(Reason.UNATTRIBUTED_QUOTATION)
    )
