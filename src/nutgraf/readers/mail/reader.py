"""E-mail (.eml and mbox): what each sender wrote or forwarded, without quoted replies."""

import email
import email.message
import email.utils
import re

import regex

from nutgraf.errors import InputError, warn
from nutgraf.readers.dates import when_or_never
from nutgraf.readers.mail import parts, replies
from nutgraf.readers.mail.links import without_tracking_links
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document, Message

# Python's mailbox module would also cut at "From January on, ..." in a message's text, which
# many programs leave unescaped. A real divider has a weekday and a time, or else is nearly bare.
_MBOX_DIVIDER = re.compile(
    rb"\nFrom (?:\S*(?: at \S+)? +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*\d:\d\d.*\n"
    rb"|\S*\r?\n(?=[\w-]+: ))"
)
# Blank lines, or the end of a greeting that stands right above the text.
_BREAK = regex.compile(r"\n[ \t]*\n\s*|(?<=\A\s*(?:\S+ ){0,3}\S+,) ?\n(?=\p{Lu})")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


def read(source: Source) -> list[Document]:
    data = source.data
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # saved again by an editor, as UTF-16
        data = source.text().encode()
    data = b"\n" + data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"\n" not in data[1:]:  # old Mac line ends
        data = data.replace(b"\r", b"\n")
    messages = [raw.lstrip(b"\n") for raw in _MBOX_DIVIDER.split(data) if raw.strip()]
    letters = []
    for number, raw in enumerate(messages, start=1):
        name = source.name if len(messages) == 1 else f"{source.name}#{number}"
        try:
            letters.append(_letter(Source(name, raw, source.options)))
        except (LookupError, RecursionError, ValueError, TypeError) as error:
            if len(messages) == 1:
                raise InputError(f"cannot read the message: {error}") from None
            warn(f"skipped {name}: cannot read the message: {error}")
    return letters


def _letter(source: Source) -> Document:
    message = email.message_from_bytes(_ESCAPED_FROM.sub(rb"\n\1", source.data))
    subject = parts.header(message, "Subject", source.name)
    sender = _sender(parts.header(message, "From", source.name))
    date, published, _ = when_or_never(message.get("Date"))
    title = replies.bare_subject(subject) or None
    text = "\n\n".join(filter(None, _texts(message, source)))
    return Message(source.name, text, title, date, source=sender or None, published=published)


def _sender(field: str) -> str:
    """The name, or else the address. `parseaddr` alone would cut a decoded name at its comma."""
    name, bracket, _ = field.partition("<")
    name = name.strip(' "')
    if bracket and name:
        return name
    name, address = email.utils.parseaddr(field)
    return name or address


def _texts(message: email.message.Message, source: Source) -> list[str]:
    """The sender's own text, and then each forwarded one."""
    subject = parts.header(message, "Subject", source.name)
    if "In-Reply-To" in message and not replies.is_forward(subject):
        subject = f"Re: {subject}"
    found = replies.own_and_forwarded(parts.body(message, subject, source), subject)
    texts = [_BREAK.sub("\n\n", without_tracking_links(text)).strip() for text in found]
    for attached in parts.attached_messages(message):
        texts += _texts(attached, source)
    return texts
