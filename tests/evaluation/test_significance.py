"""The paired tests, their correction and the verdict, against the definitions."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from nutgraf.evaluation.pairs import all_pairs
from nutgraf.evaluation.statistics import holm, paired_p_values
from nutgraf.evaluation.verdict import verdict
from nutgraf.render.comparison.table import p_text


@settings(max_examples=30)
@given(st.lists(st.integers(-4, 4), min_size=1, max_size=10))
def test_few_clusters_get_the_exact_test(tenths):
    sums = [sum(signed) for signed in product(*((gap, -gap) for gap in tenths))]
    wanted = np.mean([abs(total) >= abs(sum(tenths)) for total in sums])
    assert paired_p_values(np.array(tenths)[:, None] / 10)[0] == pytest.approx(wanted)


def test_many_clusters_agree_with_the_t_test():
    gaps = np.random.default_rng(1).normal([0, 0.2, 0.4], 1, (40, 3))
    wanted = stats.ttest_1samp(gaps, 0).pvalue
    assert paired_p_values(gaps) == pytest.approx(wanted, abs=0.02)


@given(st.lists(st.sampled_from([0.001, 0.01, 0.02, 0.04, 0.3, 1]), min_size=1, max_size=6))
def test_holm_is_the_closed_bonferroni_test(p):
    """The largest Bonferroni p of any set of hypotheses that holds this one."""
    sets = [s for size in range(len(p)) for s in combinations(range(len(p)), size + 1)]
    wanted = [
        min(1, max(len(s) * min(p[j] for j in s) for s in sets if i in s)) for i in range(len(p))
    ]
    assert holm(np.array(p, float)) == pytest.approx(wanted)


def test_equal_methods_are_seldom_told_apart():
    random, alone, adjusted = np.random.default_rng(0), 0, 0
    for _ in range(100):
        scores = random.normal(size=(6, 11))
        p = paired_p_values(np.column_stack([a - b for a, b in combinations(scores, 2)]))
        alone, adjusted = alone + (p.min() < 0.05), adjusted + (holm(p).min() < 0.05)
    assert adjusted <= 8 < 20 < alone


def test_a_wide_gap_is_significant_among_many_methods():
    """With 10,000 permutations and 561 pairs, no adjusted p could be below 0.056."""
    scores = np.random.default_rng(0).random((34, 24))
    scores[0] += 2
    assert all_pairs({str(n): row for n, row in enumerate(scores)})[0].p_adjusted < 0.01


def test_the_verdict():
    noise = np.tile([0.01, -0.01], 15)
    scores = {"A": 0.31 + 9 * noise, "B": 0.3 + noise, "C": 0.2 + noise, "D": 0.1 + noise}
    means, pairs = {name: row.mean() for name, row in scores.items()}, all_pairs(scores)
    assert (pairs[0].wins, pairs[0].ties, pairs[0].losses) == (15, 0, 15)
    assert pairs[-1].interval == pytest.approx([0.1, 0.1])
    said = {name: verdict(name, means, pairs, "ROUGE-2 F", 30) for name in scores}
    assert said["A"] == (
        "On 30 clusters, A has the highest ROUGE-2 F (31.00); it is significantly better than "
        "C and D, and does not differ significantly from B. "
        "In that score, A leads B by 1.00 (95% interval of the gap -1.67 to 4.20)."
    )
    assert said["C"].endswith(
        "worse than A and B, and is significantly better than D. "
        "In that score, A leads C by 11.00 (95% interval of the gap 8.33 to 14.20)."
    )
    assert said["D"].endswith(
        "of 10.00; it is significantly worse than every other method. "
        "In that score, A leads D by 21.00 (95% interval of the gap 18.33 to 24.20)."
    )


def test_the_verdict_explains_an_interval_that_seems_to_contradict_it():
    def said(scores):
        means = {name: row.mean() for name, row in scores.items()}
        return verdict("A", means, all_pairs(scores), "F", 6)

    # A wins all six clusters, so p is 2/64 alone, and three times that among three pairs.
    scores = {"A": np.full(6, 0.3), "B": np.full(6, 0.2), "C": np.full(6, 0.1)}
    assert "does not differ significantly" in said(scores)
    assert said(scores).endswith("this pair alone, while the test is corrected for all 3 pairs.")
    del scores["C"]
    assert "leaves out 0" not in said(scores)
    three_clusters = {name: row[:3] for name, row in scores.items()}
    assert said(three_clusters).endswith("the test is the stricter.")


def test_a_tie_has_no_winner():
    scores = dict.fromkeys("AB", np.full(30, 0.2))
    assert "highest" not in verdict("A", {"A": 0.2, "B": 0.2}, all_pairs(scores), "F", 30)


def test_a_significant_p_never_reads_as_the_level():
    assert [p_text(p) for p in (0.0004, 0.0498, 0.05)] == ["<0.001", "0.049", "0.050"]
