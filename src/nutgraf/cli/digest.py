"""nutgraf digest"""

import datetime
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, with_progress, write, writing
from nutgraf.core.output_files import open_successor
from nutgraf.errors import OptionError
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json
from nutgraf.request.edition import USUAL_EXPIRY, Edition
from nutgraf.request.options import DIGEST_OPTIONS

if TYPE_CHECKING:
    from nutgraf.types.documents import Document
    from nutgraf.types.story import Digest

_RECENT = datetime.timedelta(hours=12)  # its reader may not have seen such a digest yet
_FORMATS = (*options.SUMMARY_FORMATS, "atom", "eml")
# How each format shows a story that is not unchanged.
_HAS_NEWS = {
    "text": rb"Sources? \(\d+\): ",
    "markdown": rb"^## (?!Nothing new$)",
    "json": rb'^ +"status": "(?:new|updated)"',
    "html": rb'<section class="story"',
    "atom": rb"^ +<entry>",
    "eml": rb"^X-Nutgraf-Stories: [1-9]",
}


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
@click.option(
    "--full-text", is_flag=True, help="Fetch the articles behind the teasers of the stories shown."
)
@options.together(*map(options.flag, DIGEST_OPTIONS))
@options.together(options.request("100 a story"), options.encoding, options.text_column)
@options.output(*_FORMATS)
@click.option("--to", metavar="ADDRESS", help="For --format eml, whom the message is to.")
@click.option("--from", "sender", metavar="ADDRESS", help="For --format eml, whom it is from.")
def digest(
    paths: tuple[str, ...],
    state: str | None,
    preview: bool,
    full_text: bool,
    encoding: str | None,
    text_column: str | None,
    form: str | None,
    output: str | None,
    to: str | None,
    sender: str | None,
    **settings: Any,
) -> None:
    """Group the articles in PATHS into stories, and summarize each.

    PATHS are feeds, OPML lists of feeds, or any other documents.
    """
    from nutgraf.digests.digest import make_digest
    from nutgraf.digests.state import open_state
    from nutgraf.readers.feeds.crowding import with_large_feeds_cut
    from nutgraf.readers.files import read_as_cluster
    from nutgraf.readers.source import ReadOptions

    check_output(output, [*paths, *options.side_inputs(settings), state])
    if state and output and os.path.realpath(state) == os.path.realpath(output):
        raise OptionError(f"{output}: the output is also the state file; write it somewhere else")
    form = choose_format(form, output, _FORMATS)
    _check_addresses(form, {"--to": to, "--from": sender})
    edition = Edition.of(**{name: settings.pop(name) for name in (*DIGEST_OPTIONS, "expire")})
    reading = ReadOptions(encoding, text_column)
    request = options.make_request(settings, reading)
    pile = read_as_cluster(paths, reading, past_dead_feeds=True, progress=with_progress)
    pile = with_large_feeds_cut(pile, edition.admits)
    fetch = _fetch_articles if full_text else None
    # The state changes only once the output is written, so a run that fails loses no news.
    with open_state(state, edition.now, preview=preview) as told:
        stories = make_digest(pile, request, edition, told, fetch, with_progress)
        content = _rendered(stories, form, edition.now, to, sender)
        if output and output != "-":
            _keep_recent_news(Path(output), content)
        write(content, output)


def _fetch_articles(teasers: "Sequence[Document]") -> "list[Document]":
    from nutgraf.readers.feeds.full_text import with_full_text  # a web client is slow to import

    return with_full_text(teasers, with_progress)


def _check_addresses(form: str, given: dict[str, str | None]) -> None:
    for flag, addresses in given.items():
        if addresses is None:
            continue
        if form != "eml":
            raise OptionError(f"{flag} goes with --format eml")
        from nutgraf.render.mail import check_addresses

        check_addresses(flag, addresses)


def _rendered(
    stories: "Digest", form: str, now: datetime.datetime, to: str | None, sender: str | None
) -> str:
    if form == "eml":
        from nutgraf.render.mail import digest_mail

        return digest_mail(stories, now, to, sender)
    if form == "atom":
        from nutgraf.render.atom import digest_atom

        return digest_atom(stories, now)
    if form == "json":
        return to_json(stories.to_dict(), indent=2) + "\n"
    if form == "html":
        from nutgraf.render.pages import digest_page

        return digest_page(stories)
    from nutgraf.render.digests import digest_markdown, digest_text

    return digest_markdown(stories) if form == "markdown" else digest_text(stories)


def _keep_recent_news(output: Path, content: str) -> None:
    """Copy a recent digest to a dated name, since its reader may not have seen it yet, and the
    state will not tell its stories again."""
    if not output.is_file():
        return
    with writing(output):
        written = datetime.datetime.fromtimestamp(output.stat().st_mtime)
        if datetime.datetime.now() - written >= _RECENT:
            return
        old = output.read_bytes()
        has_news = any(re.search(sign, old, re.MULTILINE) for sign in _HAS_NEWS.values())
        if has_news and old != content.encode(errors="backslashreplace"):
            kept = _unused_name(output, f"{output.stem}-{written:%Y-%m-%d-%H%M}")
            with open_successor(kept, output, "xb") as copy:
                copy.write(old)
            shutil.copystat(output, kept)
            note(f"the digest of {written:%H:%M} had news, and is kept as {kept}")


def _unused_name(beside: Path, stem: str) -> Path:
    path = beside.with_stem(stem)
    number = 1
    while os.path.lexists(path):
        number += 1
        path = beside.with_stem(f"{stem}-{number}")
    return path
