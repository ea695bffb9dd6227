"""Markdown, without its markup, code and images."""

import dataclasses
import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from nutgraf.readers.dates import date_or_none
from nutgraf.readers.grids import Cell, table_lines
from nutgraf.readers.markup.front_matter import split_front_matter
from nutgraf.readers.metadata import (
    authors_and_year,
    doi_address,
    first_web_address,
    time_or_none,
    year_in,
)
from nutgraf.readers.notation import scripts
from nutgraf.readers.notation.characters import with_unix_ends
from nutgraf.readers.notation.equations import from_tex
from nutgraf.readers.outline import Block, assemble, table_block, with_lead_as_text, with_notes
from nutgraf.readers.papers import surnames
from nutgraf.readers.source import Source
from nutgraf.text import sections
from nutgraf.types.documents import Document, Paper, as_paper

_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]")
# Pandoc's 10^6^ and H~2~O. A tilde between digits is a range, so a subscript follows a letter.
_SUPERSCRIPT = re.compile(r"\^([^\s^_.][^\s^]{0,19})\^(?![a-z\d({]|[−-]\d)")  # not x^2+y^2
_SUBSCRIPT = re.compile(r"(?<=[A-Za-zα-ω)])~([A-Za-z\d.,+−-]{1,12})~")
_ATTRIBUTES = re.compile(r" ?\{(?:[#.][A-Za-z][^{}]*|-)\}\Z")  # {#methods .unnumbered}
_DIV_FENCE = re.compile(r":{3,} *(?:\{[^{}]*\}|[\w-]+)? *:*")  # ::: note
_TAG = re.compile(r"</?([\w:-]+)")
_NEWER_TAGS = frozenset("bdi mark math mi mn mo mrow msub msup mfrac rp rt ruby time wbr".split())
_HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TEX_COMMAND = re.compile(r"\\[A-Za-z]+(?:\{[^{}]*\})?")
_PROSE = re.compile(r"[\w,.]\s+[^\W\d_]{2}|[^\W\d_]{2}[,.]?\s+\w|[,;:/(–-]\Z|[\u2e80-\u9fff]")


def read(source: Source) -> list[Document]:
    text = with_unix_ends(source.text()).replace("\0", "")
    text = text.replace("#\xa0", "# ")  # a no-break space after # is meant as a heading's space
    fields, text = split_front_matter(text, source.name)
    # The plugins take time to load and to run, so each is used only where it may be needed.
    parser = _parser(dollars=text.count("$") > 1, footnotes="[^" in text or "^[" in text)
    tokens = parser.parse(text)
    cites = any(
        before.type == "heading_open" and sections.is_bibliography(_plain(token, cites=False))
        for before, token in pairwise(tokens)
    )
    title, blocks = _split_title(list(_blocks(tokens, cites)), _field(fields, "title"))
    blocks = with_lead_as_text(blocks)
    if abstract := _field(fields, "abstract"):
        paragraphs = _blocks(_parser(dollars=True, footnotes=False).parse(abstract), cites)
        untitled = [Block("Body", 1)] if blocks and not blocks[0].level else []
        level = min((block.level for block in blocks if block.level), default=1)
        blocks = [Block("Abstract", level), *paragraphs, *untitled, *blocks]
    kinds = [token.type for token in tokens]
    if "footnote_block_open" in kinds:
        notes = _blocks(tokens[kinds.index("footnote_block_open") + 1 :], cites)
        blocks = with_notes(blocks, (" ".join(note.rows) or note.text for note in notes))
    return [_with_fields(source.name, blocks, title, fields)]


def _split_title(blocks: list[Block], named: str | None) -> tuple[str | None, list[Block]]:
    """The title, and the blocks without it. `named` is the one in the front matter."""
    if not blocks or blocks[0].level != 1:
        return named, blocks
    is_only_top_heading = sum(block.level == 1 for block in blocks) == 1
    if blocks[0].text == named or (not named and is_only_top_heading):
        return blocks[0].text, blocks[1:]
    return named, blocks


def _field(fields: dict[str, Any], *names: str) -> str | None:
    for name in names:
        value = fields.get(name)
        if value and not isinstance(value, list | dict):
            return str(value)
    return None


def _with_fields(
    name: str, blocks: list[Block], title: str | None, fields: dict[str, Any]
) -> Document:
    when = _field(fields, "date", "pubdate", "publishdate", "published_at")
    published = time_or_none(when)
    outlet = _field(fields, "source", "outlet", "publication", "site", "publisher")
    links = (_field(fields, key) for key in ("url", "link", "canonical_url", "source"))
    document = assemble(
        name,
        blocks,
        title,
        published.date() if published else date_or_none(when),
        source=None if first_web_address(outlet) else outlet,
        url=first_web_address(*links, name),
        published=published,
    )
    if not isinstance(document, Paper):
        if sections.Part.ABSTRACT not in sections.classify(document.sections):
            return document
        document = dataclasses.replace(as_paper(document), year=year_in(when or ""))
    listed = fields.get("author") or fields.get("authors") or []
    people = [
        _field(person, "name") if isinstance(person, dict) else person
        for person in (listed if isinstance(listed, list) else [listed])
    ]
    names = "\n".join(person for person in people if isinstance(person, str))
    authors = surnames(names) or document.authors
    doi = _field(fields, "doi") or document.doi
    return dataclasses.replace(
        document,
        authors=authors,
        doi=doi,
        source=authors_and_year(authors, document.year) or document.source,
        url=document.url or doi_address(doi),
    )


