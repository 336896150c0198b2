"""Star Wars D6."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foulee_rules.d6 import LEVELS
from foulee_rules.swd6 import Course, rate
from tests.rules.support import seeded


@pytest.mark.parametrize(
    ("terrain", "difficulties"),
    [
        (0, [0, 0, 5, 10]),
        (1, [0, 0, 10, 15]),
        (10, [0, 0, 15, 20]),
        (11, [15, 20, 30, 40]),
        (20, [20, 30, 40, 50]),
        (21, [30, 40, 50, 60]),
        (500, [30, 40, 50, 60]),
    ],
)
def test_the_ground_sets_the_difficulty(terrain, difficulties):
    course = Course(10, terrain=terrain)
    assert list(course.bands()) == list(zip((5, 10, 20, 40), difficulties, strict=True))
    assert course.is_action(5) == (terrain > 10)


@pytest.mark.parametrize(
    ("missed_by", "outcome", "covered"),
    [
        *((by, "stumbled", 20) for by in (1, 3)),
        *((by, "slowed", 12) for by in (4, 6)),
        *((by, "tripped", 12) for by in (7, 10)),
        (11, "tripped", 8),
    ],
)
def test_a_miss_covers_a_share_of_the_drag(missed_by, outcome, covered):
    assert Course(10, terrain=10).resolve(20, 15 - missed_by, covered=4) == (outcome, covered, covered)
    driven = Course(10, terrain=10, vehicle=True).resolve(20, 15 - missed_by)
    assert driven.outcome == outcome.replace("tripped", "lost_control")


def test_a_third_of_move_is_exact():
    swim = Course(rate("swim", 10))
    assert [swim.level(metres) for metres in (3.33, 3.34, 6.67, 6.68)] == [
        "cruising",
        "high",
        "high",
        "all_out",
    ]


distances = st.integers(0, 6000).map(lambda count: Fraction(count, 100))


@seeded
@given(st.booleans(), distances, distances)
def test_a_round_is_legal_if_it_changes_by_no_more_levels_than_it_may(vehicle, pace, metres):
    course = Course(10, vehicle=vehicle, pace=pace, acceleration="fixed")
    change, leeway = LEVELS.index(course.level(metres)) - LEVELS.index(course.level(pace)), 2 - vehicle
    assert (course.cut(metres) != metres) == (change > leeway or metres > 40)
    assert bool(course.owed(metres)) == (-change > leeway)
