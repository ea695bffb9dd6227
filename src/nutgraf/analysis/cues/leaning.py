"""The chance that a sentence leans on an earlier one, as "The official declined" does.

A model fitted for the language weighs which words stand where, and the cues below.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import (
    Bools,
    Cues,
    Floats,
    Ints,
    Numbers,
    changes,
    of_next,
    of_previous,
    sums_by,
)
from nutgraf.models.linear import logistic, shipped
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES
from nutgraf.text.tokens import Tokens

# The model was fitted with these, and must be fitted again if one changes.
_MOST_MODIFIERS = 3  # between "the" and its noun, as in "the old stone bridge"
_EARLY = 5  # words, within which a sentence has its subject
_EARLY_FOR_A_DEMONSTRATIVE = 10  # words; "this" points back from further in
_EARLY_SLOT = 6  # words, each of which the model weighs as an early one
_END_SLOT = 3  # words, which hold such as "the official said"
_DEEPEST = 30  # sentences, past which depth says no more
_LONGEST = 60  # words, past which length says no more
# With too few documents to count, these stand in for the share of them that have a word.
_TOPICAL_IN_A_LEAD = 0.6
_TOPICAL_PER_DOUBLING = 0.1  # of its uses


def find_leaning(parsed: ParsedText) -> Floats:
    """That chance for each sentence. It is 0 where there is no model, which was fitted to news."""
    name = parsed.language.leaning_model
    if name is None or parsed.genre.scholarly or parsed.genre.informal:
        return np.zeros(len(parsed.sentences))
    model = shipped(name)
    tokens = parsed.tokens
    dense, slots = leaning_cues(parsed)
    logits = model.logits(dense)
    by_stem = model.word_weights(tokens.stems)
    for slot, weights in zip(model.slots, by_stem, strict=True):
        places = slots[slot]
        logits += np.bincount(tokens.text[places], weights[tokens.stem[places]], len(logits))
    return logistic(logits)


def leaning_cues(parsed: ParsedText) -> tuple[Cues, dict[str, Ints]]:
    """Numbers for each sentence, and the tokens that stand in each telling place."""
    words = _Words.of(parsed)
    sentences = parsed.sentences
    cues: Cues = {
        "first": sentences.positions == 0,
        "depth": np.log1p(np.minimum(sentences.positions, _DEEPEST)),
        "paragraph_start": changes(sentences.paragraph),
        "length": np.log1p(np.minimum(parsed.lengths, _LONGEST)),
    }
    cues |= _of_names_and_pronouns(parsed, words)
    cues |= _of_definite_nouns(parsed, words)
    cues |= _of_the_topic(parsed, words)

    in_lower_case = ~parsed.tokens.has(traits.CAPITALIZED)
    slots = {
        "first": words.place == 0,
        "early": in_lower_case & (words.place > 0) & (words.place < _EARLY_SLOT),
        "any": in_lower_case & ~parsed.quoted,
        "definite": words.is_definite,
        "end": in_lower_case & (words.from_end < _END_SLOT),
    }
    return cues, {slot: np.flatnonzero(marked) for slot, marked in slots.items()}


@dataclass(frozen=True)
class _Words:
    """What several cues need to know of each token."""

    place: Ints
    """How many tokens come before it in its sentence."""
    from_end: Ints
    is_content: Bools
    is_name: Bools
    is_definite: Bools
    topical: Floats
    since_mention: Ints

    @classmethod
    def of(cls, parsed: ParsedText) -> Self:
        tokens = parsed.tokens
        place = np.arange(len(tokens.text)) - tokens.starts[tokens.text]
        is_content = ~tokens.has(traits.STOP)
        has_capital_anyway = tokens.has(traits.DAY | traits.MONTH) | (place == 0)
        return cls(
            place=place,
            from_end=(tokens.sizes - 1)[tokens.text] - place,
            is_content=is_content,
            is_name=tokens.has(traits.CAPITALIZED) & is_content & ~has_capital_anyway,
            is_definite=_definite_nouns(parsed),
            topical=topicality(parsed),
            since_mention=_since_last_mention(parsed),
        )


def _of_names_and_pronouns(parsed: ParsedText, words: _Words) -> Cues:
    """Whether the sentence says whom it is about, and who speaks."""
    tokens = parsed.tokens

    def has(marked: Bools) -> Bools:
        return tokens.count(marked) > 0

    def none_before(marked: Bools) -> Bools:
        """The tokens with none of these before them in their sentence."""
        before = marked.cumsum() - marked
        return np.asarray(before == before[tokens.starts[tokens.text]])

    unquoted = ~parsed.quoted
    name = words.is_name & unquoted
    names = tokens.count(name)
    speech_verb = tokens.has(traits.SPEECH_VERB) & unquoted
    speaks = has(speech_verb)
    personal = tokens.has(traits.PERSONAL)
    pronoun = tokens.has(traits.THIRD_PERSON)
    speaking_pronoun = pronoun & unquoted & _of_next_in_source(parsed, speech_verb)
    capitalized = tokens.has(traits.CAPITALIZED) & words.is_content
    demonstrative = tokens.has(traits.DEMONSTRATIVE)
    return {
        "names": np.log1p(names),
        "no_name": names == 0,
        "opens_with_name": has((words.place == 0) & words.is_content & of_next(words.is_name)),
        "quoted": parsed.quoted_share,
        "speech": speaks,
        "speaker_unnamed": speaks & (names == 0),
        "speech_at_end": has(speech_verb & (words.from_end == 0)),
        "personal": has(personal & unquoted),
        "personal_quoted": has(personal & parsed.quoted),
        "pronoun": has(pronoun),
        "pronoun_before_names": has(pronoun & none_before(capitalized)),
        "pronoun_speaks": has(speaking_pronoun & none_before(name)),
        "it_early": has(tokens.has(traits.NEUTER) & (words.place < _EARLY)),
        "demonstrative_early": has(demonstrative & (words.place < _EARLY_FOR_A_DEMONSTRATIVE)),
    }


def _of_definite_nouns(parsed: ParsedText, words: _Words) -> Cues:
    """In a story about a bridge, "the bridge" needs no introduction, but "the official" does."""
    tokens = parsed.tokens
    nouns = np.flatnonzero(words.is_definite)

    def total(for_each_noun: Numbers) -> Floats:
        return sums_by(tokens.text[nouns], for_each_noun, len(parsed.sentences))

    known = words.topical[nouns]
    unknown = 1 - known
    is_bare = _follows_the(tokens)[nouns]
    is_early = words.place[nouns] < _EARLY
    is_last = words.from_end[nouns] <= 1  # as in "the official said"
    was_mentioned = words.since_mention[nouns] > 0
    was_just_mentioned = words.since_mention[nouns] == 1
    return {
        "definite": np.sqrt(total(unknown)),
        "definite_bare": np.sqrt(total(unknown * is_bare)),
        "definite_early": total(unknown * is_early),
        "definite_early_known": total(known * is_early),
        "definite_last": total(unknown * is_last),
        "definite_mentioned": np.sqrt(total(unknown * was_mentioned)),
        "definite_just_mentioned": np.sqrt(total(unknown * was_just_mentioned)),
        "definite_early_mentioned": total(is_early & was_mentioned),
    }


def _of_the_topic(parsed: ParsedText, words: _Words) -> Cues:
    """Whether its words are the story's, or those of the sentence before it."""
    tokens = parsed.tokens

    def total(for_each_token: Floats) -> Floats:
        return sums_by(tokens.text, for_each_token, len(parsed.sentences))

    topical = words.topical
    content_words = np.maximum(tokens.count(words.is_content), 1)
    is_carried_over = words.is_content & (words.since_mention == 1)
    is_new = words.is_content & (words.since_mention == 0)
    return {
        "on_topic": total(topical * words.is_content) / content_words,
        "topic_words": np.log1p(total(topical**2 * words.is_content)),
        "topic_names": np.sqrt(total(topical**2 * words.is_name)),
        "carried_over": np.sqrt(total((1 - topical) * is_carried_over)),
        "new_words": tokens.count(is_new) / content_words,
    }


