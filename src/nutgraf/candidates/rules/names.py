"""A surname or an acronym must come after a sentence that gives the name in full."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.names import Names
from nutgraf.candidates.reasons import Fault, Reason

_MOST_HELPERS = 3


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if not (corpus.language.capitals_mark_names and corpus.analysis.genre.shortens_names):
        return
    names, source = corpus.analysis.derived(Names), corpus.sentences.source
    for row in rows:
        for name in sorted(names.short.get(row, set()) - names.full.get(row, set())):
            if corpus.was_read[name]:  # the reader knows it
                continue
            giving = names.rows_in_full.get(name, [])
            top = int(np.searchsorted(source, source[row]))
            earlier = giving[bisect_left(giving, top) : bisect_left(giving, row)][:_MOST_HELPERS]
            opening = [opener for opener in openers if name in names.full.get(opener, ())]
            yield Fault(row, Reason.SHORT_NAME, (*earlier, *opening))
