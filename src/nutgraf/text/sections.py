"""The parts of a paper, told from its headings."""

import re
from collections.abc import Sequence
from enum import IntEnum

from nutgraf.types.documents import Document, Paper, Section


class Part(IntEnum):
    """The talk's four sources of terms, and what it leaves out."""

    ABSTRACT = 0
    RESULTS = 1
    OTHER = 2
    CITANCE = 3
    DROPPED = 4


NUMBERING = re.compile(r"\s*(?:(\d{1,2}(?:\.\d{1,2}){0,3})\.?|[IVX]{1,4}\.)\s+")
BIBLIOGRAPHY = re.compile(
    r"(?:references?(?: and notes| cited| list)?|bibliography|(?:literature|works) cited"
    r"|kaynak(?:ça|lar))\W*\Z",
    re.IGNORECASE,
)
# Headings that readers give to text which they keep, but which is not to be summarized.
FRONT_MATTER = "Front matter"
FOOTNOTES = "Footnotes"
ASIDES = "Set apart"
TABLE = "Data table"  # a colon and the table's caption may follow
RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT) ?[.:—–-] ?(?=\w)")
RUN_IN_LABEL = re.compile(
    r"(?i:(?:background|objectives?|aims?|purpose|context|importance|introduction|motivation|design"
    r"|(?:materials and )?method(?:s|ology)?|settings?|participants|patients|interventions?"
    r"|(?:main |principal )?(?:outcomes?(?: measures)?|results?|findings)|measures|conclusions?"
    r"|interpretation|significance|relevance|discussion|summary|abstract)"
    r"(?:(?: and |/|, )(?=\w))?){1,3}"
    r"(?:\s?[:—–]\s*|\s+(?=(?:We|The|In|Our|This|To|A|An|Of)\s[a-z\d]))(?=[A-Z\d])"
)
"""A heading that shares its line with the first sentence, as in a structured abstract."""
_USUAL = re.compile(
    r"abstract|introduction|background|related work|(?:materials and )?method(?:s|ology)?"
    r"|experiments?|evaluation|results(?: and discussion)?|discussion|acknowledge?ments?"
    r"|conclusions?(?: and future work)?|appendix(?: \w)?|özet|giriş|yöntem|bulgular|sonuç"
    r"|(?:funding|ethics|(?:data|code) availability|conflicts? of interests?"
    r"|authors?['’]? contributions?|(?:declaration of )?competing interests?|publisher['’]s note)"
    r"(?: statement)?",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(r"(?:abstract|özet|öz)\W*\Z", re.IGNORECASE)
_DROPPED = re.compile(
    rf"""acknowledge?ments?\b | {re.escape(FRONT_MATTER)} | {re.escape(ASIDES)}\Z
      | (?:(?:declarations?|disclosures?|statements?)\ of\ (?:potential\ )?)?
        (?:competing|conflicting|conflicts?\ of)\ (?:financial\ )?interests?
      | (?:credit\ )?author(?:ship|s|['’]s|s['’])?\ (?:contributions?|information|details|notes?)
      | supp(?:orting|lementa(?:ry|l))\ (?:materials?|information|data|files?)
      | (?:data|code|materials?|software)(?:,?\ (?:and\ )?(?:data|code|materials?|software))*
        \ (?:availability|accessibility|sharing\ statement)
      | availability\ of\ (?:supporting\ )?(?:data|code|materials)
      | (?:ethics|ethical)\ (?:statement|approval|declarations?|clearance|standards)
      | compliance\ with\ ethic | institutional\ review\ board | role\ of\ the\ (?:fund|sponsor)
      | consent\ (?:for|to)\ (?:publi|participat) | publisher['’]?s?['’]?\ note
      | declaration\ of\ (?:interests?|generative)
      | (?: (?:sources?\ of\ )?funding(?:\ (?:sources?|information|and\ \w+))?
          | financial\ (?:support|disclosures?) | grant\ (?:support|information)
          | (?:statements\ and\ )?declarations? | disclosures? | disclaimer | ethics | contributors
          | (?:informed|patient)\ consent | (?:list\ of\ )?abbreviations | key\ ?words
          | (?:foot|end)notes | additional\ (?:information|files) | about\ the\ authors?
          | corresponding\ authors? | correspondence | orcid(?:\ ids?)? | copyright | open\ access
          | rights\ and\ permissions | (?:provenance\ and\ )?peer\ review\ information
          | provenance\ and\ peer\ review | trial\ registration | credit\ author
          | teşekkür(?:ler)? | çıkar\ çatışması | yazar(?:ların)?\ katkı\w*
          | etik\ (?:kurul\ )?onay\w* | finansal\ destek | anahtar\ (?:kelime|sözcük)ler
        ) (?:\ statements?|\ beyanı)? \W*\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_RESULTS = re.compile(
    r"\b(?:results?|findings|experiment(?:s|al|ation)?|evaluations?|bulgular)\b", re.IGNORECASE
)
_INTRODUCTION = re.compile(r"\b(?:introduction|background|motivation|giriş)\b", re.IGNORECASE)
_CONCLUSION = re.compile(r"\b(?:conclu\w+|discussion|summary|sonuç\w*)\b", re.IGNORECASE)


def bare(heading: str) -> str:
    """A heading without its number."""
    numbering = NUMBERING.match(heading)
    return (heading[numbering.end() :] if numbering else heading).strip()


def is_bibliography(heading: str) -> bool:
    return bool(BIBLIOGRAPHY.match(bare(heading)))


def is_notes(heading: str) -> bool:
    return bare(heading).lower() in ("footnotes", "endnotes")


def is_table_heading(heading: str) -> bool:
    return heading.partition(": ")[0] == TABLE


def is_introduction(heading: str) -> bool:
    return bool(_INTRODUCTION.search(heading))


def is_conclusion(heading: str) -> bool:
    return bool(_CONCLUSION.search(heading))


def classify(sections: Sequence[Section]) -> list[Part]:
    """Each section's part. A subsection is what its section is, unless that says nothing."""
    parts: list[Part] = []
    enclosing: list[tuple[int, Part]] = []
    for index, section in enumerate(sections):
        name = bare(section.heading)
        enclosing = [(level, part) for level, part in enclosing if level < section.level]
        part: Part
        if enclosing and enclosing[-1][1] is not Part.OTHER:
            part = enclosing[-1][1]
        elif _ABSTRACT.match(name) or (index < 2 and name.lower() == "summary"):
            part = Part.ABSTRACT
        elif BIBLIOGRAPHY.match(name) or _DROPPED.match(name) or is_table_heading(name):
            part = Part.DROPPED
        else:
            part = Part.RESULTS if _RESULTS.search(name) else Part.OTHER
        if name != FRONT_MATTER:  # it has no subsections, whatever level the headings start at
            enclosing.append((section.level, part))
        parts.append(part)
    return parts


def is_paper(sections: Sequence[Section]) -> bool:
    """Whether these are the headings of a research paper."""
    names = [bare(section.heading) for section in sections if not is_table_heading(section.heading)]
    if any(_ABSTRACT.match(name) for name in names):
        return len(names) > 1
    return any(map(is_introduction, names)) and any(map(BIBLIOGRAPHY.match, names))


def is_paper_document(document: Document) -> bool:
    return is_paper(document.sections) or (isinstance(document, Paper) and bool(document.doi))


def is_usual(line: str) -> bool:
    """Whether a line is one of the headings that most papers have."""
    name = bare(line).rstrip(":")
    return name[:1].isupper() and bool(_USUAL.fullmatch(name) or BIBLIOGRAPHY.match(name))


def is_numbered_heading(line: str) -> bool:
    name = bare(line)
    short = len(name.split()) <= 10 and not name.endswith((".", ",", ";"))
    opens_a_title = name[:1].isupper() and bool(re.match(r"\w[^\W\d]|A [A-Z]", name))
    return short and name != line.strip() and opens_a_title


def level_of(heading: str) -> int:
    """2 for "4.1 Features"."""
    numbering = NUMBERING.match(heading)
    return 1 + (numbering[1] or "").count(".") if numbering else 1
