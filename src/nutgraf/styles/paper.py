"""A paper's brief: its problem, method and result in its own words, then what the field said.

The numbers, in points, were set by reading the briefs of training papers.
"""

import dataclasses
import math
from collections.abc import Iterator

import numpy as np

from nutgraf.analysis.cues.signals import Signals
from nutgraf.analysis.scholarly.blemishes import blemishes
from nutgraf.analysis.scholarly.own_roles import RESULT, find_own_roles
from nutgraf.analysis.scholarly.reception import count_papers, find_reception, same_point
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem
from nutgraf.styles.brief import Brief, rows_by, with_topics
from nutgraf.text.sections import Part
from nutgraf.types.summary import ROLE_HEADINGS
from nutgraf.weights.answers import relevance

_CONTENT = 0.3
# A sentence earns its fitted worth, and pays a price, and more for each word and each blemish.
_WORTH, _PRICE, _A_WORD, _A_BLEMISH, _MATCHES_QUERY = 40, 14, 0.2, 8, 60
_IN_THE_ABSTRACT, _USUAL_BEST, _FAIRLY_APT = 0.25, 0.65, 0.1  # on the scale of the worth
_OF_THE_ABSTRACT, _OF_THE_BODY, _FULL_ABSTRACT = np.array([6, 16, 16, 0, 0, 0, 0]), 16, 80
_FOLLOWS, _OUT_OF_ORDER = 3, 40
_ONLY_CONTEXT, _A_DOUBLING_OF_PAPERS = 10, 3
# These have a number for each role, in the order of ROLE_HEADINGS. The first sentence in a role
# earns a sum that does not depend on how many papers agree, so a lone criticism is heard.
_FIRST_IN_ROLE = (12, 30, 20, 8, 12, 10, 22)
_IN_ROLE = np.array([0, 0, 0, -1, 6, 6, 4])  # a description mostly says what the paper has said
_DOUBT_OF_ROLE = np.array([0, 0, 0, 5, 12, 15, 25])
_MOST, _MOST_ALONE = (2, 5, 3, 2, 2, 2, 2), (2, 5, 4)  # in 250 words, with citances and without
_FAIRLY_SURE = 0.4  # the chance from which a citance speaks for its role
_A_HEADLINE = 8
_USUAL_WORDS, _MOST_CITANCES, _A_WORD_FOR_A_DOUBLING = 250, 5, 0.2
_VOICES, _WORDS_FOR_A_VOICE = 3, 80
# Two sentences pay for their cosine above this floor, and less if their roles differ.
_ECHO, _ECHO_FLOOR, _ACROSS_ROLES, _MOST_ROWS_FOR_ECHOES = 90, 0.2, 0.35, 500


