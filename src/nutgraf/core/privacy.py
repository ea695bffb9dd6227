"""Names and addresses without what the user would not want to pass on."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from nutgraf.core.checksum import checksum

# The second form is a password with a slash in it, which makes the address a broken one.
_PASSWORD = re.compile(r"(?<=://)(?:[^\s/?#]*@|[^\s/:\[]+:(?!\d+(?:[/?#\s]|\Z))\S*@)")
_QUERY = re.compile(r"\A(https?://[^?#]*)\?[^#]*", re.IGNORECASE)
_FOLDERS = re.compile(
    r"\A(?!\w\w+://)(?:(?:[/\\~.]|\w:)[^#]*[/\\]|[^#]*[/\\](?=[^/\\#]*\.[^\W\d]\w*(?:[#~]|\Z)))"
)
_QUERY_IN_TEXT = re.compile(
    r"""(?P<before> ://[^\s?\#]*\?              # after an address
                  | (?<=\S)\?(?=[\w.%-]+=) )    # or after one that was typed without its scheme
        (?P<query> (?: [^\s\#] | [ ](?=[^&:\n]*&\w+=) )+? )   # a search may have spaces in it
        (?= [:,;)']* (?: \Z | \# | \s(?![^&:\n]*&\w+=) ) )""",
    re.VERBOSE,
)
_DIGITS_SHOWN = 8  # enough to tell queries apart, and too few to give a token away
_HIDDEN_QUERY = re.compile(rf"\[[0-9a-f]{{{_DIGITS_SHOWN}}}\](?:~\d+)?")

_PARAMETER_IN_TEXT = re.compile(r"(?<=[?&])[\w.%-]+=[\w.%~+/=-]*[\w=]")
_SECRET_NAME = re.compile(
    r"token|secret|passw|credential|signature|auth(?!or)|(?:key|pass)\Z"
    r"|\A(?:sig|sid|jwt|pwd?|access)\Z",
    re.IGNORECASE,
)
# Such as "en-GB", "technology" and "20310310".
_PLAIN_VALUE = re.compile(r".{0,4}|[a-z]{2}[-_][A-Z]{2}|[A-Za-z][a-z_+-]{0,14}|\d{0,10}")
# Such a value could stand in an article by chance.
_WORD_OR_SMALL_NUMBER = re.compile(r".{0,4}|[A-Za-z][a-z]{0,9}|\d{0,7}")


def without_passwords(text: str) -> str:
    """Any text, without the `ann:secret@` of the addresses in it."""
    return _PASSWORD.sub("", text) if "@" in text else text


def without_query(address: str) -> str:
    """The query of an address that the user typed may hold a token."""
    return _QUERY.sub(r"\1", address)


def without_secrets(text: str) -> str:
    """A name or a message without the passwords of its addresses, and with a checksum for each
    query, as in `https://host/feed?[3fa9c2e1]`. Addresses that differed still differ."""
    if "?" in text:
        text = _QUERY_IN_TEXT.sub(_with_hidden_query, text)
    return without_passwords(text)


def _with_hidden_query(found: re.Match[str]) -> str:
    if _HIDDEN_QUERY.fullmatch(found["query"]):
        return found[0]
    # A command line may have a space where a link has it encoded.
    query = unquote(found["query"])
    return f"{found['before']}[{checksum(query, _DIGITS_SHOWN)}]"


def public_name(id: str) -> str:
    """A document's id for output that may be shared: a file's name, or an address's path."""
    return _FOLDERS.sub("", without_query(id))


@dataclass(frozen=True)
class Tokens:
    """The secrets in the queries of the user's addresses, which a server may send back."""

    named: frozenset[str] = frozenset()
    """The values of parameters such as `token` and `api_key`."""
    possible: frozenset[str] = frozenset()
    """Other values that are no plain word or number. They may only name a channel."""

    @classmethod
    def of(cls, *addresses: str) -> Self:
        named = set()
        possible = set()
        for address in addresses:
            for parameter in _parameters(address):
                name, value = _name_and_value(parameter)
                if value and _SECRET_NAME.search(name):
                    named |= {value, unquote(value)}
                elif not _PLAIN_VALUE.fullmatch(value):
                    possible |= {value, unquote(value)}
        return cls(frozenset(named), frozenset(possible))

    def __bool__(self) -> bool:
        return bool(self.named or self.possible)

    def dropped_from(self, link: str) -> str:
        """The link without the parameters that hold a token. The others may be all that tells
        one article from the next."""
        parameters = _parameters(link)
        kept = [parameter for parameter in parameters if not self._holds_one(parameter)]
        if kept == parameters:
            return link
        address, mark, fragment = link.partition("#")
        path = address.partition("?")[0]
        query = "?" + "&".join(kept) if kept else ""
        return path + query + mark + fragment

    def masked_in(self, text: str) -> str:
        """The text with stars for each token, so that its offsets still hold."""
        for token in sorted(self.named, key=len, reverse=True):
            if not _WORD_OR_SMALL_NUMBER.fullmatch(token):
                text = text.replace(token, "*" * len(token))
        return _PARAMETER_IN_TEXT.sub(self._masked_parameter, text)

    def _masked_parameter(self, found: re.Match[str]) -> str:
        name, value = _name_and_value(found[0])
        return f"{name}={'*' * len(value)}" if self._holds_one(found[0]) else found[0]

    def _holds_one(self, parameter: str) -> bool:
        name, value = _name_and_value(parameter)
        value = unquote(value)
        if value in self.named and _SECRET_NAME.search(name):
            return True
        tokens = self.named | self.possible
        return any(token in value for token in tokens if not _WORD_OR_SMALL_NUMBER.fullmatch(token))


def _parameters(address: str) -> list[str]:
    """As they are written, such as "lang=en". `urlsplit` would refuse a broken address."""
    query = address.partition("#")[0].partition("?")[2]
    return query.split("&") if query else []


def _name_and_value(parameter: str) -> tuple[str, str]:
    """A token may be the whole parameter, with no name."""
    name, equals, value = parameter.partition("=")
    return (name, value) if equals else ("", parameter)
