"""The ids by which a paper can be looked up."""

import re
from urllib.parse import unquote

from nutgraf.types.documents import Document, as_paper

Ids = dict[str, str]
"""By Semantic Scholar's names for them: DOI, ArXiv, PubMed and PubMedCentral."""

_BEFORE_DOI = r"(?:doi: ?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?"
# "2301.00001.pdf" alone is a file that is missing, and nothing is sent for it.
_FORMS = {
    "ArXiv": rf"(?:arxiv: ?|(?:https?://)?(?:www\.)?arxiv\.org/(?:abs|pdf|html)/"
    rf"|{_BEFORE_DOI}10\.48550/arxiv\.|(?!.*\.pdf\Z))"
    r"((?:\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v\d+)?)(?:\.pdf)?/?(?:[?#].*)?",
    "DOI": _BEFORE_DOI + r"(10\.\d{4,9}/\S+)",
    "PubMed": r"(?:pmid: ?|https?://pubmed\.ncbi\.nlm\.nih\.gov/)(\d+)/?",
    "PubMedCentral": r"(?:pmcid: ?(?:pmc)?|pmc|https?://[a-z.]+\.nih\.gov/[a-z/]+/pmc)(\d+)/?",
}


def parse_id(text: str) -> Ids:
    """Empty if the text is no id."""
    text = text.strip()
    if "doi.org/" in text:
        text = unquote(text)
    for kind, form in _FORMS.items():
        if match := re.fullmatch(form, text, re.IGNORECASE):
            return {kind: match[1]}
    return {}


def ids_of_paper(paper: Document) -> Ids:
    """From its DOI, or else its link or its own id. Empty if none of them is an id."""
    places = (as_paper(paper).doi, paper.url, paper.id)
    return next(filter(None, (parse_id(place or "") for place in places)), {})
