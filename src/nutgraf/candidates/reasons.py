"""Why a sentence was set aside."""

from enum import IntEnum, auto
from typing import NamedTuple


class Reason(IntEnum):
    NONE = 0
    HEADING = auto()
    SIGN_OFF_OR_CAPTION = auto()
    OTHER_SOURCE = auto()
    TOO_LONG = auto()
    FRAGMENT = auto()
    DEBRIS = auto()
    LIST_OF_CITATIONS = auto()
    ALREADY_READ = auto()
    REPEAT = auto()
    LOW_SCORE = auto()
    OUTDATED_FIGURE = auto()
    HALF_A_QUOTATION = auto()
    DANGLING_OPENING = auto()
    DANGLING_REFERENCE = auto()
    SHORT_NAME = auto()
    QUESTION = auto()
    POINTS_ELSEWHERE = auto()
    CANNED = auto()
    DROPPED = auto()
    TITLE = auto()
    NO_DATE = auto()
    BELOW_THE_HEADLINE = auto()

    @property
    def label(self) -> str:
        """The name that output uses."""
        return self.name.lower().replace("_", "-")


class Fault(NamedTuple):
    """What a rule finds wrong with a sentence."""

    row: int
    reason: Reason
    mended_by: tuple[int, ...] = ()
    """With any one of these before it, the sentence is sound. With none listed, it never is."""
