"""The brief of a pile of several stories: each is told by itself, within a share of the budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.matching import idf
from nutgraf.analysis.genres import RUNNING_STORY
from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.task import Task
from nutgraf.compose.headlines import headline_of
from nutgraf.compose.joining import joined
from nutgraf.compose.scraps import is_scrap
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.errors import InputError
from nutgraf.request.request import Request
from nutgraf.text.words import words_to_an_english_word
from nutgraf.types.budget import Budget
from nutgraf.types.summary import Summary, ToldStory

Summarize = Callable[[Analysis, Request], Summary]

_LEAST_WORDS = 33  # for a story, which must hold its opening sentence
_ROOM_FOR_TWO = 50  # words, below which a story gets one sentence
_LEAST_MATCH = 0.5  # as a share of the best story's match with the query
_LEAST_OF_A_QUESTION = 1 / 3  # of its words, beside the story that has the most of them


@dataclass(frozen=True, eq=False)
class _Story:
    sources: list[int]
    is_running: bool
    request: Request
    """With only what is to be kept, dropped or mentioned in this story."""
    demand: int
    """How much of the budget that takes."""


def summarize_stories(task: Task, summarize: Summarize) -> Summary | None:
    """The largest stories that fit, or None if the pile is better summarized as a whole.

    `task` is that of the whole pile, and needs no weights.
    """
    wanted = _wanted_stories(task)
    is_open = _open_rows(task)
    scraps = [s for s in wanted if not s.demand and is_scrap(task.corpus, s.sources, is_open)]
    wanted = [story for story in wanted if story not in scraps]
    told = _tell(task, _as_many_as_fit(task, wanted), summarize)
    while task.overflows_with([summary.text for summary in told.values()]):
        optional = [story for story in told if not story.demand]
        if not optional:
            return None
        del told[optional[-1]]
    if not told:
        return None
    described = [
        _described(task.corpus.analysis, story, summary) for story, summary in told.items()
    ]
    return joined(
        task,
        list(told.values()),
        described,
        left_out=[story.sources for story in wanted if story not in told],
        scraps=[story.sources for story in scraps],
    )


def _described(analysis: Analysis, story: _Story, summary: Summary) -> ToldStory:
    """A headline must not be older than the text: a brief opens with its latest news, and a
    timeline ends with it."""
    latest = summary.sentences[-1 if story.is_running else 0]
    ids = tuple(analysis.cluster.documents[source].id for source in story.sources)
    return ToldStory(headline_of(analysis, story.sources, latest.document), ids)


def _least_share(task: Task) -> int:
    if task.budget.unit == "sentences":
        return 1
    return min(task.room, math.ceil(task.room * _LEAST_WORDS / _english_words(task)))


def _english_words(task: Task) -> float:
    """How many words of English would say as much as the budget holds."""
    return task.budget.rough_words / words_to_an_english_word(task.corpus.cluster.documents)


def _as_many_as_fit(task: Task, wanted: list[_Story]) -> list[_Story]:
    """Those that the user asked for, and then the largest. None, if the former do not fit."""
    room = task.room - sum(story.demand for story in wanted)
    if room < 0:
        return []
    optional = [story for story in wanted if not story.demand]
    too_many = set(optional[room // _least_share(task) :])
    return [story for story in wanted if story not in too_many]


def _tell(task: Task, stories: list[_Story], summarize: Summarize) -> dict[_Story, Summary]:
    """The smallest goes first, so that what it leaves of its share passes to the larger ones."""
    least = [story.demand or _least_share(task) for story in stories]
    sizes = np.sqrt([len(story.sources) for story in stories])
    spare = task.room - sum(least)
    told = {}
    for number, story in reversed(list(enumerate(stories))):
        sizes_untold = sizes[: number + 1].sum()
        share = least[number] + int(spare * sizes[number] / sizes_untold)
        spare += least[number]
        try:
            summary = _within(share, task, story, summarize)
        except InputError:  # no sentence of it fits
            if story.demand:
                raise
            continue
        if summary.sentences:
            told[story] = summary
        # An editor's prompts do not depend on its answers, so they can be written out at once.
        spare -= share if task.request.editor else _cost(task, summary)
    return dict(reversed(told.items()))


def _within(share: int, task: Task, story: _Story, summarize: Summarize) -> Summary:
    """In little room, a story's best opening says more than two lesser sentences that fit."""
    genre = RUNNING_STORY if story.is_running else task.corpus.analysis.given_genre
    analysis = task.corpus.analysis.part(story.sources, genre)
    is_tight = share * _english_words(task) < _ROOM_FOR_TWO * task.room
    if is_tight and not (story.is_running or story.demand or story.request.editor):
        opening = summarize(analysis, replace(story.request, budget=Budget(1, "sentences")))
        if _cost(task, opening) <= share:
            return opening
    budget = Budget(share - task.overhead, task.budget.unit)
    return summarize(analysis, replace(story.request, budget=budget))


