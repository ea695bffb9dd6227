"""What keeps a sentence of a paper, or of a citance, from standing alone."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.scholarly.own_roles import METHOD, cue
from nutgraf.analysis.scholarly.reception import LIMIT
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.text.citations import NUMERIC
from nutgraf.text.sections import Part

# "[3] designed ...", "In [3], ...": the number means nothing outside its own paper.
_OPENS_WITH_A_NUMBER = re.compile(
    rf"(?:[\w ]{{1,25}}, )?(?:[Ii]n )?"
    rf"(?:(?:[Rr]ef(?:erence)?s?\.?|[Tt]he authors (?:of|in)) )?{NUMERIC.pattern}"
)
# A heading, a caption or a footnote that has run into the sentence.
_RUN_TOGETHER = re.compile(
    r"[a-z)] (?:We|The|In|Our|This|To|For|As|It|Table \d|Figure \d):? [a-z]|^\d+(?:\.\d+)* ?[A-Z]"
    r"|[a-z] ?\.\d*[A-Z][a-z]| \d[A-Z][a-z]+ |^[A-Z][\w-]*(?: [A-Z][\w-]*){0,3}: [A-Z]"
)
_LETTERS_OF_A_STEM = 5  # enough to match "model" with "models" and "modelling"
_OPENING_CHARACTERS = 30  # further on, "this" may mean something in the sentence itself


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if not corpus.analysis.genre.scholarly:
        return
    sentences = corpus.sentences
    language = corpus.language
    for row in rows:
        text = sentences.text(row)
        folded = language.fold(text).lstrip("\"'`“‘«( ")
        is_not_prose = cue(language, "label").match(folded) or _RUN_TOGETHER.search(text)
        if is_not_prose or cue(language, "end_matter").search(folded):
            yield Fault(row, Reason.DEBRIS)
        elif _OPENS_WITH_A_NUMBER.match(text):
            yield Fault(row, Reason.DANGLING_OPENING)
        elif reason := _leaning(corpus, row, folded):
            mended_by = (*_names_the_method(corpus, row, folded), *sentences.before(row))
            yield Fault(row, reason, mended_by)


def _names_the_method(corpus: Corpus, row: int, folded: str) -> list[int]:
    """In an abstract, "This method ..." is the method that the abstract has announced."""
    part = corpus.sentences.part
    if part[row] != Part.ABSTRACT or not cue(corpus.language, "unnamed").match(folded):
        return []
    own_roles = corpus.analysis.own_roles
    announced = own_roles.headline & (own_roles.role == METHOD) & (part == Part.ABSTRACT)
    return [int(earlier) for earlier in announced[:row].nonzero()[0]]


def _leaning(corpus: Corpus, row: int, folded: str) -> Reason:
    language = corpus.language
    is_citance = corpus.sentences.part[row] == Part.CITANCE
    if not is_citance and corpus.positions.item(row) == 0:
        return Reason.NONE  # there is nothing before it to lean on
    if is_citance:
        reception = corpus.analysis.reception
        if not reception.cites[row]:
            return Reason.DANGLING_REFERENCE
        # A citance is read as a quotation, under a heading that its connective can lean on.
        opening = cue(language, "mild_opening").match(folded)
        if reception.role[row] == LIMIT:
            opening = opening or cue(language, "turn").match(folded)
        folded = folded[opening.end() :].lstrip() if opening else folded
    dangles = language.dangling_opening and language.dangling_opening.match(folded)
    if language.speaks_of_itself(folded):
        folded = folded.replace("this", "the", 1)
    elif dangles and not cue(language, "no_pronoun").match(folded):
        return Reason.DANGLING_OPENING
    # "This method" is sound only after the sentence itself has named a method.
    unnamed = cue(language, "unnamed").search(folded)
    if unnamed and unnamed[1][:_LETTERS_OF_A_STEM] not in folded[: unnamed.start()]:
        return Reason.DANGLING_REFERENCE
    points_back = language.has_demonstrative(folded, _OPENING_CHARACTERS)
    if points_back or cue(language, "needs_the_last").search(folded):
        return Reason.DANGLING_REFERENCE
    return Reason.NONE
