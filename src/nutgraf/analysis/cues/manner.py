"""How each sentence of a meeting or a review is put: how cleanly, how personally, how finally."""

import re

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Floats, changes, of_previous
from nutgraf.text import traits
from nutgraf.text.sentences import is_terminated

# The models were fitted with these, and must be fitted again if one changes.
_SHORT = 12  # words, below which a sentence counts as short
_LONG = 30  # words, above which it counts as long
_LENGTH_SMOOTHING = 2  # words added to a length, so that one word is not a large share


def manner_cues(parsed: ParsedText) -> Cues:
    """Each has an entry a sentence, from 0 to about 1."""
    tokens = parsed.tokens
    language = parsed.language
    texts = list(map(parsed.sentences.text, range(len(parsed.sentences))))
    folded = list(map(language.fold, texts))

    def matching(pattern: re.Pattern[str] | None, *, at_start: bool = False) -> Bools:
        if pattern is None:
            return np.zeros(len(folded), dtype=bool)
        find = pattern.match if at_start else pattern.search
        return np.array([bool(find(text)) for text in folded])

    def share(marked: Bools) -> Floats:
        return np.asarray(tokens.count(marked) / (tokens.sizes + _LENGTH_SMOOTHING))

    said_again = ~changes(tokens.stem) & ~changes(tokens.text)
    is_content = ~tokens.has(traits.STOP | traits.HESITATION)
    is_inside = ~of_previous(tokens.ends_a_text, True)
    asks = np.array(["?" in text for text in texts])
    proposes = matching(language.proposes) | asks
    return {
        "short": np.maximum(0, 1 - parsed.lengths / _SHORT),
        "long": np.clip(parsed.lengths / _LONG - 1, 0, 2),
        "content": share(is_content),
        "names": share(tokens.has(traits.CAPITALIZED) & is_content & is_inside),
        "hesitations": share(tokens.has(traits.HESITATION) | said_again),
        "personal": share(tokens.has(traits.PERSONAL)),
        "of_oneself": tokens.texts_with(traits.ONESELF),
        "the": share(tokens.has(traits.THE)),
        "auxiliary": share(tokens.has(traits.AUXILIARY)),
        "past": tokens.texts_with(traits.ENDS_IN_ED),
        "number": tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD),
        "broken": np.array([text[0].islower() or not is_terminated(text) for text in texts]),
        "dangles": matching(language.dangling_opening, at_start=True),
        "asks": asks,
        "proposes": proposes,
        "decides": matching(language.decides) & ~proposes,
    }
