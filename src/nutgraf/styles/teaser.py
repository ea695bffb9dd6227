"""A story of teasers, below its headline: the top of one article, and facts that others add."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.answers import QUESTION_MARKS
from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import leaning
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, Ints, of_previous, ratio, relative, sums_by
from nutgraf.core.csr import held_by, row_sizes
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem
from nutgraf.styles.base import Style
from nutgraf.text import traits
from nutgraf.text.numbers import read_numbers
from nutgraf.text.sameness import overlaps
from nutgraf.text.words import english_length, has_unspaced_script

_SHORTEST = 3  # words; "What's Changed" is only a label
_TITLE_RETOLD = 0.4  # the share of its title's words from which a sentence retells it
_WORTH_A_RETELLING = 4  # new words for each that is said again, since many are only synonyms
_ALWAYS_WORTH_IT = 13  # new words
_REPEATED_NAME = 0.5  # of a word, since a sentence has to say whom it is about
_NEW_NAME = 3  # words
_RARE_NAME = 1e-6  # as a share of everyday text; "British" and "Florida" are commoner
_NO_FIGURES = (1, 2)  # as in "one of the two countries", unless they are a toll
# If the rule is lenient, a short title may be said again, and a long one for a few new words.
_SHORT_TITLE = 5  # words
_WORTH_IT_IF_LENIENT = 3  # new words
_WORD_LETTERS = 5  # by which "Florida" and "Floridians" are one word
_NO_NEWS = traits.STOP | traits.DAY | traits.SPEECH_VERB
_PARTICULAR = traits.CAPITALIZED | traits.DIGITS | traits.NUMBER_WORD
# With no budget, so much is told of the main article. A teaser's end is seldom news.
_USUAL_OWN_WORDS = 60
# Another outlet's sentence must say a good deal that is new, and little else, since every outlet
# opens with the same news in other words. Whoever asks for a long text will bear more of that.
_FEWEST_ADDED_WORDS = 6
_FEWEST_ADDED_IF_ASKED = 4
_MOST_REPEATED = 0.25
_MOST_REPEATED_IF_ASKED = 0.45
_MOST_IN_TITLES = 0.4  # of its words; a story's titles give its main news in many wordings
_USUAL_ADDITIONS = 2
# In the worth of the best addition.
_OWN_BONUS = 2.0
_QUERY_BONUS = 10.0


@dataclass(frozen=True)
class TeaserRows:
    """Each is a mask of the rows."""

    own: Bools
    """Of the main article."""
    added: Bools
    """Of the others."""
    asked_for: Bools
    """The best for the query."""

    @property
    def offered(self) -> Bools:
        return self.own | self.added | self.asked_for


def teaser_rows(
    corpus: Corpus,
    *,
    main: int,
    headline: str,
    is_news: Bools,
    may_add: Bools,
    retells: Bools,
    has_budget: bool,
) -> TeaserRows:
    """The rows that are news, and that say more than the headline. Of other articles than the main
    one, they are among those that `may_add`. For `retells`, see `retells_its_title`."""
    table = corpus.sentences
    is_main = table.source == main
    is_title = is_main & table.is_title & bool(headline)
    is_patter = _is_patter(corpus)

    own = is_main & is_news
    if headline:
        own &= ~is_patter & ~retells & _says_more(corpus, headline, is_title)
        is_cut = (is_patter | retells) & table.body
        for row in np.flatnonzero(own).tolist():
            if row and is_cut[row - 1] and _opens_on_a_reference(corpus, row):
                own[row] = False
                is_cut[row] = True
    if not has_budget:
        rows = np.flatnonzero(own)
        lengths = np.cumsum([english_length(table.text(row)) for row in rows.tolist()])
        own[rows[1:][lengths[1:] > _USUAL_OWN_WORDS]] = False

    added = is_news & may_add & ~is_main & ~is_patter
    if added.any():
        added &= _adds_a_fact(corpus, is_title, own, has_budget=has_budget)
    for row in np.flatnonzero(added).tolist():
        added[row] = _stands_alone(corpus, row, surely=not has_budget)
    if added.any() and not own.any():  # a headline never stands over another article's text
        lead = np.flatnonzero(is_main & is_news & ~is_patter)[:1]
        if has_budget and len(lead):
            own[lead] = True
        else:
            added[:] = False

    asked_for = np.zeros(len(table), dtype=bool)
    if corpus.matches_query:
        match = is_news * (corpus.answer_chances if corpus.asks_question else corpus.match)
        asked_for[match.argmax()] = match.max() > 0
    return TeaserRows(own, added, asked_for)


def _says_more(corpus: Corpus, headline: str, is_title: Bools) -> Bools:
    """One word can be the news, as "convicted" or "not" is."""
    table = corpus.sentences
    tokens = corpus.tokens
    is_filler = tokens.has(traits.STOP) & ~tokens.has(traits.NEGATION)
    says_more = tokens.count(~_are_said(corpus, is_title) & ~is_filler) > 0
    says_more &= corpus.lengths >= _SHORTEST
    says_more &= [table.text(row) != headline for row in range(len(table))]
    return says_more


def _adds_a_fact(corpus: Corpus, is_title: Bools, own: Bools, *, has_budget: bool) -> Bools:
    tokens = corpus.tokens
    words = corpus.analysis.words.holds
    said = is_title | own
    is_unsaid = _unsaid_tokens(corpus, said)
    repeated = words @ held_by(words, np.flatnonzero(said))
    adds = repeated <= _most_repeated(has_budget=has_budget) * row_sizes(words)
    adds &= ~tokens.texts_with(traits.PERSONAL)  # a writer's view, or a lone quotation
    if has_budget:
        return np.asarray(adds & (tokens.count(is_unsaid) >= _FEWEST_ADDED_IF_ASKED))
    adds &= tokens.count(is_unsaid) >= _FEWEST_ADDED_WORDS
    adds &= tokens.count(is_unsaid & _particulars(corpus)) > 0
    in_headline = held_by(words, np.flatnonzero(is_title))
    adds &= words @ in_headline <= _TITLE_RETOLD * in_headline.sum()
    in_titles = words @ held_by(words, np.flatnonzero(said | corpus.sentences.is_title))
    return np.asarray(adds & (in_titles <= _MOST_IN_TITLES * row_sizes(words)))


def _most_repeated(*, has_budget: bool) -> float:
    """The share of its words that a sentence may have in common with another article's."""
    return _MOST_REPEATED_IF_ASKED if has_budget else _MOST_REPEATED


