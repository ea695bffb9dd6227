"""Adverts in a web page's story, and the part of the story that comes after them."""

import re
from typing import Any

from nutgraf.readers.markup.trees import paragraphs_of, text_of
from nutgraf.readers.outline import Block
from nutgraf.text.sentences import is_terminated

_ADVERT = re.compile(r"(?:^|[\s_-])(?:ads?|advert\w*|sponsored|promo)(?:[\s_-]|$)", re.IGNORECASE)
_BESIDE_THE_STORY = re.compile(
    r"comment|related|recommend|teaser|footer|sidebar|newsletter|subscri|share|social|author|bio"
    r"|caption|credit|consent|cookie",
    re.IGNORECASE,
)
_LONGEST_ADVERT = 400  # characters
_SHORTEST_PARAGRAPH = 40  # characters; a shorter text may stand in several places on a page
_TEXT_BLOCKS = ("p", "h2", "h3", "h4", "ul", "ol", "blockquote")


def _label(element: Any) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"


def drop_adverts(page: Any) -> None:
    for element in [box for box in page.iter("div", "p", "section") if _ADVERT.search(_label(box))]:
        # "has-ads" may be said of the story itself, which has more than a paragraph or a headline.
        small = len(element.findall(".//p")) < 2 and element.find(".//h1") is None
        if small and len(text_of(element)) < _LONGEST_ADVERT:
            element.drop_tree()


def continuation(page: Any, blocks: list[Block]) -> list[Block]:
    """The story's text past the box in which trafilatura stopped. Sites cut a story into several
    boxes, to put adverts between them."""
    found = {block.text for block in blocks}
    last = next((p for p in reversed(page.findall(".//p")) if _is_among(p, found)), None)
    if last is None:
        return []
    box = last.getparent()
    around = set(box.iterancestors())
    story = next(box.iterancestors("article"), None)
    verdicts: dict[Any, bool] = {}
    more = []
    for element in box.xpath("following::*"):
        if element.tag not in _TEXT_BLOCKS:
            continue
        later = element.getparent()
        if later not in verdicts:
            verdicts[later] = _goes_on_in(later, box, story, around)
        if verdicts[later] and _is_prose(element):
            level = int(element.tag[1]) if element.tag[0] == "h" else 0
            more += [Block(text, level) for text in paragraphs_of(element) if text not in found]
    while more and more[-1].level:
        more.pop()
    return more


def _is_among(paragraph: Any, texts: set[str]) -> bool:
    text = text_of(paragraph)
    return len(text) > _SHORTEST_PARAGRAPH and text in texts


def _is_prose(element: Any) -> bool:
    text = text_of(element)
    linked = sum(len(text_of(link)) for link in element.iter("a"))
    whole = element.tag != "p" or is_terminated(text) or text.endswith(":")
    return whole and linked < len(text) / 2 and not _BESIDE_THE_STORY.search(_label(element))


def _goes_on_in(later: Any, box: Any, story: Any, around: set[Any]) -> bool:
    if later is story:
        return True
    if later.tag in _TEXT_BLOCKS or next(later.iterancestors("article"), None) is not story:
        return False
    own = [element for element in (later, *later.iterancestors()) if element not in around]
    if any(map(_is_beside_the_story, own)):
        return False
    if story is not None and later.getparent() is box.getparent():
        return True
    kind = _first_class(box)
    is_alike = _first_class(later).startswith(kind) if kind else later.tag == "article"
    return bool(own) and later.tag == box.tag and is_alike


def _first_class(element: Any) -> str:
    classes: list[str] = element.get("class", "").split()
    return classes[0] if classes else ""


def _is_beside_the_story(element: Any) -> bool:
    headline = ".//h1 | .//h2 | .//h3 | .//header" if element.tag == "article" else "h1"
    return bool(
        element.tag in ("aside", "figure", "footer", "form", "nav")
        or _BESIDE_THE_STORY.search(_label(element))
        or _ADVERT.search(_label(element))
        or element.xpath(headline)
    )
