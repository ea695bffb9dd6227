"""The rules on single sentences, put together."""

import re
from functools import cached_property, lru_cache

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.definites import Definites
from nutgraf.candidates.figures import Figures
from nutgraf.candidates.form import form_fault
from nutgraf.candidates.leaning import Leaning
from nutgraf.candidates.names import Names
from nutgraf.candidates.reasons import Reason

Passage = tuple[int, ...]
"""A sentence, after the earlier ones that it cannot be understood without."""

_LONGEST_PASSAGE = 3
_TAKES_AS_KNOWN = re.compile(r"The [a-z\d]")
_MENDED_BY_CONTEXT = (Reason.DANGLING_OPENING, Reason.DANGLING_REFERENCE)


class Screen:
    """Judges sentences on demand, since most never score well enough to be asked about."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        # A sentence is asked about several times in a row, and then seldom again.
        self.text = lru_cache(maxsize=256)(corpus.sentences.text)
        self._faults: dict[int, Reason] = {}

    @cached_property
    def _names(self) -> Names:
        return Names(self._corpus)

    @cached_property
    def _definites(self) -> Definites:
        return Definites(self._corpus)

    @cached_property
    def _leaning(self) -> Leaning:
        return Leaning(self._corpus)

    @cached_property
    def _figures(self) -> Figures:
        return Figures(self._corpus)

    def form(self, row: int) -> Reason:
        return form_fault(self._corpus, row, self.text(row))

    def fault(self, row: int) -> Reason:
        """What keeps a sentence from standing alone, names apart."""
        if row not in self._faults:
            fault = self.form(row)
            if not fault and self._figures.is_outdated(row):
                fault = Reason.OUTDATED_FIGURE
            self._faults[row] = fault or self._leaning.fault(row, self.text(row))
        return self._faults[row]

    def alone(self, row: int, opener: int | None = None) -> Reason:
        """What keeps a sentence from standing with nothing but the opener before it."""
        if fault := self.fault(row):
            return fault
        if self._definites.lean_on_others(row, opener):
            return Reason.DANGLING_REFERENCE
        return Reason.SHORT_NAME if self._unknown_names(row, opener) else Reason.NONE

    def _unknown_names(self, row: int, opener: int | None) -> set[int]:
        assumed = self._names.assumed(row)
        return (
            assumed - self._names.introduced(opener) if assumed and opener is not None else assumed
        )

    def can_open(self, row: int) -> bool:
        """Below a document's first sentence, "The storm ..." takes the storm as known."""
        known = self._corpus.positions[row] > 0 and _TAKES_AS_KNOWN.match(self.text(row))
        return not known and not self.alone(row)

    def in_context(self, row: int, opener: int | None) -> Passage | None:
        """The sentence with those that it leans on, if they are few and sound. The opener is
        there in any case, and is left out."""
        source = self._corpus.sentences.source
        passage, waiting = set(), [row]
        while waiting:
            current = waiting.pop()
            if current in passage or current == opener:
                continue
            passage.add(current)
            fault = self.fault(current)
            if len(passage) > _LONGEST_PASSAGE or (fault and fault not in _MENDED_BY_CONTEXT):
                return None
            if fault or self._definites.lean_on_others(current, opener):
                if current == 0 or source[current - 1] != source[current]:
                    return None
                waiting.append(current - 1)
            for name in sorted(self._unknown_names(current, opener)):
                introduction = self._names.introduction(name, current)
                if introduction is None:
                    return None
                waiting.append(introduction)
        return tuple(sorted(passage))
