"""What PubMed saves in its "Abstract (text)" format: paragraphs in a fixed order, with no tags."""

import re

from nutgraf.errors import warn
from nutgraf.readers.metadata import surname_of
from nutgraf.readers.scholarly.abstracts import (
    Entry,
    abstract_blocks,
    pubmed_address,
    to_papers,
    unix_lines,
)
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

_IDS = re.compile(r"(?:DOI: (\S+) ?)?(?:PMCID: \S+ ?)?PMID: (\d+)")
_JOURNAL = re.compile(r"(.{2,200}?)\. ((?:1[89]|20)\d\d(?:[ ;:.].*)?)")
_NUMBER = re.compile(r"\A\d+[.:] ")
_NOTE = re.compile(
    r"Author information:|Collaborators:|Conflict of interest statement:|\[Article in "
    r"|RETRACTED ARTICLE|In: .*\b\d{4}\b"
    r"|(?:Comment|Erratum|Update|Retraction|Expression of [Cc]oncern|Republished|Reprint"
    r"|Corrected and republished|Summary for patients) (?:in|on|of|for|from):"
)
_ABOVE_A_LIST = re.compile(r"\A(\w[\w ]{3,30} (?:in|on|of|for|from)) *\n")
_AUTHOR = re.compile(r"[^,;:]{2,60} [^\Wa-z\d]{1,4}(?: Jr| Sr| \d\w\w)?")
_CHARACTERS_SHOWN = 60  # in a warning
_LONGEST_NAME = 5  # words, with particles and initials
_LONGEST_GROUP = 15  # words, in the name of a group that is the author


def read(source: Source) -> list[Document]:
    records: list[list[str]] = [[]]
    ended = False
    for block in re.split(r"\n\s*\n", unix_lines(source.text()).strip()):
        paragraph = " ".join(_ABOVE_A_LIST.sub(r"\1: ", block).split())
        opens = _NUMBER.match(paragraph) or _JOURNAL.fullmatch(paragraph)
        if ended and opens and not _NOTE.match(paragraph):
            records.append([])
            ended = False
        if not ended:
            records[-1].append(paragraph)
            ended = bool(_IDS.match(paragraph))
        elif not _NOTE.match(paragraph):
            shown = paragraph[:_CHARACTERS_SHOWN]
            warn(f"{source.name}: left out text that is in no entry ('{shown}')")
    return to_papers([_entry(record) for record in records], source.name)


def _entry(record: list[str]) -> Entry:
    ids = _IDS.match(record[-1])
    doi, pmid = ids.groups("") if ids else ("", "")
    after_first = record[1:-1] if ids else record[1:]
    paragraphs = [_NUMBER.sub("", record[0]), *after_first]
    rest = [paragraph for paragraph in paragraphs if not _NOTE.match(paragraph)]
    # A book's chapter has no journal above its title, and names its book after the authors.
    journal = _JOURNAL.fullmatch(rest[0]) if rest else None
    if journal:
        rest.pop(0)
    title = rest.pop(0) if rest else ""
    surnames = _surnames(rest[0]) if rest else []
    if surnames:
        rest.pop(0)
    return Entry(
        abstract_blocks("\n\n".join(rest)),
        title=title.removesuffix("."),
        surnames=surnames,
        date=journal[2] if journal else "".join(p for p in paragraphs if p.startswith("In: ")),
        doi=doi,
        url=pubmed_address(pmid),
        journal=journal[1] if journal else "",
        key=pmid,
        status=" ".join(found[0] for found in map(_NOTE.match, paragraphs) if found),
    )


def _surnames(paragraph: str) -> list[str]:
    """From "Vale IM(1), Orrin T(2); Levee Study Group.", and none from a paragraph of prose."""
    listed = re.sub(r"\((?:\d+|#)\)", "", paragraph).removesuffix(".")
    names = re.split(r"[,;] ", listed)
    people = [
        name for name in names if _AUTHOR.fullmatch(name) and len(name.split()) <= _LONGEST_NAME
    ]
    if 2 * len(people) >= len(names):
        return [surname_of(name) for name in people]
    words = [word for word in listed.split() if len(word) > 4]
    is_a_group = len(words) < _LONGEST_GROUP and not any(word.islower() for word in words)
    return [listed] if is_a_group else []
