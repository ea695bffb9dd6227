"""Which papers the models of sentences may be fitted to, and which are kept for a blind reading.

python scripts/fit_models/paper_sets.py CORPORA > reading.jsonl

That writes the papers of the reading as a cluster file.
"""

import dataclasses
import gzip
import json
import sys
from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.core.checksum import checksum

HERE = Path(__file__).parent
KEY_DIGITS = 8  # enough to tell apart the sentences of one paper


class Sets(NamedTuple):
    reading: list
    """Papers of ScisummNet that were drawn at random for the blind reading."""
    tuning: list
    """The other papers, less any citance whose text is also one of those papers'."""


def key(text):
    """Names a sentence without giving its text."""
    return checksum(text, KEY_DIGITS)


def citance_key(citance):
    return key(" ".join(citance.text.split()))


def parse_labels(listed):
    """The label of each sentence, by its key."""
    return dict(item.split(":") for item in listed.split())


def read_labels(name):
    """For each paper, its sentences' labels."""
    labels = {}
    for line in (HERE / name).read_text().splitlines():
        paper, listed = line.split("\t")
        labels[paper] = parse_labels(listed)
    return labels


def read(folder, name):
    return list(nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz")))


def reading_ids():
    return set((HERE / "reading_papers.txt").read_text().split())


def split(folder):
    aside = reading_ids()
    papers = read(folder, "clscisumm") + read(folder, "scisummnet")
    reading = [paper for paper in papers if paper.id in aside]
    hidden = {citance_key(citance) for paper in reading for citance in paper.citances}
    tuning = []
    for paper in papers:
        if paper.id not in aside:
            kept = [citance for citance in paper.citances if citance_key(citance) not in hidden]
            tuning.append(dataclasses.replace(paper, citances=tuple(kept)))
    return Sets(reading, tuning)


def main(folder):
    aside = reading_ids()
    with gzip.open(Path(folder, "scisummnet.jsonl.gz"), "rt", encoding="utf-8") as lines:
        for line in lines:
            if json.loads(line)["id"] in aside:
                sys.stdout.write(line)


if __name__ == "__main__":
    main(sys.argv[1])
