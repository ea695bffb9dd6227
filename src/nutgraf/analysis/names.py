"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

News gives a person in full at the first mention in each article, and does not do so for a place
or for a name that everyone knows. A fitted model tells them apart by such cues.
"""

from collections import defaultdict

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.fitted import shipped
from nutgraf.core.arrays import Bools, Floats, Ints, ratio
from nutgraf.text import traits
from nutgraf.text.lexicon import BRACKETED, PAUSES

_NEEDS_INTRODUCTION = 0.0
"""The model's logit above which a reader would ask who is meant."""


class Names:
    """The names that each sentence gives in full, and those that it takes as known, as stems."""

    def __init__(self, analysis: Analysis) -> None:
        lone, cues, full = name_cues(analysis)
        short = lone[shipped("names").logits(cues) > _NEEDS_INTRODUCTION]
        stem = analysis.tokens.stem
        wanted = np.bincount(stem[short], minlength=analysis.terms.stem_count) > 0
        self.full = _by_row(analysis, np.flatnonzero(full & wanted[stem]))
        self.short = _by_row(analysis, short)
        self.rows_in_full: dict[int, list[int]] = defaultdict(list)
        for row, names in self.full.items():
            for name in names:
                self.rows_in_full[name].append(row)


def name_cues(analysis: Analysis) -> tuple[Ints, dict[str, Floats], Bools]:
    """The capitalized words that stand alone, cues for each, and which tokens introduce a name."""
    tokens, sentences, size = analysis.tokens, analysis.sentences, analysis.terms.stem_count
    not_names = tokens.has(traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE)
    capital = tokens.has(traits.CAPITALIZED) & ~not_names & sentences.body[tokens.text]
    joined = tokens.continues & (tokens.marks[:-1] & PAUSES == 0)
    joined &= capital[:-1] & capital[1:] & (tokens.marks[1:] & BRACKETED == 0)
    joined &= ~tokens.has(traits.APOSTROPHE)[:-1]
    in_lower_case = ratio(
        np.bincount(tokens.stem, ~tokens.has(traits.CAPITALIZED)), np.bincount(tokens.stem)
    )

    # From here on, arrays have an entry for each capitalized word.
    places = np.flatnonzero(capital)
    stem, kinds, row = tokens.stem[places], tokens.traits[places], tokens.text[places]
    goes_on, goes_back = np.append(joined, False)[places], np.append(False, joined)[places]
    opens = places == tokens.starts[row]
    before = tokens.traits[places - 1] * ~opens
    after = np.append(tokens.traits, 0)[places + 1] * (places + 1 < tokens.starts[row + 1])
    acronym = kinds & traits.ACRONYM > 0
    defined = acronym & (tokens.marks[places] & BRACKETED > 0)
    lone = ~goes_on & ~goes_back & ~defined
    ends_a_name = goes_back & ~goes_on & ~acronym
    keys = sentences.source[row].astype(np.int64) * size + stem
    first = np.zeros(len(places), dtype=bool)
    first[np.unique(keys, return_index=True)[1]] = True
    in_lead = sentences.positions[row] == 0
    speaks = (before | after) & traits.SPEECH_VERB > 0
    titled = before & traits.COURTESY_TITLE > 0
    like_a_place = before & traits.BEFORE_A_PLACE > 0

    def share(marked: Bools, among: Bools) -> Floats:
        return ratio(np.bincount(stem, marked & among, size), np.bincount(stem, among, size) + 0.5)[
            stem
        ]

    rarity = np.clip(-np.log10(tokens.everyday[stem]) - 4, -1, 2.3)
    begins_in_full = share(ends_a_name, first)
    cues = {
        "begins_in_full": begins_in_full,
        "rare_in_full": begins_in_full * rarity,
        "begins_a_name": share(goes_on & ~goes_back, first),
        "begins_alone": share(lone, first),
        "alone_in_leads": share(lone, in_lead),
        "first_mention": first,
        "in_lead": in_lead,
        "opens": opens,
        "rarity": rarity,
        "in_lower_case": np.sqrt(in_lower_case[stem]),
        "like_a_place": like_a_place & ~acronym,
        "often_like_a_place": share(like_a_place & ~acronym, lone),
        "speaks": speaks,
        "rare_speaker": speaks * rarity,
        "often_speaks": np.sqrt(share(speaks, lone)),
        "acts": after & (traits.ENDS_IN_ED | traits.AUXILIARY) > 0,
        "unknown_actor": (rarity > 2) & opens & ~in_lead & (after & traits.ENDS_IN_ED > 0),
        "titled": titled,
        "possessive": kinds & traits.APOSTROPHE > 0,
        "acronym": acronym,
        "rare_acronym": acronym * rarity,
        "defined": np.bincount(stem, defined, size)[stem] > 0,
    }
    full = np.zeros(len(capital), dtype=bool)
    full[places] = ~lone | (in_lead & ~titled)
    return places[lone], {name: values[lone] for name, values in cues.items()}, full


def _by_row(analysis: Analysis, places: Ints) -> dict[int, set[int]]:
    found, tokens = defaultdict(set), analysis.tokens
    for row, stem in zip(tokens.text[places].tolist(), tokens.stem[places].tolist(), strict=True):
        found[row].add(stem)
    return found
