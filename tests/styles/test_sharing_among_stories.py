"""How a pile's budget is shared among its stories, and how their summaries are joined.

The stories are given, and a stand-in summarizes each with its first sentences.
"""

from dataclasses import replace

import numpy as np
import pytest
from support.briefs import task_of

from nutgraf import Document, InputError, Sentence
from nutgraf.analysis.piles import PileStory
from nutgraf.compose.joining import joined
from nutgraf.compose.stories import summarize_stories
from nutgraf.types.summary import UNANSWERED, Measure, Place, Rejection, Summary, Term

EMPTY = Summary((), 0, 1, "words", "en", Measure(0), Measure(0), (), "", "", "", "brief")


def sentence(source, number, words=10):
    return " ".join(f"{'w' if n else 'W'}{source}x{number}y{n}" for n in range(words)) + "."


def pile(*sizes, length=4, texts=None, titles=None, running=(), **options):
    """The task of a pile with stories of so many articles, each of `length` sentences."""
    documents = [
        Document(
            "",
            (texts or {}).get(source) or " ".join(sentence(source, n) for n in range(length)),
            (titles or {}).get(source),
            f"2031-03-{source + 1:02}",
        )
        for source in range(sum(sizes))
    ]
    task = task_of(documents, **{"genre": "news"} | options)
    groups = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    stories = [PileStory(group.tolist(), n in running) for n, group in enumerate(groups)]
    vars(task.corpus.analysis)["stories"] = stories
    return replace(task, is_pile=True)


class Teller:
    """It takes a story's sentences in order while they fit, and notes what it was asked."""

    def __init__(self, failing=(), silent=()):
        self.failing = failing
        self.silent = silent
        self.budgets = []
        self.requests = {}
        self.genres = {}

    def __call__(self, analysis, request):
        first = int(analysis.cluster.documents[0].id)
        budget = request.budget
        self.budgets.append((first, budget.amount if budget.unit != "sentences" else f"{budget.amount} sentences"))  # fmt: skip
        self.requests[first] = request
        self.genres[first] = analysis.genre.name
        if first in self.failing:
            raise InputError("no sentence fits")
        summary = EMPTY
        for row in [] if first in self.silent else np.flatnonzero(analysis.sentences.body):
            sentences = (*summary.sentences, analysis.sentences.sentence(row))
            longer = replace(summary, sentences=sentences, words=summary.words + analysis.lengths[row])  # fmt: skip
            size = {"words": longer.words, "sentences": len(sentences)}.get(budget.unit, len(longer.text))  # fmt: skip
            if size > budget.amount:
                break
            summary = longer
        return summary


def budgets(task, **behaviour):
    """The first source of each story and its budget, in the order in which they were asked for."""
    teller = Teller(**behaviour)
    summarize_stories(task, teller)
    return teller.budgets


def told(task, **behaviour):
    """The first source of each story that is told."""
    summary = summarize_stories(task, Teller(**behaviour))
    return summary and [int(story.documents[0]) for story in summary.stories]


def test_the_spare_room_goes_by_the_root_of_a_storys_size_and_what_is_left_passes_up():
    # Each has 33 words, and the other 90 go 2 to 1. The small story has only 40 words to say.
    assert budgets(pile(4, 1, words=156)) == [(4, 33 + 30), (0, 156 - 40)]


def test_the_middle_story_shares_what_is_left_with_the_larger_one_alone():
    assert budgets(pile(1, 1, 1, words=189)) == [(2, 33 + 30), (1, 33 + 41), (0, 189 - 80)]


def test_with_an_editor_no_share_depends_on_what_another_story_used():
    assert budgets(pile(4, 1, words=156, editor=lambda prompt: "")) == [(4, 63), (0, 156 - 63)]


@pytest.mark.parametrize(("words", "stories"), [(20, [0]), (65, [0]), (66, [0, 1]), (99, [0, 1, 2])])  # fmt: skip
def test_a_story_is_told_only_if_there_is_room_for_its_opening(words, stories):
    assert told(pile(1, 1, 1, words=words)) == stories


def test_a_story_needs_more_room_in_a_language_of_more_words(monkeypatch):
    monkeypatch.setattr("nutgraf.compose.stories.words_to_an_english_word", lambda documents: 2)
    assert told(pile(1, 1, 1, words=132)) == [0, 1]
    assert budgets(pile(1, 1, words=198))[0] == (1, "1 sentences")


