"""The inputs of the model of short names. A share of n mentions is over n + 0.5."""

import math

import pytest
from support.briefs import article, task_of
from wordfreq import word_frequency

from nutgraf.analysis.cues.names import name_cues

NAME = "Quorvik"  # no table of frequencies has it
RAREST = 2.3


def mentions(name, *texts):
    """For each cue, and for `is_alone` and `introduces`, its value at each mention of the name."""
    analysis = task_of([article(text) for text in texts]).corpus.analysis
    tokens = analysis.tokens
    found = name_cues(analysis)
    own = [tokens.forms[form].startswith(name) for form in tokens.form[found.places]]
    cues = found.cues | {"is_alone": found.is_alone, "introduces": found.introduces}
    return {cue: values[own].tolist() for cue, values in cues.items()}


@pytest.mark.parametrize(
    ("cue", "text", "expected"),
    [
        ("is_alone", "Ines Quorvik came. Crews met Quorvik. Crews met Ines, Quorvik and us.", [0, 1, 1]),
        ("is_alone", "Crews met Ines's Quorvik. Crews met Quorvik (QRVK). Crews met Ines. Quorvik came.", [1, 1, 1]),
        ("is_alone", "Crews met The Quorvik. On Monday Quorvik came. In June Quorvik came.", [1, 1, 1]),
        ("begins_in_full", "Crews met Ines Quorvik Vale.", [0]),
        ("begins_a_name", "Crews met Ines Quorvik Vale.", [0]),
        ("speaks", "Crews met Quorvik. Said crews left.", [0]),
        ("often_speaks", "Rain fell, Ines Quorvik said.", [0]),
        ("often_like_a_place", "Rain fell in Quorvik Bay.", [0]),
        ("introduces", "Crews met Quorvik. Crews met Quorvik. Crews met Ines Quorvik.", [1, 0, 1]),
        ("introduces", "Crews met Mr. Quorvik.", [0]),
        ("first_mention", "Rain fell. Crews met Quorvik. Crews met Quorvik.", [1, 0]),
        ("in_lead", "Crews met Quorvik. Crews met Quorvik.", [1, 0]),
        ("opens", "Quorvik came. Crews met Quorvik.", [1, 0]),
        ("like_a_place", "Rain fell in Quorvik. Crews met Quorvik.", [1, 0]),
        ("speaks", "Rain fell, Quorvik said. Rain fell, said Quorvik. Crews met Quorvik.", [1, 1, 0]),
        ("speaks", "Rain fell, crews said. Quorvik came.", [0]),
        ("rare_speaker", "Rain fell, Quorvik said. Crews met Quorvik.", [RAREST, 0]),
        ("acts", "Quorvik resigned. Quorvik has gone. Crews met Quorvik.", [1, 1, 0]),
        ("unknown_actor", "Quorvik resigned. Quorvik resigned. Then Quorvik resigned. Quorvik is gone.", [0, 1, 0, 0]),
        ("titled", "Crews met Dr. Quorvik. Crews met Quorvik.", [1, 0]),
        ("possessive", "Crews took Quorvik's boat. Crews met Quorvik.", [1, 0]),
        ("rarity", "Crews met Quorvik.", [RAREST]),
        ("often_like_a_place", "Rain fell in Quorvik. Crews met Quorvik.", [1 / 2.5] * 2),
        ("often_speaks", "Rain fell, Quorvik said. Crews met Quorvik.", [math.sqrt(1 / 2.5)] * 2),
        ("in_lower_case", "Crews met Quorvik. A quorvik fell.", [math.sqrt(1 / 2)]),
    ],
)  # fmt: skip
def test_each_mention(cue, text, expected):
    assert mentions(NAME, text)[cue] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("begins_in_full", 3 / 6.5),
        ("rare_in_full", RAREST * 3 / 6.5),
        ("begins_alone", 2 / 6.5),
        ("begins_a_name", 1 / 6.5),
        ("alone_in_leads", 1 / 5.5),
    ],
)
def test_how_six_articles_first_give_a_name(cue, expected):
    in_full = ["Crews met Ines Quorvik. Crews met Quorvik."] * 3
    alone = ["Crews met Quorvik.", "Rain fell. Crews met Quorvik."]
    values = mentions(NAME, *in_full, *alone, "Crews shut Quorvik Bridge.")[cue]
    assert values == pytest.approx([expected] * 9)


def test_an_acronym_is_defined_by_its_brackets_and_is_no_place():
    defined = mentions("QRVK", "Crews met the river board (QRVK). Crews met the QRVK.")
    assert defined["acronym"] == [1, 1]
    assert defined["rare_acronym"] == pytest.approx([RAREST, RAREST])
    assert defined["defined"] == [1, 1]
    assert defined["is_alone"] == [0, 1]
    assert defined["like_a_place"] == [0, 0]
    assert mentions("QRVK", "Crews met Eastwick QRVK.")["begins_in_full"] == [0]
    assert mentions("QRVK", "Crews met the QRVK.")["defined"] == [0]
    assert mentions(NAME, "Crews met Quorvik.")["rare_acronym"] == [0]


def test_rarity_is_in_powers_of_ten_below_one_word_in_ten_thousand():
    expected = -4 - math.log10(word_frequency("lisbon", "en", "small"))
    assert mentions("Lisbon", "Crews left Lisbon.")["rarity"] == pytest.approx([expected], abs=0.01)


def test_a_heading_has_no_mentions():
    assert mentions(NAME, "Ines Quorvik\n\nCrews met Quorvik at the bridge.")["is_alone"] == [1]


def test_only_a_name_that_is_shortened_somewhere_is_listed_in_full():
    text = "Ines Quorvik met Tom Zelnak. Rain fell. Boats sank, Quorvik said."
    analysis = task_of([article(text)]).corpus.analysis
    name = analysis.tokens.stem_ids["quorvik"]
    assert analysis.names.short == {2: {name}}
    assert analysis.names.full == {0: {name}}
    assert analysis.names.rows_in_full == {name: [0]}
