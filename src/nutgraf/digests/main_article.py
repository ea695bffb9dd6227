"""Which of a story's articles tells it best, and what its headline is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Bools, Cues, Floats, Ints, ratio, relative, sums_by
from nutgraf.core.csr import held_by, row_sizes
from nutgraf.core.privacy import public_name
from nutgraf.digests.article import Article, count_outlets
from nutgraf.digests.changes import Changes
from nutgraf.digests.news import News
from nutgraf.digests.retelling import MILD, STRICT, retells_its_title
from nutgraf.digests.story_text import StoryText, originals_of
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.naming import names
from nutgraf.text.sameness import rewordings
from nutgraf.text.sentences import QUESTION_MARKS
from nutgraf.text.titles import is_forecast, is_headline
from nutgraf.text.tokens import Tokens
from nutgraf.types.summary import Summary

_TOP_SENTENCES = 2  # which a teaser has too
_SAME_NEWS = 0.45  # the cosine of two titles, of which each has words of its own for the time
_EARLIEST_SAY = 0.3  # what the first article's words count, beside 1 more for the last one's
# Beside the model's logit.
_NO_HEADLINE_PENALTY = 10
_OUTDATED_PENALTY = 4  # for an old toll, or a forecast of what has happened since
_OLD_NEWS_PENALTY = 2  # for a title that has no word beyond those which were read
# For a text that only retells its title. Among few articles, the right headline matters more.
_NOTHING_MORE_PENALTY = 1.6
_MANY = 16  # articles, from which all of that is paid
_SERIES_LATE_BONUS = 1.5  # an outlet writes again when there is more


class MainArticle(NamedTuple):
    source: int
    stands_alone: bool
    """Whether the other articles may be out of date, so that none may add to it."""


def headline_of(text: StoryText, source: int, overtaken: Bools) -> str:
    """An article's title, or '' if that is no headline, or no longer holds. A feed's lone teaser
    makes no sense without its title, even if that is a question."""
    table = text.analysis.sentences
    article = text.articles[source]
    is_lone = len(text.with_news) == 1 and article.is_teaser and article.given.feed
    if is_lone and article.title.endswith(QUESTION_MARKS):
        return article.title
    is_outdated = (overtaken & table.is_title & (table.source == source)).any()
    return article.title if is_headline(article.title) and not is_outdated else ""


def stand_in_headline(text: StoryText, source: int, overtaken: Bools, summary: Summary) -> str:
    """Where there is no title that will do, the story's first words."""
    if summary.sentences:
        return summary.sentences[0].text
    table = text.analysis.sentences
    own = np.flatnonzero(text.is_prose & ~overtaken & (table.source == source))
    return table.text(own[0]) if len(own) else _name_of(text.articles[source])


def untold_headline(news: News) -> str:
    """A story with no news keeps the headline that it had."""
    kept = None if news.articles else news.story.earlier
    return kept or _name_of(news.today[0])


def _name_of(article: Article) -> str:
    return article.title or public_name(article.given.id)


def main_article(text: StoryText, changes: Changes, mention: Sequence[str]) -> MainArticle:
    """Where figures moved and there is no telling which are tolls, it is the latest report."""
    sources = _may_lead(text, mention)
    if changes.with_earlier_figures.any():
        counting = [source for source in sources if source in changes.with_figures]
        return MainArticle(max(counting or sources, key=text.times.item), stands_alone=True)
    return MainArticle(_best(text, sources, changes.overtaken), stands_alone=False)


def _may_lead(text: StoryText, mention: Sequence[str]) -> list[int]:
    """The sources with news, and if possible in the story's language, and with a title that
    has any name which is to be mentioned and which no text has."""
    language = text.analysis.language
    sources = text.with_news or [len(text.articles) - 1]
    sources = [n for n in sources if text.articles[n].language is language] or sources
    # A copy under another title would seem to confirm its original.
    originals = originals_of([text.articles[n] for n in sources], exactly=False)
    sources = [n for n in sources if text.articles[n] in originals.values()]
    for name in mention:
        if not any(names(a.clean.text, name, language) for a in text.articles):
            sources = [n for n in sources if text.articles[n].names(name)] or sources
    return sources


def _best(text: StoryText, sources: list[int], overtaken: Bools) -> int:
    if len(sources) == 1:
        return sources[0]
    if text.analysis.genre.is_running:
        return _where_it_stands(text, sources, overtaken)
    cues = main_article_cues(text, sources)
    scores = shipped("main-article").logits(cues)
    is_series = count_outlets(text.articles[source] for source in sources) == 1
    if is_series:
        scores += _SERIES_LATE_BONUS * cues["late"]
    has_no_headline = np.array([not headline_of(text, source, overtaken) for source in sources])
    scores[has_no_headline] -= _NO_HEADLINE_PENALTY
    outdated = text.analysis.sentences.source[overtaken & text.top(_TOP_SENTENCES)]
    scores[np.isin(sources, outdated) | _are_past_forecasts(text, sources)] -= _OUTDATED_PENALTY
    scores -= _OLD_NEWS_PENALTY * _shares_read(text, sources)
    retells = retells_its_title(text, MILD if is_series else STRICT)
    says_more = text.top(_TOP_SENTENCES) & ~text.is_read & ~retells
    says_nothing_more = ~np.isin(sources, text.analysis.sentences.source[says_more])
    # A feature's title needs its text, however few the others are.
    tells_news = [text.articles[source].tells_news for source in sources]
    share_paid = np.where(tells_news, min(1, len(sources) / _MANY), 1)
    scores[says_nothing_more] -= _NOTHING_MORE_PENALTY * share_paid[says_nothing_more]
    return sources[int(scores.argmax())]


