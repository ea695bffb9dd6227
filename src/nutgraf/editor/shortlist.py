"""The sentences that an editor may choose from."""

from collections.abc import Callable

from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.reasons import TOLERANCE_OF_FILTER, Gravity, Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.core.arrays import best_first
from nutgraf.core.grouping import grouped
from nutgraf.styles.base import Style
from nutgraf.text.sameness import LOOSELY, rewordings

_WORDS_TRIED = 5  # times the room


def shortlist(
    style: Style, pool: Pool, brief: list[int], room: int, size: Callable[[int], int]
) -> list[int]:
    """The best rows whose `size` adds up to at most `room`, in order of time.

    The offline `brief` comes first. It covers the most weight, and has all that was asked for.
    Of the reading rules only those of form apply, as the editor is the better judge of the rest.
    """
    task = style.task
    corpus = style.corpus
    asked_for = set(task.marks.kept).union(*task.marks.naming.values())
    listed = [row for row in brief if row in asked_for]
    room -= sum(map(size, listed))
    favoured = [*brief, *task.likely_answers, *corpus.already_read.corrections, *pool.openers]
    others = _well_formed(style, pool, favoured, _WORDS_TRIED * room)

    every = [*listed, *others]
    words = corpus.terms.content_words[every]
    pairs = [(every[one], every[other]) for one, other in rewordings(words, words, LOOSELY)]
    twins = grouped(pair for pair in pairs if not corpus.analysis.denials.oppose(*pair))
    texts = {corpus.sentences.text(row).casefold() for row in listed}
    for row in others:
        text = corpus.sentences.text(row).casefold()
        is_new = row in favoured or set(twins.get(row, ())).isdisjoint(listed)
        if is_new and text not in texts and size(row) <= room:
            listed.append(row)
            texts.add(text)
            room -= size(row)
    rank = corpus.analysis.times.rank
    source = corpus.sentences.source
    return sorted(listed, key=lambda row: (rank[source[row]], row))


def _well_formed(style: Style, pool: Pool, favoured: list[int], words: int) -> list[int]:
    """The favoured rows and then so many words of the best others, less those with faults of form.
    What the pool has is taken as it is."""
    task = style.task
    corpus = style.corpus
    eligible = style.offered_to_an_editor(barred_sentences(task) == Reason.NONE)
    eligible[pool.rows] = True
    ranked = best_first(style.merit(pool.openers))
    ranked = ranked[eligible[ranked]]
    ranked = ranked[corpus.lengths[ranked].cumsum() <= words]
    rows = [row for row in dict.fromkeys([*favoured, *ranked.tolist()]) if eligible[row]]
    tolerance = max(Gravity.READS_BADLY, TOLERANCE_OF_FILTER[task.request.filter])
    faults = find_faults(corpus, rows, tolerance=tolerance)
    in_pool = set(pool.rows)
    return [row for row in rows if row in in_pool or not faults[row]]
