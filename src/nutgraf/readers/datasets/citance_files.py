"""Ready-made citances: one a line, JSON, Semantic Scholar's, or CL-SciSumm's annotation files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.datasets import semantic_scholar
from nutgraf.readers.dispatch import is_json_suffix
from nutgraf.readers.files import load, naming
from nutgraf.readers.metadata import authors_and_year
from nutgraf.readers.records.clusters import field, identifier, to_citances
from nutgraf.readers.records.json_values import parse_json_values
from nutgraf.readers.scholarly.scisumm import unescaped
from nutgraf.readers.source import ReadOptions
from nutgraf.text.layout import lines
from nutgraf.types.documents import Citance

_PAPER_SUFFIXES = (
    ".pdf",
    ".xml",
    ".nxml",
    ".md",
    ".docx",
    ".html",
    ".tex",
    ".tei",
    ".bib",
    ".ris",
    ".nbib",
)
_ANNOTATION = re.compile(
    r"Citing Article:\s*([^|]*?)(?:\.txt|\.xml)?\s*\|"
    r"[^\n]*?Citation Text:([^\n]*?)\| *Reference Offset"
)
_JSON_OPENING = re.compile(r'\s*(?:\{|\[\s*["{])')
_SENTENCE_TAG = re.compile(r"</?S\b[^>]*>")
_ANTHOLOGY_ID = re.compile(r"[A-Z](\d\d)-\d{4}")  # with the last two digits of the year
_FIRST_ANTHOLOGY_YEAR = 1960


def read_citances(path: str, options: ReadOptions) -> list[Citance]:
    with naming(path):
        if Path(path).is_dir() or Path(path).suffix.lower() in _PAPER_SUFFIXES:
            raise InputError("not a list of citing sentences; give whole papers to --cited-by")
        source, suffix = load(path, options)
        is_json = is_json_suffix(suffix)
        text = source.text(is_json=is_json)
        if is_json or _JSON_OPENING.match(text):
            values = parse_json_values(text)
            if semantic_scholar.is_response(values):
                found = semantic_scholar.citances_in(values, path)
            else:
                found = _listed(values)
        elif "Citance Number:" in text[:200]:
            found = _annotated(text)
        else:
            spans = lines(text, 0, len(text))
            found = [Citance(source.name, text[start:end], start) for start, end in spans]
    # Annotation files repeat a citance for each annotator.
    return list(dict.fromkeys(citance for citance in found if citance.text.strip()))


def _annotated(text: str) -> list[Citance]:
    citances = []
    for citing_paper, markup in _ANNOTATION.findall(text):
        said = unescaped(_SENTENCE_TAG.sub(" ", markup))
        citances.append(Citance(citing_paper, " ".join(said.split())))
    return citances


def _listed(values: list[Any]) -> list[Citance]:
    first = values[0] if values and isinstance(values[0], dict) else {}
    if "raw_text" in first:
        return list(map(_from_scisummnet, values))
    is_wrapped = len(values) == 1 and isinstance(first.get("citances"), list)
    return list(to_citances(first["citances"] if is_wrapped else values))


def _from_scisummnet(record: Any) -> Citance:
    """Its authors are "Ines, Vale | Tom, Orrin", and the ACL Anthology's id has the year."""
    if not isinstance(record, dict):
        raise InputError("each citing sentence must be an object")
    text = field(record, "clean_text", str) or field(record, "raw_text", str) or ""
    paper = identifier(record, "citance", "citing_paper_id")
    listed = field(record, "citing_paper_authors", str) or ""
    with suppress(UnicodeError):  # the release has UTF-8 that was read as Latin-1
        listed = listed.encode("latin-1").decode()
    surnames = [name.rpartition(",")[2].strip() for name in unescaped(listed).split("|")]
    authors = tuple(surname for surname in surnames if surname)
    year = None
    url = None
    if in_anthology := _ANTHOLOGY_ID.fullmatch(paper):
        year = 1900 + int(in_anthology[1])
        if year < _FIRST_ANTHOLOGY_YEAR:
            year += 100
        url = f"https://aclanthology.org/{paper}/"
    return Citance(paper, text, name=authors_and_year(authors, year), url=url, authors=authors)
