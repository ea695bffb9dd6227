"""Citation markers in text: `[3-7]`, `(Orrin, 2011; Vale, 2012b)`, `Orrin et al. (2011)`."""

import re

YEAR = r"(?:19|20)\d\d"
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
FORMULA = "[formula]"
"""What a reader puts in place of mathematics that it cannot give as text."""
_NAME = r"[A-ZÀ-Þ][\w'’´¨-]{1,30}"
NUMERIC = re.compile(
    r"\[\s?\d{1,3}(?:(?:\s?[,;–—−-]\s?|\]\s?[,–—−-]?\s?\[)\d{1,3}){0,60}\s?\]",
)
_AUTHOR_YEAR = re.compile(
    rf"""\b{_NAME}(?:\ (?:and|&)\ {_NAME})?(?:,?\ et\.?\ ?al\.?,?)?(?:['’]s)?
            \ ?[(\[]\ ?{YEAR}[a-z]?(?:[,;]\ ?(?:{YEAR})?[a-z]?){{0,5}}\ ?[)\]]
      | [(\[](?=[^()\[\]]{{0,200}}?[A-Z])[^()\[\]]{{0,300}}?
            [\ ,]{YEAR}[a-z]?\b[^()\[\]]{{0,300}}[)\]]
      | \b{_NAME}\ et\.?\ ?al\b\.?(?:,?\ {YEAR}[a-z]?)?
    """,
    re.VERBOSE,
)
_ANY_YEAR = re.compile(rf"\b{YEAR}")
_NUMBER_OR_RANGE = re.compile(r"(\d+)(?:\]?\s?[–—−-]\s?\[?(\d+))?")


def without_markers(text: str) -> str:
    """The text with its citation markers blanked, so that they never become terms."""
    if "[" in text:
        text = NUMERIC.sub(" ", text).replace(FORMULA, " ")
    if " et al" in text or (("(" in text or "[" in text) and _ANY_YEAR.search(text)):
        text = _AUTHOR_YEAR.sub(" ", text)
    return text


def cited_numbers(marker: str) -> set[int]:
    """The works that a numeric marker names: `[1, 3-5]` gives 1, 3, 4 and 5."""
    return {
        number
        for low, high in _NUMBER_OR_RANGE.findall(marker)
        for number in range(int(low), int(high or low) + 1)
    }


def count_cited_works(text: str) -> int:
    numbered = {n for marker in NUMERIC.findall(text) for n in cited_numbers(marker)}
    return len(numbered) + sum(len(_ANY_YEAR.findall(m)) for m in _AUTHOR_YEAR.findall(text))
