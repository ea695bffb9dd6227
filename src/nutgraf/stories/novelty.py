"""What is new in a story's fresh articles, beside what the reader has had."""

from collections.abc import Iterator, Sequence

from nutgraf.analysis.claims.claim import Claim
from nutgraf.stories.changes import Changes
from nutgraf.stories.headlines import bare_title
from nutgraf.stories.identity import is_version
from nutgraf.stories.statements import Statement, statements_of
from nutgraf.text.languages import Language
from nutgraf.types.documents import Document


def new_statements(
    fresh: Sequence[Document], known: Sequence[Statement], language: Language, *, one_per_line: bool
) -> Iterator[Statement]:
    """An article with no date, or an edit that kept its date, is later than all that was read."""
    latest, read = max((statement.time for statement in known), default=0), _articles_of(known)
    for article in fresh:
        is_late = not article.date or any(is_version(old, article) for old in read)
        for statement in statements_of(article, language, one_per_line=one_per_line):
            yield statement._replace(time=max(statement.time, latest)) if is_late else statement


def still_read(known: Sequence[Statement], new: Sequence[Statement], changes: Changes) -> list[str]:
    """What was read, less what has been edited away, so that the least edit of a sentence is news.
    So is a correction that goes back to what was said at first."""
    fresh = _articles_of(new)
    edited = {id(old) for old in _articles_of(known) if any(is_version(old, a) for a in fresh)}
    gone = {s.text for s in known if id(s.document) in edited} - {s.text for s in new}
    gone |= {statement.text for statement in changes.corrections}
    return list(dict.fromkeys(s.text for s in known if s.text not in gone))


def title_with_news(
    fresh: Sequence[Document], known: Sequence[Statement], language: Language
) -> str | None:
    """Where only a title has news: it gives a new figure, or none of its words were read."""
    read = Claim(
        " ".join(f"{a.title or ''} {a.text}" for a in _articles_of(known)[-5:])[:20_000], language
    )
    for article in reversed(fresh):
        title = Claim(bare_title(article.title or "", article), language)
        if title.content and title.content.keys().isdisjoint(read.content):
            return title.text
        if any(not any(map(figure.agrees_with, read.quantities)) for figure in title.quantities):
            return title.text
    return None


def _articles_of(statements: Sequence[Statement]) -> list[Document]:
    return list({id(statement.document): statement.document for statement in statements}.values())
