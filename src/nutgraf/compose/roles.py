"""The roles of a paper's sentences, and the list of its citances."""

import dataclasses

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.scholarly.reception import same_point
from nutgraf.core.arrays import Ints
from nutgraf.types.summary import ROLE_HEADINGS, CitanceRole, Sentence

_ROLES = list(ROLE_HEADINGS)


def with_roles(analysis: Analysis, rows: list[int], sentences: list[Sentence]) -> list[Sentence]:
    if not analysis.genre.scholarly:
        return sentences
    own_roles = analysis.own_roles
    reception = analysis.reception
    cited = [row for row in rows if reception.citing_paper[row] >= 0]
    on_same_point = same_point(analysis, reception, np.array(cited, int))
    agreeing = dict(zip(cited, on_same_point, strict=True))

    def with_role(row: int, sentence: Sentence) -> Sentence:
        is_cited = row in agreeing
        roles = reception if is_cited else own_roles
        others = _other_citances(analysis, row, agreeing[row]) if is_cited else ()
        return dataclasses.replace(
            sentence,
            role=_ROLES[roles.role[row]],
            sure_of_role=bool(roles.sure[row]),
            citing_papers=1 + len(others) if is_cited else None,
            same_point=others,
        )

    return list(map(with_role, rows, sentences))


def _other_citances(analysis: Analysis, row: int, agreeing: Ints) -> tuple[int, ...]:
    """Of these rows' citances, the first from each citing paper but this row's own."""
    citing_paper = analysis.reception.citing_paper
    by_paper: dict[int, int] = {}
    for other in agreeing.tolist():
        citance = analysis.sentences.source.item(other) - len(analysis.cluster.documents)
        by_paper.setdefault(citing_paper.item(other), citance)
    by_paper.pop(citing_paper.item(row), None)
    return tuple(sorted(by_paper.values()))


def citance_roles(analysis: Analysis) -> tuple[CitanceRole, ...]:
    if not (citances := analysis.cluster.citances):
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
