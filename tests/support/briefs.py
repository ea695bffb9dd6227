"""What one scoring term of a style adds to a given choice of sentences."""

from dataclasses import replace

import numpy as np

from nutgraf import Cluster, Document
from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.pipeline import weigh
from nutgraf.request.request import Request
from nutgraf.styles.news import NewsBrief


def article(*sentences, day=None):
    """A document of these sentences. `day` is a day of one month."""
    return Document("", " ".join(sentences), date=day and f"2031-03-{day:02}")


def task_of(articles, citances=None, **options):
    documents = tuple(replace(document, id=str(n)) for n, document in enumerate(articles))
    request = Request.of(**{"words": 40, "language": "en"} | options)
    corpus = request.corpus(request.analyze(Cluster(documents, citances=citances)))
    return Task(corpus, request, weigh(corpus, request), request.budget_for(corpus.analysis))


def rows_of(corpus, sentences):
    """The first row with each of these texts."""
    texts = [corpus.sentences.text(row) for row in range(len(corpus.sentences))]
    return [texts.index(sentence) for sentence in sentences]


def score(style, chosen, openers=()):
    """The objective of these sentences, if every sentence were a candidate."""
    task = style.task
    everything = list(range(len(task.costs)))
    reasons = np.zeros(len(everything), dtype=int)
    pool = Pool(rows=everything, reasons=reasons, openers=rows_of(task.corpus, openers))
    return style.objective(as_candidates(task, pool)).objective(rows_of(task.corpus, chosen))


def without(style, term):
    """The same class of style with one scoring term switched off."""
    return type(style.__name__, (style,), {"scoring": replace(style.scoring, **{term: 0})})


def points(term, articles, chosen, openers=(), style=NewsBrief, **options):
    """The objective of the chosen sentences with this term, less that without it."""
    task = task_of(articles, **options)
    with_it, lacking = (
        score(kind(task), chosen, openers) for kind in (style, without(style, term))
    )
    return round(with_it - lacking, 6)