def retells_its_title(analysis: Analysis, *, is_lenient: bool) -> Bools:
    """The rows that tell their article's title again, and add no figure and too little else to be
    worth that."""
    table = analysis.sentences
    tokens = analysis.tokens
    if has_unspaced_script("".join(tokens.stems)):  # there a token is a letter, and tells little
        return np.zeros(len(table), dtype=bool)
    word = np.unique([stem[:_WORD_LETTERS] for stem in tokens.stems], return_inverse=True)[1]
    source = table.source[tokens.text]
    key = source * len(word) + word[tokens.stem]
    in_title = table.is_title[tokens.text]
    is_new = ~np.isin(key, key[in_title])
    counts = np.zeros(len(key), dtype=bool)  # a sentence's content words, each once
    counts[np.unique(tokens.text * len(word) + word[tokens.stem], return_index=True)[1]] = True
    counts &= ~tokens.has(_NO_NEWS)

    title_words = np.bincount(source[in_title & counts], minlength=len(table.sources))
    retells = tokens.count(counts & ~is_new) >= _TITLE_RETOLD * title_words[table.source]

    is_name = tokens.has(traits.CAPITALIZED)
    cost = np.where(is_name, _REPEATED_NAME, 1)
    repeated = sums_by(tokens.text, cost * (counts & ~is_new), len(table))
    if is_lenient:
        needed = np.where(repeated > _SHORT_TITLE, _WORTH_IT_IF_LENIENT, 0)
    else:
        needed = np.minimum(_WORTH_A_RETELLING * repeated, _ALWAYS_WORTH_IT)
    worth = np.where(is_name & (tokens.everyday[tokens.stem] < _RARE_NAME), _NEW_NAME, 1)
    added = sums_by(tokens.text, worth * (counts & is_new), len(table))
    retells &= added < needed
    retells &= ~table.is_title
    if retells.any():
        retells &= ~_has_a_new_figure(analysis, retells)
    return np.asarray(retells)


def _has_a_new_figure(analysis: Analysis, among: Bools) -> Bools:
    """Those of these rows with a number that their title lacks."""
    table = analysis.sentences
    numbers = list(read_numbers(analysis.tokens, analysis.language, among | table.is_title))
    in_titles = {(table.source[n.row], n.value) for n in numbers if table.is_title[n.row]}
    has_one = np.zeros(len(table), dtype=bool)
    for number in numbers:
        is_figure = number.toll or number.value not in _NO_FIGURES
        if is_figure and (table.source[number.row], number.value) not in in_titles:
            has_one[number.row] = True
    return has_one


