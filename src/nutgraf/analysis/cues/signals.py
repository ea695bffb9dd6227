"""What can be said of a sentence without knowing its words: where it is, and what it resembles."""

import weakref
from collections.abc import Callable

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.arrays import Floats, Ints, changes, ratio, relative
from nutgraf.core.cached import cached_property
from nutgraf.core.sparse import SparseRows
from nutgraf.text import sections, traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.sections import Part


def title_terms(analysis: Analysis) -> Floats:
    titles = [title for title in analysis.sentences.titles if title]
    if not titles:
        return np.zeros(len(analysis.terms))
    return analysis.terms.count(analysis.tokenize(titles)).rows_per_column() / len(titles)


class Signals:
    """Each public property has a number for each sentence, about 0 to 1, unless it says not."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis: Analysis = weakref.proxy(analysis)  # see Analysis.derived
        self._source = analysis.sentences.source
        self._own = analysis.sentences.body & ~analysis.sentences.in_part(Part.CITANCE)
        self._alone = analysis.is_stack or len(analysis.sentences.sources) == 1

    @cached_property
    def vectors(self) -> SparseRows:
        """Unit vectors of content words, weighted by their rarity in the language."""
        words = self._analysis.terms.content_words
        return words.with_values(self.rarity[words.indices]).unit_rows()

    @cached_property
    def rarity(self) -> Floats:
        """For each stem, how rare it is in the language, from 0.2 to 3.5."""
        return rarity(self._analysis.tokens.everyday)

    def _likeness(self, emphasis: Floats) -> Floats:
        """Similarity to the weighted sum of the other sentences."""
        total = self.vectors @ self.vectors.column_sums(emphasis)
        others = np.maximum(total - emphasis - 1e-9, 0)
        return self._analysis.relative(others * self._analysis.sentences.body)

    def overlap(self, stems: Floats) -> Floats:
        """How well each sentence matches these terms."""
        if not np.count_nonzero(stems):
            return np.zeros(len(self._source))
        telling = stems[: self._analysis.terms.stem_count] * self.rarity
        return self._analysis.relative(self.vectors @ telling)

    def _by_source(self, values: Floats) -> Floats:
        return np.bincount(self._source, values, len(self._analysis.sentences.sources))

    def _has(self, trait: int) -> Floats:
        return self._analysis.tokens.texts_with(trait).astype(float)

    @cached_property
    def title_terms(self) -> Floats:
        """For each term, the share of the titles that hold it."""
        return self._analysis.derived(title_terms)

    @cached_property
    def any(self) -> Floats:
        return np.ones(len(self._source))

    @cached_property
    def early(self) -> Floats:
        return np.asarray(self._own / np.sqrt(1 + self._analysis.sentences.positions))

    @cached_property
    def lead(self) -> Floats:
        return np.asarray(self._own & (self._analysis.sentences.positions == 0), dtype=float)

    @cached_property
    def _words_before(self) -> Ints:
        lengths = self._analysis.lengths * self._analysis.sentences.body
        before = lengths.cumsum() - lengths
        return np.asarray(before - before[self._analysis.sentences.tops])

    @cached_property
    def opening(self) -> Floats:
        """Falls by a factor of e for each 100 words from the top."""
        return np.asarray(self._own * np.exp(self._words_before / -100))

    @cached_property
    def first_page(self) -> Floats:
        """The same for each 400 words."""
        return np.asarray(self._own * np.exp(self._words_before / -400))

    @cached_property
    def past_abstract(self) -> Floats:
        """Falls by a factor of e for each 150 words after the abstract."""
        words = self._analysis.lengths * self.abstract
        abstract = self._by_source(words)[self._source] if self._alone else words.sum()
        distance = np.maximum(self._words_before - abstract, 0)
        return np.asarray(self._own * (1 - self.abstract) * np.exp(-distance / 150))

    @cached_property
    def like_abstract(self) -> Floats:
        return np.asarray(self._likeness(self.abstract) * self._own * (1 - self.abstract))

    @cached_property
    def claim(self) -> Floats:
        """The authors speak of their own work, in the introduction or the conclusion."""
        return np.asarray(self.self_reference * np.maximum(self.introduction, self.conclusion))

    @cached_property
    def depth(self) -> Floats:
        """0 at the top of the document, 1 at its end."""
        return ratio(
            self._analysis.sentences.positions,
            self._by_source(self._analysis.sentences.body)[self._source],
        )

    @cached_property
    def paragraph_start(self) -> Floats:
        return changes(self._analysis.sentences.paragraph).astype(float)

    @cached_property
    def length(self) -> Floats:
        return np.asarray(np.minimum(self._analysis.lengths, 60) / 60)

    @cached_property
    def central(self) -> Floats:
        """Likeness to the whole cluster, where a long document counts little more than a short."""
        emphasis = self._analysis.sentences.emphasis
        return self._likeness(ratio(emphasis, np.sqrt(self._by_source(emphasis))[self._source]))

    @cached_property
    def like_leads(self) -> Floats:
        return self._likeness(self.opening**2)

    @cached_property
    def echoed(self) -> Floats:
        """The mean, over the sentence's bigrams, of how many other documents hold each."""
        if self._alone:
            return np.zeros(len(self._source))
        analysis = self._analysis
        counted = analysis.terms.is_bigram & ~analysis.terms.is_stop
        others = np.log(np.maximum(analysis.document_frequency, 1)) * counted
        return relative(analysis.terms.holds @ others / (analysis.lengths + 5))

    @cached_property
    def document_central(self) -> Floats:
        means = ratio(self._by_source(self.central * self.early), self._by_source(self.early))
        return self._analysis.relative(means[self._source])

    @cached_property
    def late(self) -> Floats:
        """The document's place in time, or in the input if it has no date: 0 first, 1 last."""
        rank = self._analysis.timeline.rank
        return relative(rank.astype(float))[self._source]

    @cached_property
    def title(self) -> Floats:
        return self.overlap(self.title_terms)

    @cached_property
    def quoted(self) -> Floats:
        return self._analysis.quoted_share

    @cached_property
    def speech(self) -> Floats:
        return self._has(traits.SPEECH_VERB)

    @cached_property
    def self_reference(self) -> Floats:
        return np.asarray(self._has(traits.SELF_REFERENCE) * self._own)

    @cached_property
    def abstract(self) -> Floats:
        return self._analysis.sentences.in_part(Part.ABSTRACT).astype(float)

    @cached_property
    def results(self) -> Floats:
        return self._analysis.sentences.in_part(Part.RESULTS).astype(float)

    @cached_property
    def citance(self) -> Floats:
        return self._analysis.sentences.in_part(Part.CITANCE).astype(float)

    @cached_property
    def like_citances(self) -> Floats:
        return self._likeness(self.citance * self._analysis.sentences.emphasis)

    @cached_property
    def _section_starts(self) -> Ints:
        """The first sentence of each sentence's section."""
        section = self._analysis.sentences.section
        new = changes(section) | changes(self._source)
        return np.maximum.accumulate(np.where(new, np.arange(len(new)), 0))

    @cached_property
    def section_early(self) -> Floats:
        return np.asarray(self._own / np.sqrt(1 + np.arange(len(self._own)) - self._section_starts))

    @cached_property
    def introduction(self) -> Floats:
        return self._under(sections.is_introduction)

    @cached_property
    def conclusion(self) -> Floats:
        return self._under(sections.is_conclusion)

    def _under(self, wanted: Callable[[str], bool]) -> Floats:
        starts, inverse = np.unique(self._section_starts, return_inverse=True)
        headings = (self._analysis.sentences.heading(row) or "" for row in starts)
        return np.array([wanted(heading) for heading in headings], dtype=float)[inverse]
