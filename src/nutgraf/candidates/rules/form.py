"""Whether a stretch of text is a whole, clean sentence. These rules serve every language."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text.sections import Part
from nutgraf.text.sentences import is_terminated

_SHORTEST_REMARK, _MOST_WORDS = 3, 80
_OPENING_MARKS = "\"'`“‘„«¿¡([「『$£€#@"
_DEBRIS = re.compile(r"[|{}\\^~�∑∏∈≤≥→]|_\w|://|www\.|@(?<=\S@)|[=<>](?<= .) |\.{5}|\(box\)")
_LOST_SYMBOL = re.compile(r"\w [,.](?: |\Z)|\( ?[,)]|[Æ¨´ˆ˜]")


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    for row in rows:
        if reason := _reason(corpus, row, corpus.sentences.text(row)):
            yield Fault(row, reason)


def _reason(corpus: Corpus, row: int, text: str) -> Reason:
    length = corpus.lengths.item(row)
    if length > _MOST_WORDS and text.count(" ") >= _MOST_WORDS:  # not for unspaced scripts
        return Reason.TOO_LONG
    if corpus.analysis.genre.informal:
        if length < _SHORTEST_REMARK or text[0] + text[-1] == "[]":  # a program's note
            return Reason.FRAGMENT
        return Reason.DEBRIS if _is_debris(corpus, text) else Reason.NONE
    if length < corpus.language.shortest_sentence:
        return Reason.FRAGMENT
    # Ready-made citances often come without their full stop.
    whole = is_terminated(text) or corpus.sentences.part.item(row) == Part.CITANCE
    if corpus.language.has_full_stops and not whole:
        return Reason.FRAGMENT
    first_word = text.lstrip(_OPENING_MARKS).partition(" ")[0]
    if not first_word[:1].isalnum() or (first_word.islower() and first_word[0].islower()):
        return Reason.FRAGMENT
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return Reason.FRAGMENT
    if text[0] == "(" and text.rstrip(".")[-1] == ")":  # a note to editors, or a credit
        return Reason.FRAGMENT
    if _is_debris(corpus, text):
        return Reason.DEBRIS
    return Reason.NONE


def _is_debris(corpus: Corpus, text: str) -> bool:
    """Addresses, formulas and rows of a table."""
    if corpus.analysis.genre.scholarly:
        words = text.split()
        symbols = sum(len(word) == 1 or not any(map(str.isalpha, word)) for word in words)
        if symbols > 0.3 * len(words) or _LOST_SYMBOL.search(text):
            return True
    return bool(_DEBRIS.search(text))
