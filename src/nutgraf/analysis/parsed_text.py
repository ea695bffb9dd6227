"""A cluster taken apart into sentences, words and terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from nutgraf.analysis.cutting import cut
from nutgraf.analysis.genres import (
    ARTICLE,
    PAPER,
    REPORT,
    RUNNING_STORY,
    Genre,
    genre_of,
    has_a_reports_outline,
)
from nutgraf.analysis.sentence_table import SentenceTable
from nutgraf.analysis.term_matrix import TermMatrix
from nutgraf.core import limits
from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, changes, of_previous, ratio, read_only
from nutgraf.core.csr import column_sizes, unit_rows, with_values
from nutgraf.errors import InputError
from nutgraf.events.boilerplate import clean
from nutgraf.events.times import Times
from nutgraf.text.citations import without_duplicates, without_markers
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language, detect_language, get_language
from nutgraf.text.lexicon import CLOSES, OPENS
from nutgraf.text.tables import text_before_tables
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.text.words import count_words, has_unspaced_script
from nutgraf.types.documents import Citance, Cluster, Document
from nutgraf.types.ids import with_distinct_ids


class Words(NamedTuple):
    """The units by which texts are compared."""

    holds: Sparse
    """Sentences by words, 0 or 1."""
    rarity: Floats
    terms: Ints
    """The term behind each."""


@dataclass(frozen=True, eq=False, repr=False)
class ParsedText:
    """What the cues are worked out from. `Analysis` adds them to it."""

    cluster: Cluster
    cleaned: tuple[Document, ...]
    """The cluster's documents without their boilerplate, at the same offsets."""
    language: Language
    genre: Genre
    given_genre: Genre | None
    """The genre if the user named it, and None if it was guessed."""
    one_per_line: bool
    sentences: SentenceTable
    tokens: Tokens
    terms: TermMatrix
    lengths: Ints
    """Budget words in each sentence."""
    times: Times
    warnings: tuple[str, ...]

    @classmethod
    def of(
        cls, cluster: Cluster, *, one_per_line: bool = False, genre: Genre | None = None
    ) -> Self:
        documents, warnings = with_distinct_ids(cluster.documents)
        citances = cluster.citances
        if citances:
            citances = _with_self_citations(without_duplicates(citances), documents[0])
        cluster = replace(cluster, documents=documents, citances=citances)
        check_size([document.text for document in documents])
        parsed = cls.of_cleaned(cluster, clean(documents), one_per_line=one_per_line, genre=genre)
        return replace(parsed, warnings=tuple(warnings))

    @classmethod
    def of_cleaned(
        cls,
        cluster: Cluster,
        cleaned: Sequence[Document],
        *,
        one_per_line: bool,
        genre: Genre | None,
    ) -> Self:
        """For documents whose ids differ, and whose boilerplate has been found."""
        language = _language_of(cluster, cleaned)
        given_genre = genre
        if genre is None:
            genre = genre_of(cleaned, language) if cluster.citances is None else PAPER
        sentences = cut(cluster, cleaned, language, genre, one_per_line=one_per_line)
        if genre is ARTICLE and not given_genre and _is_report(sentences, language):
            genre = REPORT
        texts = list(sentences.raw_texts())
        tokens = tokenize(map(without_markers, texts), language)
        if not len(tokens.stem):
            raise InputError("no text to summarize")
        return cls(
            cluster=cluster,
            cleaned=tuple(cleaned),
            language=language,
            genre=genre,
            given_genre=given_genre,
            one_per_line=one_per_line,
            sentences=sentences,
            tokens=tokens,
            terms=TermMatrix.of(tokens),
            lengths=_lengths(texts, tokens),
            times=Times.of(sentences.sources),
            warnings=(),
        )

    def part(self, sources: Sequence[int], genre: Genre | None) -> Self:
        """Some of its documents, taken apart by themselves."""
        documents = tuple(self.cluster.documents[source] for source in sources)
        cleaned = [self.cleaned[source] for source in sources]
        cluster = replace(self.cluster, documents=documents, budget=None)
        return self.of_cleaned(cluster, cleaned, one_per_line=self.one_per_line, genre=genre)

    @property
    def may_have_several_stories(self) -> bool:
        """Whoever says that it is a running story says that it is one."""
        return self.genre.has_headlines and self.given_genre is not RUNNING_STORY

    @cached_property
    def text_length(self) -> int:
        """The words of the documents' texts, and so not of their titles."""
        return int(self.lengths @ ~self.sentences.is_title)

    def tokenize(self, texts: Iterable[str]) -> Tokens:
        """The words of other texts, such as a query, found as this one's were."""
        return tokenize(map(without_markers, texts), self.language)

    @cached_property
    def document_frequency(self) -> Ints:
        """For each term, how many sources hold it in their body text."""
        frequency = column_sizes(
            self.sentences.sums_by_source(self.terms.holds, self.sentences.body)
        )
        read_only(frequency)
        return frequency

    @cached_property
    def rarity(self) -> Floats:
        """For each stem, how rare it is in the language, from 0.2 to 3.5."""
        return rarity(self.tokens.everyday)

    @cached_property
    def words(self) -> Words:
        """The content words. In a script without spaces a stem is one letter, which says little, so
        there they are pairs of letters."""
        terms = self.terms
        commonest_stem = self.tokens.stems[np.bincount(self.tokens.stem).argmax()]
        if not has_unspaced_script(commonest_stem):
            return Words(terms.content_words, self.rarity, np.arange(terms.stem_count))
        has_stop_word = terms.is_stop[terms.first_stem] | terms.is_stop[terms.last_stem]
        pairs = np.flatnonzero(terms.is_bigram & ~has_stop_word)
        rarity = (self.rarity[terms.first_stem[pairs]] + self.rarity[terms.last_stem[pairs]]) / 2
        return Words(terms.holds[:, pairs], rarity, pairs)

    @cached_property
    def vectors(self) -> Sparse:
        """Sentences by stems: unit vectors of content words, weighted by their rarity."""
        words = self.terms.content_words
        return unit_rows(with_values(words, self.rarity[words.indices]))

    @cached_property
    def quoted(self) -> Bools:
        """Which tokens are between quote marks. A paragraph starts outside any quotation."""
        marks = self.tokens.marks
        paragraph = self.sentences.paragraph[self.tokens.text]
        opens = (marks & OPENS).astype(bool)
        resets = of_previous(marks & CLOSES).astype(bool) | changes(paragraph)
        latest = np.arange(len(marks)) * (opens | resets)
        return np.asarray(opens[np.maximum.accumulate(latest)])

    @cached_property
    def quoted_share(self) -> Floats:
        """For each sentence, the share of its tokens that are between quote marks."""
        return ratio(self.tokens.count(self.quoted), self.tokens.sizes)


