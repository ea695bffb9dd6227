"""Small faults that a reader minds, but that do not rule a sentence out."""

import re

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.own_roles import cue
from nutgraf.core.arrays import Floats, sums_by
from nutgraf.text.citations import NUMERIC, YEAR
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
_SLIGHT, _GRAVE = 0.6, 2


def count_blemishes(parsed: ParsedText) -> Floats:
    """For each sentence, about how many it has."""
    language, texts = parsed.language, list(parsed.sentences.raw_texts())
    counts = _SLIGHT * (_split_words(parsed) + [len(_DAMAGE.findall(text)) for text in texts])
    counts += [len(ASIDE.findall(text)) for text in texts]
    cited = np.flatnonzero(parsed.sentences.part == Part.CITANCE).tolist()
    # Some collections of citances have no full stops. In any other, one that lacks it is cut short.
    have_stops = 2 * sum(is_terminated(texts[row]) for row in cited) > len(cited)
    for row in cited:
        text, folded = texts[row], texts[row].lower()
        counts[row] += (
            _GRAVE * bool(cue(language, "mild_opening").match(folded))
            + _GRAVE * (have_stops and not is_terminated(text))
            + _SLIGHT * bool(cue(language, "turn").match(folded))
            + _SLIGHT * bool(_OPENS_WITH_BRACKETS.match(text))
            + bool(cue(language, "points_back").search(folded))
            + bool(_NUMBER_AS_A_NAME.search(text))
        )
    return np.asarray(counts)


def _split_words(parsed: ParsedText) -> Floats:
    """How many words are in two pieces, as "rep resent" is if the text has "represent" too."""
    tokens = parsed.tokens
    words = [tokens.forms[form] for form in tokens.form.tolist()]
    whole = {word for word in words if len(word) > 5}
    split = np.fromiter(map(whole.__contains__, map(str.__add__, words, words[1:])), bool)
    return sums_by(tokens.text[1:], split & tokens.continues, len(parsed.sentences))
