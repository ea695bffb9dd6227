"""JATS, the XML of PubMed Central, PLOS, eLife and most other publishers."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.grids import holds_data, table_lines
from nutgraf.readers.markup.tables import grid_of
from nutgraf.readers.markup.trees import parse_xml, strip_namespaces, text_inside, text_of
from nutgraf.readers.metadata import authors_and_year, day_in, doi_address, first_web_address
from nutgraf.readers.notation import scripts
from nutgraf.readers.notation.equations import from_mathml, from_tex
from nutgraf.readers.outline import Block, parts, table_block, with_notes
from nutgraf.readers.scholarly.links import BARE_NUMBERS, LINK, linked, resolve_links
from nutgraf.readers.source import Source
from nutgraf.text.citations import FORMULA
from nutgraf.types.documents import BibliographyEntry, Document, Paper

_NOT_PROSE = frozenset(
    """alt-text array caption code fig fig-group fn fn-group graphic index-term label media
    object-id preformat ref-list rp rt sec-meta strike supplementary-material table table-wrap
    table-wrap-group title""".split()
)
_BLOCKS = frozenset("p list list-item disp-quote def-item def statement speech verse-group".split())
_FOOTNOTES = "(front | body | back)//fn[not(ancestor::table-wrap)]"
_ASIDES = (
    "(body | floats-group)//*[self::caption or self::table-wrap or self::boxed-text"
    "[caption or label or sec or parent::p or parent::floats-group]]"
    " | back/*[not(self::ref-list or self::fn-group)] | sub-article/body"
    " | front//funding-statement | front//meta-value"
)
_PARAGRAPHS = (
    "descendant-or-self::*[self::p[not(parent::list-item and ancestor::p)] or self::title"
    " or (self::funding-statement or self::meta-value or self::td)"
    " and not(.//p) and string-length(normalize-space()) > 20]"
)
_PICTURES = ("inline-graphic", "private-char")
_TEX_DOCUMENT = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)


def read(source: Source) -> list[Document]:
    root = parse_xml(source.text())
    # JATS has no namespace, but archives give it one, and wrap articles in lists of their own.
    if any(article.tag != "article" for article in root.iter("{*}article")):
        strip_namespaces(root)
    articles = [
        article
        for article in root.iter("article")
        if article.xpath("(front | body) and not(ancestor::article)")
    ]
    if not articles:
        raise InputError(
            "this XML is not JATS, TEI, PubMed, CL-SciSumm, RSS, Atom or DUC/TAC newswire"
        )
    return [
        _paper(article, source.name if len(articles) == 1 else f"{source.name}#{number}")
        for number, article in enumerate(articles, start=1)
    ]


def _paper(article: Any, name: str) -> Paper:
    meta = "front/article-meta"
    blocks = []
    abstracts = article.findall(f"{meta}/abstract")
    abstracts.sort(key=lambda abstract: "abstract-type" in abstract.attrib)
    for abstract in abstracts[:1]:
        found = [block for block in _blocks(abstract, 1) if not block.level]
        blocks += [Block("Abstract", 1), *(found or [Block(line_of(abstract))])]
    for body in article.findall("body"):
        found = list(_blocks(body, 1))
        if found and not found[0].level:
            blocks.append(Block("Body", 1))
        blocks += found
    tables = _take_tables(article)
    apart = [*abstracts[1:], *article.xpath(_ASIDES)]
    blocks = with_notes(blocks, _paragraphs(article.xpath(_FOOTNOTES)), _paragraphs(apart))
    references = article.xpath("back//ref | body//ref")
    sections, links = resolve_links(parts(blocks + tables), [ref.get("id") for ref in references])
    years = [text_of(year) for year in article.findall(f"{meta}/pub-date/year")]
    year = min((int(year) for year in years if re.fullmatch(r"\d{4}", year)), default=None)
    authors = article.xpath(f"{meta}/contrib-group/contrib[@contrib-type='author' or not(@*)]")
    surnames = tuple(filter(None, map(_surname, authors)))
    doi = text_of(article.find(f"{meta}/article-id[@pub-id-type='doi']")) or None
    addresses = article.xpath(f"{meta}/self-uri/@*[local-name()='href']")
    journal = text_of(article.find("front//journal-title"))
    retractions = article.xpath(f"{meta}/*[@related-article-type='retraction-forward']")
    return Paper.from_sections(
        name,
        sections,
        title=line_of(article.find(f"{meta}/title-group/article-title")) or None,
        date=min(filter(None, map(_day, article.findall(f"{meta}/pub-date"))), default=None),
        source=authors_and_year(surnames, year) or journal or None,
        url=doi_address(doi) or first_web_address(*addresses, name),
        authors=surnames,
        year=year,
        doi=doi,
        retracted=True if retractions else None,
        bibliography=tuple(_entry(ref, links[ref.get("id")]) for ref in references),
    )


def _take_tables(article: Any) -> list[Block]:
    """The data tables, which are emptied so that their cells are not read again."""
    tables = []
    for wrap in article.xpath("(body | floats-group | back)//table-wrap"):
        captions = wrap.xpath("caption/title | caption/p")
        caption = line_of(captions[0]) if captions else ""
        for table in wrap.findall(".//table"):
            grid = grid_of(table, line_of)
            if holds_data(grid):
                tables.append(table_block(table_lines(grid), caption))
                table.clear()
    return tables


def _paragraphs(elements: list[Any]) -> Iterator[str]:
    """Each paragraph in them once, though one element may hold another."""
    for paragraph in dict.fromkeys(p for element in elements for p in element.xpath(_PARAGRAPHS)):
        yield from scripts.settled(text_inside(paragraph, _inline), cites=True).split("\0")


def _surname(author: Any) -> str:
    whole_name = text_of(author.find("string-name"))
    return text_of(author.find(".//surname")) or whole_name.partition(",")[0].rpartition(" ")[2]


def _day(date: Any) -> datetime.date | None:
    return day_in("-".join(text_of(date.find(part)) for part in ("year", "month", "day")))


def _blocks(parent: Any, level: int) -> Iterator[Block]:
    for child in parent:
        if child.tag == "sec":
            yield Block(line_of(child.find("title")) or "Untitled", level)
            yield from _blocks(child, level + 1)
        elif child.tag in _BLOCKS or child.tag == "def-list":
            paragraphs = scripts.settled(_inline(child), cites=True).split("\0")
            yield from (Block(text) for text in paragraphs if not text.startswith("DOI:"))
        elif child.tag == "boxed-text" and not child.xpath("caption | label | sec"):
            yield from _blocks(child, level)  # a box with a title stands apart, as a figure does


def line_of(element: Any) -> str:
    """A title, without its links."""
    text = "" if element is None else scripts.settled(text_inside(element, _inline))
    return " ".join(LINK.sub("", text).replace("\0", " ").split())


def _inline(element: Any) -> str:
    tag = element.tag.rpartition("}")[2]
    kind = element.get("ref-type")
    if tag in _NOT_PROSE or tag == "boxed-text" or kind in ("fn", "table-fn", "author-notes"):
        return ""
    if tag in ("inline-formula", "disp-formula", "math", "tex-math"):
        return f" {_formula(element)} " if tag == "disp-formula" else _formula(element)
    if tag in _PICTURES:
        return FORMULA
    text = text_inside(element, _inline)
    if kind == "bibr":
        # A citation's own <sup> is no exponent, whatever it follows.
        text = scripts.WRAPPED.sub(r"\2", text)
        text = linked(element.get("rid", ""), text)
    is_raised = tag == "sup" or (kind == "bibr" and element.find("sup") is not None)
    has_link = bool(LINK.search(text))
    if is_raised and has_link:
        bare = BARE_NUMBERS.fullmatch(LINK.sub("", text).strip())
        return f"[{text}]" if bare else text  # or a superscript citation would stick to its word
    if tag == "sup" and _joins_citations(element):
        return text
    if tag in ("sup", "sub") and not has_link:
        return scripts.raised(text) if tag == "sup" else scripts.lowered(text)
    if tag == "term":
        return f"{text}\0"
    if tag in ("break", "verse-line"):
        return f"{text} "
    return f"\0{text}\0" if tag in _BLOCKS else text


def _joins_citations(element: Any) -> bool:
    """Whether this is the raised dash of a range whose ends are links."""
    following = None if element.tail else element.getnext()
    next_is_link = following is not None and following.xpath("descendant-or-self::xref")
    return bool(next_is_link and re.fullmatch(r"[,‐‑‒–—−-]", text_of(element)))


def _formula(element: Any) -> str:
    for mathml in element.iter("{*}math"):
        return from_mathml(mathml)
    for source in element.iter("tex-math"):
        tex = text_of(source)
        document = _TEX_DOCUMENT.search(tex)
        return from_tex((document[1] if document else tex).strip("$ "))
    if next(element.iter("graphic", "media", *_PICTURES), None) is not None:
        return FORMULA
    return text_inside(element, _inline).strip() or FORMULA


def _entry(reference: Any, links: list[int]) -> BibliographyEntry:
    label = re.fullmatch(r"\W*(\d{1,4})\W*", text_of(reference.find("label")))
    pieces = reference.xpath("*[not(self::label)]//text() | .//@*[local-name()='href']")
    return BibliographyEntry(
        " ".join(" ".join(pieces).split()), int(label[1]) if label else None, tuple(links)
    )
