"""What the papers of a set say of one another."""

from collections.abc import Sequence
from dataclasses import replace

from nutgraf.papers.bibliography import possible_citations, squashed
from nutgraf.papers.citances import find_citances
from nutgraf.types.documents import Citance, Cluster


def with_cross_citations(papers: Sequence[Cluster]) -> tuple[list[Cluster], list[list[int]]]:
    """Each paper with the citances that the others' texts hold, and the indices of those that
    cite it."""
    documents = [paper.documents[0] for paper in papers]
    by_id = {document.id: index for index, document in enumerate(documents)}
    by_title = {squashed(d.title): index for index, d in enumerate(documents) if d.title}

    def citing_paper(citance: Citance) -> int | None:
        if citance.title:
            return by_title.get(squashed(citance.title))
        return by_id.get(citance.source)

    cited = []
    cited_by = []
    for index, others in enumerate(possible_citations(documents)):
        findings = {other: find_citances(documents[index], documents[other]) for other in others}
        found = [citance for finding in findings.values() for citance in finding.citances]
        given = papers[index].citances or ()
        # A citing paper that was read here must not count a second time under a service's name.
        read = {other for other, finding in findings.items() if finding.citances}
        kept = [citance for citance in given if citing_paper(citance) not in read]
        cited.append(replace(papers[index], citances=(*found, *kept)))
        citing = {other for other, finding in findings.items() if finding.matched_by}
        citing.update(other for other in map(citing_paper, given) if other is not None)
        cited_by.append(sorted(citing - {index}))
    return cited, cited_by
