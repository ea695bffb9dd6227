"""What every reader is given: named bytes, and the user's options for reading them."""

import codecs
from dataclasses import dataclass

import chardet

from nutgraf.errors import InputError, OptionError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
            codecs.lookup(self.encoding or "utf-8")
        except (LookupError, UnicodeError):
            raise OptionError(f"unknown encoding '{self.encoding}'") from None


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    options: ReadOptions = ReadOptions()

    def text(self) -> str:
        """The decoded characters, line ends as saved, without a byte order mark."""
        encoding = self.options.encoding or detect_encoding(self.data)
        try:
            return self.data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(f"not {encoding} text; name its encoding with --encoding") from None


def detect_encoding(data: bytes) -> str:
    encoding = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        prefer_superset=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB
        | chardet.EncodingEra.LEGACY_ISO
        | chardet.EncodingEra.LEGACY_MAC,
    )["encoding"]
    if encoding is None:
        raise InputError("a binary file, not text or any format that nutgraf reads")
    return encoding
