"""The chance that a sentence leans on an earlier one, as "The official declined" does.

A model fitted for the language weighs which words stand where, and the cues below.
"""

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
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES

_MOST_MODIFIERS = 3


def find_leaning(parsed: ParsedText) -> Floats:
    """That chance for each sentence. It is 0 where there is no model, which was fitted to news."""
    name = parsed.language.leaning_model
    if name is None or parsed.genre.scholarly or parsed.genre.informal:
        return np.zeros(len(parsed.sentences))
    model, tokens = shipped(name), parsed.tokens
    dense, slots = leaning_cues(parsed)
    logits = model.logits(dense)
    by_stem = model.word_weights(tokens.stems)
    for weights, places in zip(by_stem, (slots[slot] for slot in model.slots), strict=True):
        logits += np.bincount(tokens.text[places], weights[tokens.stem[places]], len(logits))
    return np.asarray(1 / (1 + np.exp(-logits)))


def leaning_cues(parsed: ParsedText) -> tuple[Cues, dict[str, Ints]]:
    """Numbers for each sentence, and the tokens that stand in each telling place."""
    tokens, sentences, outside = parsed.tokens, parsed.sentences, ~parsed.quoted
    starts, row = tokens.starts, tokens.text
    first, height = starts[row], len(sentences)
    place = np.arange(len(row)) - first
    from_end = (tokens.sizes - 1)[row] - place
    content, capital = ~tokens.has(traits.STOP), tokens.has(traits.CAPITALIZED)
    opens, early, lower = place == 0, place < 5, ~capital
    name = capital & content & ~(tokens.has(traits.DAY | traits.MONTH) | opens)

    def some(marked: Bools) -> Bools:
        return tokens.count(marked) > 0

    def none_before(marked: Bools) -> Bools:
        """The tokens with none of these before them in their sentence."""
        before = marked.cumsum() - marked
        return np.asarray(before == before[first])

    spread, distance = topicality(parsed), _since_last_mention(parsed)
    noun, bare = _definite_nouns(parsed)
    nouns = noun.nonzero()[0]
    unknown, at_start, back = 1 - spread[nouns], early[nouns], distance[nouns]
    noun_rows, mentioned = row[nouns], back > 0
    pronoun, personal = tokens.has(traits.THIRD_PERSON), tokens.has(traits.PERSONAL)
    speech, name_outside = tokens.has(traits.SPEECH_VERB) & outside, name & outside
    named, speaks = tokens.count(name_outside), some(speech)
    no_name, words = named == 0, np.maximum(tokens.count(content), 1)

    def total(values: Floats) -> Floats:
        return sums_by(row, values, height)

    def of_nouns(values: Numbers) -> Floats:
        return sums_by(noun_rows, values, height)

    topical = spread * content
    dense: Cues = {
        "first": sentences.positions == 0,
        "depth": np.log1p(np.minimum(sentences.positions, 30)),
        "paragraph_start": changes(sentences.paragraph),
        "length": np.log1p(np.minimum(parsed.lengths, 60)),
        "names": np.log1p(named),
        "no_name": no_name,
        "opens_with_name": some(opens & content & of_next(name)),
        "quoted": parsed.quoted_share,
        "speech": speaks,
        "speaker_unnamed": speaks & no_name,
        "speech_at_end": some(speech & (from_end == 0)),
        "personal": some(personal & outside),
        "personal_quoted": some(personal & parsed.quoted),
        "pronoun": some(pronoun),
        "pronoun_before_names": some(pronoun & none_before(capital & content)),
        "pronoun_speaks": some(
            pronoun & outside & _of_next_in_source(parsed, speech) & none_before(name_outside)
        ),
        "it_early": some(tokens.has(traits.NEUTER) & early),
        "demonstrative_early": some(tokens.has(traits.DEMONSTRATIVE) & (place < 10)),
        "definite": np.sqrt(of_nouns(unknown)),
        "definite_bare": np.sqrt(of_nouns(unknown * bare[nouns])),
        "definite_early": of_nouns(unknown * at_start),
        "definite_early_known": of_nouns(spread[nouns] * at_start),
        "definite_last": of_nouns(unknown * (from_end[nouns] < 2)),
        "definite_mentioned": np.sqrt(of_nouns(unknown * mentioned)),
        "definite_just_mentioned": np.sqrt(of_nouns(unknown * (back == 1))),
        "definite_early_mentioned": of_nouns(at_start & mentioned),
        "on_topic": total(topical) / words,
        "topic_words": np.log1p(total(topical * spread)),
        "topic_names": np.sqrt(total(spread * spread * name)),
        "carried_over": np.sqrt(total((1 - spread) * (content & (distance == 1)))),
        "new_words": tokens.count(content & (distance == 0)) / words,
    }
    slots = {
        "first": opens,
        "early": ~opens & (place < 6) & lower,
        "any": lower & outside,
        "definite": noun,
        "end": (from_end < 3) & lower,
    }
    return dense, {slot: marked.nonzero()[0] for slot, marked in slots.items()}


def topicality(parsed: ParsedText) -> Floats:
    """For each token, how far its word belongs to the story itself: the share of the documents
    that have it or, of one or two, whether a first sentence has it."""
    tokens, documents = parsed.tokens, len(parsed.cluster.documents)
    if documents > 2:
        others = parsed.document_frequency[: parsed.terms.stem_count] - 1
        return np.asarray((others / (documents - 1)).clip(0, 1)[tokens.stem])
    in_lead = np.bincount(tokens.stem, parsed.sentences.positions[tokens.text] == 0) > 0
    return np.asarray(
        np.minimum(1, 0.6 * in_lead + 0.1 * np.log2(np.bincount(tokens.stem)))[tokens.stem]
    )


def _of_next_in_source(parsed: ParsedText, marked: Bools) -> Bools:
    return of_next(marked & ~changes(parsed.sentences.source[parsed.tokens.text]))


def _since_last_mention(parsed: ParsedText) -> Ints:
    """For each token, how many sentences ago its document last had its word, or 0."""
    tokens = parsed.tokens
    order = tokens.stem.argsort(kind="stable")
    row, stem = tokens.text[order], tokens.stem[order]
    source = parsed.sentences.source[row]
    again = (stem[1:] == stem[:-1]) & (source[1:] == source[:-1])
    again &= ~parsed.sentences.is_title[row[:-1]]  # a summary's reader has not seen the title
    distance = np.zeros(len(order), dtype=int)
    distance[order[1:]] = (row[1:] - row[:-1]) * again
    return distance


def _definite_nouns(parsed: ParsedText) -> tuple[Bools, Bools]:
    """Common nouns after "the" that nothing defines, and those of them with no word between."""
    tokens = parsed.tokens
    ends_a_phrase = tokens.has(traits.STOP | traits.SPEECH_VERB | traits.ENDS_IN_ED | traits.DAY)
    last = of_next(ends_a_phrase) | tokens.ends_a_text | (tokens.marks & PAUSES).astype(bool)
    common = ~(ends_a_phrase | tokens.has(traits.CAPITALIZED | traits.DIGITS))
    bare = of_previous(tokens.has(traits.THE) & ~tokens.ends_a_text)
    inside, modifier = bare.copy(), (common & ~last)[:-1]
    for _ in range(_MOST_MODIFIERS):
        inside[1:] |= inside[:-1] & modifier
    noun = inside & common & last & ~_of_next_in_source(parsed, tokens.has(traits.DEFINES))
    return noun, noun & bare
