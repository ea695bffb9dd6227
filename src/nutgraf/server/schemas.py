"""Calls and answers as pydantic models, which check a call and describe it for OpenAPI and MCP."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation, create_model
from pydantic.json_schema import models_json_schema

from nutgraf.request.options import DIGEST_OPTIONS, OPTIONS, Option
from nutgraf.types.documents import Document
from nutgraf.version import __version__

Schema = dict[str, Any]

NEEDING_A_FILE = ("tokens", *(name for name, option in OPTIONS.items() if option.kind is Path))
OFFERED = {n: option for n, option in OPTIONS.items() if n not in (*NEEDING_A_FILE, "editor")}
MARKS = ("keep", "drop")
DESCRIPTIONS = {
    "summarize": "Summarize documents on one subject in their own sentences, each with its source. "
    "The default length is 100 words. For the evidence on a question, give a query and the "
    "passages style. Many dated items on one story get a timeline.",
    "digest": "Group articles into stories, largest first, and summarize each in its own "
    "sentences. The length is that of one story, by default 100 words.",
    "paper": "Summarize one research paper in its own sentences and those of papers that cite it. "
    "The default length is 250 words.",
    "shortlist": "For the best summary, be its editor. This takes what summarize or paper takes, "
    "and gives the best sentences, numbered, with how to choose among them. Then call pick.",
    "pick": "Give your choice from a shortlist, and get the checked summary with its sources.",
}
_ONE_OR_MANY = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class Model(BaseModel):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)


class Metadata(Model):
    title: str | None = None
    date: str | None = None
    """Such as 2031-03-04."""
    published: str | None = None
    """A time in ISO 8601, with its zone."""
    source: str | None = None
    """The outlet, the sender, or the authors and year."""
    url: str | None = None
    """It is given back, and never fetched."""


class Section(Model):
    heading: str = ""
    text: str = ""


class GivenDocument(Metadata):
    id: str | None = None
    """By default, its place in the list, from 0."""
    text: str | None = None
    sections: list[Section] | None = None
    """In place of text."""


class GivenCitance(Model):
    source: str | None = None
    text: str


class Place(Model):
    document: str | int
    start: int = Field(ge=0, lt=2**31)
    field: Literal["text", "title"] = "text"
    """What start is an offset into."""
    text: str | None = None
    """Only to tell apart citances that start at one place."""


# A cluster's own keys are only described here. The reader of cluster files checks them, so that a
# server takes what the command takes.
_Documents = SkipValidation[list[str | GivenDocument]]


class ClusterCall(Model):
    """A cluster, with any option as a further key."""

    model_config = ConfigDict(extra="forbid")

    documents: _Documents
    """Each is a text, never a path, or an object."""
    id: SkipValidation[str | None] = None
    """The cluster's name."""
    budget: SkipValidation[int | None] = None
    """A cluster's own length in words, if no other is given."""
    references: SkipValidation[list[str]] = []
    """People's summaries, which only the oracle weights read."""
    editor: bool = False
    """Let the language model that the server was started with choose the sentences."""


class SummaryCall(ClusterCall):
    citances: SkipValidation[list[str | GivenCitance] | None] = None
    """Sentences in which other papers cite this one. Even an empty list makes it a paper."""
    explain: bool = False
    """Say why each sentence is in, and what was set aside."""


def _field(name: str, option: Option) -> Any:
    """The type and the `Field` of an option, as `create_model` takes them."""
    description = " ".join(option.help.replace("--", "").split())
    kind: Any = Literal[option.choices] if option.choices else option.kind
    if option.methods:
        description += f": {', '.join(option.methods.rows)}. Its options follow a colon."
    if option.kind is Document:
        kind = _Documents
    elif name in MARKS:
        kind = Annotated[list[str | Place], _ONE_OR_MANY]
        description += " Or name a sentence by its place."
    elif option.repeatable:
        kind = Annotated[list[str], _ONE_OR_MANY]
    elif option.default is None:
        kind |= None
    return kind, Field([] if option.repeatable else option.default, description=description)


def _fields(options: dict[str, Option]) -> dict[str, Any]:
    return {name: _field(name, option) for name, option in options.items()}


def _paths(description: str) -> Any:
    return Annotated[list[str], _ONE_OR_MANY], Field([], description=description)


OptionsCall = create_model(
    "OptionsCall", __config__=ConfigDict(strict=True, extra="forbid"), **_fields(OFFERED)
)


@cache
def call_model(kind: str, *, with_paths: bool = False) -> type[BaseModel]:
    """The model of a call to one of `DESCRIPTIONS`."""
    if kind == "pick":
        return PickCall
    fields = _fields(DIGEST_OPTIONS) if kind == "digest" else {}
    if with_paths:
        fields["documents"] = _Documents, Field([], description="Texts, never paths, or objects.")
        fields["paths"] = _paths("Files or folders to read, beside or in place of documents.")
        if kind in ("paper", "shortlist"):
            fields["cited_by"] = _paths("Files or folders of papers that cite it.")
    base = ClusterCall if kind == "digest" else SummaryCall
    name = "DigestCall" if kind == "digest" else "SummaryCall"
    return create_model(name, __base__=(OptionsCall, base), **fields)


