"""nutgraf digest"""

from typing import Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, choose_format, note, write
from nutgraf.render.digests import digest_markdown, digest_text
from nutgraf.render.json_text import to_json
from nutgraf.request.edition import Edition
from nutgraf.request.options import DIGEST_OPTIONS


@click.command(short_help="Group articles into stories, and summarize each.")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.together(options.request("100 a story"), options.encoding, options.text_column)
@options.together(*map(options.flag, DIGEST_OPTIONS))
@options.output(*options.SUMMARY_FORMATS)
def digest(
    paths: tuple[str, ...],
    encoding: str | None,
    text_column: str | None,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> None:
    """Group the articles in PATHS into stories, largest first, and summarize each."""
    from nutgraf.readers.files import read_as_cluster
    from nutgraf.readers.source import ReadOptions
    from nutgraf.stories.telling import tell_stories

    check_output(output, [*paths, *options.side_inputs(settings)])
    edition = Edition.of(**{name: settings.pop(name) for name in DIGEST_OPTIONS})
    reading = ReadOptions(encoding, text_column)
    request = options.make_request(settings, reading)
    stories = tell_stories(read_as_cluster(paths, reading, past_dead_feeds=True), request, edition)
    form = choose_format(form, output, options.SUMMARY_FORMATS)
    if form == "json":
        write(to_json(stories.to_dict(), indent=2) + "\n", output)
    elif form == "html":
        from nutgraf.render.pages import digest_page

        write(digest_page(stories), output)
    else:
        write(digest_markdown(stories) if form == "markdown" else digest_text(stories), output)
    if request.query and all("query" in "".join(story.summary.warnings) for story in stories):
        note("warning: the query had no effect on any story")
