"""What users may rely on. `released/` may gain entries, and never loses or changes one."""

import dataclasses
import inspect
import json
import typing

import pytest
from support import CLUSTERS, DATA, FERRY, FLOOD, ROOT, json_lines, problem_of

import nutgraf
from nutgraf.cli import nutgraf as command
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS

RELEASED = ROOT / "tests" / "released"


# Types that users are given and do not make, with the attributes that the manual names.
READ_ONLY = {
    "Analysis": "cluster",
    "Corpus": "counts holds is_bigram is_stop document_frequency totals lengths positions body count_terms cluster",
    "Problem": "counts holds weights costs budget coverage fill",
    "Sentence": "text document start end gain terms section citance role citing_papers story speaker texts field dated outlets line why title date published source url",
    "Story": "headline documents summary story status changes conflicts topic section earlier to_dict",
    "Summary": "text sentences words budget unit language coverage objective warnings rejected citances terms genre answered stories to_dict",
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
    yield from (f"nutgraf {flag}" for option in command.params for flag in option.opts)
    yield from (f"nutgraf {flag}" for flag in command.context_settings["help_option_names"])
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
            named = path.endswith(("summaries", "systems", "by_language"))
            shown = "METHOD" if named else key
            yield f"{path}.{shown}"
            if key == "rouge-2" or not key.startswith("rouge-"):  # all metrics have one shape
                yield from key_paths(inner, f"{path}.{shown}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, path)


def json_names(run, save):
    paper = (DATA / "paper/levees.md", "--cited-by", DATA / "paper/citing")
    two = [{"id": code, "language": code, "documents": FLOOD, "references": FLOOD[0]} for code in ("en", "de")]  # fmt: skip
    systems = [{"id": c["id"], "system": name, "summary": FLOOD[0]} for c in two for name in "AB"]
    two, systems = save("two.jsonl", json_lines(two)), save("systems.jsonl", json_lines(systems))
    for name, *arguments in [
        ("summarize", FERRY, "--explain"),
        ("paper", *paper, "--explain"),
        ("review", DATA / "paper"),
        ("digest", FERRY),
        ("evaluate", CLUSTERS, RELEASED / "batch-1.jsonl"),
        ("evaluate", two, systems),
        ("compare", CLUSTERS, "--selector", "lead", "--selector", "cross"),
        ("compare", FERRY, "--selector", "lead"),
    ]:
        output = json.loads(run(name, *arguments, "--format", "json").out)
        yield from key_paths(output, f"json {name}")
    bad = save("bad.jsonl", json_lines([{"documents": []}]))
    for name, *arguments in [
        ("batch", CLUSTERS),
        ("batch", RELEASED / "clusters-1.jsonl"),
        ("batch", bad),
        ("collect", FERRY, "--references", DATA / "references"),
    ]:
        yield from key_paths(json.loads(run(name, *arguments).out.splitlines()[0]), f"json {name}")
    header = run("compare", CLUSTERS, "--selector", "lead", "--format", "csv").out.splitlines()[0]
    yield from (f"csv compare {column}" for column in header.split(","))


def test_the_public_surface(run, save):
    offered = {*python_names(), *command_names(), *json_names(run, save)}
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
        nutgraf.analyze(ferry),
        problem_of([[1]]),
    ]
    for value in given:
        assert all(hasattr(value, name) for name in READ_ONLY[type(value).__name__].split())


def test_the_results_that_the_manual_describes_without_naming_their_types(ferry):
    def has(value, names):
        return all(hasattr(value, name) for name in names.split())

    (paper,), citing = nutgraf.read(DATA / "paper/levees.md"), nutgraf.read(DATA / "paper/citing")
    review = nutgraf.review([paper, *citing])
    assert has(review, "to_dict") and has(review[0], "label papers")
    assert has(review[0].papers[0], "document source summary cited_by")
    assert has(nutgraf.find_citances(paper, citing[0]), "citances matched_by")
    assert has(paper.sections[0], "heading start end")
    stories = nutgraf.digest(ferry.documents)
    assert isinstance(stories, list) and stories.left_out == 0
    assert has(stories[0].summary.terms[0], "text weight covered")
    assert has(stories[0].summary, "_repr_html_")
    assert nutgraf.rouge("a b", ["a b"])["rouge-2"]._fields == ("recall", "precision", "f")
    assert has(nutgraf.compare([ferry], selectors=["lead"]), "render keys")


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
