"""The model of which sentences a later article has overtaken.

Usage: overtaken_model.py FOLDER_OF_CORPORA FILE_OF_FACTS
"""

import gzip
import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold, cross_val_predict

import nutgraf
from nutgraf.analysis.cues.overtaken import find_sequels, overtaken_cues

DATA_SETS = ("duc2001", "duc2003", "duc2007-update", "tac2009", "tac2010")
DEPTH = 5  # sentences of an article; further down, few stale ones were worth a label
FOLDS = 4


class Example(NamedTuple):
    """One cluster. Each array has an entry for each early sentence that has a later article."""

    cues: dict[str, np.ndarray]
    is_stale: np.ndarray


def overlaps_any(sentence, places):
    return any(
        document == sentence.document and start < sentence.end and end > sentence.start
        for document, start, end in places
    )


def example_of(cluster, stale_places):
    analysis = nutgraf.analyze(cluster)
    table = analysis.sentences
    days = analysis.times.days[table.source]
    is_early = table.body & (table.positions < DEPTH)
    has_later_article = (days > 0) & (days < days.max())
    rows = np.flatnonzero(is_early & has_later_article)
    sequels = find_sequels(analysis, analysis.position)
    cues = overtaken_cues(analysis, sequels, analysis.figures)
    is_stale = [overlaps_any(table.sentence(row), stale_places) for row in rows]
    return Example(
        cues={name: cue[rows] for name, cue in cues.items()},
        is_stale=np.array(is_stale, dtype=bool),
    )


def read_stale_places(path):
    """By data set and cluster."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return {(record["corpus"], record["id"]): record["stale"] for record in records}


def read_examples(folder, facts):
    stale_places = read_stale_places(facts)
    examples = []
    for data_set in DATA_SETS:
        for cluster in nutgraf.read_clusters(Path(folder, f"{data_set}.jsonl.gz")):
            if (data_set, cluster.id) in stale_places:
                examples.append(example_of(cluster, stale_places[data_set, cluster.id]))
    return examples


def main(folder, facts):
    examples = read_examples(folder, facts)
    inputs = np.vstack([np.column_stack(list(example.cues.values())) for example in examples])
    is_stale = np.concatenate([example.is_stale for example in examples])
    sizes = [len(example.is_stale) for example in examples]
    cluster_of_row = np.repeat(np.arange(len(examples)), sizes)

    model = LogisticRegression(C=3, max_iter=1000)
    scores = cross_val_predict(
        model,
        inputs,
        is_stale,
        groups=cluster_of_row,
        cv=GroupKFold(FOLDS),
        method="decision_function",
    )
    precision = average_precision_score(is_stale, scores)
    print(f"Cross-validated average precision {precision:.0%}, by chance {is_stale.mean():.0%}")

    model.fit(inputs, is_stale)
    weights = dict(zip(examples[0].cues, model.coef_[0], strict=True))
    save("overtaken", model.intercept_[0], weights)


if __name__ == "__main__":
    main(*sys.argv[1:])
