"""Fit the model of citances' roles and worth, and print its cross-validated scores.

python scripts/fit_models/citance_model.py CORPORA
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from paper_sets import key, split
from shipping import write
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import classification_report
from sklearn.model_selection import GroupKFold

import nutgraf
from nutgraf.analysis.scholarly import reception
from nutgraf.analysis.scholarly.counts import at_least
from nutgraf.analysis.scholarly.reception import role_chances
from nutgraf.analysis.scholarly.wording import features, first_author, own_citations
from nutgraf.text.languages import get_language

ROLES = {"d": "description", "u": "use", "c": "comparison", "l": "limit"}
RELYING = [1, 2]  # the places of a use and a comparison
LIMIT = 3
FEWEST_PAPERS = 8  # a word must be used of so many, or it stands for a subject and not for a role
WORD_SCALE = 0.45  # words are shrunk more than cues, which carry over to other fields
STRENGTH = 0.5
WORDS_FOR_LIMITS = 0.3  # and more still for limits, of which there are few examples
LIMIT_BIAS = 0.7  # limits are rare, and this makes their precision and recall about equal
WORTH_SHRINKAGE = 12
LEAST_WEIGHT = 0.03  # a feature with none as large is left out of the file


class Example(NamedTuple):
    paper: str
    text: str
    features: list
    role: int
    """Its place in ROLES."""
    worth: float
    drawn: str
    """ "r" at random, "c" for a cue word, or "w" if it was written."""


class Table(NamedTuple):
    """An entry an example, but for `scale`."""

    rows: object
    roles: np.ndarray
    worth: np.ndarray
    papers: np.ndarray
    scale: dict
    """For each feature, in the order of the columns."""


def example(paper, text, author, code):
    role, worth, drawn = code
    found = features(text, own_citations(text, author, None), get_language("en"))
    return Example(paper, text, found, list(ROLES).index(role), int(worth) / 2, drawn)


def labelled(papers):
    labels = {}
    for line in Path(__file__).with_name("citance_labels.tsv").read_text().splitlines():
        paper, listed = line.split("\t")
        labels[paper] = dict(item.split(":") for item in listed.split())
    for paper in papers:
        author = first_author(paper.documents[0], paper.citances)
        for citance in paper.citances:
            if code := labels.get(paper.id, {}).pop(key(citance), None):
                yield example(paper.id, " ".join(citance.text.split()), author, code)


def written():
    """Invented citances from other fields, in the same form. They are fitted to, never scored."""
    lines = Path(__file__).with_name("written_citances.txt").read_text().splitlines()
    for number, line in enumerate(lines):
        role, text = line.split(" ", 1)
        # They are few, so they count double. For limits, that lowers the scores on real citances.
        for _ in range(1 if role == "l" else 2):
            yield example(f"written {number}", text, None, f"{role}1w")


def tabled(examples):
    used = {(one.paper, name) for one in examples for name in one.features}
    scale = {
        name: 1.0 if name.startswith(("cue:", "form:")) else WORD_SCALE
        for name, count in Counter(name for _, name in used).items()
        if count >= FEWEST_PAPERS
    }
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        {name: scale[name] for name in one.features if name in scale} for one in examples
    )
    rows.indices = rows.indices.astype(np.int32)
    rows.indptr = rows.indptr.astype(np.int32)
    return Table(
        rows=rows,
        roles=np.array([one.role for one in examples]),
        worth=np.array([one.worth for one in examples]),
        papers=np.array([one.paper for one in examples]),
        scale={name: scale[name] for name in vectorizer.feature_names_},
    )


def fit(table, chosen):
    """The biases, and each feature's weights. The outputs are the first three roles against one
    another, the limit against all three, and the worth."""
    rows = table.rows[chosen]
    roles = table.roles[chosen]
    scale = np.array(list(table.scale.values()))
    limit = roles == LIMIT
    of_three = LogisticRegression(C=STRENGTH, max_iter=500).fit(rows[~limit], roles[~limit])
    shrunk = np.where(scale < 1, WORDS_FOR_LIMITS, 1)
    of_limit = LogisticRegression(C=STRENGTH, max_iter=500).fit(rows.multiply(shrunk), limit)
    of_worth = Ridge(alpha=WORTH_SHRINKAGE).fit(rows, table.worth[chosen])
    bias = np.r_[of_three.intercept_, of_limit.intercept_ + LIMIT_BIAS, of_worth.intercept_]
    weights = np.c_[of_three.coef_.T, of_limit.coef_[0] * shrunk, of_worth.coef_]
    return bias, dict(zip(table.scale, weights * scale[:, None], strict=True))


def models_by_paper(table):
    """For each paper, a model that was fitted without it."""
    models = {}
    for train, test in GroupKFold(10).split(table.rows, groups=table.papers):
        models |= dict.fromkeys(table.papers[test], fit(table, train))
    return models


def scores_of(one, model):
    bias, weights = model
    return bias + sum(weights[name] for name in one.features if name in weights)


def report_roles(examples, chances):
    roles = np.array([one.role for one in examples])
    guesses = chances.argmax(axis=1)
    at_random = np.array([one.drawn == "r" for one in examples])
    for name, kept in [("Drawn at random", at_random), ("And by cue words", slice(None))]:
        print(name)
        print(classification_report(roles[kept], guesses[kept], target_names=ROLES.values()))
    for number, name in enumerate(ROLES.values()):
        headed = (guesses == number) & (chances[:, number] >= reception.SURE[number])
        print(f"{name}: under its heading, {(roles[headed] == number).sum()} of {headed.sum()}")


def report_counts(examples, chances):
    """How often "at least so many use it or compare with it" is true of a paper's labelled ones."""
    papers = np.array([one.paper for one in examples])
    relies = np.isin([one.role for one in examples], RELYING)
    are_true = []
    for paper in set(papers):
        own = papers == paper
        if claimed := at_least(chances[own][:, RELYING].sum(axis=1)):
            are_true.append(claimed <= relies[own].sum())
    print(f"The least number that use it or compare is true in {sum(are_true)} of {len(are_true)}")


def report_criticism(papers, examples, models):
    limits = {(one.paper, one.text) for one in examples if one.role == LIMIT}
    criticized = {paper for paper, _ in limits}
    heard = []
    for paper in papers:
        if paper.id in criticized:
            with patch.object(reception, "_model", return_value=models[paper.id]):
                brief = nutgraf.summarize(paper, words=250)
            quoted = [brief.citances[s.citance] for s in brief.sentences if s.citance is not None]
            heard.append(any((paper.id, citance.text) in limits for citance in quoted))
    print(f"Of {len(heard)} papers with a real limit, {sum(heard)} briefs quote one")


def main(folder):
    papers = split(folder).tuning
    real = list(labelled(papers))
    table = tabled([*real, *written()])
    models = models_by_paper(table)
    scores = np.array([scores_of(one, models[one.paper]) for one in real])
    chances = np.array(list(map(role_chances, scores)))
    report_roles(real, chances)
    report_counts(real, chances)
    report_criticism(papers, real, models)
    correlation = np.corrcoef(scores[:, -1], [one.worth for one in real])[0, 1]
    print(f"Worth: correlation {correlation:.2f}")

    bias, weights = fit(table, slice(None))
    rounded = {name: own.round(3) for name, own in weights.items()}
    kept = {name: own.tolist() for name, own in rounded.items() if abs(own).max() >= LEAST_WEIGHT}
    write("citances", {"bias": bias.round(3).tolist(), "features": kept})


if __name__ == "__main__":
    main(sys.argv[1])
