"""Whether a text answers a question at all: how much of it the likeliest answers hold.

The cues of `matching.py` compare sentences with one another, and so always find a best one. These
compare them with the question. `answered_model.py` in scripts/fit_models makes the model.
"""

import numpy as np

from nutgraf.analysis.cues.matching import Held, find_held, idf
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Cues, Floats, Numbers, best_first, ratio
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.tokens import Tokens

_LIKELIEST = 8  # sentences, any of which may be the answer
_RIVALS = 3  # passages after the best; if they match as well, the match is only of the topic
_MOST_NAMES_MISSING = 2  # more says no more
LANGUAGES_FITTED = ("en", "de", "tr")
"""Each has a threshold of its own. Any other has the one that doubts least."""


def seems_answered(parsed: ParsedText, question: Tokens, answer_logits: Floats) -> bool:
    cues = support_cues(parsed, question, answer_logits)
    return bool(np.logaddexp.reduce(shipped("answered").logits(cues)) > 0)


def support_cues(parsed: ParsedText, question: Tokens, answer_logits: Floats) -> Cues:
    """Each has an entry for each of the likeliest answers."""
    held = find_held(parsed, question)
    words = np.minimum(held.words, 1)
    in_passages = np.maximum.reduceat(words, held.starts)
    rare = rarity(question.everyday[held.stems])
    telling = rare * idf(in_passages)
    with_before = np.maximum(words, held.before_in_passage(words))
    best_of_passages = np.sort(np.maximum.reduceat(_share(words, telling), held.starts))
    rivals = best_of_passages[:-1][-_RIVALS:]
    letters = held.letters @ idf(np.maximum.reduceat(held.letters, held.starts))
    names_missing = ((1 - in_passages) @ _are_names(parsed, question, held))[held.passage]
    of_sentences = {
        "in_sentence": _share(words, rare),
        "in_passage": _share(in_passages, rare)[held.passage],
        "with_before": _share(with_before, telling),
        "letters": np.log1p(letters),
        "names_missing": np.minimum(names_missing, _MOST_NAMES_MISSING),
        "number_missing": held.asks_for_number & ~held.has_number,
    }
    of_text = {
        "in_rivals": rivals.sum() / _RIVALS,
        **{f"in_{code}": parsed.language.code == code for code in LANGUAGES_FITTED},
    }
    rows = np.resize(best_first(answer_logits)[:_LIKELIEST], _LIKELIEST)
    cues: Cues = {name: cue[rows] for name, cue in of_sentences.items()}
    return cues | {name: np.full(len(rows), value) for name, value in of_text.items()}


def _share(holds: Numbers, weights: Floats) -> Floats:
    return ratio(holds @ weights, weights.sum())


def _are_names(parsed: ParsedText, question: Tokens, held: Held) -> Numbers:
    """For each word of the question, whether it is a name or a figure."""
    if not parsed.language.capitals_mark_names:
        return np.zeros(len(held.stems))
    is_particular = question.has(traits.CAPITALIZED | traits.DIGITS)
    return np.isin(held.stems, question.stem[1:][is_particular[1:]])
