"""Speeds, travel and combat, against values worked out from the rules."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foulee_rules import Reason, within
from foulee_rules.rinkanou import GAITS, STANCES, Combat, speed
from tests.rules.support import refusal, seeded


def test_each_gait_multiplies_the_walk_and_careful_movement_halves_it():
    assert [float(speed(60, gait).kmh) for gait in GAITS] == [4.8, 6, 7.2, 9, 12, 24]
    assert [float(speed(60, gait, careful=True).kmh) for gait in GAITS] == [2.4, 3, 3.6, 4.5, 6, 12]


def test_a_speed_converts_exactly():
    assert (speed(60).m_per_s, speed(60).m_per_segment) == (Fraction(5, 3), Fraction(1, 6))


def test_travel_answers_how_long_and_how_far():
    assert speed(50, "trot").over(15_000).seconds == 7200
    assert speed(50).during(9000).metres == 12_500


def test_a_begun_segment_counts_whole_and_an_exact_one_does_not_spill():
    careful = speed(50, careful=True)
    assert [careful.over(metres).segments for metres in (0, 5, 5.001)] == [0, 72, 73]


@pytest.mark.parametrize("make", [speed, Combat])
@pytest.mark.parametrize(
    ("souplesse", "code"),
    [
        (None, "no_sheet"),
        (0, "cannot_move"),
        (-1, "negative"),
        (float("nan"), "not_finite"),
        (1e7, "too_large"),
    ],
)
def test_a_missing_or_useless_souplesse_is_refused_by_name(make, souplesse, code):
    error = refusal(make, souplesse)
    assert (error.code, error.details["name"]) == (code, "Souplesse")


@pytest.mark.parametrize("pin", [{"gait": "gallop"}, {"stance": "bold"}])
def test_an_unknown_gait_or_stance_is_refused(pin):
    assert refusal(Combat, 60, **pin).code == "unknown_choice"


@pytest.mark.parametrize(
    ("metres", "gait", "stance", "segments", "target"),
    [
        (1, "stroll", "careful", 13, 72),
        (4, "stroll", "careful", 50, 72),
        (4.004, "stroll", "careful", 50, 72),
        (4.01, "walk", "careful", 41, 72),
        (6, "brisk", "careful", 50, 72),
        (7.5, "trot", "careful", 50, 72),
        (10, "run", "careful", 50, 72),
        (20, "sprint", "careful", 50, 72),
        (20.01, "sprint", "reckless", 26, -8),
        (40, "sprint", "reckless", 50, -8),
    ],
)
def test_a_round_is_judged_at_the_slowest_careful_gait_that_covers_it(metres, gait, stance, segments, target):
    pace = Combat(72).pace(metres)
    assert (pace.gait, pace.stance, pace.segments(metres), pace.target) == (gait, stance, segments, target)


@pytest.mark.parametrize(
    ("options", "top"),
    [
        ({}, 40),
        ({"round_segments": 10}, 8),
        ({"stance": "careful"}, 20),
        ({"gait": "walk"}, 10),
        ({"gait": "walk", "stance": "careful"}, 5),
    ],
)
def test_a_drag_is_cut_at_the_reach_of_whatever_is_pinned(options, top):
    assert Combat(72, **options).cut(100) == top


def test_a_pinned_reckless_stance_takes_its_slowest_gait():
    assert Combat(72, stance="reckless").pace(9)[:2] == ("walk", "reckless")


def test_the_target_is_the_score_rounded_down_plus_modifiers():
    pace = Combat(72, score=90.9, reckless_modifier=-50, modifier=10).pace(30)
    assert pace.reasons == (Reason("score", 90), Reason("reckless", -50), Reason("gm", 10))
    assert (pace.target, pace.outcome(50), pace.outcome(51)) == (50, "passed", "exposed")


def test_a_score_of_zero_is_not_a_missing_one():
    assert Combat(72, score=0).pace(1).target == 0


@pytest.mark.parametrize("modifier", [-80, -60, -59, 0, 40, 55])
def test_the_chance_is_icepools_for_a_d100(modifier):
    pace = Combat(60, modifier=modifier).pace(1)
    assert pace.chance == icepool.d100.map(pace.outcome).probability("passed")


@seeded
@given(
    st.builds(
        Combat,
        st.integers(1, 200),
        gait=st.none() | st.sampled_from(GAITS),
        stance=st.none() | st.sampled_from(STANCES),
    ),
    st.floats(0, 120),
    st.floats(0, 20),
)
def test_a_granted_move_fits_its_round_and_a_longer_one_is_never_safer(combat, metres, more):
    granted = combat.cut(metres)
    pace = combat.pace(granted)
    assert within(granted, metres)
    assert within(granted, pace.reach)
    assert pace.segments(granted) <= 50
    assert combat.pace(metres + more).target <= pace.target


def test_no_reckless_gait_is_offered_that_a_careful_one_can_match():
    assert [pace.gait for pace in Combat(72).paces if pace.stance == "reckless"] == ["sprint"]
