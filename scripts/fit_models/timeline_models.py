"""The models of a timeline: which lines report an event or the outcome, and which the same event.

Usage: timeline_models.py FOLDER_OF_CORPORA [CROSS_VALIDATED_SUMMARIES.jsonl]
"""

import dataclasses
import datetime
import gzip
import json
import random
import sys
from pathlib import Path

import numpy as np
from shipping import save
from sklearn.linear_model import LogisticRegression

import nutgraf
from nutgraf.core.checksum import checksum

FOLDS = 5
FRESH_DAYS = 2.5  # after the start of its day, within which a report of an event is an early one
# Each story is learned from again with few items and no times of day, as a folder of files has.
THINNED_ITEMS = 12
THINNED_WEIGHT = 0.3
OUTCOME_CUES = """articles_later articles_around strongest_later_echo late other_outlets_echo
    echo_just_before like_later burst like_story figure colon quotation no_headline explainer
    forecast feature label""".split()


def plain_reports():
    """The checksums of the ids of the items whose title is a plain report."""
    lines = Path(__file__).with_name("plain_titles.tsv").read_text().splitlines()
    return {mark for line in lines for mark in line.split()[1:]}


class Story:
    def __init__(self, documents, record, plain, weight):
        analysis = nutgraf.analyze(documents, language=record["language"], genre="running-story")
        self.developments = analysis.developments
        lines = self.developments.lines
        ids = [documents[source].id for source in lines.sources]
        events = record["events"]
        tells = np.array([[name in event["titles"] for event in events] for name in ids])
        days = [datetime.date.fromisoformat(event["day"]).toordinal() for event in events]
        age = lines.moments[:, None] - np.array(days)
        is_plain = np.array([checksum(name, 8) in plain for name in ids])
        self.tells_early = tells & (age > -1) & (age < FRESH_DAYS)
        self.is_event = self.tells_early.any(axis=1) & is_plain
        self.is_outcome = tells[:, record["outcome"]] & is_plain
        self.weight = weight

    def line_examples(self, wanted):
        # A large story counts for more than a small one, but not in proportion.
        weights = np.full(len(wanted), self.weight * (50 / len(wanted)) ** 0.7)
        return self.developments.cues, wanted, weights

    def pair_examples(self):
        lines = np.flatnonzero(self.tells_early.any(axis=1))
        first, second = np.triu_indices(len(lines), 1)
        cues = self.developments.pair_cues(lines, lines)
        wanted = (self.tells_early[lines[first]] & self.tells_early[lines[second]]).any(axis=1)
        weights = np.full(len(first), self.weight * 200 / max(50, len(first)))
        return {name: cue[first, second] for name, cue in cues.items()}, wanted, weights


def versions(cluster, record, plain):
    documents = list(cluster.documents)
    some = random.Random(cluster.id).sample(documents, THINNED_ITEMS)
    thinned = [dataclasses.replace(d, published=None) for d in documents if d in some]
    return [Story(documents, record, plain, 1), Story(thinned, record, plain, THINNED_WEIGHT)]


def fit(name, examples, names=None):
    cues, wanted, weights = zip(*examples, strict=True)
    names = names or list(cues[0])
    inputs = np.vstack([np.column_stack([own[name] for name in names]) for own in cues])
    mean = inputs.mean(axis=0)
    spread = inputs.std(axis=0)
    model = LogisticRegression(C=0.1, max_iter=1000)
    model.fit((inputs - mean) / spread, np.concatenate(wanted), np.concatenate(weights))
    slopes = model.coef_[0] / spread
    save(name, model.intercept_[0] - slopes @ mean, dict(zip(names, slopes, strict=True)))


def fit_all(stories):
    fit("timeline-event", [story.line_examples(story.is_event) for story in stories])
    outcomes = [story.line_examples(story.is_outcome) for story in stories]
    fit("timeline-outcome", outcomes, OUTCOME_CUES)
    fit("timeline-pairs", [story.pair_examples() for story in stories])


def labelled_stories(corpora):
    """Each cluster, with the versions of it that are learned from."""
    path = Path(corpora) / "running.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    plain = plain_reports()
    return [
        (cluster, versions(cluster, record, plain))
        for cluster, record in zip(nutgraf.read_clusters(path), records, strict=True)
    ]


def held_out_clusters(labelled):
    """Each cluster, while the shipped models are ones that were fitted without it."""
    for fold in range(FOLDS):
        training = [own for number, (_, own) in enumerate(labelled) if number % FOLDS != fold]
        fit_all([story for own in training for story in own])
        yield from (cluster for cluster, _ in labelled[fold::FOLDS])


def main(corpora, output=None):
    labelled = labelled_stories(corpora)
    if output:
        summaries = [nutgraf.summarize(cluster) for cluster in held_out_clusters(labelled)]
        lines = [json.dumps(summary.to_dict()) + "\n" for summary in summaries]
        Path(output).write_text("".join(lines), encoding="utf-8")
    fit_all([story for _, own in labelled for story in own])


if __name__ == "__main__":
    main(*sys.argv[1:])
