"""How much of the story a sentence tells, and how well it would open a brief.

Both are fitted sums of cues, none of which is a word or depends on the scale of the weights.
"""

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.figures import Figures
from nutgraf.analysis.cues.leaning import leaning_chances, topicality
from nutgraf.analysis.cues.signals import Signals
from nutgraf.analysis.local import local
from nutgraf.candidates.task import densest
from nutgraf.core.arrays import Floats, ratio, relative
from nutgraf.text import traits
from nutgraf.weights.answers import relevance


def worth_cues(corpus: Corpus, weights: Floats) -> dict[str, Floats]:
    lengths, body, holds = np.maximum(corpus.lengths, 1), corpus.body, corpus.terms.holds
    words, squares, stems = corpus.terms.content_words, weights * weights, corpus.terms.stem_count
    cues = dict(corpus.analysis.derived(_of_the_text))
    for name, held in {
        "terms": holds @ weights,
        "words": words @ weights[:stems],
        "key_words": np.sqrt(words @ squares[:stems]),
        "key_terms": np.sqrt(holds @ (squares * (corpus.is_bigram & ~corpus.is_stop))),
    }.items():
        a_word = ratio(held / lengths, densest(held, lengths, body))
        cues[f"{name}_a_word"] = np.minimum(a_word, 1.5)
        cues[name] = relative(held)
    cues["query"] = relevance(corpus) if corpus.matches_query else np.zeros(len(body))
    return cues


@local("sentences")
def _of_the_text(analysis: Analysis) -> dict[str, Floats]:
    tokens, sentences, signals = analysis.tokens, analysis.sentences, analysis.derived(Signals)
    late = relative(analysis.derived(Figures).recency)[sentences.source]
    topical = analysis.derived(topicality) * ~tokens.has(traits.STOP)

    has = tokens.texts_with
    numbers = tokens.has(traits.DIGITS | traits.NUMBER_WORD)
    rows = len(sentences)
    return {
        "lead": signals.lead,
        "early": signals.early,
        "opening": signals.opening,
        "length": signals.length,
        "short": np.maximum(0, 1 - analysis.lengths / 15),
        "long": np.maximum(0, np.minimum(analysis.lengths, 60) / 35 - 1),
        "central": signals.central,
        "like_leads": signals.like_leads,
        "echoed": signals.echoed,
        "document_central": signals.document_central,
        "lead_and_central": signals.lead * signals.like_leads,
        "title": signals.title,
        "late": late,
        "late_and_early": late * signals.early,
        "quoted": signals.quoted,
        "speech": signals.speech,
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
        "leans": analysis.derived(leaning_chances),
    }
