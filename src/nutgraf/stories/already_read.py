"""What the user has already read, shared out among the stories, so that each sees only its part."""

from collections.abc import Sequence

import numpy as np

from nutgraf.core.arrays import Floats, Sparse
from nutgraf.core.csr import membership, pattern, with_values
from nutgraf.stories.statements import Statement, statements_of
from nutgraf.stories.vectors import words_held
from nutgraf.text.languages import Language
from nutgraf.text.tokens import tokenize
from nutgraf.types.documents import Document

_MOST_STORIES_A_WORD = 20  # a commoner word would tie every sentence to every story
_SHARE_OF_SENTENCE, _SHARE_OF_ARTICLE = 0.6, 0.45
_LONGEST_ARTICLE = 200  # sentences


def share_out(
    read: Sequence[Document], stories: Sequence[str], language: Language, *, one_per_line: bool
) -> list[list[Statement]]:
    """For the text of each story, the sentences read that have most of their words in it, and the
    whole of each article that has much of them in it."""
    articles = [
        list(statements_of(d, language, known=True, one_per_line=one_per_line)) for d in read
    ]
    statements = [statement for article in articles for statement in article]
    if not (statements and stories):
        return [[] for _ in stories]
    tokens = tokenize([*stories, *(statement.text for statement in statements)], language)
    if not len(tokens.stem):
        return [[] for _ in stories]
    words, rarity = words_held(tokens)
    ours, theirs = words[: len(stories)], words[len(stories) :]
    holders = np.bincount(ours.indices, minlength=words.shape[1])
    rarity *= holders <= _MOST_STORIES_A_WORD
    ends = np.cumsum([len(article) for article in articles]).tolist()
    spans = [
        range(end - len(a), end)
        for end, a in zip(ends, articles, strict=True)
        if len(a) <= _LONGEST_ARTICLE
    ]
    whole = pattern(membership(spans, len(statements)) @ theirs)
    shares: list[set[int]] = [set() for _ in stories]
    for row, story in _held(theirs, ours, rarity, _SHARE_OF_SENTENCE):
        shares[story].add(row)
    for number, story in _held(whole, ours, rarity, _SHARE_OF_ARTICLE):
        shares[story].update(spans[number])
    return [[statements[row] for row in sorted(rows)] for rows in shares]


def _held(texts: Sparse, stories: Sparse, rarity: Floats, share: float) -> list[list[int]]:
    """Each text and story where the story has this share of the text's words, by rarity."""
    weighed = with_values(texts, rarity[texts.indices]).copy()
    weighed.eliminate_zeros()
    shared = (weighed @ stories.T).tocoo()
    enough = shared.data >= share * (texts @ rarity)[shared.row]
    return list(np.c_[shared.row, shared.col][enough].tolist())
