"""Running a job in a process of its own, so that its peak memory is its own."""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

NUTGRAF = [sys.executable, "-m", "nutgraf"]


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def isolated(job, *arguments):
    """The job's result, and the peak memory of its process in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, job, *arguments).result()


def _with_peak(job, *arguments):
    result = job(*arguments)
    status = Path("/proc/self/status")
    if status.exists():  # Linux's ru_maxrss starts from the parent's size
        kilobytes = int(status.read_text().split("VmHWM:")[1].split()[0])
        return result, kilobytes / 1024
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def command(*arguments, check=True, env=None):
    started = time.perf_counter()
    stderr = None if check else subprocess.DEVNULL
    words = [str(argument) for argument in arguments]
    process = subprocess.Popen(words, env=env, stdout=subprocess.DEVNULL, stderr=stderr)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if check and status:
        sys.exit(f"failed: {arguments}")
    wall = time.perf_counter() - started
    return Usage(cpu=usage.ru_utime + usage.ru_stime, wall=wall, megabytes=usage.ru_maxrss / 1024)


def table(title, header, rows):
    """As Markdown, a row as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
