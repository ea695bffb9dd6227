"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

News gives a person in full at the first mention in each article, and does not do so for a place
or for a name that everyone knows. A fitted model tells them apart by such cues.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Ints, of_next, of_previous
from nutgraf.core.grouping import grouped
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.lexicon import BRACKETED, PAUSES

_NEEDS_INTRODUCTION = 0.0
"""The model's logit above which a reader would ask who is meant."""
_SMOOTHING = 0.5  # added to a count of mentions, so that one mention proves little


@dataclass(frozen=True)
class Names:
    """A name is the number of a stem. Sentences with no such name have no entry."""

    short: dict[int, set[int]]
    """For a sentence, the names that it takes as known."""
    full: dict[int, set[int]]
    """For a sentence, the names that it gives in full, of those that some sentence shortens."""
    rows_in_full: dict[int, list[int]]
    """For a name, the sentences that give it in full."""


class NameCues(NamedTuple):
    """An entry for each capitalized word."""

    places: Ints
    """Its place among the tokens."""
    cues: Cues
    is_alone: Bools
    """No other part of a name stands beside it."""
    introduces: Bools
    """A reader of its sentence would know who is meant."""


def find_names(parsed: ParsedText) -> Names:
    places, cues, is_alone, introduces = name_cues(parsed)
    stem = parsed.tokens.stem[places]
    row = parsed.tokens.text[places]
    is_short = is_alone & (shipped("names").logits(cues) > _NEEDS_INTRODUCTION)
    is_full = introduces & np.isin(stem, stem[is_short])
    giving = _sets_by(stem[is_full], row[is_full])
    return Names(
        short=_sets_by(row[is_short], stem[is_short]),
        full=_sets_by(row[is_full], stem[is_full]),
        rows_in_full={name: sorted(rows) for name, rows in giving.items()},
    )


def name_cues(parsed: ParsedText) -> NameCues:
    """The inputs of the model "names"."""
    tokens = parsed.tokens
    sentences = parsed.sentences
    stem_count = parsed.terms.stem_count
    capitalized = tokens.has(traits.CAPITALIZED)
    not_names = tokens.has(traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE)
    places = (capitalized & ~not_names & sentences.body[tokens.text]).nonzero()[0]

    # From here on, arrays have an entry for each capitalized word.
    stem = tokens.stem[places]
    own_traits = tokens.traits[places]
    row = tokens.text[places]
    marks = tokens.marks[places]
    opens = places == tokens.starts[row]
    closes = tokens.ends_a_text[places]
    bracketed = _has(marks, BRACKETED)
    possessive = _has(own_traits, traits.APOSTROPHE)
    breaks = closes | possessive | _has(marks, PAUSES) | of_next(bracketed)
    joins_next = (of_next(places) == places + 1) & ~breaks
    joins_previous = of_previous(joins_next)
    traits_before = tokens.traits[places - 1] * ~opens
    traits_after = tokens.traits.take(places + 1, mode="clip") * ~closes
    acronym = _has(own_traits, traits.ACRONYM)
    defined = acronym & bracketed
    is_alone = ~(joins_next | joins_previous | defined)
    first = np.zeros(len(places), dtype=bool)
    source_and_stem = sentences.source[row] * stem_count + stem
    first[np.unique(source_and_stem, return_index=True)[1]] = True
    in_lead = sentences.positions[row] == 0
    speaks = _has(traits_before | traits_after, traits.SPEECH_VERB)
    titled = _has(traits_before, traits.COURTESY_TITLE)
    like_a_place = _has(traits_before, traits.BEFORE_A_PLACE) & ~acronym

    def count(marked: Bools) -> Ints:
        """How many of the same word's occurrences are marked."""
        return np.bincount(stem[marked], minlength=stem_count)[stem]

    first_mentions = count(first) + _SMOOTHING
    mentions_alone = count(is_alone) + _SMOOTHING
    # From "London", which everyone knows, to a word that is in no table of frequencies.
    rare = rarity(tokens.everyday[stem], start=4, least=-1, most=2.3)
    is_unknown = rare > 2  # under one word in a million
    begins_in_full = count(first & joins_previous & ~(joins_next | acronym)) / first_mentions
    in_text = ~sentences.is_title[tokens.text]  # a title may give any word a capital
    uses = np.bincount(tokens.stem, in_text)[stem]
    in_lower_case = np.bincount(tokens.stem, in_text & ~capitalized)[stem] / uses
    cues: Cues = {
        "begins_in_full": begins_in_full,
        "rare_in_full": begins_in_full * rare,
        "begins_a_name": count(first & joins_next & ~joins_previous) / first_mentions,
        "begins_alone": count(first & is_alone) / first_mentions,
        "alone_in_leads": count(in_lead & is_alone) / (count(in_lead) + _SMOOTHING),
        "first_mention": first,
        "in_lead": in_lead,
        "opens": opens,
        "rarity": rare,
        "in_lower_case": np.sqrt(in_lower_case),
        "like_a_place": like_a_place,
        "often_like_a_place": count(is_alone & like_a_place) / mentions_alone,
        "speaks": speaks,
        "rare_speaker": speaks * rare,
        "often_speaks": np.sqrt(count(is_alone & speaks) / mentions_alone),
        "acts": _has(traits_after, traits.ENDS_IN_ED | traits.AUXILIARY),
        "unknown_actor": is_unknown & opens & ~in_lead & _has(traits_after, traits.ENDS_IN_ED),
        "titled": titled,
        "possessive": possessive,
        "acronym": acronym,
        "rare_acronym": acronym * rare,
        "defined": count(defined) > 0,
    }
    return NameCues(places, cues, is_alone=is_alone, introduces=~is_alone | (in_lead & ~titled))


def _has(flags: Ints, wanted: int) -> Bools:
    return (flags & wanted).astype(bool)


def _sets_by(source_and_stem: Ints, values: Ints) -> dict[int, set[int]]:
    groups = grouped(zip(source_and_stem.tolist(), values.tolist(), strict=True))
    return {key: set(own) for key, own in groups.items()}
