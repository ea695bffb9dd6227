"""Packs for a reader who knows nothing of nutgraf, and the scores of the answers.

    python benchmarks/paper_readings.py pack CORPORA PEER PACKS KEYS
    python benchmarks/paper_readings.py tally CORPORA PACKS KEYS

PEER is the `src` folder of nutgraf 0.1. The reader gets PACKS/NAME.txt alone, and writes
PACKS/NAME.answers. Which summary is whose is kept in KEYS.
"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import nutgraf

sys.path.append(str(Path(__file__).parent.parent / "scripts" / "fit_models"))

from paper_sets import CORPORA, SEED, key, review_mix, split

from nutgraf.analysis.scholarly.wording import first_author
from nutgraf.text.sections import Part, classify

ROLES = """\
Each numbered line is a passage in which one paper cites another. The name in
braces is the first author of the cited paper (a guess, and "?" if unknown). Give the
passage's role with regard to THAT paper:

description  It says what that paper did, proposed or found, or cites it as background.
use          The citing authors used, followed or built on its method, tool, data or idea.
comparison   The citing authors set their own approach or results beside it, as alike or not.
limit        It states a weakness, failure or restriction of that paper's own work, or disputes it.
             A difficulty that the cited paper discovered in something else is a description.

If several apply, prefer limit, then comparison, then use. Read every passage yourself; do not
label by a program. Answer with a line for each, such as "12 use".
"""
BRIEFS = """\
Each numbered research paper has three summaries, made in different ways. You are a
researcher who has not read the paper, and asks: "What did this paper do, and what came of it?"
Rank the summaries by how well they answer that. Answer with a line for each paper, best first,
such as "3 B A C".
"""
REVIEW = """\
Each numbered sentence was chosen to stand below the title of a research paper in a review.
Does it state something that this paper did or found? Background, the work of others, and what
cannot be understood do not count. Answer with a line for each, such as "7 yes" or "7 no".
"""
EARLIER = """
import json, sys, nutgraf
ids = json.load(sys.stdin)
papers = (paper for path in sys.argv[1:] for paper in nutgraf.read_clusters(path))
summaries = {p.id: nutgraf.summarize(p, words=250) for p in papers if p.id in ids}
lines = {id: [f"{x.text} [{s.attribution(x)}]" for x in s.sentences] for id, s in summaries.items()}
print(json.dumps(lines))
"""


def set_aside(sets):
    """The sample and the pool together, shuffled, each citance once."""
    pairs = list({(p.id, key(c)): (p, c) for p, c in sets.sample + sets.pool}.values())
    return random.Random(SEED).sample(pairs, len(pairs))


def author(paper):
    return first_author(paper.documents[0], paper.citances) or "?"


def brief(paper):
    summary = nutgraf.summarize(paper, words=250)
    return [
        f"{heading}:\n" * bool(heading) + f"{s.text} [{summary.attribution(s)}]"
        for s, heading in zip(summary.sentences, summary.headings(), strict=True)
    ]


def abstract(document):
    parts = zip(document.sections, classify(document.sections), strict=True)
    found = " ".join(document.text[s.start : s.end] for s, part in parts if part is Part.ABSTRACT)
    return [" ".join(found.split() or document.text.split()[:150])]


def pack(folder, peer, packs, keys):
    sets, chance = split(folder), random.Random(SEED)
    lines = [
        f"{number} {{{author(p)}}} {' '.join(c.text.split())}"
        for number, (p, c) in enumerate(set_aside(sets), start=1)
    ]
    Path(packs, "roles.txt").write_text("\n".join([ROLES, *lines]).replace("\0", "") + "\n")

    files = [str(Path(folder, f"{name}.jsonl.gz")) for name in CORPORA]
    earlier = json.loads(
        subprocess.check_output(
            [sys.executable, "-c", EARLIER, *files],
            input=json.dumps([paper.id for paper in sets.reading]).encode(),
            env=os.environ | {"PYTHONPATH": peer},
        )
    )
    blocks, orders = [BRIEFS], []
    for number, paper in enumerate(chance.sample(sets.reading, len(sets.reading)), start=1):
        document = paper.documents[0]
        texts = {"brief": brief(paper), "0.1": earlier[paper.id], "abstract": abstract(document)}
        orders.append(dict(zip("ABC", chance.sample(list(texts), 3), strict=True)))
        blocks.append(f"===== {number}. {document.title}\n")
        blocks += ["\n".join([f"--- {x}", *texts[name], ""]) for x, name in orders[-1].items()]
    Path(packs, "briefs.txt").write_text("\n".join(blocks).replace("\0", ""))
    Path(keys, "briefs.json").write_text(json.dumps(orders))

    papers = [paper for theme in nutgraf.review(review_mix(folder)[0]) for paper in theme.papers]
    said = [(paper.document.title, s.text) for paper in papers for s in paper.summary.sentences]
    lines = [f"{n}. [{t}]\n{s}\n" for n, (t, s) in enumerate(chance.sample(said, 30), start=1)]
    Path(packs, "review.txt").write_text("\n".join([REVIEW, *lines]).replace("\0", ""))


def answers(packs, name, count):
    path = Path(packs, f"{name}.answers")
    if not path.exists():
        print(f"{name}: not answered")
        return []
    rows = {
        int(n.rstrip(".")): rest
        for n, *rest in map(str.split, filter(str.strip, path.read_text().splitlines()))
    }
    return [rows[number] for number in range(1, count + 1)]


def tally(folder, packs, keys):
    sets = split(folder)
    pairs = set_aside(sets)
    if labels := answers(packs, "roles", len(pairs)):
        given = {}
        for paper in {paper.id: paper for paper, _ in pairs}.values():
            for citance in nutgraf.summarize(paper, style="coverage").citances:
                given[paper.id, key(citance)] = citance.role
        labels = {(p.id, key(c)): label[0] for (p, c), label in zip(pairs, labels, strict=True)}
        for name, kept in (("sample", sets.sample), ("pool", sets.pool)):
            # A copy that differs in spacing alone is not listed, and so has no role.
            ids = [(p.id, key(c)) for p, c in kept if (p.id, key(c)) in given]
            both = Counter((labels[id], given[id]) for id in ids)
            true, called = (
                sum(n for pair, n in both.items() if pair[i] == "limit") for i in (0, 1)
            )
            right = sum(n for (label, role), n in both.items() if label == role)
            found = both["limit", "limit"]
            print(f"{name}: the role is right for {right} of {len(ids)}")
            print(f"  {true} are limits, {called} were called limits, and {found} are both")
    orders = json.loads(Path(keys, "briefs.json").read_text())
    if rankings := answers(packs, "briefs", len(orders)):
        ranked = [[order[x] for x in best] for order, best in zip(orders, rankings, strict=True)]
        print("briefs: first", dict(Counter(names[0] for names in ranked)))
        for other in ("0.1", "abstract"):
            print(f"  above {other}: {sum(n.index('brief') < n.index(other) for n in ranked)}")
    if verdicts := answers(packs, "review", 30):
        print(f"review: {verdicts.count(['yes'])} of 30 state what the paper did or found")


if __name__ == "__main__":
    {"pack": pack, "tally": tally}[sys.argv[1]](*sys.argv[2:])
