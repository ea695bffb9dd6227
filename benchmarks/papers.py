"""What the briefs of papers have, and how the time of a brief and of a review grows.

python benchmarks/papers.py CORPORA
"""

import dataclasses
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import nutgraf

CORPORA = ("clscisumm", "scisummnet")


def briefs(name, papers):
    summaries = [nutgraf.summarize(paper, words=250) for paper in papers]
    heard = [
        len({s.document for s in summary.sentences if s.citance is not None})
        for summary in summaries
        if len({citance.document for citance in summary.citances}) >= 5
    ]
    roles = Counter(role for summary in summaries for role in {s.role for s in summary.sentences})
    print(f"{name}: {sum(n >= 3 for n in heard)} of {len(heard)} briefs hear three citing papers")
    print(f"  mean words: {statistics.mean(summary.words for summary in summaries):.0f}")
    print("  has the role:", *(f"{role} {n / len(papers):.0%}" for role, n in roles.most_common()))
    cited = [s.citance is not None for summary in summaries for s in summary.sentences]
    print(f"  citances are {statistics.mean(cited):.0%} of the sentences")


def review_growth(papers):
    """Each paper is given the citances of those after it too, up to a hundred."""
    citances = [citance for paper in papers for citance in paper.citances]
    start = 0
    well_cited = []
    for paper in papers[:300]:
        well_cited.append(dataclasses.replace(paper, citances=tuple(citances[start : start + 100])))
        start += len(paper.citances)
    nutgraf.review(well_cited[:2])  # it loads the code
    seconds = []
    for chosen in (well_cited[::10], well_cited):
        start = time.process_time()
        nutgraf.review(chosen)
        seconds.append(time.process_time() - start)
    few, many = seconds
    print(f"A review of 30 takes {few:.1f} s, and one of 300 {many / few:.1f} times that")


def growth(papers):
    citances = [c for paper in papers for c in paper.citances]
    citances = [dataclasses.replace(c, source=str(n // 2)) for n, c in enumerate(citances)]
    seconds = {}
    for count in (50, 500, 5000):  # the first loads the code
        start = time.process_time()
        nutgraf.summarize(
            dataclasses.replace(papers[0], citances=tuple(citances[:count])), words=250
        )
        seconds[count] = time.process_time() - start
    assert len(citances) >= 5000
    print(f"500 citances take {seconds[500]:.1f} s, and 5,000 take {seconds[5000]:.1f} s")


if __name__ == "__main__":
    sets = {c: list(nutgraf.read_clusters(Path(sys.argv[1], f"{c}.jsonl.gz"))) for c in CORPORA}
    for corpus, papers in sets.items():
        briefs(corpus, papers)
    growth([paper for papers in sets.values() for paper in papers])
    review_growth(sets["scisummnet"] + sets["clscisumm"])
