"""The model of whether an article reports news, and how well retold titles are found.

Usage: teaser_models.py FOLDER_OF_FEEDS
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from main_article_model import articles_by_label, text_of
from shipping import save
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from nutgraf.digests.article import Article
from nutgraf.digests.reports import UNLIKELY, may_report, report_cues
from nutgraf.digests.retelling import MILD, STRICT, retells_its_title
from nutgraf.text.languages import get_language

LABELS = Path(__file__).with_name("teaser_labels.tsv")
FREEDOM = 10  # scikit-learn's C; there are many items for so few cues


class Labelled(NamedTuple):
    stretch: str
    article: Article
    title: str
    lead: str


def labelled_articles(feeds):
    articles = articles_by_label(feeds)
    for line in LABELS.read_text(encoding="utf-8").splitlines():
        stretch, day, *entries = line.split()
        for entry in entries:
            link, (title, lead) = entry.split(":")
            yield Labelled(stretch, articles[stretch, day, link], title, lead)


def show(what, labels, flagged):
    precision = precision_score(labels, flagged)
    print(f"{what}: precision {precision:.0%}, recall {recall_score(labels, flagged):.0%}")


def fit_reports(labelled):
    """Only those are fitted that no plain sign shows to be features."""
    articles = [item.article for item in labelled]
    is_open = np.array([may_report(article.clean, article.title) for article in articles])
    cues = report_cues([(a.title, a.clean.text) for a in articles], get_language("en"))
    inputs = np.column_stack(list(cues.values()))[is_open]
    is_report = np.array([item.title == "n" for item in labelled])
    stretches = np.array([item.stretch for item in labelled])

    model = LogisticRegression(C=FREEDOM, max_iter=1000, tol=1e-8)
    chances = np.zeros(len(labelled))
    chances[is_open] = cross_val_predict(
        model,
        inputs,
        is_report[is_open],
        groups=stretches[is_open],
        cv=LeaveOneGroupOut(),
        method="predict_proba",
    )[:, 1]
    show("No report, cross-validated by stretch", ~is_report, chances < UNLIKELY)
    model.fit(inputs, is_report[is_open])
    save("report", model.intercept_[0], dict(zip(cues, model.coef_[0], strict=True)))


def measure_retelling(labelled):
    texts = [text_of([item.article]) for item in labelled]
    adds_nothing = [item.lead != "a" for item in labelled]
    for price in (STRICT, MILD):
        flagged = [retells_its_title(text, price)[text.top(1).argmax()] for text in texts]
        show(f"A lead that adds nothing, at {price}", adds_nothing, flagged)


def main(feeds):
    labelled = list(labelled_articles(feeds))
    fit_reports(labelled)
    measure_retelling(labelled)


if __name__ == "__main__":
    main(sys.argv[1])
