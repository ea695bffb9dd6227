"""Fit the models of a paper's problem, method and result, and print cross-validated scores.

python scripts/fit_models/own_role_models.py CORPORA
"""

import sys
from collections import Counter
from typing import NamedTuple

import numpy as np
from paper_sets import HERE, key, parse_labels, read, split
from scipy.special import expit
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

import nutgraf
from nutgraf.analysis.scholarly.own_roles import OWN_ROLES, SURE, own_role_cues

FEWEST_PAPERS = 15  # a word must occur in so many, or it stands for a subject and not for a role
WORD_SCALE = 0.3  # words are shrunk more than cues, which carry over to other fields
STRENGTH = 1.5  # scikit-learn's C
LEAST_WEIGHT = 0.1  # a word with a smaller one is left out of the file
SAMPLED = ("0", "1")  # the first digits of the keys of an eighth of the sentences
GOOD = 1
PASSABLE = 0.5
FOLDS = 10


class Example(NamedTuple):
    paper: str
    cues: dict
    stems: set
    label: str


def labelled(folder):
    papers = {paper.id: paper for paper in read(folder, "plos") + split(folder).tuning}
    for line in (HERE / "own_role_labels.tsv").read_text().splitlines():
        kind, name, listed = line.split("\t")
        if name not in papers:  # it is kept for the blind reading
            continue
        paper = papers[name]
        document = paper.documents[0]
        if kind == "abstract":  # a PLOS paper's reference summary
            document = nutgraf.Document(name, paper.references[0], document.title)
        yield from examples_of(name, document, parse_labels(listed))


def examples_of(name, document, unused):
    """The likeliest sentences were labelled. A sample of the rest stands for the many that state
    nothing."""
    analysis = nutgraf.analyze(document, citances=())
    cues = own_role_cues(analysis, analysis.position, analysis.centrality, analysis.paper_parts)
    tokens = analysis.tokens
    for row in range(len(analysis.sentences)):
        sentence = key(analysis.sentences.text(row))
        label = unused.pop(sentence, None)
        is_sampled = sentence.startswith(SAMPLED) and not cues["abstract"][row]
        if label or is_sampled:
            yield Example(
                paper=name,
                cues={cue: values[row] for cue, values in cues.items()},
                stems={tokens.stems[stem] for stem in tokens.stem[tokens.text == row]},
                label=label or "-",
            )


def common_words(examples):
    used = {(example.paper, stem) for example in examples for stem in example.stems}
    holders = Counter(stem for _, stem in used if stem.isalpha())
    return sorted(stem for stem, count in holders.items() if count >= FEWEST_PAPERS)


def rows_of(examples, words):
    cues = [list(example.cues.values()) for example in examples]
    has_word = [[word in example.stems for word in words] for example in examples]
    return np.hstack([cues, WORD_SCALE * np.array(has_word)])


def target_of(role, examples):
    letter = role[0]
    worth = {letter.upper(): GOOD, letter: PASSABLE}
    return [worth.get(example.label, 0) for example in examples]


def fit(rows, target):
    """Each example stands twice, as having the role and as not, weighted by its target."""
    model = LogisticRegression(C=STRENGTH, max_iter=500)
    model.fit(
        np.vstack([rows, rows]),
        np.repeat([1, 0], len(rows)),
        sample_weight=np.concatenate([target, 1 - target]),
    )
    return model


def cross_validated(rows, target, papers):
    scores = np.zeros(len(target))
    for train, test in GroupKFold(FOLDS).split(rows, groups=papers):
        model = fit(rows[train], target[train])
        scores[test] = model.decision_function(rows[test])
    return scores


def report_first_choices(role, target, scores, papers):
    chosen = []
    for paper in set(papers[target > 0]):
        is_own = papers == paper
        chosen.append(target[is_own][scores[is_own].argmax()])
    good = np.mean(np.equal(chosen, GOOD))
    passable = np.mean(np.greater_equal(chosen, PASSABLE))
    print(f"{role}: a paper's best is good in {good:.0%}, at least passable in {passable:.0%}")


def report(targets, scores, papers):
    """`targets` and `scores` are roles by examples."""
    likeliest = scores.argmax(axis=0)
    for number, role in enumerate(OWN_ROLES):
        report_first_choices(role, targets[number], scores[number], papers)
        is_headed = (likeliest == number) & (expit(scores[number]) >= SURE[number])
        right = np.count_nonzero(targets[number][is_headed])
        print(f"{role}: under its heading, {right} of {is_headed.sum()}")
    has_a_role = targets.any(axis=0)
    is_right = likeliest == targets.argmax(axis=0)
    share = is_right[has_a_role].mean()
    print(f"The role is right for {share:.0%} of the {has_a_role.sum()} that have one")


def ship(role, model, cue_names, words):
    of_cues, of_words = np.split(model.coef_[0], [len(cue_names)])
    telling = {}
    for word, weight in zip(words, of_words, strict=True):
        if abs(weight) > LEAST_WEIGHT:
            telling[word] = [WORD_SCALE * weight]
    cues = dict(zip(cue_names, of_cues, strict=True))
    save(role, model.intercept_[0], cues, slots=["any"], words=telling)


def main(folder):
    examples = list(labelled(folder))
    words = common_words(examples)
    rows = rows_of(examples, words)
    papers = np.array([example.paper for example in examples])
    targets = np.array([target_of(role, examples) for role in OWN_ROLES])
    scores = np.array([cross_validated(rows, target, papers) for target in targets])
    report(targets, scores, papers)
    for role, target in zip(OWN_ROLES, targets, strict=True):
        ship(role, fit(rows, target), list(examples[0].cues), words)


if __name__ == "__main__":
    main(sys.argv[1])
