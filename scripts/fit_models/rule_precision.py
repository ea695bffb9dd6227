"""How often each reading rule is right, by the labels.

Usage: rule_precision.py FOLDER_OF_CORPORA
"""

import sys
from collections import defaultdict

from labels import labelled

from nutgraf.candidates.rules import RULES

CANNOT_STAND_ALONE = ("n", "c", "x")  # it needs a name or another sentence, or is broken
NOT_LABELLED = ("outdated-figure", "already-read")  # the labels say nothing of these faults


def faults_in(corpus, rows):
    """Each pair of a reason and a row that some rule finds."""
    found = set()
    for rule, _gravity in RULES:
        for fault in rule(corpus, rows, ()):
            found.add((fault.reason.label, fault.row))
    return found


def main(folder):
    is_right = defaultdict(list)
    for corpus, labels in labelled(folder):
        for reason, row in faults_in(corpus, list(labels)):
            is_right[reason].append(labels[row].lean in CANNOT_STAND_ALONE)
    for reason, verdicts in sorted(is_right.items()):
        if reason not in NOT_LABELLED:
            precision = sum(verdicts) / len(verdicts)
            print(f"{reason}: {len(verdicts):,} flagged, {precision:.0%} rightly")


if __name__ == "__main__":
    main(sys.argv[1])
