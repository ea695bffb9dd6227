"""Stand-ins for Semantic Scholar, Europe PMC, Crossref and arXiv, in their documented shapes.

They know one paper, which is fiction: the one in data/paper.
"""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from support.writers import jats, pdf

DOI, PMID, PMC, ARXIV = "10.5555/levee.1", "90000001", "9000001", "2705.00001"
TITLE = "Listening to levees with buried optical fibre"
ABSTRACT = (
    "Most earthen levees fail from within, when seepage carries sand out of their foundations. "
    "We present a method that detects internal erosion from its sound in a buried optical fibre. "
    "In a two-year trial on the Marlow River levee, the method found 23 of 25 leaks."
)
IN_THE_BODY = "We buried fourteen kilometres of fibre along the landward toe of the levee."
IN_THE_PDF = "We present a method that hears moving sand through a buried fibre."
POINTS = (
    "We use the fibre classifier of Vale and Orrin (2027) to monitor canal banks.",
    "Vale and Orrin (2027) showed that seepage makes a sound days before a sand boil appears.",
    "However, the method of Vale and Orrin (2027) fails in frozen ground and cannot locate leaks.",
)
VARIABLES = {"scholar": "SEMANTIC_SCHOLAR", "europe": "EUROPE_PMC", "crossref": "CROSSREF", "arxiv": "ARXIV"}  # fmt: skip
ABSENT = (404, {"error": "Paper not found"})


def citation(surname, *contexts, author_id=None):
    paper = {
        "paperId": f"id-{surname}",
        "externalIds": {"DOI": f"10.5555/{surname.lower()}", "CorpusId": 7},
        "url": f"https://www.semanticscholar.org/paper/id-{surname}",
        "title": f"The embankments of {surname}",
        "year": 2030,
        "authors": [{"authorId": author_id or f"a-{surname}", "name": f"A. {surname}"}],
    }
    return {"contexts": list(contexts), "citingPaper": paper}


def article(surname, text, back=""):
    meta = (
        f"<title-group><article-title>The embankments of {surname}</article-title></title-group>"
        '<contrib-group><contrib contrib-type="author">'
        f"<name><surname>{surname}</surname></name></contrib></contrib-group>"
        f"<pub-date><year>2030</year></pub-date><abstract><p>{ABSTRACT}</p></abstract>"
    )
    return jats(f"<sec><title>Methods</title><p>{text}</p></sec>", meta, back)


def citing_article(surname, text):
    entry = f"<mixed-citation>Vale, I. and Orrin, P. (2027). {TITLE}.</mixed-citation>"
    return article(surname, text, f"<ref-list><ref>{entry}</ref></ref-list>")


