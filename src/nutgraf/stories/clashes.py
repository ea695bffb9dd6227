"""Pairs of a story's sentences that may clash, each with the cues that a fitted model judges."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.disagreement import points_at_issue
from nutgraf.analysis.claims.point import Cues, Point
from nutgraf.analysis.claims.quantities import Quantity
from nutgraf.stories.pairing import SHORT, TOP, Pairing
from nutgraf.stories.statements import Statement
from nutgraf.text.furniture import is_furniture
from nutgraf.text.languages import Language
from nutgraf.text.sentences import is_terminated
from nutgraf.text.words import WORD

_LONGEST = 600  # characters
_MOST_STATEMENTS = 4000  # the latest; pairing takes the square of their number
_FAR_DAYS = 7


class Clash(NamedTuple):
    earlier: Statement
    later: Statement
    point: Point


class Clashes:
    def __init__(self, statements: Sequence[Statement], language: Language) -> None:
        kept = [s for s in statements if _is_prose(s)]
        # At the same time, as when an article is edited, what was known comes first.
        kept.sort(key=lambda statement: (statement.time, not statement.known))
        self._statements, self._language = kept[-_MOST_STATEMENTS:], language
        self._claims: dict[str, Claim] = {}
        self._articles: dict[int, dict[str, None]] = defaultdict(dict)
        """The sentences of each article, by the object's id."""
        self._figures: dict[int, list[Quantity]] = {}
        for statement in self._statements:
            self._articles[id(statement.document)][statement.text] = None

    def __iter__(self) -> Iterator[Clash]:
        if len(self._articles) < 2:
            return
        pairing = Pairing(self._statements, self._language)
        for first, second, rank in pairing.pairs():
            earlier, later = self._statements[first], self._statements[second]
            ours, theirs = (self._articles[id(s.document)].keys() for s in (earlier, later))
            if earlier.text in theirs or later.text in ours:
                continue  # an article that has both sentences sees no clash between them
            claims = self._claim(earlier.text), self._claim(later.text)
            for point in points_at_issue(*claims, pairing.distinctness):
                days = later.time - earlier.time
                # In two versions of one article, a sentence that came replaces one that went.
                unedited = len(ours & theirs) / max(len(ours), len(theirs))
                point.cues.update(
                    rewritten=unedited * bool(pairing.in_one_place(first, second)),
                    both_short=max(len(ours), len(theirs)) <= SHORT,
                    rank=math.log1p(rank),
                    days=math.log1p(min(days, 365)),
                    far=days > _FAR_DAYS,
                    on_top=(earlier.position < TOP) + (later.position < TOP),
                )
                if point.figures:
                    point.cues.update(self._other_figures(earlier, later, point))
                yield Clash(earlier, later, point)

    def was_known(self, clash: Clash) -> bool:
        """Whether the reader has had the correction before, in other words."""
        old, point = self._claim(clash.earlier.text), clash.point
        for statement in self._statements[self._statements.index(clash.earlier) :]:
            if statement.known and statement.document is not clash.earlier.document:
                claim = self._claim(statement.text)
                if point.figures:
                    if _gives(claim.quantities, point.figures[1]):
                        return True
                elif len(claim.content.keys() & old.content.keys()) > 2 and any(
                    map(point.is_same_as, points_at_issue(old, claim, {}))
                ):
                    return True
        return False

    def _claim(self, text: str) -> Claim:
        if text not in self._claims:
            self._claims[text] = Claim(text, self._language)
        return self._claims[text]

    def _figures_beside(self, statement: Statement) -> list[Quantity]:
        """All those of its article."""
        key = id(statement.document)
        if key not in self._figures:
            self._figures[key] = [
                q for text in self._articles[key] for q in self._claim(text).quantities
            ]
        return self._figures[key]

    def _other_figures(self, earlier: Statement, later: Statement, point: Point) -> Cues:
        """Two figures that one article gives side by side are of different things."""
        assert point.figures
        (old, new), cues = point.figures, point.cues
        before, after = self._figures_beside(earlier), self._figures_beside(later)
        rivals = sum(
            len({other.value for other in figures if other.is_like(own)} - {own.value})
            for figures, own in ((before, old), (after, new))
        )
        return {
            "new_was_known": _gives(before, new),
            "old_still_given": _gives(after, old) and not cues["moved_from"],
            "crowded": math.log1p(rivals),
            "only_one": cues["both_short"] and not rivals and old.is_like(new),
            "only_one_edited": cues["rewritten"] * old.is_like(new),
        }


def _is_prose(statement: Statement) -> bool:
    text = statement.text
    whole = is_terminated(text) or not statement.position  # a link board has only titles
    return len(text) <= _LONGEST and whole and bool(WORD.search(text)) and not is_furniture(text)


def _gives(figures: list[Quantity], figure: Quantity) -> bool:
    return any(own.is_like(figure) and own.agrees_with(figure) for own in figures)
