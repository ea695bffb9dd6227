"""Which words are nouns, by look-up in the dictionaries that textblob and zeyrek ship."""

import re
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from nutgraf.errors import InputError, require_extra
from nutgraf.text.languages import Language, get_language

_PART_OF_SPEECH = re.compile(r"P:\s*(\w+)")


def noun_test(language: Language) -> Callable[[str], bool]:
    """A test of a word as written."""
    tests = {"en": ("textblob", _is_english_noun), "tr": ("zeyrek", _is_turkish_noun)}
    if language.code not in tests:
        raise InputError(
            f"matrix=root-type knows the nouns of English and Turkish, not of '{language.code}'"
        )
    package, test = tests[language.code]
    require_extra(package, "nouns", "matrix=root-type")
    return test


def _lines(package: str, name: str) -> list[str]:
    """A data file, read without importing its package, which would load all of nltk."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return (Path(spec.origin).parent / name).read_text(encoding="utf-8").splitlines()


@cache
def _english_tags() -> dict[str, str]:
    rows = (line.split() for line in _lines("textblob", "en/en-lexicon.txt"))
    return {row[0]: row[1] for row in rows if len(row) == 2}


def _is_english_noun(form: str) -> bool:
    tags = _english_tags()
    # Most words that the lexicon lacks are names or technical nouns.
    unknown = "NN" if form[0].isalpha() else "CD"
    return (tags.get(form.lower()) or tags.get(form, unknown)).startswith("NN")


@cache
def _turkish_roots() -> dict[str, bool]:
    """Root -> whether it is a noun. An entry with no part of speech is a noun or an infinitive."""
    fold = get_language("tr").fold
    roots: dict[str, bool] = {}
    for name in ("master-dictionary", "non-tdk"):
        for line in _lines("zeyrek", f"resources/tr/{name}.dict"):
            root = fold(line.partition("[")[0].strip())
            tagged = _PART_OF_SPEECH.search(line)
            noun = tagged[1] in ("Noun", "Prop") if tagged else not root.endswith(("mak", "mek"))
            if not noun and not tagged:
                root = root[:-3]
            softened = root[:-1] + root[-1:].translate(str.maketrans("pçtk", "bcdğ"))
            for spelling in (root, softened):
                roots[spelling] = roots.get(spelling, False) or noun
    return roots


def _is_turkish_noun(form: str) -> bool:
    """By the longest root that the word starts with. Only names take an apostrophe."""
    word, roots = get_language("tr").fold(form), _turkish_roots()
    if "'" in word:
        return form[0].isupper()
    known = (roots[word[:size]] for size in range(len(word), 1, -1) if word[:size] in roots)
    return next(known, form[0].isupper())
