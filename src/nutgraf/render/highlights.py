"""Sources cut up for a page: into paragraphs, the sentences that matter, and key terms."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nutgraf.text.languages import get_language
from nutgraf.text.layout import paragraphs
from nutgraf.text.words import WORD
from nutgraf.types.documents import Document
from nutgraf.types.summary import Place, Summary


class Run(NamedTuple):
    """Part of a paragraph. `sentence` is its number among the places, if it is one of them."""

    text: str
    sentence: int | None = None


class ShownSource(NamedTuple):
    document: Document
    number: int
    sentences: list[int]
    title: list[Run]
    """Its title, if one of the places is in that."""
    blocks: list[str | list[Run]]
    """Headings and paragraphs."""


def shown_sources(sources: Sequence[Document], places: Iterable[Place]) -> list[ShownSource]:
    """Each citance is a source of its own. Those of one citing paper are shown together."""
    spans: defaultdict[tuple[int, str], list[tuple[int, int, int]]] = defaultdict(list)
    for sentence, place in enumerate(places):
        spans[place.source, place.field].append((place.start, place.end, sentence))
    shown = []
    for _, same in groupby(range(len(sources)), key=lambda number: sources[number].id):
        numbers = list(same)
        first = numbers[0]
        in_title = spans[first, "title"]
        in_text = [span for number in numbers for span in spans[number, "text"]]
        shown.append(
            ShownSource(
                document=sources[first],
                number=first,
                sentences=[sentence for _, _, sentence in in_title + in_text],
                title=_title_runs(sources[first], *in_title[0]) if in_title else [],
                blocks=[block for n in numbers for block in _blocks(sources[n], spans[n, "text"])],
            )
        )
    return shown


def _title_runs(source: Document, start: int, end: int, sentence: int) -> list[Run]:
    title = source.title or ""
    return [Run(title[:start]), Run(title[start:end], sentence), Run(title[end:])]


def _blocks(source: Document, spans: list[tuple[int, int, int]]) -> Iterator[str | list[Run]]:
    text = source.text
    waiting = deque(sorted(spans))
    done = 0
    headed = deque(
        section
        for section in source.sections
        if section.heading and not text[: section.start].rstrip().endswith(section.heading)
    )
    for first, last in paragraphs(text, 0, len(text)):
        while headed and headed[0].start <= first:
            yield headed.popleft().heading
        if last <= done:
            continue
        runs = []
        done = max(first, done)
        while waiting and waiting[0][0] < last:
            start, end, sentence = waiting.popleft()
            runs += [Run(text[done:start]), Run(text[start:end], sentence)]
            done = end
        yield [*runs, Run(text[done:last])]


class Piece(NamedTuple):
    """`term` is an index into the summary's terms. `first` marks that term's first place."""

    text: str
    term: int | None = None
    first: bool = False


class TermFinder:
    """Finds a summary's terms in any of their forms. Give it the texts in the page's order."""

    def __init__(self, summary: Summary, *, covered: bool) -> None:
        self._stem = get_language(summary.language if summary.terms else "en").stem
        self._by_first_stem: defaultdict[str, list[tuple[list[str], int]]] = defaultdict(list)
        for number, term in enumerate(summary.terms):
            if covered or not term.covered:
                stems = list(map(self._stem, WORD.findall(term.text)))
                self._by_first_stem[stems[0]].append((stems, number))
        self._missed = {n for n, term in enumerate(summary.terms) if not term.covered}
        self._found: set[int] = set()

    def pieces(self, text: str) -> Iterator[Piece]:
        words = list(WORD.finditer(text))
        stems = [self._stem(word[0]) for word in words]
        matches = [
            (at, at + len(wanted), term)
            for at, stem in enumerate(stems)
            for wanted, term in self._by_first_stem.get(stem, ())
            if stems[at : at + len(wanted)] == wanted
        ]
        # Where a covered term overlaps one that was left out, the latter is marked.
        missed = {at for a, b, term in matches if term in self._missed for at in range(a, b)}
        done = 0
        for first, after, term in matches:
            start = words[first].start()
            end = words[after - 1].end()
            if start >= done and (term in self._missed or missed.isdisjoint(range(first, after))):
                yield Piece(text[done:start])
                yield Piece(text[start:end], term, term not in self._found)
                self._found.add(term)
                done = end
        yield Piece(text[done:])
