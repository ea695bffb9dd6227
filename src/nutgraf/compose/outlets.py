"""Which outlets told the event of each line of a timeline."""

import numpy as np

from nutgraf.analysis.analysis import Analysis

# The count is a claim, so an article must be both near in time and much alike. On the
# training stories, 96% of the outlets named did tell the event, and four in ten that did are named.
_SAME_EVENT = 0.4  # a chance
_ALIKE = 0.12  # a cosine


def outlets_of(analysis: Analysis, row: int) -> tuple[str, ...]:
    """The outlet of this row's article, then the others in order of time."""
    developments = analysis.developments
    sources = developments.lines.sources
    source = analysis.sentences.source[row]
    own = np.flatnonzero(sources == source)  # none, if its article has no line
    everyone = np.arange(len(sources))
    agrees = developments.same_event_chances(own, everyone) >= _SAME_EVENT
    agrees &= developments.article_likeness(own, everyone) >= _ALIKE
    own_first = [source, *sources[agrees.any(axis=0)]]
    articles = [analysis.sentences.sources[number] for number in own_first]
    names = (" ".join(article.source.split()) for article in articles if article.source)
    return tuple(dict.fromkeys(names))
