"""The model of whether a text answers a question at all.

Usage: answered_model.py QUESTIONS, as for answer_model.py. Each question is asked of its passages,
and again without those that hold its answer.
"""

import sys

import numpy as np
from answer_model import FOLDS, holds
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax
from shipping import save

import nutgraf
from nutgraf.analysis.cues.answers import answer_logits
from nutgraf.analysis.cues.support import LANGUAGES_FITTED, support_cues

WRONGLY_DOUBTED = 4.2  # percent of the intact questions; to doubt an answer is the worse mistake
PRIOR = 0.02
IS_ANSWERED = np.array([[1], [0]])
OF_LANGUAGES = [f"in_{code}" for code in LANGUAGES_FITTED]


def cues_of(cluster, documents):
    analysis = nutgraf.analyze(documents, language=cluster.language)
    question = analysis.tokenize([cluster.query])
    cues = support_cues(analysis, question, answer_logits(analysis, cluster.query))
    return {name: cue for name, cue in cues.items() if name not in OF_LANGUAGES}


def fit(inputs, languages):
    """The cues' weights, and a bias for each language. `inputs` is intact or not, by questions, by
    sentences, by cues. One sentence with enough support makes a question answered."""

    def loss(parameters):
        weights = parameters[1:]
        logits = inputs @ weights + parameters[0]
        scores = logsumexp(logits, axis=-1)
        errors = expit(scores) - IS_ANSWERED
        slope = np.einsum("iq,iqs,iqsc->c", errors, softmax(logits, axis=-1), inputs)
        value = np.logaddexp(0, scores * (1 - 2 * IS_ANSWERED)).sum() + PRIOR * weights @ weights
        return value, np.append(errors.sum(), slope + 2 * PRIOR * weights)

    weights = minimize(loss, np.zeros(inputs.shape[-1] + 1), jac=True).x[1:]
    intact = logsumexp(inputs[0] @ weights, axis=-1)
    biases = {
        code: -np.percentile(intact[languages == code], WRONGLY_DOUBTED)
        for code in LANGUAGES_FITTED
    }
    return weights, biases


def main(path):
    clusters = list(nutgraf.read_clusters(path))
    intact = [cues_of(c, c.documents) for c in clusters]
    lacking = [cues_of(c, [d for d in c.documents if not holds(d.text, c)]) for c in clusters]
    inputs = np.array(
        [[np.column_stack(list(cues.values())) for cues in side] for side in (intact, lacking)]
    )
    languages = np.array([cluster.language for cluster in clusters])
    fold = np.unique([c.id.partition("-")[2] for c in clusters], return_inverse=True)[1] % FOLDS
    doubted = np.zeros((2, len(clusters)), dtype=bool)
    for held in range(FOLDS):
        own = fold == held
        weights, biases = fit(inputs[:, ~own], languages[~own])
        scores = logsumexp(inputs[:, own] @ weights, axis=-1)
        doubted[:, own] = scores + [biases[code] for code in languages[own]] <= 0
    for code in LANGUAGES_FITTED:
        wrongly, rightly = doubted[:, languages == code].mean(axis=1)
        print(f"{code}: it doubts {rightly:.1%} without the answer, and {wrongly:.1%} with it")
    weights, biases = fit(inputs, languages)
    bias = max(biases.values())
    offsets = {f"in_{code}": own - bias for code, own in biases.items()}
    save("answered", bias, dict(zip(intact[0], weights, strict=True)) | offsets)


if __name__ == "__main__":
    main(sys.argv[1])
