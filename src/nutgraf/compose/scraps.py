"""What is on no subject of its pile, and so would be told as a story, but tells nothing."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.judging import masked
from nutgraf.candidates.reasons import Gravity
from nutgraf.candidates.rules import find_faults
from nutgraf.core.arrays import Bools, of_previous
from nutgraf.text import traits

_SENTENCES_TRIED = 10  # of a story, to see whether any is usable
_LONGEST_NOTICE = 150  # words
_BESIDE_AN_ARTICLE = 1 / 3  # as a share of the pile's longest text


def is_scrap(corpus: Corpus, sources: list[int], is_open: Bools) -> bool:
    """`is_open` marks the sentences that might be told."""
    own = is_open & np.isin(corpus.sentences.source, sources)
    return not _has_usable_sentence(corpus, own) or _is_notice(corpus, sources)


def _has_usable_sentence(corpus: Corpus, rows: Bools) -> bool:
    """A stray may be no more than a note to editors. A teaser with no full stop will do."""
    first_few = np.flatnonzero(rows & (corpus.lengths >= corpus.language.shortest_sentence))
    first_few = first_few[:_SENTENCES_TRIED]
    faults = find_faults(corpus, first_few.tolist(), tolerance=Gravity.MALFORMED)
    return not all(masked(faults, Gravity.MALFORMED).values())


def _is_notice(corpus: Corpus, sources: list[int]) -> bool:
    """Such as a player's error, which a page gave in the place of an article. A report that is as
    short has a title or a date, or says when it happened or who says so."""
    table = corpus.sentences
    tokens = corpus.tokens
    if corpus.matches_query or traits.SPEECH_VERB not in corpus.language.word_kinds:
        return False
    if any(table.sources[source].title or table.sources[source].date for source in sources):
        return False
    words = np.bincount(table.source, corpus.lengths, len(table.sources))
    if words[sources].max() >= min(_LONGEST_NOTICE, _BESIDE_AN_ARTICLE * words.max()):
        return False
    # Nobody speaks in "you can add" or "are added".
    speaks = tokens.has(traits.SPEECH_VERB) & ~of_previous(tokens.has(traits.AUXILIARY))
    reports = tokens.count(speaks | tokens.has(traits.DAY)) > 0
    return not reports[np.isin(table.source, sources)].any()
