"""A paper's sentence that points to a figure, a table or another section.

One that only adds "(Figure 2)" can be read without it.
"""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.scholarly.blemishes import ASIDE
from nutgraf.candidates.reasons import Fault, Reason

_POINTS_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure)?s?|Tables?|[Ss]ections?|Eq(?:uation)?s?|Appendix|Box)\.? ?\(?[A-Z]?\d"
    r"|\b(?:as follows|the following|(?:shown|described|discussed|mentioned|see) (?:above|below))\b"
    r"|\b(?:next|previous|this) section\b"
)


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if corpus.analysis.genre.scholarly:
        for row in rows:
            if _POINTS_ELSEWHERE.search(ASIDE.sub("", corpus.sentences.text(row))):
                yield Fault(row, Reason.POINTS_ELSEWHERE)
