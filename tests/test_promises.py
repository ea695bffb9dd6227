"""What users may rely on. `released/` may gain entries, and never loses or changes one."""

import dataclasses
import inspect
import json
import typing

import pytest
from support import CLUSTERS, DATA, FERRY, ROOT, problem_of

import nutgraf
from nutgraf.cli import nutgraf as command
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS

RELEASED = ROOT / "tests" / "released"


# Types that users are given and do not make, with the attributes that the manual names.
READ_ONLY = {
    "Corpus": "counts holds is_bigram is_stop document_frequency totals lengths positions body count_terms cluster",
    "Problem": "counts holds weights costs budget coverage fill",
    "Sentence": "text document start end gain terms section citance",
    "Story": "headline documents summary to_dict",
    "Summary": "text sentences words budget unit language coverage warnings rejected terms to_dict",
}


def python_names():
    for name in nutgraf.__all__:
        yield name
        value = getattr(nutgraf, name)
        if name in READ_ONLY:
            yield from (f"{name}.{attribute}" for attribute in READ_ONLY[name].split())
        elif inspect.isfunction(value) or dataclasses.is_dataclass(value):
            for index, parameter in enumerate(inspect.signature(value).parameters.values()):
                place = "*" if parameter.kind is parameter.KEYWORD_ONLY else index
                yield f"{name}({place}: {parameter.name})"


def command_names():
    for name, subcommand in command.commands.items():
        for parameter in subcommand.params:
            for flag in parameter.opts:
                yield f"nutgraf {name} {flag}"
                yield from (f"nutgraf {name} {flag} {c}" for c in getattr(parameter.type, "choices", ()))  # fmt: skip
    for family in (WEIGHTS, SELECTORS):
        for name in family.rows:
            yield f"--{family.noun} {name}"
            method = family.method_class(name)
            for field in dataclasses.fields(method):
                yield f"--{family.noun} {name}:{field.name}"
                choices = typing.get_args(typing.get_type_hints(method)[field.name])
                yield from (f"--{family.noun} {name}:{field.name}={c}" for c in choices if isinstance(c, str))  # fmt: skip


def key_paths(value, path):
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            shown = "METHOD" if path.endswith("summaries") else key
            yield f"{path}.{shown}"
            if key == "rouge-2" or not key.startswith("rouge-"):  # all metrics have one shape
                yield from key_paths(inner, f"{path}.{shown}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, path)


def json_names(run):
    paper = (DATA / "paper/levees.md", "--cited-by", DATA / "paper/citing")
    for name, *arguments in [
        ("summarize", FERRY, "--explain"),
        ("paper", *paper),
        ("digest", FERRY),
        ("evaluate", CLUSTERS, RELEASED / "batch-1.jsonl"),
        ("compare", CLUSTERS, "--selector", "lead"),
    ]:
        output = json.loads(run(name, *arguments, "--format", "json").out)
        yield from key_paths(output, f"json {name}")
    yield from key_paths(json.loads(run("batch", CLUSTERS).out.splitlines()[0]), "json batch")


def test_the_public_surface(run):
    offered = {*python_names(), *command_names(), *json_names(run)}
    pinned = set((RELEASED / "surface.txt").read_text().splitlines())
    assert not pinned - offered, "programs would break"
    assert not offered - pinned, "add these to surface.txt if they are to last"


def test_the_attributes_that_the_manual_names(ferry):
    (story,) = nutgraf.digest(ferry.documents)
    given = [
        story,
        story.summary,
        story.summary.sentences[0],
        nutgraf.Corpus(ferry),
        problem_of([[1]]),
    ]
    for value in given:
        assert all(hasattr(value, name) for name in READ_ONLY[type(value).__name__].split())


@pytest.mark.parametrize("kind", ["learned", "sections"])
def test_a_stored_model_gives_the_weights_it_gave(kind):
    stored = json.loads((RELEASED / "weights-1.json").read_text())[kind]
    corpus = nutgraf.Corpus(next(nutgraf.read_clusters(RELEASED / "clusters-1.jsonl")))
    weights = WEIGHTS.parse(f"{kind}:model={RELEASED / f'{kind}-1.json'}").weigh(corpus)
    for text, weight in stored.items():
        assert weights[corpus.count_terms([text]).indices.max()] == pytest.approx(weight, abs=1e-4)


def test_a_stored_cluster_file_opens_whole():
    (cluster,) = nutgraf.read_clusters(RELEASED / "clusters-1.jsonl")
    assert (cluster.id, cluster.language, cluster.budget, cluster.query) == ("c1", "en", 30, "sand")
    paper, bare = cluster.documents
    assert (paper.id, paper.title, str(paper.date)) == ("a", "Levees", "2027-05-01")
    assert [section.heading for section in paper.sections] == ["Abstract", "Results"]
    assert bare.text == "Levees leak when sand moves."
    assert len(cluster.already_read) == len(cluster.citances) == len(cluster.references) == 1