def _cost(task: Task, summary: Summary) -> int:
    if task.counts_joined_text:
        return task.size(summary.text) + task.overhead
    return summary.words if task.budget.unit == "words" else len(summary.sentences)


def _wanted_stories(task: Task) -> list[_Story]:
    """Those with something that was asked for, or that is worth telling."""
    table = task.corpus.sentences
    marks = task.marks
    stories = task.corpus.analysis.stories
    story_of_source = np.zeros(len(table.sources), dtype=int)
    for number, story in enumerate(stories):
        story_of_source[story.sources] = number
    story_of = story_of_source[table.source]
    is_worth_telling = _are_worth_telling(task, story_of)

    # A name is mentioned in the largest story that has it, which needs room for some sentence.
    is_open = _open_rows(task)

    def preference(row: int) -> tuple[bool, int, int]:
        return not is_open[row], story_of[row], task.costs[row]

    naming = {name: min(rows, key=preference) for name, rows in marks.naming.items()}
    demanded = {*marks.kept, *naming.values()}
    wanted = []
    for number, (sources, is_running) in enumerate(stories):
        demand = sum(task.costs.item(row) for row in demanded if story_of[row] == number)
        if demand or is_worth_telling[number]:
            request = replace(
                task.request,
                is_for_a_part=True,
                keep=tuple(table.sentence(row) for row in marks.kept if story_of[row] == number),
                drop=tuple(table.sentence(row) for row in marks.dropped if story_of[row] == number),
                mention=tuple(name for name, row in naming.items() if story_of[row] == number),
            )
            wanted.append(_Story(sources, is_running, request, demand))
    return wanted


def _open_rows(task: Task) -> Bools:
    """The sentences and lines that have been neither read nor dropped. In a note that has only
    bare lines, those are the text."""
    corpus = task.corpus
    table = corpus.sentences
    is_jotting = table.of_kind(Kind.HEADING) & (table.source_totals(table.body) == 0)
    is_open = (corpus.body | task.is_line | is_jotting) & ~corpus.already_read.repeats
    is_open[task.marks.dropped] = False
    return np.asarray(is_open)


def _are_worth_telling(task: Task, story_of: Ints) -> Bools:
    """For each story, whether it has a sentence that is unread and matches any query."""
    corpus = task.corpus
    is_open = _open_rows(task)
    match = corpus.answer_chances if corpus.asks_question else corpus.match
    if corpus.matches_query:
        is_open &= np.isin(story_of, story_of[corpus.match > 0])
    if corpus.asks_question:  # one sentence may echo its wording, and be on something else
        held = _query_held(corpus, story_of)
        is_open &= held[story_of] >= _LEAST_OF_A_QUESTION * held.max()
    best = np.full(len(corpus.analysis.stories), -1.0)
    np.maximum.at(best, story_of[is_open], match[is_open])
    return np.asarray(best >= _LEAST_MATCH * best.max())


def _query_held(corpus: Corpus, story_of: Ints) -> Floats:
    """How much of the query each story has, in its titles too. A word that few have counts most."""
    asked = np.flatnonzero(corpus.query_terms & corpus.terms.is_content_word)
    rows, words = corpus.holds[:, asked].nonzero()
    holds = np.zeros((len(corpus.analysis.stories), len(asked)))
    holds[story_of[rows], words] = 1
    return np.asarray(holds @ idf(holds))
