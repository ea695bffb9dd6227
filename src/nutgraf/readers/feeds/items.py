"""What the items of all kinds of feed share: their text, their link and their time."""

import datetime
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urljoin

from nutgraf.core.privacy import without_passwords, without_query
from nutgraf.readers.dates import When, parse_times
from nutgraf.readers.markup.fragments import escaped_html, is_html, unescaped
from nutgraf.readers.notation.characters import with_sound_characters
from nutgraf.text.languages import detect_language
from nutgraf.text.sentences import CUT_SHORT, is_terminated
from nutgraf.text.words import count_words

ID_DIGITS = 8  # of the checksum that stands in for an id that an item lacks
_ELLIPSES = ("[…]", "[...]", "(…)", "(...)", "…", "...")
_OPENS = "\ue000"  # a private character, put before the text of a link
_CLOSES = "\ue001"  # and one after it
_LINK = re.compile(f"{_OPENS}([^{_OPENS}{_CLOSES}]*){_CLOSES}")
# A link after the end of the text. After "Dr." or "Inc." it is more likely the rest of a sentence.
_LAST_LINK = re.compile(
    rf"(?<=[.!?…。\]])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{{2}}\.)\s*{_LINK.pattern}\Z"
)
_CUT_TAG = re.compile(r"</?(?:[a-z]+\d?(?: [^<>=]*=[^<>]*)?)?\Z")  # a feed that cuts by length
_LEAST_UNLINKED_SHARE = 0.5  # with less, a paragraph that is no sentence is only a link
_LONGEST_LABEL = 2  # words before a link, as in "submitted by" or "Full Changelog:"


def item_text(body: str, *, is_markup: bool) -> str:
    """An item's paragraphs, without those that are only a link. If the feed broke off the last
    sentence, it is marked, so that it is not taken for a whole one."""
    if not is_markup:
        return _with_marked_cut(body.strip())
    body = with_sound_characters(body)
    if not is_html(body):
        return _with_marked_cut(unescaped(body).strip())
    paragraphs = map(_without_links, _marked_paragraphs(_CUT_TAG.sub("", body)))
    return _with_marked_cut("\n\n".join(paragraph for paragraph in paragraphs if paragraph))


def _with_marked_cut(text: str) -> str:
    for ellipsis in _ELLIPSES:
        if text.endswith(ellipsis):
            text = text.removesuffix(ellipsis).rstrip()
            is_whole = not text or text[-1] in ".!?。"
            return text if is_whole else f"{text} {CUT_SHORT}"
    return text


def _marked_paragraphs(markup: str) -> list[str]:
    from nutgraf.readers.markup.trees import paragraphs_of, parse_fragment

    root: Any = parse_fragment(escaped_html(markup), "//figure//cite")
    for link in root.iter("a"):
        link.text = _OPENS + (link.text or "")
        link.tail = _CLOSES + (link.tail or "")
    return paragraphs_of(root)


def _without_links(paragraph: str) -> str:
    """The paragraph without its marks, or nothing if it is a link and no sentence."""
    last = paragraph.endswith(_CLOSES) and _LAST_LINK.search(paragraph)
    if last and not re.search(r"\w[.!?。]\s*\Z", last[1]):
        paragraph = paragraph[: last.start()]
    text = " ".join(paragraph.replace(_OPENS, "").replace(_CLOSES, "").split())
    unlinked = _LINK.sub("", paragraph).strip()
    is_mostly_linked = len(unlinked) < _LEAST_UNLINKED_SHARE * len(text)
    is_label = count_words(unlinked) <= _LONGEST_LABEL and "." not in unlinked
    is_labelled = is_label and paragraph.rstrip().endswith(_CLOSES)
    is_link = not unlinked or ((is_mostly_linked or is_labelled) and not is_terminated(text))
    return "" if is_link else text


def base_address(*addresses: object) -> str | None:
    """The first of these that is a web address, against which relative links are resolved. It has
    no query, which a link such as "#top" would take over."""
    for address in addresses:
        if base := web_link(address, None):
            return without_query(without_passwords(base))
    return None


def web_link(link: object, base: str | None) -> str | None:
    """The link as an absolute http or https address, or None."""
    if not isinstance(link, str) or not link.strip():
        return None
    try:
        address = urljoin(base or "", link.strip())
    except ValueError:
        return None
    return address if address.lower().startswith(("http://", "https://")) else None


def item_times(
    dates: Sequence[object], feed: str, language: object, texts: Sequence[str]
) -> list[When]:
    """The items' times in UTC. Months may be in the language that the feed names or is written
    in."""

    def languages() -> list[str]:
        named = [language[:2].lower()] if isinstance(language, str) else []
        return [*named, detect_language(texts).code]

    return [_in_utc(when) for when in parse_times(dates, feed, languages)]


def _in_utc(when: When) -> When:
    if when.published is None:
        return when
    time = when.published.astimezone(datetime.UTC)
    return When(time.date(), time)
