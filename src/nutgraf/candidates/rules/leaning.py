"""A sentence that leans on the one before it may be chosen only with that one."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text import traits

LIKELY = 0.6


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    language, sentences = corpus.language, corpus.sentences
    if language.dangling_opening is None or corpus.analysis.genre.scholarly:  # see papers.py
        return
    chances = corpus.analysis.leaning
    has_pronoun = corpus.tokens.texts_with(traits.THIRD_PERSON)
    for row in rows:
        text = sentences.text(row)
        # A document's first sentence has nothing before it to lean on.
        is_first = corpus.positions.item(row) == 0
        if is_first and len(corpus.cluster.documents) == 1:
            continue
        opening = language.fold(text[:40]).lstrip("\"'`“‘«( ")
        if language.dangling_opening.match(opening):
            yield Fault(row, Reason.DANGLING_OPENING, sentences.before(row))
            continue
        if is_first:
            leans = language.has_demonstrative(text, 60)
        else:
            leans = chances.item(row) > LIKELY or language.refers_back(text, has_pronoun.item(row))
        if leans:
            yield Fault(row, Reason.DANGLING_REFERENCE, sentences.before(row))
