import json

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from support import FLOOD, corpus_of, term

import nutgraf
from nutgraf import Corpus, Document, InputError
from nutgraf.models.model_file import SHIPPED
from nutgraf.weights import WEIGHTS
from nutgraf.weights.background import log_likelihood_ratio

TEXTS = ("Rain fell hard. The river bank broke. The river bank held.", "A river bank sank.")


def weigher(spec, corpus):
    weights = WEIGHTS.parse(spec).weigh(corpus)
    return lambda text: weights[term(corpus, text)]


def test_tf_counts_bigrams_and_ignores_stop_words():
    corpus = corpus_of(*TEXTS, "Some of the river rose.")
    assert weigher("tf", corpus)("river banks") == 3
    assert weigher("tf", corpus)("of the") == 0
    assert weigher("tf:terms=unigrams", corpus)("river") == 4
    assert weigher("tf:terms=unigrams", corpus)("river bank") == 0


def test_positional():
    weight = weigher("positional", corpus_of(*TEXTS))
    assert weight("river bank") == pytest.approx(2**-0.5 + 3**-0.5 + 1)
    assert weight("rain fell") < 0.1
    assert weigher("positional", corpus_of(TEXTS[0]))("rain fell") == 1


def test_oracle_is_the_share_of_references():
    corpus = corpus_of(*TEXTS, references=("The river bank, the river bank.", "Rain fell."))
    assert weigher("oracle", corpus)("river bank") == 0.5
    with pytest.raises(InputError, match="references"):
        weigher("oracle", corpus_of(*TEXTS))


def test_log_likelihood_ratio_agrees_with_scipy():
    wanted = chi2_contingency([[30, 970], [50, 19950]], False, "log-likelihood").statistic
    found = log_likelihood_ratio(np.array([30.0, 1]), 1000, np.array([50.0, 500]), 20000)
    assert found == pytest.approx([wanted, 0])


def test_signature_follows_the_background_and_the_query():
    spec, text = "signature:terms=unigrams", " ".join(FLOOD)
    usual = weigher(spec, corpus_of(text))
    rivers = (Document("b", "The river runs by the river mill. " * 200),)
    assert usual("river") > usual("free")
    assert weigher(spec, corpus_of(text, background=rivers))("river") < usual("river")
    assert weigher(spec, corpus_of(text, query="free"))("free") > usual("free") + 0.2


def test_lsa_is_the_total_in_the_low_rank_matrix(ferry):
    corpus = Corpus(ferry)
    columns = corpus.is_bigram & ~corpus.is_stop
    left, sigma, right = np.linalg.svd(corpus.counts.toarray()[corpus.body][:, columns])
    wanted = np.maximum((left[:, :3] * sigma[:3] @ right[:3]).sum(axis=0), 0)
    assert WEIGHTS.parse("lsa:rank=3").weigh(corpus)[columns] == pytest.approx(wanted, abs=1e-3)


def test_nnmf_nears_tf_as_the_rank_grows(ferry):
    corpus = Corpus(ferry)
    counts = WEIGHTS.parse("tf").weigh(corpus)
    gaps = [abs(WEIGHTS.parse(f"nnmf:rank={k}").weigh(corpus) - counts).sum() for k in (2, 20, 200)]
    assert gaps[0] > gaps[1] > gaps[2] < 0.02 * counts.sum()


def test_learned_weights_foresee_the_references_better_than_counts(clusters):
    corpora = [Corpus(cluster) for cluster in clusters.values()]

    def estimates(spec):
        return np.concatenate([WEIGHTS.parse(spec).weigh(c)[c.is_bigram] for c in corpora])

    learned, counts, truth = map(estimates, ("learned", "tf", "oracle"))
    assert 0 <= learned.min() < learned.max() <= 1
    # The oracle gives nothing to a pair of stop words, whether the references hold it or not.
    judged = np.concatenate([~c.is_stop[c.is_bigram] for c in corpora])
    learned, counts, truth = learned[judged], counts[judged], truth[judged]
    assert np.corrcoef(learned, truth)[0, 1] > np.corrcoef(counts, truth)[0, 1]


def test_the_shipped_models_are_small():
    names = ("news", "single", "papers", "sections")
    assert sum((SHIPPED / f"{name}.json").stat().st_size for name in names) <= 200_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "upgrade nutgraf"),
        ({"format": "other"}, "not a nutgraf model"),
        ({"weights": "sections"}, "for the sections weights"),
        ({"output": [1]}, "damaged"),
        ({"bias": float("nan")}, "damaged"),
        ({"features": None}, "damaged"),
        (None, "not valid JSON"),
    ],
)
def test_a_bad_model_file_is_refused(save, change, message):
    text = (SHIPPED / "news.json").read_text()
    path = save("model.json", json.dumps(json.loads(text) | change) if change else text[:900])
    with pytest.raises(InputError, match=message):
        nutgraf.summarize(FLOOD, weights=f"learned:model={path}")
