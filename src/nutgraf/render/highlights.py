"""A source's text cut into pieces for a page: chosen sentences, covered terms and the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nutgraf.core.summary import Summary
from nutgraf.text.languages import Language, get_language
from nutgraf.text.words import WORD


class Piece(NamedTuple):
    text: str
    marked: bool


class Stretch(NamedTuple):
    """Part of a source: a section heading, a summary sentence by number, or other text."""

    pieces: list[Piece]
    sentence: int | None = None
    heading: bool = False


class Highlighter:
    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self._language: Language = get_language(summary.language if summary.terms else "en")
        named = [term.text for term in summary.terms if term.covered]
        self._terms = {self._stems(WORD.findall(text)) for text in named}

    def _stems(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self._language.stem, words))

    def pieces(self, text: str) -> list[Piece]:
        words = list(WORD.finditer(text))
        stems = self._stems([word[0] for word in words])
        spans: list[list[int]] = []
        for index, word in enumerate(words):
            size = (
                2
                if stems[index : index + 2] in self._terms
                else stems[index : index + 1] in self._terms
            )
            if size:
                end = words[index : index + size][-1].end()
                if spans and word.start() <= spans[-1][1] + 1:
                    spans[-1][1] = max(end, spans[-1][1])
                else:
                    spans.append([word.start(), end])
        cuts = [0, *(cut for span in spans for cut in span), len(text)]
        return [Piece(text[cuts[i] : cuts[i + 1]], i % 2 == 1) for i in range(len(cuts) - 1)]

    def stretches(self, number: int) -> Iterator[Stretch]:
        """The whole of one source."""
        summary = self._summary
        source = summary.sources[number]
        cuts: list[tuple[int, int, int | str]] = [
            (section.start, section.start, section.heading)
            for section in source.sections
            if section.heading
            and not source.text[: section.start].rstrip().endswith(section.heading)
        ]
        cuts += [(a, b, index) for index, (own, a, b) in enumerate(summary.places) if own == number]
        position = 0
        for start, end, what in sorted(cuts, key=lambda cut: cut[:2]):
            between = source.text[position:start]
            if isinstance(what, str):
                yield Stretch(self.pieces(between.rstrip()))
                yield Stretch([Piece(what, False)], heading=True)
            else:
                yield Stretch(self.pieces(between))
                yield Stretch(self.pieces(source.text[start:end]), what)
            position = end
        yield Stretch(self.pieces(source.text[position:]))
