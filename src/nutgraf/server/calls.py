"""A call that came as JSON, over HTTP or MCP, checked and turned into a Cluster and a Request."""

import dataclasses
import difflib
import json
import typing
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.chat import Editor
from nutgraf.core.method_table import MethodTable
from nutgraf.errors import InputError, NutgrafError, OptionError
from nutgraf.readers.records.clusters import field, to_cluster, to_documents
from nutgraf.request.request import Request
from nutgraf.selectors.ilp import Ilp
from nutgraf.server import limits
from nutgraf.server.schemas import MARKS, NEEDING_A_FILE, OFFERED, Place
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.ids import told_apart
from nutgraf.types.summary import Sentence

Call = dict[str, Any]

_LONGEST_QUOTED = 40  # characters of a wrong key or value, so that the message stays a line


def checked(call: Any, model: type[BaseModel]) -> Call:
    """The keys that a call gives, as the model reads them. A null is as good as no key."""
    if not isinstance(call, dict):
        raise OptionError("a call must be a JSON object with 'documents'")
    given = {key: value for key, value in call.items() if value is not None}
    try:
        return {key: value for key, value in model.model_validate(given) if key in given}
    except ValidationError as error:
        raise _refusal(error, given, model) from None


def _refusal(error: ValidationError, call: Call, model: type[BaseModel]) -> NutgrafError:
    """One of pydantic's findings, in one line."""
    fault = error.errors()[-1]  # unknown keys come last, and one may be a missing key misspelt
    key = str(fault["loc"][0])[:_LONGEST_QUOTED] if fault["loc"] else ""
    if key in NEEDING_A_FILE:
        return OptionError(f"{key} needs a file, and a server loads none; give characters")
    if key not in model.model_fields:
        near = difflib.get_close_matches(key, model.model_fields, 1)
        advice = f"; did you mean '{near[0]}'?" if near else ""
        return OptionError(f"no such option '{key}'{advice}")
    if key not in call:
        return InputError(f"a call must be a JSON object with '{key}'")
    if key in MARKS:
        return OptionError(f"{key} takes a text, or an object with 'document' and 'start'")
    reason = "give true or false" if fault["type"] == "bool_type" else fault["msg"].lower()
    return OptionError(f"{key} cannot be {json.dumps(call[key])[:_LONGEST_QUOTED]}: {reason}")


def request_in(call: Call, editor: Editor | None = None) -> Request:
    """All but the marks that are given by place, which need the text: see `with_places`."""
    options = {name: call[name] for name in OFFERED if name in call}
    for name, value in options.items():
        option = OFFERED[name]
        if option.methods:
            _refuse_files(value, option.methods)
        elif option.kind is Document:
            options[name] = documents_in(call, name)
        elif name in MARKS:
            options[name] = [mark for mark in value if isinstance(mark, str)]
    if call.get("editor") and not editor:
        raise OptionError("this server has no editor; start it with --editor MODEL")
    options["editor"] = editor if call.get("editor") else None
    request = Request.of(**options)
    if isinstance(request.selector, Ilp) and request.selector.time_limit > limits.ILP_SECONDS:
        raise OptionError(f"on a server, ilp:time_limit is at most {limits.ILP_SECONDS:g}")
    return request


def _refuse_files(spec: str, table: MethodTable) -> None:
    """Only the table's methods, and none of their options that is free text: that is a path."""
    method, _, settings = spec.strip().partition(":")
    for key, hint in typing.get_type_hints(table.method_class(method)).items():
        if {str, Path} & {hint, *typing.get_args(hint)} and key in settings.replace("-", "_"):
            raise OptionError(f"{method}:{key} names a file, and a server loads none")


def documents_in(call: Call, name: str) -> tuple[Document, ...]:
    return to_documents(field(call, name, list) or [], name)


def cluster_in(call: Call) -> Cluster:
    """As the command reads a cluster file. The options stay out, so that calls that differ only
    in them share an analysis."""
    record = {key: value for key, value in call.items() if key not in OFFERED}
    cluster = to_cluster(record, "1")
    return with_documents(cluster, cluster.documents)


def with_documents(cluster: Cluster, documents: Iterable[Document]) -> Cluster:
    distinct = tuple(told_apart((d for d in documents if d.text.strip()), "documents"))
    if not distinct:
        raise InputError("no text to summarize")
    return dataclasses.replace(cluster, documents=distinct)


def with_places(request: Request, call: Call, analysis_of: Callable[[str], Analysis]) -> Request:
    """Add the marks given as {document, start}. `analysis_of` is given that document's id."""
    marks: dict[str, Any] = {}
    for name in MARKS:
        places = [mark for mark in call.get(name, []) if isinstance(mark, Place)]
        found = [_sentence_at(name, place, analysis_of) for place in places]
        marks[name] = (*getattr(request, name), *found)
    return dataclasses.replace(request, **marks)


def _sentence_at(name: str, place: Place, analysis_of: Callable[[str], Analysis]) -> Sentence:
    document = str(place.document)
    start = place.start
    analysis = analysis_of(document)
    table = analysis.sentences
    own = np.array([source.id == document for source in table.sources])
    if not own.any():
        raise InputError(f"no document has the id '{document}', which {name} names")
    at = start - table.offsets[table.source]
    in_field = own[table.source] & (table.is_title == (place.field == "title"))
    rows = np.flatnonzero(in_field & (table.start <= at) & (at < table.end)).tolist()
    if len(rows) > 1:  # ready-made citances of one paper all start at 0
        rows = [row for row in rows if table.text(row) == place.text]
        if not rows:
            raise InputError(f"several citances of '{document}' start there; give 'text' as well")
    if not rows:
        raise InputError(f"no sentence to {name} is at {start} in document '{document}'")
    return analysis.sentences.sentence(rows[0])
