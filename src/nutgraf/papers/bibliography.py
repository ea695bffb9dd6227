"""Finding a paper among the entries of another's bibliography."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from nutgraf.text.citations import DOI, YEAR
from nutgraf.types.documents import BibliographyEntry, Document, Paper

MatchedBy = Literal["DOI", "title", "authors and year"]

_TITLE_LIKENESS = 0.9  # the share of a title's letters that an entry must have, in order
_SHORTEST_MATCH = 6  # letters; shorter runs match by chance
_SHORT_TITLE = 30  # letters; a shorter one may be a part of another title
_LONGEST_TITLE = 300  # letters compared, since the time grows with their square
_LONGEST_ENTRY = 1500
_YEARS_IN_PRESS = 3  # between a preprint and its journal version
_MOST_WORDS_WITHOUT_A_TITLE = 4  # in an entry, for its journal's name


def unaccented(text: str) -> str:
    """Letter for letter, so offsets hold: bibliographies are careless with accents."""
    return text if text.isascii() else "".join(unicodedata.normalize("NFD", c)[0] for c in text)


def squashed(text: str) -> str:
    """Letters and digits alone, which undoes hyphenation and lost spaces."""
    return re.sub(r"[\W_]", "", unaccented(text).casefold())


def possible_citations(papers: Sequence[Document]) -> Iterator[list[int]]:
    """For each paper, the others whose bibliographies have its first author, its DOI or half of
    its title. This is far quicker than `find_entries` for every pair."""
    lists = {
        index: squashed(" ".join(entry.text for entry in paper.bibliography))
        for index, paper in enumerate(papers)
        if isinstance(paper, Paper) and paper.bibliography
    }
    for index, paper in enumerate(papers):
        title = squashed(paper.title or "")
        middle = len(title) // 2
        signs = [title[:middle], title[middle:]]
        if isinstance(paper, Paper):
            signs += map(squashed, [paper.doi or "", *paper.authors[:1]])
        yield [
            other
            for other, listed in lists.items()
            if other != index and any(sign in listed for sign in signs if sign)
        ]


def find_entries(target: Paper, citing: Paper) -> tuple[list[BibliographyEntry], MatchedBy | None]:
    """By DOI, else by title, else by authors and year."""
    entries = citing.bibliography
    if target.doi:
        doi = re.compile(re.escape(target.doi) + r"(?![\w/-]|\.\w)", re.IGNORECASE)
        if found := [entry for entry in entries if doi.search(entry.text)]:
            return found, "DOI"
    titled = [(_title_likeness(target, entry), entry) for entry in entries]
    most = max((likeness for likeness, _ in titled), default=0)
    if most >= _TITLE_LIKENESS:
        found = [entry for likeness, entry in titled if likeness == most]
        # A preprint and a journal version may share a title.
        return [entry for entry in found if str(target.year) in entry.text] or found, "title"
    found = [entry for entry in entries if _same_authors_and_year(target, entry)]
    return (found, "authors and year") if len(found) == 1 else ([], None)


def _title_likeness(target: Paper, entry: BibliographyEntry) -> float:
    title = squashed(target.title or "")[:_LONGEST_TITLE]
    text = squashed(entry.text)[:_LONGEST_ENTRY]
    by_its_authors = any(squashed(author) in text for author in target.authors)
    if not title or (target.authors and not by_its_authors):
        return 0
    if title in text:
        is_sure = by_its_authors or len(title) >= _SHORT_TITLE
        return 1 if is_sure or _is_a_whole_field(target.title or "", entry.text) else 0
    # A title that is only much alike may be that of a sequel, or of work from years before.
    years = [int(year) for year in re.findall(rf"\b{YEAR}", entry.text)]
    far = target.year and years and all(abs(year - target.year) > _YEARS_IN_PRESS for year in years)
    if far or _runs_on(target.title or "", entry.text):
        return 0
    blocks = SequenceMatcher(None, title, text, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= _SHORTEST_MATCH) / len(title)


def _is_a_whole_field(title: str, entry: str) -> bool:
    """Whether the title stands between stops or quote marks, after the authors or the year. One
    word alone may be the name of a journal."""
    words = re.findall(r"\w+", unaccented(title))
    spelled = r"\W+".join(map(re.escape, words))
    field = rf"""(?:[.)] |["“‘'*_]){spelled}(?:[.?!]|,?["”’'*_])"""
    return len(words) > 1 and bool(re.search(field, unaccented(entry), re.IGNORECASE))


def _runs_on(title: str, entry: str) -> bool:
    """Whether the entry's title goes on past this one's last word, as a sequel's does."""
    last = re.escape(re.findall(r"\w+", title)[-1]) if re.search(r"\w", title) else ""
    after = re.findall(rf"(?i)\b{last}((?: [a-z-]+)*)(.?)", entry)
    # A journal's name may follow a title with no stop between them, and is not followed by one.
    return bool(after) and all(words.count(" ") > 1 and mark == "." for words, mark in after)


def _same_authors_and_year(target: Paper, entry: BibliographyEntry) -> bool:
    """For styles that print no title. An entry with a title of its own is another paper."""
    if not target.authors or str(target.year) not in entry.text:
        return False
    if target.doi and DOI.search(entry.text):
        return False
    words = re.findall(r"[^\W\d_]{4,}", unaccented(entry.text).casefold())
    authors = [squashed(author) for author in target.authors]
    needed = authors[:1] if "et al" in entry.text else authors[:3]
    if not all(author in squashed(entry.text) for author in needed):
        return False
    title = squashed(target.title or "")
    others = [word for word in words if word not in authors and word not in title]
    return not title or len(others) <= _MOST_WORDS_WITHOUT_A_TITLE
