"""Budgets in characters and tokens hold for the joined text."""

import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CLUSTERS, FERRY, FLOOD, records_in
from tokenizers import Tokenizer

import nutgraf
from nutgraf import InputError, OptionError


@pytest.fixture(scope="module")
def bpe(tmp_path_factory):
    """A tokenizer.json with merges learned across spaces and line breaks, and padded."""
    text = list("\n".join(document.text for document in nutgraf.read(FERRY)))
    vocabulary, merges = dict.fromkeys(["?", "\n", *text]), []
    for _ in range(150):
        (pair, _), merged = Counter(pairwise(text)).most_common(1)[0], []
        for token in text:
            merged[-1:] = (
                [merged[-1] + token] if (*merged[-1:], token) == pair else [*merged[-1:], token]
            )
        text, vocabulary["".join(pair)] = merged, None
        merges.append(pair)
    model = {
        "type": "BPE",
        "unk_token": "?",
        "vocab": {t: n for n, t in enumerate(vocabulary)},
        "merges": merges,
    }
    plain = {"version": "1.0", "added_tokens": [], "model": model}
    padding = {
        "strategy": {"Fixed": 512},
        "direction": "Right",
        "pad_id": 0,
        "pad_type_id": 0,
        "pad_token": "?",
        "pad_to_multiple_of": None,
    }
    path = tmp_path_factory.mktemp("tokens") / "tokenizer.json"
    path.write_text(json.dumps(plain | {"padding": padding}))
    compiled = Tokenizer.from_str(json.dumps(plain)).compile()
    return path, lambda text: len(compiled.encode(text, add_special_tokens=False).ids)


def dear_joins(text):
    """Two sentences together cost far more than apart, and every text has two marks around it."""
    return ["<s>", *text.split(), *["x"] * 7 * text.count(".\n"), "</s>"]


@settings(max_examples=120)
@given(
    st.sampled_from(["words", "sentences", "characters", "bpe", "dear joins", "a number"]),
    st.integers(1, 150),
    st.sampled_from(["brief", "coverage", "passages"]),
    st.sampled_from(["occams-plus", "occams-plus", "greedy", "lead", "cross"]),
)
def test_no_budget_is_exceeded(ferry, bpe, unit, amount, style, selector):
    amount *= 5 if unit == "characters" else 1
    budget, size = {
        "words": ({"words": amount}, lambda text: len(text.split())),
        "sentences": ({"sentences": amount}, lambda text: len(text.splitlines())),
        "characters": ({"characters": amount}, len),
        "bpe": ({"tokens": amount, "tokenizer": bpe[0]}, bpe[1]),
        "dear joins": ({"tokens": amount, "tokenizer": dear_joins}, lambda t: len(dear_joins(t))),
        "a number": ({"tokens": amount, "tokenizer": lambda t: len(t) // 4}, lambda t: len(t) // 4),
    }[unit]
    try:
        summary = nutgraf.summarize(ferry, query="ferry", style=style, selector=selector, **budget)
    except InputError as error:
        assert int(str(error).split("the shortest has ")[1].partition(":")[0]) > amount
    else:
        assert 0 < size(summary.text) <= amount == summary.budget


def test_a_budget_below_the_tokenizers_own_marks_names_the_shortest(ferry):
    with pytest.raises(InputError, match="no sentence fits a budget of 1 tokens"):
        nutgraf.summarize(ferry, tokens=1, tokenizer=dear_joins)


def test_the_last_character_can_be_used():
    whole = "\n".join(FLOOD)
    assert nutgraf.summarize(whole, characters=len(whole), filter="off").text == whole
    assert nutgraf.summarize(whole, characters=len(whole) - 1, filter="off").text != whole


def test_when_nothing_fits_the_shortest_is_named():
    with pytest.raises(InputError, match="20 characters; the shortest has 53: 'A bakery near"):
        nutgraf.summarize(" ".join([*FLOOD[:3], FLOOD[5]]), characters=20)


def test_a_tokenizer_that_answers_as_transformers_does():
    summary = nutgraf.summarize(" ".join(FLOOD), tokens=30, tokenizer=lambda t: {"input_ids": [t.split()], "mask": []})  # fmt: skip
    assert 20 < summary.words <= 30
    with pytest.raises(OptionError, match="tokens or their number"):
        nutgraf.summarize(FLOOD, tokens=30, tokenizer=str.upper)


def test_tokens_on_the_command_line(run, save, bpe):
    result = run("batch", CLUSTERS, "--tokens", 150, "--tokenizer", bpe[0], "--jobs", 2)
    assert [60 < bpe[1](r["summary"]) <= 150 for r in records_in(result.out)] == [True] * 4
    asked = ("summarize", FERRY, "--tokens", 50)
    assert run(*asked).refused("tokenizer", status=2)
    assert run(*asked, "--tokenizer", "gpt2").refused("gpt2", "nothing is downloaded")
    assert run(*asked, "--tokenizer", save("a.json", "{}")).refused("a.json", "not a tokenizer")
