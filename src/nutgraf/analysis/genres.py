"""What differs between kinds of input is one object a kind. `genre_of` guesses which it is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.sameness import CLOSELY
from nutgraf.text.sections import is_paper_document
from nutgraf.text.sentences import is_terminated
from nutgraf.text.tables import text_before_tables
from nutgraf.text.tokens import tokenize
from nutgraf.text.turns import turns_of
from nutgraf.text.words import english_length
from nutgraf.types.documents import Document, Message


@dataclass(frozen=True, eq=False)
class Genre:
    name: str
    model: str
    """The shipped model that weighs its terms."""
    has_headlines: bool = False
    """Its titles are news, and are rows of the table of sentences."""
    is_running: bool = False
    """Its brief is a timeline."""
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
    reads_on: bool = True
    """A sentence that opens on "So" or "It" needs the one before it. In speech and in reviews most
    do, and refer to what all present know."""
    copy_likeness: float = CLOSELY
    """The cosine above which a reader takes two sentences for one."""


NEWS = Genre("news", "news", has_headlines=True)
RUNNING_STORY = Genre("running-story", "news", has_headlines=True, is_running=True)
"""Many dated items, over days or weeks."""
ARTICLE = Genre("article", "single")
REPORT = Genre("report", "single")
PAPER = Genre(
    "paper", "papers", scholarly=True, shortens_names=False, retells=False, copy_likeness=0.75
)
SHORT_TEXTS = Genre("short-texts", "news", informal=True, shortens_names=False, reads_on=False)
"""Reviews, survey answers or tickets: many texts, and no main article."""
THREAD = Genre("thread", "news", informal=True, shortens_names=False, answers_questions=True)
"""Messages that answer one another."""
TRANSCRIPT = Genre("transcript", "single", informal=True, shortens_names=False, reads_on=False)

GENRES = {
    genre.name: genre
    for genre in (NEWS, RUNNING_STORY, ARTICLE, REPORT, PAPER, SHORT_TEXTS, THREAD, TRANSCRIPT)
}

# A guess reads only so much.
_TEXTS_JUDGED = 1000
_CHARACTERS_OF_EACH = 2000
_CHARACTERS_OF_ONE = 50_000

_LONGEST_NOTE = 2000  # characters; a longer message is read as an article
_LONGEST_ARTICLE = 60_000  # characters; a longer text is read as a report
_FEWEST_HEADINGS = 3  # of a report, if one of them is such as "Findings"
_MANY_HEADINGS = 8  # from which any text is a report

_FEWEST_SHORT_TEXTS = 5
_MEDIAN_SHORT_TEXT = 60  # words
_LONG_SHORT_TEXT = 160  # words, which nine in ten keep within
_PERSONAL_LEEWAY = 3  # times as long, texts are still reviews if they say "I"
_SHARE_PERSONAL = 0.5
_SHARE_OF_ONESELF = 0.25
_SHARE_GOING_ON = 0.25  # as many reviews may open on "It" or "This"
_SHARE_ON_SUBJECT = 2 / 3  # of a thread's messages
_FULL_LINE = 0.87  # of the longest, in wrapped text
_NEARLY_ALL = 0.8
_QUOTATION = re.compile(r"(?:[\"“]|``).*(?:[\"”]|'')", re.DOTALL)

_FEWEST_RUNNING_ITEMS = 10
FEWEST_RUNNING_DAYS = 3
_MOST_ARTICLES_IN_PROSE = 30  # up to which whole articles read better as prose than as headlines
_SHARE_OF_TEASERS = 1 / 3
_LONGEST_TEASER = 150  # words, of an item that links to its article


def genre_of(documents: Sequence[Document], language: Language) -> Genre:
    """`documents` are without their boilerplate."""
    if len(documents) == 1 and is_paper_document(documents[0]):
        return PAPER
    if all(turns_of(document) for document in documents):
        return TRANSCRIPT
    if len(documents) == 1:
        return _genre_of_one(documents[0], language)
    if _is_thread(documents):
        return THREAD
    if _are_short_texts(documents, language):
        return SHORT_TEXTS
    return RUNNING_STORY if is_running_story(documents) else NEWS


def is_running_story(articles: Sequence[Document]) -> bool:
    """Whether these articles, if they are on one story, are best told as a timeline."""
    dated = [article for article in articles if article.date]
    if len(dated) < max(_FEWEST_RUNNING_ITEMS, _NEARLY_ALL * len(articles)):
        return False
    if len({article.date for article in dated}) < FEWEST_RUNNING_DAYS:
        return False
    return len(dated) > _MOST_ARTICLES_IN_PROSE or are_teasers(dated)


def are_teasers(articles: Sequence[Document]) -> bool:
    """Whether a good part of them are no more than the first lines of an article."""
    judged = articles[:_TEXTS_JUDGED]
    return sum(map(_is_teaser, judged)) >= _SHARE_OF_TEASERS * len(judged)


def _is_teaser(article: Document) -> bool:
    longest = _LONGEST_TEASER if article.url else _MEDIAN_SHORT_TEXT
    return english_length(article.text[:_CHARACTERS_OF_EACH]) < longest


def _genre_of_one(document: Document, language: Language) -> Genre:
    length = len(text_before_tables(document))
    if isinstance(document, Message) and length < _LONGEST_NOTE:
        return THREAD
    if _has_a_text_on_each_line(document, language):
        return SHORT_TEXTS
    return ARTICLE if length <= _LONGEST_ARTICLE else REPORT


def _is_thread(documents: Sequence[Document]) -> bool:
    """Each has a time and a sender, but no address on the web, and most have one subject."""
    if not all(d.published and d.source and not d.url for d in documents):
        return False
    ((subject, uses),) = Counter(document.title for document in documents).most_common(1)
    return bool(subject) and uses >= _SHARE_ON_SUBJECT * len(documents)


def _are_short_texts(documents: Sequence[Document], language: Language) -> bool:
    if all(d.title and d.url and d.source for d in documents):  # a feed's teasers
        return False
    texts = [document.text[:_CHARACTERS_OF_EACH] for document in documents[:_TEXTS_JUDGED]]
    if not _are_short(texts, _PERSONAL_LEEWAY):
        return False
    if _are_personal(texts, language):
        return True
    news_items = sum(bool(d.date and (d.title or d.url or d.source)) for d in documents)
    return _are_short(texts) and news_items < _NEARLY_ALL * len(documents)


def _has_a_text_on_each_line(document: Document, language: Language) -> bool:
    """An article's lines are not personal, and an essay has headings or wrapped lines."""
    lines = document.text[:_CHARACTERS_OF_ONE].strip().splitlines()
    texts = [line.strip() for line in lines if line.strip()]
    if document.sections:
        return False
    if len(texts) < len(lines) and (document.title or _are_paragraphs(texts, language)):
        return False
    if not _are_short(texts, _PERSONAL_LEEWAY):
        return False
    if sum(map(is_terminated, texts)) < len(texts) / 2:
        widths = sorted(map(len, texts))
        if widths[len(widths) // 2] >= _FULL_LINE * widths[-1]:
            return False
        if sum(text[0].isupper() for text in texts) >= _NEARLY_ALL * len(texts):
            return True  # jottings, such as "Lid broke on day three"
    return _are_personal(texts, language)


def _are_paragraphs(texts: Sequence[str], language: Language) -> bool:
    """Of lines with blank ones between them. An essay's are longer than reviews, or go on from
    one another, as in "But then". A report's say "we", but never "I"."""
    if not _are_short(texts):
        return True
    if sum(_says_i(text, language) for text in texts) < _SHARE_OF_ONESELF * len(texts):
        return True
    opening = language.dangling_opening
    going_on = sum(bool(opening and opening.match(text.lower())) for text in texts)
    return going_on > _SHARE_GOING_ON * len(texts)


def _says_i(text: str, language: Language) -> bool:
    words = language.fold(text).split()
    return any(kinds & traits.ONESELF for kinds in language.traits_of(words))


def _are_personal(texts: Sequence[str], language: Language) -> bool:
    """Whether most say "I", "we" or "you" outside any quotation."""
    tokens = tokenize((_QUOTATION.sub("", text) for text in texts), language)
    return bool(tokens.texts_with(traits.PERSONAL).mean() >= _SHARE_PERSONAL)


def _are_short(texts: Sequence[str], leeway: float = 1) -> bool:
    if len(texts) < _FEWEST_SHORT_TEXTS:
        return False
    sizes = sorted(english_length(text) / leeway for text in texts)
    median = sizes[len(sizes) // 2]
    long = sizes[len(sizes) * 9 // 10]
    return median <= _MEDIAN_SHORT_TEXT and long <= _LONG_SHORT_TEXT


def has_a_reports_outline(headings: Sequence[str], language: Language) -> bool:
    """Whether it has several headings and a report's own among them, or very many. A news story
    with subheadings has neither."""
    named = [heading for heading in headings if heading]
    if len(named) < _FEWEST_HEADINGS:
        return False
    patterns = (language.preliminary_heading, language.summary_heading)
    is_telling = any(pattern.search(heading) for pattern in patterns for heading in named)
    return is_telling or len(named) >= _MANY_HEADINGS
