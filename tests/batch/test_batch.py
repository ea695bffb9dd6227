"""Many clusters: order, faults, resuming, processes and Dask."""

import gzip
import os
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from threading import Timer

import pytest
from support import CLUSTERS, COMMAND, FLOOD, json_lines, records_in

from nutgraf import Summary
from nutgraf.core.parallel import ordered_map

SIZE = 160


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """A cluster file, and what an undisturbed run makes of it."""
    path = tmp_path_factory.mktemp("batch") / "many.jsonl"
    records = records_in(CLUSTERS.read_text())
    path.write_text(json_lines(records[i % 4] | {"id": i, "budget": 40 + i} for i in range(SIZE)))
    return path, subprocess.run([*COMMAND, "batch", path], capture_output=True, check=True).stdout


def wait_for_lines(path, lines):
    deadline = time.monotonic() + 60
    while not (path.exists() and path.read_bytes().count(b"\n") >= lines):
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_bad_record_costs_only_itself(run, save):
    good = json_lines([{"documents": FLOOD, "budget": 20}])
    bad = ['{"id": "cut', "[1]", '{"id": "x", "documents": [""]}', '{"documents": "a"}']
    result = run("batch", save("a.gz", gzip.compress("\n".join([good, *bad, good]).encode())))
    records = records_in(result.out)
    assert ["error" in record for record in records] == [False, True, True, True, True, False]
    assert (result.status, records[3]["id"], records[0]["budget"]) == (1, "x", 20)
    assert "a.gz: line 3: broken JSON" in result.err


def test_an_option_overrides_the_clusters_own_value(run):
    assert {r["budget"] for r in records_in(run("batch", CLUSTERS, "--words", 33).out)} == {33}


def test_processes_give_the_same_bytes(run, many):
    assert run("batch", many[0], "--jobs", 2).out.encode() == many[1]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_map_streams(jobs):
    endless = count()
    results = ordered_map(abs, endless, jobs=jobs)
    assert list(islice(results, 30)) == list(range(30))
    results.close()
    assert next(endless) < 60


def die_on_seven(number):
    if number == 7:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def test_a_crashed_worker_costs_only_its_item():
    results = ordered_map(die_on_seven, range(30), jobs=2, on_crash=str)
    assert list(results) == [*range(7), "7", *range(8, 30)]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_resume_after_a_signal(run, many, tmp_path, how):
    output = tmp_path / "out.jsonl"
    with subprocess.Popen(
        [*COMMAND, "batch", many[0], "-o", output],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for_lines(output, 5)
        process.send_signal(how)
        assert b"Traceback" not in process.communicate()[1]
    assert output.read_bytes() != many[1]
    assert run("batch", many[0], "-o", output, "--resume").status == 0
    assert output.read_bytes() == many[1]


def test_a_full_disk_keeps_the_old_output_and_the_finished_work(run, many, save):
    output = save("out.jsonl", "an earlier result\n")
    failed = subprocess.run(
        [*COMMAND, "batch", many[0], "-o", output],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert output.read_text() == "an earlier result\n"
    assert "resuming after" in run("batch", many[0], "-o", output, "--resume").err
    assert output.read_bytes() == many[1]


def test_resume_refuses_other_options_and_other_input(run, many, save):
    output = save("out.jsonl", many[1][:5000])
    resume = ("-o", output, "--resume")
    assert run("batch", many[0], *resume, "--weights=tf").refused("other options", status=2)
    assert run("batch", CLUSTERS, *resume).refused("other input", status=2)
    assert output.read_bytes() == many[1][:5000]


def test_a_closed_pipe_is_quiet(many):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "batch", many[0]], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_dask_outlives_a_killed_worker(many, tmp_path):
    from distributed import Client, LocalCluster

    output = tmp_path / "out.jsonl"
    private = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **private) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor() as background,
    ):
        workers = list(client.run(os.getpid).values())
        command = [
            *COMMAND,
            "batch",
            many[0],
            "-o",
            output,
            "--scheduler",
            cluster.scheduler_address,
        ]
        running = background.submit(subprocess.run, command, timeout=120)
        wait_for_lines(output, 10)
        os.kill(workers[0], signal.SIGKILL)
        assert output.read_bytes().count(b"\n") < SIZE
        assert running.result().returncode == 0
    assert output.read_bytes() == many[1]


def test_the_ilp_in_a_batch(run):
    records = records_in(run("batch", CLUSTERS, "--selector", "ilp").out)
    assert [record["coverage"]["optimal"] for record in records] == [True] * 4


def test_a_record_that_cannot_be_encoded_costs_only_itself(run, monkeypatch):
    to_dict = Summary.to_dict
    monkeypatch.setattr(
        Summary, "to_dict", lambda s: {"odd": {1}} if s.id == "ferry" else to_dict(s)
    )
    result = run("batch", CLUSTERS)
    assert ["error" in record for record in records_in(result.out)] == [True, False, False, False]
    assert result.status == 1


def test_clusters_with_one_id_are_told_apart(run, save):
    result = run("batch", save("a.jsonl", json_lines([{"id": 7, "documents": FLOOD}] * 2)))
    assert [(r["id"], r["line"]) for r in records_in(result.out)] == [(7, 1), (7, 2)]
    assert "line 2: line 1 has the id '7' too" in result.err


def test_a_second_batch_on_the_same_output_is_refused(run, many, tmp_path):
    output, link = tmp_path / "out.jsonl", tmp_path / "link.jsonl"
    link.symlink_to(output)
    lines = many[0].read_bytes().splitlines(keepends=True)
    with subprocess.Popen([*COMMAND, "batch", "-", "-o", output], stdin=subprocess.PIPE) as first:
        first.stdin.write(b"".join(lines[:-1]))
        first.stdin.flush()
        wait_for_lines(output, 1)
        for again in (["-o", output], ["-o", link, "--resume"]):
            assert run("batch", CLUSTERS, *again).refused("another nutgraf batch", status=2)
        first.stdin.write(lines[-1])
    assert output.read_bytes() == many[1]
    assert sorted(tmp_path.iterdir()) == [link, output]


@pytest.mark.parametrize("command", ["batch", "summarize", "digest", "compare"])
def test_an_output_that_is_a_loop_of_links(run, tmp_path, command):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    for output in (loop, loop / "inside"):
        assert run(command, CLUSTERS, "-o", output).refused(output, "links", status=2)


def test_a_scheduler_with_no_workers_says_so_and_takes_one_that_joins(tmp_path):
    from distributed import LocalCluster

    private = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with LocalCluster(n_workers=0, threads_per_worker=1, processes=True, **private) as cluster:
        command = [*COMMAND, "batch", CLUSTERS, "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, **pipes) as process:
            deadline = Timer(60, process.kill)
            deadline.start()
            first_note = process.stderr.readline()
            cluster.scale(1)
            written = process.stdout.read()
            deadline.cancel()
    assert b"no workers" in first_note
    assert written.count(b"\n") == 4
