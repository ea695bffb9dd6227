"""A web page that a browser saved as one file, which has the form of an e-mail."""

import dataclasses
import email
from typing import Any

from nutgraf.core.privacy import without_query
from nutgraf.errors import InputError
from nutgraf.readers.markup import html
from nutgraf.readers.metadata import first_web_address
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


def read(source: Source) -> list[Document]:
    archive = email.message_from_bytes(source.data.removeprefix(b"\xef\xbb\xbf").lstrip())
    # The page comes first, and then its frames, styles and images.
    page = next((part for part in archive.walk() if part.get_content_type() == "text/html"), None)
    if page is None:
        raise InputError("no web page in this MHTML file")
    markup: Any = page.get_payload(decode=True)
    unpacked = dataclasses.replace(source, data=markup, charset=page.get_content_charset())
    (document,) = html.read(unpacked)
    address = first_web_address(str(page.get("Content-Location", "")))
    if address and not document.url:
        document = dataclasses.replace(document, url=without_query(address))  # it may hold a token
    return [document]
