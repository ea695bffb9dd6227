"""Fit the models of a paper's problem, method and result, and print cross-validated scores.

python scripts/fit_models/own_role_models.py CORPORA
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from paper_sets import review_mix, split
from scipy.special import expit
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

import nutgraf
from nutgraf.analysis.scholarly.own_roles import OWN_ROLES, SURE, own_role_cues
from nutgraf.core.checksum import checksum

FEWEST_PAPERS = 15  # a word must occur in so many, or it stands for a subject and not for a role
WORD_SCALE = 0.3  # words are shrunk more than cues, which carry over to other fields
STRENGTH = 1.5
LEAST_WEIGHT = 0.1  # a word with a smaller one is left out of the file
SAMPLED = "01"  # the first digits of the checksums of an eighth of the sentences


class Example(NamedTuple):
    paper: str
    cues: dict
    stems: set
    label: str


def labelled(folder):
    mix, other_plos = review_mix(folder)
    papers = {paper.id: paper for paper in [*mix, *other_plos, *split(folder).tuning]}
    for line in Path(__file__).with_name("own_role_labels.tsv").read_text().splitlines():
        kind, name, listed = line.split("\t")
        labels = dict(item.split(":") for item in listed.split())
        document = papers[name].documents[0]
        if kind == "abstract":  # a PLOS paper's reference summary
            document = nutgraf.Document(name, papers[name].references[0], document.title)
        analysis = nutgraf.analyze(document, citances=())
        cues = own_role_cues(analysis, analysis.position, analysis.centrality, analysis.paper_parts)
        tokens = analysis.tokens
        for row in range(len(analysis.sentences)):
            key = checksum(analysis.sentences.text(row), 8)
            # The likeliest sentences were labelled. A sample of the rest stands for the many that
            # state nothing, and is marked "?".
            is_sampled = not cues["abstract"][row] and key[0] in SAMPLED
            label = labels.pop(key, "?" if is_sampled else None)
            if label:
                own_cues = {cue: values[row] for cue, values in cues.items()}
                stems = {tokens.stems[stem] for stem in tokens.stem[tokens.text == row]}
                yield Example(name, own_cues, stems, label)


def common_words(examples):
    used = {(example.paper, stem) for example in examples for stem in example.stems}
    holders = Counter(stem for _, stem in used if stem.isalpha())
    return sorted(stem for stem, count in holders.items() if count >= FEWEST_PAPERS)


def targets_of(role, examples):
    """A passable sentence counts as half a good one."""
    worth = {role[0].upper(): 1, role[0]: 0.5}
    return [worth.get(example.label, 0) for example in examples]


def fit(rows, target):
    """Each example stands twice, as having the role and as not, weighted by its target."""
    model = LogisticRegression(C=STRENGTH, max_iter=500)
    return model.fit(np.r_[rows, rows], np.repeat([1, 0], len(rows)), np.r_[target, 1 - target])


def cross_validated(rows, target, papers):
    scores = np.zeros(len(target))
    for train, test in GroupKFold(10).split(rows, groups=papers):
        scores[test] = fit(rows[train], target[train]).decision_function(rows[test])
    return scores


def report(targets, scores, papers):
    likeliest = scores.argmax(axis=0)
    for number, role in enumerate(OWN_ROLES):
        target = targets[number]
        score = scores[number]
        with_role = [papers == paper for paper in set(papers[target > 0])]
        best = np.array([target[own][score[own].argmax()] for own in with_role])
        good = np.mean(best == 1)
        passable = np.mean(best > 0)
        print(f"{role}: a paper's best is good in {good:.0%}, at least passable in {passable:.0%}")
        headed = (likeliest == number) & (expit(score) >= SURE[number])
        print(f"{role}: under its heading, {(target[headed] > 0).sum()} of {headed.sum()}")
    right = (likeliest == targets.argmax(axis=0))[targets.any(axis=0)]
    print(f"The role is right for {right.mean():.0%} of the {len(right)} that have one")


def main(folder):
    examples = list(labelled(folder))
    cue_names = list(examples[0].cues)
    words = common_words(examples)
    cues = [list(example.cues.values()) for example in examples]
    has_word = np.array([[word in example.stems for word in words] for example in examples])
    rows = np.c_[cues, WORD_SCALE * has_word]
    papers = np.array([example.paper for example in examples])
    targets = np.array([targets_of(role, examples) for role in OWN_ROLES])
    report(targets, np.array([cross_validated(rows, target, papers) for target in targets]), papers)

    for role, target in zip(OWN_ROLES, targets, strict=True):
        model = fit(rows, target)
        weights = model.coef_[0].tolist()
        of_cues = dict(zip(cue_names, weights, strict=False))
        of_words = zip(words, weights[len(cue_names) :], strict=True)
        telling = {word: [WORD_SCALE * w] for word, w in of_words if abs(w) > LEAST_WEIGHT}
        save(role, model.intercept_[0], of_cues, ["any"], telling)


if __name__ == "__main__":
    main(sys.argv[1])
