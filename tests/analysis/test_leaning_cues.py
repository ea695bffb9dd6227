"""The inputs of the model of leaning, on sentences small enough to check by hand."""

import math

import pytest
from support.briefs import article, task_of

from nutgraf import Document
from nutgraf.analysis.cues.leaning import leaning_cues, topicality

LEAD = "Floods hit Eastwick."


def analysis_of(*texts):
    return task_of([article(text) for text in texts]).corpus.analysis


def cues_of(*texts):
    return leaning_cues(analysis_of(*texts))[0]


def last_of(cue, text):
    """The cue of the text's last sentence, beside two articles with "bridge" and one with "pier"."""
    return cues_of("Bridge open.", "Bridge pier sinks.", text)[cue][-1]


def test_where_a_sentence_stands_and_how_long_it_is():
    cues = cues_of("Rain fell. Boats sank fast.\n\nCrews came.", "Shops shut.")
    assert cues["first"].tolist() == [1, 0, 0, 1]
    assert cues["paragraph_start"].tolist() == [1, 0, 1, 1]
    assert cues["depth"] == pytest.approx([0, math.log(2), math.log(3), 0])
    assert cues["length"] == pytest.approx([math.log(1 + words) for words in (2, 3, 2, 2)])


def test_depth_and_length_stop_growing():
    cues = cues_of("Rain fell. " * 40 + "Boats " + "sank " * 70 + "fast.")
    assert cues["depth"][-1] == pytest.approx(math.log(1 + 30))
    assert cues["length"][-1] == pytest.approx(math.log(1 + 60))


@pytest.mark.parametrize(
    ("cue", "has_it", "lacks_it"),
    [
        ("no_name", "Crews left on Monday.", "Crews left Eastwick."),
        ("no_name", 'Crews wrote "near Eastwick" there.', "Crews wrote near Eastwick there."),
        ("no_name", "Crews and I left.", "Crews and Vale left."),
        ("opens_with_name", "Ines Vale left.", "Crews met Ines Vale."),
        ("opens_with_name", "Ines Vale left.", "The Vale crew left."),
        ("speech", "Boats sank, crews said.", 'Crews wept: "Nobody said so."'),
        ("speaker_unnamed", "Boats sank, crews said.", "Boats sank, Vale said."),
        ("speaker_unnamed", "Boats sank, crews said.", "Boats sank."),
        ("speech_at_end", "Boats sank, crews said.", "Boats sank, said crews."),
        ("personal", "We saw boats.", '"We saw boats."'),
        ("personal_quoted", '"We saw boats."', "We saw boats."),
        ("pronoun", "Vale lost her boat.", "Vale lost a boat."),
        ("pronoun_before_names", "She met Vale.", "Vale lost her boat."),
        ("pronoun_before_names", "But she left.", "Vale and she left."),
        ("pronoun_speaks", "Boats sank, she said.", '"Boats sank, she" said.'),
        ("pronoun_speaks", "Boats sank, she said.", "Boats sank, she thought."),
        ("pronoun_speaks", "Boats sank, she said.", "Boats hit Vale, she said."),
        ("it_early", "One two three four it sank.", "One two three four five it sank."),
        ("demonstrative_early", "Rain" + " rain" * 8 + " this fell.", "Rain" + " rain" * 9 + " this fell."),
    ],
)  # fmt: skip
def test_each_sign_of_a_name_a_speaker_or_a_pronoun(cue, has_it, lacks_it):
    assert cues_of(LEAD, has_it, lacks_it)[cue].tolist()[1:] == [True, False]


def test_names_and_quoted_words_are_counted():
    assert last_of("names", "Crews met Ines Vale in March.") == pytest.approx(math.log(1 + 2))
    assert last_of("quoted", 'Crews shouted "come back" twice.') == pytest.approx(2 / 5)


