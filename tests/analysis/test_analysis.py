import gc
import weakref
from functools import cached_property

import numpy as np
import pytest
from support import DATA

import nutgraf
from nutgraf.weights.learned import features

CUES = [
    name for name, value in vars(nutgraf.Analysis).items() if isinstance(value, cached_property)
]


@pytest.mark.parametrize("name", CUES)
def test_a_cue_outlives_its_analysis_and_does_not_keep_it_alive(ferry, name):
    analysis = nutgraf.analyze(ferry)
    cue, alive = getattr(analysis, name), weakref.ref(analysis)
    gc.disable()  # a cycle would hold all the arrays until the collector next ran
    try:
        del analysis
        assert alive() is None
    finally:
        gc.enable()
    assert repr(cue)


def test_every_feature_that_a_model_file_may_name_has_a_value_for_each_term():
    signals = """any early lead opening first_page past_abstract like_abstract claim depth
        paragraph_start length central like_leads echoed document_central late title quoted speech
        self_reference abstract results citance like_citances section_early introduction conclusion
        query""".split()
    of_words = """bigram stop documents in_query in_titles already_read everyday likelihood_ratio
        signature in_quotation capitalized before_pause ends_sentence starts_sentence number year
        day month speech_verb personal""".split()
    of_words += [f"{how}.{s}" for how in ("mean", "max", "sum", "share") for s in signals]
    of_cluster = "titles words abstract documents budget query already_read citances".split()
    names = [side + name for side in ("", "first.", "last.") for name in of_words]
    names += [f"cluster.{name}" for name in of_cluster]
    corpus = nutgraf.Corpus(nutgraf.Cluster(tuple(nutgraf.read(DATA / "paper/levees.md"))))
    values = np.hstack(list(features.feature_blocks(corpus, names)))
    assert all(map(features.is_feature, names))
    assert values.shape == (len(names), len(corpus.terms))
    assert np.isfinite(values).all()
    assert not any(map(features.is_feature, ["mean.vectors", "first.last.year", "median.lead"]))
