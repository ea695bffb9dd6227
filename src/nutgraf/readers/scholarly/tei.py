"""TEI as GROBID writes it for a paper's PDF."""

import re
from collections.abc import Iterator
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.markup.trees import parse_xml, strip_namespaces, text_inside, text_of
from nutgraf.readers.metadata import (
    authors_and_year,
    day_in,
    doi_address,
    first_web_address,
    year_in,
)
from nutgraf.readers.notation import scripts
from nutgraf.readers.outline import Block, parts, with_notes
from nutgraf.readers.scholarly.links import BARE_NUMBERS, LINK, linked, resolve_links
from nutgraf.readers.source import Source
from nutgraf.text.citations import FORMULA
from nutgraf.types.documents import BibliographyEntry, Document, Paper

_NOT_PROSE = frozenset("del figure fw label listBibl note table".split())
_BLOCKS = frozenset("ab item list lg p".split())
_OPEN_BRACKET = re.compile(r"[\[(][^\])]*\Z|\b[Rr]efs?\.? ?\Z")
_SENTENCE_END = re.compile(r"[.?!][)\"”]?\s*\Z")
_ENDING = 10  # characters, which hold a stop and any quote marks after it
_BRACKET_REACH = 40  # characters, from an opening bracket to a citation in it


def read(source: Source) -> list[Document]:
    root = parse_xml(source.text())
    strip_namespaces(root)
    papers = list(root.iter("TEI"))
    if not papers:
        raise InputError("this XML is not TEI")
    return [
        _paper(paper, source.name if len(papers) == 1 else f"{source.name}#{number}")
        for number, paper in enumerate(papers, start=1)
    ]


def _paper(tei: Any, name: str) -> Paper:
    references = tei.xpath("text//listBibl/*[self::biblStruct or self::bibl]")
    ids = [reference.xpath("string(@xml:id)") for reference in references]
    labels = _labels(tei, ids)
    _bracket_raised_citations(tei)
    blocks = []
    for abstract in tei.xpath("teiHeader/profileDesc/abstract[normalize-space()]"):
        found = list(_blocks(abstract, 1)) or [Block(_text(abstract))]
        blocks += [Block("Abstract", 1), *found]
    # GROBID files as an annex whatever follows the references, which may be the methods.
    for part in tei.xpath("text/body | text/back/div[@type='annex']"):
        found = list(_blocks(part, 0))
        if found and not found[0].level:
            blocks.append(Block("Body" if part.tag == "body" else "Appendix", 1))
        blocks += found
    notes = map(_text, tei.xpath("text//note[@place='foot']"))
    asides = map(_text, tei.xpath("text//figDesc | text/back/div[not(@type='annex')]//p"))
    blocks = with_notes(_rejoined(blocks), notes, asides)
    sections, links = resolve_links(parts(blocks), ids)
    about = "teiHeader/fileDesc"
    authors = tei.xpath(f"{about}/sourceDesc/biblStruct/*/author//surname")
    surnames = tuple(filter(None, map(text_of, authors)))
    dates = map(_when, tei.xpath(f"{about}/publicationStmt/date | {about}//imprint/date"))
    date = next(filter(year_in, dates), "")
    doi = text_of(tei.find(f"{about}/sourceDesc//idno[@type='DOI']")) or None
    journal = text_of(tei.find(f"{about}//monogr/title"))
    return Paper.from_sections(
        name,
        sections,
        title=text_of(tei.find(f"{about}/titleStmt/title")) or None,
        date=day_in(date),
        source=authors_and_year(surnames, year_in(date)) or journal or None,
        url=doi_address(doi) or first_web_address(name),
        authors=surnames,
        year=year_in(date),
        doi=doi,
        bibliography=tuple(
            BibliographyEntry(_reference(reference), labels.get(key), tuple(links[key]))
            for key, reference in zip(ids, references, strict=True)
        ),
    )


def _when(date: Any) -> str:
    return date.get("when") or text_of(date)


