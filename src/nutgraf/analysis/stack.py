"""Single documents laid end to end as one text, in which no two have a word in common."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import accumulate, chain, pairwise, repeat
from typing import Any

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.cues.signals import title_terms
from nutgraf.analysis.local import Place
from nutgraf.analysis.sentence_table import SentenceTable
from nutgraf.analysis.term_matrix import TermMatrix
from nutgraf.analysis.timeline import Timeline
from nutgraf.core.arrays import Ints
from nutgraf.text.tokens import Tokens

_LONGEST = 2000  # tokens; a longer text gains nothing


def stacked(analyses: Mapping[int, Analysis]) -> dict[int, Analysis]:
    """The same analyses, each of one source, but those of a kind share their local facts."""
    kinds, placed = defaultdict(list), dict(analyses)
    for key, analysis in analyses.items():
        if len(analysis.tokens.stem) <= _LONGEST:
            # A lexicon numbers the forms. It is of one language, and is now and then renewed.
            kinds[id(analysis.tokens.forms), analysis.genre].append(key)
    for keys in kinds.values():
        if len(alike := [analyses[key] for key in keys]) > 1:
            whole, terms = _joined(alike)
            sentences = _slices([len(analysis.lengths) for analysis in alike])
            tokens = _slices([len(analysis.tokens.stem) for analysis in alike])
            for key, place in zip(
                keys, map(Place, repeat(whole), sentences, tokens, terms), strict=True
            ):
                placed[key] = replace(analyses[key], place=place)
    return placed


def _joined(analyses: list[Analysis]) -> tuple[Analysis, list[Ints]]:
    """The stack, and each text's terms in it. It has the cluster of the first, so it counts as one
    document, as each of them does."""
    tables, texts = [a.sentences for a in analyses], [a.tokens for a in analyses]
    timelines = [analysis.timeline for analysis in analyses]
    heights, lengths = [len(table) for table in tables], [len(text.stem) for text in texts]
    sentences = SentenceTable(
        sources=tuple(table.sources[0] for table in tables),
        source=np.arange(len(tables)).repeat(heights),
        paragraph=_all(tables, "paragraph") + _offsets([t.paragraph[-1] for t in tables], heights),
        **{n: _all(tables, n) for n in ("offsets", "section", "part", "start", "end", "kind")},
    )
    tokens = Tokens(
        forms=texts[0].forms,
        folded=texts[0].folded,
        stems=list(chain.from_iterable(text.stems for text in texts)),
        stem=_all(texts, "stem") + _offsets([len(text.stems) for text in texts], lengths),
        text=_all(texts, "text") + _offsets(heights, lengths),
        **{n: _all(texts, n) for n in ("everyday", "form", "traits", "marks", "chunk_counts")},
    )
    matrix = TermMatrix.of(tokens)
    terms = _terms(matrix, [analysis.terms for analysis in analyses])
    # A word cannot be looked up in the stack, where each text has a term of its own for it.
    in_titles = np.empty(len(matrix))
    in_titles[np.concatenate(terms)] = np.concatenate([a.derived(title_terms) for a in analyses])
    whole = replace(
        analyses[0],
        sentences=sentences,
        tokens=tokens,
        terms=matrix,
        lengths=_all(analyses, "lengths"),
        timeline=Timeline(*(_all(timelines, field.name) for field in fields(Timeline))),
        is_stack=True,
        _facts={title_terms: in_titles},
    )
    return whole, terms


def _terms(whole: TermMatrix, parts: list[TermMatrix]) -> list[Ints]:
    """Each part's terms, in its own order. The stack too has all its stems before its bigrams."""
    stems = _slices([part.stem_count for part in parts])
    bigrams = _slices([len(part) - part.stem_count for part in parts])
    of_stems, of_bigrams = np.split(np.arange(len(whole)), [whole.stem_count])
    return [
        np.concatenate((of_stems[s], of_bigrams[b])) for s, b in zip(stems, bigrams, strict=True)
    ]


def _all(parts: Sequence[Any], name: str) -> Any:
    return np.concatenate([getattr(part, name) for part in parts])


def _offsets(sizes: list[int], entries: list[int]) -> Ints:
    """For each entry of each part, the sizes of the parts before it."""
    return np.cumsum([0, *sizes[:-1]]).repeat(entries)


def _slices(sizes: list[int]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
