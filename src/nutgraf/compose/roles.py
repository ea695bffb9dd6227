"""The roles of a paper's sentences, and the list of its citances."""

import dataclasses

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.scholarly.agreement import supporters
from nutgraf.analysis.scholarly.counts import count_citations
from nutgraf.core.arrays import Ints
from nutgraf.types.citations import CitationCounts
from nutgraf.types.summary import ROLE_HEADINGS, CitanceRole, Sentence

_ROLES = list(ROLE_HEADINGS)


def with_roles(analysis: Analysis, rows: list[int], sentences: list[Sentence]) -> list[Sentence]:
    if not analysis.genre.scholarly:
        return sentences
    reception = analysis.reception
    cited = [row for row in rows if reception.citing_paper[row] >= 0]
    points = dict(zip(cited, supporters(analysis, reception, np.array(cited, int)), strict=True))

    def with_role(row: int, sentence: Sentence) -> Sentence:
        roles = reception if row in points else analysis.own_roles
        role = _ROLES[roles.role[row]]
        sentence = dataclasses.replace(sentence, role=role, sure_of_role=bool(roles.sure[row]))
        if row not in points:
            return sentence
        others = _one_from_each_other_paper(analysis, row, points[row])
        return dataclasses.replace(sentence, citing_papers=1 + len(others), same_point=others)

    return list(map(with_role, rows, sentences))


def _one_from_each_other_paper(analysis: Analysis, row: int, others: Ints) -> tuple[int, ...]:
    """The indices of their citances."""
    paper = analysis.reception.citing_paper
    by_paper: dict[int, int] = {}
    for other in others.tolist():
        if paper[other] != paper[row]:
            citance = analysis.sentences.source.item(other) - len(analysis.cluster.documents)
            by_paper.setdefault(paper.item(other), citance)
    return tuple(by_paper.values())


def citance_roles(analysis: Analysis) -> tuple[CitanceRole, ...]:
    citances = analysis.cluster.citances
    if not citances:
        return ()
    return tuple(
        CitanceRole(
            source=citance.name or citance.source,
            text=" ".join(citance.text.split()),
            role=_ROLES[role],
            document=citance.source,
            title=citance.title,
            url=citance.url,
            self_citation=citance.self_citation,
        )
        for citance, role in zip(citances, analysis.reception.roles, strict=True)
    )


def citation_counts(analysis: Analysis) -> CitationCounts | None:
    if not analysis.cluster.citances:
        return None
    return count_citations(analysis, analysis.reception)
