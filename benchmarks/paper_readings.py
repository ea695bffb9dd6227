"""Whether a review's labels are true, as judged by a reader who knows nothing of nutgraf.

    python benchmarks/paper_readings.py pack CORPORA FOLDER [SEED]
    python benchmarks/paper_readings.py tally FOLDER

It reviews ten mixes of 20 training papers. The reader gets FOLDER/pack.txt alone, and writes
FOLDER/answers.txt. A paper that stands alone is not judged, since its own label is easily true.
"""

import random
import sys
from pathlib import Path

import nutgraf

RUBRIC = """\
Each numbered group of research papers has a label of one to three phrases. Is every phrase of the
label true of every paper in the group, as a subject of that paper or a thing that it uses or does?
If the label is "Papers like" and a title, is every paper in the group on a subject close to that?
Answer in answers.txt with a line for each group, such as "7 yes" or "7 no".
"""


def read_papers(corpora, name):
    clusters = nutgraf.read_clusters(Path(corpora, f"{name}.jsonl.gz"))
    return [cluster.documents[0] for cluster in clusters]


def pack(corpora, folder, seed="0"):
    plos = read_papers(corpora, "plos")
    acl = read_papers(corpora, "scisummnet")
    chance = random.Random(int(seed))
    themes = []
    for _ in range(10):
        papers = chance.sample(plos, 8) + chance.sample(acl, 12)
        themes += [theme for theme in nutgraf.review(papers) if len(theme.papers) > 1]
    print(f"{sum(len(theme.papers) for theme in themes)} of 200 papers share {len(themes)} themes")
    lines = [RUBRIC]
    for number, theme in enumerate(themes, start=1):
        lines.append(f"\n{number}. LABEL: {theme.label}")
        for paper in theme.papers:
            lines.append(f"- {paper.document.title}: {' '.join(paper.document.text.split()[:130])}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "pack.txt").write_text("\n".join(lines).replace("\0", "") + "\n", "utf-8")


def tally(folder):
    answers = Path(folder, "answers.txt").read_text().split()
    print(f"The label is true in {answers.count('yes')} of {len(answers) // 2} themes")


if __name__ == "__main__":
    {"pack": pack, "tally": tally}[sys.argv[1]](*sys.argv[2:])
