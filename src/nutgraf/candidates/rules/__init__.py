"""The rules that a sentence must pass, a rule a file.

A rule is a function of the corpus, the rows to judge, and the rows of which one will open the
summary. It yields a `Fault` for each thing that it finds wrong.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Faults, Gravity
from nutgraf.candidates.rules import (
    already_read,
    canned,
    cross_references,
    figures,
    form,
    leaning,
    names,
    papers,
    quotations,
    tables,
)

Rule: TypeAlias = Callable[[Corpus, Sequence[int], Sequence[int]], Iterable[Fault]]

# Each rule, with the gravest fault that it can find. The gravest are run first, since a sentence's
# first fault is the one reported, and one that nothing can mend makes lesser ones needless.
RULES: list[tuple[Rule, Gravity]] = [
    (already_read.judge, Gravity.INTOLERABLE),
    (tables.judge, Gravity.INTOLERABLE),
    (form.judge, Gravity.DEBRIS),
    (papers.judge, Gravity.DEBRIS),
    (canned.judge, Gravity.READS_BADLY),
    (figures.judge, Gravity.READS_BADLY),
    (quotations.judge, Gravity.READS_BADLY),
    (cross_references.judge, Gravity.READS_BADLY),
    (leaning.judge, Gravity.READS_BADLY),
    (names.judge, Gravity.READS_BADLY),
]


def find_faults(
    corpus: Corpus,
    rows: Sequence[int],
    openers: Sequence[int] = (),
    tolerance: Gravity = Gravity.NONE,
) -> Faults:
    """The faults of each row. One that each of the openers would mend is no fault."""
    found: Faults = {row: [] for row in rows}
    source = corpus.sentences.source
    # A rule need not judge a row unless it could find worse than this. A headline or a table's row
    # is no sentence, so it is held to the intolerable alone.
    settled = {row: tolerance if corpus.body[row] else Gravity.DEBRIS for row in rows}
    for rule, gravest in sorted(RULES, key=lambda row: -row[1]):
        rows = [row for row in rows if settled[row] < gravest]
        if not rows:
            break
        for row, reason, helpers in rule(corpus, rows, openers):
            # A document's sentences keep their order, so a later one is no help.
            helpers = tuple(h for h in helpers if h < row or source[h] != source[row])
            fault = Fault(row, reason, tuple(dict.fromkeys(helpers)))
            if not helpers:
                settled[row] = max(settled[row], fault.gravity)
            if not (openers and set(helpers).issuperset(openers)):
                found[row].append(fault)
    return found