class PickCall(Model):
    model_config = ConfigDict(extra="forbid")

    shortlist: str
    """The id that the shortlist came with."""
    sentences: list[int] | list[list[int]]
    """Their numbers, in reading order. If there were several prompts, a list for each."""


class Shortlist(Model):
    shortlist: str
    """Its id, for pick."""
    prompts: list[str]
    """One, or one for each story. With none, there is no choice to make: pick an empty list."""


class Sentence(Metadata):
    text: str
    """The document's field from start to end, in single spaces."""
    field: Literal["text", "title"]
    document: str
    """The id of its document."""
    start: int
    """Counted in Unicode code points."""
    end: int
    gain: float
    """The weight that it adds."""
    terms: list[str]
    """The heaviest terms that it adds."""
    dated: bool
    """Whether it is a line of a timeline, and so stands after its date in the summary."""
    outlets: list[str]
    """For such a line, the outlets that told its event."""
    story: int | None
    """In the brief of several stories, an index into stories."""
    role: str | None = None
    """In a paper's summary, its likeliest role. It is a guess unless sure_of_role is true."""


class Objective(Model):
    value: float
    bound: float | None


class Coverage(Objective):
    optimal: bool
    """True only when proven."""


class ToldStory(Model):
    headline: str | None
    documents: list[str]
    """The ids of its articles."""


class Summary(Model):
    id: str | None
    summary: str
    """A sentence a line."""
    words: int
    budget: int
    unit: str
    language: str
    sentences: list[Sentence]
    stories: list[ToldStory]
    """Empty unless it is the brief of several stories."""
    answered: bool | None
    """For a question, false if the text probably does not answer it."""
    uncovered: list[str]
    """The heaviest terms left out. Give one to mention to bring it in."""
    coverage: Coverage
    objective: Objective
    recipe: dict[str, Any]
    """The style, the genre, the methods, the editor and the version."""
    warnings: list[str]
    citances: list[dict[str, Any]] = []
    """For a paper, all that were found: source, text and role."""
    cited: dict[str, int | None] | None = None
    """For a paper, how many papers cite it, and in which years."""
    retracted: bool | None = None
    """True if a record says that the paper was retracted."""


class Pair(Model):
    sentences: list[Sentence]
    """The earlier, then the later."""


class Story(Summary):
    headline: str
    story: str
    """Its id."""
    status: str
    earlier: str | None
    """For an updated story, its last headline."""
    topic: str | None
    """The heading that it stands under."""
    section: str | None
    """The folder of its feeds."""
    documents: list[str]
    """The ids of its articles."""
    changes: list[Pair]
    conflicts: list[Pair]


class Digest(Model):
    stories: list[Story]
    left_out: int
    """How many stories top cut off."""


class Error(Model):
    error: str
    """One line, with the cause."""


ANSWERS: dict[str, type[BaseModel]] = {
    "summarize": Summary,
    "digest": Digest,
    "paper": Summary,
    "shortlist": Shortlist,
    "pick": Summary,
}
_REFUSALS = {
    "400": "The call is wrong.",
    "403": "The Host or the Origin is foreign.",
    "413": "The request is past a limit on size.",
    "422": "The input cannot be summarized as asked, or not within the time limit.",
    "502": "The editor failed.",
}


def openapi() -> Schema:
    """The OpenAPI document of the routes under /v1."""
    kinds = ("summarize", "digest")
    models: list[type[BaseModel]] = [
        *map(call_model, kinds),
        *(ANSWERS[kind] for kind in kinds),
        Error,
    ]
    references, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )

    def content(model: type[BaseModel]) -> Schema:
        return {"content": {"application/json": {"schema": references[model, "validation"]}}}

    notes = {
        "schema": {"type": "string"},
        "description": "The command's notes on reading, as a JSON list.",
    }
    refusals = {code: {"description": why} | content(Error) for code, why in _REFUSALS.items()}
    paths = {}
    for kind in kinds:
        answer = {
            "description": f"What `nutgraf {kind} --format json` gives.",
            "headers": {"Nutgraf-Notes": notes},
        }
        paths[f"/v1/{kind}"] = {
            "post": {
                "operationId": kind,
                "description": DESCRIPTIONS[kind],
                "requestBody": {"required": True} | content(call_model(kind)),
                "responses": {"200": answer | content(ANSWERS[kind])} | refusals,
            }
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "nutgraf", "version": __version__},
        "paths": paths,
        "components": {"schemas": schemas["$defs"]},
    }
