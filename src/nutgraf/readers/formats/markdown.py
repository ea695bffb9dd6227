"""Markdown, without its markup, code, tables and images."""

import dataclasses
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nutgraf.core.documents import Document, Paper
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.outline import Block, assemble
from nutgraf.readers.papers import surnames
from nutgraf.readers.source import Source
from nutgraf.text.citations import FORMULA

_FRONT_MATTER = re.compile(r"---\r?\n(\w+:.*?)\r?\n(?:---|\.\.\.)\r?\n", re.DOTALL)
_FIELD = re.compile(r"^(title|date|authors?|doi):[ \t]*[\"'\[]?(.*?)[\"'\]]?\s*$", re.MULTILINE)
_MATHEMATICS = re.compile(r"\$\$[^$]+\$\$|\$[^\s\d$][^$]{0,200}?(?<=\S)\$")
_FOOTNOTE = re.compile(r"^\[\^[^\]]+\]:.*|\[\^[^\]]+\]")


def read(source: Source) -> list[Document]:
    text, fields = source.text(), {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], dict(_FIELD.findall(front[1]))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    blocks, number, item = [], None, ""
    for before, token in pairwise(tokens):
        if before.type == "ordered_list_open":
            number = int(before.attrs.get("start", 1))
        elif before.type in ("ordered_list_close", "bullet_list_open"):
            number = None
        elif before.type == "list_item_open" and number is not None:
            item, number = f"{number}. ", number + 1  # a bibliography's numbers matter
        elif before.type == "heading_open":
            blocks.append(Block(_plain(token), int(before.tag[1])))
        elif before.type == "paragraph_open":
            blocks.append(Block(item + _plain(token)))
            item = ""
    title = fields.get("title")
    if blocks and blocks[0].level == 1 and (title or [b.level for b in blocks].count(1) == 1):
        title = title or blocks[0].text
        blocks = blocks[1:] if blocks[0].text == title else blocks
    document = assemble(source.name, blocks, title, date_or_none(fields.get("date")))
    if isinstance(document, Paper):
        authors = surnames(fields.get("author") or fields.get("authors", "")) or document.authors
        document = dataclasses.replace(
            document, authors=authors, doi=fields.get("doi", document.doi)
        )
    return [document]


def _plain(inline: Token) -> str:
    pieces = [
        " " if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type in ("text", "code_inline", "softbreak", "hardbreak")
    ]
    return _FOOTNOTE.sub("", _MATHEMATICS.sub(FORMULA, "".join(pieces)))
