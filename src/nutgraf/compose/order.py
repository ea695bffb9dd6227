"""Reading order."""

from collections.abc import Iterable

from nutgraf.analysis.corpus import Corpus


def reading_order(corpus: Corpus, rows: Iterable[int], opener: int | None) -> list[int]:
    """The opener and the rest of its document, then the other documents in order of time.

    A document's sentences stay together and in their own order, so a passage is never split. A
    paper comes before what others say of it.
    """
    source = corpus.sentences.source
    rank = corpus.analysis.times.rank
    main = None if opener is None else source[opener]
    first = opener if len(corpus.cluster.documents) > 1 else None

    def place(row: int) -> tuple[bool, bool, int, int]:
        return row != first, source[row] != main, rank[source[row]], row

    return sorted(set(rows), key=place)


def order_of_time(corpus: Corpus, rows: Iterable[int]) -> list[int]:
    """By the date that is shown, which is the source's own, and then by the moment."""
    times = corpus.analysis.times
    source = corpus.sentences.source
    return sorted(rows, key=lambda row: (times.days[source[row]], times.rank[source[row]], row))
