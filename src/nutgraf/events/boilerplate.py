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
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
import regex

from nutgraf.core.csr import row_products
from nutgraf.core.grouping import grouped
from nutgraf.text.furniture import is_furniture
from nutgraf.text.languages import Language, detect_language
from nutgraf.text.layout import Span
from nutgraf.text.sentences import split_paragraphs
from nutgraf.text.tokens import tokenize
from nutgraf.text.vectors import word_vectors
from nutgraf.text.words import english_length
from nutgraf.types.documents import Document, Message, Paper

_AFTER_A_LABEL = re.compile(r"(?<=[:\]])\s+|(?<=：)|(?<=\s[|–—])\s+|\n(?=\w{1,20}:)")
# A count, an address or a user's name. In a script without spaces, its letters end one too.
_IN_A_WORD = r"[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(f"{_IN_A_WORD}+")
_VARIES = re.compile(r"[\d/@]")
_TITLE_SUFFIX = re.compile(r"\s[|–—·-]\s(?:(?!\s[|–—·-]\s).)+\Z")
_LONGEST_SUFFIX = 80  # characters
_OWN_TITLE = "\0"  # the mark for an item's title in its text
_STOPS = ".!?。"
_FEWEST_FOR_A_HABIT = 3  # items
_RELATED = 0.1  # the cosine from which items are on one subject
# What very many items share may be a one-subject feed's, so they must be more alike.
_MANY = 5
_RELATED_IF_MANY = 0.3
# The evidence for one piece is bounded, which keeps the time linear.
_MOST_COMPARED = 12
_CHARACTERS_COMPARED = 500
_ENDING_COMPARED = 16  # characters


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


def clean(documents: Sequence[Document]) -> list[Document]:
    """Any documents whose ids differ. Items lose their boilerplate, and files a shared footer."""
    items = without_boilerplate([document for document in documents if _is_item(document)])
    files = _without_footers([document for document in documents if not _is_item(document)])
    cleaned = {document.id: document for document in items + files}
    return [cleaned[document.id] for document in documents]


def _is_item(document: Document) -> bool:
    """Whether it came from a feed, a mailbox or a database, which add words of their own."""
    return bool(document.url and document.source) or isinstance(document, Message | Paper)


def without_boilerplate(
    documents: Sequence[Document], earlier: Sequence[Document] = ()
) -> list[Document]:
    """The items with line breaks in the place of their boilerplate, so that offsets still hold.

    Those with the same `source`, or with none, are judged together, and so are all messages and
    all papers. `earlier` is further evidence.
    """
    by_source = grouped((_source_of(d), _item(d)) for d in (*documents, *earlier))
    cleaned: dict[object, dict[str, Any]] = {}
    for source in dict.fromkeys(map(_source_of, documents)):
        items = list(dict.fromkeys(by_source[source]))
        titles = _without_shared_suffix([title for title, _ in items])
        texts = [text for _, text in items]
        texts = _without_shared_pieces(titles, texts, is_feed=not isinstance(source, type))
        for item, title, text in zip(items, titles, texts, strict=True):
            cleaned[source, item] = {"title": title or None, "text": text}
    return [replace(d, **cleaned[_source_of(d), _item(d)]) for d in documents]


def _without_footers(documents: Sequence[Document]) -> list[Document]:
    """For files, which come from no feed. Most have no footer, so their last letters are compared
    before their sentences are."""
    endings = Counter(document.text.rstrip()[-_ENDING_COMPARED:] for document in documents)
    if not _is_habit(max(endings.values(), default=0), len(documents)):
        return list(documents)
    titles = [document.title or "" for document in documents]
    texts = _without_shared_pieces(titles, [d.text for d in documents], is_feed=False)
    return [replace(document, text=text) for document, text in zip(documents, texts, strict=True)]


def _item(document: Document) -> tuple[str, str]:
    return document.title or "", document.text


def _source_of(document: Document) -> str | type | None:
    """A footer or a licence comes from the mailing list or the database, and not from the
    author."""
    return type(document) if isinstance(document, Message | Paper) else document.source


def blanked(text: str, spans: Sequence[Span]) -> str:
    """The text with a line break for each character of these spans, which are in order."""
    parts = []
    end = 0
    for start, stop in spans:
        parts += [text[end:start], "\n" * (stop - start)]
        end = stop
    return "".join([*parts, text[end:]])


def _is_habit(count: int, items: int) -> bool:
    return count >= max(_FEWEST_FOR_A_HABIT, items / 2)


