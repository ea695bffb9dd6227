"""The models of a sentence's worth in a meeting and in reviews.

Usage: general_models.py FOLDER_OF_CORPORA
"""

import sys
from pathlib import Path

import numpy as np
from shipping import save
from sklearn.linear_model import Ridge

import nutgraf
from nutgraf.styles.general import general_cues, recurring_terms

FOLDS = 5


def example(cluster):
    """The cues of each sentence, and how much of its wording the references have."""
    corpus = nutgraf.Corpus(cluster)
    used = (corpus.count_terms(cluster.references).toarray() > 0).mean(axis=0)
    worth = corpus.holds @ (used * (corpus.is_bigram + corpus.terms.is_content_word / 2))
    cues = general_cues(corpus, recurring_terms(corpus))
    return cues, worth / (corpus.lengths + 3), corpus.lengths * corpus.body


def fit_and_save(name, examples):
    inputs = np.vstack([np.column_stack([*cues.values()]) for cues, _, _ in examples])
    worth, sizes = (np.concatenate([own[part] for own in examples]) for part in (1, 2))
    model = Ridge(alpha=10).fit(inputs, 10 * worth, sizes)
    save(name, model.intercept_, dict(zip(examples[0][0], model.coef_, strict=True)))


def main(folder):
    for name, corpus in (("meeting-worth", "meetings"), ("review-worth", "reviews")):
        clusters = list(nutgraf.read_clusters(Path(folder) / f"{corpus}.jsonl.gz"))
        examples = list(map(example, clusters))
        texts = {}
        for fold in range(FOLDS):
            fit_and_save(name, [own for n, own in enumerate(examples) if n % FOLDS != fold])
            texts |= {c.id: nutgraf.summarize(c).text for c in clusters[fold::FOLDS]}
        fit_and_save(name, examples)
        score = nutgraf.evaluate(clusters, texts)["rouge-2"]["recall"]
        print(f"{corpus}: cross-validated ROUGE-2 {100 * score:.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
