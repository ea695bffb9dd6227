"""How much each sentence resembles the rest of the cluster, its leads and its titles."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Floats, Numbers, ratio, relative
from nutgraf.core.csr import column_sizes, column_totals

_LENGTH_SMOOTHING = 5  # words added to a length, so that a very short sentence does not seem dense
_ROUNDING_ERROR = 1e-9  # what may be left once a sentence's likeness to itself is taken off


@dataclass(frozen=True)
class Centrality:
    """An entry a sentence, as a share of the best sentence's, except in `title_terms`."""

    central: Floats
    """Likeness to the whole cluster, where a long document counts little more than a short."""
    like_leads: Floats
    echoed: Floats
    """The mean, over the sentence's bigrams, of how many documents hold each."""
    document_central: Floats
    """How central the top of the sentence's document is."""
    title: Floats
    title_terms: Floats
    """For each term, the share of the titles that hold it."""


def find_centrality(parsed: ParsedText, position: Position) -> Centrality:
    sentences = parsed.sentences
    terms = parsed.terms
    emphasis = sentences.emphasis
    totals = sentences.source_totals
    central = likeness(parsed, ratio(emphasis, np.sqrt(totals(emphasis))))
    is_content_bigram = terms.is_bigram & ~terms.is_stop
    echoes = np.log(np.maximum(parsed.document_frequency, 1)) * is_content_bigram
    title_terms = np.zeros(len(terms))
    if titles := list(filter(None, sentences.titles)):
        title_terms = column_sizes(terms.count(parsed.tokenize(titles))) / len(titles)
    return Centrality(
        central=central,
        like_leads=likeness(parsed, position.opening**2),
        echoed=relative(
            terms.holds @ echoes / (parsed.lengths + _LENGTH_SMOOTHING) * ~sentences.is_title
        ),
        document_central=relative(ratio(totals(central * position.early), totals(position.early))),
        title=overlap(parsed, title_terms),
        title_terms=title_terms,
    )


def likeness(parsed: ParsedText, emphasis: Floats) -> Floats:
    """Each sentence's similarity to the others, weighted by `emphasis`. The best is 1."""
    total = parsed.vectors @ column_totals(parsed.vectors, emphasis)
    return relative(np.maximum(total - emphasis - _ROUNDING_ERROR, 0) * parsed.sentences.body)


def overlap(parsed: ParsedText, per_term: Numbers) -> Floats:
    """How well each sentence matches the words among these terms. The best is 1."""
    match = parsed.vectors @ (per_term[: parsed.terms.stem_count] * parsed.rarity)
    return relative(match * ~parsed.sentences.is_title)
