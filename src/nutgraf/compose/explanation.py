"""From chosen rows to sentences that explain themselves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import overload

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.genres import SHORT_TEXTS
from nutgraf.candidates.reasons import Reason
from nutgraf.compose.key_terms import Wording, key_terms, wording
from nutgraf.core.arrays import Floats, Ints, best_first
from nutgraf.core.csr import columns_of
from nutgraf.text.words import WORD
from nutgraf.types.summary import Rejection, Sentence, Term

_TERMS_A_SENTENCE = 5


def explain(
    corpus: Corpus, weights: Floats, rows: list[int], whys: Sequence[str | None]
) -> tuple[list[Sentence], list[Term]]:
    """The sentences with their gains, and the heaviest terms, covered and not."""
    uncovered = np.ones(len(corpus.terms), dtype=bool)
    # "The river" and "river" tell a reader the same, so only terms with no stop word are named.
    telling = ~(corpus.is_stop[corpus.terms.first_stem] | corpus.is_stop[corpus.terms.last_stem])
    telling &= weights > 0
    sentences, table = [], corpus.sentences
    points = corpus.analysis.points if corpus.analysis.genre is SHORT_TEXTS else None
    for row, why in zip(rows, whys, strict=True):
        terms = columns_of(corpus.terms.holds, row)
        new = terms[uncovered[terms]]
        uncovered[new] = False
        named = heaviest(corpus, weights, new[telling[new]], _TERMS_A_SENTENCE)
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
            )
        )
    return sentences, key_terms(corpus, weights, rows, telling, uncovered)


def heaviest(corpus: Corpus, weights: Floats, terms: Ints, most: int) -> list[int]:
    """The heaviest terms, less any that has no word of its own to add."""
    if len(terms) > 8 * most:
        terms = terms[weights[terms] >= np.partition(weights[terms], -8 * most)[-8 * most]]
    chosen: list[int] = []
    stems: set[int] = set()
    for term in terms[best_first(weights[terms])][: 8 * most].tolist():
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
    first, last = corpus.terms.first_stem.item(term), corpus.terms.last_stem.item(term)
    forms = sentence.forms[slice(*sentence.span(first, last, term != first))]
    unspaced = not forms[0].isascii() and len(WORD.findall("".join(forms))) > 1
    return ("" if unspaced else " ").join(forms)


class Rejections(Sequence[Rejection]):
    """Built an item at a time, since a large input has very many and few callers look."""

    def __init__(self, corpus: Corpus, reasons: Ints) -> None:
        rows, table = reasons.nonzero()[0], corpus.sentences
        offset = table.offsets[table.source]
        self._ids = [source.id for source in table.sources]
        self._rows = np.array([table.source, table.start + offset, table.end + offset, reasons]).T[
            rows
        ]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Rejection: ...
    @overload
    def __getitem__(self, index: slice) -> list[Rejection]: ...
    def __getitem__(self, index: int | slice) -> Rejection | list[Rejection]:
        if isinstance(index, slice):
            return [self[i] for i in range(*index.indices(len(self)))]
        source, start, end, reason = self._rows[index].tolist()
        return Rejection(self._ids[source], start, end, Reason(reason).label)
