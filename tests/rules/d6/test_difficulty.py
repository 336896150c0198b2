"""Rates, difficulties and limits, against values worked out from the rules."""

from fractions import Fraction
from itertools import islice

import pytest

from foulee_rules import Reason
from foulee_rules.d6 import TERRAINS, Course, rate
from tests.rules.support import refusal


@pytest.mark.parametrize(
    ("mode", "sheet", "metres"),
    [
        ("run", {"move": 10}, 10),
        ("run", {"move": 7.5}, 7.5),
        ("fly", {"fly": 30}, 30),
        ("fly", {"move": 0, "fly": 30}, 30),
        ("swim", {"move": 10}, 5),
        ("swim", {"move": 9}, 5),
        ("climb", {"move": 9}, 4.5),
        ("climb", {"move": 9, "trained": True}, 9),
        ("jump", {"move": 8}, 2),
        ("jump", {"move": 9}, 3),
    ],
)
def test_each_mode_has_its_own_rate(mode, sheet, metres):
    assert rate(mode, **sheet) == metres


@pytest.mark.parametrize(
    ("mode", "sheet", "code"),
    [
        ("fly", {"move": 10}, "cannot_fly"),
        ("fly", {"fly": 0}, "cannot_fly"),
        ("fly", {"fly": 1e-9}, "cannot_fly"),
        ("run", {"fly": 30}, "no_sheet"),
        ("swim", {"move": 0}, "cannot_move"),
        ("run", {"move": 1e-300}, "cannot_move"),
        ("run", {"move": -1}, "negative"),
        ("run", {"move": float("nan")}, "not_finite"),
        ("run", {"move": 10**400}, "too_large"),
        ("crawl", {"move": 10}, "unknown_choice"),
    ],
)
def test_a_missing_or_useless_rate_is_refused_and_never_guessed(mode, sheet, code):
    assert refusal(rate, mode, **sheet).code == code


@pytest.mark.parametrize(
    ("mode", "its_rate", "difficulties"),
    [
        ("run", 10, {0.01: 0, 10: 0, 10.01: 5, 20: 5, 20.004: 5, 20.005: 10, 40: 15, 50: 20}),
        ("run", 7.5, {7.5: 0, 22.5: 10, 22.51: 15}),
        ("run", 0.1, {0.1 + 0.2: 10, 0.7: 30}),
        ("run", 9.144, {9.144: 0, 18.288: 5, 18.294: 5, 18.295: 10}),
        ("fly", 30, {30: 0, 60: 5, 61: 10}),
        ("swim", 5, {1: 5, 5: 5, 10: 10, 11: 15}),
        ("climb", 5, {5: 5, 5.01: 15, 8: 15, 8.01: 25, 11: 25}),
        ("climb", 4.5, {4.5: 5, 7.5: 15, 7.6: 25}),
        ("climb", 10, {10: 5, 15: 15, 16: 25}),
        ("jump", 3, {3: 5, 4: 15, 5: 15, 5.01: 25, 7: 25}),
    ],
)
def test_a_step_that_is_begun_counts_whole(mode, its_rate, difficulties):
    course = Course(mode, its_rate)
    assert {metres: course.difficulty(metres) for metres in difficulties} == difficulties


def test_the_books_climber_faces_20_only_because_a_tree_is_moderate_terrain():
    on = {name: Course("climb", rate("climb", 10), terrain=value) for name, value in TERRAINS.items()}
    assert [course.difficulty(8) for course in on.values()] == [15, 20, 25, 30, 35, 40]
    assert on["moderate"].reasons(8) == (Reason("base", 5), Reason("extra", 10, 1), Reason("terrain", 5))


def test_every_modifier_is_itemised():
    course = Course("swim", 5, terrain=10, fatigue=3, failed_rounds=2, modifier=-4)
    assert course.reasons(15) == (
        Reason("base", 5),
        Reason("extra", 10, 2),
        Reason("terrain", 10),
        Reason("fatigue", 3),
        Reason("drowning", 6, 2),
        Reason("gm", -4),
    )
    assert course.difficulty(15) == 30


