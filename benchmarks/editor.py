"""How much better an editor's summaries read than the offline ones.

    python benchmarks/editor.py pack CLUSTERS OFFLINE.jsonl EDITED.jsonl FOLDER
    python benchmarks/editor.py tally FOLDER

To score your own model, run `nutgraf batch CLUSTERS` with and without `--editor`, and pack the two
results. A reader, who may be a person or another model, is given FOLDER/pack.txt alone and writes
FOLDER/scores.txt. The clusters need people's summaries, which tell the reader what matters.

For a model that has no chat server, write out the prompts and replay its answers:

    python benchmarks/editor.py prompts FOLDER nutgraf batch CLUSTERS --editor any
    python benchmarks/editor.py replay FOLDER nutgraf batch CLUSTERS --editor any

The answer to FOLDER/NAME.prompt goes in FOLDER/NAME.answer. Any command with `--editor` will do.
"""

import json
import os
import random
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean, stdev

import nutgraf
from nutgraf.core.checksum import checksum

RUBRIC = """\
Each topic has notes (>) on what its texts were about, and two summaries for someone who has seen
neither. Score each from 1 (useless or misleading) through 3 (usable after editing) to 5 (has the
main facts and reads well), and say whether you would send it unedited. Write a line a topic to
scores.txt: its number, A's score, yes or no, B's score, yes or no. For example: 7 4 yes 2 no
"""


def run_against(folder, command, *, replaying):
    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            prompt = call["messages"][0]["content"]
            path = folder / f"{checksum(prompt, 8)}.prompt"
            path.write_text(prompt, "utf-8")
            answer = path.with_suffix(".answer")
            if replaying and not answer.exists():
                return self.send_error(404, f"no {answer.name}")
            content = answer.read_text("utf-8") if replaying else "[1]"
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())
            return None

        def log_message(self, *_):
            pass

    folder.mkdir(parents=True, exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/v1"
        variables = os.environ | {"OPENAI_BASE_URL": address, "OPENAI_API_KEY": ""}
        return subprocess.run(command, env=variables).returncode


def pack(clusters, offline, edited, folder):
    systems = [
        {str(r["id"]): r.get("summary", "") for r in map(json.loads, path.open(encoding="utf-8"))}
        for path in (offline, edited)
    ]
    topics = [RUBRIC]
    edited_first = {}
    for number, cluster in enumerate(nutgraf.read_clusters(clusters), start=1):
        step = random.choice((1, -1))
        edited_first[number] = step < 0
        lines = [f"# {number}", *(f"> {note}" for note in cluster.references[:2])]
        lines += [f"{x}: {s[cluster.id]}" for x, s in zip("AB", systems[::step], strict=True)]
        topics.append("".join(" ".join(line.split()) + "\n" for line in lines))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.txt").write_text("\n".join(topics), "utf-8")
    (folder / "key.json").write_text(json.dumps(edited_first))


def tally(folder):
    edited_first = json.loads((folder / "key.json").read_text())
    pairs = []
    for number, *marks in filter(None, map(str.split, (folder / "scores.txt").open())):
        pair = [(int(marks[at]), marks[at + 1] == "yes") for at in (0, 2)]
        pairs.append(pair[::-1] if edited_first[number] else pair)
    for name, marks in zip(("offline", "edited"), zip(*pairs, strict=True), strict=True):
        print(f"{name:8} {mean(m[0] for m in marks):.2f}, sent {mean(m[1] for m in marks):.0%}")
    gains = [edited[0] - offline[0] for offline, edited in pairs]
    print(f"gain {mean(gains):+.2f} ±{2 * stdev(gains) / len(gains) ** 0.5:.2f}")


if __name__ == "__main__":
    verb, *rest = sys.argv[1:] or [""]
    if verb in ("prompts", "replay"):
        sys.exit(run_against(Path(rest[0]), rest[1:], replaying=verb == "replay"))
    if verb not in ("pack", "tally"):
        sys.exit(__doc__)
    {"pack": pack, "tally": tally}[verb](*map(Path, rest))
