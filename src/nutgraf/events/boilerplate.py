"""Boilerplate: what a source repeats across items that have nothing else in common.

It goes by evidence alone, so it serves any language and any kind of record. A text is cut into
*pieces*, which are its sentences and labels. A piece that recurs is boilerplate unless it belongs
to the subject, as the background of a running story does, or the advice in notices from one
template.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np

from nutgraf.core.csr import row_products
from nutgraf.core.grouping import grouped
from nutgraf.text.furniture import is_furniture
from nutgraf.text.languages import Language, detect_language
from nutgraf.text.sentences import split_paragraphs
from nutgraf.text.tokens import tokenize
from nutgraf.text.vectors import word_vectors
from nutgraf.types.documents import Document, Message, Paper

_AFTER_A_LABEL = re.compile(r"(?<=[:\]])\s+|(?<=：)|(?<=\s[|–—])\s+|\n(?=\w{1,20}:)")
_VARIABLE = re.compile(r"(?<!\S)\S*[\d/@]\S*")  # a count, an address or a user's name
_TITLE_SUFFIX = re.compile(r"\s[|–—·-]\s(?:(?!\s[|–—·-]\s).)+\Z")
_OWN_TITLE, _STOPS = "\0", ".!?。"
_FEWEST_FOR_A_HABIT, _MANY = 3, 5  # items
# Cosines from which items are on one subject. What very many share may be a one-subject feed's.
_RELATED, _RELATED_IF_MANY = 0.1, 0.3
_MOST_COMPARED, _CHARACTERS_COMPARED = 12, 500


class _Piece(NamedTuple):
    start: int
    end: int
    paragraph: int
    is_label: bool
    """It is only a part of what the text has as one sentence."""
    wording: str
    """In lower case, with a mark in the place of its item's title."""
    pattern: str
    """The same with a mark for each word that may vary."""


def without_boilerplate(
    documents: Sequence[Document], earlier: Sequence[Document] = ()
) -> list[Document]:
    """The documents with line breaks in the place of their boilerplate, so that offsets still hold.

    Those with the same `source`, or with none, are judged together, and so are all messages and
    all papers. `earlier` is further evidence.
    """
    by_source = grouped((_source_of(d), (d.title or "", d.text)) for d in (*documents, *earlier))
    cleaned = {}
    for source in dict.fromkeys(map(_source_of, documents)):
        items, is_feed = list(dict.fromkeys(by_source[source])), not isinstance(source, type)
        titles = _without_shared_suffix([title for title, _ in items])
        texts = _without_shared_pieces(titles, [text for _, text in items], is_feed)
        cleaned[source] = dict(zip(items, zip(titles, texts, strict=True), strict=True))
    found = (cleaned[_source_of(d)][d.title or "", d.text] for d in documents)
    return [
        replace(document, title=title or None, text=text)
        for document, (title, text) in zip(documents, found, strict=True)
    ]


def _source_of(document: Document) -> str | type | None:
    """A footer or a licence comes from the mailing list or the database, and not from the
    author."""
    return type(document) if isinstance(document, Message | Paper) else document.source


def blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The text with a line break for each character of these spans, which are in order."""
    parts, end = [], 0
    for start, stop in spans:
        parts += [text[end:start], "\n" * (stop - start)]
        end = stop
    return "".join([*parts, text[end:]])


def _is_habit(count: int, items: int) -> bool:
    return count >= max(_FEWEST_FOR_A_HABIT, items / 2)


def _without_shared_suffix(titles: list[str]) -> list[str]:
    suffixes = [found[0] if (found := _TITLE_SUFFIX.search(t[-80:])) else "" for t in titles]
    uses = Counter(suffixes)
    return [
        title.removesuffix(suffix) if _is_habit(uses[suffix], len(titles)) else title
        for title, suffix in zip(titles, suffixes, strict=True)
    ]


def _without_shared_pieces(titles: list[str], texts: list[str], is_feed: bool) -> list[str]:
    """Messages and abstracts are alike by nature. They lose only an ending that several share."""
    fewest = 2 if is_feed else _FEWEST_FOR_A_HABIT
    if len(texts) < fewest:
        return texts
    language = detect_language(texts)
    items = [
        list(_pieces(title, text, language)) for title, text in zip(titles, texts, strict=True)
    ]
    patterns = Counter(pattern for pieces in items for pattern in {p.pattern for p in pieces})
    habits = {pattern for pattern, count in patterns.items() if _is_habit(count, len(items))}

    def key(piece: _Piece) -> str:
        return piece.pattern if is_feed and piece.pattern in habits else piece.wording

    holders = grouped(
        (k, n) for n, pieces in enumerate(items) for k in dict.fromkeys(map(key, pieces))
    )
    own_words = [
        " ".join([title, *(p.wording for p in pieces if len(holders[key(p)]) == 1)])
        for title, pieces in zip(titles, items, strict=True)
    ]
    shared = {
        k: tuple(held)
        for k, held in holders.items()
        if len(held) >= fewest and k.rstrip(_STOPS) != _OWN_TITLE
    }
    foreign = _foreign_to_their_items(shared, own_words, language, is_feed)

    def is_boilerplate(piece: _Piece) -> bool:
        # "Police said:" is half of a sentence, so a label goes only if it is the source's habit.
        return piece.pattern in habits if piece.is_label else key(piece) in foreign

    def spans(pieces: list[_Piece]) -> list[tuple[int, int]]:
        found, marks = [], {piece: is_boilerplate(piece) for piece in pieces}
        # One word between two labels is a field's value, as in "Type: new Abstract:".
        for before, piece, after in zip(pieces, pieces[1:], pieces[2:], strict=False):
            is_value = piece.is_label and " " not in piece.wording
            marks[piece] |= is_value and marks[before] and marks[after]
        for _, members in groupby(pieces, key=lambda piece: piece.paragraph):
            run = list(members)
            marked = [marks[piece] for piece in run]
            # It is the whole of a paragraph, its start or its end, and never its middle.
            found += [p[:2] for i, p in enumerate(run) if all(marked[: i + 1]) or all(marked[i:])]
        return found

    def ending(text: str, pieces: list[_Piece]) -> list[tuple[int, int]]:
        last = takewhile(
            lambda p: key(p) in foreign or is_furniture(text[p.start : p.end]), pieces[:0:-1]
        )
        return [(piece.start, len(text)) for piece in last if key(piece) in foreign][-1:]

    return [
        blanked(text, spans(pieces) if is_feed else ending(text, pieces))
        for text, pieces in zip(texts, items, strict=True)
    ]


def _pieces(title: str, text: str, language: Language) -> Iterator[_Piece]:
    title = title.rstrip(_STOPS)
    if len(title.split()) > 1:  # the marks keep a title whole, whatever punctuation it has
        text = text.replace(title, _OWN_TITLE * len(title))
    for number, sentences in enumerate(split_paragraphs(text, language)):
        for first, last in sentences:
            breaks = [
                e for found in _AFTER_A_LABEL.finditer(text, first, last) for e in found.span()
            ]
            for start, end in zip([first, *breaks[1::2]], [*breaks[::2], last], strict=True):
                wording = " ".join(re.sub("\0+", _OWN_TITLE, text[start:end]).lower().split())
                yield _Piece(start, end, number, bool(breaks), wording, _VARIABLE.sub("#", wording))


def _foreign_to_their_items(
    shared: dict[str, tuple[int, ...]], own_words: list[str], language: Language, is_feed: bool
) -> set[str]:
    """The shared pieces whose items are on different subjects, and on other ones than theirs.

    `shared` gives the items that hold each piece, and `own_words` what each item alone has. Pieces
    with the same items are judged as one.
    """
    blocks = grouped((items, piece) for piece, items in shared.items())
    if not blocks:
        return set()
    texts = [text[:_CHARACTERS_COMPARED] for text in own_words] + list(
        map(" ".join, blocks.values())
    )
    vectors = word_vectors(tokenize(texts, language))
    foreign: set[str] = set()
    for row, (items, pieces) in enumerate(blocks.items(), start=len(own_words)):
        telling = [item for item in items if own_words[item]][:_MOST_COMPARED]
        if len(telling) < 2:  # one is a shorter copy of the other
            continue
        cosines = row_products(vectors[[row, *telling]], vectors[telling])
        among_items = cosines[1:][np.triu_indices(len(telling), 1)]
        related = _RELATED_IF_MANY if len(items) >= _MANY else _RELATED
        if max(np.median(cosines[0]), is_feed * np.median(among_items)) < related:
            foreign.update(pieces)
    return foreign