def test_fatigue_weighs_only_on_more_than_one_move_and_never_on_a_jump():
    tired = Course("run", 10, fatigue=6)
    assert (tired.difficulty(10), tired.difficulty(11)) == (0, 11)
    assert Course("jump", 3, fatigue=6).difficulty(5) == 15


def test_drowning_weighs_only_on_swimming():
    assert Course("climb", 5, failed_rounds=3).difficulty(5) == 5


def test_a_difficulty_of_zero_or_less_needs_no_roll():
    helped = Course("run", 10, modifier=-7)
    assert [helped.needs_roll(metres) for metres in (10, 20, 21)] == [False, False, True]
    assert helped.free() == 20
    assert Course("run", 10, terrain=5).free() == 0


def test_standing_still_takes_a_roll_only_to_stay_afloat():
    assert not Course("run", 10, terrain=10).needs_roll(0)
    assert not Course("swim", 5).needs_roll(0)
    drowning = Course("swim", 5, failed_rounds=1, terrain=5)
    assert drowning.needs_roll(0)
    assert drowning.difficulty(0) == 13


def test_half_a_move_or_less_is_not_an_action():
    assert [Course("run", 10).is_action(metres) for metres in (5, 5.004, 5.01)] == [False, False, True]


def test_moves_counts_those_begun():
    assert [Course("run", 10).moves(metres) for metres in (0, 1, 10, 31, 40)] == [0, 1, 1, 4, 4]


@pytest.mark.parametrize(
    ("acceleration", "windows"),
    [
        ("fixed", {0: (0, 20), 5: (0, 25), 20: (0, 40), 40: (20, 60)}),
        ("doubling", {0: (0, 20), 20: (0, 40), 30: (10, 60), 40: (20, 80), 80: (40, 160)}),
        ("off", {0: None, 40: None}),
    ],
)
def test_the_window_follows_the_pace(acceleration, windows):
    assert {
        pace: Course("run", 10, pace=pace, acceleration=acceleration).window for pace in windows
    } == windows


def test_a_drag_is_cut_at_the_top_and_pixel_noise_is_booked_as_given():
    course = Course("run", 10, pace=20, acceleration="fixed")
    assert [course.cut(metres) for metres in (39, 40.004, 40.01)] == [39, Fraction("40.004"), 40]


def test_max_moves_cuts_without_changing_the_window_or_owing_beyond_it():
    course = Course("run", 10, pace=80, acceleration="fixed", max_moves=4)
    assert (course.window, course.cut(70), course.owed(40), course.owed(25)) == ((60, 100), 40, 0, 15)
    assert Course("swim", 5, max_moves=4).cut(99) == 20


def test_a_jump_has_neither_window_nor_most_moves():
    course = Course("jump", 3, pace=40, acceleration="fixed", max_moves=1)
    assert (course.window, course.cut(50), course.owed(0)) == (None, 50, 0)


def test_slowing_too_hard_owes_the_metres_to_the_windows_bottom():
    course = Course("run", 10, pace=40, acceleration="fixed")
    assert [course.owed(metres) for metres in (0, 12.5, 19.996, 30)] == [20, 7.5, 0, 0]


def test_bands_end_at_the_top():
    course = Course("run", 10, pace=15, acceleration="fixed")
    assert list(course.bands()) == [(10, 0), (20, 5), (30, 10), (35, 15)]
    assert list(course.bands(25)) == [(30, 10), (35, 15)]
    assert list(course.bands(90)) == [(35, 15)]
    assert list(islice(Course("jump", 3).bands(), 3)) == [(3, 5), (5, 15), (7, 25)]


def test_nothing_is_bought_beyond_the_longest_distance():
    assert Course("run", 10, modifier=-(10**15)).free() == 10**9


@pytest.mark.parametrize(
    ("metres", "code"), [(-0.01, "negative"), (float("inf"), "not_finite"), (10**9 + 1, "too_large")]
)
def test_a_bad_distance_is_refused(metres, code):
    assert refusal(Course("run", 10).difficulty, metres).code == code


@pytest.mark.parametrize(
    "options", [{"terrain": -5}, {"terrain": 2.5}, {"run_up": -1}, {"failed_rounds": -1}, {"trip_margin": 0}]
)
def test_a_count_out_of_range_is_refused(options):
    assert refusal(Course, "run", 10, **options).code == "out_of_range"
