"""The frozen types that describe a result."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from typing import Any, Literal, NamedTuple, Self

from nutgraf.core.privacy import public_name, without_query
from nutgraf.types.citations import CitationCounts
from nutgraf.types.documents import Document
from nutgraf.version import __version__

ROLE_HEADINGS: dict[str, str] = {
    "problem": "The problem",
    "method": "The method",
    "result": "The result",
    "description": "What others say it did",
    "use": "What others used it for",
    "comparison": "What others compared it with",
    "limit": "The limits that others found",
}
"""What a sentence of a paper's summary can do, in a brief's order, and the heading for each. The
first three are the paper's own sentences, and the rest are those of papers that cite it."""
# The headings that claim no role.
OWN_WORDS = "In its own words"
OTHERS_SAY = "What others say"
ITS_AUTHORS_SAY = "What its authors say"

_KEYS_OF_PAPERS = ("section", "citance", "role", "sure_of_role", "citing_papers", "same_point")
RETRACTED = "This paper has been retracted."
UNANSWERED = "the text probably does not answer the question; these sentences are the nearest"
_DECIMALS = 8  # of a measure; machines differ in the later ones
_MISSED_SHOWN = 5  # terms, on one line in a notebook


Field = Literal["text", "title"]
FIELDS: tuple[Field, ...] = ("text", "title")


def as_line(text: str, date: datetime.date | None) -> str:
    """A sentence as a summary's text has it. That of a timeline comes with its date."""
    return f"{date.isoformat()}: {text}" if date else text


class Place(NamedTuple):
    """Where a sentence is: its source by number, and its span in that source's text or title."""

    source: int
    start: int
    end: int
    field: Field


@dataclass(frozen=True)
class Sentence:
    """`text` is its document's `field` from `start` to `end`, with each run of white space made one
    space."""

    text: str
    document: str
    start: int
    end: int
    gain: float
    """The weight that it adds to the sentences before it."""
    terms: tuple[str, ...]
    """The heaviest of the terms that it adds, as they are written."""
    section: str | None = None
    citance: int | None = None
    """For a sentence from a citing paper, its index among the citances."""
    why: str | None = field(default=None, compare=False)
    """What got it in."""
    # Of its document.
    title: str | None = None
    date: datetime.date | None = None
    published: datetime.datetime | None = None
    source: str | None = None
    url: str | None = None
    # Of a paper's summary.
    role: str | None = None
    """The likeliest key of `ROLE_HEADINGS`."""
    sure_of_role: bool = field(default=False, kw_only=True)
    """Whether such a guess is right at least four times in five, and so may be a heading."""
    same_point: tuple[int, ...] = field(default=(), kw_only=True)
    """For a citance, the index of one that makes its point from each other citing paper."""
    citing_papers: int | None = None
    """For a citance, how many citing papers make its point, its own included.
    `Summary.attribution` gives the count in words, where it is more than one."""
    story: int | None = None
    """In the brief of a pile of several stories, the number of its story, from 0."""
    speaker: str | None = None
    """In a transcript, who says it."""
    texts: int | None = None
    """In the brief of many short texts, how many of them make its point."""
    dated: bool = False
    """Whether it is a line of a timeline, and so stands after its date."""
    outlets: tuple[str, ...] = ()
    """For such a line, the outlets that told its event, its own first."""
    field: Field = "text"

    @property
    def line(self) -> str:
        """As the summary's text has it."""
        return as_line(self.text, self.date if self.dated else None)

    @property
    def credit(self) -> str:
        """Its outlet, or else its title, or else its file's name, and never a folder."""
        is_named = self.source != self.document or public_name(self.document) == self.document
        name = (is_named and self.source) or self.title or public_name(self.document)
        return " ".join(name.split())

    @classmethod
    def of(
        cls, document: Document, start: int, end: int, offset: int = 0, field: Field = "text"
    ) -> Self:
        """This span of a document, with no gain. `offset` is where its text starts in its file."""
        whole = (document.title or "") if field == "title" else document.text
        return cls(
            text=" ".join(whole[start:end].split()),
            document=document.id,
            start=offset + start,
            end=offset + end,
            gain=0.0,
            terms=(),
            title=document.title,
            date=document.date,
            published=document.published,
            source=document.source,
            url=document.url,
            field=field,
        )


@dataclass(frozen=True)
class CitanceRole:
    """A citance as a summary lists it. `source` names its paper, and `document` is its id."""

    source: str
    text: str
    role: str
    document: str
    title: str | None = None
    url: str | None = None
    self_citation: bool | None = None


@dataclass(frozen=True)
class ToldStory:
    headline: str | None
    """The title of one of its articles, or None if none has a good one."""
    documents: tuple[str, ...]
    """The ids of its articles."""

    def to_dict(self) -> dict[str, Any]:
        return {"headline": self.headline, "documents": list(self.documents)}


