"""An article as the digest works on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from nutgraf.core.arrays import Floats
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.events.languages import languages_of
from nutgraf.events.times import time_of
from nutgraf.text.languages import Language
from nutgraf.text.layout import Span, lines
from nutgraf.text.sentences import split_paragraphs
from nutgraf.text.titles import bare_title
from nutgraf.types.documents import Document


@dataclass(frozen=True, eq=False)
class Article:
    given: Document
    clean: Document
    """Without its boilerplate, and with the same offsets."""
    language: Language
    one_per_line: bool

    @cached_property
    def sentences(self) -> dict[Span, str]:
        text = self.clean.text
        paragraphs = (
            [lines(text, 0, len(text))]
            if self.one_per_line
            else split_paragraphs(text, self.language)
        )
        return {(a, b): " ".join(text[a:b].split()) for spans in paragraphs for a, b in spans}

    @cached_property
    def statements(self) -> list[str]:
        """Its title, if it has one, and its sentences."""
        return list(filter(None, [bare_title(self.clean), *self.sentences.values()]))

    @property
    def time(self) -> float:
        return time_of(self.given)


PairScores: TypeAlias = Callable[[Sequence[Article]], Floats]
"""It gives a matrix of how likely each two of these articles are to tell one story, as logits."""


@dataclass(frozen=True)
class Preparation:
    """How the documents of one run are made into articles."""

    language: Language | None
    """That of them all, if the user named one."""
    one_per_line: bool
    earlier: Sequence[Document]
    """Further evidence of each source's boilerplate."""

    def articles(self, documents: Sequence[Document]) -> list[Article]:
        cleaned = without_boilerplate(documents, self.earlier)
        # An article that is nothing but boilerplate has nothing else to be told by.
        cleaned = [
            c if c.title or c.text.strip() else d for c, d in zip(cleaned, documents, strict=True)
        ]
        languages = [self.language] * len(cleaned) if self.language else languages_of(cleaned)
        return [
            Article(*own, self.one_per_line)
            for own in zip(documents, cleaned, languages, strict=True)
        ]
