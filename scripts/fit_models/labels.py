"""The model-labelled sentences of labels.tsv, found again in the corpora. See README.md here."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.core.checksum import checksum

CHECKSUM_DIGITS = 6  # by which the file names a sentence


class Label(NamedTuple):
    lean: str
    """What a reader needs first."""
    value: int
    """How much of the references it tells."""
    opens: int
    """How well it would open a brief."""


def labelled(folder):
    """For each labelled cluster, its Corpus and the labels of its rows."""
    for data_set, labels_of_cluster in read_labels().items():
        for cluster in nutgraf.read_clusters(Path(folder, f"{data_set}.jsonl.gz")):
            if labels := labels_of_cluster.get(cluster.id):
                corpus = nutgraf.Corpus(cluster)
                yield corpus, by_row(labels, corpus)


def read_labels():
    """By data set, then by cluster, then by the checksum of the sentence."""
    data_sets = defaultdict(dict)
    for line in Path(__file__).with_name("labels.tsv").read_text().splitlines():
        data_set, cluster_id, entries = line.split("\t")
        labels = {}
        for entry in entries.split():
            sentence, (lean, value, opens) = entry.split(":")
            labels[sentence] = Label(lean, int(value), int(opens))
        data_sets[data_set][cluster_id] = labels
    return data_sets


def by_row(labels, corpus):
    """A sentence that stands several times has its label at the first."""
    unplaced = dict(labels)
    placed = {}
    for row in range(len(corpus.lengths)):
        sentence = checksum(corpus.sentences.text(row), CHECKSUM_DIGITS)
        if sentence in unplaced:
            placed[row] = unplaced.pop(sentence)
    return placed
