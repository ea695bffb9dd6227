"""Fit the model of citances' roles and worth, and print its cross-validated scores.

python scripts/fit_models/citance_model.py CORPORA
"""

import sys
from collections import Counter
from typing import NamedTuple

import numpy as np
from paper_sets import HERE, citance_key, read_labels, split
from shipping import write
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import classification_report
from sklearn.model_selection import GroupKFold

from nutgraf.analysis.scholarly.counts import at_least
from nutgraf.analysis.scholarly.reception import SURE, role_chances
from nutgraf.analysis.scholarly.wording import features, first_author, own_citations
from nutgraf.text.languages import get_language

ROLES = {"d": "description", "u": "use", "c": "comparison", "l": "limit"}
RELYING = [1, 2]  # the places of a use and a comparison
LIMIT = 3  # and of a limit
TOP_WORTH = 2  # of a label
FEWEST_PAPERS = 8  # a word must be used of so many, or it stands for a subject and not for a role
WORD_SCALE = 0.45  # words are shrunk more than cues, which carry over to other fields
WORDS_FOR_LIMITS = 0.3  # and more still for limits, of which there are few examples
STRENGTH = 0.5  # scikit-learn's C
WORTH_SHRINKAGE = 12  # and its alpha
LIMIT_BIAS = 0.7  # limits are rare, and this makes their precision and recall about equal
LEAST_WEIGHT = 0.03  # a feature with none as large is left out of the file
FOLDS = 10
DIGITS = 3  # of a weight in the file


class Example(NamedTuple):
    paper: str
    text: str
    features: list
    role: int
    """Its place in ROLES."""
    worth: float
    is_random: bool
    """Others were drawn for a cue word, or invented."""


class Model(NamedTuple):
    """Its outputs are the first three roles against one another, the limit against all three, and
    the worth."""

    bias: np.ndarray
    weights: dict
    """For each feature."""

    def scores(self, example):
        known = [self.weights[name] for name in example.features if name in self.weights]
        return self.bias + sum(known)


def features_of(text, author):
    own = own_citations(text, author, at=None)
    return features(text, own, get_language("en"))


def labelled(papers):
    labels = read_labels("citance_labels.tsv")
    for paper in papers:
        unused = labels.get(paper.id, {})
        author = first_author(paper.documents[0], paper.citances)
        for citance in paper.citances:
            label = unused.pop(citance_key(citance), None)
            if label is None:
                continue
            role, worth, drawn = label
            text = " ".join(citance.text.split())
            yield Example(
                paper=paper.id,
                text=text,
                features=features_of(text, author),
                role=list(ROLES).index(role),
                worth=int(worth) / TOP_WORTH,
                is_random=drawn == "r",
            )


def written():
    """Invented citances from other fields. They are fitted to, and never scored."""
    lines = (HERE / "written_citances.txt").read_text().splitlines()
    for number, line in enumerate(lines):
        role, text = line.split(" ", 1)
        example = Example(
            paper=f"written {number}",
            text=text,
            features=features_of(text, author=None),
            role=list(ROLES).index(role),
            worth=1 / TOP_WORTH,
            is_random=False,
        )
        yield example
        # They are few, so they count double. For limits, that lowers the scores on real citances.
        if example.role != LIMIT:
            yield example


def feature_scales(examples, *, of_patterns, of_words):
    """The features that many papers have, in order. A smaller scale shrinks a weight more."""
    used = {(example.paper, name) for example in examples for name in example.features}
    papers = Counter(name for _, name in used)
    scales = {}
    for name in sorted(papers):
        if papers[name] >= FEWEST_PAPERS:
            is_pattern = name.startswith(("cue:", "form:"))
            scales[name] = of_patterns if is_pattern else of_words
    return scales


