"""What differs between kinds of input is one object a kind."""

from dataclasses import dataclass

from nutgraf.core.documents import Cluster
from nutgraf.text.sections import is_paper_document


@dataclass(frozen=True)
class Genre:
    model: str
    """The shipped model that weighs its terms."""
    scholarly: bool = False
    """It has end matter, formulas and numbered figures, and speaks of itself as "we"."""
    shortens_names: bool = True
    """It gives a person in full once, and by surname from then on."""
    retells: bool = True
    """Two sentences that share many words say the same. A paper's sentences share its few
    technical terms even when they do not."""
    copy_likeness: float = 0.85
    """The cosine above which a reader takes two sentences for one."""


NEWS = Genre("news")
ARTICLE = Genre("single")
PAPER = Genre("papers", scholarly=True, shortens_names=False, retells=False, copy_likeness=0.75)


def genre_of(cluster: Cluster) -> Genre:
    alone = len(cluster.documents) == 1
    if cluster.citances is not None or (alone and is_paper_document(cluster.documents[0])):
        return PAPER
    return ARTICLE if alone else NEWS
