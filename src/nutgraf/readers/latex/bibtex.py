"""BibTeX and biblatex files, as reference managers and databases export them."""

import logging
import re
from collections.abc import Iterator

import regex
from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from nutgraf.errors import InputError, warn
from nutgraf.readers.latex.prose import BREAK, HEADING, Writer, on_one_line
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.metadata import surname_of
from nutgraf.readers.scholarly.abstracts import Entry, abstract_blocks, to_papers, unix_lines
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

# It logs each broken entry to standard error. They are reported here, with the file's name.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

# An abstract is seldom typeset, so exports leave % and $ as they are: "up 5%", "$5 to $10".
_SPECIAL = re.compile(r"\\.|\$([^$]{1,300})(?<!\\)\$|[%$]|(?<![^\s(\d])~(?= ?\d)", re.DOTALL)
_ESCAPES = {"%": r"\%", "$": r"\$", "~": r"\textasciitilde{}"}
# An "and" outside braces. bibtexparser's own splitter drops the accent that starts a name.
_AND = regex.compile(r"(?>(\{(?:[^{}]++|(?1))*+\}))(*SKIP)(*FAIL)|\s++(?:and|AND)\s+")
_SENTENCE_GAP = regex.compile(
    r"(?>(\{(?:[^{}]++|(?1))*+\}))(*SKIP)(*FAIL)|(?<=[a-z]{3}\.) (?=[A-Z][a-z])"
)
_ARXIV_ID = re.compile(r"(?i)arxiv: ?(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})")
_TWO_WORDS = re.compile(r"(?<![\\\w{])[^\W\d]{2,}\s+[^\W\d]{2,}")


def read(source: Source) -> list[Document]:
    writer = Writer()
    entries = [entry_of(key, record, writer) for key, record in records(source)]
    writer.warn_of_unknown(source.name)
    return to_papers(entries, source.name)


def records(source: Source) -> Iterator[tuple[str, dict[str, str]]]:
    """Each entry's key and fields, still in LaTeX."""
    # EndNote can export entries without a key, and people switch a field off with a %.
    text = re.sub(
        r"(?m)^([ \t]*@\w+\s*\{)(?=\s*[\w-]+\s*=)(?<!(?i:string)\{)",
        r"\1,",
        unix_lines(source.text()),
    )
    text = re.sub(r"(?m)^[ \t]*%+[ \t]*[\w-]+[ \t]*=.*,[ \t]*$", "", text)
    library = parse_string(text)
    broken = []
    found = 0
    for block in library.blocks:
        # The library sets aside an entry that repeats a key or a field, with its braces still on.
        repeats = isinstance(block, model.ParsingFailedBlock)
        entry = block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
        if isinstance(entry, model.Entry):
            found += 1
            fields = {field.key.lower(): str(field.value) for field in reversed(entry.fields)}
            if repeats:
                fields = {k: re.sub(r'(?s)\A[{"](.*)[}"]\Z', r"\1", v) for k, v in fields.items()}
            yield entry.key, fields
        elif entry is None:
            broken.append((block.start_line or 0) + 1)
    if broken and not found:
        raise InputError(f"broken BibTeX: check the braces and commas from line {broken[0]}")
    if broken:
        count = "an entry" if len(broken) == 1 else f"{len(broken)} entries, the first"
        warn(f"{source.name}: left out {count} on line {broken[0]}, for a missing brace or comma")


def entry_of(key: str, record: dict[str, str], writer: Writer) -> Entry:
    def text(latex: str) -> str:
        try:
            # The parser is slow, and most sentences have nothing for it to parse.
            spans_sentences = re.search(r"\\begin|\\[(\[]", latex)
            pieces = [latex] if spans_sentences else _SENTENCE_GAP.split(latex)[::2]
            return " ".join(writer.text(_escaped(piece)) for piece in pieces)
        except InputError:  # then it is not LaTeX, and is best left as it is
            return latex

    def verbatim(field: str) -> str:
        return re.sub(r"[\\{}]", "", record.get(field, ""))

    people = _AND.split(_unwrapped(record.get("author", "").strip()))[::2]
    abstract = re.sub(f"{BREAK}(?:{HEADING}\\d)?", "\n\n", text(record.get("abstract", "")))
    journal = record.get("journal") or record.get("journaltitle") or record.get("booktitle", "")
    return Entry(
        abstract_blocks(abstract),
        title=html_text(on_one_line(text(record.get("title", "")))),
        surnames=[
            # Braces around a whole name keep it whole: {Harbour Board}.
            name if _is_braced(person) else surname_of(name)
            for person in people
            if (name := on_one_line(text(person)))
        ],
        date=verbatim("date") or verbatim("year"),
        doi=verbatim("doi") or "".join(re.findall(r"doi\.org/\S+", verbatim("url"))[:1]),
        url=verbatim("url") or _arxiv_address(record),
        journal=on_one_line(text(journal)),
        key=key,
        is_bibtex=True,
        status=f"{verbatim('type')} {verbatim('document_type')}",
    )


def _arxiv_address(record: dict[str, str]) -> str:
    """arXiv's own export has the id as `eprint`, and Google Scholar's in the journal's name."""
    archive = record.get("archiveprefix") or record.get("eprinttype") or "arXiv"
    places = [f"{archive}:{record.get('eprint')}", record.get("journal"), record.get("note")]
    found = _ARXIV_ID.search(" ".join(filter(None, places)))
    return f"https://arxiv.org/abs/{found[1]}" if found else ""


def _is_braced(text: str) -> bool:
    return bool(re.fullmatch(r"\{(?:[^{}]|\{[^{}]*\})*\}", text))


def _unwrapped(authors: str) -> str:
    """Some exports put a second pair of braces around every field."""
    has_several_people = re.search(r",.*\sand\s.*,", authors)
    return authors[1:-1] if _is_braced(authors) and has_several_people else authors


def _escaped(latex: str) -> str:
    pieces = []
    at = 0
    while found := _SPECIAL.search(latex, at):
        pieces.append(latex[at : found.start()])
        at = found.end()
        if found[1] is None:
            pieces.append(_ESCAPES.get(found[0], found[0]))
        elif _is_between_prices(found[1], latex[at : at + 2]):
            pieces.append(r"\$")
            at = found.start() + 1  # the second sign may yet open a formula
        else:
            pieces.append(re.sub(r"(?<!\\)%", r"\\%", found[0]))
    return "".join(pieces) + latex[at:]


def _is_between_prices(text: str, following: str) -> bool:
    """Whether the text between two dollar signs is prose, and no formula."""
    if re.search(r"\\[A-Za-z]|[_^]", text):
        return False
    figures = re.match(r" ?\d", text) and re.match(r" ?\d", following)
    return bool(figures or _TWO_WORDS.search(text) or re.search(r"\d\S*\s+[^\W\d]{3}", text))
