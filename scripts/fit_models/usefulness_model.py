"""Fit the model of which citances tell a reader something, and print cross-validated scores.

python scripts/fit_models/usefulness_model.py CORPORA

It also scores whole briefs, each made with models that were fitted without its paper.
"""

import sys
from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch

import citance_model
import numpy as np
from citance_model import feature_rows, feature_scales, models_by_paper
from paper_sets import key, read_labels, split
from scipy import sparse
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import nutgraf
from nutgraf.analysis.scholarly import reception, usefulness
from nutgraf.models.linear import Linear

# How often blind readers took a citance with each label for useful.
CHANCE_OF_GRADE = {"2": 0.94, "1": 0.43, "0": 0.06}
CLEAR_POINT = 0.96
SLIGHT_POINT = 0.66
CLEAR_POINT_AGAIN = 0.75
SLIGHT_POINT_AGAIN = 0.3
CHANCE_OF_NO_POINT = {"=": 0.19, "-": 0.06}
# A smaller scale shrinks a weight more. Words carry over least to other fields.
CUE_SCALE = 2.0
PATTERN_SCALE = 0.3
WORD_SCALE = 0.15
STRENGTH = 0.6  # scikit-learn's C
TOLERANCE = 1e-8  # at the default, the solver stops early, and where depends on the processor
LEAST_WEIGHT = 0.01  # a smaller one is left out of the file
BRIEF_WORDS = 250


class Example(NamedTuple):
    paper: str
    cues: dict
    features: list
    chances: list
    """That it is useful, by each of its one or two labels."""


def chance_of_point(label, earlier=()):
    """`earlier` has the labels of the citances that stand above it in a brief."""
    if label in CHANCE_OF_NO_POINT:
        return CHANCE_OF_NO_POINT[label]
    if label.lower() in map(str.lower, earlier):
        return CLEAR_POINT_AGAIN if label.isupper() else SLIGHT_POINT_AGAIN
    return CLEAR_POINT if label.isupper() else SLIGHT_POINT


def role_models_for(sets):
    """For each paper, a model of roles that was not fitted to it."""
    examples = [*citance_model.labelled(sets.tuning), *citance_model.written()]
    of_all = citance_model.fit(examples)
    models = {paper.id: of_all for paper in sets.tuning + sets.reading}
    return models | models_by_paper(examples, citance_model.fit)


def labelled(papers, role_models):
    """A model is too sure of the citances that it was fitted to, so the cues come from another."""
    grades = read_labels("usefulness_labels.tsv")
    points = read_labels("point_labels.tsv")
    for paper in papers:
        unused = defaultdict(list)
        for sentence, label in grades.get(paper.id, {}).items():
            unused[sentence].append(CHANCE_OF_GRADE[label])
        for sentence, label in points.get(paper.id, {}).items():
            unused[sentence].append(chance_of_point(label))
        analysis = nutgraf.analyze(paper)
        with patch.object(reception, "_model", return_value=role_models[paper.id]):
            cues = usefulness.usefulness_cues(analysis, analysis.reception)
        for row in np.flatnonzero(analysis.reception.cites):
            chances = unused.pop(key(analysis.sentences.text(row)), None)
            if chances is None:
                continue
            yield Example(
                paper=paper.id,
                cues={name: values[row] for name, values in cues.items()},
                features=analysis.reception.features[row],
                chances=chances,
            )


def fit(examples):
    scales = feature_scales(examples, of_patterns=PATTERN_SCALE, of_words=WORD_SCALE)
    cue_names = list(examples[0].cues)
    cues = np.array([list(example.cues.values()) for example in examples])
    rows = sparse.hstack([CUE_SCALE * cues, feature_rows(examples, scales)])
    chances = np.array([np.mean(example.chances) for example in examples])
    # Two labels of one citance are worth more than one, but less than two citances.
    weights = np.sqrt([len(example.chances) for example in examples])

    # Each example stands twice, as useful and as not, weighted by its chance.
    model = LogisticRegression(C=STRENGTH, max_iter=1000, tol=TOLERANCE)
    model.fit(
        sparse.vstack([rows, rows]),
        np.repeat([1, 0], len(examples)),
        sample_weight=np.concatenate([weights * chances, weights * (1 - chances)]),
    )

    of_cues, of_features = np.split(model.coef_[0], [len(cue_names)])
    of_features = of_features * list(scales.values())
    telling = {}
    for name, weight in zip(scales, of_features, strict=True):
        if abs(weight) >= LEAST_WEIGHT:
            telling[name] = [weight]
    return Linear(
        bias=model.intercept_[0],
        cues=dict(zip(cue_names, CUE_SCALE * of_cues, strict=True)),
        slots=["any"],
        words=telling,
    )


def logit(example, model):
    return model.logits(example.cues) + model.word_weights(example.features).sum()


def report_ranking(examples, models):
    is_useful = [np.mean(example.chances) > SLIGHT_POINT for example in examples]
    worth = [example.cues["worth"] for example in examples]
    logits = [logit(example, models[example.paper]) for example in examples]
    by_worth = roc_auc_score(is_useful, worth)
    by_model = roc_auc_score(is_useful, logits)
    print(f"{len(examples)} citances: AUC {by_model:.2f}, against {by_worth:.2f} for worth alone")


def held_out_briefs(papers, role_models, models):
    """For each paper's id."""
    briefs = {}
    for paper in papers:
        with (
            patch.object(reception, "_model", return_value=role_models[paper.id]),
            patch.object(usefulness, "shipped", return_value=models[paper.id]),
        ):
            briefs[paper.id] = nutgraf.summarize(paper, words=BRIEF_WORDS)
    return briefs


def quoted_by(brief):
    return [sentence for sentence in brief.sentences if sentence.citance is not None]


def report_quoted(briefs):
    """Every likely citance has a label, so one with none is taken to tell nothing."""
    points = read_labels("point_labels.tsv")
    chances = []
    for paper, own_points in points.items():
        labels = [own_points.get(key(sentence.text), "-") for sentence in quoted_by(briefs[paper])]
        chances += [chance_of_point(label, labels[:place]) for place, label in enumerate(labels)]
    each = len(chances) / len(points)
    print(f"A brief quotes {each:.1f} citances, and {np.mean(chances):.0%} are useful")


def report_criticism(briefs, papers):
    limits = set()
    for example in citance_model.labelled(papers):
        if example.role == citance_model.LIMIT:
            limits.add((example.paper, example.text))
    criticized = {paper for paper, _ in limits}
    heard = 0
    for paper in criticized:
        brief = briefs[paper]
        texts = [brief.citances[sentence.citance].text for sentence in quoted_by(brief)]
        heard += any((paper, text) in limits for text in texts)
    print(f"Of {len(criticized)} papers with a real limit, {heard} briefs quote one")


def main(folder):
    sets = split(folder)
    papers = sets.tuning + sets.reading
    role_models = role_models_for(sets)
    examples = list(labelled(sets.tuning, role_models))
    of_all = fit(examples)
    save("usefulness", of_all.bias, of_all.cues, of_all.slots, of_all.words)

    models = {paper.id: of_all for paper in papers} | models_by_paper(examples, fit)
    report_ranking(examples, models)
    briefs = held_out_briefs(papers, role_models, models)
    report_quoted(briefs)
    report_criticism(briefs, papers)


if __name__ == "__main__":
    main(sys.argv[1])
