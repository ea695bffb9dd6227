"""Dates as evidence: a second fire in one town is another story, a trial's next hearing is not.

Time alone cannot tell the two apart. After a quiet spell, a story goes on unless the new report is
of an incident that has just happened, and names nobody and nothing of the old one but the place.
"""

import math
from collections.abc import Sequence

import numpy as np

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.timeline import time_of
from nutgraf.core.arrays import Sparse
from nutgraf.stories.statements import statements_of
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.types.documents import Document

QUIET_DAYS = 5
FEW_ARTICLES = 3
_FADING_DAYS = 10
_STILL_ALIKE = 0.1  # a cosine
_MOST_READ = 5  # articles on each side
_LEAD_WORDS = 7
_LONGEST_ITEM = 800  # characters
_RARE_NAME = 2.2


def separate_events(
    members: list[int], articles: Sequence[Document], vectors: Sparse, language: Language
) -> list[list[int]]:
    """Articles that are alike, divided into the events that they report."""
    members = sorted(members, key=lambda index: time_of(articles[index]))
    times = np.array([time_of(articles[index]) for index in members])
    is_quiet = (np.diff(times) > QUIET_DAYS) & (times[:-1] > 0)
    breaks = 1 + np.flatnonzero(is_quiet | (len(members) <= FEW_ARTICLES))
    first, *spells = (spell.tolist() for spell in np.split(np.array(members), breaks))
    events = [first]
    for spell in spells:
        reports = [articles[index] for index in spell]
        shares = [
            share_that_counts([articles[i] for i in event], reports, language) for event in events
        ]
        if shares == [1]:
            first += spell
            continue
        likeness = [
            share * (vectors[event] @ vectors[spell].T).mean()
            for event, share in zip(events, shares, strict=True)
        ]
        nearest = int(np.argmax(likeness))
        if shares[nearest] == 1 or likeness[nearest] >= _STILL_ALIKE:
            events[nearest] += spell
        else:
            events.append(spell)
    return events


def share_that_counts(
    earlier: Sequence[Document], later: Sequence[Document], language: Language
) -> float:
    """The share of their likeness that counts, given the time between them."""
    earlier, later = sorted(earlier, key=time_of), sorted(later, key=time_of)
    if len(earlier) + len(later) <= FEW_ARTICLES and all(
        _have_other_names(a, b, language) for a in earlier for b in later
    ):
        return 0
    quiet = time_of(later[0]) - time_of(earlier[-1])
    if (
        quiet <= QUIET_DAYS
        or not time_of(earlier[-1])
        or not _is_fresh_incident(later[0], language)
    ):
        return 1
    earlier = [*earlier[:_MOST_READ], *earlier[_MOST_READ:][-_MOST_READ:]]
    old, new = ([_lead(a, language) for a in side] for side in (earlier, later[:_MOST_READ]))
    shared = set().union(*map(_rare_names, old)) & set().union(*map(_rare_names, new))
    if shared:
        shared -= set().union(*(lead.locations for lead in old + new))
    # A report on the old incident's aftermath does not bring the two incidents nearer.
    incidents = [a for a in earlier if a.date and _is_fresh_incident(a, language)] or earlier
    days = time_of(later[0]) - time_of(incidents[-1])
    return 1 if shared else math.exp(-days / _FADING_DAYS)


def _have_other_names(first: Document, second: Document, language: Language) -> bool:
    """Two short items on one pattern, such as two firms' results, are alike but for the names."""
    if max(len(first.text), len(second.text)) > _LONGEST_ITEM:
        return False
    one, other = _lead(first, language), _lead(second, language)
    if not one.has_other_names_than(other):
        return False
    return all(
        (lead.subject or lead.locations)
        - Claim(f"{a.title or ''} {a.text}", language).places.keys()
        for lead, a in ((one, second), (other, first))
    )


def _lead(article: Document, language: Language) -> Claim:
    text = ""
    for statement in statements_of(article, language):
        text += f" {statement.text}"
        if text.count(" ") >= _LEAD_WORDS:
            break
    return Claim(text.strip(), language)


def _is_fresh_incident(article: Document, language: Language) -> bool:
    """It tells of "a fire", not of "the fire" or one "in March"."""
    lead = _lead(article, language)
    own_time = {f"{article.date:%Y}", f"{article.date:%B}"[:3].lower()}
    if lead.times - own_time or any(word.traits & traits.LOOKS_BACK for word in lead.words):
        return False
    for place, word in enumerate(lead.words):
        if word.folded in language.incidents:
            determiners = [
                w for w in lead.words[:place] if not w.rarity or w.traits & traits.APOSTROPHE
            ]
            if not determiners or word.traits & traits.ENDS_IN_ED:
                return True
            is_near = place - lead.words.index(determiners[-1]) <= 4
            return not (is_near and determiners[-1].traits & (traits.THE | traits.APOSTROPHE))
    return False


def _rare_names(lead: Claim) -> set[str]:
    return {stem for stem in lead.names if lead.content.get(stem, 0) >= _RARE_NAME}
