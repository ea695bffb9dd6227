"""A citance as the model of roles reads it: with the citation of this paper told from the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from nutgraf.text.citations import YEAR, count_cited_works, markers
from nutgraf.text.languages import Language
from nutgraf.types.documents import Citance, Document, Paper

CITED, OTHER = "CITED", "OTHER"
_FIRST_AUTHOR = re.compile(
    rf"([A-Z][\w'’-]+)(?: (?:and|&) [A-Z][\w-]+| et\.? ?al\.?)?[ ,]*[(\[]? ?{YEAR}"
)
_TOKEN = re.compile(r"e\.g|n't|\w+(?:-\w+)*|[,;:%=]|(?<![A-Z])(?<!\bal)\.(?=\s?[A-Z])")
_NOT = re.compile(r"n(?:['’]|\? )t\b")
_LONGEST = 1000  # characters; the patterns' cost grows faster than the text
_NEAR = 4


def first_author(paper: Document, citances: Sequence[Citance]) -> str | None:
    """As the paper gives it, or else the name that its citances cite most."""
    if isinstance(paper, Paper) and paper.authors:
        return paper.authors[0]
    cited = Counter(
        name for c in citances for name in dict.fromkeys(_FIRST_AUTHOR.findall(c.text[:_LONGEST]))
    )
    return next((name for name, count in cited.most_common(1) if 4 * count > len(citances)), None)


def own_citations(text: str, author: str | None, at: int | None) -> list[tuple[int, int]]:
    """The spans that cite this paper. If nothing says which they are, the first citation."""
    spans = markers(text)
    if at is not None and (known := [span for span in spans if span[0] - 12 <= at < span[1]]):
        return known[-1:] if known[-1][0] <= at else known[:1]
    if at is not None:
        return [(at, at)]
    if author and author in text:
        named = [span for span in spans if author in text[span[0] : span[1]]]
        start = text.index(author)
        return named or [(start, start + len(author))]
    return spans[:1]


def masked(text: str, own: Sequence[tuple[int, int]]) -> str:
    """The words in lower case, with a space around each, and CITED or OTHER for each citation."""
    others = [(a, b) for a, b in markers(text) if not any(a < d and c < b for c, d in own)]
    words: list[str] = []
    end = 0
    for start, stop in [*sorted({*own, *others}), (len(text), len(text))]:
        words += map(str.lower, _TOKEN.findall(_NOT.sub(" n't", text[end:start])))
        words.append(CITED if (start, stop) in own else OTHER)
        end = stop
    return f" {' '.join(words[:-1])} "[:_LONGEST]


@cache
def _patterns(language: Language) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in language.citing_cues.items()}


def features(text: str, own: Sequence[tuple[int, int]], language: Language) -> list[str]:
    """What is true of a citance: its cues, its form, and which words stand where."""
    plain = masked(text, own)
    words = plain.split()
    found = [f"cue:{name}" for name, cue in _patterns(language).items() if cue.search(plain)]
    found += [f"form:{name}" for name in _form(text, own, words)]
    at = words.index(CITED) if CITED in words else 0
    stems = [language.stem(word) if word.islower() else word for word in words]
    places = {
        "first": stems[:1],
        "just_before": stems[max(0, at - 1) : at],
        "before": stems[max(0, at - _NEAR) : at],
        "just_after": stems[at + 1 : at + 2],
        "later": stems[at + 1 :],
        "any": stems,
    }
    found += [f"{place}:{stem}" for place, listed in places.items() for stem in listed]
    return list(dict.fromkeys(found))


def _form(text: str, own: Sequence[tuple[int, int]], words: list[str]) -> list[str]:
    works, at = count_cited_works(text), words.index(CITED) if CITED in words else -1
    named = bool(own) and text[own[0][0] : own[0][0] + 1].isalpha()
    symbols = sum(not word[0].isalpha() and word != "," for word in words)
    facts = {
        "named": named,
        "subject": named and 0 <= at < 4,
        "opens": at == 0,
        "closes": at == len(words) - 1,
        "two_works": works > 1,
        "three_works": works > 2,
        "four_works": works > 3,
        "other_first": OTHER in words[: max(at, 0)],
        "very_short": len(words) < 9,
        "short": len(words) < 15,
        "long": len(words) > 35,
        "very_long": len(words) > 50,
        "no_capital": not text.lstrip("([ ")[:1].isupper(),
        "unbalanced": text.count("(") != text.count(")"),
        "some_symbols": symbols > 1,
        "many_symbols": symbols > 4,
    }
    return [name for name, holds in facts.items() if holds]
