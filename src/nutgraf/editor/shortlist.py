"""The sentences that an editor may choose from."""

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.reasons import TOLERANCE_OF_FILTER, Gravity, Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.core.arrays import best_first
from nutgraf.core.grouping import grouped
from nutgraf.editor.prompt import Prompt
from nutgraf.styles.base import Style
from nutgraf.text.sameness import LOOSELY, copy_key, rewordings

_WORDS_TRIED = 5  # times the room, since many of the best sentences reword each other


def add_shortlist(prompt: Prompt, style: Style, pool: Pool, brief: list[int]) -> None:
    """Fill the prompt with the best sentences.

    The offline `brief` comes first. It covers the most weight, and has all that was asked for.
    Of the reading rules only those of form apply, as the editor is the better judge of the rest.
    """
    task = style.task
    corpus = style.corpus
    asked_for = set(task.marks.kept).union(*task.marks.naming.values())
    listed = [row for row in brief if row in asked_for]
    for row in listed:
        prompt.add(row)

    favoured = [*brief, *task.likely_answers, *corpus.already_read.corrections, *pool.openers]
    others = _well_formed(style, pool, favoured, _WORDS_TRIED * prompt.room.words)
    reworded_by = _rewordings_among(corpus, [*listed, *others])
    keys = {copy_key(corpus.sentences.text(row), corpus.language) for row in listed}
    for row in others:
        is_new = row in favoured or set(reworded_by.get(row, ())).isdisjoint(listed)
        if not (is_new and prompt.has_room_for(row)):
            continue
        key = copy_key(corpus.sentences.text(row), corpus.language)
        if key not in keys:
            prompt.add(row)
            listed.append(row)
            keys.add(key)


def _rewordings_among(corpus: Corpus, rows: list[int]) -> dict[int, list[int]]:
    words = corpus.terms.content_words[rows]
    pairs = [(rows[one], rows[other]) for one, other in rewordings(words, words, LOOSELY)]
    return grouped(pair for pair in pairs if not corpus.analysis.denials.oppose(*pair))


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