def _are_past_forecasts(text: StoryText, sources: list[int]) -> Bools:
    """Those whose title looks ahead to what a later one reports, in much the same words."""
    table = text.analysis.sentences
    rows = np.flatnonzero(table.is_title & np.isin(table.source, sources))
    looks_ahead = np.array([is_forecast(table.text(row)) for row in rows.tolist()], dtype=bool)
    if not looks_ahead.any():
        return np.zeros(len(sources), dtype=bool)
    forecasts = rows[looks_ahead]
    reports = rows[~looks_ahead]
    words = text.analysis.words.holds
    times = text.times[table.source]
    past = [
        table.source[forecasts[forecast]]
        for forecast, report in rewordings(words[forecasts], words[reports], _SAME_NEWS)
        if times[forecasts[forecast]] < times[reports[report]]
    ]
    return np.isin(sources, past)


def _shares_read(text: StoryText, sources: list[int]) -> Floats:
    """Of each one's title, the share of the words that the titles already read have too."""
    table = text.analysis.sentences
    words = text.analysis.words.holds
    is_read = held_by(words, np.flatnonzero(table.is_title & ~text.is_fresh))
    shares = ratio(words @ is_read, row_sizes(words)) * table.is_title
    return sums_by(table.source, shares, len(text.articles))[sources]


def _where_it_stands(text: StoryText, sources: list[int], overtaken: Bools) -> int:
    """Of a running story, the likeliest report of its outcome."""
    developments = text.analysis.developments
    chances = np.zeros(len(text.articles))
    chances[developments.lines.sources] = developments.event_chances * developments.outcome_chances
    chances[np.array(sources)[_are_past_forecasts(text, sources)]] = 0
    return max(sources, key=lambda n: (bool(headline_of(text, n, overtaken)), chances[n]))


def main_article_cues(text: StoryText, sources: list[int]) -> Cues:
    """The inputs of the fitted model, for two sources or more."""
    analysis = text.analysis
    table = analysis.sentences
    tokens = analysis.tokens
    articles = [text.articles[source] for source in sources]
    headlines = [a.title if is_headline(a.title) else "" for a in articles]
    # Each is a matrix of these sources by the rows.
    is_own = np.array(sources)[:, None] == table.source
    in_title = is_own & table.is_title & np.array(list(map(bool, headlines)))[:, None]
    in_top = is_own & text.top(_TOP_SENTENCES)
    in_top &= [table.text(row) != text.articles[n].title for row, n in enumerate(table.source)]

    def vectors(rows: Bools) -> Floats:
        holds = (rows @ analysis.terms.content_words) > 0
        weights = holds[:, : len(analysis.rarity)] * analysis.rarity
        return np.asarray(weights / np.linalg.norm(weights, axis=1, keepdims=True).clip(1e-9))

    def has(rows: Bools, kinds: int) -> Bools:
        return np.asarray(rows @ tokens.texts_with(kinds))

    def opens_badly(rows: Ints) -> bool:
        return not len(rows) or analysis.language.opens_on_a_dangling_word(table.text(rows[0]))

    titles = vectors(in_title)
    tops = vectors(in_top)
    late = relative(np.unique([article.time for article in articles], return_inverse=True)[1])
    others = (1 - np.eye(len(sources))) * (_EARLIEST_SAY + late)
    others /= others.sum(axis=1, keepdims=True)
    outlets = np.array([article.outlet for article in articles])
    like_titles = titles @ titles.T
    return {
        "late": late,
        "title_like_titles": relative((like_titles * others).sum(axis=1)),
        "confirmed": relative((like_titles * (outlets[:, None] != outlets)).max(axis=1)),
        "development": relative(_developments(tokens, in_title, late)),
        "title_like_texts": relative((titles @ tops.T * others).sum(axis=1)),
        "text_like_others": relative((tops @ (titles + tops).T * others).sum(axis=1)),
        "text_like_title": np.sqrt((titles * tops).sum(axis=1)),
        "report": np.array([article.report_chance for article in articles]),
        "no_text": np.array([opens_badly(np.flatnonzero(rows)) for rows in in_top]),
        "figure": has(in_title, traits.DIGITS) & ~has(in_title, traits.YEAR | traits.MONTH),
        "day": has(in_top, traits.DAY),
    }


def _developments(tokens: Tokens, in_title: Bools, late: Floats) -> Floats:
    """For each title, how much its words mark a development, as "elected" does after "nominated":
    several titles have one, and the first of them came late. A stem would also be "election"."""
    wanted = in_title[:, tokens.text].any(axis=0) & ~tokens.has(traits.STOP)
    words, word = np.unique([tokens.folded[f] for f in tokens.form[wanted]], return_inverse=True)
    holds = np.zeros((len(late), len(words)), dtype=bool)
    holds[in_title.argmax(axis=0)[tokens.text[wanted]], word] = True
    first = np.where(holds, late[:, None], 1).min(axis=0)
    return np.asarray(holds @ (first * (holds.sum(axis=0) - 1)))
