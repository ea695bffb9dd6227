"""Fit the models of a news sentence, and print how they do in cross-validation.

They tell whether it leans on another, whether a name in it needs an introduction, what it is worth,
and how well it would open a brief.

Usage: sentence_models.py FOLDER_OF_CORPORA [WEIGHTS]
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
MOST_ITERATIONS = 3000

# The values of the labels.
STANDS_ALONE = "a"
NEEDS_A_NAME = "n"
NEEDS_A_SENTENCE = "c"
BROKEN = "x"
HIGHEST_VALUE = 3
OPENS_WELL = 2

FEWEST_CLUSTERS = 8  # that a word must occur in, so that no weight is about one story
SLOTS_OF_ANY_WORD = ("first", "definite")  # in the others, only stop words count
# How freely each kind of weight may grow.
CUE_SCALE = 0.3
WORD_SCALE = 0.4

BASE_RISK = 0.01  # that a sentence needs a name, though none was found in it
WORTH_PRIOR = 5  # the penalty on the squares of the weights
OPENER_DEPTH = 5  # sentences of an article, from which an opener may come
GOODNESS_OF_OPENER = np.array([0, 0.3, 1])  # by its label; a passable one is partly good
TOO_DEEP_PENALTY = 99  # more than any two scores differ by


def held_out(predict, clusters):
    """`predict(training, testing)`, with each example tested once, in a fold of whole clusters."""
    predictions = np.zeros(len(clusters))
    for fold in range(FOLDS):
        is_tested = np.array(clusters) % FOLDS == fold
        predictions[is_tested] = predict(np.flatnonzero(~is_tested), np.flatnonzero(is_tested))
    return predictions


def report(name, flagged, wanted):
    precision = wanted[flagged].mean()
    recall = flagged[wanted].mean()
    print(f"{name}: precision {precision:.0%}, recall {recall:.0%}")


def words_in_slots(tokens, slots, row):
    """How often the sentence has each word in each slot, by names such as "first he"."""
    counts = Counter()
    for slot, places in slots.items():
        for place in places[tokens.text[places] == row]:
            if slot in SLOTS_OF_ANY_WORD or tokens.traits[place] & STOP:
                stem = tokens.stems[tokens.stem[place]]
                counts[f"{slot} {stem}"] += 1
    return counts


def by_stem(names, weights, slots):
    """For each stem, its weight in each slot."""
    table = {}
    for name, weight in zip(names, weights, strict=True):
        slot, stem = name.split(" ")
        of_stem = table.setdefault(stem, np.zeros(len(slots)))
        of_stem[slots.index(slot)] = weight
    return dict(sorted(table.items()))


def fit_leaning(data):
    cue_rows = []
    word_rows = []
    leans = []
    clusters = []
    clusters_with_word = Counter()
    for number, (corpus, labels) in enumerate(data):
        cues, slots = leaning_cues(corpus.analysis)
        words_of_cluster = set()
        for row, label in labels.items():
            if label.lean == BROKEN:
                continue
            words = words_in_slots(corpus.tokens, slots, row)
            words_of_cluster.update(words)
            cue_rows.append([cue[row] for cue in cues.values()])
            word_rows.append(words)
            leans.append(label.lean == NEEDS_A_SENTENCE)
            clusters.append(number)
        clusters_with_word.update(words_of_cluster)
    leans = np.array(leans)

    common = [word for word, count in clusters_with_word.items() if count >= FEWEST_CLUSTERS]
    vocabulary = DictVectorizer().fit([dict.fromkeys(common, 1)])
    word_inputs = vocabulary.transform(word_rows) * WORD_SCALE
    cue_rows = np.array(cue_rows, dtype=float)
    centre = cue_rows.mean(axis=0)
    scale = cue_rows.std(axis=0) / CUE_SCALE
    cue_inputs = csr_array((cue_rows - centre) / scale)
    inputs = hstack([cue_inputs, word_inputs]).tocsr()

    def fit(rows):
        return LogisticRegression(max_iter=MOST_ITERATIONS).fit(inputs[rows], leans[rows])

    def predict(training, testing):
        return fit(training).predict_proba(inputs[testing])[:, 1]

    report("leaning", held_out(predict, clusters) > LIKELY, leans)

    model = fit(np.arange(len(leans)))
    cue_weights = model.coef_[0][: len(cues)] / scale
    word_weights = model.coef_[0][len(cues) :] * WORD_SCALE
    save(
        "leaning-en",
        bias=model.intercept_[0] - centre @ cue_weights,
        cues=dict(zip(cues, cue_weights, strict=True)),
        slots=list(slots),
        words=by_stem(vocabulary.feature_names_, word_weights, list(slots)),
    )


def fit_names(data):
    """A label says that some name of a sentence needs an introduction, and not which one."""
    inputs = []  # a row for each name
    sentence_of_name = []
    needs_name = []  # an entry for each sentence
    clusters = []
    for number, (corpus, labels) in enumerate(data):
        places, cues, is_lone, is_full = name_cues(corpus.analysis)
        for_the_bias = np.ones(len(places))
        cue_rows = np.array([*cues.values(), for_the_bias], dtype=float).T
        stems = corpus.tokens.stem[places]
        rows = corpus.tokens.text[places]
        for row, label in labels.items():
            if label.lean not in (STANDS_ALONE, NEEDS_A_NAME):
                continue
            is_here = rows == row
            is_introduced = np.isin(stems, stems[is_full & is_here])
            for cue_row in cue_rows[is_lone & is_here & ~is_introduced]:
                inputs.append(cue_row)
                sentence_of_name.append(len(needs_name))
            needs_name.append(label.lean == NEEDS_A_NAME)
            clusters.append(number)
    inputs = np.array(inputs)
    needs_name = np.array(needs_name)
    sentences = np.arange(len(needs_name))

    def sums_by_sentence(values):
        return np.bincount(sentence_of_name, weights=values, minlength=len(sentences))

    def fit(training):
        is_counted = np.isin(sentences, training)

        def loss_and_slope(weights):
            logits = inputs @ weights
            # The chance that none of a sentence's names needs an introduction is exp(-risk).
            risks = sums_by_sentence(np.logaddexp(0, logits)) + BASE_RISK
            losses = np.where(needs_name, -np.log(-np.expm1(-risks)), risks)
            loss = losses @ is_counted + weights @ weights
            by_risk = np.where(needs_name, -1 / np.expm1(risks), 1)
            by_risk[~is_counted] = 0
            by_logit = by_risk[sentence_of_name] / (1 + np.exp(-logits))
            return loss, inputs.T @ by_logit + 2 * weights

        return minimize(loss_and_slope, np.zeros(inputs.shape[1]), jac=True).x

    def count_flagged_names(training, testing):
        is_flagged = inputs @ fit(training) > 0
        return sums_by_sentence(is_flagged)[testing]

    report("names", held_out(count_flagged_names, clusters) > 0, needs_name)
    *weights, bias = fit(sentences)
    save("names", bias, dict(zip(cues, weights, strict=True)))


@dataclasses.dataclass
class WorthExamples:
    """Each array has a row or an entry for each sentence."""

    cue_names: list[str]
    inputs: np.ndarray
    value: np.ndarray
    opens: np.ndarray
    is_early: np.ndarray
    clusters: np.ndarray


def without_metadata(corpus, labels):
    """Many inputs have no query, titles or dates. A title is a row, so the labels move."""
    cluster = corpus.cluster
    documents = [
        dataclasses.replace(document, title=None, date=None) for document in cluster.documents
    ]
    bare = nutgraf.Corpus(dataclasses.replace(cluster, documents=tuple(documents), query=None))
    label_at = {corpus.sentences.place(row): label for row, label in labels.items()}
    moved = {}
    for row in range(len(bare.sentences)):
        if label := label_at.get(bare.sentences.place(row)):
            moved[row] = label
    return bare, moved


def worth_examples(data, weights):
    """Each cluster is seen twice: with its metadata, and without."""
    request = Request.of(weights=weights)
    inputs = []
    value = []
    opens = []
    is_early = []
    clusters = []
    for number, whole in enumerate(data):
        for corpus, labels in (whole, without_metadata(*whole)):
            cues = worth_cues(corpus, weigh(corpus, request))
            for row, label in labels.items():
                inputs.append([cue[row] for cue in cues.values()])
                value.append(label.value / HIGHEST_VALUE)
                opens.append(label.opens)
                is_early.append(corpus.positions[row] < OPENER_DEPTH)
                clusters.append(number)
    return WorthExamples(
        cue_names=list(cues),
        inputs=np.array(inputs, dtype=float),
        value=np.array(value),
        opens=np.array(opens),
        is_early=np.array(is_early),
        clusters=np.array(clusters),
    )


def fit_worth(examples):
    def fit(rows):
        return Ridge(alpha=WORTH_PRIOR).fit(examples.inputs[rows], examples.value[rows])

    def predict(training, testing):
        return fit(training).predict(examples.inputs[testing])

    correlation = np.corrcoef(held_out(predict, examples.clusters), examples.value)[0, 1]
    print(f"worth: correlation {correlation:.2f}")
    model = fit(np.arange(len(examples.inputs)))
    save("worth", model.intercept_, dict(zip(examples.cue_names, model.coef_, strict=True)))


def fit_opener(examples):
    def fit(rows):
        """Each sentence is given twice, as a good opener and as a bad one."""
        rows = rows[examples.is_early[rows]]
        goodness = GOODNESS_OF_OPENER[examples.opens[rows]]
        return LogisticRegression(max_iter=MOST_ITERATIONS).fit(
            np.tile(examples.inputs[rows], (2, 1)),
            np.repeat([1, 0], len(rows)),
            sample_weight=np.concatenate([goodness, 1 - goodness]),
        )

    def predict(training, testing):
        return fit(training).decision_function(examples.inputs[testing])

    scores = held_out(predict, examples.clusters)
    scores[~examples.is_early] -= TOO_DEEP_PENALTY
    labels_of_best = []
    for cluster in np.unique(examples.clusters):
        is_own = examples.clusters == cluster
        opens = examples.opens[is_own]
        if opens.any():
            labels_of_best.append(opens[scores[is_own].argmax()])
    good = np.mean(np.equal(labels_of_best, OPENS_WELL))
    passable = np.mean(np.greater(labels_of_best, 0))
    print(f"opener: the best is good in {good:.0%}, and at least passable in {passable:.0%}")

    model = fit(np.arange(len(examples.inputs)))
    save("opener", model.intercept_[0], dict(zip(examples.cue_names, model.coef_[0], strict=True)))


def main(folder, weights="learned"):
    data = list(labelled(folder))
    sentences = sum(len(labels) for _, labels in data)
    print(f"{sentences:,} sentences of {len(data)} clusters")
    fit_leaning(data)
    fit_names(data)
    examples = worth_examples(data, weights)
    fit_worth(examples)
    fit_opener(examples)


if __name__ == "__main__":
    main(*sys.argv[1:])
