"""The chance that a sentence leans on an earlier one, as "The official declined" does.

A model fitted for the language weighs which words stand where, and the cues below.
"""

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.fitted import shipped
from nutgraf.core.arrays import Bools, Floats, Ints, ratio
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES

_MOST_MODIFIERS = 3


def leaning_chances(analysis: Analysis) -> Floats:
    """For each sentence. It is 0 where there is no model, which was fitted to news."""
    name = analysis.language.leaning_model
    if name is None or analysis.genre.scholarly or analysis.genre.informal:
        return np.zeros(len(analysis.sentences))
    model, tokens = shipped(name), analysis.tokens
    dense, slots = leaning_cues(analysis)
    logits = model.logits(dense)
    by_stem = model.word_weights(tokens.stem_ids)
    for weights, places in zip(by_stem, (slots[slot] for slot in model.slots), strict=True):
        logits += np.bincount(tokens.text[places], weights[tokens.stem[places]], len(logits))
    return np.asarray(1 / (1 + np.exp(-logits)))


def leaning_cues(analysis: Analysis) -> tuple[dict[str, Floats], dict[str, Ints]]:
    """Numbers for each sentence, and the tokens that stand in each telling place."""
    tokens, sentences, outside = analysis.tokens, analysis.sentences, ~analysis.quoted
    starts, row = tokens.starts, tokens.text
    place = np.arange(len(row)) - starts[row]
    from_end = starts[row + 1] - 1 - np.arange(len(row))
    stop, capital = tokens.has(traits.STOP), tokens.has(traits.CAPITALIZED)
    name = capital & ~stop & ~tokens.has(traits.DAY | traits.MONTH) & (place > 0)

    def some(marked: Bools) -> Floats:
        return np.minimum(tokens.count(marked), 1)

    def none_before(marked: Bools) -> Bools:
        """The tokens with none of these before them in their sentence."""
        before = np.cumsum(marked) - marked
        return np.asarray(before == before[starts[row]])

    spread, distance = analysis.derived(topicality), _since_last_mention(analysis)
    noun, bare = _definite_nouns(analysis)
    early = place < 5
    nouns = np.flatnonzero(noun)
    unknown, at_start, back = 1 - spread[nouns], early[nouns], distance[nouns]
    pronoun = tokens.has(traits.THIRD_PERSON)
    speech = tokens.has(traits.SPEECH_VERB) & outside
    unnamed = none_before(name | (capital & ~stop))
    named = tokens.count(name & outside)
    content = tokens.count(~stop)

    def total(values: Floats) -> Floats:
        return np.bincount(row, values, len(sentences))

    def of_nouns(values: Floats) -> Floats:
        return np.bincount(row[nouns], values, len(sentences))

    topical = spread * ~stop
    dense = {
        "first": sentences.positions == 0,
        "depth": np.log1p(np.minimum(sentences.positions, 30)),
        "paragraph_start": np.diff(sentences.paragraph, prepend=-1) > 0,
        "length": np.log1p(np.minimum(analysis.lengths, 60)),
        "names": np.log1p(named),
        "no_name": named == 0,
        "opens_with_name": some((place == 0) & ~stop & np.append(name[1:], False)),
        "quoted": analysis.quoted_share,
        "speech": some(speech),
        "speaker_unnamed": some(speech) * (named == 0),
        "speech_at_end": some(speech & (from_end == 0)),
        "personal": some(tokens.has(traits.PERSONAL) & outside),
        "personal_quoted": some(tokens.has(traits.PERSONAL) & ~outside),
        "pronoun": tokens.texts_with(traits.THIRD_PERSON),
        "pronoun_before_names": some(pronoun & unnamed),
        "pronoun_speaks": some(
            pronoun & outside & np.append(speech[1:], False) & none_before(name & outside)
        ),
        "it_early": some(tokens.has(traits.NEUTER) & early),
        "demonstrative_early": some(tokens.has(traits.DEMONSTRATIVE) & (place < 10)),
        "definite": np.sqrt(of_nouns(unknown)),
        "definite_bare": np.sqrt(of_nouns(unknown * bare[nouns])),
        "definite_early": of_nouns(unknown * at_start),
        "definite_early_known": of_nouns((1 - unknown) * at_start),
        "definite_last": of_nouns(unknown * (from_end[nouns] < 2)),
        "definite_mentioned": np.sqrt(of_nouns(unknown * (back > 0))),
        "definite_just_mentioned": np.sqrt(of_nouns(unknown * (back == 1))),
        "definite_early_mentioned": of_nouns(at_start * (back > 0)),
        "on_topic": ratio(total(topical), content),
        "topic_words": np.log1p(total(topical * spread)),
        "topic_names": np.sqrt(total(spread**2 * name)),
        "carried_over": np.sqrt(total((1 - spread) * ~stop * (distance == 1))),
        "new_words": ratio(tokens.count(~stop & (distance == 0)), content),
    }
    slots = {
        "first": place == 0,
        "early": (place > 0) & (place < 6) & ~capital,
        "any": ~capital & outside,
        "definite": noun,
        "end": (from_end < 3) & ~capital,
    }
    return dense, {slot: np.flatnonzero(marked) for slot, marked in slots.items()}


def topicality(analysis: Analysis) -> Floats:
    """For each token, how far its word belongs to the story itself: the share of the documents
    that have it or, of one or two, whether a first sentence has it."""
    tokens, documents = analysis.tokens, len(analysis.cluster.documents)
    if documents > 2:
        return np.asarray(
            np.minimum(1, (analysis.document_frequency[tokens.stem] - 1) / (documents - 1)).clip(0)
        )
    in_lead = np.bincount(tokens.stem, analysis.sentences.positions[tokens.text] == 0) > 0
    return np.asarray(
        np.minimum(1, 0.6 * in_lead + 0.1 * np.log2(np.bincount(tokens.stem)))[tokens.stem]
    )


def _since_last_mention(analysis: Analysis) -> Ints:
    """For each token, how many sentences ago its document last had its word, or 0."""
    tokens = analysis.tokens
    small = analysis.terms.stem_count < 2**16  # numpy sorts 16-bit numbers in linear time
    order = np.argsort(tokens.stem.astype(np.uint16) if small else tokens.stem, kind="stable")
    row, stem = tokens.text[order], tokens.stem[order]
    source = analysis.sentences.source[row]
    distance = np.zeros(len(order), dtype=np.int32)
    distance[order[1:]] = np.diff(row) * (np.diff(stem) == 0) * (np.diff(source) == 0)
    return distance


def _definite_nouns(analysis: Analysis) -> tuple[Bools, Bools]:
    """Common nouns after "the" that nothing defines, and those of them with no word between."""
    tokens = analysis.tokens
    ends_a_phrase = tokens.has(traits.STOP | traits.SPEECH_VERB | traits.ENDS_IN_ED | traits.DAY)
    last = np.append(ends_a_phrase[1:] | ~tokens.continues, True) | (tokens.marks & PAUSES > 0)
    common = ~ends_a_phrase & ~tokens.has(traits.CAPITALIZED | traits.DIGITS)
    bare = np.append(False, tokens.has(traits.THE)[:-1] & tokens.continues)
    inside = bare.copy()
    for _ in range(_MOST_MODIFIERS):
        inside[1:] |= (inside & common & ~last)[:-1]
    noun = inside & common & last & ~np.append(tokens.has(traits.DEFINES)[1:], False)
    return noun, noun & bare
