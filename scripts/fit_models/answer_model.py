"""Fit the model of answers, and print how often a summary holds the answer, beside BM25.

Usage: answer_model.py QUESTIONS, a cluster file whose reference is the answer. A question's
translations share the part of their id after the first hyphen, and so share a fold.
"""

import sys
from collections import defaultdict

import numpy as np
from scipy.optimize import minimize
from shipping import save

import nutgraf
from nutgraf.analysis.cues.matching import bm25, match_cues

FOLDS = 5
PRIOR = 0.15


def holds(text, cluster):
    return " ".join(cluster.references[0].split()).casefold() in " ".join(text.split()).casefold()


def example(cluster):
    analysis = nutgraf.analyze(cluster)
    cues = match_cues(analysis, analysis.tokenize([cluster.query]))
    texts = [analysis.sentences.text(row) for row in range(len(analysis.sentences))]
    return analysis, cues, np.array([holds(text, cluster) for text in texts])


def fit_and_save(examples, name="answers", least_weight=0):
    """A softmax over each question's sentences."""
    data = [
        (np.array([*c.values()], dtype=float).T, right) for _, c, right in examples if right.any()
    ]

    def loss(weights):
        value = PRIOR * weights @ weights
        slope = 2 * PRIOR * weights
        for inputs, right in data:
            chances = np.exp(inputs @ weights - (inputs @ weights).max())
            chances /= chances.sum()
            value -= np.log(chances @ right)
            slope = slope + inputs.T @ (chances - chances * right / (chances @ right))
        return value, slope

    names = list(examples[0][1])
    fitted = minimize(
        loss, np.zeros(len(names)), jac=True, bounds=[(least_weight, None)] * len(names)
    )
    save(name, 0, dict(zip(names, fitted.x, strict=True)))


def by_bm25(analysis, query, words):
    """A sentence's score plus its document's, each as a share of the best, while they fit."""
    asked = analysis.terms.only_content_words(analysis.terms.count(analysis.tokenize([query])))
    counts = analysis.terms.counts[:, asked.indices].toarray()
    source = analysis.sentences.source
    starts = np.flatnonzero(np.diff(source, prepend=-1))
    own = bm25(counts, analysis.lengths)
    whole = bm25(np.add.reduceat(counts, starts), np.add.reduceat(analysis.lengths, starts))[source]
    chosen = []
    for row in np.argsort(-own / (own.max() or 1) - whole / (whole.max() or 1), kind="stable"):
        if analysis.lengths[row] <= words:
            chosen.append(analysis.sentences.text(row))
            words -= analysis.lengths[row]
    return " ".join(chosen)


if __name__ == "__main__":
    clusters = list(nutgraf.read_clusters(sys.argv[1]))
    examples = list(map(example, clusters))
    fold = np.unique([c.id.partition("-")[2] for c in clusters], return_inverse=True)[1] % FOLDS
    found = defaultdict(lambda: defaultdict(list))
    for held in range(FOLDS):
        fit_and_save([examples[i] for i in np.flatnonzero(fold != held)])
        for index in np.flatnonzero(fold == held):
            analysis, _, _ = examples[index]
            cluster = clusters[index]
            for words in (50, 100):
                texts = {"BM25": by_bm25(analysis, cluster.query, words)}
                for style in ("passages", "brief", "coverage"):
                    texts[style] = nutgraf.summarize(analysis, style=style, words=words).text
                for name, text in texts.items():
                    found[name, words][cluster.language].append(holds(text, cluster))
    for (name, words), by_language in found.items():
        shares = {code: np.mean(hits) for code, hits in by_language.items()}
        each = ", ".join(f"{code} {share:.1%}" for code, share in shares.items())
        print(f"{name}, {words} words: {np.mean([*shares.values()]):.1%} ({each})")
    fit_and_save(examples)
