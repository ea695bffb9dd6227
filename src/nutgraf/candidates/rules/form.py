"""Whether a stretch of text is a whole, clean sentence. These rules serve every language."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text.sections import Part
from nutgraf.text.sentences import is_terminated

_SHORTEST_REMARK = 3  # words, in a review or a message
_MOST_WORDS = 80  # a longer sentence is mostly a list, or several run together
_MOST_SYMBOLS = 0.3  # as a share of a paper's sentence; more make it a formula
_OPENING_MARKS = "\"'`“‘„«¿¡([「『$£€#@"
_DEBRIS = re.compile(
    r"[|{}\\^~�∑∏∈≤≥→]|_\w|[=<>](?<= .) |\.{5}|\(box\)"  # formulas and markup
    r"|://|www\.|@(?<=\S@)|-(?<=\d{3}-)\d{3}-\d{4}\b"  # addresses and phone numbers
)
_IN_BRACKETS = re.compile(r"\(.*\)\W*", re.DOTALL)  # a note to editors, or a credit
_LOST_SYMBOL = re.compile(r"\w [,.](?: |\Z)|\( ?[,)]|[Æ¨´ˆ˜]")


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    for row in rows:
        if reason := _reason(corpus, row, corpus.sentences.text(row)):
            yield Fault(row, reason)


def _reason(corpus: Corpus, row: int, text: str) -> Reason:
    length = corpus.lengths.item(row)
    if _is_debris(corpus, text):
        return Reason.DEBRIS
    if length > _MOST_WORDS and text.count(" ") >= _MOST_WORDS:  # not for unspaced scripts
        return Reason.TOO_LONG
    if corpus.analysis.genre.informal:
        is_a_programs_note = text.startswith("[") and text.endswith("]")
        return Reason.FRAGMENT if length < _SHORTEST_REMARK or is_a_programs_note else Reason.NONE
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return Reason.DEBRIS
    if _IN_BRACKETS.fullmatch(text):
        return Reason.DEBRIS
    if length < corpus.language.shortest_sentence:
        return Reason.FRAGMENT
    # Ready-made citances often come without their full stop.
    is_whole = is_terminated(text) or corpus.sentences.part.item(row) == Part.CITANCE
    if corpus.language.has_full_stops and not is_whole:
        return Reason.FRAGMENT
    first_word = text.lstrip(_OPENING_MARKS).partition(" ")[0]
    initial = first_word[:1]
    starts_in_lower_case = initial.islower() and first_word.islower()  # "iPhones" may open one
    if starts_in_lower_case or not initial.isalnum():
        return Reason.FRAGMENT
    return Reason.NONE


def _is_debris(corpus: Corpus, text: str) -> bool:
    """Addresses, formulas and rows of a table."""
    if corpus.analysis.genre.scholarly:
        words = text.split()
        symbols = sum(len(word) == 1 or not any(map(str.isalpha, word)) for word in words)
        if symbols > _MOST_SYMBOLS * len(words) or _LOST_SYMBOL.search(text):
            return True
    return bool(_DEBRIS.search(text))
