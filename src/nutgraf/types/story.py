"""The frozen types that describe a digest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from nutgraf.types.documents import Document
from nutgraf.types.summary import Sentence, Summary

Status = Literal["new", "updated", "unchanged"]
Pair = tuple[Sentence, Sentence]
"""Two sentences that cannot both hold: the earlier, then the later."""


@dataclass(frozen=True)
class Story:
    """Articles on one event. `documents` has syndicated copies too; the summary's do not."""

    headline: str
    documents: tuple[Document, ...]
    summary: Summary
    story: str = field(default="", kw_only=True)
    """An id that lasts from run to run on one state file."""
    status: Status = field(default="new", kw_only=True)
    changes: tuple[Pair, ...] = field(default=(), kw_only=True)
    """Figures that moved, and claims that were reversed."""
    conflicts: tuple[Pair, ...] = field(default=(), kw_only=True)
    """Sources that disagree at about the same time."""
    topic: str | None = field(default=None, kw_only=True)
    """The heading that it stands under: names that its stories have, or one that is followed."""
    section: str | None = field(default=None, kw_only=True)
    """The folder of its feeds, where there are several folders."""
    earlier: str | None = field(default=None, kw_only=True)
    """For an updated story, its last headline before this run."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "story": self.story,
            "status": self.status,
            "earlier": self.earlier,
            "topic": self.topic,
            "section": self.section,
            "documents": [document.id for document in self.documents],
            "changes": self._records(self.changes),
            "conflicts": self._records(self.conflicts),
        } | self.summary.to_dict()

    def _records(self, pairs: Iterable[Pair]) -> list[dict[str, Any]]:
        return [{"sentences": list(map(self.summary.sentence_record, pair))} for pair in pairs]


class Digest(list[Story]):
    """The stories, as a list. `left_out` counts those that `top` cut off, and `why_empty`
    says why there are none."""

    def __init__(
        self, stories: Iterable[Story] = (), left_out: int = 0, why_empty: str = ""
    ) -> None:
        super().__init__(stories)
        self.left_out = left_out
        self.why_empty = why_empty

    def to_dict(self) -> dict[str, Any]:
        return {"stories": [story.to_dict() for story in self], "left_out": self.left_out}
