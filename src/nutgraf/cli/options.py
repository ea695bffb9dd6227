"""Options that several commands share, so that each has one name and one meaning."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.specs import Family
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS

if TYPE_CHECKING:
    from nutgraf.readers.source import ReadOptions
    from nutgraf.recipe import Recipe

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(allow_dash=True, readable=False)
"""For completion only. A bad file is bad input, which the readers report, not a wrong call."""


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def method(flag: str, family: Family, lead: str, **settings: Any) -> Callable[[Command], Command]:
    def complete(_context: object, _option: object, typed: str) -> list[str]:
        return [name for name in family.rows if name.startswith(typed)]

    text = f"{lead}: {', '.join(family.rows)}. `nutgraf methods` lists their options."
    return click.option(flag, metavar="SPEC", help=text, shell_complete=complete, **settings)


def budget(default: str) -> Callable[[Command], Command]:
    return together(
        click.option(
            "--words", type=int, metavar="N", help=f"At most N words.  [default: {default}]"
        ),
        click.option("--sentences", type=int, metavar="N", help="At most N sentences."),
        click.option(
            "--ratio", type=float, metavar="R", help="At most this share of the input's words."
        ),
    )


def output(*formats: str) -> Callable[[Command], Command]:
    return together(
        click.option(
            "--format",
            "form",
            type=click.Choice(formats),
            help="[default: by the extension of -o, else text]",
        ),
        click.option(
            "-o", "--output", type=PATH, metavar="FILE", help="Write here, not to standard output."
        ),
    )


SUMMARY_FORMATS = ("text", "markdown", "json", "html")
query = click.option("--query", metavar="TEXT", help="Favour sentences about this.")
already_read = click.option(
    "--already-read",
    type=PATH,
    multiple=True,
    help="Say only what these documents do not. Repeatable.",
)
background = click.option(
    "--background",
    type=PATH,
    multiple=True,
    help="Ordinary text of the field, for the signature and learned weights. Repeatable.",
)
filter_level = click.option(
    "--filter",
    type=click.Choice(["readable", "form", "off"]),
    default="readable",
    show_default=True,
    help="Which sentences may be chosen: those that stand alone, any whole sentence, or any text.",
)
draw_from = click.option(
    "--draw-from",
    type=click.Choice(["both", "paper", "citances"]),
    default="both",
    show_default=True,
    help="Where a paper's summary may take its sentences from.",
)
language = click.option("--language", metavar="CODE", help="Such as en or tr.  [default: detected]")
encoding = click.option("--encoding", metavar="NAME", help="Such as cp1254.  [default: detected]")
text_column = click.option(
    "--text-column", metavar="NAME", help="The text's column in CSV, TSV or JSON.  [default: found]"
)
one_per_line = click.option("--one-per-line", is_flag=True, help="Take each line as one sentence.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    default=1,
    metavar="N",
    help="Use N processes.  [default: 1]",
)
rouge = click.option(
    "--rouge",
    "flavour",
    type=click.Choice(["duc", "unicode", "google"]),
    help="[default: duc for English, else unicode]",
)
methods = together(
    method(
        "--weights", WEIGHTS, "How terms are weighed", default=DEFAULT_WEIGHTS, show_default=True
    ),
    method(
        "--selector",
        SELECTORS,
        "How sentences are chosen",
        default=DEFAULT_SELECTOR,
        show_default=True,
    ),
    filter_level,
    click.option(
        "--check", is_flag=True, help="Run the ILP too, and say how near the best this is."
    ),
)
showing = together(
    click.option(
        "--show-sources", is_flag=True, help="Name each sentence's source in piped text too."
    ),
    click.option(
        "--explain", is_flag=True, help="Show what each sentence adds, and what was set aside."
    ),
)


def make_recipe(settings: dict[str, Any], reading: "ReadOptions") -> "Recipe":
    """From a command's options. Methods and budget are checked before any file is read."""
    import dataclasses

    from nutgraf.readers.files import read_as_cluster
    from nutgraf.recipe import Recipe

    files = {name: settings.get(name) for name in ("already_read", "background")}
    recipe = Recipe.of(**{name: value for name, value in settings.items() if name not in files})
    documents: dict[str, Any] = {
        name: read_as_cluster(paths, reading).documents for name, paths in files.items() if paths
    }
    return dataclasses.replace(recipe, **documents)


def side_inputs(settings: dict[str, Any]) -> list[str]:
    """The files that options name, which an output must not replace either."""
    model = settings["weights"].partition("model=")[2]
    return [*settings.get("already_read", ()), *settings.get("background", ()), model]
