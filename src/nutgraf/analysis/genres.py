"""What differs between kinds of input is one object a kind."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nutgraf.text.languages import Language
from nutgraf.text.sections import is_paper_document
from nutgraf.text.words import count_words
from nutgraf.types.documents import Cluster, Document

_FEWEST_SHORT_TEXTS = 5
_USUALLY_WITHIN, _MOSTLY_WITHIN = 60, 160  # words, in half of the texts and in nine tenths
_SHARE_ON_SUBJECT = 2 / 3
_FEWEST_HEADINGS, _MANY_HEADINGS = 3, 8


@dataclass(frozen=True, eq=False)
class Genre:
    model: str
    """The shipped model that weighs its terms."""
    scholarly: bool = False
    """It has end matter, formulas and numbered figures, and speaks of itself as "we"."""
    informal: bool = False
    """Its sentences may lack a capital or a full stop, say "I", and be canned."""
    shortens_names: bool = True
    """It gives a person in full once, and by surname from then on."""
    retells: bool = True
    """Two sentences that share many words say the same. A paper's sentences share its few
    technical terms even when they do not."""
    answers_questions: bool = False
    """A question in it is a real one, such as a proposal, and no figure of speech."""
    copy_likeness: float = 0.85
    """The cosine above which a reader takes two sentences for one."""


NEWS = Genre("news")
ARTICLE = Genre("single")
REPORT = Genre("single")
SHORT_TEXTS = Genre("news", informal=True, shortens_names=False)
"""Reviews, survey answers or tickets: many texts, and no main article."""
THREAD = Genre("news", informal=True, shortens_names=False, answers_questions=True)
"""Messages that answer one another."""
PAPER = Genre("papers", scholarly=True, shortens_names=False, retells=False, copy_likeness=0.75)


def genre_of(cluster: Cluster) -> Genre:
    alone = len(cluster.documents) == 1
    if cluster.citances is not None or (alone and is_paper_document(cluster.documents[0])):
        return PAPER
    if alone:
        return ARTICLE
    if _is_thread(cluster.documents):
        return THREAD
    return SHORT_TEXTS if _are_short(cluster.documents) else NEWS


def _is_thread(documents: Sequence[Document]) -> bool:
    """Each has a time and a sender, but no address on the web, and most have one subject."""
    if not all(d.published and d.source and not d.url for d in documents):
        return False
    ((subject, uses),) = Counter(document.title for document in documents).most_common(1)
    return bool(subject) and uses >= _SHARE_ON_SUBJECT * len(documents)


def _are_short(documents: Sequence[Document]) -> bool:
    if len(documents) < _FEWEST_SHORT_TEXTS:
        return False
    sizes = sorted(count_words(document.text[:2000]) for document in documents[:1000])
    return (
        sizes[len(sizes) // 2] <= _USUALLY_WITHIN and sizes[len(sizes) * 9 // 10] <= _MOSTLY_WITHIN
    )


def with_outline(genre: Genre, headings: Sequence[str], language: Language) -> Genre:
    """One document is a report if it has several headings and a report's own among them, or very
    many. A news story with subheadings has neither."""
    named = [heading for heading in headings if heading]
    if genre is not ARTICLE or len(named) < _FEWEST_HEADINGS:
        return genre
    patterns = (language.preliminary_heading, language.summary_heading)
    telling = any(pattern.search(heading) for pattern in patterns for heading in named)
    return REPORT if telling or len(named) >= _MANY_HEADINGS else genre
