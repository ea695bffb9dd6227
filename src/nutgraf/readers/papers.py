"""Authors, year, DOI and bibliography, recovered from a paper whose format does not mark them."""

import dataclasses
import re
from itertools import takewhile

from nutgraf.readers.metadata import authors_and_year
from nutgraf.readers.notation.characters import with_unix_ends
from nutgraf.text import sections
from nutgraf.text.citations import DOI, FORMULA, YEAR
from nutgraf.types.documents import BibliographyEntry, Document, Paper, Section

_AFFILIATION = re.compile(
    r"[\d@{]|\b(?:univ\w+|department|dept|institut\w*|school|college|laborator\w+|labs?|cent(?:er|re)"
    r"|research|sciences?|faculty|proceedings|journal|association|inc|ltd|corp\w*|group|division"
    r"|hospital|street|avenue|road|usa|abstract|keywords|authors?|received|vol\w*)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(r"(?:[^\W\d_][\w.'’-]*\s){1,3}([^\W\d_][\w'’-]+)")
_AUTHOR_MARKS = re.compile(
    r"(?<=[^\W\d_])\d(?:,\d)*\b|\[[\d,]+\]|[*∗†‡§¹²³⁰⁴-⁹]|^(?:[Bb]y|Authors?:)\s"
)
_AFTER_A_NAME = re.compile(
    r",? (?:Jr|Sr|II|III|Ph\.?D|M\.?D|DPhil|[MB]Sc|MPH|MBBS|MBChB|PharmD|RN|FRCP"
    r"|(?:Senior |Student )?Member,? IEEE|Fellow,? IEEE)\b\.?(?=[,;]|\Z| and )"
)
# A mark that is not text, such as ♣, comes as a gap.
_BETWEEN_NAMES = re.compile(rf"[,;&·•|]|\band\b|\bve\b|{re.escape(FORMULA)}")
_LABEL = re.compile(r"^[ \t]*(?:\[(\d{1,3})\]|(\d{1,3})[.)]?(?=\s+[^\W\d]))", re.MULTILINE)
_LONGEST_FRONT_MATTER = 2500  # characters
_SHORTEST_ABSTRACT = 40  # words


def with_paper_details(document: Document) -> Document:
    """A Paper if the document has the headings of one, or a bibliography; else the document."""
    lists = [s for s in document.sections if sections.is_bibliography(s.heading)]
    if not (lists or sections.is_paper(document.sections)):
        return document
    outline = list(document.sections)
    front = ""
    if not outline[0].heading and sections.is_paper(outline):
        front = document.text[outline[0].start : outline[0].end]
        # With no Abstract heading, a paragraph up here may be the abstract itself.
        has_abstract = sections.Part.ABSTRACT in sections.classify(outline)
        longest = max(len(block.split()) for block in front.split("\n\n"))
        if has_abstract or longest < _SHORTEST_ABSTRACT:
            outline[0] = dataclasses.replace(outline[0], heading=sections.FRONT_MATTER)
    front = front[:_LONGEST_FRONT_MATTER]
    doi = DOI.search(front)
    year = document.date.year if document.date else _printed_year(front)
    authors = surnames(front, document.title or "")
    return Paper(
        id=document.id,
        text=document.text,
        title=document.title,
        date=document.date,
        sections=tuple(outline),
        source=document.source or authors_and_year(authors, year),
        url=document.url,
        published=document.published,
        authors=authors,
        year=year,
        doi=doi[0] if doi else None,
        bibliography=tuple(entry for found in lists for entry in _entries(document.text, found)),
    )


def _printed_year(front: str) -> int | None:
    found = re.search(rf"(?<![\w./-]){YEAR}\b(?![./-]\d{{3}})", front)
    return int(found[0]) if found else None


def surnames(front: str, title: str = "") -> tuple[str, ...]:
    """From the lines that hold nothing but people's names."""
    found: list[str] = []
    wrapped = ""
    for line in filter(None, map(str.strip, front.splitlines())):
        line = _AFTER_A_NAME.sub("", _AUTHOR_MARKS.sub("", line)).strip()
        if not line or line in title:
            continue
        names = [name.strip() for name in _BETWEEN_NAMES.split(f"{wrapped} {line}") if name.strip()]
        family_names = list(takewhile(bool, map(_family_name, names)))
        rest = names[len(family_names) :]
        # A list of names may break in the middle of one, or end in that of a group.
        is_a_list = len(set(family_names)) > 1 and not found
        if is_a_list or not rest:
            found += family_names
        is_cut = is_a_list and len(rest) == 1 and rest[0].istitle() and " " not in rest[0]
        wrapped = rest[0] if is_cut else ""
    return tuple(dict.fromkeys(found))


def _family_name(name: str) -> str:
    """'' unless it has the form of a person's name."""
    person = _PERSON.fullmatch(name)
    if _AFFILIATION.search(name) or not (person and name[0].isupper() and person[1][0].isupper()):
        return ""
    return person[1].title() if person[1].isupper() else person[1]


def _entries(text: str, section: Section) -> list[BibliographyEntry]:
    body = with_unix_ends(text[section.start : section.end]).strip()
    labels: list[re.Match[str]] = []
    for match in _LABEL.finditer(body):
        expected = _number(labels[-1]) + 1 if labels else 1
        # A bare number out of sequence is a wrapped volume or page.
        is_bracketed = bool(match[1])
        if is_bracketed or _number(match) == expected:
            labels.append(match)
    if labels and labels[0].start() == 0:
        ends = [label.start() for label in labels[1:]] + [len(body)]
        return [
            BibliographyEntry(" ".join(body[label.end() : end].split()), _number(label))
            for label, end in zip(labels, ends, strict=True)
        ]
    # Entries are parted by blank lines, or else by a hanging indent, or else by a full stop.
    pieces = re.split(r"\n\s*\n", body)
    if len(pieces) == 1:
        divider = r"\n(?=\S)" if "\n " in body else r"(?<!\d{4}\.)(?<=[.\d])\n"
        pieces = re.split(divider, body)
    return [BibliographyEntry(" ".join(piece.split())) for piece in pieces if piece.strip()]


def _number(label: re.Match[str]) -> int:
    return int(label[1] or label[2])
