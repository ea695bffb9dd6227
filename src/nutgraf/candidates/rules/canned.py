"""A canned line, such as "Thank you for contacting us", is not a point."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    courtesy = corpus.language.courtesy
    if corpus.analysis.genre.informal:
        canned = corpus.analysis.canned
        yield from (Fault(row, Reason.CANNED) for row in rows if canned[row])
    elif courtesy:
        for row in rows:
            if courtesy.match(corpus.sentences.text(row)[:80].casefold()):
                yield Fault(row, Reason.CANNED)
