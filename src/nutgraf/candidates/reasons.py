"""Why a sentence was set aside."""

from enum import IntEnum
from typing import NamedTuple


class Reason(IntEnum):
    NONE = 0
    HEADING = 1
    SIGN_OFF_OR_CAPTION = 2
    OTHER_SOURCE = 3
    TOO_LONG = 4
    FRAGMENT = 5
    DEBRIS = 6
    LIST_OF_CITATIONS = 7
    ALREADY_READ = 8
    REPEAT = 9
    LOW_SCORE = 10
    OUTDATED_FIGURE = 11
    HALF_A_QUOTATION = 12
    UNATTRIBUTED_QUOTATION = 13
    DANGLING_OPENING = 14
    DANGLING_REFERENCE = 15
    SHORT_NAME = 16
    QUESTION = 17
    POINTS_ELSEWHERE = 18
    CANNED = 19
    DROPPED = 20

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
