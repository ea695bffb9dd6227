"""How many news briefs change when one scoring term or one reading rule is switched off.

python benchmarks/ablation.py CLUSTERS...
"""

import sys
from dataclasses import fields, replace
from itertools import islice
from unittest.mock import patch

from measure import table

import nutgraf
from nutgraf.candidates import rules
from nutgraf.pipeline import summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.styles.news import NewsBrief

MOST_FROM_A_FILE = 60  # clusters, so that a large corpus does not outweigh the others


def switches():
    for field in fields(NewsBrief.scoring):
        off = replace(NewsBrief.scoring, **{field.name: 0})
        yield field.name, patch.object(NewsBrief, "scoring", off)
    for rule in rules.RULES:
        judge, _ = rule
        name = judge.__module__.removeprefix("nutgraf.candidates.")
        others = [other for other in rules.RULES if other is not rule]
        yield name, patch.object(rules, "RULES", others)


def main(paths):
    request = Request.of()
    clusters = (c for path in paths for c in islice(nutgraf.read_clusters(path), MOST_FROM_A_FILE))
    corpora = (request.corpus(request.analyze(cluster)) for cluster in clusters)
    weighed = [(corpus, weigh(corpus, request)) for corpus in corpora]

    def briefs():
        return [
            summarize_corpus(corpus, weights, request, NewsBrief).text
            for corpus, weights in weighed
        ]

    def row(name, switch):
        with switch:
            changed = sum(old != new for old, new in zip(usual, briefs(), strict=True))
        return name, changed, f"{changed / len(usual):.1%}"

    usual = briefs()
    table(
        f"{len(usual)} clusters",
        ["Switched off", "Changed", "Share"],
        (row(name, switch) for name, switch in switches()),
    )


if __name__ == "__main__":
    main(sys.argv[1:])
