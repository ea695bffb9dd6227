"""The text in a message's MIME parts and headers."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from typing import Any

from nutgraf.readers.mail.replies import has_forward_mark, is_forward, is_reply
from nutgraf.readers.markup.trees import fragment_text
from nutgraf.readers.source import ReadOptions, Source

_QUOTED = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'moz-cite-prefix')]"
)
_LINE_BREAK = "\ufdd0"  # not a character, so no text holds it
_LONGEST_STUB = 200  # characters, of a plain part that only points to the other


def header(message: Message, key: str, name: str) -> str:
    value = message.get(key, "")
    if isinstance(value, str) and "=?" not in value:
        return " ".join(value.split())
    try:
        pieces = decode_header(" ".join(value.split()) if isinstance(value, str) else value)
    except HeaderParseError:
        return " ".join(str(value).split())
    texts = [
        piece if isinstance(piece, str) else _decoded(piece, label, name, ReadOptions())
        for piece, label in pieces
    ]
    return " ".join("".join(texts).split())


def body(part: Message, subject: str, source: Source) -> str:
    """All that a mail program would show as the message's text. `source` is the message's."""
    kind = part.get_content_type()
    if part.is_multipart():
        children: Any = [] if kind.startswith("message/") else part.get_payload()
        if kind == "multipart/alternative":
            return _best_alternative(children, subject, source)
        return _joined([body(child, subject, source) for child in children if _is_shown(child)])
    # A multipart whose boundary is missing still has its text.
    if kind not in ("text/plain", "text/html") and not kind.startswith("multipart/"):
        return ""
    data: Any = part.get_payload(decode=True)
    text = _decoded(data or b"", part.get_content_charset(), source.name, source.options)
    text = text.replace("\r\n", "\n")
    if kind == "text/html":
        return _html_text(text, subject)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _is_shown(part: Message) -> bool:
    return part.get_content_disposition() != "attachment" and not part.get_filename()


def _joined(texts: list[str]) -> str:
    pieces = []
    for text in map(str.strip, texts):
        if text:
            # An image may stand in the middle of a sentence.
            pieces += [" " if text[0].islower() else "\n\n", text]
    return "".join(pieces).lstrip()


def attached_messages(part: Message) -> Iterator[Message]:
    children: Any = part.get_payload() if part.is_multipart() else []
    if part.get_content_type() == "message/rfc822":
        yield from children
    elif part.get_content_maintype() == "multipart":
        for child in children:
            yield from attached_messages(child)


def _decoded(data: bytes, label: str | None, name: str, options: ReadOptions) -> str:
    if not label and data.isascii():
        return data.decode()
    # --encoding is for text that names none: one mailbox holds many.
    named = options if label in (None, "us-ascii", "unknown-8bit") else ReadOptions()
    return Source(name, data, named, label).text() if data else ""


def _best_alternative(parts: list[Message], subject: str, source: Source) -> str:
    """The plain one, unless it is empty or only says to look at the other."""
    best = ""
    for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
        if len(best.strip()) >= _LONGEST_STUB:
            break
        text = body(part, subject, source)
        if len(text.strip()) > 1.5 * len(best.strip()):
            best = text
    return best


def _html_text(markup: str, subject: str) -> str:
    markup = re.sub(r"(?i)<br\b[^<>]*>", _LINE_BREAK, markup)

    def text(*without: str) -> str:
        return re.sub(f" ?{_LINE_BREAK} ?", "\n", fragment_text(markup, *without))

    if is_reply(subject):
        return text(_QUOTED, "//blockquote")
    whole = text()
    if is_forward(subject) or not re.search("quote|cite", markup) or has_forward_mark(whole):
        return whole
    return text(_QUOTED)


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != open_depth or content == "-- ":
            # The space before a ">" that is no quote mark stays, to tell the two apart.
            space = " " if depth or content.startswith(">") else ""
            pieces.append("\n" + ">" * depth + space)
        flows = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]
