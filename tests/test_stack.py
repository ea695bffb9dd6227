"""A text in a stack gives just what it gives alone, to the last digit."""

import dataclasses
import warnings

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from support import CLUSTERS

import nutgraf
from nutgraf.analysis.cues.names import Names
from nutgraf.analysis.stack import stacked
from nutgraf.candidates.rules import find_faults, quotations
from nutgraf.styles.sentence_worth import worth_cues
from nutgraf.weights.learned import features

# Each piece may end a text or open one, so whatever looks across that edge is caught.
PIECES = [
    "Mayor Ines Vale closed the bridge on Monday.",
    "Vale said the plan",
    "Of the 12 ferries, three sank in 2031.",
    "It was the river, said he",
    "Said the Marlow River Authority (MRA), the water fell.",
    '"We will rebuild the bridge',
    '"Nobody warned us," Vale told the MRA.',
    "The officials declined to comment on the flood.",
    "\n\n",
    "\n\n...\n\n",
    "\n\nRiver news\n\n",
    "\n\nAbstract\n\n",
    "\n\nReporting by Tom Rask\n\n",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join)
EVERY_FEATURE = (
    *features._OF_TERM,
    *features._OF_TOKEN,
    *(f"last.{name}" for name in features._OF_TOKEN),
    *(name for name in features._OF_CLUSTER if name != "cluster.budget"),
    *(f"{how}.{s}" for how in ("mean", "max", "sum", "share") for s in sorted(features._SIGNALS)),
)


def facts(analysis):
    corpus, names = nutgraf.Corpus(analysis.cluster, analysis=analysis), Names(analysis)
    cues = worth_cues(corpus, np.ones(len(corpus.terms)))
    (block,) = features.feature_blocks(corpus, EVERY_FEATURE)
    return {
        **{f"cue {name}": values.tolist() for name, values in cues.items()},
        **dict(zip(EVERY_FEATURE, block.tolist(), strict=True)),
        "names": (names.short, names.full),
        "quotations": quotations._reasons(analysis).tolist(),
        "faults": find_faults(corpus, range(len(corpus.lengths)), (), "readable"),
    }


@settings(max_examples=40)
@given(st.lists(TEXTS, min_size=3, max_size=6))
@example([PIECES[0] + " " + PIECES[5], "...\n\n" + PIECES[0], PIECES[7]])
def test_every_fact_is_the_same_in_a_stack(texts):
    assume(all("e" in text for text in texts))  # a text with no words has no analysis
    together = stacked({at: nutgraf.analyze(text, language="en") for at, text in enumerate(texts)})
    assert any(analysis.place for analysis in together.values())
    for text, analysis in zip(texts, together.values(), strict=True):
        assert facts(analysis) == facts(nutgraf.analyze(text, language="en"))


@pytest.mark.parametrize(
    "options", [{}, {"query": "river"}, {"style": "coverage", "already_read": [PIECES[0]]}]
)
def test_rows_of_many_kinds_get_the_summaries_that_they_get_alone(options):
    documents = [d for cluster in nutgraf.read_clusters(CLUSTERS) for d in cluster.documents]
    rows = [*documents, *(nutgraf.Document(d.id, d.text) for d in documents)]
    with warnings.catch_warnings(action="error"):
        for row, summary in zip(
            rows, nutgraf.summarize_each(rows, ratio=0.5, **options), strict=True
        ):
            alone = nutgraf.summarize(row, ratio=0.5, **options)
            assert dataclasses.replace(summary, id=alone.id) == alone
            assert list(summary.rejected) == list(alone.rejected)
