"""A web page's article, without its menus, captions and comments."""

from typing import Any

from nutgraf.core.documents import Document
from nutgraf.errors import InputError
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.markup import paragraphs_of, parse_html
from nutgraf.readers.outline import Block, assemble
from nutgraf.readers.source import Source

_NOT_ARTICLE = [
    "//figcaption | //nav | //pre | //sup[.//a]",
    "//*[self::p or self::span or self::div][string-length(.) < 600]["
    + " or ".join(
        f"contains(@class, '{word}')" for word in ("caption", "credit", "consent", "cookie")
    )
    + "]",
]


def read(source: Source) -> list[Document]:
    import trafilatura

    page = parse_html(source.text())
    if page.xpath("//meta[@name='generator'][@content='nutgraf']"):
        raise InputError("a page that nutgraf made, not an article")
    article: Any = trafilatura.bare_extraction(
        page,
        include_comments=False,
        with_metadata=True,
        prune_xpath=_NOT_ARTICLE,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if article is None:
        raise InputError("no article found in the page")
    blocks = []
    for element in article.body:
        level = int(element.get("rend", "h2")[-1]) if element.tag == "head" else 0
        blocks += [Block(text, level) for text in paragraphs_of(element)]
    if blocks and (blocks[0].level == 1 or blocks[0].text == article.title):
        article.title = blocks.pop(0).text
    return [assemble(source.name, blocks, article.title, date_or_none(article.date))]
