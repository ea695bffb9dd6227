"""Characters, and references to them, that a parser would not take as their writer meant them."""

import re
import sys

_REFERENCE = re.compile(r"&#(?:([0-9]+)|[xX]([0-9a-fA-F]+));?")
_SURROGATES = range(0xD800, 0xE000)
_MOST_DIGITS = 8  # more than any character has; Python refuses to read a very long number
_UNKNOWN = "\ufffd"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def with_sound_characters(markup: str) -> str:
    """Markup in which every character, and every reference to one, is one that XML allows.

    Programs that count in UTF-16 write an emoji as two references, such as `&#55357;&#56832;`.
    """
    markup = _REFERENCE.sub(_character_if_unsound, markup)
    return _NOT_IN_XML.sub(" ", with_whole_characters(markup))


def with_whole_characters(text: str) -> str:
    """Two halves of a character are joined, and a half that is alone is shown as unknown."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def with_unix_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _character_if_unsound(reference: re.Match[str]) -> str:
    decimal, hexadecimal = reference.groups()
    digits = (decimal or hexadecimal).lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS:
        return _UNKNOWN
    number = int(digits, 10 if decimal else 16)
    if number > sys.maxunicode:
        return _UNKNOWN
    if number in _SURROGATES or _NOT_IN_XML.match(chr(number)):
        return chr(number)
    return reference[0]