@dataclass(frozen=True)
class Term:
    text: str
    weight: float
    covered: bool


@dataclass(frozen=True)
class Rejection:
    document: str
    start: int
    end: int
    reason: str
    field: Field = "text"


@dataclass(frozen=True)
class Measure:
    value: float
    bound: float | None = None
    """No choice among the same candidates does better. None unless the ILP ran."""

    @classmethod
    def of(cls, value: float, bound: float | None) -> "Measure":
        """Rounded for output. A gap within the solver's tolerance is no gap."""
        if bound is not None and bound - value <= 1e-6 * abs(bound) + 1e-9:
            bound = value
        return cls(
            round(float(value), _DECIMALS),
            None if bound is None else round(float(bound), _DECIMALS),
        )

    def with_value(self, value: float) -> "Measure":
        """Another value, as far from its bound as this one is."""
        value = round(float(value), _DECIMALS)
        if self.bound is None:
            return Measure(value)
        return Measure(value, round(value + self.bound - self.value, _DECIMALS))

    @property
    def optimal(self) -> bool:
        return self.bound == self.value


@dataclass(frozen=True)
class Summary:
    sentences: tuple[Sentence, ...]
    words: int
    budget: int
    unit: str
    language: str
    coverage: Measure
    """The weight covered. Its bound is its value plus the objective's proven gap."""
    objective: Measure
    """What the selector optimized."""
    terms: tuple[Term, ...] = field(repr=False)
    """The heaviest terms that it covers and the heaviest that it misses, heaviest first."""
    weights: str
    selector: str
    filter: str
    style: str
    id: str | None = None
    genre: str | None = field(default=None, kw_only=True)
    """The kind of input that it was taken for. None if there was no text to judge."""
    stories: tuple[ToldStory, ...] = field(default=(), kw_only=True, repr=False)
    """In the brief of several stories, each that is told. `Sentence.story` is an index."""
    answered: bool | None = field(default=None, kw_only=True)
    """For a question, False if the text probably does not answer it. None with no question."""
    editor: str | None = field(default=None, kw_only=True)
    """The model that chose these sentences, or "callable", if an editor did."""
    warnings: tuple[str, ...] = ()
    is_paper: bool = False
    retracted: bool | None = field(default=None, kw_only=True)
    """True if a record says that the paper was retracted."""
    provenance: str | None = field(default=None, kw_only=True)
    """For a paper that was looked up, which service gave what."""
    right_to_left: bool = field(default=False, repr=False)
    sources: tuple[Document, ...] = field(default=(), repr=False)
    places: tuple[Place, ...] = field(default=(), repr=False)
    """For each sentence, where it is among `sources`."""
    rejected: Sequence[Rejection] = field(default=(), repr=False, compare=False)
    """Each sentence that was set aside, with the reason."""
    citances: tuple[CitanceRole, ...] = field(default=(), repr=False)
    """All that were given or found, each text once. `Sentence.citance` is an index into these."""
    cited: CitationCounts | None = field(default=None, kw_only=True, repr=False)
    """For a paper that others cite, what can be counted of them."""

    @property
    def text(self) -> str:
        return "\n".join(sentence.line for sentence in self.sentences)

    def __str__(self) -> str:
        return f"{RETRACTED}\n{self.text}" if self.retracted else self.text

    def headings(self) -> list[str | None]:
        """For each sentence, the heading that stands above it, if any: that of each new story, or
        in a paper's brief of each new part. Other styles do not order their sentences by role."""
        stories = [sentence.story for sentence in self.sentences]
        if any(stories):
            return [
                self._story_heading(story) if story is not None and story != before else None
                for story, before in zip(stories, [None, *stories], strict=False)
            ]
        if not (self.is_paper and self.style == "brief"):
            return [None] * len(stories)
        parts = self._parts(by_role=True)
        if len(list(groupby(parts))) > len(set(parts)):  # an editor or a user has mixed the roles
            parts = self._parts(by_role=False)
        return [
            part if part != before else None
            for part, before in zip(parts, [None, *parts], strict=False)
        ]

    def heading_notes(self) -> list[str | None]:
        """For each sentence, the note under its heading, if any. What others say of a paper opens
        with their count."""
        notes: list[str | None] = [None] * len(self.sentences)
        for index, heading in enumerate(self.headings() if self.cited else ()):
            if heading not in (None, ITS_AUTHORS_SAY) and self.sentences[index].citance is not None:
                notes[index] = str(self.cited)
                break
        return notes

    def _story_heading(self, story: int) -> str:
        return self.stories[story].headline or f"Story {story + 1}"

    def _parts(self, *, by_role: bool) -> list[str]:
        """The paper's own sentences keep their order, so all up to the last doubtful one share a
        heading."""
        last_doubtful = -1
        for number, sentence in enumerate(self.sentences):
            if sentence.citance is None and not sentence.sure_of_role:
                last_doubtful = number

        def part(number: int, sentence: Sentence) -> str:
            if self._is_self_citation(sentence):
                return ITS_AUTHORS_SAY
            if sentence.citance is None and (number <= last_doubtful or not by_role):
                return OWN_WORDS
            if by_role and sentence.role and sentence.sure_of_role:
                return ROLE_HEADINGS[sentence.role]
            return OTHERS_SAY

        return [part(number, sentence) for number, sentence in enumerate(self.sentences)]

    def _is_self_citation(self, sentence: Sentence) -> bool:
        return sentence.citance is not None and bool(self.citances[sentence.citance].self_citation)

    def attribution(self, sentence: Sentence, *, by_id: bool = False) -> str:
        """Whose sentence it is, in words. In a paper's summary, this is what "we" means."""
        if not self.is_paper:
            name = without_query(sentence.document) if by_id else sentence.credit
            return self.with_voice(sentence, name)
        if self._is_self_citation(sentence):
            return f"cited by {sentence.credit}, a self-citation"
        if sentence.citance is not None:
            others = (sentence.citing_papers or 1) - 1
            if not others:
                return f"cited by {sentence.credit}"
            make = "makes" if others == 1 else "make"
            return f"cited by {sentence.credit}; {others} more {make} this point"
        return f"paper: {sentence.section}" if sentence.section else "paper"

    @staticmethod
    def with_voice(sentence: Sentence, credit: str) -> str:
        """The credit of a sentence's source, with its speaker and with how many say the same."""
        if sentence.speaker:
            credit = f"{sentence.speaker}, {credit}"
        if sentence.texts and sentence.texts > 1:
            credit += f" (similar in {sentence.texts} texts)"
        return credit

    def to_dict(self, *, explain: bool = False) -> dict[str, Any]:
        """The JSON form. `explain` adds why each sentence is in, and every rejected one."""
        coverage = self.coverage
        record: dict[str, Any] = {}
        if self.is_paper:
            record["retracted"] = self.retracted  # first, so that it is seen
        record |= {
            "id": self.id,
            "summary": self.text,
            "words": self.words,
            "budget": self.budget,
            "unit": self.unit,
            "language": self.language,
            "sentences": [self.sentence_record(sentence, explain) for sentence in self.sentences],
            "stories": [story.to_dict() for story in self.stories],
            "answered": self.answered,
            "uncovered": [term.text for term in self.terms if not term.covered],
            "coverage": {
                "value": coverage.value,
                "bound": coverage.bound,
                "optimal": coverage.optimal,
            },
            "objective": {"value": self.objective.value, "bound": self.objective.bound},
            "recipe": {
                "style": self.style,
                "genre": self.genre,
                "weights": self.weights,
                "selector": self.selector,
                "filter": self.filter,
                "editor": self.editor,
                "version": __version__,
            },
            "warnings": list(self.warnings),
        }
        if self.is_paper:
            record["citances"] = [dict(vars(citance)) for citance in self.citances]
            record["cited"] = dict(vars(self.cited)) if self.cited else None
            record["provenance"] = self.provenance
        if explain:
            record["rejected"] = [vars(rejection) for rejection in self.rejected]
        return record

    def sentence_record(self, sentence: Sentence, explain: bool = False) -> dict[str, Any]:
        record: dict[str, Any] = vars(sentence) | {
            "terms": list(sentence.terms),
            "outlets": list(sentence.outlets),
        }
        record |= {key: record[key].isoformat() for key in ("date", "published") if record[key]}
        if not explain:
            del record["why"]
        if self.is_paper:
            origin = "paper" if sentence.citance is None else "citance"
            return record | {"origin": origin, "same_point": list(sentence.same_point)}
        return {key: value for key, value in record.items() if key not in _KEYS_OF_PAPERS}

    def _repr_html_(self) -> str:
        # tex2jax_ignore and mathjax_ignore keep a notebook from reading two prices as a formula.
        items = "".join(
            f'<li dir="auto" title="{escape(", ".join(s.terms))}">{escape(s.line)} '
            f'<small style="opacity:.65">{escape(self.attribution(s))}</small></li>'
            for s in self.sentences
        )
        missed = [term.text for term in self.terms if not term.covered]
        footer = f"{self.words} words"
        if missed:
            footer += f" · not covered: {', '.join(missed[:_MISSED_SHOWN])}"
        notice = f"<p><b>{RETRACTED}</b></p>" if self.retracted else ""
        return (
            f'<div class="nutgraf tex2jax_ignore mathjax_ignore">{notice}<ol>{items}</ol>'
            f'<small style="opacity:.65">{escape(footer)}</small></div>'
        )