def test_in_a_budget_of_sentences_each_story_needs_one():
    assert told(pile(1, 1, 1, words=None, sentences=2)) == [0, 1]
    assert budgets(pile(1, 1, words=None, sentences=10)) == [(1, "5 sentences"), (0, "6 sentences")]


def test_a_line_break_between_two_stories_is_paid_for():
    task = pile(1, 1, length=1, words=None, characters=1001)
    assert budgets(task) == [(1, 500), (0, 1001 - len(sentence(1, 0)) - 1)]


def test_in_little_room_a_story_gets_just_its_opening():
    assert budgets(pile(1, 1, words=98)) == [(1, "1 sentences"), (0, 88)]
    assert budgets(pile(1, 1, words=100))[0] == (1, 50)


@pytest.mark.parametrize(("words", "asked"), [(40, ["1 sentences"]), (41, ["1 sentences", 40])])
def test_an_opening_that_is_longer_than_the_share_gives_way_to_what_fits(words, asked):
    task = pile(1, 1, texts={1: sentence(1, 0, words)}, words=80)
    assert [budget for story, budget in budgets(task) if story == 1] == asked


@pytest.mark.parametrize("options", [{"running": [1]}, {"editor": lambda prompt: ""}])
def test_a_timeline_or_an_editor_is_given_its_share_however_small(options):
    assert budgets(pile(1, 1, words=80, **options))[0] == (1, 40)


def test_a_story_with_something_to_keep_starts_from_what_that_takes():
    # 20 words are kept, the other story needs 33, and they share the other 20.
    task = pile(1, 1, words=73, keep=[sentence(1, 2), sentence(1, 3)])
    assert budgets(task)[0] == (1, 20 + 10)


@pytest.mark.parametrize(("words", "stories"), [(10, [2]), (42, [2]), (43, [0, 2])])
def test_what_is_kept_has_its_room_before_any_larger_story(words, stories):
    assert told(pile(1, 1, 1, words=words, keep=sentence(2, 1))) == stories


def test_the_pile_is_not_split_if_what_is_kept_does_not_fit():
    assert told(pile(1, 1, words=19, keep=[sentence(0, 1), sentence(1, 1)])) is None


def test_a_story_of_which_nothing_fits_leaves_its_room_to_the_rest():
    assert budgets(pile(1, 1, words=120), failing=[1]) == [(1, 60), (0, 120)]
    assert told(pile(1, 1, words=120), failing=[1]) == [0]
    assert told(pile(1, 1, words=120), silent=[0]) == [1]
    assert told(pile(1, 1, words=120), failing=[0, 1]) is None


def test_a_story_that_was_asked_for_may_not_fail_in_silence():
    with pytest.raises(InputError, match="no sentence fits"):
        told(pile(1, 1, words=120, keep=sentence(1, 0)), failing=[1])


def test_if_the_joined_text_is_too_long_the_smallest_story_that_may_go_goes():
    def stories(**options):
        def tokenizer(text):  # a third line is very dear
            return len(text.split()) + 500 * (text.count("\n") > 1)

        return told(pile(1, 1, 1, length=1, words=None, tokens=400, tokenizer=tokenizer, **options))  # fmt: skip

    assert stories() == [0, 1]
    assert stories(keep=sentence(2, 0)) == [0, 2]
    assert stories(keep=[sentence(source, 0) for source in range(3)]) is None


def test_each_story_is_asked_only_for_its_own_marks():
    teller = Teller()
    marks = {"keep": sentence(0, 1), "drop": sentence(1, 1), "mention": "w2x1y3"}
    summarize_stories(pile(1, 1, 1, words=200, **marks), teller)
    requests = [teller.requests[source] for source in range(3)]
    assert [[s.text for s in request.keep] for request in requests] == [[sentence(0, 1)], [], []]
    assert [[s.text for s in request.drop] for request in requests] == [[], [sentence(1, 1)], []]
    assert [request.mention for request in requests] == [(), (), ("w2x1y3",)]
    assert all(request.is_for_a_part for request in requests)


def naming(source, words):
    return f"{sentence(source, 9, words - 1)[:-1]} Corvo."


