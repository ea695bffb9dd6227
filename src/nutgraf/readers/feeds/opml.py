"""OPML, in which feed readers export their subscriptions."""

from pathlib import Path
from typing import NamedTuple

import listparser

from nutgraf.core.privacy import without_secrets
from nutgraf.errors import InputError, warn
from nutgraf.readers.feeds.items import base_address, web_link
from nutgraf.readers.notation.characters import with_sound_characters
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


class ListedFeed(NamedTuple):
    title: str
    folder: str | None
    """The outermost that it is in."""


def feeds_in(source: Source) -> dict[str, ListedFeed]:
    """By their addresses. A list on disk may also name files in its own folder or below."""
    feeds: dict[str, ListedFeed] = {}
    base = base_address(source.final_address)
    markup = with_sound_characters(source.text().lstrip())
    for feed in listparser.parse(markup.encode()).feeds:
        listed = feed.url.strip().replace("feed://", "http://")
        folders = [" ".join(path[0].split()) for path in feed.categories if path] + feed.tags
        entry = ListedFeed(feed.title, folders[-1] if folders else None)
        if address := web_link(listed, base):
            feeds.setdefault(address, entry)
        elif source.folder and _is_inside(source.folder / listed, source.folder):
            feeds.setdefault(str(source.folder / listed), entry)
        else:
            cause = f"neither a web address nor a file beside {source.name}"
            warn(f"skipped {without_secrets(listed)}: {cause}")
    if not feeds:
        raise InputError("the list has no feeds")
    return feeds


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def read(source: Source) -> list[Document]:
    """A list that nobody named, such as one that lies in a folder, must not set off downloads."""
    raise InputError("a list of feeds, which are fetched only if you name the list itself")
