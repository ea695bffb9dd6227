"""How many citing papers a brief hears, and whether a review keeps two fields apart.

python benchmarks/papers.py CORPORA
"""

import random
import statistics
import sys
from collections import Counter
from pathlib import Path

import nutgraf

sys.path.append(str(Path(__file__).parent.parent / "scripts" / "fit_models"))

from paper_sets import CORPORA, review_mix

from nutgraf.papers.themes import group_papers
from nutgraf.text.languages import get_language

MIXES = 40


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


def reviews(folder):
    plos, acl = (
        [paper.documents[0] for paper in nutgraf.read_clusters(Path(folder, f"{name}.jsonl.gz"))]
        for name in ("plos", "clscisumm")
    )
    review = nutgraf.review(review_mix(folder)[0])
    fields = [{paper.document in plos for paper in theme.papers} for theme in review]
    print(f"The seeded mix: {len(review)} themes, {sum(len(f) > 1 for f in fields)} mixed")
    clean, strays = 0, Counter()
    for seed in range(MIXES):
        chance = random.Random(seed)
        papers = chance.sample(plos, 30) + chance.sample(acl, 30)
        sides = [
            sorted(([i for i in group if i < 30], [i for i in group if i >= 30]), key=len)
            for group in group_papers(papers, [], get_language("en"))
        ]
        clean += not any(fewer for fewer, _ in sides)
        strays.update(papers[index].title for fewer, _ in sides for index in fewer)
    print(f"No theme is mixed in {clean} of {MIXES} other mixes. Strays: {strays.most_common(3)}")


if __name__ == "__main__":
    for corpus in CORPORA:
        briefs(corpus, list(nutgraf.read_clusters(Path(sys.argv[1], f"{corpus}.jsonl.gz"))))
    reviews(sys.argv[1])