def test_a_name_is_left_to_the_largest_story_that_can_give_it_and_takes_its_shortest_sentence():
    texts = {1: f"{naming(1, 30)} {naming(7, 12)}", 2: naming(2, 8)}
    assert budgets(pile(1, 1, 1, texts=texts, words=12, mention="Corvo")) == [(1, 12)]
    dropped = [naming(1, 30), naming(7, 12)]
    assert told(pile(1, 1, 1, texts=texts, words=12, mention="Corvo", drop=dropped)) == [2]


def test_a_story_that_is_all_dropped_or_read_is_not_told_nor_missed():
    for options in ({"drop": sentence(0, 0)}, {"already_read": [Document("", sentence(0, 0))]}):
        summary = summarize_stories(pile(1, 1, length=1, words=200, **options), Teller())
        assert ([story.documents for story in summary.stories], summary.warnings) == ([("1",)], ())


def test_a_pile_that_was_all_read_is_not_split():
    read = [Document("", f"{sentence(0, 0)} {sentence(1, 0)}")]
    assert budgets(pile(1, 1, length=1, words=200, already_read=read)) == []


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Soldiers came. Nurses brought clean drinking water", True),
        ("Soldiers brought water.", False),
        ("Soldiers brought | clean drinking water.", False),
        ("Soldiers brought | clean drinking water. Nurses set up a clinic.", True),
    ],
)
def test_a_story_needs_one_sentence_that_is_no_scrap_or_debris(text, is_told):
    assert (1 in told(pile(1, 1, texts={1: text}, words=200))) == is_told


def test_a_running_story_needs_only_headlines():
    task = pile(1, 1, texts={1: "More soon."}, titles={1: "Soldiers bring clean water to town"}, running=[1], words=200)  # fmt: skip
    assert told(task) == [0, 1]


def with_match(match, chances=None, **options):
    task = pile(1, 1, 1, length=2, words=200, **options)
    vars(task.corpus).update(matches_query=True, asks_question=bool(chances), is_answered=None)
    vars(task.corpus).update(match=np.array(match), answer_chances=np.array(chances))
    return task


def test_a_story_needs_a_sentence_with_half_the_best_match():
    assert told(with_match([1.9, 1.9, 0, 2, 4, 0])) == [1, 2]
    assert told(with_match([1.9, 1.9, 0, 2, 4, 0], keep=sentence(0, 0))) == [0, 1, 2]
    assert told(with_match([1.9, 1.9, 0, 2, 4, 0], drop=sentence(2, 0))) == [0, 1]


def test_for_a_question_it_needs_a_likely_answer_and_a_word_of_the_question():
    assert told(with_match([0, 0, 1, 0, 9, 0], chances=[0.4, 0, 0, 0.4, 0.1, 0])) == [1]


def test_a_running_story_is_told_as_one_and_another_in_the_genre_that_was_given():
    teller = Teller()
    summarize_stories(pile(1, 1, running=[0], words=200), teller)
    assert teller.genres == {0: "running-story", 1: "news"}


@pytest.mark.parametrize(("running", "source"), [([], 0), ([0], 1)])
def test_the_headline_is_that_of_a_briefs_first_sentence_and_of_a_timelines_last(running, source):
    titles = {0: "Police arrest banker", 1: "Judge jails thief"}
    task = pile(2, 1, length=1, titles=titles, running=running, words=200)
    assert summarize_stories(task, Teller()).stories[0].headline == titles[source]


def join(*summaries, task=None, left_out=()):
    """Each summary is given as the fields that matter."""
    task = task or pile(1, 1)
    return joined(
        task, [replace(EMPTY, **fields) for fields in summaries], [], left_out=left_out, scraps=[]
    )


def test_the_joined_summary_has_the_piles_budget_and_the_words_of_all():
    summary = join({"words": 3}, {"words": 4}, task=pile(1, 1, words=None, sentences=9))
    assert (summary.words, summary.budget, summary.unit) == (7, 9, "sentences")


def test_what_no_story_changes_is_the_first_ones():
    assert join({"weights": "burst"}, {"weights": "learned"}).weights == "burst"


def test_measures_add_up_and_have_a_bound_only_if_the_stories_do():
    first = {"coverage": Measure(1), "objective": Measure(10, 11)}
    second = {"coverage": Measure(2), "objective": Measure(20, 22)}
    summary = join(first, second)
    assert (summary.coverage, summary.objective) == (Measure(3), Measure(30, 33))