def topicality(parsed: ParsedText) -> Floats:
    """For each token, how far its word belongs to the story itself: the share of the documents
    that have it or, of one or two, whether a first sentence has it."""
    tokens = parsed.tokens
    documents = len(parsed.cluster.documents)
    if documents > 2:
        others = parsed.document_frequency[: parsed.terms.stem_count] - 1
        return np.asarray((others / (documents - 1)).clip(0, 1)[tokens.stem])
    in_lead = np.bincount(tokens.stem, parsed.sentences.positions[tokens.text] == 0) > 0
    doublings = np.log2(np.bincount(tokens.stem))
    topical = _TOPICAL_IN_A_LEAD * in_lead + _TOPICAL_PER_DOUBLING * doublings
    return np.asarray(np.minimum(1, topical)[tokens.stem])


def _of_next_in_source(parsed: ParsedText, marked: Bools) -> Bools:
    return of_next(marked & ~changes(parsed.sentences.source[parsed.tokens.text]))


def _since_last_mention(parsed: ParsedText) -> Ints:
    """For each token, how many sentences ago its document last had its word, or 0."""
    tokens = parsed.tokens
    order = tokens.stem.argsort(kind="stable")
    row = tokens.text[order]
    stem = tokens.stem[order]
    source = parsed.sentences.source[row]
    again = (stem[1:] == stem[:-1]) & (source[1:] == source[:-1])
    again &= ~parsed.sentences.is_title[row[:-1]]  # a summary's reader has not seen the title
    distance = np.zeros(len(order), dtype=int)
    distance[order[1:]] = (row[1:] - row[:-1]) * again
    return distance


def _follows_the(tokens: Tokens) -> Bools:
    return of_previous(tokens.has(traits.THE) & ~tokens.ends_a_text)


def _definite_nouns(parsed: ParsedText) -> Bools:
    """Common nouns after "the" that nothing defines."""
    tokens = parsed.tokens
    ends_a_phrase = tokens.has(traits.STOP | traits.SPEECH_VERB | traits.ENDS_IN_ED | traits.DAY)
    before_a_pause = (tokens.marks & PAUSES).astype(bool)
    is_last = of_next(ends_a_phrase) | tokens.ends_a_text | before_a_pause
    is_common = ~(ends_a_phrase | tokens.has(traits.CAPITALIZED | traits.DIGITS))
    is_modifier = is_common & ~is_last
    in_phrase = _follows_the(tokens)
    for _ in range(_MOST_MODIFIERS):
        in_phrase[1:] |= in_phrase[:-1] & is_modifier[:-1]
    is_defined = _of_next_in_source(parsed, tokens.has(traits.DEFINES))
    return np.asarray(in_phrase & is_common & is_last & ~is_defined)
