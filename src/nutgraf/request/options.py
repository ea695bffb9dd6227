"""The one definition of the options. The command's flags and Python's keywords come from it.

It imports nothing heavy, so that `--help` is quick.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, TypedDict, get_args

from nutgraf.core.method_table import MethodTable
from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.types.documents import Document
from nutgraf.types.summary import Sentence
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS

if TYPE_CHECKING:
    from nutgraf.selectors.base import UsersSelector
    from nutgraf.weights.base import UsersWeights

Texts: TypeAlias = str | Document | Mapping[Any, Any] | Iterable[Any]
"""One text or many: see `readers/objects.py`."""
Marks: TypeAlias = str | Sentence | Iterable[str | Sentence]
StyleName = Literal["brief", "coverage", "passages", "timeline"]
GenreName = Literal[
    "news", "running-story", "article", "report", "paper", "short-texts", "thread", "transcript"
]
Filter = Literal["readable", "form", "off"]
DrawFrom = Literal["both", "paper", "citances"]

FILTER_OF_STYLE: dict[StyleName, Filter] = {
    "brief": "readable",
    "coverage": "off",
    "passages": "off",
    "timeline": "form",
}


@dataclass(frozen=True)
class Option:
    help: str
    kind: type = str
    """The type of one value. `Document` is a path on the command line, and text in Python."""
    placeholder: str | None = None
    default: Any = None
    choices: tuple[str, ...] = ()
    methods: MethodTable | None = None
    repeatable: bool = False


def _documents(help: str) -> Option:
    return Option(help, Document, default=(), repeatable=True)


def _marks(help: str) -> Option:
    return Option(help, str, "TEXT", default=(), repeatable=True)


def _method(help: str, table: MethodTable, default: str) -> Option:
    return Option(help, placeholder="SPEC", default=default, methods=table)


class Options(TypedDict, total=False):
    words: Annotated[int | None, Option("At most N words.", int, "N")]
    sentences: Annotated[int | None, Option("At most N sentences.", int, "N")]
    ratio: Annotated[float | None, Option("At most this share of the input's words.", float, "R")]
    characters: Annotated[int | None, Option("At most N characters, with line breaks.", int, "N")]
    tokens: Annotated[int | None, Option("At most N of --tokenizer's tokens.", int, "N")]
    tokenizer: Annotated[
        str | Path | Callable[[str], Any] | None, Option("A local tokenizer.json.", Path, "FILE")
    ]
    style: Annotated[
        StyleName,
        Option(
            "brief reads as one account, for a person; coverage holds the most content; passages "
            "gives the evidence for a query; timeline gives dated headlines, oldest first.",
            default="brief",
            choices=get_args(StyleName),
        ),
    ]
    genre: Annotated[
        GenreName | None,
        Option("The kind of input.  [default: guessed]", choices=get_args(GenreName)),
    ]
    query: Annotated[str | None, Option("Favour sentences about this.", str, "TEXT")]
    keep: Annotated[Marks, _marks("Include the sentence that holds this text.")]
    drop: Annotated[Marks, _marks("Leave out every sentence that holds this text.")]
    mention: Annotated[str | Iterable[str], _marks("The summary must name this.")]
    already_read: Annotated[Texts, _documents("Say only what these documents do not.")]
    background: Annotated[
        Texts, _documents("Ordinary text of the field, for the signature and learned weights.")
    ]
    weights: Annotated[
        "str | UsersWeights", _method("How terms are weighed", WEIGHTS, DEFAULT_WEIGHTS)
    ]
    selector: Annotated[
        "str | UsersSelector", _method("How sentences are chosen", SELECTORS, DEFAULT_SELECTOR)
    ]
    editor: Annotated[
        str | Callable[[str], str] | None,
        Option(
            "Let this language model, at OPENAI_BASE_URL, choose among the best sentences.",
            placeholder="MODEL",
        ),
    ]
    filter: Annotated[
        Filter | None,
        Option(
            "Which sentences may be chosen: those that stand alone, any whole sentence, or any "
            "text.  [default: the style's]",
            choices=get_args(Filter),
        ),
    ]
    draw_from: Annotated[
        DrawFrom,
        Option(
            "Where a paper's summary may take its sentences from.",
            default="both",
            choices=get_args(DrawFrom),
        ),
    ]
    check: Annotated[
        bool, Option("Run the ILP too, and say how near the best this is.", bool, default=False)
    ]
    language: Annotated[str | None, Option("Such as en or tr.  [default: detected]", str, "CODE")]
    one_per_line: Annotated[bool, Option("Take each line as one sentence.", bool, default=False)]


OPTIONS: dict[str, Option] = {
    name: annotation.__metadata__[0] for name, annotation in Options.__annotations__.items()
}


DIGEST_OPTIONS: dict[str, Option] = {
    "top": Option("Keep the first N stories.", int, "N"),
    "follow": Option(
        "Put first the stories that name this, whatever the top.", str, "TEXT", (), repeatable=True
    ),
    "mute": Option("Leave out the stories that name this.", str, "TEXT", (), repeatable=True),
    "since": Option(
        "Leave out older articles. A date, a time, or an age such as 12h, 3d or 2w.", str, "WHEN"
    ),
    "now": Option("The time that ages are counted from.  [default: the clock]", str, "TIME"),
}
"""What a digest takes beside `OPTIONS`, apart from its state file."""
