"""Tolls: whether a later count of the dead or the injured takes the place of an earlier one.

There are two grades. `may_update` is enough to leave a sentence out. `surely_updates` is what it
takes to tell the reader that a toll has changed.
"""

from nutgraf.core.arrays import Bools
from nutgraf.text import traits
from nutgraf.text.numbers import Number
from nutgraf.text.tokens import Tokens

_DAYS_OF_AN_EVENT = 21  # for which its toll is still reported
_DAYS_OF_A_COUNT = 2  # after which a bare count is as likely of another incident
_LARGEST_RISE = 20  # times; a count that leaps further is of something else
_LARGEST_SURE_RISE = 10
LARGEST_REVISION = 0.5  # the share of a toll that may be left when it is revised down
_SMALL_TOLL = 5  # a few deaths may be those of another incident
_ROUNDED_FROM = 100  # a smaller figure is meant exactly
_ROUNDING = 0.12  # the share by which "about 2,000" may be off


def of_this_event(tokens: Tokens) -> Bools:
    """Which texts neither name a year nor look back, as those on an earlier event do."""
    return ~tokens.texts_with(traits.YEAR | traits.LOOKS_BACK)


def may_update(earlier: Number, later: Number, days: float) -> bool:
    """Tolls are worded in too many ways to match, but they rise, or are revised a little."""
    if not earlier.toll or earlier.toll != later.toll or days > _DAYS_OF_AN_EVENT:
        return False
    if later.value >= earlier.value:
        return later.is_total or later.value <= _LARGEST_RISE * earlier.value
    is_revised = later.is_total and later.value >= LARGEST_REVISION * earlier.value
    return is_revised or earlier.toll == "missing"


def surely_updates(earlier: Number, later: Number, days: float, *, are_alike: bool) -> bool:
    """For the only tolls of two reports on one event, which `are_alike` if worded much the same."""
    return (
        may_update(earlier, later, days)
        and 1 <= later.value / earlier.value <= _LARGEST_SURE_RISE
        and (later.is_total or days <= _DAYS_OF_A_COUNT)
        and (later.is_total or are_alike or earlier.value >= _SMALL_TOLL)
    )


def differ(first: Number, second: Number) -> bool:
    """Whether two figures of one thing cannot both hold. A round one holds for those near it."""
    low, high = sorted((first.value, second.value))
    is_round = high >= _ROUNDED_FROM and (low % 10 == 0 or high % 10 == 0)
    return high > low * (1 + _ROUNDING) if is_round else high > low
