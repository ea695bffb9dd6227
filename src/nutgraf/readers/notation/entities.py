"""Named entities, such as &alpha;. They belong to a DTD, and no DTD is ever loaded."""

import re
import unicodedata
from html.entities import html5

from nutgraf.text.citations import FORMULA

_ENTITY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt);)([A-Za-z_][\w.-]*);", re.DOTALL
)
_NOT_BUILT_IN = re.compile(r"&(?!#|amp;|lt;|gt;)")
_DECLARED_WITH_ITS_TEXT = re.compile(r"<!ENTITY\s+([\w.-]+)\s+[\"']")
_INCLUSION = re.compile(r"%[\w.-]+;(?=\s*(?:<!|\]\s*>|%))")  # of a file of entities, in a DOCTYPE
# HTML has all the ISO sets that JATS uses but the Greek ones, where alpha is &agr;.
_GREEK = dict(
    zip(
        "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split(),
        "αβγδεζηθικλμνξοπρςστυφχψω",
        strict=True,
    )
)
_ACCENTS = {"": "", "ac": "\u0301", "di": "\u0308", "dia": "\u0308\u0301"}
_GREEK_NAME = re.compile(f"({'|'.join(_GREEK)})(ac|dia|di|)gr", re.IGNORECASE)


def with_numeric_entities(xml: str) -> str:
    """The parser knows these. It also expands those that the file itself spells out."""
    if not _NOT_BUILT_IN.search(xml) and "<!ENTITY" not in xml:
        return xml
    declared = set(_DECLARED_WITH_ITS_TEXT.findall(xml))

    def numeric(match: re.Match[str]) -> str:
        if match[1] is None or match[1] in declared:
            return match[0]
        return "".join(f"&#{ord(character)};" for character in _characters(match[1]))

    if "<!ENTITY %" in xml:
        xml = _INCLUSION.sub("", xml)
    return _ENTITY.sub(numeric, xml)


def _characters(name: str) -> str:
    if greek := _GREEK_NAME.fullmatch(name):
        letter = _GREEK[greek[1].lower()] + _ACCENTS[greek[2].lower()]
        return unicodedata.normalize("NFC", letter.upper() if name[0].isupper() else letter)
    return html5.get(f"{name.removeprefix('b.')};", FORMULA)  # b. is for bold
