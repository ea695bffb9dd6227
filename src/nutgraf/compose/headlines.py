"""The headline above a story."""

from collections.abc import Sequence

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.core.arrays import best_first, relative
from nutgraf.text.titles import is_headline, is_report

# Beside a likeness to the story of at most 1.
_LATE_BONUS = 0.5  # a later title knows more
_REPORT_BONUS = 0.5  # an opinion's title does not tell the news
_QUOTED_BONUS = 2  # it outweighs all the rest


def headline_of(
    analysis: Analysis, sources: Sequence[int], quoted: str | None = None
) -> str | None:
    """The best title among these sources, if any will do. That of the document with the id
    `quoted` comes first, since it agrees with the text below it."""
    table = analysis.sentences
    own = np.isin(table.source, sources)
    on_top = np.flatnonzero(own & table.is_on_top).tolist()
    rows = [row for row in on_top if is_headline(table.text(row))]
    if not rows:
        return None
    articles = [table.sources[source] for source in table.source[rows]]
    story = (own * analysis.position.opening) @ analysis.vectors
    scores = relative(analysis.vectors[rows] @ story)
    place_in_time = analysis.times.rank[table.source[rows]].argsort().argsort()
    scores += _LATE_BONUS * relative(place_in_time)
    scores += _REPORT_BONUS * np.array([is_report(article) for article in articles])
    scores += _QUOTED_BONUS * np.array([article.id == quoted for article in articles])
    return table.text(rows[best_first(scores)[0]])
