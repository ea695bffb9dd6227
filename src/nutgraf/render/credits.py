"""Where and when a sentence was said, for a reader."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from nutgraf.core.privacy import public_name
from nutgraf.render.escaping import for_markdown
from nutgraf.types.documents import Document
from nutgraf.types.summary import Sentence, Summary

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]\S*", re.IGNORECASE)


def credit(said: Sentence | Document) -> str:
    """Its outlet, or else its document, and its time: "Harbor Times, 2031-03-03 06:00 UTC"."""
    return ", ".join(filter(None, (outlet(said), moment(said))))


def outlet(said: Sentence | Document) -> str:
    if isinstance(said, Sentence):
        return Summary.with_voice(said, said.credit)
    if said.source and said.source != said.id:
        return " ".join(said.source.split())
    return public_name(said.id)


def moment(said: Sentence | Document) -> str:
    if time := said.published:
        zone = time.strftime("%z")
        zone = "" if zone == "+0000" else f"{zone[:3]}:{zone[3:5]}"
        return f"{time.date()} {time:%H:%M} UTC{zone}"
    return str(said.date or "")


def date_range(documents: Iterable[Document]) -> str:
    """Such as "2031-03-10 to 2031-03-11". It is empty if none has a date."""
    dates = sorted({str(document.date) for document in documents if document.date})
    return f"{dates[0]} to {dates[-1]}" if len(dates) > 1 else "".join(dates)


def markdown_link(name: str, url: str | None) -> str:
    """A source's name in Markdown, as a link if it has a web address."""
    name = for_markdown(name)
    address = web_address(url)
    return f"[{name}]({address})" if address else name


def web_address(url: str | None) -> str | None:
    """The address if it is http or https, with nothing in it that could end a link early."""
    address = (url or "").strip().replace(" ", "%20")
    if not _WEB_ADDRESS.fullmatch(address):
        return None
    return quote(address, safe="%/:?#@!$&*+,;=~", errors="replace")
