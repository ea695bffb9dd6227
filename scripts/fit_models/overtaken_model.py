"""The model of which sentences a later article has overtaken.

Usage: overtaken_model.py FOLDER_OF_CORPORA FILE_OF_FACTS
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold, cross_val_predict

import nutgraf
from nutgraf.analysis.cues.overtaken import find_sequels, overtaken_cues

CORPORA = ("duc2001", "duc2003", "duc2007-update", "tac2009", "tac2010")
DEPTH = 5  # sentences of an article; further down, few stale ones were worth a label


def examples(cluster, stale_places):
    """The cues of the sentences that have a later article, and which are stale."""
    analysis = nutgraf.analyze(cluster)
    table = analysis.sentences
    days = analysis.times.days[table.source]
    rows = np.flatnonzero(table.body & (table.positions < DEPTH) & (days > 0) & (days < days.max()))
    cues = overtaken_cues(analysis, find_sequels(analysis, analysis.position), analysis.figures)

    def is_stale(sentence):
        return any(
            document == sentence.document and start < sentence.end and end > sentence.start
            for document, start, end in stale_places
        )

    wanted = np.array([is_stale(table.sentence(row)) for row in rows], dtype=bool)
    return {name: cue[rows] for name, cue in cues.items()}, wanted


def main(corpora, facts):
    with gzip.open(facts, "rt", encoding="utf-8") as lines:
        stale = {(row["corpus"], row["id"]): row["stale"] for row in map(json.loads, lines)}
    clusters = [
        examples(cluster, stale[name, cluster.id])
        for name in CORPORA
        for cluster in nutgraf.read_clusters(Path(corpora) / f"{name}.jsonl.gz")
        if (name, cluster.id) in stale
    ]
    inputs = np.vstack([np.column_stack(list(cues.values())) for cues, _ in clusters])
    wanted = np.concatenate([own for _, own in clusters])
    groups = np.concatenate([np.full(len(own), n) for n, (_, own) in enumerate(clusters)])
    model = LogisticRegression(C=3, max_iter=1000)
    scores = cross_val_predict(
        model, inputs, wanted, groups=groups, cv=GroupKFold(4), method="decision_function"
    )
    precision = average_precision_score(wanted, scores)
    print(f"Cross-validated average precision {precision:.0%}, by chance {wanted.mean():.0%}")
    model.fit(inputs, wanted)
    save("overtaken", model.intercept_[0], dict(zip(clusters[0][0], model.coef_[0], strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
