"""A sentence that leans on the one before it may be chosen only with that one."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason

LIKELY = 0.6  # the chance from which a sentence is taken to lean


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    language = corpus.language
    sentences = corpus.sentences
    genre = corpus.analysis.genre
    if language.dangling_opening is None or genre.scholarly or not genre.reads_on:  # see papers.py
        return
    for row in rows:
        # A document's first sentence has nothing before it to lean on.
        is_first = corpus.positions[row] == 0
        text = sentences.text(row)
        if is_first and len(corpus.cluster.documents) == 1:
            continue
        if language.opens_on_a_dangling_word(text):
            yield Fault(row, Reason.DANGLING_OPENING, sentences.before(row))
        elif not is_first and (corpus.analysis.leaning[row] > LIKELY or language.refers_back(text)):
            yield Fault(row, Reason.DANGLING_REFERENCE, sentences.before(row))
