"""The models of a sentence's worth in a meeting and in reviews.

Usage: general_models.py FOLDER_OF_CORPORA
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from shipping import save
from sklearn.linear_model import Ridge

import nutgraf
from nutgraf.styles.general import general_cues, recurring_terms

DATA_SET_OF_MODEL = {"meeting-worth": "meetings", "review-worth": "reviews"}
FOLDS = 5
PRIOR = 10  # the penalty on the squares of the weights
CONTENT_WORD_VALUE = 0.5  # beside a bigram's 1
PADDING = 3  # words, added to each length so that a scrap does not seem dense
WORTH_SCALE = 10  # so that the rounded weights keep enough digits


class Example(NamedTuple):
    """One cluster. Each array has an entry for each sentence."""

    cues: dict[str, np.ndarray]
    worth: np.ndarray
    """How much of its wording the references have, for each of its words."""
    importance: np.ndarray
    """How much it counts in the fit."""


def example_of(cluster):
    corpus = nutgraf.Corpus(cluster)
    is_in_reference = corpus.count_terms(cluster.references).toarray() > 0
    share_of_references = is_in_reference.mean(axis=0)
    term_values = corpus.is_bigram + CONTENT_WORD_VALUE * corpus.terms.is_content_word
    shared = corpus.holds @ (share_of_references * term_values)
    return Example(
        cues=general_cues(corpus, recurring_terms(corpus)),
        worth=shared / (corpus.lengths + PADDING),
        importance=np.where(corpus.body, corpus.lengths, 0),
    )


def fit_and_save(name, examples):
    inputs = np.vstack([np.column_stack(list(example.cues.values())) for example in examples])
    worth = np.concatenate([example.worth for example in examples])
    importance = np.concatenate([example.importance for example in examples])
    model = Ridge(alpha=PRIOR).fit(inputs, WORTH_SCALE * worth, sample_weight=importance)
    save(name, model.intercept_, dict(zip(examples[0].cues, model.coef_, strict=True)))


def held_out_summaries(name, clusters, examples):
    """By the cluster's id, each from a model that was fitted without it."""
    summaries = {}
    for fold in range(FOLDS):
        training = [example for number, example in enumerate(examples) if number % FOLDS != fold]
        fit_and_save(name, training)
        for cluster in clusters[fold::FOLDS]:
            summaries[cluster.id] = nutgraf.summarize(cluster).text
    return summaries


def main(folder):
    for name, data_set in DATA_SET_OF_MODEL.items():
        clusters = list(nutgraf.read_clusters(Path(folder, f"{data_set}.jsonl.gz")))
        examples = [example_of(cluster) for cluster in clusters]
        summaries = held_out_summaries(name, clusters, examples)
        fit_and_save(name, examples)
        score = nutgraf.evaluate(clusters, summaries)["rouge-2"]["recall"]
        print(f"{data_set}: cross-validated ROUGE-2 {100 * score:.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
