"""Reading order."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.csr import columns_of

_MOST_CHAINED = 50


def reading_order(corpus: Corpus, rows: Iterable[int], opener: int | None) -> list[int]:
    """The opener, then the rest by time and, within a day, by topic.

    A document's sentences stay together and in their own order, so a passage is never split. A
    paper comes before what others say of it.
    """
    source = corpus.sentences.source
    runs: dict[int, list[int]] = defaultdict(list)
    for row in sorted(set(rows)):
        runs[int(source[row])].append(row)
    order = [] if opener is None else runs.pop(int(source[opener]))
    if opener is not None and len(corpus.cluster.documents) > 1:
        order.sort(key=lambda row: row != opener)

    def day(number: int) -> object:
        return corpus.sentences.sources[number].date or number

    for _, numbers in groupby(sorted(runs, key=corpus.analysis.timeline.rank.__getitem__), key=day):
        same_day = [runs[number] for number in numbers]
        while same_day:
            nearest = 0
            if order and 1 < len(same_day) <= _MOST_CHAINED:
                shared = [_shared_words(corpus, order[-1], run[0]) for run in same_day]
                nearest = shared.index(max(shared))
            order += same_day.pop(nearest)
    return order


def _shared_words(corpus: Corpus, first: int, second: int) -> int:
    words = corpus.terms.content_words
    return len(set(columns_of(words, first).tolist()) & set(columns_of(words, second).tolist()))
