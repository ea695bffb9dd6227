"""The stories in a pile of articles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.genres import are_teasers, is_running_story
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.sentence_table import Kind
from nutgraf.core.arrays import Sparse
from nutgraf.core.csr import unit_rows, with_values
from nutgraf.events.stories import group_into_stories
from nutgraf.types.documents import Document

# What a word counts far down an article, beside the 1 more that it counts at the very top.
_DEEP_WORD = 0.3
# A search finds some items on other matters, and a teaser may not even name its own. They do not
# make a running story several, if it has this share of the pile.
_MAIN_SHARE = 2 / 3


class PileStory(NamedTuple):
    sources: list[int]
    is_running: bool


def find_stories(parsed: ParsedText, position: Position) -> list[PileStory]:
    """The largest first. There is always at least one."""
    documents = parsed.cleaned
    everything = list(range(len(documents)))
    if not parsed.may_have_several_stories:
        return [PileStory(everything, parsed.genre.is_running)]
    vectors = article_vectors(parsed, position)
    groups = group_into_stories(vectors, are_teasers=are_teasers(documents))
    if len(groups) == 1 or (parsed.genre.is_running and _has_only_strays(documents, groups)):
        return [PileStory(everything, parsed.genre.is_running)]
    may_run = parsed.given_genre is None
    return [
        PileStory(group, may_run and is_running_story([documents[source] for source in group]))
        for group in groups
    ]


def _has_only_strays(documents: Sequence[Document], groups: list[list[int]]) -> bool:
    main, *others = ([documents[source] for source in group] for group in groups)
    if len(main) < _MAIN_SHARE * len(documents):
        return False
    return all(are_teasers(other) and not is_running_story(other) for other in others)


def article_vectors(parsed: ParsedText, position: Position) -> Sparse:
    """A unit row for each source. A word counts by its rarity in the language and not in the
    pile, since what a whole pile shares is just what makes it one story."""
    sentences = parsed.sentences
    emphasis = position.opening + _DEEP_WORD * ~sentences.of_kind(Kind.FURNITURE)
    emphasis += sentences.is_title
    counts = sentences.sums_by_source(parsed.words.holds, emphasis)
    weights = np.log1p(2 * counts.data) * parsed.words.rarity[counts.indices] ** 2
    return unit_rows(with_values(counts, weights))
