"""Vehicles, other actions, falls, and tables other than the book's."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foulee_rules import within
from foulee_rules.d6 import (
    ACCELERATIONS,
    BOOK,
    CONDITIONS,
    TERRAINS,
    Course,
    Drive,
    Maneuverability,
    Tables,
    action_penalty,
    fall_dice,
)
from tests.rules.support import refusal, seeded


@pytest.mark.parametrize(
    ("metres", "level", "difficulty", "damage"),
    [
        (0.004, "stopped", 0, 2),
        (40, "cautious", 0, 4),
        (40.01, "cruising", 0, 6),
        (80.004, "cruising", 0, 6),
        (160, "high", 5, 8),
        (160.01, "all_out", 10, 10),
    ],
)
def test_a_distance_has_its_level(metres, level, difficulty, damage):
    drive = Drive(80)
    assert (drive.level(metres), drive.difficulty(metres), drive.damage(metres)) == (
        level,
        difficulty,
        damage,
    )


@pytest.mark.parametrize("acceleration", ["fixed", "doubling"])
@pytest.mark.parametrize(
    ("pace", "window", "braked", "difficulties"),
    [
        (0, (0, 80), 0, [0, 10]),
        (40, (0, 160), 0, [0, 0, 10]),
        (80, (0, 320), 0, [0, 0, 5, 10]),
        (160, (40, 320), 0, [0, 0, 5, 10]),
        (999, (80, 320), 40, [0, 0, 5, 10]),
    ],
)
def test_the_pace_sets_the_window(acceleration, pace, window, braked, difficulties):
    drive = Drive(80, pace=pace, acceleration=acceleration)
    assert (drive.window, [band.difficulty for band in drive.bands()]) == (window, difficulties)
    assert Drive(80, pace=pace, acceleration=acceleration, braked=True).window[0] == braked


@pytest.mark.parametrize(
    ("options", "metres", "difficulty"),
    [
        ({"turn": 14.9}, 160, 5),
        ({"turn": 44.9}, 160, 5),
        ({"turn": 45}, 160, 9),
        ({"turn": 45}, 320, 10),
        ({"turn": 135}, 81, 21),
        ({"turn": 180}, 80, 0),
        ({"stunts": ["park", "land"]}, 10, 10),
        ({"stunts": ["ram", "ram", "debris"], "terrain": 5, "modifier": -2, "turn": 90}, 160, 31),
        ({"actions": 1}, 10, 5),
        ({"actions": 3, "stunts": ["reverse"]}, 320, 16),
    ],
)
def test_the_hardest_stunt_counts_and_conditions_add(options, metres, difficulty):
    assert Drive(80, **options).difficulty(metres) == difficulty


@pytest.mark.parametrize(
    ("options", "total", "result"),
    [
        ({}, 10, ("passed", 200, 320)),
        ({}, 9, ("failed", 80, 80)),
        ({"stunts": ["ram"], "terrain": 5}, 15, ("failed", 80, 80)),
        ({"stunts": ["ram"], "terrain": 5}, 14, ("failed", 30, 30)),
        ({"turn": 15}, 9, ("lost_control", 30, 30)),
        ({"pace": 80, "acceleration": "fixed"}, 9, ("lost_control", 30, 30)),
        ({"pace": 81, "acceleration": "fixed"}, 9, ("failed", 80, 80)),
    ],
)
def test_a_miss_loses_control_only_with_a_stunt(options, total, result):
    assert Drive(80, **options).resolve(200, total, covered=30) == result


@pytest.mark.parametrize(
    ("code", "read"),
    [("2D+1", (2, 1)), ("0D", (0, 0)), ("-1D", (-1, 0)), (" − 1d6 - 2", (-1, -2)), ("+1D", (1, 0))],
)
def test_maneuverability_is_read(code, read):
    assert Maneuverability.parse(code) == read


@pytest.mark.parametrize("code", ["", "nimble", "2", "--1D", "101D", "2D+"])
def test_an_unreadable_maneuverability_is_named(code):
    error = refusal(Maneuverability.parse, code)
    assert (error.code, error.details) == ("bad_maneuverability", {"value": code})


def test_bad_stunts_and_turns_are_refused():
    assert "'loop'" in str(refusal(Drive, 80, stunts=["loop"]))
    assert refusal(Drive, 80, turn=181).code == "too_large"


def test_a_flyers_turn_counts_beyond_one_move():
    flight = Course("fly", 30, turn=90, terrain=5)
    assert [flight.difficulty(metres) for metres in (30, 60, 120, 150)] == [5, 20, 20, 25]
    assert (flight.buys(19), flight.buys(20)) == (30, 120)
    assert Course("run", 30, turn=90).difficulty(60) == 5


def test_falls_and_actions():
    assert [fall_dice(metres) for metres in (0, 2.994, 2.995, 5.99, 6, 10**6)] == [0, 0, 2, 3, 4, 100]
    assert [action_penalty(0, moves) for moves in (0, 1, 2)] == [0, 0, 1]
    assert action_penalty(1, 1, listed=5) == 0


def test_other_tables_give_other_numbers():
    tables = Tables(modes={**BOOK.modes, "run": (2, 3)}, terrains={**TERRAINS, "moderate": 1, "rough": 3})
    course = Course("run", 10, terrain=5, tables=tables)
    assert (course.difficulty(30), course.buys(9)) == (9, 30)
    assert [tables.terrain(each) for each in (0, 3, 6, 9, 10, 40)] == [0, 1, 2, 3, 3, 40]
    assert [BOOK.terrain(each) for each in range(40)] == list(range(40))


distances = st.integers(0, 50_000).map(lambda count: Fraction(count, 100))
drives = st.builds(
    Drive,
    st.integers(1, 100),
    pace=distances,
    acceleration=st.sampled_from(ACCELERATIONS),
    max_moves=st.none() | st.sampled_from([0.5, 1.5, 3]),
    stunts=st.sets(st.sampled_from(list(BOOK.stunts)), max_size=2),
    turn=st.integers(0, 180),
    actions=st.integers(0, 2),
    terrain=st.integers(0, 25),
    modifier=st.integers(-10, 10),
)


@seeded
@given(drives, distances, st.integers(0, 60))
def test_any_drive_keeps_to_its_bands_and_a_higher_total_never_covers_less(drive, wanted, total):
    metres, bands = drive.cut(wanted), list(drive.bands())
    assert within(metres, 4 * drive.rate)
    assert [band.difficulty for band in bands] == sorted(band.difficulty for band in bands)
    if metres:
        assert next(band for band in bands if within(metres, band.to)).difficulty == drive.difficulty(metres)
        assert within(metres, drive.buys(total)) == (total >= drive.difficulty(metres))
    result = drive.resolve(metres, total)
    assert result.covered <= drive.resolve(metres, total + 1).covered <= metres
    missed = drive.needs_roll(metres) and total < drive.difficulty(metres)
    assert (result.outcome == "lost_control") == (missed and bool(drive.stunts(metres)))
    assert not {stunt.code for stunt in drive.stunts(metres)} & CONDITIONS.keys()
