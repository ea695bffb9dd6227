"""Room in a digest for the other feeds, beside one that has a whole archive in it."""

import dataclasses
from collections.abc import Callable

from nutgraf.core import limits
from nutgraf.core.grouping import grouped
from nutgraf.errors import warn
from nutgraf.types.documents import Cluster, Document


def with_large_feeds_cut(pile: Cluster, is_wanted: Callable[[Document], bool]) -> Cluster:
    """If the wanted articles are too many for a digest, the largest feeds keep only their newest.

    The pile stays as it is if they fit, or if cutting feeds cannot make them fit.
    """
    wanted = [n for n, document in enumerate(pile.documents) if is_wanted(document)]
    excess = len(wanted) - limits.DIGEST_ARTICLES
    if excess <= 0:
        return pile
    feeds = grouped((pile.documents[n].feed, n) for n in wanted if pile.documents[n].feed)
    most = _most_items_that_fit([len(items) for items in feeds.values()], excess)
    if not most:
        return pile
    dropped: set[int] = set()
    for feed, items in sorted(feeds.items(), key=lambda pair: len(pair[1]), reverse=True):
        if len(dropped) >= excess:
            break
        newest_first = sorted(items, key=lambda n: _time(pile.documents[n]), reverse=True)
        dropped.update(newest_first[most:])
        warn(
            f"{feed}: kept the newest {most:,} of its {len(items):,} items, since the limit for "
            f"one digest is {limits.DIGEST_ARTICLES:,}"
        )
    kept = tuple(document for n, document in enumerate(pile.documents) if n not in dropped)
    return dataclasses.replace(pile, documents=kept)


def _most_items_that_fit(sizes: list[int], excess: int) -> int:
    """How many a feed may keep, if so many items are to go in all. It is 0 if they cannot."""
    for most in range(limits.CROWDING_FEED_ITEMS, 0, -1):
        if sum(size - most for size in sizes if size > most) >= excess:
            return most
    return 0


def _time(item: Document) -> tuple[int, float]:
    """Items with no date keep the feed's own order, which is newest first."""
    day = item.date.toordinal() if item.date else 0
    seconds = item.published.timestamp() if item.published else 0
    return day, seconds
