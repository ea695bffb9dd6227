"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

English and Turkish only, since it reads capitals as marks of names.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.core.arrays import Bools
from nutgraf.text import traits
from nutgraf.text.lexicon import BRACKETED, PAUSES

_RARE = 3e-5  # of everyday text; a commoner word is a country or the like
_MOST_HELPERS = 3


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if not (corpus.language.capitals_mark_names and corpus.analysis.genre.shortens_names):
        return
    names, source = corpus.analysis.derived(_Names), corpus.sentences.source
    for row in rows:
        for name in sorted(names.short.get(row, set()) - names.full.get(row, set())):
            if corpus.was_read[name]:  # the reader knows it
                continue
            giving = names.rows_in_full.get(name, [])
            top = int(np.searchsorted(source, source[row]))
            earlier = giving[bisect_left(giving, top) : bisect_left(giving, row)][:_MOST_HELPERS]
            opening = [opener for opener in openers if name in names.full.get(opener, ())]
            yield Fault(row, Reason.SHORT_NAME, (*earlier, *opening))


class _Names:
    """The names that each sentence gives in full, and cut short. A name is its last stem."""

    def __init__(self, analysis: Analysis) -> None:
        self.full, self.short = (_by_row(analysis, marked) for marked in _mentions(analysis))
        self.rows_in_full: dict[int, list[int]] = defaultdict(list)
        for row, names in self.full.items():
            for name in names:
                self.rows_in_full[name].append(row)


def _by_row(analysis: Analysis, marked: Bools) -> dict[int, set[int]]:
    found, tokens = defaultdict(set), analysis.tokens
    for row, stem in zip(tokens.text[marked].tolist(), tokens.stem[marked].tolist(), strict=True):
        found[row].add(stem)
    return found


def _mentions(analysis: Analysis) -> tuple[Bools, Bools]:
    """Which tokens end a name in full, and which are a name cut short."""
    tokens, size = analysis.tokens, analysis.terms.stem_count
    stem, in_body = tokens.stem, analysis.sentences.body[tokens.text]
    not_names = tokens.has(traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE)
    capital = tokens.has(traits.CAPITALIZED) & ~not_names & in_body
    possessive = tokens.has(traits.APOSTROPHE)
    joined = tokens.continues & (tokens.marks[:-1] & PAUSES == 0) & ~possessive[:-1]
    joined &= capital[:-1] & capital[1:] & (tokens.marks[1:] & BRACKETED == 0)
    joins_next, joins_previous = np.append(joined, False), np.append(False, joined)
    last = capital & ~joins_next
    acronym = tokens.has(traits.ACRONYM)
    defined = last & acronym & (tokens.marks & BRACKETED > 0)
    full = (last & joins_previous & ~acronym) | defined

    # News gives a person in full at the first mention in each article. It does not do so for a
    # place, which also follows "in" or "the".
    places = np.flatnonzero(last)
    source = analysis.sentences.source[tokens.text[places]].astype(np.int64)
    firsts = places[np.unique(source * size + stem[places], return_index=True)[1]]
    documents = np.bincount(stem[firsts], minlength=size)
    begins_in_full = np.bincount(stem[firsts], full[firsts], size) > 0.6 * documents
    short = last & ~full
    after_article = np.append(False, tokens.has(traits.BEFORE_A_PLACE)[:-1]) & short & ~acronym
    like_a_place = np.bincount(stem, after_article, size) > 0.3 * np.bincount(stem, short, size)
    lower_case = np.bincount(stem, ~tokens.has(traits.CAPITALIZED), size) > 0.2 * np.bincount(stem)
    speech = tokens.has(traits.SPEECH_VERB)
    before_speech = np.append(speech[1:], False)
    speaks = short & (np.append(False, speech[:-1]) | before_speech)
    lower_case &= np.bincount(stem, speaks, size) < 2  # "said White"
    titled = short & np.append(False, tokens.has(traits.COURTESY_TITLE)[:-1])  # "Mr. Vale"
    is_name = (begins_in_full & ~like_a_place & ~lower_case) | (np.bincount(stem, titled, size) > 0)

    # "Vale agreed": of some names the first word is the short form, and some are never given whole.
    in_lead = analysis.sentences.positions[tokens.text] == 0
    acts = tokens.has(traits.SPEECH_VERB | traits.ENDS_IN_ED | traits.AUXILIARY)
    subject = short & np.append(acts[1:] & tokens.continues, False)
    subject &= np.append(True, ~tokens.continues) | before_speech
    actor = (subject | speaks) & ~in_lead & ~after_article
    actor &= ~(like_a_place | lower_case | is_name)[stem] & (tokens.everyday[stem] < _RARE)
    introduces = capital & (joins_next | joins_previous | in_lead)
    full = (full & is_name[stem]) | (introduces & (np.bincount(stem, actor, size) > 0)[stem])
    short = (short & is_name[stem]) | actor
    return full, short
