"""The frozen types that describe a review of many papers."""

from dataclasses import dataclass
from typing import Any

from nutgraf.core.privacy import public_name
from nutgraf.types.documents import Document, as_paper, is_retracted, paper_name
from nutgraf.types.summary import Sentence, Summary
from nutgraf.version import __version__


@dataclass(frozen=True)
class ReviewedPaper:
    document: Document
    summary: Summary
    """What it found, in its own words, and what it is cited for, in another paper's."""
    cited_by: tuple[str, ...] = ()
    """The ids of the papers of the review that cite it."""

    @property
    def source(self) -> str:
        """Its authors and year, or else its title, or else its id."""
        return paper_name(self.document) or public_name(self.document.id)

    @property
    def key(self) -> str | None:
        """Its key in the user's BibTeX file."""
        return as_paper(self.document).key

    @property
    def year(self) -> int | None:
        date = self.document.date
        return as_paper(self.document).year or (date.year if date else None)

    @property
    def heading(self) -> str:
        title = " ".join((self.document.title or "").split())
        name = f"{self.source}: {title}" if title and title != self.source else self.source
        return f"(Retracted) {name}" if self.retracted else name

    @property
    def retracted(self) -> bool | None:
        return is_retracted(self.document)

    def credit(self, sentence: Sentence) -> str | None:
        """Whose sentence it is, if not the paper's own."""
        return None if sentence.citance is None else self.summary.attribution(sentence)

    def to_dict(self) -> dict[str, Any]:
        record = self.summary.to_dict()
        return {
            "retracted": self.retracted,
            "id": self.document.id,
            "key": self.key,
            "title": self.document.title,
            "source": self.source,
            "url": self.document.url,
            "cited_by": list(self.cited_by),
            **{key: record[key] for key in ("cited", "summary", "sentences", "citances")},
        }


@dataclass(frozen=True)
class Theme:
    label: str
    """Phrases that set its papers apart from the others, or else the title of its central one."""
    papers: tuple[ReviewedPaper, ...]


class Review(tuple[Theme, ...]):
    """The themes, the largest first, or those nearest to the query."""

    @property
    def papers(self) -> list[ReviewedPaper]:
        return [paper for theme in self for paper in theme.papers]

    def __str__(self) -> str:
        lines = []
        for theme in self:
            lines += ["", theme.label]
            for paper in theme.papers:
                lines.append(f"  {paper.heading}")
                for sentence in paper.summary.sentences:
                    credit = paper.credit(sentence)
                    lines.append(f"    {sentence.text}" + (f" [{credit}]" if credit else ""))
                if paper.summary.cited:
                    lines.append(f"    [{paper.summary.cited}]")
        return "\n".join(lines[1:])

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        themes = [
            {"label": theme.label, "papers": [paper.to_dict() for paper in theme.papers]}
            for theme in self
        ]
        return {"themes": themes, "version": __version__}
