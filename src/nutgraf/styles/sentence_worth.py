"""How much of the story a sentence tells, and how well it would open a brief.

Both are fitted sums of cues, none of which is a word or depends on the scale of the weights.
"""

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.leaning import topicality
from nutgraf.candidates.task import densest
from nutgraf.core.arrays import Cues, Floats, ratio, relative
from nutgraf.text import traits

# The models were fitted with these, and must be fitted again if one changes.
_MOST_DENSITY = 1.5  # times that of the densest sentences, which only a fragment passes
_SHORT = 15  # words, below which a sentence counts as short
_LONG = 35  # words, above which it counts as long
_LONGEST = 60  # words, past which it counts as no longer
_MOST_SHARED_NAMES = 3  # as a root; a list of names tells no more


def worth_cues(corpus: Corpus, weights: Floats) -> Cues:
    """The inputs of the models "worth" and "opener", each with an entry a sentence."""
    terms = corpus.terms
    lengths = np.maximum(corpus.lengths, 1)
    squares = weights * weights
    is_content_bigram = terms.is_bigram & ~terms.is_stop
    weight_held = {
        "terms": terms.holds @ weights,
        "words": terms.content_words @ weights[: terms.stem_count],
        "key_words": np.sqrt(terms.content_words @ squares[: terms.stem_count]),
        "key_terms": np.sqrt(terms.holds @ (squares * is_content_bigram)),
    }
    cues = _of_the_text(corpus.analysis)
    for name, held in weight_held.items():
        density = ratio(held / lengths, densest(held, lengths, corpus.body))
        cues[f"{name}_a_word"] = np.minimum(density, _MOST_DENSITY)
        cues[name] = relative(held)
    cues["query"] = corpus.relevance
    return cues


def _of_the_text(analysis: Analysis) -> Cues:
    tokens = analysis.tokens
    sentences = analysis.sentences
    position = analysis.position
    centrality = analysis.centrality
    late = relative(analysis.figures.recency)[sentences.source]
    topical = topicality(analysis) * ~tokens.has(traits.STOP)

    is_number = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    is_name = tokens.has(traits.CAPITALIZED)
    shared_numbers = np.bincount(tokens.text, topical * is_number, len(sentences))
    shared_names = np.bincount(tokens.text, topical * is_name, len(sentences))
    return {
        "lead": position.lead,
        "early": position.early,
        "opening": position.opening,
        "length": position.length,
        "short": np.maximum(0, 1 - analysis.lengths / _SHORT),
        "long": np.maximum(0, np.minimum(analysis.lengths, _LONGEST) / _LONG - 1),
        "central": centrality.central,
        "like_leads": centrality.like_leads,
        "echoed": centrality.echoed,
        "document_central": centrality.document_central,
        "lead_and_central": position.lead * centrality.like_leads,
        "title": centrality.title,
        "late": late,
        "late_and_early": late * position.early,
        "quoted": analysis.quoted_share,
        "speech": tokens.texts_with(traits.SPEECH_VERB),
        "personal": tokens.texts_with(traits.PERSONAL),
        "future": tokens.texts_with(traits.FUTURE),
        "day": tokens.texts_with(traits.DAY),
        "month_or_year": tokens.texts_with(traits.MONTH | traits.YEAR),
        "past": tokens.texts_with(traits.ENDS_IN_ED),
        "number": tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD),
        "shared_number": np.minimum(shared_numbers, 1),
        "shared_names": np.minimum(np.sqrt(shared_names), _MOST_SHARED_NAMES),
        "leans": analysis.leaning,
    }
