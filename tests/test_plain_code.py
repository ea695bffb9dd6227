"""The source is written one thing to a line."""

import ast

import pytest
from support import ROOT


def parallel_assignments(source):
    """The lines with such as `a, b = x, y`. A swap needs that form."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        if not (isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple)):
            continue
        values = sorted(map(ast.unparse, node.value.elts))
        for target in node.targets:
            if isinstance(target, ast.Tuple) and sorted(map(ast.unparse, target.elts)) != values:
                lines.append(node.lineno)
    return lines


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("a, b = x, y", [1]),
        ("def f():\n    a, self.b = (1, 2)", [2]),
        ("a[0], b = b, a[0]", []),
        ("a, b = pair", []),
        ("pair = x, y", []),
    ],
)
def test_what_counts_as_a_parallel_assignment(source, lines):
    assert parallel_assignments(source) == lines


def test_the_source_has_no_parallel_assignment():
    paths = sorted((ROOT / "src").rglob("*.py"))
    assert paths
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        for line in parallel_assignments(path.read_text(encoding="utf-8"))
    ]
    assert found == []
