"""What earlier runs have told, as far as it bears on today's articles."""

from collections.abc import Iterator, Sequence

from nutgraf.core.arrays import Sparse, best_first
from nutgraf.core.grouping import grouped
from nutgraf.digests.identity import addresses, fingerprint, is_version
from nutgraf.digests.state import State, unpacked
from nutgraf.events.times import time_of
from nutgraf.types.documents import Document

_LEAST_COSINE = 0.08  # below which no pair score would join two articles
# What is recalled is bounded, so that few stored articles are taken apart again.
_MOST_ALIKE = 3  # for each new article
_LATEST = 8  # of each story
_ROWS_AT_ONCE = 200  # which bounds the memory


class Memory:
    def __init__(self, state: State) -> None:
        self._state = state
        self._entries = state.entries()
        self._of_story = grouped((entry.story, n) for n, entry in enumerate(self._entries))
        self._at_address: dict[str | None, list[int]] = grouped(
            (address, n)
            for n, entry in enumerate(self._entries)
            for address in (entry.id, entry.url)
            if address
        )

    def has_story(self, name: str) -> bool:
        return name in self._of_story

    def headline(self, story: str) -> str | None:
        return self._state.headline(story) if self.has_story(story) else None

    def stories_seen_in(self, articles: Sequence[Document]) -> Iterator[str | None]:
        """For each article, the story in which it was told. One that was edited since, and has now
        gone back to this wording, is news again."""
        numbers = {entry.fingerprint: number for number, entry in enumerate(self._entries)}
        keys = list(map(fingerprint, articles))
        today = set(keys)
        for article, key in zip(articles, keys, strict=True):
            if (number := numbers.get(key)) is None:
                yield None
                continue
            edits = [self._entries[n] for n in self._versions(article, after=number)]
            went_back = edits and all(
                e.fingerprint not in today and e.time <= time_of(article) for e in edits
            )
            yield None if went_back else self._entries[number].story

    def story_edited_by(self, article: Document) -> str | None:
        """The story of the article of which this one is an edit, if there is one."""
        return next((self._entries[number].story for number in self._versions(article)), None)

    def recall(self, articles: Sequence[Document], words: Sparse) -> list[tuple[str, Document]]:
        """The earlier articles that these may go on from, repeat or correct, each with its story's
        id.

        `words` has a row for each. The number recalled does not grow with a story's age.
        """
        chosen = {number for article in articles for number in self._versions(article)[:1]}
        by_word = unpacked([entry.vector for entry in self._entries]).T.tocsr()
        for start in range(0, len(articles), _ROWS_AT_ONCE):
            for cosines in (words[start : start + _ROWS_AT_ONCE] @ by_word).toarray():
                near = (cosines >= _LEAST_COSINE).nonzero()[0]
                chosen.update(near[best_first(cosines[near])[:_MOST_ALIKE]].tolist())
        for story in {self._entries[number].story for number in chosen}:
            chosen.update(
                sorted(self._of_story[story], key=lambda n: self._entries[n].time)[-_LATEST:]
            )
        own = set(map(fingerprint, articles))
        entries = (self._entries[number] for number in sorted(chosen))
        return [(e.story, self._state.article(e)) for e in entries if e.fingerprint not in own]

    def _versions(self, article: Document, after: int = -1) -> list[int]:
        """The entries past this one that are versions of the article, latest first."""
        numbers = {
            n
            for address in addresses(article)
            for n in self._at_address.get(address, ())
            if n > after
        }
        return [
            n
            for n in sorted(numbers, reverse=True)
            if is_version(self._state.article(self._entries[n]), article)
        ]
