"""The functions that most programs need."""

import dataclasses
from collections.abc import Iterable
from typing import Unpack

from nutgraf.core.documents import Citance, Cluster
from nutgraf.core.summary import Story, Summary
from nutgraf.errors import InputError
from nutgraf.pipeline import summarize_cluster
from nutgraf.request.keywords import takes_options
from nutgraf.request.options import Options, Texts
from nutgraf.request.request import Request
from nutgraf.request.texts import as_documents


@takes_options
def summarize(
    documents: Texts | Cluster,
    *,
    citances: Iterable[str | Citance] | None = None,
    **options: Unpack[Options],
) -> Summary:
    """Summarize documents in their own sentences. A `str` is always text, never a path.

    Give at most one of `words`, `sentences` and `ratio`. The default is 100 words, or 250 for a
    paper with `citances`. Raises `OptionError` for a wrong call, and `InputError` for input
    that cannot be summarized.
    """
    request = Request.of(**options)
    cluster = _as_cluster(documents)
    if citances is not None:
        listed = [citances] if isinstance(citances, str) else citances
        given = tuple(
            Citance(f"citance {number}", citance) if isinstance(citance, str) else citance
            for number, citance in enumerate(listed, start=1)
        )
        cluster = dataclasses.replace(cluster, citances=given)
    return summarize_cluster(cluster, request)


@takes_options
def digest(documents: Texts, **options: Unpack[Options]) -> list[Story]:
    """Group articles into stories, largest first, and summarize each within the budget."""
    from nutgraf.stories.telling import tell_stories  # it loads scikit-learn

    request = Request.of(**options)
    return tell_stories(_as_cluster(documents), request)


def _as_cluster(documents: Texts | Cluster) -> Cluster:
    cluster = documents if isinstance(documents, Cluster) else Cluster(as_documents(documents))
    if not cluster.documents:
        raise InputError("no documents to summarize")
    return cluster