def _are_said(corpus: Corpus, said: Bools) -> Bools:
    """The tokens whose word these rows have."""
    tokens = corpus.tokens
    return np.asarray(np.bincount(tokens.stem, said[tokens.text])[tokens.stem] > 0)


def _unsaid_tokens(corpus: Corpus, said: Bools) -> Bools:
    """The content words that these rows lack."""
    return ~_are_said(corpus, said) & ~corpus.tokens.has(_NO_NEWS)


def _particulars(corpus: Corpus) -> Bools:
    """The tokens that are names or figures."""
    tokens = corpus.tokens
    shape_tells = ~of_previous(tokens.ends_a_text, first=True) | tokens.has(traits.DIGITS)
    is_particular = tokens.has(_PARTICULAR) & ~tokens.has(_NO_NEWS | traits.PERSONAL)
    return np.asarray(is_particular & shape_tells)


def _is_patter(corpus: Corpus) -> Bools:
    """A writer's chat with the reader: a question, or "we" and "you" with no name or figure."""
    tokens = corpus.tokens
    is_personal = tokens.has(traits.PERSONAL)
    if is_personal.any():
        is_personal &= ~corpus.analysis.quoted
    is_chat = (tokens.count(is_personal) > 0) & (tokens.count(_particulars(corpus)) == 0)
    asks = [text.endswith(QUESTION_MARKS) for text in corpus.sentences.raw_texts()]
    return np.asarray(is_chat | asks)


def _opens_on_a_reference(corpus: Corpus, row: int) -> bool:
    language = corpus.language
    opening = language.fold(corpus.sentences.text(row)).lstrip("\"'“‘«( ")
    return bool(language.dangling_opening and language.dangling_opening.match(opening))


def _stands_alone(corpus: Corpus, row: int, *, surely: bool) -> bool:
    if _opens_on_a_reference(corpus, row):
        return False
    if corpus.positions[row] == 0:
        return True
    if corpus.language.dangling_opening is None:  # there is no telling
        return False
    if corpus.language.refers_back(corpus.sentences.text(row)):
        return False
    return not surely or bool(corpus.analysis.leaning[row] <= leaning.LIKELY)


class Teaser(Style):
    """For a task in which only the `rows` are offered."""

    def __init__(self, task: Task, rows: TeaserRows) -> None:
        super().__init__(task)
        self._rows = rows

    def ranking(self, openers: list[int]) -> Floats:
        return np.asarray(self._bonuses() + relative(self.task.weight_held))

    def _bonuses(self) -> Floats:
        return np.asarray(_OWN_BONUS * self._rows.own + _QUERY_BONUS * self._rows.asked_for)

    def objective(self, candidates: Candidates) -> Problem:
        problem = candidates.problem
        rows = candidates.rows
        is_own = self._rows.own[rows]
        is_free = self._rows.asked_for[rows]
        own = np.flatnonzero(is_own).tolist()
        # The main article is read from its top, and before any other.
        needs = [Need(row, (before,)) for before, row in pairwise(own) if not is_free[row]]
        added = np.flatnonzero(~is_own & ~is_free).tolist()
        needs += [Need(row, (own[0],)) for row in added if own]
        if added and not own:  # none of its own text fits, and a headline stands over no other
            problem = problem.with_groups(Group(tuple(added), most=0))
        problem = replace(
            problem,
            weights=ratio(problem.weights, (problem.holds @ problem.weights).max()),
            bonuses=self._bonuses()[rows],
            needs=(*problem.needs, *needs),
        )
        if not added:
            return problem
        problem = replace(problem, pairs=problem.pairs.joined(self._repeats(rows)))
        if self.task.request.budget:
            return problem
        return problem.with_groups(Group(tuple(added), most=_USUAL_ADDITIONS))

    def _repeats(self, rows: Ints) -> Pairs:
        """Each two additions that have too much in common."""
        words = self.corpus.analysis.words.holds[rows]
        is_added = ~self._rows.own[rows]
        most_repeated = _most_repeated(has_budget=self.task.request.budget is not None)
        pairs = []
        for block in overlaps(words, words):
            shorter = np.minimum(block.first_size, block.second_size)
            repeats = block.shared > most_repeated * shorter
            repeats &= is_added[block.first] & is_added[block.second]
            pairs += block.pairs(repeats & (block.first < block.second))
        return Pairs.of(pairs, NEVER)

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        return sorted(rows, key=lambda row: (not self._rows.own[row], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [self._why(row) for row in rows]

    def _why(self, row: int) -> str:
        if self._rows.asked_for[row]:
            return "matches the query"
        return "from the top of the main article" if self._rows.own[row] else "adds a fact"
