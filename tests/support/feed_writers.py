"""Feeds and subtitles, written by libraries that nutgraf does not read them with."""

import io
from xml.etree import ElementTree

import webvtt


def rss(*entries):
    root = ElementTree.Element("rss", version="2.0")
    return _feed(root, ElementTree.SubElement(root, "channel"), "item", entries)


def atom(*entries):
    root = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    return _feed(root, root, "entry", entries)


def _feed(root, parent, tag, entries):
    ElementTree.SubElement(parent, "title").text = "The Post"
    for entry in entries:
        element = ElementTree.SubElement(parent, tag)
        for name, text in entry.items():
            ElementTree.SubElement(element, name).text = text
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def subtitles(cues, *, srt=False):
    """A cue a second."""
    times = [f"00:{second // 60:02}:{second % 60:02}.000" for second in range(len(cues) + 1)]
    if srt:  # its SRT writer would drop all that looks like a tag
        cues = [cue.replace("<", "\0") for cue in cues]
    captions = [webvtt.Caption(*times[n : n + 2], cue.split("\n")) for n, cue in enumerate(cues)]
    if not srt:
        return webvtt.WebVTT(captions=captions).content
    output = io.StringIO()
    webvtt.WebVTT(captions=captions).write(output, format="srt")
    return output.getvalue().replace("\0", "<")


def private_feed(token, homes=300):
    """A feed that repeats its token in each of the ways that servers do."""
    return rss(
        {"title": "Marlow floods", "description": f"The Tarn River flood has forced {homes} people from their homes in Marlow."},
        {"title": "Varkey is champion", "description": "Ines Varkey won the national chess title on Monday.", "link": f"/chess?id=3&lang=en&token={token}"},
        {"title": "A comet in June", "description": "A new comet will be visible from the coast in June.", "link": "#comet"},
        {"title": "Dairy recalls cheese", "description": "Fennick Dairy recalled 4,000 packs of goat cheese.", "link": f"/cheese?token={token}"},
        {"title": "Library opens on Sundays", "description": "The central library in Brennholt will open on Sundays.", "link": "/library?id=9"},
        {"title": "Welcome, subscriber", "description": f"Your own podcast player can use https://post.example/feed?token={token} to get each episode.", "link": f"/members/{token}/welcome"},
    )  # fmt: skip
