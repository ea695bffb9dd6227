"""Fit the models of src/nutgraf/analysis/models, and print how they do in cross-validation.

Usage: sentence_models.py CORPORA [WEIGHTS]
"""

import dataclasses
import sys
from collections import Counter

import numpy as np
from labels import labelled
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from shipping import save
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

import nutgraf
from nutgraf.analysis.cues.leaning import leaning_cues
from nutgraf.analysis.cues.names import name_cues
from nutgraf.candidates.rules.leaning import LIKELY
from nutgraf.pipeline import weigh
from nutgraf.request.request import Request
from nutgraf.styles.sentence_worth import worth_cues
from nutgraf.text.traits import STOP

FOLDS = 5
FEWEST_CLUSTERS = 8  # that a word must occur in, so that no weight is about one story
# How freely each kind of weight may grow.
CUE_SCALE = 0.3
WORD_SCALE = 0.4


def held_out(predict, cluster):
    """`predict(training, testing)`, with each example tested once, in a fold of whole clusters."""
    found = np.zeros(len(cluster))
    for fold in range(FOLDS):
        testing = np.array(cluster) % FOLDS == fold
        found[testing] = predict(np.flatnonzero(~testing), np.flatnonzero(testing))
    return found


def report(name, flagged, wanted):
    print(f"{name}: precision {wanted[flagged].mean():.0%}, recall {flagged[wanted].mean():.0%}")


def fit_leaning(data):
    dense = []
    words = []
    wanted = []
    cluster = []
    clusters_with = Counter()
    for number, (corpus, labels) in enumerate(data):
        cues, slots = leaning_cues(corpus.analysis)
        tokens = corpus.tokens
        seen = set()
        for row, label in labels.items():
            if label.lean != "x":
                found = Counter(
                    f"{slot} {tokens.stems[tokens.stem[place]]}"
                    for slot, places in slots.items()
                    for place in places[tokens.text[places] == row]
                    if slot in ("first", "definite") or tokens.traits[place] & STOP
                )
                seen.update(found)
                dense.append([values[row] for values in cues.values()])
                words.append(found)
                wanted.append(label.lean == "c")
                cluster.append(number)
        clusters_with.update(seen)
    vocabulary = DictVectorizer().fit(
        [{w: 1 for w, n in clusters_with.items() if n >= FEWEST_CLUSTERS}]
    )
    dense = np.array(dense, dtype=float)
    wanted = np.array(wanted)
    centre = dense.mean(axis=0)
    scale = dense.std(axis=0) / CUE_SCALE
    inputs = hstack(
        [csr_array((dense - centre) / scale), vocabulary.transform(words) * WORD_SCALE]
    ).tocsr()

    def fit(rows):
        return LogisticRegression(max_iter=3000).fit(inputs[rows], wanted[rows])

    chances = held_out(lambda a, b: fit(a).predict_proba(inputs[b])[:, 1], cluster)
    report("leaning", chances > LIKELY, wanted)
    model = fit(np.arange(len(wanted)))
    of_cues = model.coef_[0][: len(cues)] / scale
    of_words = model.coef_[0][len(cues) :] * WORD_SCALE
    table = {}
    for name, weight in zip(vocabulary.feature_names_, of_words, strict=True):
        slot, stem = name.split(" ")
        table.setdefault(stem, np.zeros(len(slots)))[list(slots).index(slot)] = weight
    bias = model.intercept_[0] - centre @ of_cues
    save(
        "leaning-en",
        bias,
        dict(zip(cues, of_cues, strict=True)),
        list(slots),
        dict(sorted(table.items())),
    )


