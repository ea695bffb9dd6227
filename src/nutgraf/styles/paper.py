"""A paper's brief: its problem, method and result in its own words, then what the field said.

The numbers, in points, were set by reading the briefs of training papers.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from nutgraf.analysis.scholarly.own_roles import RESULT
from nutgraf.analysis.scholarly.reception import count_papers, main_points, same_point
from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.core.csr import row_products
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem
from nutgraf.styles.brief import Brief, place_among, rows_by, with_topics
from nutgraf.text.sections import Part
from nutgraf.types.summary import ROLE_HEADINGS

_USUAL_WORDS = 250
_CRITICISM_SHARE, _NEARLY_AS_LIKELY = 0.6, 0.75
_MOST_ROWS_FOR_ECHOES = 500


@dataclass(frozen=True)
class PaperScoring:
    """In points. A tuple has a number for each role, in the order of `ROLE_HEADINGS`."""

    content_weight: float = 0.3
    worth_weight: float = 40
    """Times the fitted worth of a sentence, which is from 0 to 1."""
    abstract_boost: float = 0.25
    """The share by which a sentence of the abstract has its worth raised."""
    usual_best_worth: float = 0.65
    sentence_penalty: float = 14
    word_penalty: float = 0.2
    blemish_penalty: float = 8
    query_bonus: float = 60
    role_bonus: tuple[float, ...] = (0, 0, 0, -1, 6, 6, 4)
    """A description mostly says what the paper has said."""
    first_in_role_bonus: tuple[float, ...] = (12, 30, 20, 8, 12, 10, 22)
    """It does not depend on how many papers agree, so a lone criticism is heard."""
    least_worth_for_role: float = 0.1
    least_chance_for_role: float = 0.4
    uncertain_role_penalty: tuple[float, ...] = (0, 0, 0, 5, 12, 15, 0)
    headline_bonus: float = 8
    abstract_bonus: tuple[float, ...] = (6, 16, 16, 0, 0, 0, 0)
    body_penalty: float = 16
    """For a sentence of the body, where the abstract has `full_abstract_words` or more."""
    full_abstract_words: int = 80
    context_penalty: float = 10
    """For a sentence of a citance that does not hold the citation."""
    self_citation_penalty: float = 60
    least_criticism: float = 0.15
    """From this chance on, the likeliest criticism is quoted. No heading calls it one."""
    criticism_bonus: float = 40
    """Times that chance."""
    agreement_bonus: float = 6
    """For each doubling of the citing papers that make a citance's point."""
    adjacency_bonus: float = 3
    out_of_order_penalty: float = 40
    echo_penalty: float = 90
    """Times the cosine of two sentences above `echo_floor`."""
    echo_floor: float = 0.2
    echo_across_roles: float = 0.35
    length_bonus_per_doubling: float = 0.2


@dataclass(frozen=True)
class PaperQuotas:
    """Sentences in a brief of 250 words. A longer one has more in proportion."""

    most_by_role: tuple[int, ...] = (1, 2, 2, 4, 4, 2, 2)
    most_by_role_uncited: tuple[int, ...] = (2, 5, 4, 2, 2, 2, 2)
    """Where there are fewer citances than `citing_papers`."""
    most_citances: int = 6
    citing_papers: int = 4
    """How many should be heard, with at most one for every `words_per_citance` of the budget."""
    words_per_citance: int = 60