class Services(ThreadingHTTPServer):
    """`troubles[service]` are given first, in turn: a status and a body, or None to hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.asked, self.keys, self.closing = [], set(), threading.Event()
        self.troubles = {name: [] for name in VARIABLES}
        self.environment = {
            f"NUTGRAF_{variable}_URL": f"http://127.0.0.1:{self.server_port}/{name}"
            for name, variable in VARIABLES.items()
        }
        self.scholar_record = {
            "paperId": "id-levee",
            "externalIds": {"DOI": DOI, "PubMed": PMID, "PubMedCentral": PMC, "ArXiv": ARXIV},
            "title": TITLE,
            "abstract": ABSTRACT,
            "year": 2027,
            "publicationDate": "2027-05-01",
            "authors": [{"authorId": "1", "name": "Ines Vale"}, {"authorId": None, "name": "P. Orrin"}],
        }  # fmt: skip
        self.europe_record = {
            "id": PMID,
            "source": "MED",
            "pmid": PMID,
            "pmcid": f"PMC{PMC}",
            "doi": DOI,
            "title": f"{TITLE}.",
            "authorString": "Vale I, Orrin P.",
            "pubYear": "2027",
            "abstractText": f"<h4>Background</h4>{ABSTRACT}",
            "isOpenAccess": "Y",
            "pubTypeList": {"pubType": ["Journal Article"]},
        }
        self.crossref_record = {
            "DOI": DOI,
            "title": [TITLE],
            "author": [{"given": "Ines", "family": "Vale"}, {"given": "Piet", "family": "Orrin"}],
            "issued": {"date-parts": [[2027, 5, 1]]},
        }
        self.citations = list(map(citation, ("Adler", "Kimura", "Sousa"), POINTS))
        self.withdrawn_versions = []
        self.full_text = article("Vale", IN_THE_BODY)
        self.open_citing = {"PMC1": citing_article("Brook", POINTS[0])}
        self.pdf = pdf([(72, 700, 11, "Abstract", "bold"), (72, 680, 10, IN_THE_PDF)])

    def scholar(self, path, query):
        known = self.scholar_record.get("externalIds", {})
        prefixes = {"DOI": "DOI", "ArXiv": "ARXIV", "PubMed": "PMID", "PubMedCentral": "PMCID"}
        ids = [f"{prefixes[kind]}:{value}" for kind, value in known.items()]
        id = path.removeprefix("paper/").removesuffix("/citations")
        if id not in [*ids, self.scholar_record.get("paperId")]:
            return ABSENT
        if not path.endswith("/citations"):
            return 200, self.scholar_record
        start, limit = int(query["offset"]), int(query["limit"])
        if limit > 1000 or start + limit >= 10_000:
            return 400, {"error": "offset + limit must be < 10000"}
        page = {"offset": start, "data": self.citations and self.citations[start : start + limit]}
        return 200, page | ({"next": start + limit} if len(self.citations or ()) > start + limit else {})  # fmt: skip

    def europe(self, path, query):
        if path != "search":
            texts = self.open_citing | {self.europe_record.get("pmcid"): self.full_text}
            text = texts.get(path.removesuffix("/fullTextXML"))
            return (200, text) if text else (500, "")
        record = self.europe_record
        found = {
            f"DOI:{record.get('doi')}": [record],
            f"EXT_ID:{record.get('pmid')} AND SRC:MED": [record],
            f"PMCID:{record.get('pmcid')}": [record],
            f"CITES:{record.get('pmid')}_MED AND OPEN_ACCESS:y": [{"pmcid": id} for id in self.open_citing],
        }.get(query["query"].replace('"', ""), [])  # fmt: skip
        start = int(query["cursorMark"].replace("*", "0"))
        # Fewer than were asked for, so that a test can page without hundreds of papers.
        page = {"hitCount": len(found), "resultList": {"result": found[start : start + 2]}}
        return 200, page | ({"nextCursorMark": str(start + 2)} if found[start + 2 :] else {})

    def crossref(self, path, _):
        if path != f"works/{self.crossref_record.get('DOI')}":
            return 404, "Resource not found."
        return 200, {"status": "ok", "message-type": "work", "message": self.crossref_record}

    def arxiv(self, path, _):
        if path.removeprefix(f"pdf/{ARXIV}") in self.withdrawn_versions:
            menus = "<li>A menu</li>" * 1000
            return 404, f"{menus}<h1>This version of {ARXIV} has been withdrawn</h1>"
        return (200, self.pdf) if re.fullmatch(rf"pdf/{ARXIV}(v\d)?", path) else (404, "<html>")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, server = urlsplit(self.path), self.server
        _, name, path = unquote(address.path).split("/", 2)
        server.asked.append((name, path))
        server.keys.add((name, self.headers["x-api-key"]))
        troubles = server.troubles[name]
        reply = troubles.pop(0) if troubles else ()
        if reply is None:
            server.closing.wait(30)
            return
        status, body = reply or getattr(server, name)(path, dict(parse_qsl(address.query)))
        body = json.dumps(body) if isinstance(body, dict) else body
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def paper_services():
    with Services() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
