"""A point on which two sentences may disagree."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from nutgraf.analysis.claims.quantities import Quantity

Cues = dict[str, float]
"""The inputs of a fitted model, by the names that its file gives them."""
Distinctness = Mapping[str, float]
"""For each stem, how well it singles out a sentence in its story, up to 1."""


class Point(NamedTuple):
    kind: Literal["figure", "reversal"]
    subject: str
    """What is counted, or the stem that is denied."""
    cues: Cues
    figures: tuple[Quantity, Quantity] | None = None

    def is_same_as(self, other: "Point") -> bool:
        return (self.kind, self.subject) == (other.kind, other.subject)
