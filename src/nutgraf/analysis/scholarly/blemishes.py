"""Small faults that a reader minds, but that do not rule a sentence out."""

import re
from itertools import pairwise

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.own_roles import cue
from nutgraf.core.arrays import Floats, sums_by
from nutgraf.text.citations import NUMERIC, YEAR
from nutgraf.text.languages import Language
from nutgraf.text.sections import Part
from nutgraf.text.sentences import is_terminated

# What scanning and careless conversion leave: wrong characters, and spaces lost or gained.
_DAMAGE = re.compile(
    r"[âÂÃ][^\sa-z]|&\s?(?:amp|quot|gt|lt|apos)|\?(?!\Z)|\xad|[a-z]- [a-z]| [,;)]\w"
    r"|[a-z]{2}\.[a-z]{2}|[a-z]\.\d{1,2}\Z"
)
_OPENS_WITH_BRACKETS = re.compile(rf"(?:In )?[(\[][^()]*{YEAR}")
_NUMBER_AS_A_NAME = re.compile(rf"\b(?:in|of|by|from|to|with|than|as|see) {NUMERIC.pattern}")
ASIDE = re.compile(r"\((?:Fig(?:ure)?s?|Tables?|Box)\.? ?S?\d[^()]{0,20}\)")
# What a blemish counts for.
_SLIGHT = 0.6
_USUAL = 1
_GRAVE = 2
_SHORTEST_SPLIT_WORD = 6  # letters; "in to" is no "into" in two pieces


def count_blemishes(parsed: ParsedText) -> Floats:
    """For each sentence, about how many it has."""
    texts = list(parsed.sentences.raw_texts())
    damage = np.array([len(_DAMAGE.findall(text)) for text in texts])
    asides = np.array([len(ASIDE.findall(text)) for text in texts])
    counts = _SLIGHT * (_split_words(parsed) + damage) + _USUAL * asides
    cited = np.flatnonzero(parsed.sentences.part == Part.CITANCE).tolist()
    # Some collections of citances have no full stops. In any other, one that lacks it is cut short.
    have_stops = sum(is_terminated(texts[row]) for row in cited) > len(cited) / 2
    for row in cited:
        counts[row] += _of_a_citance(texts[row], parsed.language)
        if have_stops and not is_terminated(texts[row]):
            counts[row] += _GRAVE
    return np.asarray(counts)


def _of_a_citance(text: str, language: Language) -> float:
    folded = text.lower()
    checks = [
        (cue(language, "mild_opening").match(folded), _GRAVE),
        (cue(language, "turn").match(folded), _SLIGHT),
        (_OPENS_WITH_BRACKETS.match(text), _SLIGHT),
        (cue(language, "points_back").search(folded), _USUAL),
        (_NUMBER_AS_A_NAME.search(text), _USUAL),
    ]
    return sum(weight for found, weight in checks if found)


def _split_words(parsed: ParsedText) -> Floats:
    """How many words are in two pieces, as "rep resent" is if the text has "represent" too."""
    tokens = parsed.tokens
    words = [tokens.forms[form] for form in tokens.form.tolist()]
    whole = {word for word in words if len(word) >= _SHORTEST_SPLIT_WORD}
    split = np.array([first + second in whole for first, second in pairwise(words)], dtype=bool)
    return sums_by(tokens.text[1:], split & tokens.continues, len(parsed.sentences))
