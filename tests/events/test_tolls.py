"""When one toll takes the place of another."""

import pytest

from nutgraf.events.tolls import differ, may_update, surely_updates
from nutgraf.text.numbers import Number


def dead(value, *, is_total=False):
    return Number(0, 0, 1, value, "dead", is_total, False)


@pytest.mark.parametrize(
    ("earlier", "later", "days", "may", "surely"),
    [
        (dead(12), dead(19), 1, True, True),
        (dead(2), dead(3), 1, True, False),  # perhaps another incident
        (dead(2), dead(3, is_total=True), 1, True, True),
        (dead(12), dead(19), 5, True, False),
        (dead(12), dead(19, is_total=True), 5, True, True),
        (dead(12), dead(19, is_total=True), 30, False, False),
        (dead(12), dead(150), 1, True, False),
        (dead(12), dead(900), 1, False, False),
        (dead(19), dead(12), 1, False, False),
        (dead(19), dead(12, is_total=True), 1, True, False),  # revised down
        (dead(12)._replace(toll="injured"), dead(19), 1, False, False),
    ],
)
def test_the_two_grades(earlier, later, days, may, surely):
    assert may_update(earlier, later, days) == may
    assert surely_updates(earlier, later, days, are_alike=False) == surely


@pytest.mark.parametrize(
    ("first", "second", "differs"),
    [(20, 21, True), (1980, 2000, False), (1981, 1999, True), (1700, 2000, True), (7, 7, False)],
)
def test_a_round_figure_holds_for_those_near_it(first, second, differs):
    assert differ(dead(first), dead(second)) == differs
