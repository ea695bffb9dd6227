"""nutgraf digest"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, write
from nutgraf.errors import OptionError
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json
from nutgraf.request.edition import USUAL_EXPIRY, Edition
from nutgraf.request.options import DIGEST_OPTIONS

if TYPE_CHECKING:
    from nutgraf.types.story import Digest


@click.command(short_help="Group articles into stories, and say what is new in each.")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--state",
    type=options.PATH,
    metavar="FILE",
    help="Say only what earlier runs with this file have not, and record this run in it.",
)
@click.option("--preview", is_flag=True, help="Leave the state file as it is.")
@click.option(
    "--expire",
    type=int,
    default=USUAL_EXPIRY,
    show_default=True,
    metavar="DAYS",
    help="Forget an article that no run has seen for so long. 0 is never.",
)
@options.together(*map(options.flag, DIGEST_OPTIONS))
@options.together(options.request("100 a story"), options.encoding, options.text_column)
@options.output(*options.SUMMARY_FORMATS)
def digest(
    paths: tuple[str, ...],
    state: str | None,
    preview: bool,
    encoding: str | None,
    text_column: str | None,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> None:
    """Group the articles in PATHS into stories, largest first, and summarize each."""
    from nutgraf.readers.files import read_as_cluster
    from nutgraf.readers.source import ReadOptions
    from nutgraf.stories.digest import make_digest
    from nutgraf.stories.state import open_state

    check_output(output, [*paths, *options.side_inputs(settings), state])
    if state and output and Path(state).absolute() == Path(output).absolute():
        raise OptionError(f"{output}: the output is also the state file; write it somewhere else")
    form = choose_format(form, output, options.SUMMARY_FORMATS)
    edition = Edition.of(**{name: settings.pop(name) for name in (*DIGEST_OPTIONS, "expire")})
    reading = ReadOptions(encoding, text_column)
    request = options.make_request(settings, reading)
    pile = read_as_cluster(paths, reading, past_dead_feeds=True)
    # The state changes only once the output is written, so a run that fails loses no news.
    with open_state(state, edition.now, preview=preview) as told:
        stories = make_digest(pile, request, edition, told)
        write(_rendered(stories, form), output)
    if request.query:
        _warn_of_the_query(stories)


def _rendered(stories: "Digest", form: str) -> str:
    if form == "json":
        return to_json(stories.to_dict(), indent=2) + "\n"
    if form == "html":
        from nutgraf.render.pages import digest_page

        return digest_page(stories)
    from nutgraf.render.digests import digest_markdown, digest_text

    return digest_markdown(stories) if form == "markdown" else digest_text(stories)


def _warn_of_the_query(stories: "Digest") -> None:
    """That a query matches nothing in some of the stories is only to be expected."""
    told = [story for story in stories if story.summary.sentences]
    notes = [(s.headline, w) for s in told for w in s.summary.warnings if "query" in w]
    missed = [(headline, warning) for headline, warning in notes if "; see --" in warning]
    for headline, warning in missed:
        note(f"warning: {headline}: {warning}")
    if told and len(notes) == len(told) and not missed:
        note("warning: the query had no effect on any story")
