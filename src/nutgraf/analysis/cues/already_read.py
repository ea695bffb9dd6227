"""Which sentences the user has read already, and which change something that was read."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.quantities import toll_words
from nutgraf.analysis.cues.negation import Denials
from nutgraf.core.arrays import Bools, Floats, Ints, Sparse
from nutgraf.core.csr import column_sizes, count_pairs, row_of_entries, row_sizes
from nutgraf.text.sentences import split_sentences
from nutgraf.text.tokens import Tokens
from nutgraf.text.traits import STOP
from nutgraf.types.documents import Document

# A cosine of content words, and the share of a sentence's words that one read sentence holds.
_ALIKE, _CONTAINED = 0.7, 0.85
_NEW_WORDS = 0.15  # by rarity
# A word in more read sentences than this is not looked up, which keeps the time linear.
_COMMON = 100
_MOST_COMPARED, _ROWS_AT_ONCE = 8, 2000


@dataclass(frozen=True)
class AlreadyRead:
    term_counts: Floats
    """For each term, how often the documents already read have it."""
    repeats: Bools
    """For each sentence, whether it is a near-copy of one that was read."""
    corrections: list[int]
    """Sentences that would be near-copies, but for a number, a name or a negation."""


def find_already_read(analysis: Analysis, documents: Sequence[Document]) -> AlreadyRead:
    repeats, language = np.zeros(len(analysis.lengths), dtype=bool), analysis.language
    if not documents:
        return AlreadyRead(np.zeros(len(analysis.terms)), repeats, [])
    read = [
        sentence
        for text in (document.text for document in documents)
        for sentence in (
            text.splitlines() if analysis.one_per_line else split_sentences(text, language)
        )
    ]
    tokens, known, corrections = analysis.tokenize(read), set(read), []
    counts, theirs = analysis.terms.count(tokens), Denials(tokens, language)

    @cache
    def claim(text: str) -> Claim:
        return Claim(text, language)

    for row, others in _near_copies(analysis, tokens, counts):
        text = analysis.sentences.text(row)
        if text in known:
            repeats[row] = True
            continue
        new, olds = claim(text), [claim(read[other]) for other in others]
        differs = (
            analysis.denials.oppose(row, theirs, other) or _differs(new, old)
            for other, old in zip(others, olds, strict=True)
        )
        if all(differs):
            corrections.append(row)
        else:
            repeats[row] = not _adds(new, olds, tokens.stem_ids)
    return AlreadyRead(counts.sum(axis=0), repeats, corrections)


def _adds(new: Claim, olds: list[Claim], read: Container[str]) -> bool:
    """Whether it has a name, a figure or a death that was nowhere read, or many such words."""
    given = [figure for old in olds for figure in old.quantities]
    figures = {
        new.words[q.place].stem for q in new.quantities if not any(map(q.agrees_with, given))
    }
    figures |= {word.stem for word in new.words if word.folded in toll_words(new.language)}
    unread = sum(rarity for stem, rarity in new.content.items() if stem not in read)
    return unread > _NEW_WORDS * sum(new.content.values()) or any(
        s not in read for s in new.names | figures
    )


def _differs(new: Claim, old: Claim) -> bool:
    """Whether one number or name stands in the place of another, or only one sentence denies."""
    if new.names - old.places.keys() and old.names - new.places.keys():
        return True
    if new.times - old.times and old.times - new.times:
        return True
    if bool(new.denials) != bool(old.denials):
        denying, asserting = (new, old) if new.denials else (old, new)
        if any(stem in asserting.places for d in denying.denials for stem in d.stems[:2]):
            return True
    if new.opposites.keys() & old.places.keys() and old.opposites.keys() & new.places.keys():
        return True
    ours, theirs = ([(q.value, q.kind) for q in claim.quantities] for claim in (new, old))
    values = [{value for value, _ in figures} for figures in (ours, theirs)]
    if values[0] - values[1] and values[1] - values[0]:
        return True
    # "3 dead and 7 hurt" against "7 dead and 3 hurt", or "9 a.m." against "9 p.m."
    ours, theirs = ([figure for figure in side if figure[1] != "count"] for side in (ours, theirs))
    return bool({v for v, _ in set(ours) - set(theirs)} & {v for v, _ in set(theirs) - set(ours)})


def _near_copies(
    analysis: Analysis, tokens: Tokens, counts: Sparse
) -> Iterator[tuple[int, list[int]]]:
    """Each sentence that has any, with the read sentences that are most like it."""
    words, read = analysis.terms.content_words, analysis.terms.only_content_words(counts)
    own_sizes, entry_rows = row_sizes(words), row_of_entries(words)
    is_content = ~tokens.has(STOP)
    shape = len(tokens.chunk_counts), len(tokens.stems)
    read_sizes = row_sizes(count_pairs(tokens.text[is_content], tokens.stem[is_content], shape))

    def are_alike(shared: Floats, rows: Ints, others: Ints) -> Bools:
        sizes = own_sizes[rows]
        alike = shared >= _ALIKE * np.sqrt(sizes * read_sizes[others])
        return np.asarray(alike | (shared >= np.maximum(3, _CONTAINED * sizes)))

    holders = column_sizes(read)[words.indices]
    rarest = np.full(words.shape[0], len(read_sizes))
    np.minimum.at(rarest, entry_rows[holders > 0], holders[holders > 0])
    looked_up = holders <= np.maximum(_COMMON, rarest[entry_rows])
    unchecked = np.bincount(entry_rows[~looked_up], minlength=words.shape[0])
    keys = count_pairs(entry_rows[looked_up], words.indices[looked_up], words.shape)
    by_word = read.T.tocsr()
    for start in range(0, words.shape[0], _ROWS_AT_ONCE):
        found = (keys[start : start + _ROWS_AT_ONCE] @ by_word).tocoo()
        rows, others = found.row + start, found.col
        possible = are_alike(found.data + unchecked[rows], rows, others)
        rows, others = rows[possible], others[possible]
        shared = words[rows].multiply(read[others]).sum(axis=1)
        alike = np.flatnonzero(are_alike(shared, rows, others))
        closest: dict[int, list[int]] = defaultdict(list)
        for index in alike[np.lexsort((others[alike], -shared[alike], rows[alike]))].tolist():
            closest[rows.item(index)].append(others.item(index))
        yield from ((row, most[:_MOST_COMPARED]) for row, most in closest.items())
