"""How often each reading rule is right, by the labels. Usage: rule_precision.py CORPORA"""

import sys
from collections import defaultdict

from labels import labelled

from nutgraf.candidates.rules import RULES

flagged = defaultdict(list)
for corpus, labels in labelled(sys.argv[1]):
    faults = {(f.reason.label, f.row) for rule, _ in RULES for f in rule(corpus, list(labels), ())}
    for reason, row in faults:
        flagged[reason].append(labels[row].lean)
for reason, leans in sorted(flagged.items()):
    # Whether a figure is stale, or was read, is not what these labels say.
    if reason not in ("outdated-figure", "already-read"):
        right = sum(lean in "ncx" for lean in leans)
        print(f"{reason}: {len(leans):,} flagged, {right / len(leans):.0%} rightly")
