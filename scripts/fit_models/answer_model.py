"""Fit the model of answers, and print how often a summary holds the answer, beside BM25.

Usage: answer_model.py QUESTIONS, a cluster file whose reference is the answer. A question's
translations share the part of their id after the first hyphen, and so share a fold.
"""

import sys
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from shipping import save

import nutgraf
from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.cues.matching import bm25, match_cues

FOLDS = 5
PRIOR = 0.15  # the penalty on the squares of the weights
BUDGETS = (50, 100)  # words
STYLES = ("passages", "brief", "coverage")


class Example(NamedTuple):
    """One question. Each array has an entry for each sentence."""

    analysis: Analysis
    cues: dict[str, np.ndarray]
    has_answer: np.ndarray


def folded(text):
    return " ".join(text.split()).casefold()


def holds_answer(text, cluster):
    return folded(cluster.references[0]) in folded(text)


def sentence_texts(analysis):
    return [analysis.sentences.text(row) for row in range(len(analysis.sentences))]


def example_of(cluster):
    analysis = nutgraf.analyze(cluster)
    cues = match_cues(analysis, analysis.tokenize([cluster.query]))
    has_answer = [holds_answer(text, cluster) for text in sentence_texts(analysis)]
    return Example(analysis, cues, np.array(has_answer))


def folds_of(clusters):
    """The fold of each question."""
    originals = [cluster.id.partition("-")[2] for cluster in clusters]
    _, numbers = np.unique(originals, return_inverse=True)
    return numbers % FOLDS


def fit_and_save(examples, name="answers", least_weight=0):
    """A softmax over each question's sentences."""
    answerable = []
    for example in examples:
        if example.has_answer.any():
            inputs = np.array(list(example.cues.values()), dtype=float).T
            answerable.append((inputs, example.has_answer))

    def loss_and_slope(weights):
        loss = PRIOR * weights @ weights
        slope = 2 * PRIOR * weights
        for inputs, has_answer in answerable:
            logits = inputs @ weights
            chances = np.exp(logits - logits.max())
            chances /= chances.sum()
            chance_of_answer = chances @ has_answer
            wanted_chances = chances * has_answer / chance_of_answer
            loss -= np.log(chance_of_answer)
            slope += inputs.T @ (chances - wanted_chances)
        return loss, slope

    names = list(examples[0].cues)
    bounds = [(least_weight, None)] * len(names)
    fitted = minimize(loss_and_slope, np.zeros(len(names)), jac=True, bounds=bounds)
    save(name, bias=0, cues=dict(zip(names, fitted.x, strict=True)))


def share_of_best(scores):
    return scores / (scores.max() or 1)


def bm25_summary(analysis, query, words):
    """Sentences by their own score plus their document's, while they fit."""
    terms = analysis.terms
    asked = terms.only_content_words(terms.count(analysis.tokenize([query])))
    counts = terms.counts[:, asked.indices].toarray()
    of_sentences = bm25(counts, analysis.lengths)

    source = analysis.sentences.source
    first_rows = np.flatnonzero(np.diff(source, prepend=-1))
    document_counts = np.add.reduceat(counts, first_rows)
    document_lengths = np.add.reduceat(analysis.lengths, first_rows)
    of_documents = bm25(document_counts, document_lengths)[source]

    scores = share_of_best(of_sentences) + share_of_best(of_documents)
    chosen = []
    room = words
    for row in np.argsort(-scores, kind="stable"):
        if analysis.lengths[row] <= room:
            chosen.append(analysis.sentences.text(row))
            room -= analysis.lengths[row]
    return " ".join(chosen)


def summaries(analysis, query, words):
    """By the name of the method."""
    texts = {"BM25": bm25_summary(analysis, query, words)}
    for style in STYLES:
        texts[style] = nutgraf.summarize(analysis, style=style, words=words).text
    return texts


def cross_validate(clusters, examples):
    """Whether each summary holds the answer: by method and budget, and then by language."""
    folds = folds_of(clusters)
    hits = defaultdict(lambda: defaultdict(list))
    for fold in range(FOLDS):
        fit_and_save([examples[index] for index in np.flatnonzero(folds != fold)])
        for index in np.flatnonzero(folds == fold):
            cluster = clusters[index]
            analysis = examples[index].analysis
            for words in BUDGETS:
                for method, text in summaries(analysis, cluster.query, words).items():
                    hits[method, words][cluster.language].append(holds_answer(text, cluster))
    return hits


def main(path):
    clusters = list(nutgraf.read_clusters(path))
    examples = [example_of(cluster) for cluster in clusters]
    for (method, words), by_language in cross_validate(clusters, examples).items():
        shares = {code: np.mean(hits) for code, hits in by_language.items()}
        mean = np.mean(list(shares.values()))
        each = ", ".join(f"{code} {share:.1%}" for code, share in shares.items())
        print(f"{method}, {words} words: {mean:.1%} ({each})")
    fit_and_save(examples)


if __name__ == "__main__":
    main(sys.argv[1])
