"""How much a story matters: to everyone, and to a query."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Article, count_outlets
from nutgraf.digests.news import News
from nutgraf.text import traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.tokens import tokenize

_SHOPPING_TITLE = re.compile(
    r"""(?ix) \d\ ?(?:%|percent)\ off\b | [$£€]\d[\d,.]*\ off\b
      | \bsave\ (?:up\ to\ |over\ )?[$£€]\d
      | \b(?:on\ sale\ for|for\ (?:just|only)|this)\ [$£€]\d | \b(?:promo|coupon|discount)\ codes?\b
      | \b(?:all-time|record)[\ -]low\ (?:price|of\ [$£€]\d{1,4}\Z) | \blowest\ price\b
      | \bbest\b.{0,60}\b(?:deals|gifts|to\ buy|you\ can\ buy)\b | \bgift\ guide\b
      | \A(?:the\ )?(?:\d+\ )?best\b.{0,60}\b(?:of|for|in)\ 20\d\d\b
      | \b(?:prime\ day|black\ friday|cyber\ monday)\b.{0,40}\bdeals?\b | \bhow\ to\ pre-?order\b"""
)
_SHOPPING_ADDRESS = re.compile(r"/(?:shopping|coupons|good-deals|buying-guides?)/")
_TITLE_WEIGHT = 2  # beside a word of the text
_SHARE_OF_BEST_MATCH = 0.5  # below which a story has only a query's common words


def importance(news: News) -> float:
    """By outlets, and by articles too, since all of a few feeds tell every big story. One that no
    article reports is only talk of the news, and counts as a single article."""
    articles = news.articles or news.today
    if not any(article.tells_news for article in articles):
        return 1
    return count_outlets(articles) * len(articles)


def is_shopping(news: News) -> bool:
    """Whether most of its articles are there to sell something."""
    articles = news.articles or news.today
    return 2 * sum(map(_is_shopping_copy, articles)) > len(articles)


def _is_shopping_copy(article: Article) -> bool:
    address = article.given.url or ""
    return bool(_SHOPPING_TITLE.search(article.title) or _SHOPPING_ADDRESS.search(address))


def query_matches(stories: Sequence[News], query: str) -> dict[News, float]:
    """The stories whose news matches the query, each with how well. A word counts by its rarity,
    in the language and among the stories."""
    found: dict[News, dict[str, float]] = {news: {} for news in stories}
    by_language = grouped((a.language, (news, a)) for news in stories for a in news.articles)
    for language, members in by_language.items():
        texts = [text for _, article in members for text in (article.title, article.clean.text)]
        tokens = tokenize([*texts, query], language)
        in_query = tokens.text == len(texts)
        asked = tokens.stem[in_query & ~tokens.has(traits.STOP)]
        rarities = rarity(tokens.everyday)
        for place in np.flatnonzero(np.isin(tokens.stem, asked) & ~in_query).tolist():
            member, is_text = divmod(tokens.text.item(place), 2)
            stem = tokens.stem.item(place)
            weight = rarities.item(stem) * (1 if is_text else _TITLE_WEIGHT)
            own = found[members[member][0]]
            own[tokens.stems[stem]] = max(own.get(tokens.stems[stem], 0), weight)
    holders = Counter(stem for own in found.values() for stem in own)
    matches = {
        news: sum(w * math.log(1 + len(stories) / holders[stem]) for stem, w in own.items())
        for news, own in found.items()
        if own
    }
    least = _SHARE_OF_BEST_MATCH * max(matches.values(), default=0) / _TITLE_WEIGHT
    return {news: match for news, match in matches.items() if match >= least}
