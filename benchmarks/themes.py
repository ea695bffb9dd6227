"""A review's themes against labelled ones, and whether a reader can tell them by their labels.

    python benchmarks/themes.py score FIELDS
    python benchmarks/themes.py pack FIELDS FOLDER
    python benchmarks/themes.py tally FOLDER

FIELDS has a line for each set of papers in one field: `papers`, which are clusters with citances,
and `themes`, each with the ids of its `papers`. The reader gets FOLDER/pack.txt alone, and writes
FOLDER/answers.txt.
"""

import dataclasses
import gzip
import itertools
import json
import random
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import adjusted_rand_score

import nutgraf
from nutgraf.papers import themes
from nutgraf.papers.cross_citations import with_cross_citations
from nutgraf.papers.labels import Labeller
from nutgraf.papers.likeness import find_likeness
from nutgraf.text.languages import get_language

# The values of LEAST_COSINE and TIMES_THE_BACKGROUND that are tried.
CUTS = list(itertools.product((0.1, 0.13, 0.16), (0.85, 1.0, 1.15)))
ABSTRACT_WORDS = 110
RUBRIC = """\
Each set below has the labels of some themes, under letters, and then numbered research papers.
For each paper, pick the one theme of its set that it most likely stands under. Read each yourself.
Answer in answers.txt with a line for each paper, such as "7 C".
"""


def read_sets(path, *, with_citances):
    """For each set, its papers and the number of each one's theme."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    for record in records:
        papers = list(nutgraf.read_clusters(record["papers"]))
        if not with_citances:
            papers = [dataclasses.replace(paper, citances=()) for paper in papers]
        yield papers, numbered(papers, [theme["papers"] for theme in record["themes"]])


def numbered(papers, groups):
    """A paper that is in no group stands alone."""
    group_of = {name: number for number, names in enumerate(groups) for name in names}
    return [group_of.get(paper.id, len(groups) + place) for place, paper in enumerate(papers)]


def scores_by_cut(papers, labelled):
    papers, cited_by = with_cross_citations(papers)
    citations = [(index, other) for index, others in enumerate(cited_by) for other in others]
    likeness = find_likeness(papers, get_language("en"), None).between
    labeller = Labeller(papers, get_language("en"))
    for least, times in CUTS:
        with patch.multiple(themes, LEAST_COSINE=least, TIMES_THE_BACKGROUND=times):
            groups = themes.group_papers(likeness, citations, labeller.share_a_subject)
        names = [[papers[index].id for index in group] for group in groups]
        yield adjusted_rand_score(labelled, numbered(papers, names))


def shipped_score(papers, labelled):
    groups = [[paper.document.id for paper in theme.papers] for theme in nutgraf.review(papers)]
    return adjusted_rand_score(labelled, numbered(papers, groups))


def score(fields):
    for name, with_citances in [("With citances", True), ("Without", False)]:
        sets = list(read_sets(fields, with_citances=with_citances))
        table = np.array([list(scores_by_cut(*one)) for one in sets])
        held_out = [
            row[np.delete(table, number, axis=0).mean(axis=0).argmax()]
            for number, row in enumerate(table)
        ]
        shipped = [shipped_score(*one) for one in sets]
        print(f"{name}: {np.mean(held_out):.3f} leaving out a set, {np.mean(shipped):.3f} shipped")
        print("  by cut:", *(f"{mean:.3f}" for mean in table.mean(axis=0)))


def pack(fields, folder):
    """Half of the sets are reviewed with their citances, and half without."""
    chance = random.Random(0)
    with_them = [papers for papers, _ in read_sets(fields, with_citances=True)]
    without = [papers for papers, _ in read_sets(fields, with_citances=False)]
    lines = [RUBRIC]
    right = []
    for number, papers in enumerate(with_them[::2] + without[1::2], start=1):
        shared = [theme for theme in nutgraf.review(papers) if len(theme.papers) > 1]
        chance.shuffle(shared)
        lines.append(f"\n# Set {number}")
        asked = []
        for place, theme in enumerate(shared):
            letter = chr(ord("A") + place)
            lines.append(f"{letter}: {theme.label}")
            documents = [paper.document for paper in theme.papers]
            asked += [(letter, paper) for paper in documents if paper.title not in theme.label]
        chance.shuffle(asked)
        for letter, paper in asked:
            right.append(letter)
            abstract = " ".join(paper.text.split()[:ABSTRACT_WORDS])
            lines.append(f"{len(right)}. {paper.title}: {abstract}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "pack.txt").write_text("\n".join(lines).replace("\0", "") + "\n", "utf-8")
    Path(folder, "key.json").write_text(json.dumps(right))


def tally(folder):
    right = json.loads(Path(folder, "key.json").read_text())
    lines = Path(folder, "answers.txt").read_text().splitlines()
    answers = dict(line.split() for line in lines if line.strip())
    hits = sum(answers.get(str(number)) == letter for number, letter in enumerate(right, start=1))
    print(f"The reader picks the theme of {hits} of {len(right)} papers ({hits / len(right):.0%})")


if __name__ == "__main__":
    {"score": score, "pack": pack, "tally": tally}[sys.argv[1]](*sys.argv[2:])
