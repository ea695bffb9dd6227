"""What the HTTP API and the MCP tools do, in a worker. Each gives the command's JSON, as text."""

import dataclasses
from collections.abc import Iterator
from functools import cache

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.chat import Editor
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.papers.citances import find_citances
from nutgraf.pipeline import summarize_analysis
from nutgraf.readers.records.clusters import field, to_citances
from nutgraf.readers.records.json_values import parse_json
from nutgraf.render.json_text import to_json
from nutgraf.request.edition import Edition
from nutgraf.request.options import DIGEST_OPTIONS
from nutgraf.request.request import Request
from nutgraf.server import limits
from nutgraf.server.calls import (
    Call,
    checked,
    cluster_in,
    request_in,
    with_documents,
    with_places,
)
from nutgraf.server.folders import Folders
from nutgraf.server.kept import Sized, kept
from nutgraf.server.schemas import call_model
from nutgraf.types.documents import Citance, Cluster, Document


def answer(
    kind: str, call: Call | bytes, folders: Folders | None = None, editor: Editor | None = None
) -> str:
    """`kind` is summarize, digest or paper. Without `folders`, a call can name no path."""
    given = parse_body(call) if isinstance(call, bytes) else call
    call = checked(given, call_model(kind, with_paths=folders is not None))
    request = request_in(call, editor)
    cluster = _cluster(call, folders)
    if kind == "paper":
        cluster = _as_paper(cluster, call, folders)
    sides = Cluster((), already_read=request.already_read, background=request.background)
    limits.characters_in([cluster, sides])
    if kind == "digest":
        return _digest(cluster, request, call)
    return _summary(cluster, request, call)


def parse_body(body: bytes) -> object:
    try:
        return parse_json(body.decode("utf-8-sig"))
    except UnicodeError:
        raise OptionError("the request is not UTF-8, as JSON must be") from None
    except InputError as error:
        raise OptionError(str(error)) from None


def _cluster(call: Call, folders: Folders | None) -> Cluster:
    if folders is None or not call.get("paths"):
        if folders and "documents" not in call:
            raise OptionError("give documents or paths")
        return cluster_in(call)
    found = folders.read(call, "paths")
    if call.get("documents"):
        given = cluster_in(call)
        return with_documents(given, given.documents + found.documents)
    if "citances" in call:
        found = dataclasses.replace(found, citances=to_citances(field(call, "citances", list)))
    return found


def _as_paper(cluster: Cluster, call: Call, folders: Folders | None) -> Cluster:
    if len(cluster.documents) > 1:
        raise InputError(f"{len(cluster.documents)} documents were given; name one paper")
    citing = folders.read(call, "cited_by").documents if folders and call.get("cited_by") else ()
    found = _citances_in(citing, cluster.documents[0])
    return dataclasses.replace(cluster, citances=(*(cluster.citances or ()), *found))


def _citances_in(citing: tuple[Document, ...], paper: Document) -> Iterator[Citance]:
    """With a note on what was found in each."""
    for document in citing:
        if document.text != paper.text:
            finding = find_citances(paper, document)
            warn(str(finding))
            yield from finding.citances


def _summary(cluster: Cluster, request: Request, call: Call) -> str:
    explain = call.get("explain", False)
    # Equal times in different zones are equal to Python, but are not written alike.
    times = tuple(str(document.published) for document in cluster.documents)
    analysis = kept(
        (cluster, times, request.language, request.genre, request.one_per_line),
        lambda: Sized(request.analyze(cluster), limits.characters_in([cluster])),
    )
    summary = summarize_analysis(analysis, with_places(request, call, lambda _: analysis))
    return to_json(summary.to_dict(explain=explain), indent=2) + "\n"


def _digest(cluster: Cluster, request: Request, call: Call) -> str:
    from nutgraf.digests.digest import make_digest
    from nutgraf.digests.state import open_state

    @cache
    def analysis_of(name: str) -> Analysis:
        own = tuple(document for document in cluster.documents if document.id == name)
        return request.analyze(dataclasses.replace(cluster, documents=own or cluster.documents[:1]))

    edition = Edition.of(**{name: call[name] for name in DIGEST_OPTIONS if name in call})
    with open_state(None, edition.now) as nothing_told:
        request = with_places(request, call, analysis_of)
        stories = make_digest(cluster, request, edition, nothing_told)
    return to_json(stories.to_dict(), indent=2) + "\n"