# Of the two other articles, both have "bridge", one has "pier", and none has "mayor".
@pytest.mark.parametrize(
    ("cue", "text", "expected"),
    [
        ("definite", "Crews met the mayor.", 1),
        ("definite", "Crews shut the pier.", math.sqrt(1 / 2)),
        ("definite", "Crews shut the bridge.", 0),
        ("definite_bare", "Crews shut the pier.", math.sqrt(1 / 2)),
        ("definite_bare", "Crews shut the wooden pier.", 0),
        ("definite_early", "Nine crews shut the pier.", 1 / 2),
        ("definite_early", "Nine fire crews shut the pier.", 0),
        ("definite_early_known", "Crews shut the bridge.", 1),
        ("definite_early_known", "Crews met the mayor.", 0),
        ("definite_early_known", "Nine fire crews shut the bridge.", 0),
        ("definite_last", "Boats sank, the mayor said.", 1),
        ("definite_last", "Boats sank, the mayor said today.", 0),
        ("definite_mentioned", "A pier fell. Rain came. Crews shut the pier.", math.sqrt(1 / 2)),
        ("definite_mentioned", "Rain came. Crews shut the pier.", 0),
        ("definite_just_mentioned", "A pier fell. Crews shut the pier.", math.sqrt(1 / 2)),
        ("definite_just_mentioned", "A pier fell. Rain came. Crews shut the pier.", 0),
        ("definite_early_mentioned", "A bridge fell. Crews shut the bridge.", 1),
        ("definite_early_mentioned", "A bridge fell. Nine fire crews shut the bridge.", 0),
        ("definite_early_mentioned", "Rain came. Crews shut the bridge.", 0),
        ("on_topic", "A mayor saw a bridge pier.", (0 + 0 + 1 + 1 / 2) / 4),
        ("topic_words", "A mayor saw a bridge pier.", math.log(1 + 1 + 1 / 4)),
        ("topic_names", "A bridge hit Pier Nine.", math.sqrt(1 / 4)),
        ("carried_over", "A mayor hit a pier. A pier hurt a mayor.", math.sqrt(1 / 2 + 1)),
        ("carried_over", "A mayor hit a pier. Rain came. A pier hurt a mayor.", 0),
        ("new_words", "A mayor hit a pier. A pier hurt a mayor.", 1 / 3),
    ],
)
def test_a_word_counts_by_the_share_of_the_other_articles_that_have_it(cue, text, expected):
    assert last_of(cue, text) == pytest.approx(expected)


def test_a_title_is_no_earlier_mention():
    documents = [Document("", "Crews met the mayor.", title="Mayor meets crews"), article(LEAD)]
    cues, _ = leaning_cues(task_of(documents).corpus.analysis)
    assert cues["new_words"][1] == 1


def test_in_one_article_a_word_is_of_the_story_by_the_lead_and_by_its_uses():
    topical = topicality(analysis_of("Floods came. Boats sank. Boats burned. Floods left."))
    floods, came, boats, sank = topical[:4]
    assert [floods, came, boats, sank] == pytest.approx([0.6 + 0.1, 0.6, 0.1, 0])


@pytest.mark.parametrize(
    ("slot", "words"),
    [
        ("first", "Crews"),
        ("early", "shut the pier near"),
        ("any", "shut the pier near for hours aides told"),
        ("definite", "pier"),
        ("end", "aides told"),
    ],
)
def test_the_words_in_each_slot(slot, words):
    analysis = analysis_of('Crews shut the pier, near Eastwick, for "many" hours, aides told Vale.')
    tokens = analysis.tokens
    places = leaning_cues(analysis)[1][slot]
    assert [tokens.forms[form] for form in tokens.form[places]] == words.split()


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Crews met the Mayor.", 0),
        ("Crews met the 47.", 0),
        ("Crews met the injured.", 0),
        ("Crews met the mayor injured here.", 1),
        ("Crews heard the mayor say so.", 1),
        ("Crews shut the big old stone bridge.", 1),
        ("Crews shut the big old grey stone bridge.", 0),
    ],
)
def test_a_definite_noun_is_a_common_word_soon_after_the(text, nouns):
    assert len(leaning_cues(analysis_of(text))[1]["definite"]) == nouns


def test_a_word_is_not_carried_over_from_another_article():
    assert cues_of("A mayor came.", "A mayor left.")["new_words"].tolist() == [1, 1]
