"""Why a sentence was set aside, and how grave that is."""

from enum import IntEnum, auto
from typing import NamedTuple

from nutgraf.request.options import Filter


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
    TABLE = auto()

    @property
    def label(self) -> str:
        """The name that output uses."""
        return self.name.lower().replace("_", "-")


class Gravity(IntEnum):
    """Of a fault. As a *tolerance*, it is the gravest that a sentence may have and still pass."""

    NONE = 0
    READS_BADLY = 1
    """It is a whole sentence, but it does not stand alone or is out of date."""
    MALFORMED = 2
    """It is a fragment, or far too long."""
    DEBRIS = 3
    INTOLERABLE = 4


TOLERANCE_OF_FILTER: dict[Filter, Gravity] = {
    "readable": Gravity.NONE,
    "form": Gravity.READS_BADLY,
    "off": Gravity.DEBRIS,
}
_GRAVITY = {
    Reason.FRAGMENT: Gravity.MALFORMED,
    Reason.TOO_LONG: Gravity.MALFORMED,
    Reason.DEBRIS: Gravity.DEBRIS,
    Reason.ALREADY_READ: Gravity.INTOLERABLE,
    Reason.TABLE: Gravity.INTOLERABLE,
}


class Fault(NamedTuple):
    """What a rule finds wrong with a sentence."""

    row: int
    reason: Reason
    mended_by: tuple[int, ...] = ()
    """With any one of these before it, the sentence is sound. With none listed, it never is."""

    @property
    def gravity(self) -> Gravity:
        return _GRAVITY.get(self.reason, Gravity.READS_BADLY)


Faults = dict[int, list[Fault]]
"""For each sentence that was judged, all that was found."""
