"""The links that a mailing service writes into the sentences of a plain-text message."""

import re

_URL = r"https?://[^\s<>()\[\]]++"
_SPACE = r"[^\S\n]?(?:(?<!\n)\n)?"  # a wrap, but no blank line
# Where the HTML has a link, the text has its words and then its address in brackets.
_AFTER_ITS_WORDS = re.compile(rf"{_SPACE}[\[(<](?P<padding>\s?)(?P<url>{_URL})\s?[\])>]")
_AS_IN_MARKDOWN = re.compile(rf"\[([^\[\]]{{1,300}})\]\({_URL}\)")
_BARE = re.compile(rf"{_SPACE}(?P<url>{_URL})")
_REDIRECT = re.compile(
    r"//(?:clicks?|links?|track(?:ing)?|trk)\.|/(?:redirect|click|track|ss/c|CL0)[/?]|[?&]upn="
)
_CAMPAIGN = re.compile(r"[?&]utm_\w+=.*")
_LONGEST_TYPED = 60  # characters; a longer address is made for a machine to follow
_PUNCTUATION = ".,;:!?"


def without_tracking_links(text: str) -> str:
    if "://" not in text:
        return text
    text = _AS_IN_MARKDOWN.sub(r"\1", text)
    text = _AFTER_ITS_WORDS.sub(_unless_made_by_machine, text)
    return _BARE.sub(_without_tracking, text)


def _unless_made_by_machine(link: re.Match[str]) -> str:
    url = link["url"]
    is_tracked = _REDIRECT.search(url) or _CAMPAIGN.search(url)
    return "" if link["padding"] or is_tracked or len(url) > _LONGEST_TYPED else link[0]


def _without_tracking(link: re.Match[str]) -> str:
    """An address that is itself the point of its sentence stays, without its campaign's name."""
    address = link[0].rstrip(_PUNCTUATION)
    punctuation = link[0][len(address) :]
    if _REDIRECT.search(address):
        return punctuation
    return _CAMPAIGN.sub("", address) + punctuation
