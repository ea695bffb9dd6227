"""The roles of a paper's sentences, and the list of its citances."""

import dataclasses

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.scholarly.reception import count_papers, same_point
from nutgraf.types.summary import ROLE_HEADINGS, CitanceRole, Sentence

_ROLES = list(ROLE_HEADINGS)


def with_roles(analysis: Analysis, rows: list[int], sentences: list[Sentence]) -> list[Sentence]:
    if not analysis.genre.scholarly:
        return sentences
    own_roles, reception = analysis.own_roles, analysis.reception
    cited = [row for row in rows if reception.citing_paper[row] >= 0]
    counts = count_papers(reception, same_point(analysis, reception, np.array(cited, dtype=int)))
    papers = dict(zip(cited, counts.tolist(), strict=True))
    return [
        dataclasses.replace(
            sentence,
            role=_ROLES[(reception if row in papers else own_roles).role[row]],
            citing_papers=papers.get(row),
        )
        for row, sentence in zip(rows, sentences, strict=True)
    ]


def citance_roles(analysis: Analysis) -> tuple[CitanceRole, ...]:
    if not (citances := analysis.cluster.citances):
        return ()
    return tuple(
        CitanceRole(c.name or c.source, " ".join(c.text.split()), _ROLES[role], c.source)
        for c, role in zip(citances, analysis.reception.roles, strict=True)
    )
