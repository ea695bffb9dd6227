"""The model of whether a text answers a question at all.

Usage: answered_model.py QUESTIONS, as for answer_model.py. Each question is asked of its passages,
and again without those that hold its answer.
"""

import sys

import numpy as np
from answer_model import FOLDS, folds_of, holds_answer
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax
from shipping import save

import nutgraf
from nutgraf.analysis.cues.answers import answer_logits
from nutgraf.analysis.cues.support import LANGUAGES_FITTED, support_cues

WRONGLY_DOUBTED = 4.2  # percent of the intact questions; to doubt an answer is the worse mistake
PRIOR = 0.02  # the penalty on the squares of the weights
# The inputs have four axes: the side (intact, or with no answer), questions, sentences and cues.
INTACT = 0
IS_ANSWERED = np.array([[1], [0]])  # on each side
CUE_OF_LANGUAGE = {code: f"in_{code}" for code in LANGUAGES_FITTED}


def cues_of(cluster, documents):
    """Without those that name the language, whose weights are set afterwards."""
    analysis = nutgraf.analyze(documents, language=cluster.language)
    question = analysis.tokenize([cluster.query])
    cues = support_cues(analysis, question, answer_logits(analysis, cluster.query))
    return {name: cue for name, cue in cues.items() if name not in CUE_OF_LANGUAGE.values()}


def without_answer(cluster):
    return [document for document in cluster.documents if not holds_answer(document.text, cluster)]


def stacked(questions):
    return [np.column_stack(list(cues.values())) for cues in questions]


def support(inputs, weights):
    """For each question. One sentence with enough support makes it answered."""
    return logsumexp(inputs @ weights, axis=-1)


def fit(inputs, languages):
    """The cues' weights, and a bias for each language."""

    def loss_and_slope(parameters):
        bias = parameters[0]
        weights = parameters[1:]
        logits = inputs @ weights + bias
        scores = logsumexp(logits, axis=-1)
        wrong_way = np.where(IS_ANSWERED, -scores, scores)
        loss = np.logaddexp(0, wrong_way).sum() + PRIOR * weights @ weights
        errors = expit(scores) - IS_ANSWERED
        share_of_sentence = softmax(logits, axis=-1)
        slope = np.einsum("iq,iqs,iqsc->c", errors, share_of_sentence, inputs)
        return loss, np.append(errors.sum(), slope + 2 * PRIOR * weights)

    start = np.zeros(1 + inputs.shape[-1])
    weights = minimize(loss_and_slope, start, jac=True).x[1:]
    of_intact = support(inputs[INTACT], weights)
    biases = {}
    for code in LANGUAGES_FITTED:
        biases[code] = -np.percentile(of_intact[languages == code], WRONGLY_DOUBTED)
    return weights, biases


def cross_validate(inputs, languages, folds):
    """On each side, whether each question is doubted."""
    is_doubted = np.zeros(inputs.shape[:2], dtype=bool)
    for fold in range(FOLDS):
        is_tested = folds == fold
        weights, biases = fit(inputs[:, ~is_tested], languages[~is_tested])
        own_biases = [biases[code] for code in languages[is_tested]]
        scores = support(inputs[:, is_tested], weights) + own_biases
        is_doubted[:, is_tested] = scores <= 0
    return is_doubted


def main(path):
    clusters = list(nutgraf.read_clusters(path))
    intact = [cues_of(cluster, cluster.documents) for cluster in clusters]
    lacking = [cues_of(cluster, without_answer(cluster)) for cluster in clusters]
    inputs = np.array([stacked(intact), stacked(lacking)])
    languages = np.array([cluster.language for cluster in clusters])

    is_doubted = cross_validate(inputs, languages, folds_of(clusters))
    for code in LANGUAGES_FITTED:
        wrongly, rightly = is_doubted[:, languages == code].mean(axis=1)
        print(f"{code}: it doubts {rightly:.1%} without the answer, and {wrongly:.1%} with it")

    weights, biases = fit(inputs, languages)
    cues = dict(zip(intact[0], weights, strict=True))
    bias = max(biases.values())  # so that any other language is doubted least
    for code, own_bias in biases.items():
        cues[CUE_OF_LANGUAGE[code]] = own_bias - bias
    save("answered", bias, cues)


if __name__ == "__main__":
    main(sys.argv[1])
