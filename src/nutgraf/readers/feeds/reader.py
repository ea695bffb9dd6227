"""RSS and Atom: a document for each entry. Its link is never followed."""

import calendar
import datetime
import io
import re
from collections import Counter
from typing import Any

import feedparser

from nutgraf.core.checksum import checksum
from nutgraf.errors import InputError, warn
from nutgraf.readers.dates import when_or_never
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.source import Source
from nutgraf.text.sentences import CUT_SHORT
from nutgraf.types.documents import Document

_TAIL = 600  # characters in which a teaser is looked for
# In any language: a last link that stands after the end of the text, and is no sentence itself.
_LAST_LINK = re.compile(
    r"""(?: (?<=[.!?…。\]]) | (?<=&\#8230;) | (?<=&hellip;) | (?<=<p>) | (?<=</p>) | (?<=<br>)
          | (?<=<br/>) | (?<=<br\ />) | \A ) (?:\s|&nbsp;)*+
        (?P<link> <a\s[^<>]*> (?P<label>(?:(?!</?a\b).)*) </a> ) (?:\s|</\w+>)*\Z""",
    re.VERBOSE | re.DOTALL,
)
_TEASER = re.compile(
    r"""(?: (?<=[.!?…。\]]) | ^ ) \s*+ (?:
          [\[(]? (?: (?:Continue|Keep)\ [Rr]eading (?:\ [“"].{0,200}|\ (?:at|on)\ \S+)?
            | Read\ (?:[Mm]ore|on|the\ (?:full|rest)[\w\ ]{0,20}) | Weiterlesen | Lire\ la\ suite
            | Leer\ más | Seguir\ leyendo | Devamı(?:nı\ oku)? | Читать\ далее
            | 続きを読む | 阅读全文 )
        | The\ post\ .{1,300}\ (?:appeared\ first|first\ appeared)\ on\ .{1,100}
        | submitted\ by\s+/u/\S+\s+\[link\]\s+\[comments\]
        | (?:Article|Comments)\ URL:\ \S+ | (?:Points|\#\ Comments):\ \d+ | (?:\d+\ )?Comments
    ) [\s.…»→›>\])]*\Z""",
    re.VERBOSE | re.MULTILINE,
)
_TEASER_WORDS = re.compile(
    "eading|Read |lesen|suite|Leer|leyendo|Devam|далее|続き|全文|appeared|omments|URL:|Points:"
)
_ELLIPSES = ("[…]", "[...]", "(…)", "(...)", "…", "...")


def read(source: Source) -> list[Document]:
    feed = feedparser.parse(
        # A stream, because feedparser takes a string or bytes for a URL or a path if it can.
        io.BytesIO(source.text().lstrip().encode(errors="replace")),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,  # it would take the "<k" of "n<k" for a tag, and no markup is kept
    )
    broken = feed.bozo and not isinstance(
        feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
    )
    if not feed.entries:
        raise InputError("malformed XML, not a feed" if broken else "the feed has no entries")
    if broken:
        warn(f"{source.name}: malformed XML; {len(feed.entries)} entries could be read")
    outlet = _text(feed.feed.get("title_detail"))
    links = Counter(entry.get("link") for entry in feed.entries)
    return [_document(entry, source.name, outlet, links) for entry in feed.entries]


def _document(entry: Any, name: str, outlet: str, links: Counter[str]) -> Document:
    title = " ".join(_text(entry.get("title_detail")).split())
    summary = entry.get("summary_detail") or {"value": entry.get("summary", ""), "type": "html"}
    body = max([*entry.get("content", ()), summary], key=lambda part: len(part["value"]))
    # A link board's entry has nothing to say but its title.
    text = _without_teaser(_text(body, _without_last_link(body["value"]))) or title
    link = entry.get("link", "")
    # An entry keeps its id from one fetch to the next, so its place in the feed plays no part.
    identity = link if link and links[link] == 1 else entry.get("id")
    if not identity:
        identity = f"{link or name}#{checksum(title or text, 8)}"
    date, published = _when(entry)
    return Document(
        identity,
        text,
        title or None,
        date,
        source=entry.get("source", {}).get("title") or outlet or None,
        # feedparser puts an id in the place of a missing link.
        url=link if link.lower().startswith(("http://", "https://")) else None,
        published=published,
    )


def _text(part: Any, value: str | None = None) -> str:
    """RSS does not say whether a text is HTML, and feedparser then calls it so."""
    if not part:
        return ""
    text: str = part["value"] if value is None else value
    return html_text(text) if "html" in part["type"] else text


def _when(entry: Any) -> tuple[datetime.date | None, datetime.datetime | None]:
    for key in ("published", "updated"):
        stamp = dict.get(entry, f"{key}_parsed")  # in UTC
        # feedparser takes a zone that it does not know, such as CEST, for UTC.
        named = stamp and re.search(r"\d [A-Z]{3,4}\Z(?<!GMT)", entry[key])
        if named and (time := when_or_never(entry[key]).published):
            stamp = time.utctimetuple()
        if stamp and 1 < stamp[0] < 9999:
            time = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
            time += datetime.timedelta(seconds=calendar.timegm(stamp))
            return time.date(), time if re.search(r"\d:\d\d|\dT\d", entry[key]) else None
    return None, None


def _without_last_link(markup: str) -> str:
    start = markup.rfind("<a ", max(0, len(markup) - _TAIL))
    found = _LAST_LINK.search(markup, max(0, start - 40)) if start >= 0 else None
    if not found:
        return markup
    label = html_text(f"<p>{found['label']}</p>") if "<" in found["label"] else found["label"]
    short = len(label.split()) <= 4 and len(label) <= 40 and not re.search(r"\w[.!?。]\Z", label)
    # After "Dr." or "Inc." a link is more likely the rest of a sentence.
    after_title = re.search(r"\b[A-Z]\w{0,3}\.\Z", markup[: found.start()][-6:])
    if "more-link" in found["link"] or (short and not after_title):
        return markup[: found.start("link")] + markup[found.end("link") :]
    return markup


def _without_teaser(text: str) -> str:
    """A sentence that the feed broke off is marked, so that it is not taken for a whole one."""
    text = text.strip()
    for _ in range(5):  # a link board may have several such lines
        start = max(0, len(text) - _TAIL)
        if not (_TEASER_WORDS.search(text, start) and (teaser := _TEASER.search(text, start))):
            break
        text = text[: teaser.start()].rstrip()
    if ellipsis := next((mark for mark in _ELLIPSES if text.endswith(mark)), None):
        text = text.removesuffix(ellipsis).rstrip()
        return text if not text or text[-1] in ".!?。" else f"{text} {CUT_SHORT}"
    return text
