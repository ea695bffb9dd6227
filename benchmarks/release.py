"""CPU time beside the last release's, in the same run. It needs a clone with the history.

    python benchmarks/release.py CLUSTERS --running STORIES --feeds FOLDER

Whole commands are timed, start-up included, and the two versions take turns.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np
from measure import NUTGRAF, command, isolated, table

import nutgraf
from nutgraf.core.threads import use_one_thread

ROOT = Path(__file__).parent.parent
LAST_RELEASE = "ed46b0a"  # 0.3
ROWS = 1000
ROW = re.compile(r"(?:\s*+\S++){300}")  # words
EACH = """\
import json, sys, nutgraf
for _ in nutgraf.summarize_each(json.load(open(sys.argv[1])), words=50): pass
"""
SMALL_STORY = 400  # items
LARGE_STORY = 4000


def last_release(scratch):
    """The folder with the last release's source."""
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE, "src"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
    return scratch / "src"


def as_installed(source, scratch):
    """An environment that imports nutgraf from `source`, and keeps bytecode as pip would have."""
    return os.environ | {
        "PYTHONPATH": str(source),
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }


def commands(options, scratch):
    clusters = list(nutgraf.read_clusters(options.clusters))
    folder = scratch / "articles"
    folder.mkdir()
    for number, document in enumerate(clusters[0].documents):
        (folder / f"{number}.txt").write_text(document.text, encoding="utf-8")
    tops = [ROW.match(document.text) for cluster in clusters for document in cluster.documents]
    texts = itertools.cycle(top[0] for top in tops if top)
    rows = scratch / "rows.json"
    rows.write_text(json.dumps(list(itertools.islice(texts, ROWS))))

    yield "`batch`", [*NUTGRAF, "batch", options.clusters]
    yield "`summarize`, on one cluster", [*NUTGRAF, "summarize", folder]
    yield f"`summarize_each`, on {ROWS:,} rows", [sys.executable, "-W", "ignore", "-c", EACH, rows]
    if options.running:
        yield "`batch`, on running stories", [*NUTGRAF, "batch", options.running]
    if options.feeds:
        yield "`digest`", [*NUTGRAF, "digest", options.feeds]


def compare(options, scratch):
    sources = [last_release(scratch), ROOT / "src"]
    environments = [as_installed(source, scratch) for source in sources]

    def turn(words):
        return [command(*words, env=environment).cpu for environment in environments]

    def row(name, words):
        old, new = np.median([turn(words) for _ in range(options.turns)], axis=0)
        return name, f"{old:.2f}", f"{new:.2f}", f"{new / old:.2f}"

    turn([*NUTGRAF, "summarize", ROOT / "data" / "news"])  # which writes the bytecode
    header = [f"Median of {options.turns}", "0.3, CPU s", "Now, CPU s", "Ratio"]
    table("Beside the last release", header, itertools.starmap(row, commands(options, scratch)))


def long_story(path, size):
    """The largest story of the file, told again in each following month with its words marked,
    so that no item is a copy of another."""
    items = max((cluster.documents for cluster in nutgraf.read_clusters(path)), key=len)
    for number in range(size):
        month, place = divmod(number, len(items))
        item = items[place]
        yield replace(
            item,
            id=str(number),
            title=f"{item.title} in round {month}",
            text=f"In round {month}, {item.text}",
            date=item.date + timedelta(days=30 * month),
            published=None,
        )


def run_story(path, size):
    nutgraf.summarize(next(nutgraf.read_clusters(path)))  # imports and tables are not counted
    items = list(long_story(path, size))
    started = time.process_time()
    nutgraf.summarize(items)
    return time.process_time() - started


def growth(options):
    runs = {size: isolated(run_story, options.running, size) for size in (SMALL_STORY, LARGE_STORY)}
    least = runs[SMALL_STORY][0]
    rows = [
        [f"{size:,}", f"{seconds:.2f}", f"{seconds / least:.1f}", f"{megabytes:.0f}"]
        for size, (seconds, megabytes) in runs.items()
    ]
    table("One running story", ["Items", "CPU s", "Ratio", "Peak MB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clusters", help="a cluster file of news articles")
    parser.add_argument("--running", help="a cluster file of running stories")
    parser.add_argument("--feeds", help="a folder of feeds to make a digest of")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    use_one_thread()
    with tempfile.TemporaryDirectory() as scratch:
        compare(options, Path(scratch))
    if options.running:
        growth(options)
