"""What a page gave in the place of an article, such as a player's error. It is on no subject of
the pile, so it would be told as a story of its own."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import of_previous
from nutgraf.text import traits

_LONGEST = 150  # words
_BESIDE_AN_ARTICLE = 1 / 3  # as a share of the pile's longest text


def is_notice(corpus: Corpus, sources: list[int]) -> bool:
    """A report that is as short has a title or a date, or says when it happened or who says so."""
    table = corpus.sentences
    tokens = corpus.tokens
    if corpus.matches_query or traits.SPEECH_VERB not in corpus.language.word_kinds:
        return False
    if any(table.sources[source].title or table.sources[source].date for source in sources):
        return False
    words = np.bincount(table.source, corpus.lengths, len(table.sources))
    if words[sources].max() >= min(_LONGEST, _BESIDE_AN_ARTICLE * words.max()):
        return False
    # Nobody speaks in "you can add" or "are added".
    speaks = tokens.has(traits.SPEECH_VERB) & ~of_previous(tokens.has(traits.AUXILIARY))
    reports = tokens.count(speaks | tokens.has(traits.DAY)) > 0
    return not reports[np.isin(table.source, sources)].any()
