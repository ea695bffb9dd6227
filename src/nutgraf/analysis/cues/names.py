"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

News gives a person in full at the first mention in each article, and does not do so for a place
or for a name that everyone knows. A fitted model tells them apart by such cues.
"""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Names:
    """A name is the number of a stem. Sentences with no such name have no entry."""

    short: dict[int, set[int]]
    """For a sentence, the names that it takes as known."""
    full: dict[int, set[int]]
    """For a sentence, the names that it gives in full, of those that some sentence shortens."""
    rows_in_full: dict[int, list[int]]
    """For a name, the sentences that give it in full."""


def find_names(parsed: ParsedText) -> Names:
    places, cues, lone, introduces = name_cues(parsed)
    stem, row = parsed.tokens.stem[places], parsed.tokens.text[places]
    is_short = lone & (shipped("names").logits(cues) > _NEEDS_INTRODUCTION)
    is_full = introduces & np.isin(stem, stem[is_short])
    giving = _sets_by(stem[is_full], row[is_full])
    return Names(
        short=_sets_by(row[is_short], stem[is_short]),
        full=_sets_by(row[is_full], stem[is_full]),
        rows_in_full={name: sorted(rows) for name, rows in giving.items()},
    )


def name_cues(parsed: ParsedText) -> tuple[Ints, Cues, Bools, Bools]:
    """The capitalized words, cues for each, which stand alone, and which introduce a name."""
    tokens, sentences, size = parsed.tokens, parsed.sentences, parsed.terms.stem_count
    capitalized = tokens.has(traits.CAPITALIZED)
    not_names = tokens.has(traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE)
    places = (capitalized & ~not_names & sentences.body[tokens.text]).nonzero()[0]

    # From here on, arrays have an entry for each capitalized word.
    stem, kinds, row = tokens.stem[places], tokens.traits[places], tokens.text[places]
    marks, opens, closes = (
        tokens.marks[places],
        places == tokens.starts[row],
        tokens.ends_a_text[places],
    )
    bracketed, possessive = _has(marks, BRACKETED), _has(kinds, traits.APOSTROPHE)
    breaks = closes | possessive | _has(marks, PAUSES) | of_next(bracketed)
    goes_on = (of_next(places) == places + 1) & ~breaks
    goes_back = of_previous(goes_on)
    before = tokens.traits[places - 1] * ~opens
    after = tokens.traits.take(places + 1, mode="clip") * ~closes
    acronym = _has(kinds, traits.ACRONYM)
    defined = acronym & bracketed
    lone = ~(goes_on | goes_back | defined)
    first = np.zeros(len(places), dtype=bool)
    keys = sentences.source[row] * size + stem
    first[np.unique(keys, return_index=True)[1]] = True
    in_lead = sentences.positions[row] == 0
    speaks = _has(before | after, traits.SPEECH_VERB)
    titled = _has(before, traits.COURTESY_TITLE)
    like_a_place = _has(before, traits.BEFORE_A_PLACE) & ~acronym

    def count(marked: Bools) -> Ints:
        """How many of the same word's occurrences are marked."""
        return np.bincount(stem[marked], minlength=size)[stem]

    firsts, lone_ones = count(first) + 0.5, count(lone) + 0.5
    rare = rarity(tokens.everyday[stem], start=4, least=-1, most=2.3)
    begins_in_full = count(first & goes_back & ~(goes_on | acronym)) / firsts
    in_text = ~sentences.is_title[tokens.text]  # a title may give any word a capital
    uses = np.bincount(tokens.stem, in_text)[stem]
    in_lower_case = np.bincount(tokens.stem, in_text & ~capitalized)[stem] / uses
    cues: Cues = {
        "begins_in_full": begins_in_full,
        "rare_in_full": begins_in_full * rare,
        "begins_a_name": count(first & goes_on & ~goes_back) / firsts,
        "begins_alone": count(first & lone) / firsts,
        "alone_in_leads": count(in_lead & lone) / (count(in_lead) + 0.5),
        "first_mention": first,
        "in_lead": in_lead,
        "opens": opens,
        "rarity": rare,
        "in_lower_case": np.sqrt(in_lower_case),
        "like_a_place": like_a_place,
        "often_like_a_place": count(lone & like_a_place) / lone_ones,
        "speaks": speaks,
        "rare_speaker": speaks * rare,
        "often_speaks": np.sqrt(count(lone & speaks) / lone_ones),
        "acts": _has(after, traits.ENDS_IN_ED | traits.AUXILIARY),
        "unknown_actor": (rare > 2) & opens & ~in_lead & _has(after, traits.ENDS_IN_ED),
        "titled": titled,
        "possessive": possessive,
        "acronym": acronym,
        "rare_acronym": acronym * rare,
        "defined": count(defined) > 0,
    }
    return places, cues, lone, ~lone | (in_lead & ~titled)


def _has(flags: Ints, wanted: int) -> Bools:
    return (flags & wanted).astype(bool)


def _sets_by(keys: Ints, values: Ints) -> dict[int, set[int]]:
    groups = grouped(zip(keys.tolist(), values.tolist(), strict=True))
    return {key: set(own) for key, own in groups.items()}