def fit_names(data):
    """A label says that some name of a sentence needs an introduction, and not which one."""
    inputs = []
    sentence = []
    wanted = []
    cluster = []
    for number, (corpus, labels) in enumerate(data):
        places, cues, lone, full = name_cues(corpus.analysis)
        tokens = corpus.tokens
        values = np.array([*cues.values(), np.ones(len(places))], dtype=float).T
        stems = tokens.stem[places]
        rows = tokens.text[places]
        for row, label in labels.items():
            if label.lean in "an":
                own = lone & (rows == row) & ~np.isin(stems, stems[full & (rows == row)])
                inputs += list(values[own])
                sentence += [len(wanted)] * own.sum()
                wanted.append(label.lean == "n")
                cluster.append(number)
    inputs = np.array(inputs)
    wanted = np.array(wanted)

    def fit(rows):
        counted = np.isin(np.arange(len(wanted)), rows)

        def loss(weights):
            logits = inputs @ weights
            risk = np.bincount(sentence, np.logaddexp(0, logits), len(wanted)) + 0.01
            slope = np.where(wanted, -1 / np.expm1(risk), 1) * counted
            value = np.where(wanted, -np.log(-np.expm1(-risk)), risk) @ counted + weights @ weights
            return value, inputs.T @ (slope[sentence] / (1 + np.exp(-logits))) + 2 * weights

        return minimize(loss, np.zeros(inputs.shape[1]), jac=True).x

    def flags(training, testing):
        return np.bincount(sentence, inputs @ fit(training) > 0, len(wanted))[testing]

    report("names", held_out(flags, cluster) > 0, wanted)
    *weights, bias = fit(np.arange(len(wanted)))
    save("names", bias, dict(zip(cues, weights, strict=True)))


def fit_worth(data, weights):
    """Each cluster is also seen without its query, titles and dates, as many inputs are."""
    request = Request.of(weights=weights)
    inputs = []
    targets = []
    cluster = []
    for number, (whole, labels) in enumerate(data):
        documents = [dataclasses.replace(d, title=None, date=None) for d in whole.cluster.documents]
        bare = dataclasses.replace(whole.cluster, documents=tuple(documents), query=None)
        for corpus in (whole, nutgraf.Corpus(bare)):
            cues = worth_cues(corpus, weigh(corpus, request))
            for row, label in labels.items():
                inputs.append([values[row] for values in cues.values()])
                targets.append((label.value / 3, label.opens, corpus.positions[row] < 5))
                cluster.append(number)
    inputs = np.array(inputs, dtype=float)
    value, opens, early = np.array(targets).T

    found = held_out(lambda a, b: Ridge(5).fit(inputs[a], value[a]).predict(inputs[b]), cluster)
    print(f"worth: correlation {np.corrcoef(found, value)[0, 1]:.2f}")
    model = Ridge(5).fit(inputs, value)
    save("worth", model.intercept_, dict(zip(cues, model.coef_, strict=True)))

    def fit(rows):
        """A passable opener counts as partly good and partly bad."""
        rows = rows[early[rows] > 0]
        good = np.choose(opens[rows].astype(int), [0, 0.3, 1])
        both = np.repeat([1, 0], len(rows))
        return LogisticRegression(max_iter=3000).fit(
            np.tile(inputs[rows], (2, 1)), both, np.r_[good, 1 - good]
        )

    found = held_out(lambda a, b: fit(a).decision_function(inputs[b]), cluster) - 99 * (early == 0)
    tops = [
        opens[own][found[own].argmax()]
        for n in set(cluster)
        if opens[own := np.array(cluster) == n].any()
    ]
    good = np.mean(np.equal(tops, 2))
    passable = np.mean(np.greater(tops, 0))
    print(f"opener: the best is good in {good:.0%}, and at least passable in {passable:.0%}")
    model = fit(np.arange(len(value)))
    save("opener", model.intercept_[0], dict(zip(cues, model.coef_[0], strict=True)))


if __name__ == "__main__":
    data = list(labelled(sys.argv[1]))
    print(f"{sum(len(labels) for _, labels in data):,} sentences of {len(data)} clusters")
    fit_leaning(data)
    fit_names(data)
    fit_worth(data, sys.argv[2] if sys.argv[2:] else "learned")
