"""Fit the model of answers in news, and print how often a summary holds the right, current answer.

Usage: news_answer_model.py FOLDER_OF_CORPORA
"""

import re
import sys
from functools import cache
from pathlib import Path

import numpy as np
from answer_model import fit_and_save

import nutgraf
from nutgraf.analysis.cues.answers import answer_logits
from nutgraf.analysis.cues.news_answers import news_answer_cues

FOLDS = 5


@cache
def analyses(corpus):
    clusters = nutgraf.read_clusters(Path(sys.argv[1]) / f"{corpus}.jsonl.gz")
    return {cluster.id: nutgraf.analyze(cluster) for cluster in clusters}


def questions(name):
    """Each with its cluster's analysis, and a pattern for the answer."""
    lines = Path(__file__).with_name(f"news_questions_{name}.tsv").read_text().splitlines()
    return [
        (analyses(corpus)[cluster], question, re.compile(pattern, re.IGNORECASE))
        for corpus, cluster, question, pattern in (line.split("\t") for line in lines)
    ]


def example(analysis, question, answer):
    cues = news_answer_cues(analysis, question, answer_logits(analysis, question))
    texts = map(analysis.sentences.text, range(len(analysis.sentences)))
    return analysis, cues, np.array([bool(answer.search(text)) for text in texts])


def marks(asked):
    return [
        [
            bool(
                answer.search(
                    nutgraf.summarize(analysis, query=question, style=style, words=100).text
                )
            )
            for style in ("brief", "passages")
        ]
        for analysis, question, answer in asked
    ]


def main():
    fitted = questions("fitted")
    right = []
    examples = [example(*question) for question in fitted]
    fold = np.arange(len(fitted)) * FOLDS // len(fitted)  # a cluster's questions stand together
    for held_out in range(FOLDS):
        fit_and_save([examples[n] for n in np.flatnonzero(fold != held_out)], "news-answers", None)
        right += marks(fitted[n] for n in np.flatnonzero(fold == held_out))
    fit_and_save(examples, "news-answers", None)
    for name, found in (
        ("Cross-validated", right),
        ("Other questions", marks(questions("tested"))),
    ):
        print("{}: brief {:.1%}, passages {:.1%}".format(name, *np.mean(found, axis=0)))


if __name__ == "__main__":
    main()
