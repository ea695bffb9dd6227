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


def worth_cues(corpus: Corpus, weights: Floats) -> Cues:
    """The inputs of the models "worth" and "opener", each with an entry a sentence."""
    lengths, body, holds = np.maximum(corpus.lengths, 1), corpus.body, corpus.terms.holds
    words, squares, stems = corpus.terms.content_words, weights * weights, corpus.terms.stem_count
    cues = _of_the_text(corpus.analysis)
    for name, held in {
        "terms": holds @ weights,
        "words": words @ weights[:stems],
        "key_words": np.sqrt(words @ squares[:stems]),
        "key_terms": np.sqrt(holds @ (squares * (corpus.is_bigram & ~corpus.is_stop))),
    }.items():
        a_word = ratio(held / lengths, densest(held, lengths, body))
        cues[f"{name}_a_word"] = np.minimum(a_word, 1.5)
        cues[name] = relative(held)
    cues["query"] = corpus.relevance
    return cues


def _of_the_text(analysis: Analysis) -> Cues:
    tokens, sentences = analysis.tokens, analysis.sentences
    position, centrality = analysis.position, analysis.centrality
    late = relative(analysis.figures.recency)[sentences.source]
    topical = topicality(analysis) * ~tokens.has(traits.STOP)

    has = tokens.texts_with
    numbers = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    rows = len(sentences)
    return {
        "lead": position.lead,
        "early": position.early,
        "opening": position.opening,
        "length": position.length,
        "short": np.maximum(0, 1 - analysis.lengths / 15),
        "long": np.maximum(0, np.minimum(analysis.lengths, 60) / 35 - 1),
        "central": centrality.central,
        "like_leads": centrality.like_leads,
        "echoed": centrality.echoed,
        "document_central": centrality.document_central,
        "lead_and_central": position.lead * centrality.like_leads,
        "title": centrality.title,
        "late": late,
        "late_and_early": late * position.early,
        "quoted": analysis.quoted_share,
        "speech": has(traits.SPEECH_VERB),
        "personal": has(traits.PERSONAL),
        "future": has(traits.FUTURE),
        "day": has(traits.DAY),
        "month_or_year": has(traits.MONTH | traits.YEAR),
        "past": has(traits.ENDS_IN_ED),
        "number": has(traits.DIGITS | traits.NUMBER_WORD),
        "shared_number": np.minimum(np.bincount(tokens.text, topical * numbers, rows), 1),
        "shared_names": np.minimum(
            np.sqrt(np.bincount(tokens.text, topical * tokens.has(traits.CAPITALIZED), rows)), 3
        ),
        "leans": analysis.leaning,
    }
