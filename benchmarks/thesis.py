"""Özsoy's table: five LSA selectors by six matrices, ROUGE-L F of 10% summaries.

As in the thesis, words are stemmed, stop words are dropped, any sentence may be chosen, and a
summary has a tenth of the document's sentences. Usage: thesis.py CLUSTERS...
"""

import sys
from typing import get_args

import numpy as np
from measure import table

import nutgraf
from nutgraf.evaluation.rouge import Scorer
from nutgraf.evaluation.statistics import paired_p_values
from nutgraf.pipeline import summarize_corpus
from nutgraf.request.request import Request
from nutgraf.selectors.matrices import MatrixName

SELECTORS = ("gong-liu", "steinberger-jezek", "murray", "cross", "topic")
MATRICES = get_args(MatrixName)


def trials(cluster):
    """Selectors by matrices: the scores, and whether Topic chose what Murray did."""
    corpus = nutgraf.Corpus(cluster)
    size = max(1, round(corpus.body.sum() / 10))
    no_weights = np.zeros(len(corpus.terms))
    scorer = Scorer(cluster.references, corpus.language, None, None)

    def summarize(spec):
        request = Request.of(style="coverage", selector=spec, sentences=size, filter="off")
        return summarize_corpus(corpus, no_weights, request).text

    texts = np.array([[summarize(f"{s}:matrix={m}") for m in MATRICES] for s in SELECTORS])
    scores = {text: 100 * scorer.score(text)["rouge-l"].f for text in set(texts.flat)}
    agree = texts[SELECTORS.index("murray")] == texts[SELECTORS.index("topic")]
    return np.vectorize(scores.get)(texts), agree


for path in sys.argv[1:]:
    results = [trials(cluster) for cluster in nutgraf.read_clusters(path)]
    scores = np.array([of_cluster for of_cluster, _ in results])
    same = np.array([agree for _, agree in results])
    means = scores.mean(axis=0)
    overall = scores.mean(axis=2)
    rows = []
    for index, name in enumerate(SELECTORS):
        (p,) = paired_p_values(overall[:, [index]] - overall[:, [SELECTORS.index("cross")]])
        cells = [*means[index], means[index].mean(), np.ptp(means[index])]
        against_cross = "" if name == "cross" else f"{p:.3f}"
        rows.append([name, *(f"{cell:.1f}" for cell in cells), against_cross])
    table(path, ["", *MATRICES, "mean", "range", "p against cross"], rows)
    print(f"\nTopic and Murray give the same summary in {same.mean():.0%} of runs.")
