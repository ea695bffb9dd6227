"""How well each sentence matches the query, and the chance that it answers it."""

import re

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.matching import match_cues
from nutgraf.core.arrays import Floats, ratio
from nutgraf.models.linear import shipped

_QUESTION_MARKS = "?？؟"
_SENTENCE_BREAK = re.compile(r"(?<=[?؟;])\s+|(?<=[？。])|(?<=\w{3}[\w\"”)][.!])\s+(?=[A-Z])")
_MOST_PARTS = 8
# A query is narrow if few sentences match it at all, or if their mean match is this low.
_FEW_MATCHES, _NARROW = 10, 0.03
_OUTSIDE_THE_BODY = -2  # a heading matches well, and answers little
_NO_MATCH = -8  # in the sentence or the one before it


def relevance(corpus: Corpus) -> Floats:
    return corpus.derived(_relevance)


def _relevance(corpus: Corpus) -> Floats:
    """How well each sentence matches the query, from 0 to 1. A word that few sentences hold
    counts most."""
    words = corpus.terms.content_words
    holders = corpus.terms.holds.column_sums(corpus.body)[: corpus.terms.stem_count]
    idf = np.log((1 + corpus.body.sum()) / (0.5 + holders))
    matches = words @ (idf * corpus.query_terms[: corpus.terms.stem_count]) * corpus.body
    return ratio(matches, matches.max())


def is_pointed(corpus: Corpus) -> bool:
    """Whether the query asks after a detail, as opposed to describing a topic."""
    if not corpus.matches_query:
        return False
    sentences = filter(None, _SENTENCE_BREAK.split((corpus.cluster.query or "").strip()))
    matches = relevance(corpus)[corpus.body]
    return bool(
        all(sentence[-1] in _QUESTION_MARKS for sentence in sentences)
        or np.count_nonzero(matches) <= _FEW_MATCHES
        or matches.mean() < _NARROW
    )


def answer_chances(corpus: Corpus) -> Floats:
    """They add up to 1, shared evenly among the parts of the query."""
    return corpus.derived(_answer_chances)


def _answer_chances(corpus: Corpus) -> Floats:
    query, joint = corpus.cluster.query or "", corpus.language.joins_questions
    parts = [p for s in _SENTENCE_BREAK.split(query) for p in (joint.split(s) if joint else [s])]
    parts = [
        part
        for part in parts[:_MOST_PARTS]
        if corpus.query_terms[corpus.terms.count(corpus.analysis.tokenize([part])).indices].any()
    ]
    whole = _logits(corpus, query)
    # A later part may say "it" for what an earlier one names, so the whole query has some say.
    each = [whole] if len(parts) < 2 else [0.8 * _logits(corpus, p) + 0.3 * whole for p in parts]
    odds = np.exp(each - np.max(each, axis=1, keepdims=True))
    return np.asarray((odds / odds.sum(axis=1, keepdims=True)).mean(axis=0))


def _logits(corpus: Corpus, question: str) -> Floats:
    cues = match_cues(corpus.analysis, corpus.analysis.tokenize([question]))
    priors = _OUTSIDE_THE_BODY * ~corpus.body + _NO_MATCH * (cues["with_before"] == 0)
    return np.asarray(shipped("answers").logits(cues) + priors)
