from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from support import DATA

import nutgraf
from nutgraf.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
# For a long hunt: pytest tests/test_fuzz.py --hypothesis-profile=fuzz
settings.register_profile(
    "fuzz", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *mentions, status=1):
        """Whether the run gave this status and one line with all these words in it."""
        one_line = len(self.err.splitlines()) == 1 and all(str(m) in self.err for m in mentions)
        return self.status == status and one_line and not self.out


@pytest.fixture
def run(capfd):
    """The command, in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def clusters():
    return {cluster.id: cluster for cluster in nutgraf.read_clusters(DATA / "clusters.jsonl")}


@pytest.fixture(scope="session")
def ferry(clusters):
    return clusters["ferry"]
