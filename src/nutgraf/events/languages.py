"""Each article's own language."""

from collections.abc import Sequence

from nutgraf.core.grouping import grouped
from nutgraf.text.languages import Language, detect_language
from nutgraf.types.documents import Document

_ENOUGH_TO_TELL = 200  # characters, from which a guess is trusted by itself
_CHARACTERS_READ = 600  # more do not make it surer


def languages_of(articles: Sequence[Document]) -> list[Language]:
    """A short teaser is easily misjudged. So it has its source's language, unless it seems to be in
    one that another source or a longer article shows to be in the pile."""
    texts = [" ".join(f"{a.title or ''} {a.text[:_CHARACTERS_READ]}".split()) for a in articles]
    by_source = grouped(zip((article.source for article in articles), texts, strict=True))
    usual = {source: detect_language(own) for source, own in by_source.items()}
    seeming = [detect_language([text]) for text in texts]
    present = {
        own for own, text in zip(seeming, texts, strict=True) if len(text) >= _ENOUGH_TO_TELL
    }
    present.update(usual.values())
    return [
        own if own in present else usual[a.source] for a, own in zip(articles, seeming, strict=True)
    ]
