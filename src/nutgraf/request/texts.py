"""Texts as a Python caller gives them, to documents."""

import os
from collections.abc import Iterable

from nutgraf.core.documents import Document
from nutgraf.errors import OptionError
from nutgraf.request.options import Texts


def as_documents(texts: Texts) -> tuple[Document, ...]:
    """A bare string's id is its place in the list, counted from 0."""
    single = isinstance(texts, bytes | os.PathLike) or not isinstance(texts, Iterable)
    documents = []
    for index, text in enumerate([texts] if single or isinstance(texts, str) else texts):  # type: ignore[arg-type]
        if not isinstance(text, str | Document):
            raise OptionError(
                f"a document must be a str or a Document, not {type(text).__name__}; "
                "nutgraf.read() reads files"
            )
        documents.append(Document(str(index), text) if isinstance(text, str) else text)
    return tuple(documents)
