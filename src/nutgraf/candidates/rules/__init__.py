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

# Each rule, with the gravest fault that it can find. The gravest are run first, since a sentence
# that nothing can mend is judged no further, and its first fault is the one reported.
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
    prose = {row for row in rows if corpus.body[row]}
    for rule, gravest in sorted(RULES, key=lambda row: -row[1]):
        if gravest <= tolerance or not rows:
            break
        if gravest < Gravity.INTOLERABLE:  # a headline or a table's row is no sentence
            rows = [row for row in rows if row in prose]
        hopeless = set()
        for row, reason, helpers in rule(corpus, rows, openers):
            # A document's sentences keep their order, so a later one is no help.
            helpers = tuple(h for h in helpers if h < row or source[h] != source[row])
            if not helpers:
                hopeless.add(row)
            if not (openers and set(helpers).issuperset(openers)):
                found[row].append(Fault(row, reason, tuple(dict.fromkeys(helpers))))
        rows = [row for row in rows if row not in hopeless]
    return found
