"""The sentences that an editor may choose from."""

from collections.abc import Callable

import numpy as np

from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import find_faults
from nutgraf.core.arrays import best_first
from nutgraf.core.csr import row_products
from nutgraf.styles.base import Style

_NEAR_COPY = 0.6  # a cosine
_WORDS_TRIED = 5  # times the room


def shortlist(
    style: Style, pool: Pool, brief: list[int], room: int, size: Callable[[int], int]
) -> list[int]:
    """The best rows whose `size` adds up to at most `room`, in order of time.

    The offline `brief` comes first. It covers the most weight, and has all that was asked for.
    Of the reading rules only those of form apply, as the editor is the better judge of the rest.
    """
    task, corpus = style.task, style.corpus
    eligible = style.offered_to_an_editor(barred_sentences(task) == 0)
    ranked = best_first(style.merit(pool.openers))
    ranked = ranked[eligible[ranked]]
    ranked = ranked[corpus.lengths[ranked].cumsum() <= _WORDS_TRIED * room]
    favoured = [
        *brief,
        *task.likely_answers,
        *corpus.already_read.corrections,
        *pool.openers,
    ]
    others = [row for row in dict.fromkeys([*favoured, *ranked.tolist()]) if eligible[row]]
    takes_any = "off" in (task.request.filter, pool.relaxed_to) or corpus.analysis.one_per_line
    faults = find_faults(corpus, others, (), "off" if takes_any else "form")

    asked = set(task.marks.kept).union(*task.marks.naming.values())
    listed = [row for row in brief if row in asked]
    room -= sum(map(size, listed))
    vectors, denials = corpus.analysis.vectors, corpus.analysis.denials
    texts = {corpus.sentences.text(row).casefold() for row in listed}
    for row in others:
        text = corpus.sentences.text(row).casefold()
        if faults[row] or text in texts or size(row) > room:
            continue
        near = np.flatnonzero(row_products(vectors[[row]], vectors[listed])[0] >= _NEAR_COPY)
        if row in favoured or all(denials.oppose(row, listed[other]) for other in near):
            listed.append(row)
            texts.add(text)
            room -= size(row)
    rank = corpus.analysis.times.rank
    source = corpus.sentences.source
    return sorted(listed, key=lambda row: (rank[source[row]], row))
