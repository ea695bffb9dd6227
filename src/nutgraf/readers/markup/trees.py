"""What the HTML and XML readers share. No parser here loads a DTD or an external entity."""

import re
from collections.abc import Callable
from typing import Any

import lxml.html
from lxml import etree

from nutgraf.errors import InputError
from nutgraf.readers.markup.inline_html import drop_hidden, write_out_inline_markup
from nutgraf.readers.notation.characters import with_sound_characters
from nutgraf.readers.notation.entities import with_numeric_entities

_BLOCKS = frozenset(
    """article blockquote br cell dd div dt h1 h2 h3 h4 h5 h6 head item lb li list p quote row
    section summary td th tr""".split()
)
_UNSEEN = ("script", "style", "figcaption")
# Without an end tag, one of these is only named in the prose.
_TAKES_THE_REST = re.compile(
    r"<(title|script|style|textarea|iframe|template|plaintext|xmp|del|s|strike)(?=>)", re.IGNORECASE
)
_TOO_DEEP = ("ERR_RESOURCE_LIMIT", "ERR_INTERNAL_ERROR")  # in newer and older libxml2
_MAY_HIDE = re.compile("hidden|display|<template")


def _for_lxml(text: str) -> bytes:
    """lxml refuses a str that names an encoding, so it gets UTF-8, and no control characters."""
    return with_sound_characters(text).lstrip().encode()


def parse_xml(text: str) -> Any:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(_for_lxml(with_numeric_entities(text)), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"malformed XML: {' '.join(str(error.msg).split())}") from None


def strip_namespaces(root: Any) -> None:
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]


def parse_html(text: str, *, cites: bool = False) -> Any:
    """A page whose superscripts, equations and the like are plain text already."""
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = lxml.html.document_fromstring(_for_lxml(text), parser)
    except etree.LxmlError:
        raise InputError("no text in the HTML") from None
    # The parser gives up at its limit on depth, and the rest of the page would be lost.
    if any(error.type_name in _TOO_DEEP for error in parser.error_log):
        raise InputError("the HTML has more than 2,048 tags open at once")
    if _MAY_HIDE.search(text.lower()):
        drop_hidden(root)
    write_out_inline_markup(root, cites)
    return root


def text_of(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def text_inside(element: Any, write: Callable[[Any], str]) -> str:
    """An element's own text, with each child as `write` gives it."""
    pieces = [element.text or ""]
    for child in element:
        pieces += [write(child), child.tail or ""]
    return "".join(pieces)


def paragraphs_of(root: Any) -> list[str]:
    """The text of an element, cut wherever a block starts or ends."""
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS:
            pieces.append("\0")
        text = element.text if event == "start" else element.tail
        pieces.append(text or "")
    return [" ".join(text.split()) for text in "".join(pieces).split("\0") if text.strip()]


def parse_fragment(markup: str, *without: str, cites: bool = False) -> Any:
    if _TAKES_THE_REST.search(markup):
        closed = set(re.findall(r"</(\w+)", markup.lower()))
        markup = _TAKES_THE_REST.sub(
            lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", markup
        )
    root = parse_html(f"<div>{markup}</div>", cites=cites)
    etree.strip_elements(root, "title", *_UNSEEN, with_tail=False)
    code = ["//pre[.//code or @class]"] if root.find(".//pre") is not None else []
    for path in (*code, *without):
        for element in root.xpath(path):
            element.drop_tree()
    return root


def fragment_text(markup: str, *without: str) -> str:
    """A piece of HTML, such as a feed's entry, as paragraphs. `without` are XPaths to leave out."""
    return "\n\n".join(paragraphs_of(parse_fragment(markup, *without)))
