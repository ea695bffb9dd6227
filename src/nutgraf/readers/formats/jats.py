"""JATS, the XML of PubMed Central, PLOS, eLife and most other publishers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from nutgraf.core.documents import BibliographyEntry, Document, Paper
from nutgraf.errors import InputError
from nutgraf.readers.markup import parse_xml, text_of
from nutgraf.readers.outline import Block, parts
from nutgraf.readers.source import Source
from nutgraf.text.citations import FORMULA

_NOT_PROSE = frozenset(
    """boxed-text caption code fig fig-group fn graphic label media object-id preformat ref-list
    supplementary-material table-wrap table-wrap-group""".split()
)
_BLOCKS = frozenset(["p", "list", "list-item", "disp-quote", "def-item"])
# While the text is put together, a link is its target's id between two private-use characters.
_LINK = re.compile("\ue000([^\ue001]*)\ue001")
_RANGE_GAP = re.compile(r"\[?\d+\]?\s?[–—−-]\s?")
_SUPERSCRIPTS = str.maketrans("0123456789−–-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_BARE_NUMBERS = re.compile(r"\d+(?:\s?[,–—−-]\s?\d+)*")


def read(source: Source) -> list[Document]:
    root = parse_xml(source.text())
    articles = [root] if root.tag == "article" else root.findall("article")
    if not articles:
        raise InputError("this XML is not JATS, CL-SciSumm, RSS, Atom or DUC/TAC newswire")
    return [
        _paper(article, source.name if len(articles) == 1 else f"{source.name}#{number}")
        for number, article in enumerate(articles, start=1)
    ]


def _paper(article: Any, name: str) -> Paper:
    meta = "front/article-meta"
    blocks = []
    abstracts = article.findall(f"{meta}/abstract")
    for abstract in sorted(abstracts, key=lambda a: "abstract-type" in a.attrib)[:1]:
        blocks += [Block("Abstract", 1), *(b for b in _blocks(abstract, 1) if not b.level)]
    for body in article.findall("body"):
        blocks += [Block("Body", 1)] if body.find("p") is not None else []
        blocks += _blocks(body, 1)
    references = article.xpath("back//ref | body//ref")
    sections, links = _resolve_links(parts(blocks), [ref.get("id") for ref in references])
    years = article.xpath(f"{meta}/pub-date/year/text()")
    authors = article.xpath(f"{meta}/contrib-group/contrib[@contrib-type='author']//surname")
    return Paper.from_sections(
        name,
        sections,
        title=text_of(article.find(f"{meta}/title-group/article-title")) or None,
        authors=tuple(map(text_of, authors)),
        year=min((int(year) for year in years if re.fullmatch(r"\d{4}", year)), default=None),
        doi=text_of(article.find(f"{meta}/article-id[@pub-id-type='doi']")) or None,
        bibliography=tuple(_entry(ref, links[ref.get("id")]) for ref in references),
    )


def _blocks(parent: Any, level: int) -> Iterator[Block]:
    for child in parent:
        if child.tag == "sec":
            yield Block(text_of(child.find("title")) or "Untitled", level)
            yield from _blocks(child, level + 1)
        elif child.tag in _BLOCKS:
            paragraphs = _inline(child).split("\0")
            yield from (Block(text) for text in paragraphs if not text.startswith("DOI:"))


def _inline(element: Any) -> str:
    if element.tag in _NOT_PROSE:
        return ""
    if element.tag in ("inline-formula", "disp-formula") or element.tag.endswith("}math"):
        return FORMULA if element.tag == "inline-formula" else f" {FORMULA} "
    text = (element.text or "") + "".join(_inline(child) + (child.tail or "") for child in element)
    if element.tag == "xref" and element.get("ref-type") == "bibr":
        text = f"\ue000{element.get('rid', '')}\ue001{text}"
    elif element.tag == "xref" and element.get("ref-type") == "fn":
        return ""
    raised = element.tag == "sup" or element.find("sup") is not None
    if raised and _LINK.match(text) and _BARE_NUMBERS.fullmatch(_LINK.sub("", text)):
        return f"[{text}]"  # or a superscript citation would stick to its word
    if element.tag == "sup" and re.fullmatch(r"[−–-]?\d+", text):
        return text.translate(_SUPERSCRIPTS)  # or 10⁻¹⁵ would read as a range
    return f"\0{text}\0" if element.tag in _BLOCKS else text


def _resolve_links(
    sections: list[tuple[str, str, int]], ids: list[str]
) -> tuple[list[tuple[str, str, int]], dict[str, list[int]]]:
    """Take the links out of the text, and note their offsets. [3]-[7] also links 4, 5 and 6."""
    place = {name: index for index, name in enumerate(ids)}
    links: dict[str, list[int]] = defaultdict(list)
    cleaned, offset = [], 0
    for heading, text, level in sections:
        pieces = _LINK.split(text)  # text, ids, text, ids, ..., text
        for index in range(1, len(pieces), 2):
            offset += len(pieces[index - 1])
            targets = pieces[index].split()
            if index > 1 and _RANGE_GAP.fullmatch(pieces[index - 1].removesuffix("[")):
                ends = [place.get(pieces[i].strip()) for i in (index - 2, index)]
                targets += ids[ends[0] : ends[1]] if None not in ends else []
            for target in targets:
                links[target].append(offset)
        offset += len(pieces[-1]) + 2
        cleaned.append((heading, "".join(pieces[::2]), level))
    return cleaned, links


def _entry(reference: Any, links: list[int]) -> BibliographyEntry:
    label = re.fullmatch(r"\W*(\d{1,4})\W*", text_of(reference.find("label")))
    pieces = reference.xpath("*[not(self::label)]//text() | .//@*[local-name()='href']")
    return BibliographyEntry(
        " ".join(" ".join(pieces).split()), int(label[1]) if label else None, tuple(links)
    )
