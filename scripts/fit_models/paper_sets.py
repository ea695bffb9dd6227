"""Which papers and citances may be tuned on, and which are set aside. A seed decides."""

import dataclasses
import random
from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.core.checksum import checksum

SEED = 16
SAMPLED_CITANCES = 100  # set aside from all papers
PAPERS_OF_EACH_CORPUS = 10  # set aside whole
CITANCES_ASIDE = 750  # further papers are added up to this, to hold about 20 limits
PAPERS_READ = 30  # as many as one reader gets through
MIXED_PAPERS = 30  # of each corpus
# These are also among the sample files on which the readers were developed.
SEEN = ("A00-1031", "C00-2123", "C02-1025")


class Sets(NamedTuple):
    reading: list
    """Papers of ScisummNet that no model of sentences was fitted to, for the blind reading."""
    tuning: list
    """The papers that are not set aside, less any citance whose text is."""


def key(citance):
    """Names a citance without giving its text."""
    return checksum(" ".join(citance.text.split()), 8)


def pairs(papers):
    """Each paper with each of its distinct citances."""
    distinct = {(p.id, key(citance)): (p, citance) for p in papers for citance in p.citances}
    return list(distinct.values())


def read(folder, name):
    return list(nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz")))


def split(folder):
    chance = random.Random(SEED)
    clscisumm = read(folder, "clscisumm")
    scisummnet = read(folder, "scisummnet")
    sample = chance.sample(pairs(clscisumm + scisummnet), SAMPLED_CITANCES)
    aside = {}
    for corpus in (clscisumm, scisummnet):
        unseen = [paper for paper in corpus if paper.id not in SEEN]
        aside |= {paper.id: paper for paper in chance.sample(unseen, PAPERS_OF_EACH_CORPUS)}
    unseen = [paper for paper in scisummnet if paper.id not in SEEN]
    for paper in chance.sample(unseen, len(unseen)):
        if len(pairs(aside.values())) < CITANCES_ASIDE:
            aside.setdefault(paper.id, paper)

    hidden = {key(citance) for _, citance in sample + pairs(aside.values())}
    tuning = []
    for paper in clscisumm + scisummnet:
        if paper.id not in aside:
            kept = tuple(citance for citance in paper.citances if key(citance) not in hidden)
            tuning.append(dataclasses.replace(paper, citances=kept))
    reading = [paper for paper in scisummnet if paper.id in aside]
    return Sets(reading[:PAPERS_READ], tuning)


def review_mix(folder):
    """Some PLOS papers and as many of CL-SciSumm, shuffled, and the other PLOS papers."""
    chance = random.Random(SEED)
    plos = read(folder, "plos")
    mix = chance.sample(plos, MIXED_PAPERS) + chance.sample(read(folder, "clscisumm"), MIXED_PAPERS)
    return chance.sample(mix, len(mix)), [paper for paper in plos if paper not in mix]
