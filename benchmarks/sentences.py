"""How many texts are split into just the right sentences, by nutgraf and by sentencex alone.

Usage: sentences.py RULES.jsonl, where each line has `language`, `text` and `sentences`.
"""

import json
import sys
import time
from pathlib import Path

import sentencex
from measure import table

from nutgraf.text.languages import get_language
from nutgraf.text.sentences import split_sentences

REPEATS = 20  # one pass is too quick to time
SPLITTERS = {
    "nutgraf": lambda code, text: split_sentences(text, get_language(code)),
    "sentencex": sentencex.segment,
}


def tidy(sentences):
    return [" ".join(sentence.split()) for sentence in sentences if sentence.strip()]


def row(name, split, rules):
    right = sum(tidy(split(r["language"], r["text"])) == tidy(r["sentences"]) for r in rules)
    started = time.process_time()
    for rule in rules * REPEATS:
        split(rule["language"], rule["text"])
    each = (time.process_time() - started) / len(rules) / REPEATS
    return name, f"{right} of {len(rules)}", f"{each * 1e6:.0f}"


lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
rules = [json.loads(line) for line in lines if line.strip()]
rows = (row(name, split, rules) for name, split in SPLITTERS.items())
table("Sentence splitting", ["Splitter", "Texts right", "µs a text"], rows)
