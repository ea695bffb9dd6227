"""From chosen rows to sentences that explain themselves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.genres import SHORT_TEXTS
from nutgraf.analysis.sentence_table import SentenceTable
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.task import Task
from nutgraf.compose.key_terms import Wording, key_terms, wording
from nutgraf.compose.outlets import outlets_of
from nutgraf.core.arrays import Floats, Ints, best_first
from nutgraf.core.csr import columns_of
from nutgraf.text.words import WORD
from nutgraf.types.summary import FIELDS, Rejection, Sentence, Term

_TERMS_NAMED = 5  # for a sentence, which fit on one line of an explanation
_LOOKED_AT_FOR_EACH = 8  # terms for each that is named, since many only repeat a word


def explain(
    task: Task, rows: list[int], whys: Sequence[str | None]
) -> tuple[list[Sentence], list[Term]]:
    """The sentences with their gains, and the heaviest terms, covered and not."""
    corpus = task.corpus
    weights = task.weights
    uncovered = np.ones(len(corpus.terms), dtype=bool)
    # "The river" and "river" tell a reader the same, so only terms with no stop word are named.
    telling = ~(corpus.is_stop[corpus.terms.first_stem] | corpus.is_stop[corpus.terms.last_stem])
    telling &= weights > 0
    sentences = []
    table = corpus.sentences
    points = corpus.analysis.points if corpus.analysis.genre is SHORT_TEXTS else None
    for row, why in zip(rows, whys, strict=True):
        terms = columns_of(corpus.terms.holds, row)
        new = terms[uncovered[terms]]
        uncovered[new] = False
        named = heaviest(corpus, weights, new[telling[new]], _TERMS_NAMED)
        source = table.source.item(row)
        citance = source - len(corpus.cluster.documents)
        sentences.append(
            replace(
                table.sentence(row),
                gain=round(float(weights[new].sum()), 6),
                terms=spell(corpus, named, row),
                section=table.heading(row) or None,
                citance=citance if citance >= 0 else None,
                why=why,
                speaker=table.speaker(row),
                texts=int(points.texts[points.point[row]]) if points else None,
                dated=task.is_timeline,
                outlets=outlets_of(corpus.analysis, row) if task.is_timeline else (),
            )
        )
    listed = key_terms(
        corpus,
        weights,
        rows,
        telling=telling,
        uncovered=uncovered,
        quotable=corpus.body | task.is_line,
    )
    return sentences, listed


def heaviest(corpus: Corpus, weights: Floats, terms: Ints, most: int) -> list[int]:
    """The heaviest terms, less any that has no word of its own to add."""
    chosen: list[int] = []
    stems: set[int] = set()
    by_weight = terms[best_first(weights[terms])]
    for term in by_weight[: _LOOKED_AT_FOR_EACH * most].tolist():
        own = {corpus.terms.first_stem.item(term), corpus.terms.last_stem.item(term)}
        if not own <= stems:
            chosen.append(term)
            stems |= own
            if len(chosen) == most:
                break
    return chosen


def spell(corpus: Corpus, terms: list[int], row: int) -> tuple[str, ...]:
    """These terms as one sentence writes them."""
    sentence = wording(corpus, row)
    return tuple(_spelling(corpus, term, sentence) for term in terms)


def _spelling(corpus: Corpus, term: int, sentence: Wording) -> str:
    first = corpus.terms.first_stem.item(term)
    last = corpus.terms.last_stem.item(term)
    start, end = sentence.span(first, last, is_bigram=term != first)
    forms = sentence.forms[start:end]
    is_unspaced = not forms[0].isascii() and len(WORD.findall("".join(forms))) > 1
    separator = "" if is_unspaced else " "
    return separator.join(forms)


def rejections(table: SentenceTable, reasons: Ints) -> tuple[Rejection, ...]:
    """One for each sentence that has a reason. A title is no sentence to a summary in prose."""
    labels = [reason.label for reason in Reason]
    offset = table.offsets[table.source]
    columns = np.c_[table.source, table.start + offset, table.end + offset, reasons, table.is_title]
    listed = (reasons > 0) & (reasons != int(Reason.TITLE))
    return tuple(
        Rejection(table.sources[source].id, start, end, labels[reason], FIELDS[is_title])
        for source, start, end, reason, is_title in columns[listed].tolist()
    )
