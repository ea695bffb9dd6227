"""Whether a sentence leans on the one before it. The word rules are for English and Turkish."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text import traits
from nutgraf.text.sections import Part

# A paper may speak of itself: its sentences are marked with their source.
_OF_ITSELF = re.compile(r"(?:in )?this (?:paper|article|work|study|report|review)\b|here,? we\b")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure)?s?|Tables?|[Ss]ections?|Eq(?:uation)?s?|Appendix|Box)\.? ?\(?[A-Z]?\d"
    r"|\b(?:as follows|the following|(?:shown|described|discussed|mentioned|see) (?:above|below))\b"
    r"|\b(?:next|previous|this) section\b"
)
_PLURAL = ("they", "them", "their")


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if corpus.language.dangling_opening is None:
        return
    for row in rows:
        text = corpus.sentences.text(row)
        if corpus.analysis.genre.scholarly and _POINTS_ELSEWHERE.search(text):
            yield Fault(row, Reason.POINTS_ELSEWHERE)
        elif reason := _reason(corpus, row, text):
            yield Fault(row, reason, corpus.sentences.before(row))


def _reason(corpus: Corpus, row: int, text: str) -> Reason:
    language, scholarly = corpus.language, corpus.analysis.genre.scholarly
    many = len(corpus.cluster.documents) > 1
    # A document's first sentence has nothing before it to lean on.
    is_first = corpus.positions[row] == 0 and corpus.sentences.part[row] != Part.CITANCE
    if is_first and not many:
        return Reason.NONE
    opening = language.fold(text[:40]).lstrip("\"'`“‘«( ")
    assert language.dangling_opening is not None
    if language.dangling_opening.match(opening) and not (scholarly and _OF_ITSELF.match(opening)):
        return Reason.DANGLING_OPENING
    if is_first or scholarly:
        leans = language.has_demonstrative(text, 60 if is_first else 30)
    else:
        span = slice(*corpus.tokens.starts[row : row + 2])
        kinds = corpus.tokens.traits[span]
        has_pronoun = bool((kinds & traits.THIRD_PERSON).any())
        leans = (
            (many and bool((kinds[~corpus.analysis.quoted[span]] & traits.PERSONAL).any()))
            or language.refers_back(text, has_pronoun)
            or (has_pronoun and _pronoun_comes_first(corpus, span))
        )
    return Reason.DANGLING_REFERENCE if leans else Reason.NONE


def _pronoun_comes_first(corpus: Corpus, span: slice) -> bool:
    """Whether a pronoun comes before any word that it could stand for."""
    tokens = corpus.tokens
    noun_seen = False
    words = zip(tokens.form[span].tolist(), tokens.traits[span].tolist(), strict=True)
    for place, (form, kind) in enumerate(words):
        word = tokens.folded[form]
        if kind & traits.THIRD_PERSON and not (noun_seen and word in _PLURAL):
            return True
        if not kind & traits.STOP:
            named = kind & (traits.CAPITALIZED | traits.DAY | traits.MONTH) == traits.CAPITALIZED
            # The first word has a capital anyway, so its ending has to tell.
            if named and (place or not word.endswith(("ing", "ed", "ly", "ls", "ts", "rs"))):
                return False
            noun_seen = True
    return False
