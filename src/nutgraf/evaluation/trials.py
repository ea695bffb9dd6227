"""Several methods run on one cluster, which is prepared once."""

import dataclasses
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.core.documents import Cluster
from nutgraf.core.summary import Summary
from nutgraf.errors import InputError
from nutgraf.evaluation.report import Scores, Setting
from nutgraf.evaluation.rouge import Flavour, Score, Scorer
from nutgraf.pipeline import summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.selectors.occams_plus import OccamsPlus
from nutgraf.weights.oracle import Oracle
from nutgraf.weights.tf import TermFrequency


@dataclass(frozen=True)
class Trial:
    """One method on one cluster. A method that failed has an error, no sentences, and scores 0."""

    sentences: tuple[tuple[str, str], ...]
    """(text, document)"""
    words: int
    seconds: float
    coverage: float
    """The share of the cluster's bigram occurrences that it covers: one yardstick for all."""
    scores: Scores | None
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "sentences": [{"text": text, "document": source} for text, source in self.sentences],
            "scores": {metric: score._asdict() for metric, score in (self.scores or {}).items()},
            "error": self.error,
        }


@dataclass(frozen=True)
class ClusterTrials:
    id: str
    trials: dict[str, Trial]
    references: tuple[str, ...]
    setting: Setting | None
    human: Scores | None
    oracle: Scores | None

    def to_dict(self) -> dict[str, Any]:
        summaries = {name: trial.to_dict() for name, trial in self.trials.items()}
        return {"id": self.id, "references": list(self.references), "summaries": summaries}


def run_trials(
    requests: dict[str, Request], flavour: Flavour | None, cluster: Cluster
) -> ClusterTrials | str:
    """The trials, or the message of what kept the cluster from being prepared."""
    first = next(iter(requests.values()))
    started = time.process_time()
    try:
        corpus = first.corpus(first.analyze(cluster))
        budget = first.budget_for(corpus.analysis)
    except InputError as error:
        return f"cluster {cluster.id}: {error}"
    preparing = time.process_time() - started
    cut = None if first.budget and first.budget.unit != "words" else int(budget.amount)
    scorer = (
        Scorer(cluster.references, corpus.language, flavour, cut) if cluster.references else None
    )
    yardstick = TermFrequency().weigh(corpus)
    weighed: dict[int, tuple[Floats, float]] = {}

    def trial(request: Request) -> Trial:
        try:
            if id(request.weights) not in weighed:
                started = time.process_time()
                weights = weigh(corpus, request)
                weighed[id(request.weights)] = weights, time.process_time() - started
            weights, weighing = weighed[id(request.weights)]
            started = time.process_time()
            summary = summarize_corpus(corpus, weights, request)
        except InputError as error:
            return Trial((), 0, preparing, 0.0, scorer.score("") if scorer else None, str(error))
        return Trial(
            sentences=tuple((s.text, s.document) for s in summary.sentences),
            words=summary.words,
            seconds=preparing + weighing + time.process_time() - started,
            coverage=_covered_share(corpus, yardstick, summary),
            scores=scorer.score(summary.text) if scorer else None,
        )

    trials = {name: trial(request) for name, request in requests.items()}
    if scorer is None:
        return ClusterTrials(str(cluster.id), trials, (), None, None, None)
    ceiling = dataclasses.replace(
        first, weights=Oracle(), selector=OccamsPlus(), style="coverage", filter="form"
    )
    return ClusterTrials(
        id=str(cluster.id),
        trials=trials,
        references=cluster.references,
        setting=Setting(scorer.flavour, cut, corpus.language.code),
        human=_human_level(corpus, flavour, cut),
        oracle=trial(ceiling).scores,
    )


def _covered_share(corpus: Corpus, weights: Floats, summary: Summary) -> float:
    terms = np.unique(corpus.count_terms([s.text for s in summary.sentences]).indices)
    return float(weights[terms].sum() / (weights.sum() or 1))


def _human_level(corpus: Corpus, flavour: Flavour | None, cut: int | None) -> Scores | None:
    """Each reference against the others."""
    texts = corpus.cluster.references
    if len(texts) < 2:
        return None
    each = [
        Scorer(texts[:i] + texts[i + 1 :], corpus.language, flavour, cut).score(text)
        for i, text in enumerate(texts)
    ]
    return {name: Score(*np.mean([s[name] for s in each], axis=0).tolist()) for name in each[0]}
