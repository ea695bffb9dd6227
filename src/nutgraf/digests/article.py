"""An article as the digest works on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from nutgraf.digests.reports import UNLIKELY, report_chances
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.events.languages import languages_of
from nutgraf.events.times import time_of
from nutgraf.text.languages import Language
from nutgraf.text.naming import names
from nutgraf.text.titles import bare_title, is_round_up
from nutgraf.text.words import english_length
from nutgraf.types.documents import Document

# From this length, a text is told as a whole article. The pair score needs no such line: it blends
# its two models on either side of this one, and its `is_teaser` means that no blending has begun.
_WHOLE_WORDS = 200


@dataclass(frozen=True, eq=False)
class Article:
    given: Document
    clean: Document
    """Without its boilerplate, and with the same offsets."""
    language: Language
    report_chance: float

    @property
    def tells_news(self) -> bool:
        """Whether it may well be a report, and no opinion, explainer, video or round-up."""
        return self.report_chance >= UNLIKELY

    @cached_property
    def title(self) -> str:
        """The part of it that is news, or ''."""
        return bare_title(self.clean)

    @property
    def outlet(self) -> str:
        """An article that names no source is an outlet of its own."""
        return self.given.source or self.given.id

    @cached_property
    def time(self) -> float:
        return time_of(self.given)

    @cached_property
    def is_teaser(self) -> bool:
        return english_length(self.clean.text) < _WHOLE_WORDS

    def names(self, name: str) -> bool:
        """In its title or its text."""
        return names(f"{self.title} | {self.clean.text}", name, self.language)


def any_names(story: Sequence[Article], name: str) -> bool:
    """A round-up names much that is not of its story, so it counts only if there is no other."""
    own = [article for article in story if not is_round_up(article.title)] or story
    return any(article.names(name) for article in own)


def count_outlets(articles: Iterable[Article]) -> int:
    return len({article.outlet for article in articles})


@dataclass(frozen=True)
class Preparation:
    """How the documents of one run are made into articles."""

    language: Language | None
    """That of them all, if the user named one."""
    earlier: Sequence[Document]
    """Further evidence of each source's boilerplate."""

    def articles(self, documents: Sequence[Document]) -> list[Article]:
        cleaned = without_boilerplate(documents, self.earlier)
        # An article that is nothing but boilerplate has nothing else to be told by.
        cleaned = [
            c if c.title or c.text.strip() else d for c, d in zip(cleaned, documents, strict=True)
        ]
        languages = [self.language] * len(cleaned) if self.language else languages_of(cleaned)
        chances = report_chances(cleaned, languages).tolist()
        return list(map(Article, documents, cleaned, languages, chances))