def feature_rows(examples, scales):
    """A sparse matrix, with the columns in the order of `scales`."""
    vectorizer = DictVectorizer(sort=False).fit([scales])
    rows = vectorizer.transform(
        {name: scales[name] for name in example.features if name in scales} for example in examples
    )
    # scikit-learn's solvers take no wider indices.
    rows.indices = rows.indices.astype(np.int32)
    rows.indptr = rows.indptr.astype(np.int32)
    return rows


def fit(examples):
    scales = feature_scales(examples, of_patterns=1.0, of_words=WORD_SCALE)
    scale = np.array(list(scales.values()))
    rows = feature_rows(examples, scales)
    roles = np.array([example.role for example in examples])
    is_limit = roles == LIMIT

    of_three = LogisticRegression(C=STRENGTH, max_iter=500)
    of_three.fit(rows[~is_limit], roles[~is_limit])

    for_limits = np.where(scale == WORD_SCALE, WORDS_FOR_LIMITS, 1)
    of_limit = LogisticRegression(C=STRENGTH, max_iter=500)
    of_limit.fit(rows.multiply(for_limits), is_limit)

    of_worth = Ridge(alpha=WORTH_SHRINKAGE)
    of_worth.fit(rows, [example.worth for example in examples])

    bias = np.hstack([of_three.intercept_, of_limit.intercept_ + LIMIT_BIAS, of_worth.intercept_])
    weights = np.column_stack([*of_three.coef_, of_limit.coef_[0] * for_limits, of_worth.coef_])
    weights *= scale[:, None]
    return Model(bias, dict(zip(scales, weights, strict=True)))


def models_by_paper(examples, fit_to):
    """For each paper, a model that was fitted without it."""
    papers = [example.paper for example in examples]
    models = {}
    for train, test in GroupKFold(FOLDS).split(papers, groups=papers):
        model = fit_to([examples[index] for index in train])
        for index in test:
            models[papers[index]] = model
    return models


def report_roles(examples, chances):
    roles = np.array([example.role for example in examples])
    guesses = chances.argmax(axis=1)
    is_random = np.array([example.is_random for example in examples])
    print("Drawn at random")
    print(classification_report(roles[is_random], guesses[is_random], target_names=ROLES.values()))
    print("And by cue words")
    print(classification_report(roles, guesses, target_names=ROLES.values()))
    for number, name in enumerate(ROLES.values()):
        is_headed = (guesses == number) & (chances[:, number] >= SURE[number])
        right = np.sum(roles[is_headed] == number)
        print(f"{name}: under its heading, {right} of {is_headed.sum()}")


def report_counts(examples, chances):
    """How often "at least so many use it or compare with it" is true of a paper's labelled ones."""
    papers = np.array([example.paper for example in examples])
    relies = np.array([example.role in RELYING for example in examples])
    chance_of_relying = chances[:, RELYING].sum(axis=1)
    are_true = []
    for paper in set(papers):
        is_own = papers == paper
        claimed = at_least(chance_of_relying[is_own])
        if claimed:
            are_true.append(claimed <= relies[is_own].sum())
    print(f"The least number that use it or compare is true in {sum(are_true)} of {len(are_true)}")


def report_worth(examples, scores):
    worth = [example.worth for example in examples]
    correlation = np.corrcoef(scores[:, -1], worth)[0, 1]
    print(f"Worth: correlation {correlation:.2f}")


def ship(model):
    telling = {}
    for name, weights in model.weights.items():
        rounded = weights.round(DIGITS)
        if abs(rounded).max() >= LEAST_WEIGHT:
            telling[name] = rounded.tolist()
    write("citances", {"bias": model.bias.round(DIGITS).tolist(), "features": telling})


def main(folder):
    real = list(labelled(split(folder).tuning))
    examples = [*real, *written()]
    models = models_by_paper(examples, fit)
    scores = np.array([models[example.paper].scores(example) for example in real])
    chances = np.array([role_chances(row) for row in scores])
    report_roles(real, chances)
    report_counts(real, chances)
    report_worth(real, scores)
    ship(fit(examples))


if __name__ == "__main__":
    main(sys.argv[1])
