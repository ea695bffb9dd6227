"""Quotations that are cut, and questions."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text.sentences import QUESTION_MARKS

_QUOTE_MARK = re.compile(r"""``|''|["“”„«]""")
_END_OF_SPEECH = re.compile(r"""(?<=\w,)(?:''|["”])\s""")


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    cut = corpus.analysis.cut_quotations
    may_ask = corpus.analysis.genre.answers_questions
    for row in rows:
        text = corpus.sentences.text(row)
        if cut[row] or _was_never_opened(text):
            yield Fault(row, Reason.HALF_A_QUOTATION)
        elif not may_ask and text.rstrip("\"'”’").endswith(QUESTION_MARKS):
            yield Fault(row, Reason.QUESTION)


def _was_never_opened(text: str) -> bool:
    """Whether the first quote mark ends someone's words, as when a wire has dropped the other."""
    first = _QUOTE_MARK.search(text)
    return bool(first and _END_OF_SPEECH.match(text, first.start()))
