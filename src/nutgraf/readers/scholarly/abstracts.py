"""The entries of a reference list that was exported with abstracts, as one Paper each."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nutgraf.errors import InputError, warn
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.metadata import (
    authors_and_year,
    day_in,
    doi_address,
    first_web_address,
    year_in,
)
from nutgraf.readers.notation.characters import with_unix_ends
from nutgraf.readers.outline import Block, parts, with_notes
from nutgraf.text.citations import DOI
from nutgraf.types.documents import Document, Paper, Section

_LABEL_WORDS = frozenset(
    """abstract aim analysis approach background conclusion context design discussion finding
    funding goal hypothesis implication importance interpretation intervention introduction
    limitation material measure measurement method methodology motivation objective originality
    outcome participant patient population purpose question rationale registration relevance
    result setting significance subject summary source selection extraction synthesis exposure
    criteria presentation availability amaç yöntem bulgular sonuç giriş""".split()
)
_JOINING_WORDS = frozenset(
    """and of the main primary secondary principal key study trial clinical research data search
    case authors practical social value collection systematic review gereç ve""".split()
)
# A label opens a sentence. It ends in a colon, or has a line to itself.
_MAYBE_LABEL = re.compile(
    r"(?:^|(?<=[.?!])|(?<=[.?!][)\"”]))[ \t]*([^\W\d_](?:[^\W\d_]|[ /&,'’-]){2,60}?)"
    r"(?: ?:(?!//)\s*|(?<=\S)[ \t]*\n\s*(?=[^\Wa-z]))",
    re.MULTILINE,
)
_RETRACTED = re.compile(r"\bretracted\b|\bretraction ?in\b", re.IGNORECASE)
_END_MARK = re.compile(r"\[ABSTRACT FROM [A-Z]+\]")  # EBSCO's, before its licence
_NO_ABSTRACT = re.compile(r"\W*(?:no abstract(?: is)?(?: available)?|n/?a)?\W*", re.IGNORECASE)
_CHARACTERS_SHOWN = 60  # of a title, in a warning


@dataclass(frozen=True)
class Entry:
    """One record, whatever its format. `date`, `doi` and `url` are as the file has them."""

    abstract: Sequence[Block]
    title: str = ""
    surnames: Sequence[str] = ()
    date: str = ""
    doi: str = ""
    url: str = ""
    journal: str = ""
    key: str = ""
    """What tells it from the others in its file."""
    is_bibtex: bool = False
    """Then the user cites it by its key."""
    status: str = ""
    """Its publication types or flags, which may say that it was retracted."""


def to_papers(entries: Sequence[Entry], name: str, ids: Sequence[str] = ()) -> list[Document]:
    """An entry with no abstract gives a paper with no text, and a warning."""
    papers: list[Document] = []
    lacking = []
    for number, entry in enumerate(entries, start=1):
        if _NO_ABSTRACT.fullmatch(" ".join(b.text for b in entry.abstract if not b.level)):
            title = " ".join(entry.title.split())
            lacking.append(title[:_CHARACTERS_SHOWN] or entry.key or f"entry {number}")
            entry = dataclasses.replace(entry, abstract=())
        own = f"{name}#{entry.key or number}" if len(entries) > 1 else name
        papers.append(to_paper(entry, ids[number - 1] if ids else own))
    if len(lacking) == len(papers):
        cause = "no entry has an abstract; export the references again, with abstracts"
        raise InputError(cause if entries else "no entries in the file")
    if lacking:
        first = "" if len(lacking) == 1 else "the first is "
        warn(
            f"{name}: left out {len(lacking)} of {len(entries)} entries for lack of an abstract "
            f"({first}'{lacking[0]}')"
        )
    return papers


def to_paper(entry: Entry, name: str) -> Paper:
    found = DOI.search(entry.doi)
    # A DOI from before 2005 may hold < and >, at which a search in running text stops.
    doi = entry.doi[found.start() :].split()[0].rstrip(".,;") if found else None
    surnames = tuple(filter(None, entry.surnames))
    year = year_in(entry.date)
    title = " ".join(entry.title.split()) or None
    sections = [
        (heading or "Abstract", text, level) for heading, text, level in parts(entry.abstract)
    ]
    paper = Paper.from_sections(
        name,
        sections,
        title=title,
        date=day_in(entry.date),
        source=authors_and_year(surnames, year) or entry.journal or None,
        url=doi_address(doi) or first_web_address(*entry.url.split()),
        authors=surnames,
        year=year,
        doi=doi,
        retracted=bool(_RETRACTED.search(entry.status)) or None,
        key=entry.key if entry.is_bibtex and entry.key else None,
    )
    if not paper.sections or paper.sections[0].level == 1:
        return paper
    return dataclasses.replace(paper, sections=(Section("Abstract", 0, 0), *paper.sections))


def abstract_blocks(text: str) -> list[Block]:
    """An abstract in one string, cut at labels such as "METHODS:"."""
    text, *licence = _END_MARK.split(html_text(text).strip(), maxsplit=1)
    blocks: list[Block] = []
    start = 0
    for label in _MAYBE_LABEL.finditer(text):
        # Without a colon it may be the end of a wrapped line: "Patients", then "65 or older".
        opens_a_line = text[label.start() - 1 : label.start()] in ("", "\n")
        if _is_label(label[1]) and (":" in label[0] or opens_a_line):
            blocks += _paragraphs(text[start : label.start()])
            if label[1].lower() != "abstract":
                blocks.append(heading(label[1]))
            start = label.end()
    return with_notes([*blocks, *_paragraphs(text[start:])], footnotes=(), asides=licence)


def heading(label: str) -> Block:
    """A part of a structured abstract is a subsection of the section "Abstract"."""
    return Block(label.capitalize() if label.isupper() else label, 2)


def _is_label(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    known = [word in _LABEL_WORDS or word.removesuffix("s") in _LABEL_WORDS for word in words]
    if text.isupper():
        return any(known)
    only_these = all(k or word in _JOINING_WORDS for k, word in zip(known, words, strict=True))
    return text[0].isupper() and any(known) and only_these and words[0] != "the"


def _paragraphs(text: str) -> Iterator[Block]:
    return map(Block, re.split(r"\n\s*\n", text))


def unix_lines(text: str) -> str:
    """Exports that were joined into one file keep a byte order mark at each seam, and one that
    was copied from a web page has no-break spaces in its layout."""
    return with_unix_ends(text).replace("\ufeff", "").replace("\xa0", " ")


def pubmed_address(pmid: str) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdecimal() else ""
