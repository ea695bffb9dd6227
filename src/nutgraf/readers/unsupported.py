"""The formats that nutgraf does not read, so that a refusal can name the one that it was given."""

import io
import re
import zipfile
from typing import NamedTuple

from nutgraf.errors import InputError


class _Format(NamedTuple):
    name: str
    advice: str
    suffixes: tuple[str, ...] = ()
    """Those that are only ever used for it."""
    signature: bytes | None = None
    """A pattern for how its files start."""
    member: str | None = None
    """If its files are ZIP archives, the name of a file that only they hold."""


_AS_DOCX = "save it as DOCX"
_AS_CSV = "save it as CSV"
_AS_PDF = "save it as PDF"
_AS_TEXT = "convert it to text or HTML"
_UNPACK = "unpack it, and name the folder"
_OPEN_DOCUMENT = rb"PK\x03\x04.{26}mimetype.{0,60}?application/vnd\.oasis\.opendocument\."
_COMPOUND_FILE = rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP = b"PK\x03\x04"
_WORD_MEMBER = "word/"
_HEAD = 512  # bytes, in which every signature lies

_FORMATS = (
    _Format("Word 97 (.doc) files", _AS_DOCX, (".doc",)),
    _Format("OpenDocument (ODT) files", _AS_DOCX, (".odt",), _OPEN_DOCUMENT + b"text"),
    _Format("RTF files", _AS_DOCX, (".rtf",), rb"\{\\rtf1"),
    _Format("Excel 97 (.xls) files", _AS_CSV, (".xls",)),
    _Format("Excel (XLSX) files", _AS_CSV, (".xlsx", ".xlsm"), member="xl/workbook.xml"),
    _Format("OpenDocument (ODS) files", _AS_CSV, (".ods",), _OPEN_DOCUMENT + b"spreadsheet"),
    _Format("PowerPoint 97 (.ppt) files", _AS_PDF, (".ppt",)),
    _Format("PowerPoint (PPTX) files", _AS_PDF, (".pptx", ".ppsx"), member="ppt/presentation.xml"),
    _Format("OpenDocument (ODP) files", _AS_PDF, (".odp",), _OPEN_DOCUMENT + b"presentation"),
    _Format("Pages, Numbers or Keynote files", _AS_PDF, member="Index/Document.iwa"),
    _Format("EPUB books", _AS_TEXT, (".epub",), member="META-INF/container.xml"),
    _Format("Kindle (MOBI) books", _AS_TEXT, (".mobi", ".azw3"), rb".{60}BOOKMOBI"),
    _Format("Safari's web archives", "save the page as HTML", (".webarchive",)),
    _Format("Outlook's mailboxes (PST)", "export it as mbox", (".pst", ".ost"), rb"!BDN.{4}S[MO]"),
    _Format("tar archives", _UNPACK, (".tar", ".tgz"), rb".{257}ustar(?:\x00|  \x00)"),
    _Format("7z archives", _UNPACK, (".7z",), rb"7z\xbc\xaf\x27\x1c"),
    _Format("RAR archives", _UNPACK, (".rar",), rb"Rar!\x1a\x07"),
    _Format("bzip2 files", "decompress it", (".bz2",), rb"BZh\d1AY&SY"),
    _Format("xz files", "decompress it", (".xz",), rb"\xfd7zXZ\x00"),
    _Format("Zstandard files", "decompress it", (".zst",), rb"\x28\xb5\x2f\xfd"),
    _Format("Parquet files", "save the rows as JSON Lines or CSV", (".parquet",), rb"PAR1\x15"),
    _Format("SQLite databases", "export the rows as CSV", (), rb"SQLite format 3\x00"),
    _Format("images", "a scan needs OCR first", (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff")),
    _Format("sound or video", "transcribe it first", (".mp3", ".m4a", ".wav", ".mp4", ".mov")),
)
_ANY_ZIP = _Format("ZIP archives", _UNPACK)
_OUTLOOK = _Format("Outlook's .msg files", "save it as .eml")
_OLD_OFFICE = _Format("Office 97 files or encrypted ones", "save it as DOCX, CSV or PDF")


def refuse_unsupported(suffix: str, data: bytes) -> None:
    if found := _format(suffix, data):
        raise InputError(f"nutgraf does not read {found.name}; {found.advice}")


def _format(suffix: str, data: bytes) -> _Format | None:
    members = _members(data) if data.startswith(_ZIP) else []
    for known in _FORMATS:
        is_signed = known.signature and re.match(known.signature, data[:_HEAD], re.DOTALL)
        if suffix in known.suffixes or is_signed or known.member in members:
            return known
    is_word = any(member.startswith(_WORD_MEMBER) for member in members)
    if is_word or (suffix == ".docx" and not members):
        return None  # the Word reader reads it, or says that it is damaged or encrypted
    if data.startswith(_ZIP) or suffix == ".zip":
        return _ANY_ZIP
    if re.match(_COMPOUND_FILE, data):
        return _OUTLOOK if suffix == ".msg" else _OLD_OFFICE
    return None


def _members(data: bytes) -> list[str]:
    """The names in a ZIP archive, or none if it is damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return []
