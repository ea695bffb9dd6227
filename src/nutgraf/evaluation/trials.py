"""Several methods run on one cluster, which is prepared once."""

import dataclasses
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.errors import InputError
from nutgraf.evaluation.extracts import sentences_in
from nutgraf.evaluation.rouge import Flavour, Scorer
from nutgraf.evaluation.scores import Scores, Setting
from nutgraf.pipeline import summarize_analysis, summarize_corpus, tells_stories_apart, weigh
from nutgraf.request.request import Request
from nutgraf.selectors.occams_plus import OccamsPlus
from nutgraf.text.words import count_words
from nutgraf.types.documents import Cluster
from nutgraf.weights.oracle import Oracle
from nutgraf.weights.tf import TermFrequency


@dataclass(frozen=True)
class Trial:
    """One method on one cluster. A method that failed has an error, no sentences, and scores 0."""

    text: str
    sentences: tuple[tuple[str, str | None], ...]
    """(text, document). An outside system does not say where a sentence is from."""
    words: int
    seconds: float
    coverage: float
    """The share of the cluster's bigram occurrences that it covers: one yardstick for all."""
    scores: Scores | None
    error: str | None = None

    @property
    def texts(self) -> set[str]:
        return {text for text, _ in self.sentences}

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
    outside: tuple[str, ...] = ()
    """Those of the trials that other programs made."""
    setting: Setting | None = None
    people: tuple[Scores, ...] = ()
    """Each reference against the others."""
    oracle: Scores | None = None
    fitted: tuple[str, ...] = ()
    """The methods whose model has seen the references."""

    @property
    def cut(self) -> int | None:
        return self.setting.cut if self.setting else None

    def to_dict(self) -> dict[str, Any]:
        summaries = {name: trial.to_dict() for name, trial in self.trials.items()}
        return {"id": self.id, "references": list(self.references), "summaries": summaries}


def run_trials(
    requests: dict[str, Request],
    flavour: Flavour | None,
    cluster: Cluster,
    outside: Mapping[str, str] | None = None,
) -> ClusterTrials | str:
    """The trials, or the message of what kept the cluster from being prepared.

    `outside` has other systems' summaries of it, by their names.
    """
    first = next(iter(requests.values()))
    started = time.process_time()
    try:
        corpus = first.corpus(first.analyze(cluster))
        budget = first.budget_for(corpus.analysis)
    except InputError as error:
        return f"cluster {cluster.id}: {error}"
    preparing = time.process_time() - started
    is_in_words = not first.budget or first.budget.unit == "words"
    cut = int(budget.amount) if is_in_words and flavour != "google" else None
    scorer = (
        Scorer(cluster.references, corpus.language, flavour, cut) if cluster.references else None
    )
    yardstick = TermFrequency().weigh(corpus)
    weighed: dict[int, tuple[Floats, float]] = {}  # by each method's id, with the seconds it took

    def failure(cause: str) -> Trial:
        return Trial(
            text="",
            sentences=(),
            words=0,
            seconds=preparing,
            coverage=0.0,
            scores=scorer.score("") if scorer else None,
            error=cause,
        )

    def given(text: str) -> Trial:
        if not text.strip():
            return failure("no summary was given")
        sentences = [" ".join(s.split()) for s in sentences_in(text, corpus.language)]
        return Trial(
            text=text,
            sentences=tuple((sentence, None) for sentence in sentences),
            words=count_words(text),
            seconds=0.0,
            coverage=_covered_share(corpus, yardstick, sentences),
            scores=scorer.score(text) if scorer else None,
        )

    def trial(request: Request) -> Trial:
        try:
            if id(request.weights) not in weighed:
                started = time.process_time()
                weights = weigh(corpus, request)
                weighed[id(request.weights)] = weights, time.process_time() - started
            weights, weighing = weighed[id(request.weights)]
            started = time.process_time()
            analysis = corpus.analysis
            if request.is_timeline(analysis) or tells_stories_apart(analysis, request):
                summary = summarize_analysis(analysis, request)
            else:
                summary = summarize_corpus(corpus, weights, request)
        except InputError as error:
            return failure(str(error))
        return Trial(
            text=summary.text,
            sentences=tuple((s.text, s.document) for s in summary.sentences),
            words=summary.words,
            seconds=preparing + weighing + time.process_time() - started,
            coverage=_covered_share(corpus, yardstick, [s.text for s in summary.sentences]),
            scores=scorer.score(summary.text) if scorer else None,
        )

    trials = {name: trial(request) for name, request in requests.items()}
    trials |= {name: given(text) for name, text in (outside or {}).items()}
    found = ClusterTrials(str(cluster.id), trials, cluster.references, tuple(outside or ()))
    if scorer is None:
        return found
    ceiling = dataclasses.replace(
        first, weights=Oracle(), selector=OccamsPlus(), style="coverage", filter="form"
    )
    return dataclasses.replace(
        found,
        setting=Setting(scorer.flavour, cut, corpus.language.code),
        people=_people(corpus, flavour, cut),
        oracle=trial(ceiling).scores,
        fitted=tuple(name for name, r in requests.items() if r.weights.was_fitted_to(corpus)),
    )


def _covered_share(corpus: Corpus, weights: Floats, sentences: Sequence[str]) -> float:
    terms = np.unique(corpus.count_terms(sentences).indices)
    return float(weights[terms].sum() / (weights.sum() or 1))


def _people(corpus: Corpus, flavour: Flavour | None, cut: int | None) -> tuple[Scores, ...]:
    texts = corpus.cluster.references
    if len(texts) < 2:
        return ()
    scores = []
    for index, text in enumerate(texts):
        others = texts[:index] + texts[index + 1 :]
        scores.append(Scorer(others, corpus.language, flavour, cut).score(text))
    return tuple(scores)
