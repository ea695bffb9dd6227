"""A surname or an acronym must come after a sentence that gives the name in full."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason

_MOST_HELPERS = 3  # of the earlier sentences with the full name, which keeps the pool small


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if not (corpus.language.capitals_mark_names and corpus.analysis.genre.shortens_names):
        return
    names = corpus.analysis.names
    for row in rows:
        if row not in names.short:
            continue
        for name in sorted(names.short[row] - names.full.get(row, set())):
            if corpus.already_read.term_counts[name]:  # the reader knows it
                continue
            giving = names.rows_in_full.get(name, [])
            top = corpus.sentences.tops.item(row)
            earlier = giving[bisect_left(giving, top) : bisect_left(giving, row)][:_MOST_HELPERS]
            opening = [opener for opener in openers if name in names.full.get(opener, ())]
            yield Fault(row, Reason.SHORT_NAME, (*earlier, *opening))