def _without_shared_suffix(titles: list[str]) -> list[str]:
    matches = [_TITLE_SUFFIX.search(title[-_LONGEST_SUFFIX:]) for title in titles]
    suffixes = [match[0] if match else "" for match in matches]
    uses = Counter(suffixes)
    return [
        title.removesuffix(suffix) if _is_habit(uses[suffix], len(titles)) else title
        for title, suffix in zip(titles, suffixes, strict=True)
    ]


def _without_shared_pieces(titles: list[str], texts: list[str], *, is_feed: bool) -> list[str]:
    """Messages and abstracts are alike by nature. They lose only an ending that several share."""
    fewest = 2 if is_feed else _FEWEST_FOR_A_HABIT
    if len(texts) < fewest:
        return texts
    language = detect_language(texts)
    items = [list(_pieces(*item, language)) for item in zip(titles, texts, strict=True)]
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

    cleaned = []
    for text, pieces in zip(texts, items, strict=True):
        if is_feed:
            # "Police said:" is half of a sentence, so a label goes only if it is a habit.
            marks = [p.pattern in habits if p.is_label else key(p) in foreign for p in pieces]
            spans = _edges_of_paragraphs(pieces, marks)
        else:
            spans = _ending(text, pieces, [key(piece) in foreign for piece in pieces])
        cleaned.append(blanked(text, spans))
    return cleaned


def _edges_of_paragraphs(pieces: list[_Piece], marks: list[bool]) -> list[Span]:
    """The marked pieces that are a whole paragraph, its start or its end, and not its middle."""
    marks = marks.copy()
    # One word between two labels is a field's value, as in "Type: new Abstract:".
    for n in range(1, len(pieces) - 1):
        is_value = pieces[n].is_label and _is_one_word(pieces[n].wording)
        if is_value and marks[n - 1] and marks[n + 1]:
            marks[n] = True
    edges: set[int] = set()
    for paragraph in grouped((piece.paragraph, n) for n, piece in enumerate(pieces)).values():
        edges.update(takewhile(marks.__getitem__, paragraph))
        edges.update(takewhile(marks.__getitem__, reversed(paragraph)))
    return [(pieces[n].start, pieces[n].end) for n in sorted(edges)]


def _ending(text: str, pieces: list[_Piece], marks: list[bool]) -> list[Span]:
    """All from the first marked piece after which there are only such pieces and furniture. The
    text's first piece always stays."""
    ending = []
    for n in reversed(range(1, len(pieces))):
        if marks[n]:
            ending = [(pieces[n].start, len(text))]
        elif not is_furniture(text[pieces[n].start : pieces[n].end]):
            break
    return ending


def _is_one_word(text: str) -> bool:
    return " " not in text and english_length(text) < 2


def _pieces(title: str, text: str, language: Language) -> Iterator[_Piece]:
    title = title.rstrip(_STOPS)
    if not _is_one_word(title):  # the marks keep a title whole, whatever punctuation it has
        text = text.replace(title, _OWN_TITLE * len(title))
    for number, sentences in enumerate(split_paragraphs(text, language)):
        for first, last in sentences:
            breaks = list(_AFTER_A_LABEL.finditer(text, first, last))
            starts = [first, *(found.end() for found in breaks)]
            ends = [*(found.start() for found in breaks), last]
            for start, end in zip(starts, ends, strict=True):
                wording = " ".join(re.sub("\0+", _OWN_TITLE, text[start:end]).lower().split())
                yield _Piece(start, end, number, bool(breaks), wording, _pattern(wording))


def _pattern(wording: str) -> str:
    if not _VARIES.search(wording):
        return wording
    return str(_WORD.sub(lambda word: "#" if _VARIES.search(word[0]) else word[0], wording))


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
    texts = [text[:_CHARACTERS_COMPARED] for text in own_words]
    texts += [" ".join(pieces) for pieces in blocks.values()]
    vectors = word_vectors(tokenize(texts, language))
    foreign: set[str] = set()
    for row, (items, pieces) in enumerate(blocks.items(), start=len(own_words)):
        telling = [item for item in items if own_words[item]][:_MOST_COMPARED]
        if len(telling) < 2:  # one is a shorter copy of the other
            continue
        cosines = row_products(vectors[[row, *telling]], vectors[telling])
        likeness = np.median(cosines[0])
        if is_feed:
            among_items = cosines[1:][np.triu_indices(len(telling), 1)]
            likeness = max(likeness, np.median(among_items))
        if likeness < (_RELATED_IF_MANY if len(items) >= _MANY else _RELATED):
            foreign.update(pieces)
    return foreign