def _blocks(parent: Any, level: int) -> Iterator[Block]:
    for child in parent:
        if child.tag == "div":
            yield from _blocks(child, level + 1)
        elif child.tag == "head":
            # GROBID does not nest sections. Their numbers tell: n="2.1".
            depth = len(re.findall(r"\w+", child.get("n", "")))
            title = LINK.sub("", _text(child))
            yield Block(title, max(level, depth, 1))
        else:
            yield from map(Block, scripts.settled(_inline(child), cites=True).split("\0"))
        if (child.tail or "").strip():
            yield Block(child.tail)


def _rejoined(blocks: list[Block]) -> list[Block]:
    """GROBID ends a paragraph at a displayed formula or a figure, even in mid-sentence."""
    joined: list[Block] = []
    for block in blocks:
        text = block.text.strip()
        goes_on = not block.level and (text == FORMULA or text[:1].islower())
        last = joined[-1] if joined else Block("", 1)
        if goes_on and not last.level and not _SENTENCE_END.search(last.text[-_ENDING:]):
            joined[-1] = Block(f"{last.text} {text}")
        elif text and text != FORMULA:
            joined.append(block)
    return joined


def _text(element: Any) -> str:
    return scripts.settled(text_inside(element, _inline)).replace("\0", " ")


def _inline(element: Any) -> str:
    tag = element.tag
    kind = element.get("type")
    look = element.get("rend", "")
    if tag in _NOT_PROSE or (tag, kind) == ("ref", "foot"):
        return ""
    if tag == "formula":  # its characters in the PDF's order, without their layout
        return FORMULA
    text = text_inside(element, _inline)
    if (tag, kind) == ("ref", "bibr"):
        return linked(element.get("target", "").replace("#", ""), scripts.WRAPPED.sub(r"\2", text))
    if "sup" in look and not LINK.search(text):
        return scripts.raised(text)
    if "sub" in look and not LINK.search(text):
        return scripts.lowered(text)
    if tag in ("s", "l") or (tag == "lb" and element.get("break") != "no"):
        return f"{text} "  # GROBID puts no space between sentences
    return f"\0{text}\0" if tag in _BLOCKS else text


def _bracket_raised_citations(tei: Any) -> None:
    """GROBID gives a raised citation as bare digits, which would read as a quantity."""
    runs: list[list[Any]] = []
    for ref in tei.iterfind(".//ref[@type='bibr']"):
        previous = ref.getprevious()
        if runs and previous is runs[-1][-1] and not (previous.tail or "").strip(" ,–-"):
            runs[-1].append(ref)
        else:
            runs.append([ref])
    for run in runs:
        previous = run[0].getprevious()
        before = (run[0].getparent().text if previous is None else previous.tail) or ""
        bare = all(BARE_NUMBERS.fullmatch(text_of(ref).strip(" ,")) for ref in run)
        if bare and not _OPEN_BRACKET.search(before[-_BRACKET_REACH:]) and not len(run[-1]):
            run[0].text = f"[{run[0].text or ''}"
            run[-1].text = re.sub(r"(?=[\s,]*\Z)", "]", run[-1].text, count=1)


def _labels(tei: Any, ids: list[str]) -> dict[str, int]:
    """TEI keeps no entry's number, so it is taken from the citations that link to the entry."""
    labels = {}
    for ref in tei.iterfind(".//ref[@type='bibr'][@target]"):
        if number := re.fullmatch(r"\W*(\d{1,3})\W*", text_of(ref)):
            labels[ref.get("target").lstrip("#")] = int(number[1])
    places = {key: place for place, key in enumerate(ids, start=1)}
    return places if labels and labels.items() <= places.items() else labels


def _reference(entry: Any) -> str:
    """As it was printed if GROBID kept that, or else put together from its fields."""
    dois = [text_of(doi) for doi in entry.iterfind(".//idno[@type='DOI']")]
    printed = text_of(entry if entry.tag == "bibl" else entry.find("note[@type='raw_reference']"))
    if printed:
        return " ".join([printed, *(doi for doi in dois if doi not in printed)])
    fields = [
        ", ".join(map(text_of, entry.iterfind(".//author//surname"))),
        *(_when(date)[:4] for date in entry.iterfind(".//imprint/date")),
        *map(text_of, entry.iter("title")),
        *dois,
    ]
    return ". ".join(filter(None, fields))
