"""Fit the model of which citances tell a reader something, and print cross-validated scores.

python scripts/fit_models/usefulness_model.py CORPORA

It reads the model of roles, so run citance_model.py first.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from paper_sets import split
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

import nutgraf
from nutgraf.analysis.scholarly.usefulness import usefulness_cues
from nutgraf.core.checksum import checksum

CHANCE_OF_LABEL = {"2": 1, "1": 0.3, "0": 0}  # a reader takes some doubtful ones, but not most
FEWEST_PAPERS = 8  # a word must be used of so many, or it stands for a subject
# A smaller scale shrinks a weight more. Words carry over least to other fields.
NUMBER_SCALE = 2.0
PATTERN_SCALE = 0.4
WORD_SCALE = 0.2
STRENGTH = 0.6
LEAST_WEIGHT = 0.01  # a smaller one is left out of the file


class Example(NamedTuple):
    paper: str
    cues: dict
    features: set
    label: str


def read_labels():
    """For each paper, the label of each sentence by its checksum."""
    labels = {}
    for line in Path(__file__).with_name("usefulness_labels.tsv").read_text().splitlines():
        paper, listed = line.split("\t")
        labels[paper] = dict(item.split(":") for item in listed.split())
    return labels


def labelled(papers):
    labels = read_labels()
    for paper in papers:
        if paper.id not in labels:
            continue
        analysis = nutgraf.analyze(paper)
        reception = analysis.reception
        cues = usefulness_cues(analysis, reception)
        for row in np.flatnonzero(reception.cites):
            label = labels[paper.id].pop(checksum(analysis.sentences.text(row), 8), None)
            if label:
                own_cues = {name: values[row] for name, values in cues.items()}
                yield Example(paper.id, own_cues, set(reception.features[row]), label)


def feature_scales(examples):
    used = {(example.paper, name) for example in examples for name in example.features}
    papers = Counter(name for _, name in used)
    return {
        name: PATTERN_SCALE if name.startswith(("cue:", "form:")) else WORD_SCALE
        for name in sorted(papers)
        if papers[name] >= FEWEST_PAPERS
    }


def fit(examples):
    """The bias, the weights of the cues and those of the features."""
    scales = feature_scales(examples)
    cue_names = list(examples[0].cues)
    scale = np.array([NUMBER_SCALE] * len(cue_names) + list(scales.values()))
    numbers = [list(example.cues.values()) for example in examples]
    wording = [[name in example.features for name in scales] for example in examples]
    rows = scale * np.c_[numbers, wording]
    target = np.array([CHANCE_OF_LABEL[example.label] for example in examples])
    # Each example stands twice, as useful and as not, weighted by its chance.
    model = LogisticRegression(C=STRENGTH, max_iter=500)
    model.fit(np.r_[rows, rows], np.repeat([1, 0], len(rows)), np.r_[target, 1 - target])
    weights = (scale * model.coef_[0]).tolist()
    cues = dict(zip(cue_names, weights, strict=False))
    features = dict(zip(scales, weights[len(cues) :], strict=True))
    return model.intercept_[0], cues, features


def cross_validated(examples):
    logits = np.zeros(len(examples))
    papers = [example.paper for example in examples]
    for train, test in GroupKFold(10).split(papers, groups=papers):
        bias, cues, features = fit([examples[index] for index in train])
        for index in test:
            example = examples[index]
            logits[index] = bias + sum(cues[name] * example.cues[name] for name in cues)
            logits[index] += sum(features.get(name, 0) for name in example.features)
    return logits


def main(folder):
    examples = list(labelled(split(folder).tuning))
    is_useful = [example.label == "2" for example in examples]
    by_worth = roc_auc_score(is_useful, [example.cues["worth"] for example in examples])
    by_model = roc_auc_score(is_useful, cross_validated(examples))
    print(f"{len(examples)} citances: AUC {by_model:.2f}, against {by_worth:.2f} for worth alone")
    bias, cues, features = fit(examples)
    telling = {name: [weight] for name, weight in features.items() if abs(weight) >= LEAST_WEIGHT}
    save("usefulness", bias, cues, ["any"], telling)


if __name__ == "__main__":
    main(sys.argv[1])
