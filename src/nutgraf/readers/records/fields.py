"""The fields of a record: what their names mean, and nested ones made flat."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

# For each role, the names that it goes by, likeliest first and as `plain_name` spells them.
ROLES = {
    role: names.split()
    for role, names in {
        "text": "text body content fulltext articletext articlebody bodytext contenttext "
        "contenthtml bodyhtml article story paragraphs message metin içerik",
        "summary": "summary description abstract excerpt snippet teaser lead",
        "title": "title headline subject heading başlık",
        "date": "date published publishedat publisheddate publicationdate datepublished pubdate "
        "datetime timestamp createdat tarih",
        "published": "published publishedat datepublished datetime timestamp",
        "id": "id docid documentid articleid url link",
        "url": "url link permalink weburl",
        "source": "source sourcename outlet publisher publication newspaper sender from author "
        "kaynak",
    }.items()
}
# In {"content": {"rendered": ...}} the outer name is the one that says what the field is.
_WRAPPERS = frozenset("rendered value raw plain html main name t oid".split())
_SIMPLE = {str, int, bool, type(None)}
DEEPEST = 8  # levels of nesting
SHORTEST_PROSE = 30  # characters


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace("i̇", "i"))


def place_of(name: str) -> tuple[str, str]:
    """The object that a flat name lies in, and the plain name that tells its role there."""
    path = name.split(".")
    while len(path) > 1 and plain_name(path[-1]) in _WRAPPERS:
        path.pop()
    return ".".join(path[:-1]), plain_name(path[-1])


@lru_cache(maxsize=1024)
def has_role(name: object, *roles: str) -> bool:
    return any(plain_name(str(name)) in ROLES[role] for role in roles)


def are_flat(records: Sequence[Any]) -> bool:
    """Whether these are all plain objects with nothing to flatten, as most exports are."""
    return (
        set(map(type, records)) == {dict}
        and set(map(type, chain.from_iterable(map(dict.values, records)))) <= _SIMPLE
    )


def flat(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """Nested fields get names such as `content.rendered`, and a list becomes its paragraphs."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) in _SIMPLE:
            fields[f"{prefix}{key}"] = value
        elif isinstance(value, dict):
            if depth < DEEPEST:
                fields |= flat(value, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, list | tuple):
            fields[f"{prefix}{key}"] = _paragraphs(value, depth)
        else:  # a data frame marks a missing value by NaN, NaT or NA
            fields[f"{prefix}{key}"] = None if str(value) in ("nan", "NaT", "<NA>") else value
    return fields


def _paragraphs(value: Any, depth: int) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):  # a block such as {"type": "paragraph", "text": ...}
        value = [
            inner
            for key, inner in value.items()
            if has_role(key, "text") or key in ("value", "html", "data", "children", "items")
        ]
    if not isinstance(value, list | tuple) or depth >= DEEPEST:
        return ""
    return "\n\n".join(filter(None, (_paragraphs(item, depth + 1) for item in value)))
