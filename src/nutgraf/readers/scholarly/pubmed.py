"""PubMed's XML, as E-utilities and the yearly baseline files give it."""

from typing import Any

from nutgraf.readers.markup.trees import parse_xml, text_of
from nutgraf.readers.outline import Block
from nutgraf.readers.scholarly.abstracts import Entry, heading, pubmed_address, to_papers
from nutgraf.readers.scholarly.jats import line_of
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


def read(source: Source) -> list[Document]:
    records = parse_xml(source.text()).iter("PubmedArticle", "PubmedBookArticle")
    return to_papers([_entry(record) for record in records], source.name)


def _entry(record: Any) -> Entry:
    def first(*paths: str) -> Any:
        return next((found for path in paths for found in record.xpath(path)), None)

    blocks = []
    abstract = first(".//Abstract", ".//OtherAbstract")
    for part in () if abstract is None else abstract.iter("AbstractText"):
        label = part.get("Label", "UNLABELLED")
        if label != "UNLABELLED":
            blocks.append(heading(label))
        blocks.append(Block(line_of(part)))  # its inline markup is a subset of JATS's
    authors = record.xpath("(*/Article | BookDocument)/AuthorList[not(@Type='editors')]/Author")
    authors = [author for author in authors if author.get("ValidYN") != "N"]
    people = [text_of(name) for author in authors for name in author.findall("LastName")]
    date = first(".//PubDate")
    pmid = text_of(first("*/PMID"))
    return Entry(
        blocks,
        title=line_of(first(".//ArticleTitle", ".//BookTitle")).removesuffix("."),
        surnames=people or [text_of(author.find("CollectiveName")) for author in authors],
        date="" if date is None else " ".join(map(text_of, date)),
        # The works in its list of references have an ArticleId too, deeper down.
        doi=text_of(
            first("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']")
        ),
        url=pubmed_address(pmid),
        journal=text_of(first(".//Journal/Title")),
        key=pmid,
        status=" ".join(
            record.xpath(".//PublicationType/text() | .//CommentsCorrections/@RefType")
        ),
    )
