"""Fit the model of answers in news, and print how often a summary holds the right, current answer.

Usage: news_answer_model.py FOLDER_OF_CORPORA
"""

import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from answer_model import FOLDS, Example, fit_and_save, sentence_texts

import nutgraf
from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.cues.answers import answer_logits
from nutgraf.analysis.cues.news_answers import news_answer_cues

STYLES = ("brief", "passages")
WORDS = 100


class Question(NamedTuple):
    analysis: Analysis
    text: str
    answer: re.Pattern[str]


@cache
def analyses(path):
    """By the cluster's id."""
    return {cluster.id: nutgraf.analyze(cluster) for cluster in nutgraf.read_clusters(path)}


def read_questions(name, folder):
    questions = []
    for line in Path(__file__).with_name(f"news_questions_{name}.tsv").read_text().splitlines():
        data_set, cluster_id, text, answer = line.split("\t")
        analysis = analyses(Path(folder, f"{data_set}.jsonl.gz"))[cluster_id]
        questions.append(Question(analysis, text, re.compile(answer, re.IGNORECASE)))
    return questions


def example_of(question):
    analysis = question.analysis
    cues = news_answer_cues(analysis, question.text, answer_logits(analysis, question.text))
    has_answer = [bool(question.answer.search(text)) for text in sentence_texts(analysis)]
    return Example(analysis, cues, np.array(has_answer))


def fit(examples):
    fit_and_save(examples, name="news-answers", least_weight=None)


def hits_of(question):
    """For each style, whether its summary holds the answer."""
    hits = {}
    for style in STYLES:
        summary = nutgraf.summarize(
            question.analysis, query=question.text, style=style, words=WORDS
        )
        hits[style] = bool(question.answer.search(summary.text))
    return hits


def report(name, hits):
    shares = []
    for style in STYLES:
        share = np.mean([of_question[style] for of_question in hits])
        shares.append(f"{style} {share:.1%}")
    print(f"{name}: {', '.join(shares)}")


def main(folder):
    questions = read_questions("fitted", folder)
    examples = [example_of(question) for question in questions]
    # A cluster's questions stand together in the file, so each fold is one stretch of it.
    folds = np.arange(len(questions)) * FOLDS // len(questions)
    hits = []
    for fold in range(FOLDS):
        fit([examples[index] for index in np.flatnonzero(folds != fold)])
        hits += [hits_of(questions[index]) for index in np.flatnonzero(folds == fold)]
    fit(examples)
    report("Cross-validated", hits)
    report("Other questions", [hits_of(question) for question in read_questions("tested", folder)])


if __name__ == "__main__":
    main(sys.argv[1])
