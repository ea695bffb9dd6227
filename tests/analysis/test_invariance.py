"""What must make no difference to a sentence's cues, faults and score.

These hold for any cue or scoring term, so they catch one that reaches into the next document, or
takes a sentence's number for a document's.
"""

import datetime
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FERRY
from support.briefs import article, score, task_of

import nutgraf
from nutgraf.analysis.cues.leaning import leaning_cues
from nutgraf.candidates.rules import find_faults
from nutgraf.styles.news import NewsBrief
from nutgraf.styles.sentence_worth import worth_cues
from nutgraf.text.numbers import read_numbers

# Each ends or starts with what a careless cue would carry into its neighbour.
EDGES = [
    article("No, it is not. He had seen the ferry in the harbour. The crew spoke to the"),
    article('Harbour staff said the ferry sank. "We saw it go. Nobody helped Captain Ines'),
    article("Vale said 4 people were missing. The harbour is not"),
    article("Said to be safe, the ferry left in March"),
]
PILE = [
    replace(document, date=datetime.date(2031, 3, 1 + day), published=None)
    for day, document in enumerate([*nutgraf.read(FERRY)[:3], *EDGES])
]


def facts(order):
    """What is known of each sentence, with the documents given in this order."""
    task = task_of([PILE[n] for n in order])
    corpus, style, table = task.corpus, NewsBrief(task), task.corpus.sentences
    rows = np.lexsort((table.start, np.array(order)[table.source])).tolist()
    openers = [row for row in rows if corpus.positions[row] == 0 and corpus.body[row]][1:3]
    faults = find_faults(corpus, range(len(rows)), openers)
    analysis = corpus.analysis
    arrays = {
        **worth_cues(corpus, corpus.totals()),
        **leaning_cues(analysis)[0],
        "cut": analysis.cut_quotations,
        "outdated": analysis.figures.outdated,
        "denies": analysis.denials.has_any,
        "ranking": style.ranking(openers),
        "opener": style.opener_scores(),
    }
    numbers = {name: values[rows].astype(float) for name, values in arrays.items()}
    chosen = [[table.text(row) for row in (openers[0], other)] for other in rows[-9:]]
    numbers["score"] = [score(style, pair, map(table.text, openers)) for pair in chosen]
    mends = [
        [(f.reason, sorted(map(rows.index, f.mended_by))) for f in faults[row]] for row in rows
    ]
    return numbers, mends


@pytest.fixture(scope="module")
def in_order():
    return facts(range(len(PILE)))


@settings(max_examples=8)
@given(st.permutations(range(len(PILE))))
def test_the_order_of_dated_documents_makes_no_difference(in_order, order):
    numbers, mends = facts(order)
    assert mends == in_order[1]
    for name, values in numbers.items():
        assert values == pytest.approx(in_order[0][name], abs=1e-3), name


def test_a_sentences_numbers_and_denials_are_its_own():
    def own(texts):
        analysis = task_of([article("\n\n".join(texts))]).corpus.analysis
        every = np.ones(len(texts), bool)
        numbers = list(read_numbers(analysis.tokens, analysis.language, every))
        return [
            (analysis.denials.has_any[row], [n[3:] for n in numbers if n.row == row])
            for row in range(len(texts))
        ]

    texts = ["The toll rose.", "12 came.", "They died.", "No, it is not.", "Crews counted 2.", "Million came."]  # fmt: skip
    assert own(texts) == [own([text])[0] for text in texts]


def test_headings_are_no_part_of_the_text_that_a_budget_is_a_share_of():
    task = task_of([article("River news\n\n", *["The river rose all night."] * 20)])
    assert NewsBrief(task).share_of_text() == 40 / 100
