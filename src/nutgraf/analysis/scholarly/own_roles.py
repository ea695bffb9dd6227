"""A paper's own sentences: which state its problem, its method and its result, and how well.

A fitted model for each role weighs the cues below and the words. `own_role_models.py` in
scripts/fit_models makes them.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.cues.centrality import Centrality
from nutgraf.analysis.cues.paper_parts import PaperParts
from nutgraf.analysis.cues.position import Position
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Floats, Ints
from nutgraf.models.linear import logistic, shipped
from nutgraf.text.citations import count_cited_works
from nutgraf.text.languages import Language
from nutgraf.text.sections import Part

OWN_ROLES = ("problem", "method", "result")
PROBLEM = 0
METHOD = 1
RESULT = 2
SURE = np.array([0.55, 0.4, 0.45])
"""For each role, the least chance at which cross-validation finds it right four times in five."""

_WORDING = (
    "ours",
    "announces",
    "does",
    "finds",
    "outcome",
    "measure",
    "gap",
    "matters",
    "housekeeping",
    "others",
    "points_back",
    "earlier_work",
)
_MOST_CHARACTERS = 600  # of a sentence, since the patterns' cost grows faster than the text
_LONGEST_ABSTRACT = 500  # words; a shorter text with no headings is taken for one
_MOST_IN_ORDER = 40  # sentences of an abstract, since the search takes their square
_WORTH_OF_A_CITED_FINDING = 0.5  # in the body, it is most often somebody else's
_USUAL_SCENE = 0.35  # the share of an abstract before the work, if no word marks its start
_VERY_LONG = 70  # words; a longer sentence is no worse
_LONG = 35  # words
_SHORT = 18  # words
_FRONT = 0.2  # the share of a paper that stands for its introduction
_BACK = 0.55  # and the depth from which it stands for the conclusion
_LIKE_A_CONCLUSION = 0.7  # how far that part counts as one


class OwnRoles(NamedTuple):
    """An entry a sentence. Those of citances mean nothing."""

    role: Ints
    worth: Floats
    """How well it fills that role, from 0 to 1."""
    headline: Bools
    """It announces the work, or gives a result with its number."""
    sure: Bools
    """Such a sentence has that role at least four times in five."""
    names_it: Bools
    """In the abstract, it gives a name to what was made or found."""
    claims_a_first: Bools
    """In the abstract, it says that something was not known or done before."""


@cache
def cue(language: Language, name: str) -> re.Pattern[str]:
    """A pattern of `Language.paper_cues`. One that the language lacks never matches."""
    return re.compile(language.paper_cues.get(name, "(?!)"))


def find_own_roles(
    parsed: ParsedText, position: Position, centrality: Centrality, parts: PaperParts
) -> OwnRoles:
    cues = own_role_cues(parsed, position, centrality, parts)
    logits = np.array([_logits(parsed, cues, name) for name in OWN_ROLES]).round(6)
    likeliest = logits.argmax(axis=0)
    chance = logistic(logits.max(axis=0))
    is_own = parsed.sentences.part != Part.CITANCE
    in_abstract = cues["abstract"] > 0

    # What others did is part of the problem, wherever it stands.
    role = np.where(cues["earlier_work"], PROBLEM, likeliest)
    ordered = np.flatnonzero(in_abstract)[:_MOST_IN_ORDER]
    role[ordered] = _in_order(logits[:, ordered])

    # A results section is full of numbers. The headline is one that the authors single out.
    singled_out = cues["abstract"] + cues["finds"] + cues["our_outcome"] > 0
    headline = (role == METHOD) & (cues["announces"] > 0)
    headline |= (role == RESULT) & (cues["measure"] > 0) & singled_out

    is_cited_finding = (cues["cites"] > 0) & (role == RESULT) & ~in_abstract
    worth = np.where(is_cited_finding, _WORTH_OF_A_CITED_FINDING * chance, chance)
    sure = (role == likeliest) & (chance >= SURE[role])
    sure &= (role == PROBLEM) | (cues["earlier_work"] == 0)
    tells_the_work = in_abstract & (role != PROBLEM)
    return OwnRoles(
        role=role,
        worth=np.where(is_own, worth, 0),
        headline=headline & is_own,
        sure=sure,
        names_it=_matching(parsed, "names_it", tells_the_work),
        claims_a_first=_matching(parsed, "claims_a_first", tells_the_work),
    )


def _logits(parsed: ParsedText, cues: Cues, role: str) -> Floats:
    model = shipped(role)
    stems = parsed.tokens.stems
    words = parsed.terms.holds[:, : len(stems)]
    return np.asarray(model.logits(cues) + words @ model.word_weights(stems)[0])


def _matching(parsed: ParsedText, name: str, among: Bools) -> Bools:
    """Which of these sentences have that cue."""
    pattern = cue(parsed.language, name)
    found = np.zeros(len(among), dtype=bool)
    for row in np.flatnonzero(among).tolist():
        found[row] = bool(pattern.search(parsed.sentences.text(row)[:_MOST_CHARACTERS].lower()))
    return found


def _in_order(logits: Floats) -> Ints:
    """The best roles for an abstract's sentences that never go back, from problem to result, so
    that it is read in the order in which it was written."""
    size = logits.shape[1]
    before = np.c_[np.zeros(3), np.cumsum(logits, axis=1)]
    # The problem ends at the row's number, and the method at the column's.
    scores = (before[PROBLEM] - before[METHOD])[:, None] + before[METHOD] - before[RESULT]
    scores[np.tril_indices(size + 1, -1)] = -np.inf
    ends = np.unravel_index(scores.round(6).argmax(), scores.shape)
    return np.searchsorted(ends, np.arange(size), "right")


def own_role_cues(
    parsed: ParsedText, position: Position, centrality: Centrality, parts: PaperParts
) -> Cues:
    abstract, front, back = _places(parsed, position, parts)
    has = _wording(parsed, position.own)
    speaks = np.maximum(has["ours"], has["announces"])
    # An abstract sets the scene, then says what was done, and ends with what came of it.
    through = abstract * np.cumsum(abstract) / max(1, abstract.sum())
    begun = np.cumsum(abstract * np.maximum.reduce([speaks, has["does"], has["finds"]]))
    work = abstract * (begun > 0 if begun.any() else through > _USUAL_SCENE)
    scene = abstract - work
    return has | {
        "abstract": abstract,
        "scene": scene,
        "scene_with_gap": scene * has["gap"],
        "work": work,
        "work_begins": work * (np.cumsum(work) == 1),
        "work_late": work * through,
        "work_measured": work * has["measure"],
        "work_outcome": work * has["outcome"],
        "front": front,
        "front_speaks": front * speaks,
        "front_with_gap": front * (1 - speaks) * has["gap"],
        "front_early": front * parts.past_abstract,
        "front_opens": front * (np.cumsum(front) == 1),
        "back": back,
        "back_speaks": back * speaks,
        "back_opens": parts.conclusion * parts.section_early,
        "results": parts.results,
        "middle": (abstract + front + back == 0).astype(float),
        "long": np.maximum(0, np.minimum(parsed.lengths, _VERY_LONG) / _LONG - 1),
        "our_outcome": speaks * has["outcome"],
        "measured_outcome": has["measure"] * np.maximum(has["outcome"], has["finds"]),
        "announces_findings": has["announces"] * has["finds"],
        "theirs": np.maximum(has["cites"], has["others"]) * (1 - speaks),
        "depth": position.depth,
        "paragraph_start": position.paragraph_start,
        "title": centrality.title,
        "central": centrality.central,
        "like_abstract": parts.like_abstract,
        "short": np.maximum(0, 1 - parsed.lengths / _SHORT),
    }


def _wording(parsed: ParsedText, read: Bools) -> Cues:
    rows = np.flatnonzero(read)
    texts = [parsed.sentences.text(row)[:_MOST_CHARACTERS] for row in rows.tolist()]
    has = {name: np.zeros(len(read)) for name in ["cites", *_WORDING]}
    has["cites"][rows] = [count_cited_works(text) > 0 for text in texts]
    texts = [text.lower() for text in texts]
    for name in _WORDING:
        pattern = cue(parsed.language, name)
        has[name][rows] = [bool(pattern.search(text)) for text in texts]
    return has


def _places(
    parsed: ParsedText, position: Position, parts: PaperParts
) -> tuple[Floats, Floats, Floats]:
    """Which sentences are in the abstract, the introduction and the conclusion. Where headings do
    not say, a short text is an abstract, and a long one's ends stand for the other two."""
    own = position.own
    abstract = parts.abstract * own
    if not abstract.any() and parsed.lengths[own].sum() < _LONGEST_ABSTRACT:
        abstract = own.astype(float)
    rest = own * (1 - abstract)
    front = parts.introduction if parts.introduction.any() else position.depth < _FRONT
    back = (
        parts.conclusion
        if parts.conclusion.any()
        else _LIKE_A_CONCLUSION * (position.depth > _BACK)
    )
    return abstract, front * rest, back * rest
