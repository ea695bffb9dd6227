"""The frozen types that describe input."""

import dataclasses
import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from nutgraf.core.privacy import Tokens, without_passwords

_RETRACTED_TITLE = re.compile(r"(?i)\W*(?:retracted|withdrawn)(?: article| chapter)? ?[:\]]")


@dataclass(frozen=True)
class Section:
    """A span of a document's text under one heading. Level 1 is the outermost."""

    heading: str
    start: int
    end: int
    level: int = 1


@dataclass(frozen=True)
class Document:
    """One source. Every offset in a summary indexes `text`."""

    id: str
    text: str
    title: str | None = None
    date: datetime.date | None = None
    sections: tuple[Section, ...] = ()
    source: str | None = field(default=None, kw_only=True)
    """Who it is from: the outlet, the sender, or a paper's authors and year."""
    url: str | None = field(default=None, kw_only=True)
    published: datetime.datetime | None = field(default=None, kw_only=True)
    """The time of day with its zone, where the input has one. No zone means UTC."""
    feed_host: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    """The server that its feed was fetched from. Its link may lead there, even if that is
    private."""
    feed: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    """The file or address of the feed that it is an item of."""
    feed_folder: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    """The folder in which the user's feed reader has that feed."""

    def __post_init__(self) -> None:
        if "@" in f"{self.id}{self.url}":
            object.__setattr__(self, "id", without_passwords(self.id))
            object.__setattr__(self, "url", self.url and without_passwords(self.url))
        if (time := self.published) is not None:
            if type(time) is not datetime.datetime or time.tzinfo is None:
                time = datetime.datetime.fromisoformat(str(time))
                time = time.replace(tzinfo=time.tzinfo or datetime.UTC)
                object.__setattr__(self, "published", time)
            if self.date is None:
                object.__setattr__(self, "date", time.date())
        # A datetime is a date to the type checker, but the two cannot be compared.
        if self.date is not None and type(self.date) is not datetime.date:
            object.__setattr__(self, "date", datetime.date.fromisoformat(str(self.date)[:10]))

    @classmethod
    def from_sections(cls, id: str, parts: Iterable[tuple[str, str, int]], **fields: Any) -> Self:
        """Join (heading, text, level) parts by blank lines. Headings stay out of the text."""
        blank_line = "\n\n"
        texts = []
        sections = []
        start = 0
        for heading, text, level in parts:
            texts.append(text)
            sections.append(Section(heading, start, start + len(text), level))
            start += len(text) + len(blank_line)
        return cls(id, blank_line.join(texts), sections=tuple(sections), **fields)


def without_tokens(document: Document, tokens: Tokens) -> Document:
    """A server may repeat the token that it was given, in links, in ids and even in the text."""
    url = document.url and tokens.dropped_from(document.url)
    if url and tokens.masked_in(url) != url:
        url = None  # the token is in its path, and it would lead nowhere without
    return dataclasses.replace(
        document,
        id=tokens.masked_in(tokens.dropped_from(document.id)),
        url=url,
        text=tokens.masked_in(document.text),
        title=document.title and tokens.masked_in(document.title),
        source=document.source and tokens.masked_in(document.source),
    )


@dataclass(frozen=True)
class Transcript(Document):
    """What was said. The heading of each of its `turns` is the speaker, or ''."""

    turns: tuple[Section, ...] = ()


@dataclass(frozen=True)
class Message(Document):
    """An e-mail, with its greeting and signature."""


@dataclass(frozen=True)
class BibliographyEntry:
    """One cited work. `label` is its number in a numeric style; `links` are the offsets in the
    citing text that the publisher's markup ties to it."""

    text: str
    label: int | None = None
    links: tuple[int, ...] = ()


@dataclass(frozen=True)
class Paper(Document):
    """A document with what it takes to find it in a bibliography. `authors` are surnames."""

    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    bibliography: tuple[BibliographyEntry, ...] = ()
    retracted: bool | None = field(default=None, kw_only=True, repr=False)
    """True if its record says so. `is_retracted` looks at the title too."""
    key: str | None = field(default=None, kw_only=True, repr=False)
    """Its key in the BibTeX file that it was read from."""


def as_paper(document: Document) -> Paper:
    """Any other document is a paper of which nothing more is known."""
    if isinstance(document, Paper):
        return document
    return Paper(**{f.name: getattr(document, f.name) for f in dataclasses.fields(Document)})


def paper_name(document: Document) -> str | None:
    """A paper's authors and any year, or else its title."""
    source = document.source or ""
    ends_in_a_year = source[-4:].isdigit()
    has_authors = isinstance(document, Paper) and bool(document.authors)
    if source and (ends_in_a_year or has_authors):
        return source
    return document.title or document.source


def is_retracted(document: Document) -> bool | None:
    """True if its record or its title says so. Nothing ever says that a paper stands."""
    if _RETRACTED_TITLE.match(document.title or "") or getattr(document, "retracted", None):
        return True
    return None


@dataclass(frozen=True)
class Citance:
    """What another paper says of the one summarized. `source` is that paper's id, and `offset`
    the place of the text in it."""

    source: str
    text: str
    offset: int = 0
    name: str | None = field(default=None, kw_only=True, compare=False)
    """How the citing paper is shown: by its authors and year, or else by its title."""
    cites_at: int | None = field(default=None, kw_only=True, compare=False)
    """Where in `text` the citation stands, if that is known. It may cite other works too."""
    # Of the citing paper.
    title: str | None = field(default=None, kw_only=True, compare=False)
    url: str | None = field(default=None, kw_only=True, compare=False)
    authors: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    """Their surnames."""
    self_citation: bool | None = field(default=None, kw_only=True, compare=False)
    """Whether it shares an author with the cited paper. If this is None, the surnames tell."""


@dataclass(frozen=True)
class Cluster:
    """Documents to summarize together, and all that is known about the job.

    `citances` is None for news. Any tuple, even an empty one, makes the cluster a paper.
    """

    documents: tuple[Document, ...]
    id: str | None = None
    language: str | None = None
    budget: int | None = None
    query: str | None = None
    already_read: tuple[Document, ...] = ()
    background: tuple[Document, ...] = ()
    citances: tuple[Citance, ...] | None = None
    references: tuple[str, ...] = ()
    provenance: str | None = field(default=None, kw_only=True, repr=False)
    """For a paper that was looked up, which service gave what."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """And what could not be had."""
