"""Which papers and citances may be tuned on, and which are set aside. A seed decides."""

import dataclasses
import random
from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.core.checksum import checksum

SEED = 16
CORPORA = ("clscisumm", "scisummnet")
# These are also among the sample files on which the readers were developed.
SEEN = ("A00-1031", "C00-2123", "C02-1025")


class Sets(NamedTuple):
    sample: list
    """100 (paper, citance) pairs, drawn from all."""
    pool: list
    """Every such pair of some papers: enough of them to hold 20 limits, which are rare."""
    reading: list
    """Twenty of the pool's papers, for the blind reading."""
    tuning: list
    """The other papers, less any citance whose text is in the sample or the pool."""


def key(citance):
    """Names a citance without giving its text."""
    return checksum(" ".join(citance.text.split()), 8)


def pairs(papers):
    return list({(p.id, key(c)): (p, c) for p in papers for c in p.citances}.values())


def split(folder):
    chance = random.Random(SEED)
    corpora = [list(nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz"))) for name in CORPORA]
    papers = [paper for corpus in corpora for paper in corpus]
    sample = chance.sample(pairs(papers), 100)
    unseen = [[paper for paper in corpus if paper.id not in SEEN] for corpus in corpora]
    reading = [paper for corpus in unseen for paper in chance.sample(corpus, 10)]
    aside = {paper.id: paper for paper in reading}
    for paper in chance.sample(unseen[1], len(unseen[1])):
        if len(pairs(aside.values())) < 750:
            aside.setdefault(paper.id, paper)
    pool = pairs(aside.values())
    hidden = {key(citance) for _, citance in sample + pool}
    tuning = [
        dataclasses.replace(p, citances=tuple(c for c in p.citances if key(c) not in hidden))
        for p in papers
        if p.id not in aside
    ]
    return Sets(sample, pool, reading, tuning)


def review_mix(folder):
    """30 PLOS papers and 30 of CL-SciSumm, shuffled, and the other PLOS papers."""
    chance = random.Random(SEED)
    plos, acl = (
        list(nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz")))
        for name in ("plos", "clscisumm")
    )
    mix = chance.sample(plos, 30) + chance.sample(acl, 30)
    return chance.sample(mix, len(mix)), [paper for paper in plos if paper not in mix]
