"""Topics: stories that have a name in common, and much else besides.

A name alone is not enough, since "Biden" or "UK" is in stories on anything.
`topics.py` in scripts/fit_models chooses the numbers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, best_first, of_previous
from nutgraf.core.csr import columns_of, membership, unit_rows
from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Article, count_outlets
from nutgraf.events.vectors import top_of
from nutgraf.text import traits
from nutgraf.text.tokens import tokenize
from nutgraf.text.words import find_words

_NO_NAME = traits.STOP | traits.DAY | traits.MONTH | traits.SPEECH_VERB | traits.COURTESY_TITLE
_USUALLY_CAPITALIZED = 0.8  # the share of its uses from which a word is a name
_NAME_LETTERS = 6  # by which "Israel" and "Israeli" are one name
_POSSESSIVE = re.compile(r"(?<=\w\w)['’].*")
_RARE = 3e-6  # as a share of everyday text
_USUAL_FORM = 0.2  # as a share of the uses of a name's commonest form
_LIKELY_REPORT = 0.5  # a chance
_MOST_NAMES = 3  # in a heading
_USUAL_STORIES = 5  # the size of topic for which `cohesion` holds


@dataclass(frozen=True)
class TopicRules:
    fewest_articles: int = 6
    cohesion: float = 0.12
    """The mean cosine that the stories with a name must have among themselves."""
    loosening: float = 0.35
    """The power of their number by which that falls, since a large topic has many sides."""
    rare_share: float = 0.6
    """The share of that which is enough for a name that is seldom in the news."""
    companion_share: float = 0.5
    """Another name belongs to the topic if this share of its stories have the first."""
    least_likeness: float = 0.03
    """The mean cosine that each story must have with them."""


def find_topics(
    stories: Sequence[Sequence[Article]], words: Sparse, rules: TopicRules | None = None
) -> list[str | None]:
    """Each story's heading, of which it has at least one name. `words` has a unit row for each
    article of each story in turn."""
    rules = rules or TopicRules()
    topics: list[str | None] = [None] * len(stories)
    sizes = np.array(list(map(len, stories)))
    if len(stories) < 2 or sizes.sum() < rules.fewest_articles:
        return topics
    members = [range(end - size, end) for size, end in zip(sizes, sizes.cumsum(), strict=True)]
    centres = unit_rows(membership(members, words.shape[0]) @ words)
    names = _Names(stories)
    is_free = np.ones(len(stories), dtype=bool)

    def are_enough(rows: Ints) -> bool:
        return len(rows) > 1 and sizes[rows].sum() >= rules.fewest_articles

    for name in best_first(sizes @ names.holds).tolist():
        core = names.holders(name, is_free)
        if not are_enough(core):
            continue
        weights = np.sqrt(sizes[core])
        likeness = _mean_cosines(centres, core, weights)
        needed = rules.cohesion * (len(core) / _USUAL_STORIES) ** -rules.loosening
        if names.is_rare(name):
            needed *= rules.rare_share
        if np.average(likeness[core], weights=weights) < needed:
            continue
        together = names.holds[core].sum(axis=0)
        is_companion = together >= np.maximum(2, rules.companion_share * (is_free @ names.holds))
        is_near = is_free & (likeness >= rules.least_likeness)
        heading, rows = names.covering(np.flatnonzero(is_companion), is_near)
        # A heading stands where its best story would, so features would crowd out the next news.
        reports = [row for row in rows.tolist() if _is_news(stories[row])]
        if are_enough(rows) and len(reports) > 1:
            is_free[rows] = False
            for row in reports:
                topics[row] = heading
    return topics


def _is_news(story: Sequence[Article]) -> bool:
    """What only one outlet has must be more surely a report."""
    if count_outlets(story) > 1:
        return any(article.tells_news for article in story)
    return any(article.report_chance >= _LIKELY_REPORT for article in story)


def _mean_cosines(centres: Sparse, core: Ints, weights: Floats) -> Floats:
    """Of each story with those of the core, other than itself."""
    sums = centres @ (weights @ centres[core])
    totals = np.full(len(sums), weights.sum())
    sums[core] -= weights
    totals[core] -= weights
    return np.asarray(sums / totals)


class _Names:
    def __init__(self, stories: Sequence[Sequence[Article]]) -> None:
        runs = dict(_runs_of_names(list(chain(*stories))))
        self._uses: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for run in chain(*runs.values()):
            for word in run:
                self._uses[_key(word)].append(run)
        self._in_titles = [
            Counter(_key(word) for article in story for word in find_words(article.title))
            for story in stories
        ]
        self._languages = {article.language for article in runs}
        self._keys = sorted(self._uses)
        column = {key: number for number, key in enumerate(self._keys)}
        held = []
        for story in stories:
            counts = Counter(key for a in story for key in set(map(_key, chain(*runs[a]))))
            held.append(sorted(column[key] for key, n in counts.items() if 2 * n >= len(story)))
        self.holds = membership(held, len(self._keys))
        """Stories by the names that half of their articles have."""
        self._by_name = self.holds.T.tocsr()

    def holders(self, name: int, among: Bools) -> Ints:
        rows = columns_of(self._by_name, name)
        return rows[among[rows]]

    def is_rare(self, name: int) -> bool:
        key = self._keys[name]
        words = list({word for word in chain(*self._uses[key]) if _key(word) == key})
        return all(
            max(language.everyday_frequencies(list(map(language.fold, words)))) < _RARE
            for language in self._languages
        )

    def covering(self, names: Ints, among: Bools) -> tuple[str, Ints]:
        """A heading of the name that most titles have, and of those that bring the most further
        stories, and the stories that have any of them."""
        lacking = among.copy()
        spelled: list[str] = []
        name = max(names.tolist(), key=lambda name: self._titles_with(name, among))
        while len(spelled) < _MOST_NAMES and len(rows := self.holders(name, lacking)):
            lacking[rows] = False
            spelling = self._spelling(self._keys[name])
            if not any(set(spelling.split()) <= set(other.split()) for other in spelled):
                spelled.append(spelling)
            name = max(names.tolist(), key=lambda other: len(self.holders(other, lacking)))
        return ", ".join(spelled), np.flatnonzero(among & ~lacking)

    def _titles_with(self, name: int, among: Bools) -> int:
        return sum(self._in_titles[row][self._keys[name]] for row in self.holders(name, among))

    def _spelling(self, key: str) -> str:
        """The whole name, such as "Black Sea", if the word mostly stands in it. Else it is the
        word's shortest usual form, which is the country and not its people."""
        uses = self._uses[key]
        parts = Counter(
            run[start:end]
            for run in uses
            for start in range(len(run))
            for end in range(start + 1, min(len(run), start + _MOST_NAMES) + 1)
            if key in map(_key, run[start:end])
        )
        usual = [part for part, count in parts.items() if len(part) > 1 and 2 * count > len(uses)]
        if usual:
            longest = max(usual, key=len)
            return " ".join(longest)
        words = {part[0]: count for part, count in parts.most_common() if len(part) == 1}
        least = _USUAL_FORM * max(words.values())
        return min((word for word, count in words.items() if count >= least), key=len)


def _key(word: str) -> str:
    return word.casefold()[:_NAME_LETTERS]


def _runs_of_names(articles: list[Article]) -> Iterator[tuple[Article, list[tuple[str, ...]]]]:
    """For each article, the words at its top that are names, with neighbours together."""
    for language, own in grouped((article.language, article) for article in articles).items():
        tokens = tokenize((top_of(article.clean) for article in own), language)
        capitals = np.bincount(tokens.stem, tokens.has(traits.CAPITALIZED))
        is_name = (capitals > _USUALLY_CAPITALIZED * np.bincount(tokens.stem))[tokens.stem]
        is_name &= ~tokens.has(_NO_NAME)
        is_unbroken = is_name & (tokens.marks == 0) & ~tokens.has(traits.APOSTROPHE)
        goes_on = of_previous(is_unbroken & ~tokens.ends_a_text)
        runs: list[list[tuple[str, ...]]] = [[] for _ in own]
        for place in np.flatnonzero(is_name).tolist():
            found = runs[tokens.text.item(place)]
            before = found.pop() if goes_on[place] else ()
            found.append((*before, _POSSESSIVE.sub("", tokens.forms[tokens.form.item(place)])))
        yield from zip(own, runs, strict=True)