class PaperBrief(Brief):
    wants_citance = False
    pool_budgets = 8
    scoring, quotas = PaperScoring(), PaperQuotas()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus, analysis, scoring = task.corpus, task.corpus.analysis, self.scoring
        self._own_roles = own_roles = analysis.own_roles
        self._reception = reception = analysis.reception
        cited = reception.citing_paper >= 0
        self._role = np.where(cited, reception.role, own_roles.role)
        own = own_roles.worth * (
            1 + scoring.abstract_boost * (corpus.sentences.part == Part.ABSTRACT)
        )
        # The models are less sure of a paper with no abstract, but it needs a brief all the same.
        own /= np.clip(np.sort(own)[-5:].mean() / scoring.usual_best_worth, 0.25, 1)
        self._fills_role = np.where(
            cited,
            reception.chance >= scoring.least_chance_for_role,
            own >= scoring.least_worth_for_role,
        )
        self._bonuses = (
            scoring.worth_weight * np.where(cited, reception.worth, own)
            + np.take(scoring.role_bonus, self._role)
            - scoring.sentence_penalty
            - scoring.word_penalty * corpus.lengths
            - scoring.blemish_penalty * analysis.blemishes
            - np.take(scoring.uncertain_role_penalty, self._role) * (1 - reception.chance)
            - scoring.context_penalty * (cited & ~reception.cites)
            - scoring.self_citation_penalty * (reception.cites & ~reception.by_others)
            + self._for_the_abstract(cited)
            + scoring.query_bonus * corpus.relevance**2
        )
        self._content = scoring.content_weight * self.in_points(task.weights)
        self._criticisms = self._find_criticisms()
        self._bonuses[self._criticisms] += (
            scoring.criticism_bonus * reception.criticism[self._criticisms]
        )

    def _find_criticisms(self) -> list[int]:
        """The few likeliest that stand alone, and leave the paper some room to speak."""
        chance, task = self._reception.criticism * self._reception.by_others, self.task
        fits = task.costs <= _CRITICISM_SHARE * task.room
        rows = [
            r
            for r in best_first(chance * fits)[:20].tolist()
            if chance[r] * fits[r] >= self.scoring.least_criticism
        ]
        faults = find_faults(self.corpus, rows)
        rows = [row for row in rows if not faults[row]]
        return [row for row in rows if chance[row] >= _NEARLY_AS_LIKELY * chance[rows[0]]][:3]

    def _for_the_abstract(self, cited: Bools) -> Floats:
        """Readers miss any step of the work that a full abstract has, and mind a sentence from the
        body that stands in its place. A result with its number is the exception."""
        corpus, role, scoring = self.corpus, self._role, self.scoring
        in_abstract = (corpus.sentences.part == Part.ABSTRACT) & corpus.body
        fullness = min(1, corpus.lengths[in_abstract].sum() / scoring.full_abstract_words)
        in_body = ~in_abstract & ~cited & ~(self._own_roles.headline & (role == RESULT))
        return np.asarray(
            in_abstract * np.take(scoring.abstract_bonus, role)
            - fullness * scoring.body_penalty * in_body
        )

    def length_bonus(self) -> float:
        doublings = math.log2(max(1, self.task.budget.rough_words / _USUAL_WORDS))
        return super().length_bonus() + self.scoring.length_bonus_per_doubling * doublings

    def ranking(self, openers: list[int]) -> Floats:
        """The roles take turns, and so do the citing papers, so that the pool has some of each."""
        worth, paper = (
            self.corpus.terms.holds @ self._content + self._bonuses,
            self._reception.citing_paper,
        )
        rank = place_among(self._role, worth)
        by_paper = 2 * place_among(paper, worth) + rank / 4
        turn = np.where(paper < 0, rank / 2, np.minimum(rank, by_paper))
        points = main_points(
            self.corpus.analysis, self._reception, worth, self.scoring.agreement_bonus
        )
        turn[[*points, *self._criticisms]] = 0
        return np.asarray(worth / 100 - turn)

    def scored(self, candidates: Candidates) -> Problem:
        problem, rows, scoring = candidates.problem, candidates.rows, self.scoring
        role = self._role[rows]
        cited = np.flatnonzero(self._reception.by_others[rows])
        points = same_point(self.corpus.analysis, self._reception, rows[cited])
        bonuses = self._bonuses[rows]
        bonuses[cited] += scoring.agreement_bonus * np.log2(count_papers(self._reception, points))
        pairs = problem.pairs.joined(self._neighbours(rows, problem.needs), self._echoes(rows))
        problem = replace(
            problem, weights=self._content[candidates.terms], bonuses=bonuses, pairs=pairs
        )
        problem = with_topics(
            problem, np.where(self._fills_role[rows], role, -1), scoring.first_in_role_bonus
        )
        headlines = np.where(self._own_roles.headline[rows], role, -1)
        problem = with_topics(problem, headlines, [scoring.headline_bonus] * (RESULT + 1))

        # Each of these holds if it can beside what the user asked for, and those before it.
        once = pairs.joined(_said_once(rows, cited, points, problem.pinned))
        problem = if_possible(problem, replace(problem, pairs=once))
        for groups in self._quotas(rows, cited):
            problem = if_possible(problem, problem.with_groups(*groups))
        return problem

    def _neighbours(self, rows: Ints, needs: tuple[Need, ...]) -> Pairs:
        """An abstract's sentences read on. One that leans on another must not be put before it."""
        in_abstract, role = self.corpus.sentences.part[rows] == Part.ABSTRACT, self._role[rows]
        first = np.flatnonzero((np.diff(rows) == 1) & in_abstract[1:] & in_abstract[:-1])
        reading_on = Pairs(
            first,
            first + 1,
            self.scoring.adjacency_bonus * (role[first] <= role[first + 1]).astype(float),
        )
        wrong = [(h, row) for row, helpers in needs for h in helpers if role[h] > role[row]]
        return reading_on.joined(Pairs.of(wrong, -self.scoring.out_of_order_penalty))

    def _echoes(self, rows: Ints) -> Pairs:
        """A paper says the same in its abstract, its introduction and its conclusion."""
        if len(rows) > _MOST_ROWS_FOR_ECHOES:
            return Pairs()
        role, in_abstract = self._role[rows], self.corpus.sentences.part[rows] == Part.ABSTRACT
        vectors, scoring = self.corpus.analysis.vectors[rows], self.scoring
        excess = row_products(vectors, vectors) - scoring.echo_floor
        first, second = np.nonzero(np.triu(excess > 0, 1) & ~np.outer(in_abstract, in_abstract))
        alike = np.where(role[first] == role[second], 1, scoring.echo_across_roles)
        return Pairs(
            first, second, np.round(-scoring.echo_penalty * alike * excess[first, second], 4)
        )

    def _quotas(self, rows: Ints, cited: Ints) -> Iterator[tuple[Group, ...]]:
        words, role = self.task.budget.rough_words, self._role[rows]
        scale = max(1, words / _USUAL_WORDS)
        if critical := np.flatnonzero(np.isin(rows, self._criticisms)).tolist():
            yield (Group(tuple(critical), least=1),)
        # Few sentences from each citing paper, so that enough citances are enough papers.
        papers = [
            cited[list(own)].tolist() for own in rows_by(self._reception.citing_paper[rows[cited]])
        ]
        each = max(1, round(scale * self.quotas.citing_papers / max(1, len(papers))))
        has_own = bool((role <= RESULT).any())
        if has_own:  # with nothing but citances to draw on, the budget comes first
            yield tuple(Group(tuple(own), most=each) for own in papers if len(own) > each)
        shortest_first = cited[np.argsort(self.task.costs[rows[cited]], kind="stable")]
        for voices in range(
            1,
            1 + min(self.quotas.citing_papers, len(papers), words // self.quotas.words_per_citance),
        ):
            yield (Group(tuple(shortest_first.tolist()), least=voices),)
        if has_own and self.task.budget.unit != "sentences":
            most = (
                self.quotas.most_by_role
                if len(cited) >= self.quotas.citing_papers
                else self.quotas.most_by_role_uncited
            )
            for own in rows_by(role):
                yield (Group(own, most=math.ceil(scale * most[role[own[0]]])),)
            if papers:
                yield (
                    Group(tuple(cited.tolist()), most=math.ceil(scale * self.quotas.most_citances)),
                )

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """By role, and then the citances of no sure role. A sentence stays next to one that it
        leans on, even across a heading."""
        reception = self._reception
        last = len(ROLE_HEADINGS)
        role = np.where((reception.citing_paper < 0) | reception.sure, self._role, last)
        role[reception.cites & ~reception.by_others] = last + 1
        role[self.corpus.sentences.in_table] = RESULT
        if self.share_of_text() == 1 and not self.corpus.cluster.citances:
            return sorted(rows)  # a whole paper is best read as it was written
        leaning = pool.leaning_among(rows)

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
        sure = np.where(
            self._reception.citing_paper < 0, self._own_roles.sure, self._reception.sure
        )
        return [
            f"{'tells' if sure[r] else 'may tell'} {headings[self._role[r]].lower()}" for r in rows
        ]


def _said_once(rows: Ints, cited: Ints, points: list[Ints], pinned: tuple[int, ...]) -> Pairs:
    pairs = [
        (first, second)
        for first, same in zip(cited.tolist(), points, strict=True)
        for second in np.flatnonzero(np.isin(rows, same)).tolist()
        if first < second and not (first in pinned and second in pinned)
    ]
    return Pairs.of(pairs, NEVER)