class PaperBrief(Brief):
    opener_count = 0
    wishes_a_citance = False
    pool_budgets = 8

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus, analysis = task.corpus, task.corpus.analysis
        self._own_roles = own_roles = analysis.derived(find_own_roles)
        self._reception = reception = analysis.derived(find_reception)
        cited = reception.citing_paper >= 0
        self._role = np.where(cited, reception.role, own_roles.role)
        own = own_roles.worth * (1 + _IN_THE_ABSTRACT * (corpus.sentences.part == Part.ABSTRACT))
        # The models are less sure of a paper with no abstract, but it needs a brief all the same.
        own /= np.clip(np.sort(own)[-5:].mean() / _USUAL_BEST, 0.25, 1)
        self._fills_role = np.where(cited, reception.chance >= _FAIRLY_SURE, own >= _FAIRLY_APT)
        self._bonuses = (
            _WORTH * np.where(cited, reception.worth, own)
            + _IN_ROLE[self._role]
            - _PRICE
            - _A_WORD * corpus.lengths
            - _A_BLEMISH * analysis.derived(blemishes)
            - _DOUBT_OF_ROLE[self._role] * (1 - reception.chance)
            - _ONLY_CONTEXT * (cited & ~reception.cites)
            + self._for_the_abstract(cited)
        )
        if corpus.query_terms.any():
            self._bonuses += _MATCHES_QUERY * relevance(corpus) ** 2
        self._content = _CONTENT * self.in_points(task.weights)

    def _for_the_abstract(self, cited: Bools) -> Floats:
        """Readers miss any step of the work that a full abstract has, and mind a sentence from the
        body that stands in its place. A result with its number is the exception."""
        corpus, role = self.corpus, self._role
        in_abstract = (corpus.sentences.part == Part.ABSTRACT) & corpus.body
        fullness = min(1, corpus.lengths[in_abstract].sum() / _FULL_ABSTRACT)
        in_body = ~in_abstract & ~cited & ~(self._own_roles.headline & (role == RESULT))
        return np.asarray(in_abstract * _OF_THE_ABSTRACT[role] - fullness * _OF_THE_BODY * in_body)

    def room_to_spare(self) -> float:
        doublings = math.log2(max(1, self.task.budget.rough_words / _USUAL_WORDS))
        return super().room_to_spare() + _A_WORD_FOR_A_DOUBLING * doublings

    def ranking(self, openers: list[int]) -> Floats:
        """The roles take turns, and so do the citing papers, so that the pool has some of each."""
        worth, paper = (
            self.corpus.terms.holds @ self._content + self._bonuses,
            self._reception.citing_paper,
        )
        rank = _place_among(self._role, worth)
        by_paper = 2 * _place_among(paper, worth) + rank / 4
        turn = np.where(paper < 0, rank / 2, np.minimum(rank, by_paper))
        return np.asarray(worth / 100 - turn)

    def priced(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        analysis, role = self.corpus.analysis, self._role[rows]
        cited = np.flatnonzero(self._reception.cites[rows])
        points = same_point(analysis, rows[cited])
        bonuses = self._bonuses[rows]
        bonuses[cited] += _A_DOUBLING_OF_PAPERS * np.log2(count_papers(analysis, points))
        pairs = problem.pairs.joined(self._neighbours(rows, problem.needs), self._echoes(rows))
        problem = dataclasses.replace(
            problem, weights=self._content[terms], bonuses=bonuses, pairs=pairs
        )
        problem = with_topics(problem, np.where(self._fills_role[rows], role, -1), _FIRST_IN_ROLE)
        headlines = np.where(self._own_roles.headline[rows], role, -1)
        problem = with_topics(problem, headlines, [_A_HEADLINE] * (RESULT + 1))

        # Each of these holds if it can beside what the user asked for, and those before it.
        once = pairs.joined(_said_once(rows, cited, points, problem.pinned))
        problem = if_possible(problem, dataclasses.replace(problem, pairs=once))
        for groups in self._quotas(rows, cited):
            problem = if_possible(
                problem, dataclasses.replace(problem, groups=problem.groups + groups)
            )
        return problem

    def _neighbours(self, rows: Ints, needs: tuple[Need, ...]) -> Pairs:
        """An abstract's sentences read on. One that leans on another must not be put before it."""
        in_abstract, role = self.corpus.sentences.part[rows] == Part.ABSTRACT, self._role[rows]
        first = np.flatnonzero((np.diff(rows) == 1) & in_abstract[1:] & in_abstract[:-1])
        reading_on = Pairs(
            first, first + 1, _FOLLOWS * (role[first] <= role[first + 1]).astype(float)
        )
        wrong = [(h, row) for row, helpers in needs for h in helpers if role[h] > role[row]]
        return reading_on.joined(_pairs(wrong, -_OUT_OF_ORDER))

    def _echoes(self, rows: Ints) -> Pairs:
        """A paper says the same in its abstract, its introduction and its conclusion."""
        if len(rows) > _MOST_ROWS_FOR_ECHOES:
            return Pairs()
        role, in_abstract = self._role[rows], self.corpus.sentences.part[rows] == Part.ABSTRACT
        excess = self.corpus.analysis.derived(Signals).vectors.products(rows) - _ECHO_FLOOR
        first, second = np.nonzero(np.triu(excess > 0, 1) & ~np.outer(in_abstract, in_abstract))
        alike = np.where(role[first] == role[second], 1, _ACROSS_ROLES)
        return Pairs(first, second, np.round(-_ECHO * alike * excess[first, second], 4))

    def _quotas(self, rows: Ints, cited: Ints) -> Iterator[tuple[Group, ...]]:
        words, role = self.task.budget.rough_words, self._role[rows]
        scale = max(1, words / _USUAL_WORDS)
        # Few sentences from each citing paper, so that enough citances are enough papers.
        papers = [
            cited[list(own)].tolist() for own in rows_by(self._reception.citing_paper[rows[cited]])
        ]
        each = math.ceil(scale * _VOICES / max(1, len(papers)))
        has_own = bool((role <= RESULT).any())
        if has_own:  # with nothing but citances to draw on, the budget comes first
            yield tuple(Group(tuple(own), most=each) for own in papers if len(own) > each)
        shortest_first = cited[np.argsort(self.task.costs[rows[cited]], kind="stable")]
        for voices in range(1, 1 + min(_VOICES, len(papers), words // _WORDS_FOR_A_VOICE)):
            yield (Group(tuple(shortest_first.tolist()), least=voices),)
        if has_own and self.task.budget.unit != "sentences":
            most = _MOST if (role > RESULT).any() else _MOST_ALONE
            for own in rows_by(role):
                yield (Group(own, most=math.ceil(scale * most[role[own[0]]])),)
            if papers:
                yield (Group(tuple(cited.tolist()), most=math.ceil(scale * _MOST_CITANCES)),)

    def order(self, rows: list[int], opener: int | None) -> list[int]:
        """By role. A sentence stays next to one that it leans on, even across a heading."""
        role, chosen = self._role, set(rows)
        if self.share_of_text() == 1 and not self.corpus.cluster.citances:
            return sorted(rows)  # a whole paper is best read as it was written
        faults = find_faults(self.corpus, rows, (), "readable")
        leaning = {row for row in chosen if faults[row] and row - 1 in chosen}

        def place(row: int) -> tuple[int, int, int]:
            first = last = row
            while first in leaning:
                first -= 1
            while last + 1 in leaning:
                last += 1
            leads_on, goes_on = role[last] > role[row], role[first] < role[row]
            return int(role[row]), -1 if goes_on else int(leads_on), row

        return sorted(rows, key=place)

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        headings = list(ROLE_HEADINGS.values())
        return [f"tells {headings[self._role[row]].lower()}" for row in rows]


def _place_among(labels: Ints, worth: Floats) -> Ints:
    """0 for the best of each label, 1 for the next, and so on."""
    order = best_first(worth)
    order = order[np.argsort(labels[order], kind="stable")]
    place = np.empty(len(order), dtype=int)
    place[order] = np.arange(len(order)) - np.searchsorted(labels[order], labels[order])
    return place


def _said_once(rows: Ints, cited: Ints, points: list[Ints], pinned: tuple[int, ...]) -> Pairs:
    pairs = [
        (first, second)
        for first, same in zip(cited.tolist(), points, strict=True)
        for second in np.flatnonzero(np.isin(rows, same)).tolist()
        if first < second and not (first in pinned and second in pinned)
    ]
    return _pairs(pairs, NEVER)


def _pairs(pairs: list[tuple[int, int]], value: float) -> Pairs:
    first, second = np.array(pairs, dtype=int).reshape(-1, 2).T
    return Pairs(first, second, np.full(len(pairs), float(value)))
