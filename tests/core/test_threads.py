import os
import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import DATA
from threadpoolctl import threadpool_info, threadpool_limits

import nutgraf
from nutgraf.core.threads import single_threaded

# The weights of many terms, to the last digit, show a difference that the sentences may hide.
PROGRAM = """
import json, sys, nutgraf, scipy.linalg
from threadpoolctl import threadpool_limits
from nutgraf.pipeline import weigh
from nutgraf.request.request import Request
threadpool_limits(int(sys.argv[2]))
documents = nutgraf.read(sys.argv[1])
for options in ({}, {"style": "coverage"}, {"weights": "lsa"}, {"selector": "cross"}):
    print(json.dumps(nutgraf.summarize(documents, **options).to_dict(explain=True)))
print(weigh(nutgraf.Corpus(nutgraf.Cluster(tuple(documents))), Request.of()).tolist())
"""


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def three_threads():
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded to be limited)

    with threadpool_limits(3):
        if blas_threads() != {3}:
            pytest.skip("this BLAS does not take a number of threads")
        yield


def test_output_is_the_same_on_one_thread_and_on_several():
    def output(threads):
        command = [sys.executable, "-W", "ignore", "-c", PROGRAM, DATA / "news", threads]
        return subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": threads})

    assert output("1") == output("4")


@pytest.mark.parametrize(
    "step", ["nutgraf.weights.learned.network.Network.chances", "nutgraf.selectors.beam.Beam.grow"]
)
def test_products_are_made_on_one_thread(three_threads, ferry, monkeypatch, step):
    seen, real = set(), pkgutil.resolve_name(step)
    monkeypatch.setattr(step, lambda *given: seen.update(blas_threads()) or real(*given))
    nutgraf.summarize(ferry)
    assert seen == {1}
    assert blas_threads() == {3}


def test_the_hosts_setting_comes_back_after_an_error(three_threads):
    with pytest.raises(ZeroDivisionError), single_threaded():
        _ = 1 / 0
    assert blas_threads() == {3}


def test_the_hosts_setting_comes_back_after_calls_that_overlap(ferry):
    before = blas_threads()
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(lambda _: nutgraf.summarize(ferry).text, range(24)))
    assert len(texts) == 1
    assert blas_threads() == before
