"""The model-labelled sentences of labels.tsv, found again in the corpora. See README.md here."""

from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.core.checksum import checksum


class Label(NamedTuple):
    lean: str
    value: int
    opens: int


def labelled(folder):
    """For each labelled cluster, its Corpus and the labels of its rows."""
    files = {}
    for line in Path(__file__).with_name("labels.tsv").read_text().splitlines():
        name, cluster, listed = line.split("\t")
        files.setdefault(name, {})[cluster] = dict(item.split(":") for item in listed.split())
    for name, clusters in files.items():
        for cluster in nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz")):
            if wanted := clusters.get(cluster.id):
                corpus = nutgraf.Corpus(cluster)
                rows = {}
                for row in range(len(corpus.lengths)):
                    if code := wanted.pop(checksum(corpus.sentences.text(row), 6), None):
                        rows[row] = Label(code[0], int(code[1]), int(code[2]))
                yield corpus, rows
