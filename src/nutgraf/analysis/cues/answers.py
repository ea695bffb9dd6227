"""How well each sentence matches the query, and the chance that it answers it."""

import re

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.cues.matching import match_cues
from nutgraf.analysis.cues.news_answers import news_answer_cues
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.sentence_table import Kind
from nutgraf.core.arrays import Bools, Floats
from nutgraf.core.threads import single_threaded
from nutgraf.models.linear import shipped
from nutgraf.text.languages import Language
from nutgraf.text.sentences import QUESTION_MARKS
from nutgraf.text.words import find_words

_SENTENCE_BREAK = re.compile(r"(?<=[?؟;])\s+|(?<=[？。])|(?<=\w{3}[\w\"”)][.!])\s+(?=[A-Z])")
_MOST_PARTS = 8  # of a query, since each is matched with the whole text
# A later part may say "it" for what an earlier one names, so the whole query has some say.
_WEIGHT_OF_PART = 0.8
_WEIGHT_OF_WHOLE = 0.3
# A query is narrow if few sentences match it at all, or if their mean match is this low.
_FEW_MATCHES = 10
_NARROW = 0.03
# These are added to a sentence's logit.
_OUTSIDE_THE_BODY = -2  # a heading matches well, and answers little
_NO_ANSWER = -30  # a title or a table's header must not take the chance from a sentence
_NO_MATCH = -8  # in the sentence or the one before it


def find_query_terms(parsed: ParsedText, query: str) -> Bools:
    """For each term, whether the query has it and it is no stop word."""
    held = np.zeros(len(parsed.terms), dtype=bool)
    if query:
        held[parsed.terms.count(parsed.tokenize([query])).indices] = True
    return held & ~parsed.terms.is_stop


def find_match(parsed: ParsedText, query_terms: Bools) -> Floats:
    """How well each row matches the query. A word that few sentences hold counts most."""
    words = parsed.terms.content_words
    body = parsed.sentences.body
    idf = np.log((1 + body.sum()) / (0.5 + body @ words))
    return np.asarray(words @ (idf * query_terms[: parsed.terms.stem_count]))


def is_put_as_question(query: str, language: Language) -> bool:
    """Whether each of its sentences has a question mark, or it is one that opens as a question."""
    sentences = list(filter(None, _SENTENCE_BREAK.split(query.strip())))
    opening = language.question_opening
    if len(sentences) == 1 and opening and opening.match(language.fold(sentences[0])):
        return True
    return bool(sentences) and all(sentence.endswith(QUESTION_MARKS) for sentence in sentences)


def is_question(query: str, language: Language, relevance: Floats) -> bool:
    """Whether the query asks after a detail, as opposed to describing a topic. `relevance` is
    that of the body's sentences."""
    return bool(
        is_put_as_question(query, language)
        or np.count_nonzero(relevance) <= _FEW_MATCHES
        or relevance.mean() < _NARROW
    )


def asks_for_number(parsed: ParsedText, query: str) -> bool:
    """Whether it asks "how many", or names a toll and asks for nothing else, as "missing" does."""
    language = parsed.language
    kind = language.kind_of_question(query)
    toll_words = {word for words in language.tolls.values() for word in words.split()}
    names_a_toll = not toll_words.isdisjoint(find_words(language.fold(query)))
    return kind == "amount" or (names_a_toll and not kind)


@single_threaded()
def find_answer_chances(parsed: Analysis, query: str) -> Floats:
    """For each sentence. They add up to 1, shared evenly among the parts of the query."""
    parts = _parts_of(parsed, query)
    whole = _logits(parsed, query)
    each = [whole]
    if len(parts) > 1:
        each = [
            _WEIGHT_OF_PART * _logits(parsed, part) + _WEIGHT_OF_WHOLE * whole for part in parts
        ]
    no_answer = parsed.sentences.is_title | parsed.sentences.of_kind(Kind.TABLE_HEADER)
    logits = each + _NO_ANSWER * no_answer
    odds = np.exp(logits - np.max(logits, axis=1, keepdims=True))
    return np.asarray((odds / odds.sum(axis=1, keepdims=True)).mean(axis=0))


def _parts_of(parsed: ParsedText, query: str) -> list[str]:
    """The questions that the query puts, but for those that match nothing."""
    parts = _SENTENCE_BREAK.split(query)
    if conjunction := parsed.language.joins_questions:
        parts = [part for sentence in parts for part in conjunction.split(sentence)]
    return [part for part in parts[:_MOST_PARTS] if find_query_terms(parsed, part).any()]


def _logits(analysis: Analysis, question: str) -> Floats:
    logits = answer_logits(analysis, question)
    is_one_story = analysis.genre.has_headlines and len(analysis.stories) == 1
    if not (is_one_story and analysis.language.question_kinds):
        return logits
    cues = news_answer_cues(analysis, question, logits)
    return np.asarray(shipped("news-answers").logits(cues) + _prior_of_kind(analysis))


def _prior_of_kind(parsed: ParsedText) -> Floats:
    return np.asarray(_OUTSIDE_THE_BODY * ~(parsed.sentences.body | parsed.sentences.in_table))


@single_threaded()
def answer_logits(parsed: ParsedText, question: str) -> Floats:
    """Each sentence's, by its wording alone."""
    cues = match_cues(parsed, parsed.tokenize([question]))
    priors = _prior_of_kind(parsed) + _NO_MATCH * (cues["with_before"] == 0)
    return np.asarray(shipped("answers").logits(cues) + priors)
