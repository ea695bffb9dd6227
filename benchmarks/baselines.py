"""Baselines, as lines for `nutgraf evaluate` or the Perl scorer.

Usage: baselines.py CLUSTERS > baselines.jsonl
"""

import json
import sys

import nutgraf

for cluster in nutgraf.read_clusters(sys.argv[1]):
    first = cluster.documents[0]
    texts = {"first words": " ".join(first.text.split()[: cluster.budget])}
    if cluster.citances is not None:
        abstracts = [s for s in first.sections if s.heading.lower() == "abstract"]
        texts["abstract"] = " ".join(first.text[s.start : s.end] for s in abstracts)
        # What the citances add: the same weights, with sentences from the paper alone, and then
        # with no citances at all.
        texts["coverage"] = nutgraf.summarize(cluster, style="coverage").text
        texts["paper's sentences"] = nutgraf.summarize(
            cluster, style="coverage", draw_from="paper"
        ).text
        texts["no citances"] = nutgraf.summarize(cluster, style="coverage", citances=()).text
    for system, text in texts.items():
        print(json.dumps({"id": cluster.id, "system": system, "summary": text}))
