"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

News gives a person in full at the first mention in each article, and does not do so for a place
or for a name that everyone knows. A fitted model tells them apart by such cues.
"""

from collections import defaultdict

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.local import local
from nutgraf.core.arrays import Bools, Floats, Ints, changes, of_next, of_previous
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.lexicon import BRACKETED, PAUSES

_NEEDS_INTRODUCTION = 0.0
"""The model's logit above which a reader would ask who is meant."""


class Names:
    """The names that each sentence gives in full, and those that it takes as known, as stems."""

    def __init__(self, analysis: Analysis) -> None:
        uses = _uses(analysis)
        self.short, self.full = _by_row(analysis, uses["short"]), _by_row(analysis, uses["full"])
        self.rows_in_full: dict[int, list[int]] = defaultdict(list)
        for row, names in self.full.items():
            for name in names:
                self.rows_in_full[name].append(row)


@local("tokens")
def _uses(analysis: Analysis) -> dict[str, Bools]:
    """The tokens that are short forms, and those that give one of these in full."""
    places, cues, lone, introduces = name_cues(analysis)
    stem = analysis.tokens.stem
    short, full = np.zeros((2, len(stem)), dtype=bool)
    short[places] = lone & (shipped("names").logits(cues) > _NEEDS_INTRODUCTION)
    wanted = np.zeros(analysis.terms.stem_count, dtype=bool)
    wanted[stem[short]] = True
    full[places] = introduces & wanted[stem[places]]
    return {"short": short, "full": full}


def name_cues(analysis: Analysis) -> tuple[Ints, dict[str, Floats], Bools, Bools]:
    """The capitalized words, cues for each, which stand alone, and which introduce a name."""
    tokens, sentences, size = analysis.tokens, analysis.sentences, analysis.terms.stem_count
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
    order = keys.argsort(kind="stable")
    first[order] = changes(keys[order])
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
    in_lower_case = np.bincount(tokens.stem, ~capitalized)[stem] / np.bincount(tokens.stem)[stem]
    cues = {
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


def _by_row(analysis: Analysis, marked: Bools) -> dict[int, set[int]]:
    found, tokens = defaultdict(set), analysis.tokens
    places = marked.nonzero()[0]
    for row, stem in zip(tokens.text[places].tolist(), tokens.stem[places].tolist(), strict=True):
        found[row].add(stem)
    return found
