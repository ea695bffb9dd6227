"""A paper's brief: its problem, method and result in its own words, then what the field said."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nutgraf.analysis.scholarly.agreement import count_papers, main_points, same_point
from nutgraf.analysis.scholarly.own_roles import RESULT
from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints, best_first
from nutgraf.core.csr import row_products
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem
from nutgraf.styles.brief import Brief, place_among, rows_by, with_topics
from nutgraf.styles.paper_scoring import PaperQuotas, PaperScoring
from nutgraf.text.sections import Part
from nutgraf.types.summary import ROLE_HEADINGS

_USUAL_WORDS = 250  # the budget that the numbers suit
_BEST_SENTENCES = 5  # whose worth shows how sure the models are of a paper
_MOST_RAISED = 4  # times, the worth of a paper that they are unsure of
_CRITICISM_SHARE = 0.6  # of the budget at most, so that the paper has room to speak
_CRITICISMS_JUDGED = 20
_CRITICISMS_OFFERED = 3
_NEARLY_AS_LIKELY = 0.75  # as the likeliest criticism
_MOST_ROWS_FOR_ECHOES = 500  # their pairs grow with the square
_POINTS_A_TURN = 100  # in the ranking, so that worth mostly breaks ties
# Where citances stand that have no heading of their role.
_UNSURE = len(ROLE_HEADINGS)
_BY_ITS_AUTHORS = _UNSURE + 1


class PaperBrief(Brief):
    wants_citance = False
    pool_budgets = 8
    scoring = PaperScoring()
    quotas = PaperQuotas()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scoring = self.scoring
        self._own_roles = self.corpus.analysis.own_roles
        self._reception = self.corpus.analysis.reception
        self._in_abstract = self.corpus.sentences.part == Part.ABSTRACT
        self._in_citance = self._reception.in_citance
        self._role = np.where(self._in_citance, self._reception.role, self._own_roles.role)
        own_worth = self._own_worth()
        self._fills_role = np.where(
            self._in_citance,
            self._reception.chance >= scoring.least_chance_for_role,
            own_worth >= scoring.least_worth_for_role,
        )
        self._content = scoring.content_weight * self.in_points(task.weights)
        self._criticisms = self._find_criticisms()
        self._bonuses = np.where(
            self._in_citance, self._citance_bonuses(), self._own_bonuses(own_worth)
        )
        self._bonuses += scoring.query_bonus * self.corpus.relevance**2

    def _own_worth(self) -> Floats:
        scoring = self.scoring
        worth = self._own_roles.worth * (1 + scoring.abstract_boost * self._in_abstract)
        # The models are less sure of a paper with no abstract, but it needs a brief all the same.
        sureness = np.sort(worth)[-_BEST_SENTENCES:].mean() / scoring.usual_best_worth
        return np.asarray(worth / np.clip(sureness, 1 / _MOST_RAISED, 1))

    def _own_bonuses(self, worth: Floats) -> Floats:
        """Readers miss any step of the work that a full abstract has, and mind a sentence from the
        body that stands in its place. A result with its number is the exception."""
        corpus = self.corpus
        scoring = self.scoring
        in_abstract = self._in_abstract & corpus.body
        fullness = min(1, corpus.lengths[in_abstract].sum() / scoring.full_abstract_words)
        is_main_result = self._own_roles.headline & (self._role == RESULT)
        return np.asarray(
            scoring.worth_weight * worth
            - scoring.sentence_penalty
            - scoring.word_penalty * corpus.lengths
            - scoring.blemish_penalty * corpus.analysis.blemishes
            + np.take(scoring.abstract_bonus, self._role) * in_abstract
            - scoring.body_penalty * fullness * ~(in_abstract | is_main_result)
        )

    def _citance_bonuses(self) -> Floats:
        analysis = self.corpus.analysis
        reception = self._reception
        scoring = self.scoring
        bonuses = np.asarray(
            scoring.usefulness_weight * (analysis.usefulness - scoring.least_usefulness)
            - scoring.citance_word_penalty * self.corpus.lengths
            - scoring.citance_blemish_penalty * analysis.blemishes
            - scoring.self_citation_penalty * reception.by_its_authors
        )
        bonuses[self._criticisms] += scoring.criticism_bonus * reception.criticism[self._criticisms]
        return bonuses

    def _find_criticisms(self) -> list[int]:
        """The few likeliest that stand alone. A doubtful one must be worth reading anyway."""
        scoring = self.scoring
        reception = self._reception
        is_useful = self.corpus.analysis.usefulness >= scoring.least_usefulness
        least = np.where(is_useful, scoring.doubtful_criticism, scoring.likely_criticism)
        fits = self.task.costs <= _CRITICISM_SHARE * self.task.room
        may_be = fits & reception.by_others & (reception.criticism >= least)
        chance = np.where(may_be, reception.criticism, 0)
        rows = [row for row in best_first(chance)[:_CRITICISMS_JUDGED].tolist() if may_be[row]]
        faults = find_faults(self.corpus, rows)
        rows = [row for row in rows if not faults[row]]
        rows = [row for row in rows if chance[row] >= _NEARLY_AS_LIKELY * chance[rows[0]]]
        return rows[:_CRITICISMS_OFFERED]

    def length_bonus(self) -> float:
        doublings = math.log2(max(1, self.task.budget.rough_words / _USUAL_WORDS))
        return super().length_bonus() + self.scoring.length_bonus_per_doubling * doublings

    def ranking(self, openers: list[int]) -> Floats:
        """The roles take turns, and so do the citing papers, so that the pool has some of each."""
        analysis = self.corpus.analysis
        worth = self.corpus.terms.holds @ self._content + self._bonuses
        in_role = place_among(self._role, worth)
        in_paper = place_among(self._reception.citing_paper, worth)
        turn_of_citance = np.minimum(in_role, 2 * in_paper + in_role / 4)
        turn = np.where(self._in_citance, turn_of_citance, in_role / 2)
        turn[main_points(analysis, self._reception, worth, self.scoring.agreement_bonus)] = 0
        turn[self._criticisms] = 0
        turn[self._own_roles.names_it | self._own_roles.claims_a_first] = 0
        return np.asarray(worth / _POINTS_A_TURN - turn)

    def scored(self, candidates: Candidates) -> Problem:
        problem = candidates.problem
        rows = candidates.rows
        cited = np.flatnonzero(self._reception.by_others[rows])
        points = same_point(self.corpus.analysis, self._reception, rows[cited])
        agreeing = count_papers(self._reception, points)
        bonuses = self._bonuses[rows]
        bonuses[cited] += self.scoring.agreement_bonus * np.log2(agreeing)
        pairs = problem.pairs.joined(self._neighbours(rows, problem.needs), self._echoes(rows))
        weights = self._content[candidates.terms]
        problem = replace(problem, weights=weights, bonuses=bonuses, pairs=pairs)
        problem = self._with_firsts(problem, rows)

        # Each of these holds if it can beside what the user asked for, and those before it.
        once = pairs.joined(_said_once(rows, cited, points, problem.pinned))
        problem = if_possible(problem, replace(problem, pairs=once))
        for groups in self._quotas(rows, cited, problem.pinned):
            problem = if_possible(problem, problem.with_groups(*groups))
        return problem

    def _with_firsts(self, problem: Problem, rows: Ints) -> Problem:
        """The bonuses that only the first sentence of a kind earns."""
        scoring = self.scoring
        own_roles = self._own_roles
        role = self._role[rows]
        filled = np.where(self._fills_role[rows], role, -1)
        problem = with_topics(problem, filled, scoring.first_in_role_bonus)
        headlines = np.where(own_roles.headline[rows], role, -1)
        problem = with_topics(problem, headlines, [scoring.headline_bonus] * (RESULT + 1))
        for discovery in (own_roles.names_it[rows], own_roles.claims_a_first[rows]):
            problem = with_topics(problem, np.where(discovery, 0, -1), [scoring.discovery_bonus])
        return problem

    def _neighbours(self, rows: Ints, needs: tuple[Need, ...]) -> Pairs:
        """An abstract's sentences read on. One that leans on another must not be put before it."""
        in_abstract = self._in_abstract[rows]
        role = self._role[rows]
        first = np.flatnonzero((np.diff(rows) == 1) & in_abstract[1:] & in_abstract[:-1])
        in_order = role[first] <= role[first + 1]
        reading_on = Pairs(first, first + 1, np.where(in_order, self.scoring.adjacency_bonus, 0.0))
        out_of_order = [
            (helper, row)
            for row, helpers in needs
            for helper in helpers
            if role[helper] > role[row]
        ]
        return reading_on.joined(Pairs.of(out_of_order, -self.scoring.out_of_order_penalty))

    def _echoes(self, rows: Ints) -> Pairs:
        """A paper says the same in its abstract, its introduction and its conclusion, and those
        who cite it say it again."""
        if len(rows) > _MOST_ROWS_FOR_ECHOES:
            return Pairs()
        scoring = self.scoring
        role = self._role[rows]
        in_abstract = self._in_abstract[rows]
        in_citance = self._in_citance[rows]
        vectors = self.corpus.analysis.vectors[rows]
        cosines = row_products(vectors, vectors)
        share = np.where(role[:, None] == role, 1, scoring.echo_across_roles)
        of_own = scoring.echo_penalty * share * (cosines - scoring.echo_floor)
        of_both = scoring.restating_penalty * (cosines - scoring.restating_floor)
        of_citances = scoring.citance_echo_penalty * (cosines - scoring.citance_echo_floor)
        citances_in_pair = in_citance[:, None].astype(int) + in_citance
        penalties = np.choose(citances_in_pair, [of_own, of_both, of_citances])
        first, second = np.nonzero(np.triu(penalties > 0, 1) & ~np.outer(in_abstract, in_abstract))
        return Pairs(first, second, -penalties[first, second].round(4))

    def _quotas(
        self, rows: Ints, cited: Ints, pinned: tuple[int, ...]
    ) -> Iterator[tuple[Group, ...]]:
        """The most important first. `cited` are the places among `rows` of what others say."""
        quotas = self.quotas
        words = self.task.budget.rough_words
        scale = max(1, words / _USUAL_WORDS)
        # With nothing but citances to draw on, the budget comes before any upper limit.
        has_own = not self._in_citance[rows].all()

        critical = np.flatnonzero(np.isin(rows, self._criticisms))
        if len(critical):
            yield (_group(critical, least=1),)

        # Few sentences from each citing paper, so that enough citances are enough papers.
        counted = np.setdiff1d(cited, self._second_points(rows, cited))
        by_paper = rows_by(self._reception.citing_paper[rows[counted]])
        papers = [counted[list(own)] for own in by_paper]
        each = max(1, round(scale * quotas.usual_citances / max(1, len(papers))))
        allowed = [max(each, int(np.isin(own, pinned).sum())) for own in papers]
        if has_own:
            limits = zip(papers, allowed, strict=True)
            yield tuple(_group(own, most=most) for own, most in limits if len(own) > most)
        shortest_first = counted[np.argsort(self.task.costs[rows[counted]], kind="stable")]
        voices = min(quotas.voices, len(papers), words // quotas.words_per_voice)
        kept_beyond = sum(allowed) - each * len(papers)  # these add no voice
        for least in range(1, voices + kept_beyond + 1):
            yield (_group(shortest_first, least=least),)

        if has_own and self.task.budget.unit != "sentences":
            yield from self._upper_limits(rows, cited, scale)

    def _second_points(self, rows: Ints, cited: Ints) -> list[int]:
        """A citing paper that has two useful things to say may say both. These are the places of
        the lesser, which count as no further voice."""
        usefulness = self.corpus.analysis.usefulness[rows]
        seconds = []
        for own in rows_by(self._reception.citing_paper[rows[cited]]):
            places = cited[list(own)]
            ranked = places[best_first(usefulness[places])]
            if len(ranked) > 1 and usefulness[ranked[1]] >= self.scoring.least_usefulness:
                seconds.append(ranked.item(1))
        return seconds

    def _upper_limits(self, rows: Ints, cited: Ints, scale: float) -> Iterator[tuple[Group, ...]]:
        quotas = self.quotas
        is_well_cited = len(cited) >= quotas.usual_citances
        most = quotas.most_by_role if is_well_cited else quotas.most_by_role_uncited
        role = self._role[rows]
        # The name of a discovery does not take the place of a result.
        names_it = np.flatnonzero(self._own_roles.names_it[rows])[:1]
        for own in rows_by(role):
            others = np.setdiff1d(own, names_it)
            yield (_group(others, most=math.ceil(scale * most[role[own[0]]])),)
        if len(cited):
            yield (_group(cited, most=math.ceil(scale * quotas.most_citances)),)

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """By role, and then the citances of no sure role. A sentence stays next to one that it
        leans on, even across a heading."""
        if self.share_of_text() == 1 and not self.corpus.cluster.citances:
            return sorted(rows)  # a whole paper is best read as it was written
        part = np.where(self._in_citance & ~self._reception.sure, _UNSURE, self._role)
        part[self._reception.by_its_authors] = _BY_ITS_AUTHORS
        part[self.corpus.sentences.in_table] = RESULT
        leaning = pool.leaning_among(rows)

        def place(row: int) -> tuple[int, int, int]:
            first = row
            while first in leaning:
                first -= 1
            last = row
            while last + 1 in leaning:
                last += 1
            if part[first] < part[row]:  # it goes on from the part before
                within_part = -1
            elif part[last] > part[row]:  # it leads on to the next
                within_part = 1
            else:
                within_part = 0
            return int(part[row]), within_part, row

        return sorted(rows, key=place)

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        headings = [heading.lower() for heading in ROLE_HEADINGS.values()]
        sure = np.where(self._in_citance, self._reception.sure, self._own_roles.sure)
        return [
            f"{'tells' if sure[row] else 'may tell'} {headings[self._role[row]]}" for row in rows
        ]


def _group(places: Ints, **bounds: int) -> Group:
    return Group(tuple(places.tolist()), **bounds)


def _said_once(rows: Ints, cited: Ints, points: list[Ints], pinned: tuple[int, ...]) -> Pairs:
    pairs = [
        (first, second)
        for first, same in zip(cited.tolist(), points, strict=True)
        for second in np.flatnonzero(np.isin(rows, same)).tolist()
        if first < second and not (first in pinned and second in pinned)
    ]
    return Pairs.of(pairs, NEVER)
