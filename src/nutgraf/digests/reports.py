"""Which articles report news, as against opinions, explainers, reviews, videos and round-ups."""

from collections.abc import Sequence

import numpy as np

from nutgraf.core.arrays import Cues, Floats, ratio
from nutgraf.core.grouping import grouped
from nutgraf.models.linear import shipped
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.titles import bare_title, is_explainer, is_feature, is_headline
from nutgraf.text.tokens import tokenize
from nutgraf.types.documents import Document

UNLIKELY = 0.3
"""The chance below which an article is taken for no report."""
_LEAD_WORDS = 35  # about one sentence


def report_chances(articles: Sequence[Document], languages: Sequence[Language]) -> Floats:
    """Where there is no telling, as with no title, the chance is 1."""
    titles = list(map(bare_title, articles))
    chances = np.array(list(map(may_report, articles, titles)), dtype=float)
    judged = [row for row, title in enumerate(titles) if title and chances[row]]
    for language, rows in grouped((languages[row], row) for row in judged).items():
        if language.report_model:
            cues = report_cues([(titles[row], articles[row].text) for row in rows], language)
            chances[rows] = shipped(language.report_model).chances(cues)
    return chances


def may_report(article: Document, title: str) -> bool:
    return not title or (is_headline(title) and not is_feature(article))


def report_cues(items: Sequence[tuple[str, str]], language: Language) -> Cues:
    """The inputs of the fitted model, for titles with their texts. A report's title leaves out the
    small words, and its text opens by saying the same, and who says so."""
    titles = [title for title, _ in items]
    leads = [" ".join(text.split(maxsplit=_LEAD_WORDS)[:_LEAD_WORDS]) for _, text in items]
    tokens = tokenize([*titles, *leads], language)
    of_titles = slice(len(items))
    of_leads = slice(len(items), None)
    in_title = tokens.text < len(items)
    word = tokens.text % len(items) * len(tokens.stems) + tokens.stem
    is_content = ~tokens.has(traits.STOP)
    content_words = tokens.count(is_content)[of_titles]
    echoed = tokens.count(is_content & np.isin(word, word[~in_title]))[of_titles]
    has_lead = tokens.sizes[of_leads] > 0
    return {
        "length": np.sqrt(content_words),
        "content": ratio(content_words, tokens.sizes[of_titles]),
        "the": tokens.texts_with(traits.THE)[of_titles],
        "colon": np.array([":" in title for title in titles]),
        "explainer": np.array(list(map(is_explainer, titles))),
        "not_echoed": ratio(content_words - echoed, content_words) * has_lead,
        "speech": tokens.texts_with(traits.SPEECH_VERB)[of_leads],
        "personal": tokens.texts_with(traits.PERSONAL)[of_leads],
    }
