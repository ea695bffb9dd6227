"""The sentences of a citing paper that cite the target."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from nutgraf.core.wording import counted
from nutgraf.errors import require_type
from nutgraf.papers.bibliography import MatchedBy, find_entries, unaccented
from nutgraf.text.citations import YEAR, cited_numbers, numeric_citations
from nutgraf.text.languages import detect_language
from nutgraf.text.sections import Part, classify, is_notes
from nutgraf.text.sentences import split_paragraphs
from nutgraf.types.documents import BibliographyEntry, Citance, Document, Paper, paper_name

_NAME = r"(?:[a-z]{2,3}\s){0,2}[A-Z][\w'’-]+"
_MANY = (
    r"(?:,?\s*et\.?\s*al\b\.?|\sand\s(?:colleagues|co-?workers)"
    rf"|(?:,\s{_NAME}){{1,5}},?\s(?:and|&)\s{_NAME})"
)
_LONGEST_NAME = 30  # characters
_ROUND_NUMERIC = re.compile(r"(?<=[\w.,] )\(\d{1,3}(?:\s?[,–−-]\s?\d{1,3}){0,30}\)")


@dataclass(frozen=True)
class Finding:
    """What one citing document says. `matched_by` is None if it does not cite the target."""

    source: str
    matched_by: MatchedBy | None
    citances: tuple[Citance, ...]
    has_bibliography: bool = True

    def __str__(self) -> str:
        if not self.has_bibliography:
            return f"{self.source}: no bibliography found"
        if self.matched_by is None:
            return f"{self.source}: does not cite the paper"
        count = len(self.citances)
        found = counted(count, "citance") if count else "listed, but not cited in its text"
        return f"{self.source}: {found} (matched by {self.matched_by})"


def find_citances(paper: Document, citing: Document) -> Finding:
    """The sentences in which `citing` cites `paper`. Both come from `nutgraf.read`."""
    for document in (paper, citing):
        require_type("each paper", document, Document, advice="take one from read()'s list")
    if not isinstance(citing, Paper) or not citing.bibliography:
        return Finding(citing.id, None, (), has_bibliography=False)
    target = paper if isinstance(paper, Paper) else Paper(paper.id, "", _title(paper))
    entries, matched_by = find_entries(target, citing)
    places = sorted(place for entry in entries for place in _places(target, entry, citing))
    if not places:
        return Finding(citing.id, matched_by, ())
    return Finding(citing.id, matched_by, tuple(_citances_at(places, citing)))


def _citances_at(places: list[int], citing: Paper) -> Iterator[Citance]:
    """The sentences of its prose that hold these places."""
    language = detect_language([citing.text])
    for section, part in zip(citing.sections, classify(citing.sections), strict=True):
        is_prose = part is not Part.DROPPED or is_notes(section.heading)
        if not is_prose or _first_within(places, section.start, section.end) is None:
            continue
        paragraphs = split_paragraphs(citing.text, language, section.start, section.end)
        for start, end in chain.from_iterable(paragraphs):
            at = _first_within(places, start, end)
            if at is not None:
                yield Citance(
                    citing.id,
                    citing.text[start:end],
                    start,
                    name=paper_name(citing),
                    cites_at=at - start,
                    title=citing.title,
                    url=citing.url,
                    authors=citing.authors,
                )


def _title(document: Document) -> str:
    return document.title or document.text.lstrip().partition("\n")[0]


def _first_within(places: list[int], start: int, end: int) -> int | None:
    index = bisect_left(places, start)
    return places[index] if index < len(places) and places[index] < end else None


def _places(target: Paper, entry: BibliographyEntry, citing: Paper) -> list[int]:
    places = list(entry.links)
    if entry.label is not None:
        # A link is sometimes missing from a range, so the numbers are read even when links exist.
        markers = numeric_citations(citing.text)
        if not markers and not places:
            markers = list(_ROUND_NUMERIC.finditer(citing.text))
        places += [marker.start() for marker in markers if entry.label in cited_numbers(marker[0])]
    return places or _author_year_places(target, entry, citing.text)


def _author_year_places(target: Paper, entry: BibliographyEntry, text: str) -> list[int]:
    listed = unaccented(entry.text)
    years = re.findall(rf"(?<![\w./–-])({YEAR})([a-z]?)\b", listed)
    if not years:
        return []
    wanted = next((year for year in years if year[1] or year[0] == str(target.year)), years[0])
    citation = re.compile(
        rf"(?<!\w)(?<![a-z] &\s){_authors_pattern(target, listed)}(?:['’]s)?,?\s*[(\[]?\s*"
        rf"({YEAR}[a-z]?\b(?:\s?[,;]\s?(?:{YEAR}[a-z]?|[a-z])\b(?!\.))*)"
    )
    plain = unaccented(text)
    return [
        match.start()
        for match in citation.finditer(plain)
        if wanted in _years(match[1]) and not _follows_a_coauthor(plain, match.start())
    ]


def _authors_pattern(target: Paper, entry: str) -> str:
    """How a citation names the authors: "Vale", "Vale and Orrin", "Vale et al."."""
    authors = [unaccented(author) for author in target.authors]
    listed = [a for a in authors if re.search(rf"\b{re.escape(a)}\b", entry, re.IGNORECASE)]
    names = [f"(?i:{re.escape(author)})" for author in listed]
    if not names:  # the target does not say who wrote it, so go by the entry
        return rf"{re.escape(_first_surname(entry))}(?:{_MANY}|\s(?:and|&)\s{_NAME})?"
    if len(names) > 2 or "et al" in entry or len(names) < len(authors) - 1:
        return names[0] + _MANY
    if len(names) == 1:
        return names[0]
    return rf"{names[0]}\s*(?:and|&|ve)\s*(?:[a-z]{{2,3}}\s){{0,2}}{names[1]}"


def _first_surname(entry: str) -> str:
    first_author = re.split(rf",| and |&|{YEAR}| [A-Z]+[., ]*\(", entry)[0]
    names: list[str] = re.findall(r"[A-Z][\w'’-]*[a-z]", first_author)
    return names[-1] if names else entry[:_LONGEST_NAME]


def _follows_a_coauthor(text: str, at: int) -> bool:
    """The Vale of "Orrin and Vale (2002)" is not that of "Vale (2002)"."""
    before = re.search(r"[A-Z][a-z]+,?\s(?:and|&)\s\Z", text[max(0, at - _LONGEST_NAME) : at])
    has_its_own = re.match(r"\S+\s(?:and|&|et)\s", text[at : at + 2 * _LONGEST_NAME])
    return bool(before) and not has_its_own


def _years(listing: str) -> set[tuple[str, str]]:
    """ "2001, 2002a,b" gives 2001, 2002a and 2002b."""
    found = set()
    year = ""
    for digits, letter in re.findall(r"(?=\w)(\d*)([a-z]?)", listing):
        year = digits or year
        found.add((year, letter))
    return found
