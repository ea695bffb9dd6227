"""The citances of every paper of a review."""

from collections import Counter
from dataclasses import replace
from functools import reduce

from nutgraf.core.waiting import Progress, no_progress
from nutgraf.core.wording import counted
from nutgraf.errors import warn
from nutgraf.lookup.ids import ids_of_paper
from nutgraf.lookup.paper import Caps, find_citances_online, find_records
from nutgraf.lookup.services import Services
from nutgraf.papers.duplicates import titles_agree, with_missing_details
from nutgraf.readers.records.papers import entry_of
from nutgraf.readers.scholarly.abstracts import to_paper
from nutgraf.types.documents import Cluster, as_paper

# One request to Semantic Scholar, or else a few to Europe PMC. About half of the citing papers
# come with a sentence.
_CAPS = Caps(listed=200, read=10)
_MOST_CITANCES = 100  # as many as the grouping reads
_FAILURES_IN_A_ROW = 3  # papers, after which a service is taken to be down


def with_fetched_citances(papers: list[Cluster], progress: Progress = no_progress) -> list[Cluster]:
    """Each paper with what could be had for it. Each cluster has one document."""
    in_a_row: Counter[str] = Counter()
    failures: dict[str, list[str]] = {}
    other_works = []
    fetched = []
    for paper in progress(papers, "Papers"):
        down = {name for name, count in in_a_row.items() if count >= _FAILURES_IN_A_ROW}
        services = Services(left_alone=down)
        looked_up = _looked_up(paper, services)
        if looked_up is None:
            other_works.append(paper.documents[0].id)
        fetched.append(looked_up or paper)
        for client in services.clients:
            if client.failures:
                in_a_row[client.name] += 1
                failures.setdefault(client.name, []).append(client.failures[0])
            elif client.has_answered:
                in_a_row[client.name] = 0

    without_id = [p.documents[0].id for p in papers if not ids_of_paper(p.documents[0])]
    _warn_of(without_id, "with no DOI or arXiv id")
    _warn_of(other_works, "whose id is that of a work with another title")
    for name, causes in failures.items():
        share = f"{len(causes):,} of {counted(len(papers), 'paper')}"
        warn(f"{name} failed for {share} ({causes[0]}); run it again to fetch what is missing")
    return fetched


def _looked_up(cluster: Cluster, services: Services) -> Cluster | None:
    """None if the services know its id as that of another work, such as its book."""
    document = cluster.documents[0]
    ids = ids_of_paper(document)
    if not ids:
        return cluster
    records = find_records(ids, services)
    entries = [to_paper(entry_of(record), document.id) for record in records.values()]
    if not entries:
        return cluster
    if not any(titles_agree(document.title, entry.title) for entry in entries):
        return None
    paper = reduce(with_missing_details, entries, as_paper(document))
    found, _ = find_citances_online(paper, ids, records, services, _CAPS)
    citances = (*(cluster.citances or ()), *found[:_MOST_CITANCES])
    return replace(cluster, documents=(paper,), citances=citances)


def _warn_of(names: list[str], cause: str) -> None:
    if names:
        first = names[0] if len(names) == 1 else f"the first is {names[0]}"
        warn(f"no citances were fetched for {counted(len(names), 'paper')} {cause} ({first})")
