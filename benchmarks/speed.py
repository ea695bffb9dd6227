"""Time and memory, beside other summarizers in the same run. Needs the `bench` extra."""

import argparse
import itertools
import json
import re
import statistics
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from measure import NUTGRAF, command, isolated, table
from peers import LOADERS

import nutgraf
from nutgraf.core.threads import use_one_thread
from nutgraf.selectors import SELECTORS

ROOT = Path(__file__).parent.parent
WARM_UP = ROOT / "data" / "clusters.jsonl"


def run_peer(name, path):
    summarize = LOADERS[name]()
    clusters = list(nutgraf.read_clusters(path))
    summarize(next(nutgraf.read_clusters(WARM_UP)))  # imports and tables are not counted
    started = time.process_time()
    texts = {cluster.id: summarize(cluster) for cluster in clusters}
    return time.process_time() - started, texts


def peers(options):
    """A shared machine's speed drifts, so nutgraf is timed before and after every peer."""
    clusters = list(nutgraf.read_clusters(options.clusters))
    found = {}
    own = []
    for name in LOADERS:
        found[name] = isolated(run_peer, name, options.clusters)
        own.append(isolated(run_peer, "nutgraf", options.clusters)[0][0])
    ours = statistics.median(own)
    rows = []
    for name, ((seconds, texts), megabytes) in found.items():
        seconds = ours if name == "nutgraf" else seconds
        scores = nutgraf.evaluate(clusters, texts) if clusters[0].references else None
        rouge = [f"{100 * scores[f'rouge-{n}']['recall']:.2f}" if scores else "" for n in "12"]
        rows.append([name, f"{seconds:.2f}", f"{seconds / ours:.2f}", f"{megabytes:.0f}", *rouge])
    header = ["In process", "CPU s", "× nutgraf", "Peak MB", "R-1", "R-2"]
    table(f"{len(clusters)} clusters", header, rows)


def articles(paths):
    """Every document of the files, round and round."""
    while True:
        for path in paths:
            yield from (d for cluster in nutgraf.read_clusters(path) for d in cluster.documents)


def run_large(paths, words, selector):
    documents = []
    source = articles(paths)
    while words > 0:
        documents.append(next(source))
        words -= len(documents[-1].text.split())
    nutgraf.summarize(next(nutgraf.read_clusters(WARM_UP)), selector=selector)
    started = time.process_time()
    nutgraf.summarize(documents, selector=selector, language="en")
    return time.process_time() - started


def growth(options):
    def rows(previous=None):
        for words in (10**4, 10**5, 10**6, 10**7):
            runs = [isolated(run_large, options.text, words, "occams-plus") for _ in range(3)]
            seconds, megabytes = min(runs)
            step = f"{seconds / previous:.1f}" if previous else ""
            yield f"{words:,}", f"{seconds:.2f}", step, f"{megabytes:.0f}"
            previous = seconds

    table("One summary (best of 3)", ["Words", "CPU s", "× the step before", "Peak MB"], rows())


def selectors(options):
    found = {name: isolated(run_large, options.text, 10**6, name) for name in SELECTORS.rows}
    usual = found["occams-plus"][0]
    rows = ([name, f"{s:.1f}", f"{s / usual:.1f}", f"{mb:.0f}"] for name, (s, mb) in found.items())
    table("A million words", ["Selector", "CPU s", "× default", "Peak MB"], rows)


def ilp(options):
    clusters = list(nutgraf.read_clusters(options.clusters))

    def row(style, name):
        nutgraf.summarize(clusters[0], style=style, selector=name)
        started = time.process_time()
        for cluster in clusters:
            nutgraf.summarize(cluster, style=style, selector=name)
        milliseconds = 1000 * (time.process_time() - started) / len(clusters)
        checked = (nutgraf.summarize(c, style=style, selector=name, check=True) for c in clusters)
        shares = [100 * s.objective.value / s.objective.bound for s in checked]
        mean = statistics.mean(shares)
        return style, name, f"{mean:.2f}", f"{min(shares):.2f}", f"{milliseconds:.0f}"

    pairs = [("brief", "ilp"), ("brief", "occams-plus")]
    pairs += [("coverage", name) for name in ("ilp", "occams-plus", "occams", "greedy")]
    header = ["Style", "Selector", "Mean % of the ILP's bound", "Worst %", "ms a cluster"]
    table(f"{len(clusters)} clusters", header, itertools.starmap(row, pairs))