def _language_of(cluster: Cluster, cleaned: Sequence[Document]) -> Language:
    if cluster.language:
        return get_language(cluster.language)
    return detect_language([text_before_tables(d).strip() or d.title or "" for d in cleaned])


def _is_report(sentences: SentenceTable, language: Language) -> bool:
    may_have_headings = sentences.sources[0].sections or np.count_nonzero(~sentences.body) > 1
    return bool(may_have_headings) and has_a_reports_outline(sentences.outline[1], language)


def _with_self_citations(citances: tuple[Citance, ...], paper: Document) -> tuple[Citance, ...]:
    """With `self_citation` set where only the surnames can tell."""
    own = set(map(str.casefold, getattr(paper, "authors", ())))
    marked = []
    for citance in citances:
        if own and citance.authors and citance.self_citation is None:
            shares_an_author = not own.isdisjoint(map(str.casefold, citance.authors))
            citance = replace(citance, self_citation=shares_an_author)
        marked.append(citance)
    return tuple(marked)


def _lengths(texts: list[str], tokens: Tokens) -> Ints:
    """The chunks that were tokenized are the budget words, unless markers were blanked."""
    lengths = tokens.chunk_counts.astype(np.int64)
    for row, text in enumerate(texts):
        if "(" in text or "[" in text or " et al" in text or has_unspaced_script(text):
            lengths[row] = count_words(text)
    read_only(lengths)
    return lengths


def check_size(texts: Sequence[str]) -> None:
    # A word takes at least two characters, and those are quicker to count.
    if sum(map(len, texts)) <= 2 * limits.CLUSTER_WORDS:
        return
    words = sum(text.count(" ") + text.count("\n") - text.count("  ") for text in texts)
    if words > limits.CLUSTER_WORDS:
        raise InputError(
            f"about {words:,} words; the limit for one summary is {limits.CLUSTER_WORDS:,}"
        )
