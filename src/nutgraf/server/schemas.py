"""Calls and answers as JSON Schema, for OpenAPI and MCP. The options come from their one table."""

from typing import Any

from nutgraf.request.options import DIGEST_OPTIONS, Option
from nutgraf.server.calls import MARKS, OFFERED
from nutgraf.types.documents import Document
from nutgraf.version import __version__

Schema = dict[str, Any]

DESCRIPTIONS = {
    "summarize": "Summarize documents on one subject in their own sentences, each with its source. "
    "The default length is 100 words. For the evidence on a question, give a query and the "
    "passages style.",
    "digest": "Group articles into stories, largest first, and summarize each in its own "
    "sentences. The length is that of one story, by default 100 words.",
    "paper": "Summarize one research paper in its own sentences and those of papers that cite it. "
    "The default length is 250 words.",
}
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def _of(kind: str, description: str = "", *, or_null: bool = False) -> Schema:
    schema = {"type": [kind, "null"] if or_null else kind}
    return schema | ({"description": description} if description else {})


def _list(items: Schema, description: str = "") -> Schema:
    return _of("array", description) | {"items": items}


def _object(properties: dict[str, Schema], required: str = "") -> Schema:
    return {"type": "object", "properties": properties, "required": required.split()}


def _text_or(schema: Schema) -> Schema:
    return {"anyOf": [_TEXT, schema]}


_TEXT = _of("string")
_ABOUT_A_DOCUMENT = {
    "title": _of("string", or_null=True),
    "date": _of("string", "Such as 2031-03-04.", or_null=True),
    "published": _of("string", "A time in ISO 8601, with its zone.", or_null=True),
    "source": _of("string", "The outlet, the sender, or the authors and year.", or_null=True),
    "url": _of("string", "It is given back, and never fetched.", or_null=True),
}
_DOCUMENT = _text_or(
    _object(
        {
            "id": _of("string", "By default, its place in the list, from 0."),
            "text": _TEXT,
            "sections": _list(_object({"heading": _TEXT, "text": _TEXT}), "In place of text."),
            **_ABOUT_A_DOCUMENT,
        }
    )
)
_PLACE = _object({"document": _TEXT, "start": _of("integer")}, "document start")
_CITANCES = _list(
    _text_or(_object({"source": _TEXT, "text": _TEXT}, "text")),
    "Sentences in which other papers cite this one. Even an empty list makes it a paper.",
)


def _option(name: str, option: Option) -> Schema:
    description = " ".join(option.help.replace("--", "").split())
    if option.methods:
        description += f": {', '.join(option.methods.rows)}. Its options follow a colon."
    if option.kind is Document:
        return _list(_DOCUMENT, description)
    if name in MARKS:
        return _list(_text_or(_PLACE), f"{description} Or name a sentence by its place.")
    if option.repeatable:
        return _list(_TEXT, description)
    schema = _of(_TYPES[option.kind], description)
    schema |= {"enum": list(option.choices)} if option.choices else {}
    return schema | ({} if option.default is None else {"default": option.default})


def call_schema(kind: str, *, with_paths: bool = False) -> Schema:
    """A cluster, with any option as a further key. A call may have no other keys."""
    keys = {"documents": _list(_DOCUMENT, "Each is a text, never a path, or an object.")}
    if with_paths:
        keys["paths"] = _list(_TEXT, "Files or folders to read, beside or in place of documents.")
        if kind == "paper":
            keys["cited_by"] = _list(_TEXT, "Files or folders of papers that cite it.")
    options = OFFERED | DIGEST_OPTIONS if kind == "digest" else OFFERED
    keys |= {name: _option(name, option) for name, option in options.items()}
    if kind != "digest":
        keys["citances"] = _CITANCES
        keys["explain"] = _of("boolean", "Say why each sentence is in, and what was set aside.")
    keys["id"] = _of("string", "The cluster's name.")
    keys["budget"] = _of("integer", "A cluster's own length in words, if no other is given.")
    keys["references"] = _list(_TEXT, "People's summaries, which only the oracle weights read.")
    return _object(keys, "" if with_paths else "documents") | {"additionalProperties": False}


_SENTENCE = _object(
    {
        "text": _of("string", "The document's text from start to end, in single spaces."),
        "document": _of("string", "The id of its document."),
        "start": _of("integer", "Counted in Unicode code points."),
        "end": _of("integer"),
        "gain": _of("number", "The weight that it adds."),
        "terms": _list(_TEXT, "The heaviest terms that it adds."),
        **_ABOUT_A_DOCUMENT,
        "role": _of("string", "In a paper's summary, what it does, such as method.", or_null=True),
    },
    "text document start end",
)
_MEASURE = {"value": _of("number"), "bound": _of("number", or_null=True)}
_SUMMARY = {
    "id": _of("string", or_null=True),
    "summary": _of("string", "A sentence a line."),
    "words": _of("integer"),
    "budget": _of("integer"),
    "unit": _TEXT,
    "language": _TEXT,
    "sentences": _list(_SENTENCE),
    "uncovered": _list(_TEXT, "The heaviest terms left out. Give one to mention to bring it in."),
    "coverage": _object(_MEASURE | {"optimal": _of("boolean", "True only when proven.")}),
    "objective": _object(_MEASURE),
    "recipe": _of("object", "The style, the methods and the version."),
    "warnings": _list(_TEXT),
    "citances": _list(_of("object"), "For a paper, all that were found: source, text and role."),
}
_PAIRS = _list(_object({"sentences": _list(_SENTENCE, "The earlier, then the later.")}))
_STORY = {
    "headline": _TEXT,
    "story": _of("string", "Its id."),
    "status": _TEXT,
    "documents": _list(_TEXT, "The ids of its articles."),
    "changes": _PAIRS,
    "conflicts": _PAIRS,
}


def answer_schema(kind: str) -> Schema:
    if kind != "digest":
        return _object(_SUMMARY, "summary sentences")
    story = _object(_STORY | _SUMMARY, "headline documents summary sentences")
    left_out = _of("integer", "How many stories top cut off.")
    return _object({"stories": _list(story), "left_out": left_out}, "stories")


_REFUSALS = {
    "400": "The call is wrong.",
    "403": "The Host or the Origin is foreign.",
    "413": "The request is past a limit on size.",
    "422": "The input cannot be summarized as asked, or not within the time limit.",
}


def openapi() -> Schema:
    def content(name: str) -> Schema:
        return {
            "content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}
        }

    names = {"summarize": "Summary", "digest": "Digest"}
    notes = {"schema": _TEXT, "description": "The command's notes on reading, as a JSON list."}
    schemas = {"Error": _object({"error": _of("string", "One line, with the cause.")}, "error")}
    paths = {}
    for kind, name in names.items():
        schemas |= {f"{name}Call": call_schema(kind), name: answer_schema(kind)}
        answer = {
            "description": f"What `nutgraf {kind} --format json` gives.",
            "headers": {"Nutgraf-Notes": notes},
        }
        paths[f"/v1/{kind}"] = {
            "post": {
                "operationId": kind,
                "description": DESCRIPTIONS[kind],
                "requestBody": {"required": True} | content(f"{name}Call"),
                "responses": {"200": answer | content(name)}
                | {
                    code: {"description": why} | content("Error") for code, why in _REFUSALS.items()
                },
            }
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "nutgraf", "version": __version__},
        "paths": paths,
        "components": {"schemas": schemas},
    }
