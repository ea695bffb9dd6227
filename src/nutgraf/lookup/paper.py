"""A paper with its citances, from whichever services answer."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nutgraf.core.waiting import Progress, a_few_at_a_time, no_progress
from nutgraf.core.wording import counted, listed
from nutgraf.errors import InputError, OptionError
from nutgraf.lookup.ids import Ids, ids_of_paper, parse_id
from nutgraf.lookup.services import Preprint, Record, Services
from nutgraf.papers.citances import find_citances
from nutgraf.readers.datasets.semantic_scholar import to_citances
from nutgraf.readers.records.papers import entry_of
from nutgraf.readers.scholarly.abstracts import to_paper
from nutgraf.types.documents import Citance, Cluster, Document, Paper, as_paper, is_retracted

_DETAILS = ("title", "date", "source", "url", "authors", "year", "doi")


class Caps(NamedTuple):
    """The most citing papers that are taken for one paper."""

    listed: int
    """From Semantic Scholar."""
    read: int
    """Whole, from Europe PMC."""


_CAPS = Caps(listed=5000, read=100)


def look_up(given: str | Document, progress: Progress = no_progress) -> Cluster:
    """`given` is an id, or a paper that has a DOI, which then keeps its own text."""
    own = None if isinstance(given, str) else given
    name = given if isinstance(given, str) else given.id
    ids = _ids_of(given)
    is_named_at_arxiv = "ArXiv" in ids
    services = Services()
    records = find_records(ids, services)
    entries = {service: to_paper(entry_of(record), name) for service, record in records.items()}
    checked = [service for service in records if service != services.semantic_scholar.name]
    # A journal's paper stands, whatever became of its preprint.
    is_preprint = "ArXiv" in ids and (is_named_at_arxiv or not checked)

    full_text = own or _open_text(ids, records, services)
    preprint = None
    if is_preprint or ("ArXiv" in ids and not full_text):
        preprint = services.preprint(ids["ArXiv"])
    is_withdrawn = bool(preprint and preprint.is_withdrawn)
    if is_preprint and preprint and (is_withdrawn or (preprint.text and not checked)):
        checked.append(services.arxiv.name)

    if full_text:
        text: Document | None = full_text
        whence = "your file" if own else "the full text, from Europe PMC"
    else:
        text, whence = _lesser_text(preprint, ids, entries)
    paper = _with_details(text or Paper(name, ""), list(entries.values()), name)
    if is_withdrawn and is_preprint:
        paper = replace(paper, retracted=True)
    citances, cited_in = find_citances_online(paper, ids, records, services, _CAPS, progress)

    warnings = [f"{client.name} failed: {client.failures[0]}" for client in services.failed]
    if is_withdrawn:
        warnings.append(f"{'it' if is_preprint else 'its preprint'} was withdrawn from arXiv")
    if not (paper.text or citances):
        raise InputError(f"{name}: {'; '.join(warnings) or _lack(records)}")
    return Cluster(
        (paper,),
        name,
        citances=tuple(citances),
        provenance=_provenance(whence, cited_in, checked, services),
        warnings=tuple(warnings),
    )


def _ids_of(given: str | Document) -> Ids:
    if isinstance(given, Document):
        if ids := ids_of_paper(given):
            return ids
        raise InputError(f"{given.id}: it has no DOI, so look the paper up by an id")
    if ids := parse_id(given):
        return ids
    raise OptionError(
        f"'{given}' is no DOI, and no id such as arXiv:2301.00001, PMID:123 or PMC123"
    )


def _lack(records: dict[str, Record]) -> str:
    if records:
        return "no service has its text, its abstract or a citance"
    return "no service knows this id"


def _provenance(whence: str, cited_in: str, checked: list[str], services: Services) -> str:
    said = [f"Text: {whence}.", f"Citances: {cited_in}."]
    if checked:
        said.append(f"Checked for a retraction at {listed(checked)}.")
    else:
        said.append("Not checked for a retraction.")
    said += [f"{client.name} failed, so something may be missing." for client in services.failed]
    return " ".join(said)


def find_records(ids: Ids, services: Services) -> dict[str, Record]:
    """What each service knows of the paper. The other ids that they give are added to `ids`."""
    scholar = services.scholar_record(ids) or {}
    known = scholar.get("externalIds") or {}
    _learn(ids, **{kind: known.get(kind) for kind in ("DOI", "ArXiv", "PubMed", "PubMedCentral")})
    europe = services.europe_record(ids) or {}
    _learn(ids, DOI=europe.get("doi"), PubMed=europe.get("pmid"), PubMedCentral=europe.get("pmcid"))
    scholar = scholar or services.scholar_record(ids) or {}
    crossref = services.crossref_record(ids["DOI"]) if "DOI" in ids else None
    found = {"Europe PMC": europe, "Crossref": crossref, "Semantic Scholar": scholar}
    return {service: record for service, record in found.items() if record}


def _learn(ids: Ids, **more: object) -> None:
    for kind, id in more.items():
        if id and kind not in ids:
            ids[kind] = str(id).removeprefix("PMC")


def _open_text(ids: Ids, records: dict[str, Record], services: Services) -> Document | None:
    is_closed = records.get("Europe PMC", {}).get("isOpenAccess") == "N"
    if is_closed or "PubMedCentral" not in ids:
        return None
    return services.full_text(f"PMC{ids['PubMedCentral']}")


def _lesser_text(
    preprint: Preprint | None, ids: Ids, entries: dict[str, Paper]
) -> tuple[Document | None, str]:
    """The best that can be had without the open full text, and what it is."""
    if preprint and preprint.text:
        address = f"https://arxiv.org/abs/{ids['ArXiv']}"
        return replace(preprint.text, url=address), "the PDF, from arXiv"
    for service, entry in entries.items():
        if entry.text:
            return entry, f"only the abstract, from {service}"
    return None, "none, not even an abstract"


def _with_details(text: Document, entries: list[Paper], name: str) -> Paper:
    """The services know a paper's title and authors better than a reader of its PDF can."""
    paper = as_paper(text)
    versions = sorted([*entries, paper], key=lambda version: not version.authors)
    details = {}
    for key in _DETAILS:
        known = [getattr(version, key) for version in versions if getattr(version, key)]
        if known:
            details[key] = known[0]
    retracted = any(map(is_retracted, versions)) or None
    return replace(paper, id=name, retracted=retracted, **details)


