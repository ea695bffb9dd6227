"""How each sentence of a meeting or a review is put: how cleanly, how personally, how finally."""

import re

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Floats, changes, of_previous
from nutgraf.text import traits
from nutgraf.text.sentences import is_terminated


def manner_cues(parsed: ParsedText) -> Cues:
    """Each has an entry a sentence, from 0 to about 1."""
    tokens, language, has = parsed.tokens, parsed.language, parsed.tokens.texts_with
    texts = list(map(parsed.sentences.text, range(len(parsed.sentences))))
    folded = list(map(language.fold, texts))

    def matching(pattern: re.Pattern[str] | None, *, at_start: bool = False) -> Bools:
        find = pattern and (pattern.match if at_start else pattern.search)
        return np.array([bool(find and find(text)) for text in folded])

    def share(marked: Bools) -> Floats:
        return np.asarray(tokens.count(marked) / (tokens.sizes + 2))

    said_again = ~changes(tokens.stem) & ~changes(tokens.text)
    is_content = ~tokens.has(traits.STOP | traits.HESITATION)
    is_inside = ~of_previous(tokens.ends_a_text, True)
    asks = np.array(["?" in text for text in texts])
    proposes = matching(language.proposes) | asks
    return {
        "short": np.maximum(0, 1 - parsed.lengths / 12),
        "long": np.clip(parsed.lengths / 30 - 1, 0, 2),
        "content": share(is_content),
        "names": share(tokens.has(traits.CAPITALIZED) & is_content & is_inside),
        "hesitations": share(tokens.has(traits.HESITATION) | said_again),
        "personal": share(tokens.has(traits.PERSONAL)),
        "of_oneself": has(traits.ONESELF),
        "the": share(tokens.has(traits.THE)),
        "auxiliary": share(tokens.has(traits.AUXILIARY)),
        "past": has(traits.ENDS_IN_ED),
        "number": has(traits.DIGITS | traits.NUMBER_WORD),
        "broken": np.array([text[0].islower() or not is_terminated(text) for text in texts]),
        "dangles": matching(language.dangling_opening, at_start=True),
        "asks": asks,
        "proposes": proposes,
        "decides": matching(language.decides) & ~proposes,
    }
