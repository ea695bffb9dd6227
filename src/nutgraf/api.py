"""The functions that most programs need."""

import dataclasses
import os
from collections.abc import Iterable
from typing import TypeAlias

from nutgraf.candidates.barred import DrawFrom
from nutgraf.candidates.pool import Filter
from nutgraf.errors import InputError, OptionError
from nutgraf.model import Citance, Cluster, Document
from nutgraf.pipeline import summarize_cluster
from nutgraf.recipe import Recipe
from nutgraf.selectors import DEFAULT_SELECTOR
from nutgraf.selectors.problem import Selector
from nutgraf.summary import Story, Summary
from nutgraf.weights import DEFAULT_WEIGHTS
from nutgraf.weights.base import Weights

Texts: TypeAlias = str | Document | Iterable[str | Document]


def summarize(
    documents: Texts | Cluster,
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
    already_read: Texts = (),
    background: Texts = (),
    citances: Iterable[str | Citance] | None = None,
    draw_from: DrawFrom = "both",
    weights: str | Weights = DEFAULT_WEIGHTS,
    selector: str | Selector = DEFAULT_SELECTOR,
    filter: Filter = "readable",
    check: bool = False,
    language: str | None = None,
    one_per_line: bool = False,
) -> Summary:
    """Summarize documents in their own sentences. A `str` is always text, never a path.

    Give at most one of `words`, `sentences` and `ratio`. The default is 100 words, or 250 for a
    paper with `citances`. Raises `OptionError` for a wrong call, and `InputError` for input
    that cannot be summarized.
    """
    recipe = Recipe.of(
        words=words,
        sentences=sentences,
        ratio=ratio,
        query=query,
        already_read=as_documents(already_read),
        background=as_documents(background),
        draw_from=draw_from,
        weights=weights,
        selector=selector,
        filter=filter,
        check=check,
        language=language,
        one_per_line=one_per_line,
    )
    cluster = _as_cluster(documents)
    if citances is not None:
        listed = [citances] if isinstance(citances, str) else citances
        given = tuple(
            Citance(f"citance {number}", citance) if isinstance(citance, str) else citance
            for number, citance in enumerate(listed, start=1)
        )
        cluster = dataclasses.replace(cluster, citances=given)
    return summarize_cluster(cluster, recipe)


def digest(
    documents: Texts,
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
    already_read: Texts = (),
    weights: str | Weights = DEFAULT_WEIGHTS,
    selector: str | Selector = DEFAULT_SELECTOR,
    language: str | None = None,
) -> list[Story]:
    """Group articles into stories, largest first, and summarize each within the budget."""
    from nutgraf.stories import tell_stories  # it loads scikit-learn

    recipe = Recipe.of(
        words=words,
        sentences=sentences,
        ratio=ratio,
        query=query,
        already_read=as_documents(already_read),
        weights=weights,
        selector=selector,
        language=language,
    )
    return tell_stories(_as_cluster(documents), recipe)


def _as_cluster(documents: Texts | Cluster) -> Cluster:
    cluster = documents if isinstance(documents, Cluster) else Cluster(as_documents(documents))
    if not cluster.documents:
        raise InputError("no documents to summarize")
    return cluster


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
