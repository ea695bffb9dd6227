"""Further signs of an answer, where several articles tell one story.

A reader asks in other words than the text's, and mostly after a main fact. That is told near the
top, and by several articles, so its name or number recurs in the sentences that match.
"""

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.arrays import Bools, Cues, Floats, of_next, of_previous, relative
from nutgraf.text import traits

_FLATTENING = 0.5  # the power of a sentence's odds that is its vote
_WORST_MATCH = -12  # below the best sentence's logit; a worse one says no more


def news_answer_cues(analysis: Analysis, question: str, logits: Floats) -> Cues:
    """`logits` are those of the general model of answers."""
    tokens = analysis.tokens
    position = analysis.position
    asked = analysis.terms.count(analysis.tokenize([question])).indices
    is_asked = np.isin(tokens.stem, asked) & ~tokens.has(traits.STOP)
    is_new = ~(is_asked | tokens.has(traits.STOP | traits.SPEECH_VERB))
    is_date = tokens.has(traits.DAY | traits.MONTH | traits.YEAR)
    is_name = is_new & tokens.has(traits.CAPITALIZED) & ~is_date
    is_number = is_new & tokens.has(traits.DIGITS | traits.NUMBER_WORD) & ~is_date
    beside = of_next(is_asked) | of_next(of_next(is_asked)) | of_previous(is_asked)
    votes = np.exp(_FLATTENING * (logits - logits.max())) * analysis.sentences.body
    holders = analysis.sentences.body @ analysis.terms.holds
    support = (votes @ analysis.terms.holds / np.sqrt(holders + 2))[tokens.stem]
    support *= analysis.rarity[tokens.stem]

    def best_supported(marked: Bools) -> Floats:
        found = np.zeros(len(logits))
        np.maximum.at(found, tokens.text[marked], support[marked])
        return relative(found)

    kind = analysis.language.kind_of_question(question)
    of_kind = {
        "amount": is_number,
        "time": is_date & is_new,
        "place": is_name & of_previous(tokens.has(traits.BEFORE_A_PLACE)),
        "person": is_name,
        "thing": is_name,
    }.get(kind, np.zeros(len(is_new), dtype=bool))
    asks_for_amount = kind == "amount"
    late = relative(analysis.figures.recency)[analysis.sentences.source]
    return {
        "match": np.maximum(logits - logits.max(), _WORST_MATCH),
        "supported": best_supported(is_new),
        "supported_name": best_supported(is_name),
        "of_kind": tokens.count(of_kind) > 0,
        "supported_of_kind": best_supported(of_kind),
        "supported_amount": best_supported(of_kind) * asks_for_amount,
        "beside_asked": best_supported(of_kind & beside),
        "early": position.early,
        "central": analysis.centrality.central,
        "echoed": analysis.centrality.echoed,
        "length": position.length,
        "quoted": analysis.quoted_share,
        "leans": analysis.leaning,
        "late_amount": late * asks_for_amount,
    }