@cache
def _parser(dollars: bool, footnotes: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    if footnotes:
        from mdit_py_plugins.footnote import footnote_plugin

        parser.use(footnote_plugin)
    if dollars:
        from mdit_py_plugins.dollarmath.index import dollarmath_plugin, math_inline_dollar

        mathematics = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)

        def unless_prose(state: StateInline, silent: bool) -> bool:
            """In "$AAPL lost 5$" the dollars stand as they do around mathematics."""
            if state.src[state.pos] != "$":
                return False
            inside = state.src[state.pos + 1 : state.src.find("$", state.pos + 1)]
            words = _TEX_COMMAND.sub("+", inside).replace("*", "")
            return not _PROSE.search(words) and mathematics(state, silent)

        parser.use(dollarmath_plugin, allow_blank_lines=False)
        parser.inline.ruler.at("math_inline", unless_prose)
    return parser


def _blocks(tokens: list[Token], cites: bool) -> Iterator[Block]:
    number = None  # of the next item, in a numbered list
    last_written = ""  # the number that the writer gave the last item
    marker = ""
    grid: list[list[Cell]] = []
    for token, following in pairwise([*tokens, Token("end", "", 0)]):
        if token.type == "footnote_block_open":  # the plugin moves the notes to the end
            return
        if token.type == "ordered_list_open":
            number = 1
            last_written = ""
        elif token.type in ("ordered_list_close", "bullet_list_open"):
            number = None
        elif token.type == "list_item_open" and number is not None:
            # A writer may give every item a 1, and leave the counting to the page.
            if token.info != last_written:
                number = int(token.info)
            last_written = token.info
            marker = f"{number}. "
            number += 1
        elif token.type == "heading_open":
            yield Block(_plain(following, cites), int(token.tag[1]))
        elif token.type == "paragraph_open":
            yield Block(marker + _plain(following, cites))
            marker = ""
        elif token.type == "html_block":
            yield from _html_blocks(token.content, cites)
        elif token.type == "tr_open":
            grid.append([])
        elif token.type in ("th_open", "td_open"):
            grid[-1].append(Cell(_plain(following, cites)))
        elif token.type == "table_close":
            yield table_block(table_lines(grid))
            grid = []


def _html_blocks(markup: str, cites: bool) -> list[Block]:
    from nutgraf.readers.markup.tables import put_back, take_data_tables
    from nutgraf.readers.markup.trees import paragraphs_of, parse_fragment, text_of

    root = parse_fragment(markup, cites=cites)
    tables = take_data_tables(root)
    levels = {text_of(heading): int(heading.tag[1]) for heading in root.iter(*_HEADING_TAGS)}
    return put_back([Block(text, levels.get(text, 0)) for text in paragraphs_of(root)], tables)


def _plain(inline: Token, cites: bool) -> str:
    pieces = []
    struck = 0
    tags = {}
    for child in inline.children or ():
        if child.tag == "s":
            struck += child.nesting
        if struck or (child.content[:1] == ":" and _DIV_FENCE.fullmatch(child.content)):
            continue
        if child.type == "text":
            pieces.append(_with_scripts(child.content))
        elif child.type.endswith("break"):
            pieces.append(" ")
        elif child.type.startswith("math_inline"):
            pieces.append(from_tex(child.content))
        elif child.type == "html_inline" and _is_html(child.content, inline.content):
            tags[len(pieces)] = child.content
            pieces.append("")
        elif child.type in ("code_inline", "html_inline"):
            pieces.append(child.content)
    if tags:
        markup = "".join(tags.get(at) or html.escape(piece) for at, piece in enumerate(pieces))
        pieces = [" ".join(block.text for block in _html_blocks(markup, cites))]
    text = "".join(pieces)
    if text.endswith("}"):
        text = _ATTRIBUTES.sub("", text)
    return scripts.settled(text, cites=cites)


def _with_scripts(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda found: scripts.raised(found[1]), _FOOTNOTE_MARK.sub("", text))
    return _SUBSCRIPT.sub(lambda found: scripts.lowered(found[1]), text) if "~" in text else text


def _is_html(markup: str, paragraph: str) -> bool:
    """The <String> of List<String> has a tag's form but is text, and so is "the <div> element"."""
    from lxml.html.defs import empty_tags, tags

    if not (tag := _TAG.match(markup)):
        return True
    name = tag[1].lower()
    is_used = markup != f"<{tag[1]}>" or name in (*empty_tags, "wbr") or f"</{tag[1]}" in paragraph
    return is_used and (name in tags or name in _NEWER_TAGS)
