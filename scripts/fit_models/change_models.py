"""Fit the two models that judge whether a pair of sentences clash. See README.md here.

Usage: change_models.py FOLDER_OF_CORPORA
"""

import datetime
import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from shipping import save
from sklearn.linear_model import LogisticRegression

import nutgraf
from nutgraf.core.checksum import checksum
from nutgraf.stories.changes import least_logit
from nutgraf.stories.clashes import Clash, Clashes
from nutgraf.stories.statements import statements_of
from nutgraf.text.languages import get_language

CORPORA = ["tac2009", "duc2007", "duc2001", "duc2007-update"]
HERE, ENGLISH, FOLDS = Path(__file__).parent / "changes", get_language("en"), 5
WEIGHTS = {"real": 1.0, "unlabelled": 0.08, "written": 1.0, "spliced": 0.6, "altered": 0.15}
MONDAY, TUESDAY = datetime.date(2031, 3, 3), datetime.date(2031, 3, 4)


class Example(NamedTuple):
    clash: Clash
    origin: str
    group: int
    label: str


def clashes(earlier, later):
    known = statements_of(nutgraf.Document("a", earlier, date=MONDAY), ENGLISH, known=True)
    new = statements_of(nutgraf.Document("b", later, date=TUESDAY), ENGLISH)
    return Clashes([*known, *new], ENGLISH)


def real(clusters):
    """The labelled pairs are those that early models scored highest. The rest seldom clash."""
    listed = json.loads((HERE / "labels.json").read_text())
    labels = {key: label for label, keys in listed.items() for key in keys}
    for number, cluster in enumerate(clusters):
        statements = [s for d in cluster.documents for s in statements_of(d, ENGLISH)]
        for clash in Clashes(statements, ENGLISH):
            key = checksum(f"{clash.earlier.text}\n{clash.later.text}", 10)
            origin = "real" if key in labels else "unlabelled"
            yield Example(clash, origin, number, labels.get(key, "neither"))


def written(stories):
    for number, story in enumerate(stories):
        labels = {(story["earlier"][i], story["later"][j]): kind for i, j, kind in story["changed"]}
        for clash in clashes(" ".join(story["earlier"]), " ".join(story["later"])):
            label = labels.get((clash.earlier.text, clash.later.text), "neither")
            yield Example(clash, "written", number, label)


def edits(old, new, articles, chance):
    """The clashes when one sentence takes the place of another in a real article."""
    sentences = [s.text for s in statements_of(chance.choice(articles), ENGLISH)][:25]
    place = chance.randrange(len(sentences))
    versions = ("\n\n".join([*sentences[:place], text, *sentences[place:]]) for text in (old, new))
    return (c for c in clashes(*versions) if (c.earlier.text, c.later.text) == (old, new))


def spliced(stories, articles, chance):
    for number, story in enumerate(stories):
        changed = {j: (i, kind) for i, j, kind in story["changed"]}
        for j, new in enumerate(story["later"]):
            shared = [len(set(old.split()) & set(new.split())) for old in story["earlier"]]
            i, label = changed.get(j, (int(np.argmax(shared)), "neither"))
            for clash in edits(story["earlier"][i], new, articles, chance):
                yield Example(clash, "spliced", number, label)


def altered(articles, chance):
    """Real sentences with only a figure or a negation changed, and perhaps the weekday."""
    for number, article in enumerate(articles):
        sentences = [s.text for s in statements_of(article, ENGLISH)][:12]
        old = chance.choice(sentences)
        factor = chance.choice([2, 3, 5, 12, 45])
        for label, pattern, replacement in (
            ("figure", r"(?<= )\d{1,3}(?= [a-z]{4})", lambda m, f=factor: f"{int(m[0]) * f:,}"),
            ("reversal", r"(?<!n't) (?:has|had|was|were|will)(?= (?:be|\w+ed ))", r"\g<0> not"),
        ):
            new, count = re.subn(pattern, replacement, old, count=1)
            new = re.sub(r"(?:Mon|Tues|Wednes|Thurs|Fri)day", "Sunday", new)
            for clash in clashes("\n\n".join(sentences), new) if count else ():
                if clash.earlier.text == old:
                    yield Example(clash, "altered", number, label)


def fit(kind, examples):
    examples = [e for e in examples if e.clash.point.kind == kind and e.label in (kind, "neither")]
    names = list(examples[0].clash.point.cues)
    cues = np.array([[e.clash.point.cues[name] for name in names] for e in examples], dtype=float)
    centre, scale = cues.mean(axis=0), cues.std(axis=0).clip(0.15)
    inputs, wanted = (cues - centre) / scale, np.array([e.label == kind for e in examples])
    weights = np.array([WEIGHTS[e.origin] for e in examples])
    pairs = defaultdict(list)
    for index, (clash, origin, _, _) in enumerate(examples):
        pairs[origin, clash.earlier.text, clash.later.text].append(index)

    def fitted(rows):
        """A pair is labelled as a whole, so the point that scores best is taken as its cause."""
        scores, own = np.zeros(len(examples)), weights.copy()
        for _ in range(4):
            for points in (points for points in pairs.values() if wanted[points[0]]):
                best = scores[points] == scores[points].max()
                own[points] = weights[points] * best / best.sum()
            model = LogisticRegression(C=0.3, max_iter=1000)
            scores = model.fit(inputs[rows], wanted[rows], own[rows]).decision_function(inputs)
        return model

    fold, scores = np.array([e.group % FOLDS for e in examples]), np.zeros(len(examples))
    for number in range(FOLDS):
        scores[fold == number] = fitted(fold != number).decision_function(inputs[fold == number])
    sure = scores > [least_logit(example.clash) for example in examples]
    for origin in WEIGHTS:
        own = [points for key, points in pairs.items() if key[0] == origin]
        flagged = [wanted[points[0]] for points in own if sure[points].any()]
        print(f"{kind}, {origin}: {len(flagged)} flagged, {sum(flagged)} of them rightly")
    model = fitted(fold >= 0)
    factors = model.coef_[0] / scale
    save(kind, model.intercept_[0] - centre @ factors, dict(zip(names, factors, strict=True)))


if __name__ == "__main__":
    paths = (Path(sys.argv[1], f"{name}.jsonl.gz") for name in CORPORA)
    clusters = [cluster for path in paths for cluster in nutgraf.read_clusters(path)]
    articles = [document for cluster in clusters for document in cluster.documents]
    stories = [json.loads(line) for line in (HERE / "written.jsonl").read_bytes().splitlines()]
    chance = random.Random(0)
    examples = [
        *real(clusters),
        *written(stories),
        *spliced(stories, articles, chance),
        *altered(articles, chance),
    ]
    fit("figure", examples)
    fit("reversal", examples)
