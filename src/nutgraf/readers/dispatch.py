"""Which reader a file goes to: by its extension, or else by how it starts."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from nutgraf.core.documents import Cluster, Document
from nutgraf.errors import InputError
from nutgraf.readers.source import Source

Reader = Callable[[Source], Sequence[Document] | Cluster]

_EXTENSIONS = {
    "plain": ".txt .text",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "word": ".docx",
    "feed": ".rss .atom",
    "mail": ".eml .mbox",
    "subtitles": ".vtt .srt",
    "sgml": ".sgml .sgm",
    "json_documents": ".json .jsonl .ndjson",
    "table": ".csv .tsv",
}
_BY_EXTENSION = {suffix: name for name, listed in _EXTENSIONS.items() for suffix in listed.split()}
_UNSUPPORTED = {
    ".doc": "DOCX", ".odt": "DOCX", ".rtf": "DOCX", ".xls": "CSV", ".xlsx": "CSV", ".ods": "CSV",
}  # fmt: skip
_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?!\s+html)[^>\[]*(?:\[.*?\])?\s*>)*+"
_OPENINGS = {
    "pdf": r"%PDF-",
    "word": r"PK\x03\x04",
    "sgml": rf"{_PROLOGUE}<(?:DOC|DOCSTREAM)[\s>]",
    "jats": rf"{_PROLOGUE}<(?:article[^>]*>\s*<(?:\?|front|processing)|pmc-articleset)",
    "scisumm": rf"{_PROLOGUE}<PAPER[\s>]",
    "feed": rf"{_PROLOGUE}<(?:rss|feed|rdf:RDF)[\s>]",
    "html": rf"{_PROLOGUE}(?i:<!doctype\s+html|<html|<head|<body)",
    "json_documents": r'\s*(?:\{\s*"|\[\s*\{\s*")',
    "subtitles": r"\s*(?:WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)",
    "mail": r"From \S+ +\w{3} \w{3} |(?:Return-Path|Received|Delivered-To|MIME-Version): ",
}


def reader_for(suffix: str, data: bytes) -> Reader:
    if suffix in _UNSUPPORTED:
        raise InputError(f"nutgraf does not read {suffix} files; save it as {_UNSUPPORTED[suffix]}")
    # Without a byte order mark and zero bytes, markup is ASCII in every common encoding.
    head = data[:8192].lstrip(b"\xef\xbb\xbf\xff\xfe\x00").replace(b"\x00", b"").decode("latin-1")
    shown = next(
        (n for n, opening in _OPENINGS.items() if re.match(opening, head, re.DOTALL)), None
    )
    # Servers often call a feed HTML, and subtitles are often saved as .txt.
    trusted = shown in ("pdf", "sgml", "subtitles") or (shown, suffix) == ("feed", ".html")
    name = shown if trusted else _BY_EXTENSION.get(suffix, shown)
    if name is None:
        name = "jats" if suffix in (".xml", ".nxml") else "plain"
    reader: Reader = import_module(f"nutgraf.readers.formats.{name}").read
    return reader