def find_citances_online(
    paper: Paper,
    ids: Ids,
    records: dict[str, Record],
    services: Services,
    caps: Caps,
    progress: Progress = no_progress,
) -> tuple[list[Citance], str]:
    """The citances, and where they are from."""
    cited = records.get("Semantic Scholar", {})
    paper_id = cited.get("paperId")
    asked = services.scholar_citations(paper_id, caps.listed) if paper_id else ()
    pages = progress(asked, "Pages of citations")
    citations = [citation for page in pages for citation in page if isinstance(citation, dict)]
    if found := to_citances(citations, cited):
        return found, f"{_share(found, len(citations), caps.listed)}, from Semantic Scholar"
    citing = []
    if "PubMed" in ids:
        citing = list(islice(services.open_citing_papers(ids["PubMed"]), caps.read))
    for reading in a_few_at_a_time(services.full_text, citing, "Citing papers", progress):
        if text := reading.result():
            found += find_citances(paper, text).citances
    if found:
        return found, f"{_share(found, len(citing), caps.read)} with open text, from Europe PMC"
    return [], "none found"


def _share(citances: list[Citance], total: int, most: int) -> str:
    heard = len({citance.source for citance in citances})
    papers = counted(total, "citing paper")
    if total >= most:
        papers = f"the first {papers}"
    return f"in {heard:,} of {papers}"
