"""What each service is asked, and where its answer has what we want."""

import json
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from nutgraf.errors import InputError
from nutgraf.lookup.cache import Answer
from nutgraf.lookup.client import Client
from nutgraf.lookup.ids import Ids
from nutgraf.readers.files import read_one
from nutgraf.readers.source import ReadOptions
from nutgraf.types.documents import Document

Record = dict[str, Any]

_PAGE = 500  # with their sentences, a thousand can pass the service's limit of 10 MB
_SEARCH_PAGE = 100  # as many as are ever read from Europe PMC
_PREFIXES = {"DOI": "DOI", "ArXiv": "ARXIV", "PubMed": "PMID", "PubMedCentral": "PMCID"}
_FIELDS = "title,authors,year,url,externalIds"
_WITHDRAWN = b"has been withdrawn"  # on the page that arXiv gives in the place of the PDF
_VERSION = re.compile(r"v\d+\Z")


class Preprint(NamedTuple):
    text: Document | None = None
    is_withdrawn: bool = False


class Services:
    def __init__(self, left_alone: Collection[str] = ()) -> None:
        """`left_alone` are the names of those that are taken to be down."""
        key = os.environ.get("S2_API_KEY", "").strip()
        self.semantic_scholar = Client(
            "Semantic Scholar",
            "https://api.semanticscholar.org/graph/v1",
            pause=1.0,
            headers={"x-api-key": key} if key else {},
        )
        self.europe_pmc = Client(
            "Europe PMC", "https://www.ebi.ac.uk/europepmc/webservices/rest", pause=0.2
        )
        self.crossref = Client("Crossref", "https://api.crossref.org", pause=0.2)
        self.arxiv = Client("arXiv", "https://arxiv.org", pause=3.0)
        self.clients = (self.semantic_scholar, self.europe_pmc, self.crossref, self.arxiv)
        for client in self.clients:
            client.is_left_alone = client.name in left_alone

    @property
    def failed(self) -> list[Client]:
        return [client for client in self.clients if client.failures]

    def scholar_record(self, ids: Ids) -> Record | None:
        """It may know a paper by only one of its ids."""
        fields = f"{_FIELDS},abstract,publicationDate"
        for kind, value in ids.items():
            id = _VERSION.sub("", value) if kind == "ArXiv" else value
            if self.semantic_scholar.failures:
                break
            if record := self.semantic_scholar.get(
                f"paper/{_PREFIXES[kind]}:{id}", _record, fields=fields
            ):
                return record
        return None

    def scholar_citations(self, paper_id: str, most: int) -> Iterator[list[Record]]:
        """A page at a time."""
        path = f"paper/{paper_id}/citations"
        offset = 0
        limit = min(most, _PAGE)
        while offset < most:
            query: Record = {"fields": f"contexts,{_FIELDS}", "offset": offset, "limit": limit}
            page = self.semantic_scholar.get(path, _record, **query) or {}
            yield page.get("data") or []
            if not (isinstance(page.get("next"), int) and page["next"] > offset):
                return
            offset = page["next"]

    def europe_record(self, ids: Ids) -> Record | None:
        doi = ids.get("DOI", "")
        queries = {
            "PubMed": "EXT_ID:{} AND SRC:MED",
            "PubMedCentral": "PMCID:PMC{}",
            "DOI": "DOI:{}" if re.fullmatch(r"[\w./-]+", doi) else 'DOI:"{}"',
        }
        for kind, id in ids.items():
            if kind in queries:
                return next(self._search(queries[kind].format(id), "core"), None)
        return None

    def open_citing_papers(self, pmid: str) -> Iterator[str]:
        """Their ids in PubMed Central."""
        found = self._search(f"CITES:{pmid}_MED AND OPEN_ACCESS:y", "lite")
        return (record["pmcid"] for record in found if record.get("pmcid"))

    def _search(self, query: str, detail: str) -> Iterator[Record]:
        def parse(data: bytes) -> tuple[list[Record], str | None]:
            answer = json.loads(data)
            return list(map(dict, answer["resultList"]["result"])), answer.get("nextCursorMark")

        ask = partial(self.europe_pmc.get, "search", parse, query=query, resultType=detail)
        cursor = "*"
        while page := ask(format="json", pageSize=_SEARCH_PAGE, cursorMark=cursor):
            records, following = page
            yield from records
            if not (records and following and following != cursor):
                return
            cursor = following

    def full_text(self, pmcid: str) -> Document | None:
        return self.europe_pmc.get(f"{pmcid}/fullTextXML", partial(_article, pmcid))

    def crossref_record(self, doi: str) -> Record | None:
        return self.crossref.get(f"works/{doi}", lambda data: dict(json.loads(data)["message"]))

    def preprint(self, arxiv_id: str) -> Preprint | None:
        """None if arXiv fails. A paper is withdrawn by a last version, so an earlier one that was
        asked for does not show it."""
        asked = self._version(arxiv_id)
        if asked and not asked.is_withdrawn and _VERSION.search(arxiv_id):
            latest = self._version(_VERSION.sub("", arxiv_id))
            return Preprint(asked.text, bool(latest and latest.is_withdrawn))
        return asked

    def _version(self, arxiv_id: str) -> Preprint | None:
        return self.arxiv.get_answer(f"pdf/{arxiv_id}", partial(_preprint, f"arXiv:{arxiv_id}"))


def _record(data: bytes) -> Record:
    return dict(json.loads(data).items())


def _article(pmcid: str, data: bytes) -> Document | None:
    if b"</article>" not in data:
        raise ValueError("not a whole article")
    return _document(pmcid, ".nxml", data)


def _preprint(id: str, answer: Answer) -> Preprint:
    if answer.body.startswith(b"%PDF-") and b"%%EOF" in answer.body:
        return Preprint(_document(id, ".pdf", answer.body))
    if _WITHDRAWN in answer.body:
        return Preprint(is_withdrawn=True)
    if answer.is_absent:
        return Preprint()
    raise ValueError("not a whole PDF")


def _document(id: str, suffix: str, data: bytes) -> Document | None:
    """None for a whole file with no text, such as a scan, which is no fault of the service."""
    try:
        cluster = read_one(f"paper{suffix}", ReadOptions(), data)
    except InputError:
        return None
    return replace(cluster.documents[0], id=id)