def odd_input(options):
    sentence = "The river rose again and closed the bridge at Eastwick. "

    def one_line(folder, size):
        (folder / "a.txt").write_text("river bank bridge town " * (size // 23))

    def copies(folder, size):
        (folder / "a.txt").write_text(sentence * size)

    def files(folder, size):
        for number in range(size):
            (folder / f"{number}.txt").write_text(f"Gauge {number} read high. {sentence}")

    def rows():
        for name, make, size in [
            ("characters in one line, with no punctuation (refused)", one_line, 10**7),
            ("copies of one sentence", copies, 100_000),
            ("tiny files", files, 20_000),
        ]:
            runs = []
            for amount in (size // 10, size):
                folder = Path(tempfile.mkdtemp(dir=options.scratch))
                make(folder, amount)
                runs.append(command(*NUTGRAF, "summarize", folder, check=make is not one_line))
            yield f"{size:,} {name}", *(f"{run.cpu:.1f}" for run in runs)

    table("Odd input, start-up included", ["Input", "CPU s at a tenth", "CPU s"], rows())


def jobs(options):
    records = [
        {"documents": [{"text": d.text, "date": str(d.date or "")} for d in cluster.documents]}
        for cluster in nutgraf.read_clusters(options.clusters)
    ]
    rows = []
    for size, count in ((200, 1), (2000, 1), (2000, 2)):
        path = options.scratch / f"{size}.jsonl"
        with path.open("w") as file:
            for record in itertools.islice(itertools.cycle(records), size):
                print(json.dumps(record), file=file)
        usage = command(*NUTGRAF, "batch", path, "--jobs", count)
        rows.append([f"{size:,}", count, f"{usage.wall:.1f}", f"{usage.megabytes:.0f}"])
    table("`nutgraf batch`", ["Clusters", "Jobs", "Wall s", "Peak MB of a process"], rows)


def second_request(options):
    clusters = list(nutgraf.read_clusters(options.clusters))
    nutgraf.summarize(next(nutgraf.read_clusters(WARM_UP)))
    first = second = 0
    for cluster in clusters:
        started = time.process_time()
        analysis = nutgraf.analyze(cluster)
        summary = nutgraf.summarize(analysis, words=100)
        between = time.process_time()
        nutgraf.summarize(analysis, words=120, drop=summary.sentences[-1])
        first += between - started
        second += time.process_time() - between
    row = [f"{1000 * seconds / len(clusters):.1f}" for seconds in (first, second)]
    header = ["First, with the analysis, ms", "Second, ms", "Ratio"]
    table("Two requests on one analysis", header, [[*row, f"{second / first:.2f}"]])


def short_texts(paths, count):
    """The first 300 words of so many articles."""
    texts = (d.text for d in articles(paths) if len(d.text.split()) >= 300)
    return (re.match(r"(?:\s*\S+){300}", text)[0] for text in itertools.islice(texts, count))


def run_rows(paths, count):
    """nutgraf and LexRank take turns. Neither pays for reading the rows from their files."""
    rows, again = itertools.tee(short_texts(paths, count))
    lexrank = LOADERS["sumy LexRank"]()
    seconds = np.zeros(2)
    warnings.simplefilter("ignore", nutgraf.NutgrafWarning)
    summaries = nutgraf.summarize_each(again, words=50)
    for text in rows:
        started = time.process_time()
        next(summaries)
        between = time.process_time()
        lexrank(nutgraf.Cluster((nutgraf.Document("", text),), budget=50))
        seconds += between - started, time.process_time() - between
    return seconds


def short_rows(options):
    def row(count):
        (ours, theirs), megabytes = isolated(run_rows, options.text, count)
        return (
            f"{count:,}",
            f"{ours:.1f}",
            f"{theirs:.1f}",
            f"{ours / theirs:.2f}",
            f"{megabytes:.0f}",
        )

    header = ["Rows", "`summarize_each`, CPU s", "sumy LexRank", "Ratio", "Peak MB"]
    table("Rows of 300 words", header, map(row, (1000, 10_000)))


def run_digest(paths):
    # Text that came round again would be folded as copies, so an article is cut into several.
    texts = {d.text: None for p in paths for c in nutgraf.read_clusters(p) for d in c.documents}
    parts = (text[at : at + 1500] for at in range(0, 60_000, 1500) for text in texts)
    pile = list(itertools.islice((part for part in parts if len(part) > 500), 10_000))
    warnings.simplefilter("ignore", nutgraf.NutgrafWarning)  # a part may hold no whole sentence
    started = time.process_time()
    stories = nutgraf.digest(pile)
    return time.process_time() - started, len(stories), sum(len(s.summary.sources) for s in stories)


def digest(options):
    (seconds, stories, distinct), megabytes = isolated(run_digest, options.text)
    row = [f"{distinct:,}", f"{stories:,}", f"{seconds:.0f}", f"{megabytes:.0f}"]
    table("A digest of 10,000 articles", ["Distinct", "Stories", "CPU s", "Peak MB"], [row])


PARTS = (
    peers,
    second_request,
    short_rows,
    jobs,
    ilp,
    growth,
    selectors,
    odd_input,
    digest,
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clusters", help="a cluster file")
    parser.add_argument("--text", nargs="+", help="cluster files to make large inputs from")
    parser.add_argument("--only", nargs="+", choices=[part.__name__ for part in PARTS])
    options = parser.parse_args()
    options.text = options.text or [options.clusters]
    use_one_thread()
    for part in PARTS:
        if not options.only or part.__name__ in options.only:
            with tempfile.TemporaryDirectory() as scratch:
                options.scratch = Path(scratch)
                part(options)
