"""The LaTeX source of a paper."""

import re

import regex

from nutgraf.errors import InputError, warn
from nutgraf.readers.latex import commands
from nutgraf.readers.latex.bibliography import ENVIRONMENT, Bibliography
from nutgraf.readers.latex.macros import ADVICE, Expander
from nutgraf.readers.latex.prose import BREAK, HEADING, Writer, on_one_line
from nutgraf.readers.latex.tables import data_tables
from nutgraf.readers.metadata import (
    authors_and_year,
    doi_address,
    first_web_address,
    surname_of,
    year_in,
)
from nutgraf.readers.outline import Block, parts, with_notes
from nutgraf.readers.scholarly.links import resolve_links
from nutgraf.readers.source import Source
from nutgraf.text.citations import DOI, FORMULA
from nutgraf.text.sections import FRONT_MATTER
from nutgraf.types.documents import BibliographyEntry, Document, Paper

_FRONT_MATTER = regex.compile(
    rf"\\(?:{'|'.join(commands.FRONT_MATTER)})\*?\s*(?:\[[^\]]*\])?\s*(\{{(?:[^{{}}\\]++|\\.|(?1))*+\}})"
    r"|\\begin\{abstract\}.*?\\end\{abstract\}",
    regex.DOTALL,
)
_NOT_PROSE = re.compile(
    rf"\\begin\{{((?:{'|'.join(commands.NOT_PROSE + commands.DISPLAYED)})\*?)\}}"
    r".*?(?:\\end\{\1\}|(\Z))",
    re.DOTALL,
)
_SETTING = re.compile(
    r"\\(?:[vh]skip|kern|par(?:indent|skip)|(?:item|tabcol)sep|baselineskip)"
    r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|in|cm|mm)|\\(?:looseness\s*=?|penalty)\s*-?\d+"
)
_AUTHOR_MARKS = re.compile(rf"{re.escape(FORMULA)}|\(.*?\)|\S+@\S+|[\d*∗†‡§¶⋆⁰-₟¹²³ᵃ-ᵿ]")
# A paper is refused if its unknown commands exceed both of these.
_FEW_UNKNOWN = 20
_WORDS_FOR_EACH_UNKNOWN = 10
_SHORTEST_PARAGRAPH = 40  # words; an affiliation or a date is shorter


def read(source: Source) -> list[Document]:
    expander = Expander(source)
    preamble, begins, body = expander.expand(source.text()).partition("\\begin{document}")
    if not begins:
        raise InputError("this LaTeX has no \\begin{document}; name the paper's main file")
    body = "".join(found[0] for found in _FRONT_MATTER.finditer(preamble)) + body
    if not body.endswith("\\end{document}"):
        warn(f"{source.name}: it has no \\end{{document}}, so it may be cut short")
    bibliography = Bibliography(source, body, expander.bib_files)
    body = _SETTING.sub(" ", ENVIRONMENT.sub("\n\n", body.removesuffix("\\end{document}")))
    writer = Writer(bibliography.cite)
    try:
        text = writer.text(_NOT_PROSE.sub(_left_out, body))
    except InputError as error:
        raise InputError(f"{error}; mend that, or {ADVICE}") from None
    _check_unknown(writer, words=len(text.split()))
    writer.warn_of_unknown(source.name)
    notes = [*writer.front_matter["footnote"], *writer.front_matter["footnotetext"]]
    blocks = with_notes(_blocks(text), (re.sub(f"{BREAK}|{HEADING}.", " ", n) for n in notes))
    blocks += data_tables(body, bibliography.cite)
    sections, links = resolve_links(parts(blocks), list(bibliography.works))
    front = {key: on_one_line(" ".join(texts)) for key, texts in writer.front_matter.items()}
    surnames = tuple(name for text in writer.front_matter["author"] for name in _surnames(text))
    year = year_in(front.get("year") or front.get("date", ""))
    found_doi = DOI.search(front.get("doi", ""))
    doi = found_doi[0] if found_doi else None
    entries = (
        BibliographyEntry(
            work.text, int(work.mark) if work.mark.isdecimal() else None, tuple(links[key])
        )
        for key, work in bibliography.works.items()
    )
    paper = Paper.from_sections(
        source.name,
        sections,
        title=front.get("title") or None,
        source=authors_and_year(surnames, year),
        url=doi_address(doi) or first_web_address(source.name),
        authors=surnames,
        year=year,
        doi=doi,
        bibliography=tuple(entries),
    )
    return [paper]


def _left_out(environment: re.Match[str]) -> str:
    if environment[2] is not None:
        raise InputError(f"\\begin{{{environment[1]}}} has no \\end")
    if environment[1].rstrip("*") not in commands.DISPLAYED:
        return "{}"  # a float may stand in mid-sentence, and must not leave a blank line there
    stop = re.search(r"([.,])(?:\s|\\[,;! \\]|\\label\{[^{}]*\})*\\end\{[^{}]*\}\Z", environment[0])
    return f" {{{FORMULA}}}{stop[1] if stop else ''} "


def _check_unknown(writer: Writer, words: int) -> None:
    if writer.unknown.total() > max(_FEW_UNKNOWN, words / _WORDS_FOR_EACH_UNKNOWN):
        names = writer.unknown_names()
        raise InputError(f"too much of it is in commands that are not known ({names}); {ADVICE}")


def _blocks(text: str) -> list[Block]:
    pieces = [piece.strip() for piece in text.split(BREAK) if piece.replace(FORMULA, "").strip()]
    # The outermost heading is \chapter in a thesis and \section in an article.
    has_chapters = any(
        piece[:2] == f"{HEADING}1" and piece[2:] not in commands.TITLED_ENVIRONMENTS.values()
        for piece in pieces
    )
    levels_unused = 0 if has_chapters else 1
    blocks: list[Block] = []
    is_under_heading = False
    for piece in pieces:
        if piece[0] != HEADING:
            if not is_under_heading:
                blocks.append(Block("Body", 1))
            blocks.append(Block(piece))
        elif piece[1] != "0":
            blocks.append(Block(piece[2:], max(1, int(piece[1]) - levels_unused)))
        is_under_heading = piece != f"{HEADING}0"
    # Short lines above the abstract are what the class prints there: affiliations, dates.
    first = next((i for i, block in enumerate(blocks) if i and block.level), 0)
    above_abstract = first and (blocks[0].text, blocks[first].text) == ("Body", "Abstract")
    are_short = all(len(block.text.split()) < _SHORTEST_PARAGRAPH for block in blocks[:first])
    if above_abstract and are_short:
        blocks[0] = Block(FRONT_MATTER, 1)
    return blocks


def _surnames(authors: str) -> list[str]:
    """Each \\and starts with a line of names. Affiliations follow, on lines of their own."""
    surnames = []
    for block in _AUTHOR_MARKS.sub("", authors).split(BREAK):
        lines = re.sub(r" *\n *", "\n", block.strip())
        line = re.split(r"(?<![,&])(?<!\band)\n(?!and\b)", lines)[0]
        names = re.split(r"[,;&]|\band\b|\s{3,}", line)
        surnames += [surname_of(" ".join(name.split())) for name in names if len(name.split()) > 1]
    return surnames
