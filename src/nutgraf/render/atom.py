"""A digest as an Atom feed, with an entry for each story that has news."""

import datetime
import re
import uuid
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from nutgraf.render.credits import outlet, web_address
from nutgraf.render.digests import few_sources, heading_of, with_news
from nutgraf.render.escaping import for_terminal
from nutgraf.render.pages import delivered_story
from nutgraf.types.story import Digest, Story

_NAMESPACE = "http://www.w3.org/2005/Atom"
_FEED_ID = uuid.UUID("6d0f3a52-9c1e-4b7a-8f34-2e5b7c90a1d6")
_NOT_IN_XML = re.compile("[\ufffe\uffff]")  # beside the controls, which are spelled out


def digest_atom(digest: Digest, now: datetime.datetime) -> str:
    feed = Element("feed", xmlns=_NAMESPACE)
    SubElement(feed, "title").text = "nutgraf digest"
    SubElement(feed, "id").text = _FEED_ID.urn
    SubElement(feed, "updated").text = now.isoformat(timespec="seconds")
    SubElement(SubElement(feed, "author"), "name").text = "nutgraf"
    feed.extend(_entry(entry.story, now) for entry in with_news(digest))
    ElementTree.indent(feed)
    markup = _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(feed, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{markup}\n'


def _entry(story: Story, now: datetime.datetime) -> Element:
    main = few_sources(story)[0]
    entry = Element("entry")
    SubElement(entry, "title").text = for_terminal(heading_of(story, story.headline))
    SubElement(entry, "id").text = _id_of(story)
    SubElement(entry, "updated").text = now.isoformat(timespec="seconds")
    SubElement(SubElement(entry, "author"), "name").text = for_terminal(outlet(main))
    if address := web_address(main.url):
        SubElement(entry, "link", rel="alternate", href=address)
    for heading in filter(None, (story.section, story.topic)):
        SubElement(entry, "category", term=for_terminal(heading))
    SubElement(entry, "content", type="html").text = delivered_story(story).strip()
    return entry


def _id_of(story: Story) -> str:
    """A reader shows an id once, so the same news keeps its id, and an update gets another."""
    changed = [later.text for _, later in story.changes + story.conflicts]
    news = [story.story, story.earlier, story.headline, story.summary.text, changed]
    return uuid.uuid5(_FEED_ID, ascii(news)).urn
