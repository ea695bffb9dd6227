"""A citance as the models read it: with the citation of this paper told from the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from nutgraf.text.citations import YEAR, count_cited_works, markers
from nutgraf.text.languages import Language
from nutgraf.types.documents import Citance, Document, Paper

Span: TypeAlias = tuple[int, int]

CITED = "CITED"  # stands for the citation of this paper
OTHER = "OTHER"  # and for any other
_FIRST_AUTHOR = re.compile(
    rf"([A-Z][\w'’-]+)(?: (?:and|&) [A-Z][\w-]+| et\.? ?al\.?)?[ ,]*[(\[]? ?{YEAR}"
)
_TOKEN = re.compile(r"e\.g|n't|\w+(?:-\w+)*|[,;:%=]|(?<![A-Z])(?<!\bal)\.(?=\s?[A-Z])")
_NOT = re.compile(r"n(?:['’]|\? )t\b")
_MOST_CHARACTERS = 1000  # the patterns' cost grows faster than the text
_WORDS_BEFORE = 4  # the citation, which say most of its role
_LEAST_SHARE_NAMING = 1 / 4  # of the citances, for a name to be taken for the first author's
_CHARACTERS_OF_A_PREFIX = 12  # a link may start before its marker, as at the "van" of "van Dijk"


def first_author(paper: Document, citances: Sequence[Citance]) -> str | None:
    """As the paper gives it, or else the name that its citances cite most."""
    if isinstance(paper, Paper) and paper.authors:
        return paper.authors[0]
    cited: Counter[str] = Counter()
    for citance in citances:
        names = _FIRST_AUTHOR.findall(citance.text[:_MOST_CHARACTERS])
        cited.update(list(dict.fromkeys(names)))
    for name, count in cited.most_common(1):
        if count > _LEAST_SHARE_NAMING * len(citances):
            return name
    return None


def own_citations(text: str, author: str | None, at: int | None) -> list[Span]:
    """The spans that cite this paper. If nothing says which they are, the first citation."""
    spans = markers(text)
    if at is not None:
        near = [(start, end) for start, end in spans if start - _CHARACTERS_OF_A_PREFIX <= at < end]
        if not near:
            return [(at, at)]
        last_start, _ = near[-1]
        return near[-1:] if last_start <= at else near[:1]
    if author and author in text:
        named = [(start, end) for start, end in spans if author in text[start:end]]
        start = text.index(author)
        return named or [(start, start + len(author))]
    return spans[:1]


def masked(text: str, own: Sequence[Span]) -> str:
    """The words in lower case, with a space around each, and CITED or OTHER for each citation."""
    others = [span for span in markers(text) if not _overlaps(span, own)]
    words: list[str] = []
    done = 0
    for start, end in sorted({*own, *others}):
        words += _words(text[done:start])
        words.append(CITED if (start, end) in own else OTHER)
        done = end
    words += _words(text[done:])
    return f" {' '.join(words)} "[:_MOST_CHARACTERS]


def _words(text: str) -> list[str]:
    return [word.lower() for word in _TOKEN.findall(_NOT.sub(" n't", text))]


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    start, end = span
    return any(start < other_end and other_start < end for other_start, other_end in others)


@cache
def _patterns(language: Language) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in language.citing_cues.items()}


def features(text: str, own: Sequence[Span], language: Language) -> list[str]:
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
        "before": stems[max(0, at - _WORDS_BEFORE) : at],
        "just_after": stems[at + 1 : at + 2],
        "later": stems[at + 1 :],
        "any": stems,
    }
    found += [f"{place}:{stem}" for place, listed in places.items() for stem in listed]
    return list(dict.fromkeys(found))


def _form(text: str, own: Sequence[Span], words: list[str]) -> list[str]:
    works = count_cited_works(text)
    at = words.index(CITED) if CITED in words else -1
    citation_start = own[0][0] if own else len(text)
    named = text[citation_start : citation_start + 1].isalpha()
    symbols = sum(not word[0].isalpha() and word != "," for word in words)
    facts = {
        "named": named,
        "subject": named and 0 <= at < 4,
        "opens": at == 0,
        "late": at > 12,
        "very_late": at > 25,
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
