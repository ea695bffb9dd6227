"""Newswire in the SGML of DUC, TAC and TREC. It is not XML: tags go unclosed and & stands bare."""

import re

from nutgraf.errors import InputError
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.markup.fragments import TAG, unescaped
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

_TAG = re.compile(TAG)
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n\s*\n", re.IGNORECASE)
_INDENT = re.compile(r"\n(?:\t| {2,})")
_TYPESETTING = re.compile(r"&(?:Q[LCR]|UR|LR|HT|Cx\w+);")
_DATE_IN_ID = re.compile(r"(?:[A-Z]{3}(?:_ENG_)?((?:19|20)\d{6})|(?:AP|WSJ)(\d{6}))[.-]")


def read(source: Source) -> list[Document]:
    records = re.split(r"<DOC(?=[\s>])", source.text())[1:]
    if not records:
        raise InputError("no <DOC> element in the SGML")
    return [
        _document(record, source.name, number, is_alone=len(records) == 1)
        for number, record in enumerate(records, start=1)
    ]


def tagged(record: str, *tags: str) -> list[str]:
    """What each of these elements holds, in order."""
    found = []
    for match in re.finditer(rf"<({'|'.join(tags)})(?:\s[^<>]*)?>", record, re.IGNORECASE):
        end = re.compile(rf"</?{match[1]}[\s>]", re.IGNORECASE).search(record, match.end())
        found.append(record[match.end() : end.start() if end else None])
    return found


def plain(markup: str) -> str:
    text = _TYPESETTING.sub("", _TAG.sub(" ", markup)).replace("&MD;", "--")
    return " ".join(unescaped(text).split())


def _first_text(record: str, *tags: str) -> str:
    found = tagged(record, *tags)
    return plain(found[0]) if found else ""


def _document(record: str, name: str, number: int, *, is_alone: bool) -> Document:
    attribute = re.match(r'\s+id="([^"]+)"', record)
    docno = attribute[1] if attribute else _first_text(record, "DOCNO")
    body = "\n\n".join(tagged(record, "LEADPARA", "LP", "TEXT"))
    if "<P>" not in body.upper():
        body = _INDENT.sub("\n\n", body)
    paragraphs = filter(None, map(plain, _PARAGRAPH_BREAK.split(body)))
    title = _first_text(record, "HEADLINE", "HEAD", "HL")
    stamp = _first_text(record, "DATE_TIME")
    if coded := _DATE_IN_ID.match(docno):
        stamp = coded[1] or f"19{coded[2]}"
    return Document(
        id=name if is_alone else f"{name}#{docno or number}",
        text="\n\n".join(paragraphs),
        title=title or None,
        date=date_or_none(stamp),
    )
