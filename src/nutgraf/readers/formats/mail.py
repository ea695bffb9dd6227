"""E-mail (.eml and mbox): what each sender wrote, without quoted replies and signatures."""

import email
import email.policy
import re
from email.message import MIMEPart

from nutgraf.core.documents import Document
from nutgraf.errors import InputError
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.markup import fragment_text
from nutgraf.readers.source import Source

_MBOX_DIVIDER = re.compile(rb"^From \S+ .*\d{4}.*\n", re.MULTILINE)
_END_OF_OWN_TEXT = re.compile(
    r"""^(?: --\ ?$ | _{10,}$ | -{2,}\ ?Original\ Message | From:\ .*\n(?:Sent|Date):
      | Sent\ from\ my\ | Get\ Outlook\ for
      | (?: (?:Best|Kind|Warm)\ (?:regards|wishes)
          | Regards | Best | Cheers | Sincerely | Thanks | Saygılarımla ),?\ *$
        (?=(?:\n.{0,70}){0,8}\s*\Z) )""",
    re.MULTILINE | re.VERBOSE,
)
_QUOTED = re.compile(
    r"^(?:>(?!From ).*|On .{0,200}(?:\n.{0,200})?wrote: *|.{0,200} şunu yazdı: *)$", re.MULTILINE
)
_GREETING = re.compile(r"\A\s*(?:Hi|Hello|Dear|Hey|Merhaba|Sayın)\b[^\n.]{0,40}\n")
_QUOTED_HTML = (
    "//blockquote | //*[contains(@class, 'gmail_quote') or contains(@class, 'signature')]"
)


def read(source: Source) -> list[Document]:
    data = source.data.removeprefix(b"\xef\xbb\xbf")
    messages = _MBOX_DIVIDER.split(data)[1:] if _MBOX_DIVIDER.match(data) else [data]
    return [
        _document(raw, source.name if len(messages) == 1 else f"{source.name}#{number}", source)
        for number, raw in enumerate(messages, start=1)
    ]


def _document(raw: bytes, name: str, source: Source) -> Document:
    try:
        message = email.message_from_bytes(raw, policy=email.policy.default)
        part = message.get_body(("plain", "html"))
        text = "" if part is None else _body(part, source)
        subject, sent = str(message.get("Subject", "")), message.get("Date")
    except (LookupError, RecursionError, ValueError, AttributeError) as error:
        raise InputError(f"cannot read the message: {error}") from None
    text = _END_OF_OWN_TEXT.split(_QUOTED.sub("", text.replace("\r\n", "\n")), maxsplit=1)[0]
    text = _GREETING.sub("", text).replace("\n>From ", "\nFrom ")
    title = re.sub(r"\A(?:(?:re|fwd?|aw|ynt): *)+", "", subject, flags=re.IGNORECASE)
    return Document(name, text.strip(), title or None, date_or_none(sent))


def _body(part: MIMEPart, source: Source) -> str:
    if part.get_content_charset():
        text = str(part.get_content())
    else:
        payload = part.get_payload(decode=True)
        text = (
            Source(source.name, payload, source.options).text()
            if isinstance(payload, bytes)
            else ""
        )
    return fragment_text(text, _QUOTED_HTML) if part.get_content_subtype() == "html" else text
