"""What every reader is given: named bytes, and the user's options for reading them."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import chardet

from nutgraf.errors import InputError, OptionError, warn

_UNKNOWN_CHARACTER = "\ufffd"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ERAS = (
    chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
)
# A byte order mark, or the declaration at the top of XML or HTML.
_DECLARES_UTF8 = re.compile(
    rb"""\xef\xbb\xbf|\s*<.{0,1024}?(?:encoding|charset)=["']?utf-8""", re.DOTALL | re.IGNORECASE
)
# What opens a terminal's colour code. chardet takes a short text with a few for a binary file.
_TERMINAL_ESCAPE = re.compile(rb"\x1b(?=(?:\(B\x1b)?\[)")


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None

    def __post_init__(self) -> None:
        if self.encoding and not _is_text_encoding(self.encoding):
            raise OptionError(f"unknown encoding '{self.encoding}'")


@dataclass(frozen=True)
class Source:
    name: str
    """For ids and messages, so it has no password and no query."""
    data: bytes
    options: ReadOptions = ReadOptions()
    charset: str | None = None
    """The label that a server or a mail program gave the bytes."""
    folder: Path | None = None
    """Where a local file lies. Bytes from anywhere else have none, and can name no other file."""
    is_download: bool = False
    final_address: str | None = None
    """Where a download came from after any redirects. It may hold a token, so it is never shown."""

    @property
    def host(self) -> str | None:
        """The server that the bytes came from, if they came from one."""
        return urlsplit(self.name).hostname if self.is_download else None

    def text(self, *, is_json: bool = False) -> str:
        """The decoded characters, line ends as saved, without a byte order mark."""
        named = self.options.encoding
        encoding = (
            named or _labelled_encoding(self.charset) or detect_encoding(self.data, is_json=is_json)
        )
        try:
            return self.data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            if named:
                raise InputError(f"not {named} text; name its encoding with --encoding") from None
        text = self.data.decode(encoding, "replace").removeprefix("\ufeff")
        line = text.count("\n", 0, text.find(_UNKNOWN_CHARACTER)) + 1
        warn(
            f"{self.name}: bytes that are not {encoding} are shown as {_UNKNOWN_CHARACTER}, "
            f"first on line {line}"
        )
        return text


def detect_encoding(data: bytes, *, is_json: bool = False) -> str:
    """chardet's name for the encoding."""
    # Left to choose, chardet takes UTF-8 with one bad byte for an old code page.
    is_unicode = is_json or _DECLARES_UTF8.match(data)
    found = chardet.detect(
        _TERMINAL_ESCAPE.sub(b" ", data),
        max_bytes=max(1, len(data)),
        prefer_superset=False,
        encoding_era=_ERAS,
        include_encodings=_UNICODE if is_unicode else None,
        no_match_encoding="utf-8",
    )
    encoding = found["encoding"]
    if encoding is None:
        raise InputError("a binary file, not text or any format that nutgraf reads")
    return encoding


def _labelled_encoding(label: str | None) -> str | None:
    """As the WHATWG Encoding standard reads a label: "iso-8859-1" means Windows-1252."""
    if not label or not label.isascii() or label.lower() == "us-ascii":  # a default, not a claim
        return None
    import webencodings

    found = webencodings.lookup(label)
    # The standard leaves out some that old mail uses, such as UTF-7 and IBM 850.
    name: str = found.codec_info.name if found and found.name != "replacement" else label
    if name == "gbk":
        name = "gb18030"  # the standard's decoder for both
    return name if _is_text_encoding(name) else None


def _is_text_encoding(name: str) -> bool:
    try:
        b"a\xff".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True
