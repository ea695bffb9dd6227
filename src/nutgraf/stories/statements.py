"""An article's sentences, each with its place, for comparing one article with another."""

from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.analysis.timeline import time_of
from nutgraf.text.languages import Language
from nutgraf.text.layout import lines
from nutgraf.text.sentences import split_paragraphs
from nutgraf.types.documents import Document
from nutgraf.types.summary import Sentence


class Statement(NamedTuple):
    text: str
    document: Document
    start: int
    end: int
    position: int
    """How many sentences come before it in its article."""
    known: bool
    """The reader has had it before."""
    time: float
    """Its article's, unless it is known to be later."""

    def as_sentence(self) -> Sentence:
        article = self.document
        return Sentence(
            self.text,
            article.id,
            self.start,
            self.end,
            gain=0.0,
            terms=(),
            title=article.title,
            date=article.date,
            published=article.published,
            source=article.source,
            url=article.url,
        )


def statements_of(
    article: Document, language: Language, *, known: bool = False, one_per_line: bool = False
) -> Iterator[Statement]:
    text, time = article.text, time_of(article)
    spans = (
        lines(text, 0, len(text))
        if one_per_line
        else (span for paragraph in split_paragraphs(text, language) for span in paragraph)
    )
    for position, (start, end) in enumerate(spans):
        yield Statement(
            " ".join(text[start:end].split()), article, start, end, position, known, time
        )
