"""Today's articles, sorted into new stories and those of earlier runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from scipy.sparse import vstack

from nutgraf.analysis.timeline import time_of
from nutgraf.core.arrays import Floats, Sparse, best_first, sums_by
from nutgraf.core.checksum import checksum
from nutgraf.core.csr import membership, row_of_entries
from nutgraf.stories.events import FEW_ARTICLES, QUIET_DAYS, share_that_counts
from nutgraf.stories.grouping import Group, group_articles, least_likeness
from nutgraf.stories.identity import KEY_LENGTH, addresses, fingerprint, is_version
from nutgraf.stories.state import State
from nutgraf.stories.vectors import packed, unpacked, vectors_of, without_empty_columns
from nutgraf.text.languages import Language
from nutgraf.types.documents import Document

# A story that has been told is never divided again, so joining one takes a little more.
_CAUTION = 1.2
_AN_EDIT = 0.25  # a cosine; ids such as row numbers come again for other articles
_GROUPS_AT_ONCE, _MOST_TRIED = 200, 3
_LATEST_RECALLED, _RECALLED_FOR_EACH = 3, 2
_ID_LENGTH = 12


@dataclass
class TrackedStory:
    """One story's share of today's articles, as their indices."""

    id: str
    fresh: list[int] = field(default_factory=list)
    """Those that no earlier run has seen."""
    distinct: list[int] = field(default_factory=list)
    """The same without copies."""
    seen: list[int] = field(default_factory=list)

    @property
    def members(self) -> list[int]:
        return sorted(self.fresh + self.seen)


class Tracker:
    def __init__(self, articles: Sequence[Document], state: State, language: Language) -> None:
        self._articles, self._state, self._language = articles, state, language
        self._entries = state.entries()
        self._told: dict[str, list[int]] = defaultdict(list)
        """For each story of earlier runs, its entries."""
        self._at_address: dict[str | None, list[int]] = defaultdict(list)
        for number, entry in enumerate(self._entries):
            self._told[entry.story].append(number)
            for address in filter(None, (entry.id, entry.url)):
                self._at_address[address].append(number)
        self._fingerprints = list(map(fingerprint, articles))
        self._seen_in = list(self._stories_seen_in())
        self._fresh = [index for index, story in enumerate(self._seen_in) if story is None]
        self._row = {index: row for row, index in enumerate(self._fresh)}
        self._vectors = vectors_of([articles[index] for index in self._fresh], language)
        self._stored = unpacked([entry.vector for entry in self._entries])

    def _stories_seen_in(self) -> Iterator[str | None]:
        """For each article, the story in which it was told. One that was edited since, and has now
        gone back to this wording, is news again."""
        numbers = {entry.fingerprint: number for number, entry in enumerate(self._entries)}
        today = set(self._fingerprints)
        for article, key in zip(self._articles, self._fingerprints, strict=True):
            if (number := numbers.get(key)) is None:
                yield None
                continue
            story = self._entries[number].story
            numbers_since = [n for n in self._sharing_an_address(article) if n > number]
            edits = [self._entries[n] for n in numbers_since if self._entries[n].story == story]
            went_back = (
                edits
                and all(e.fingerprint not in today and e.time <= time_of(article) for e in edits)
                and is_version(self._state.article(edits[-1]), article)
            )
            yield None if went_back else story

    def _sharing_an_address(self, article: Document) -> list[int]:
        """The entries with its id, then those with its URL."""
        return [n for address in addresses(article) for n in self._at_address.get(address, ())]

    def stories(self) -> list[TrackedStory]:
        stories: dict[str, TrackedStory] = {}
        for index, story in enumerate(self._seen_in):
            if story is not None:
                stories.setdefault(story, TrackedStory(story)).seen.append(index)
        fresh = [self._articles[index] for index in self._fresh]
        groups = group_articles(fresh, self._vectors, self._language) if fresh else []
        rows = [list(chain.from_iterable(group)) for group in groups]
        for group, members, nearest in zip(groups, rows, self._nearest_stories(rows), strict=True):
            edits = {
                row: self._entries[found[0]].story
                for row in members
                if (found := self._versions(row))
            }
            known = next(iter(edits.values()), nearest)
            story = known or self._new_id([fresh[row] for row in members])
            for copies in group:
                own = next((edits[row] for row in copies if row in edits), story)
                tracked = stories.setdefault(own, TrackedStory(own))
                tracked.fresh += [self._fresh[row] for row in copies]
                tracked.distinct.append(self._fresh[copies[0]])
        return list(stories.values())

    def recall(self, tracked: TrackedStory) -> list[Document]:
        """The story's earlier articles that today's are most likely to repeat or correct. Their
        number does not grow with the story's age."""
        told, rows = self._told.get(tracked.id), [self._row[index] for index in tracked.fresh]
        if not told or not rows:
            return []
        chosen = sorted(told, key=lambda number: self._entries[number].time)[-_LATEST_RECALLED:]
        chosen += [number for row in rows for number in self._versions(row)[:1]]
        if len(told) > _LATEST_RECALLED:
            for likeness in _products(self._vectors[rows], self._stored[told]):
                chosen += [told[place] for place in best_first(likeness)[:_RECALLED_FOR_EACH]]
        own = {self._fingerprints[index] for index in tracked.fresh}
        entries = (self._entries[number] for number in sorted(set(chosen)))
        return [self._state.article(entry) for entry in entries if entry.fingerprint not in own]

    def record(self, tracked: TrackedStory, headline: str) -> None:
        fresh = [
            (self._articles[i], packed(self._vectors, self._row[i])) for i in sorted(tracked.fresh)
        ]
        self._state.record(tracked.id, headline, fresh)

    def _versions(self, row: int) -> list[int]:
        """The entries of which an article is an edit, latest first."""
        article = self._articles[self._fresh[row]]
        numbers = sorted(set(self._sharing_an_address(article)), reverse=True)
        if not numbers:
            return []
        (likeness,) = _products(self._vectors[[row]], self._stored[numbers])
        return [
            number for number, alike in zip(numbers, likeness, strict=True) if alike >= _AN_EDIT
        ]

    def _new_id(self, articles: list[Document]) -> str:
        name = min((time_of(article), fingerprint(article)) for article in articles)[1]
        while name[:_ID_LENGTH] in self._told:
            name = checksum(name, KEY_LENGTH)
        return name[:_ID_LENGTH]

    def _nearest_stories(self, groups: list[list[int]]) -> Iterator[str | None]:
        """For each group of rows, the story of an earlier run that it goes on with."""
        if not (groups and self._told):
            yield from [None] * len(groups)
            return
        names, sizes = list(self._told), np.array(list(map(len, self._told.values())))
        ours, new = _summed(groups, self._vectors)
        theirs, old = _summed(list(self._told.values()), self._stored)
        by_word = theirs.T.tocsr()
        for start in range(0, len(groups), _GROUPS_AT_ONCE):
            block = (ours[start : start + _GROUPS_AT_ONCE] @ by_word).toarray() / sizes
            for group, sums in zip(new[start:], block, strict=False):
                likeness = sums / len(group.members) / _CAUTION
                close = np.flatnonzero(likeness >= likeness.max() / 2)
                nearest = close[best_first(likeness[close])[:_MOST_TRIED]].tolist()
                yield next(
                    (names[n] for n in nearest if self._goes_on(old[n], group, likeness[n])), None
                )

    def _goes_on(self, story: Group, group: Group, likeness: float) -> bool:
        needed = least_likeness(story, group)
        if likeness < needed:
            return False
        entries = sorted((self._entries[number] for number in story.members), key=lambda e: e.time)
        later = [self._articles[self._fresh[row]] for row in group.members]
        is_quiet = min(map(time_of, later)) - entries[-1].time > QUIET_DAYS
        if not is_quiet and len(entries) + len(later) > FEW_ARTICLES:
            return True
        earlier = list(map(self._state.article, entries[:2] + entries[2:][-3:]))
        return likeness * share_that_counts(earlier, later, self._language) >= needed


def _products(first: Sparse, second: Sparse) -> Floats:
    both = without_empty_columns(vstack([first, second], format="csr"))
    return np.asarray((both[: first.shape[0]] @ both[first.shape[0] :].T).toarray())


def _summed(groups: Sequence[list[int]], vectors: Sparse) -> tuple[Sparse, list[Group]]:
    members = membership(groups, vectors.shape[0])
    sums = members @ vectors
    within = (_squares(sums) - members @ _squares(vectors)) / 2
    return sums, list(map(Group, groups, within.tolist()))


def _squares(vectors: Sparse) -> Floats:
    return sums_by(row_of_entries(vectors), vectors.data**2, vectors.shape[0])
