"""A LaTeX paper's bibliography, and the text that its \\cite commands stand for."""

import re
from pathlib import PurePath
from typing import NamedTuple

import regex

from nutgraf.errors import InputError, warn
from nutgraf.readers.latex import bibtex
from nutgraf.readers.latex.folder import beside, without_comments
from nutgraf.readers.latex.prose import Writer, on_one_line
from nutgraf.readers.metadata import authors_and_year, year_in
from nutgraf.readers.scholarly.links import linked
from nutgraf.readers.source import Source
from nutgraf.text.citations import FORMULA

ENVIRONMENT = re.compile(
    r"\\begin\{thebibliography\}(.*?)(?:\\end\{thebibliography\}|\Z)", re.DOTALL
)
_ITEM = regex.compile(r"\s*(?:\[((?:[^{}\]]++|(\{(?:[^{}]++|(?2))*+\}))*+)\])?\s*\{([^{}]*)\}")
_AUTHORS_AND_YEAR = re.compile(r"(.+?)[ ,]*\(?((?:1[5-9]|20)\d\d[a-z]?)")
_IN_THE_SENTENCE = ("citet", "newcite", "textcite", "citen", "citea")


class Work(NamedTuple):
    text: str
    mark: str
    """What a citation shows: a number, a label, or the authors if there is a year."""
    year: str = ""


class Bibliography:
    def __init__(self, main: Source, body: str, bib_files: list[str]) -> None:
        self.works = _listed("".join(ENVIRONMENT.findall(body)))
        # BibTeX writes the list to a .bbl file, which is all that arXiv keeps of it.
        needs_bbl = bib_files and not self.works
        if needs_bbl and (bbl := beside(main, f"{PurePath(main.name).stem}.bbl")):
            self.works = _listed("".join(ENVIRONMENT.findall(without_comments(bbl.text()))))
        self.database: dict[str, dict[str, str]] = {}
        if not self.works:
            self._load_database(main, bib_files)

    def _load_database(self, main: Source, bib_files: list[str]) -> None:
        for name in bib_files:
            if file := beside(main, f"{name.removesuffix('.bib')}.bib"):
                self.database |= dict(bibtex.records(file))
            else:
                warn(f"{main.name}: its bibliography {name} is not in the paper's folder")

    def cite(self, command: str, keys: list[str], notes: list[str]) -> str:
        for key in keys:
            if key not in self.works and key in self.database:
                self.works[key] = _from_database(key, self.database[key])
        works = [self.works.get(key, Work("", key)) for key in keys]
        return linked(" ".join(keys), _citation(command.lower(), works, notes))


def _citation(command: str, works: list[Work], notes: list[str]) -> str:
    """As natbib prints it. One note goes after the works; of two, the first goes before them."""
    before = f"{notes[-2]} " if len(notes) > 1 and notes[-2] else ""
    after = f", {notes[-1]}" if notes and notes[-1] else ""
    if not all(work.year for work in works):
        marks = ", ".join(f"{work.mark} {work.year}".strip() for work in works)
        return f"[{before}{marks}{after}]"
    if command == "citeauthor":
        return "; ".join(work.mark for work in works)
    if command in _IN_THE_SENTENCE:
        return "; ".join(f"{work.mark} ({before}{work.year}{after})" for work in works)
    years_alone = command in ("citeyear", "citeyearpar", "shortcite")
    text = "; ".join(work.year if years_alone else f"{work.mark}, {work.year}" for work in works)
    bare = command in ("citeyear", "citealp", "citealt")
    return f"{before}{text}{after}" if bare else f"({before}{text}{after})"


def _listed(environment: str) -> dict[str, Work]:
    works = {}
    number = 0
    for item in re.split(r"\\bibitem\b", environment)[1:]:
        if found := _ITEM.match(item):
            if not found[1]:  # it has no label of its own
                number += 1
            # In \citeauthoryear{all authors}{first author et al.}{year}, the first is not printed.
            label = re.sub(
                r".*\\citeauthoryear\s*(?:\{.*\}\s*(?=\{.*\}\s*\{))?", "", found[1] or ""
            )
            label = _plain(label.replace("}{", "} {")) or str(number)
            named = _AUTHORS_AND_YEAR.match(label)
            mark = named[1] if named else label
            year = named[2] if named else ""
            works[found[3].strip()] = Work(_plain(item[found.end() :]), mark, year)
    return works


def _plain(latex: str) -> str:
    """Each style has commands of its own. An entry is only searched, so they need no gap."""
    try:
        return on_one_line(Writer().text(latex).replace(FORMULA, " "))
    except InputError:
        return " ".join(re.sub(r"\\[A-Za-z]+|[{}]", "", latex).split())


def _from_database(key: str, record: dict[str, str]) -> Work:
    entry = bibtex.entry_of(key, record | {"abstract": ""}, Writer())
    year = str(year_in(entry.date) or "")
    authors = authors_and_year(entry.surnames, None)
    fields = [", ".join(entry.surnames), year, entry.title, entry.journal, entry.doi]
    text = ". ".join(filter(None, fields))
    return Work(text, authors, year) if authors and year else Work(text, key)
