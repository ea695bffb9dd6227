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
from typing import NamedTuple

import numpy as np
from shipping import save
from sklearn.linear_model import LogisticRegression

import nutgraf
from nutgraf.core.checksum import checksum

FOLDS = 5
CHECKSUM_DIGITS = 8  # by which plain_titles.tsv names an item
# A report of an event is an early one within these days of the start of the event's day.
DAYS_BEFORE = 1  # since time zones differ
DAYS_AFTER = 2.5
# Each story is learned from again with few items and no times of day, as a folder of files has.
THINNED_ITEMS = 12
THINNED_IMPORTANCE = 0.3
# A large story counts for more than a small one, but not in proportion.
USUAL_LINES = 50  # in a story where each counts as 1
SIZE_DISCOUNT = 0.7  # at 1, all stories would count alike
# The pairs of one story together count as so many, or as fewer if it has few.
STORY_PAIRS = 200
FEW_PAIRS = 50
OUTCOME_CUES = """articles_later articles_around strongest_later_echo late other_outlets_echo
    echo_just_before like_later burst like_story figure colon quotation no_headline explainer
    forecast feature label""".split()


class Examples(NamedTuple):
    """Those of one story. Each array has an entry for each line, or for each pair of lines."""

    cues: dict[str, np.ndarray]
    wanted: np.ndarray
    importance: np.ndarray


def read_plain_reports():
    """The checksums of the ids of the items whose title is a plain report."""
    checksums = set()
    for line in Path(__file__).with_name("plain_titles.tsv").read_text().splitlines():
        _story, *items = line.split()
        checksums.update(items)
    return checksums


class Story:
    def __init__(self, documents, record, plain_reports, importance):
        analysis = nutgraf.analyze(documents, language=record["language"], genre="running-story")
        self.developments = analysis.developments
        self.importance = importance
        lines = self.developments.lines
        ids = [documents[source].id for source in lines.sources]
        is_plain = np.array([checksum(id, CHECKSUM_DIGITS) in plain_reports for id in ids])

        # These arrays are lines by events.
        events = record["events"]
        tells = np.array([[id in event["titles"] for event in events] for id in ids])
        days = [datetime.date.fromisoformat(event["day"]).toordinal() for event in events]
        age = lines.moments[:, None] - np.array(days)
        self.tells_early = tells & (age > -DAYS_BEFORE) & (age < DAYS_AFTER)

        self.is_event = self.tells_early.any(axis=1) & is_plain
        self.is_outcome = tells[:, record["outcome"]] & is_plain

    def line_examples(self, wanted):
        importance = self.importance * (USUAL_LINES / len(wanted)) ** SIZE_DISCOUNT
        return Examples(self.developments.cues, wanted, np.full(len(wanted), importance))

    def pair_examples(self):
        lines = np.flatnonzero(self.tells_early.any(axis=1))
        cues = self.developments.pair_cues(lines, lines)
        first, second = np.triu_indices(len(lines), 1)
        both_tell = self.tells_early[lines[first]] & self.tells_early[lines[second]]
        pairs = len(first)
        importance = self.importance * STORY_PAIRS / max(FEW_PAIRS, pairs)
        return Examples(
            cues={name: cue[first, second] for name, cue in cues.items()},
            wanted=both_tell.any(axis=1),
            importance=np.full(pairs, importance),
        )


def versions_of(cluster, record, plain_reports):
    """The whole story, and a thinned one."""
    documents = list(cluster.documents)
    sample = random.Random(cluster.id).sample(documents, THINNED_ITEMS)
    thinned = [
        dataclasses.replace(document, published=None)
        for document in documents
        if document in sample
    ]
    return [
        Story(documents, record, plain_reports, importance=1),
        Story(thinned, record, plain_reports, importance=THINNED_IMPORTANCE),
    ]


def fit_and_save(name, stories, cue_names=None):
    """`stories` has the `Examples` of each."""
    cue_names = cue_names or list(stories[0].cues)
    inputs = np.vstack(
        [np.column_stack([story.cues[cue] for cue in cue_names]) for story in stories]
    )
    wanted = np.concatenate([story.wanted for story in stories])
    importance = np.concatenate([story.importance for story in stories])
    mean = inputs.mean(axis=0)
    spread = inputs.std(axis=0)
    model = LogisticRegression(C=0.1, max_iter=1000)
    model.fit((inputs - mean) / spread, wanted, sample_weight=importance)
    weights = model.coef_[0] / spread
    bias = model.intercept_[0] - weights @ mean
    save(name, bias, dict(zip(cue_names, weights, strict=True)))


def fit_all(labelled):
    stories = [story for _, versions in labelled for story in versions]
    events = [story.line_examples(story.is_event) for story in stories]
    fit_and_save("timeline-event", events)
    outcomes = [story.line_examples(story.is_outcome) for story in stories]
    fit_and_save("timeline-outcome", outcomes, OUTCOME_CUES)
    pairs = [story.pair_examples() for story in stories]
    fit_and_save("timeline-pairs", pairs)


def labelled_stories(folder):
    """Each cluster, with the versions of it that are learned from."""
    path = Path(folder, "running.jsonl.gz")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    plain_reports = read_plain_reports()
    return [
        (cluster, versions_of(cluster, record, plain_reports))
        for cluster, record in zip(nutgraf.read_clusters(path), records, strict=True)
    ]


def held_out_summaries(labelled):
    """Each from models that were fitted without its story."""
    summaries = []
    for fold in range(FOLDS):
        fit_all([story for number, story in enumerate(labelled) if number % FOLDS != fold])
        for cluster, _ in labelled[fold::FOLDS]:
            summaries.append(nutgraf.summarize(cluster))
    return summaries


def main(folder, output=None):
    labelled = labelled_stories(folder)
    if output:
        lines = [json.dumps(summary.to_dict()) + "\n" for summary in held_out_summaries(labelled)]
        Path(output).write_text("".join(lines), encoding="utf-8")
    fit_all(labelled)


if __name__ == "__main__":
    main(*sys.argv[1:])
