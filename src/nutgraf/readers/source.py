"""What every reader is given: named bytes, and the user's options for reading them."""

from dataclasses import dataclass
from pathlib import Path

import chardet

from nutgraf.errors import InputError, OptionError, warn

_GAP = "\ufffd"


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
    data: bytes
    options: ReadOptions = ReadOptions()
    charset: str | None = None
    """The label that a server or a mail program gave the bytes."""
    folder: Path | None = None
    """Where a local file lies. Bytes from anywhere else have none, and can name no other file."""

    def text(self) -> str:
        """The decoded characters, line ends as saved, without a byte order mark."""
        named = self.options.encoding
        encoding = named or _labelled_encoding(self.charset) or detect_encoding(self.data)
        try:
            return self.data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            if named:
                raise InputError(f"not {named} text; name its encoding with --encoding") from None
        text = self.data.decode(encoding, "replace").removeprefix("\ufeff")
        line = text.count("\n", 0, text.find(_GAP)) + 1
        warn(
            f"{self.name}: bytes that are not {encoding} are shown as {_GAP}, first on line {line}"
        )
        return text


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
    if not encoding.lower().startswith(("utf", "ascii")) and _is_damaged_utf8(data):
        return "utf-8"
    return encoding


def _is_damaged_utf8(data: bytes) -> bool:
    """One bad byte makes chardet name a legacy code page. Text that really is in one seldom
    forms a valid UTF-8 sequence."""
    text = data.decode(errors="replace")
    bad = text.count(_GAP)
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return bad > 0 and good > 2 * (bad - 1)


def _labelled_encoding(label: str | None) -> str | None:
    """As the WHATWG Encoding standard reads a label: "iso-8859-1" means Windows-1252."""
    if not label or not label.isascii() or label.lower() == "us-ascii":  # a default, not a claim
        return None
    import webencodings

    found = webencodings.lookup(label)
    # The standard leaves out some that old mail uses, such as UTF-7 and IBM 850.
    name: str = found.codec_info.name if found and found.name != "replacement" else label
    name = "gb18030" if name == "gbk" else name  # the standard's decoder for both
    return name if _is_text_encoding(name) else None


def _is_text_encoding(name: str) -> bool:
    try:
        b"a\xff".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True