def test_sentences_are_numbered_by_story_and_placed_among_the_piles_sources():
    task = pile(1, 1)

    def of(source):
        document = task.corpus.sentences.sources[source]
        return {
            "sentences": (Sentence.of(document, 0, 6),),
            "sources": (document,),
            "places": (Place(0, 0, 6, "text"),),
            "rejected": (Rejection(document.id, 7, 9, "repeat"),),
        }

    summary = join(of(1), of(0), task=task)
    assert [(s.document, s.story) for s in summary.sentences] == [("1", 0), ("0", 1)]
    assert [summary.sources[place.source].id for place in summary.places] == ["1", "0"]
    assert [rejection.document for rejection in summary.rejected] == ["1", "0"]


def terms(**weights):
    return {"terms": tuple(Term(text, weight, True) for text, weight in weights.items())}


def test_the_stories_take_turns_to_give_terms_which_are_then_put_heaviest_first():
    summary = join(terms(ferry=9, port=8, crew=7, mast=6), terms(ferry=9, pay=1))
    assert [term.text for term in summary.terms] == ["ferry", "port", "crew", "pay"]


def test_an_editor_is_named_if_it_chose_for_any_story():
    assert join({}, {"editor": "callable"}).editor == "callable"


def test_the_genre_is_the_piles_only_if_every_story_has_it():
    task = pile(1, 1, genre="running-story")
    running = {"genre": "running-story"}
    assert join(running, running, task=task).genre == "running-story"
    assert join(running, {"genre": "article"}, task=task).genre == "news"


def test_the_warnings_of_the_pile_of_its_marks_and_of_its_stories_are_each_given_once():
    task = pile(1, 1, drop="a zebra")
    vars(task.corpus.analysis)["warnings"] = ("of the pile",)
    summary = join({"warnings": ("of both",)}, {"warnings": ("of both", "of one")}, task=task)
    assert summary.warnings == ("of the pile", *task.marks.warnings, "of both", "of one")
    assert len(summary.warnings) == 4


@pytest.mark.parametrize(
    ("answered", "matches", "warns"),
    [(False, True, True), (False, False, False), (True, True, False), (None, True, False)],
)
def test_whether_a_question_is_answered_is_judged_on_the_whole_pile(answered, matches, warns):
    task = pile(1, 1)
    vars(task.corpus).update(is_answered=answered, matches_query=matches)
    summary = join({}, {}, task=task)
    assert (summary.answered, UNANSWERED in summary.warnings) == (answered, warns)


@pytest.mark.parametrize(("count", "others"), [(3, ""), (4, " and others")])
def test_three_stories_that_did_not_fit_are_named_by_headline_or_first_sentence(count, others):
    titles = {1: "Police arrest banker", 2: "Who did it?", 5: "Judge jails thief"}
    texts = {2: "Rain fell. It was wet.", 3: "Snow fell.", 4: "Hail fell."}
    task = pile(1, 1, 1, 2, 1, titles=titles, texts=texts)
    (note,) = join({}, task=task, left_out=[[1], [2], [3, 4], [5]][:count]).warnings
    names = f"'Police arrest banker', 'Rain fell.', 'Snow fell.'{others};"
    assert note.startswith(f"{count} of {count + 1} stories did not fit: {names}")


def test_neither_a_title_nor_a_sentence_that_was_read_makes_a_story_worth_telling():
    titled = pile(1, 1, texts={1: "More soon."}, titles={1: "Soldiers bring clean water to town"}, words=200)  # fmt: skip
    assert told(titled) == [0]
    read = [Document("", sentence(2, 0))]
    assert told(with_match([1.9, 1.9, 0, 2, 4, 0], already_read=read)) == [0, 1]


def test_a_dropped_sentence_is_not_the_usable_one_of_its_story():
    texts = {1: f"{sentence(1, 0)} Soldiers brought | clean drinking water."}
    assert told(pile(1, 1, texts=texts, drop=sentence(1, 0), words=200)) == [0]


@pytest.mark.parametrize(("debris", "stories"), [(9, [0, 1]), (10, [0])])
def test_only_the_top_of_a_story_is_searched_for_a_usable_sentence(debris, stories):
    texts = {1: "Soldiers brought | clean drinking water. " * debris + sentence(1, 0)}
    assert told(pile(1, 1, texts=texts, words=200)) == stories
