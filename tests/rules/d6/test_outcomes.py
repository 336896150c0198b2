"""Each row of the table of outcomes, and what carries into the next round."""

import pytest

from foulee_rules.d6 import Course, Pool, breath, fatigue, keeps_pace
from tests.rules.support import refusal


def chase(pace, mode="run", rate=10, **options):
    return Course(mode, rate, pace=pace, acceleration="fixed", **options)


# The course, the metres declared and the total; then the outcome, the metres covered and the later reach.
ROWS = {
    "no roll": (Course("run", 10), 8, -3, ("free", 8, 10)),
    "standing still": (Course("run", 10, terrain=10), 0, 1, ("free", 0, 0)),
    "an equal total passes": (Course("run", 10), 36, 15, ("passed", 36, 40)),
    "a high total ends with its step": (Course("run", 10), 16, 40, ("passed", 16, 20)),
    "the book's 20 moves 40 m": (chase(20), 50, 20, ("passed", 40, 40)),
    "a pass ends at the window": (chase(15), 33, 15, ("passed", 33, 35)),
    "a pass ends at max_moves": (Course("run", 10, max_moves=2.5), 22, 10, ("passed", 22, 25)),
    "a swimmer drowns whatever its pace": (chase(10, "swim", 5), 15, 14, ("drowning", 0, 0)),
    "staying afloat": (Course("swim", 5, failed_rounds=1), 0, 8, ("passed", 0, 5)),
    "sinking again": (Course("swim", 5, failed_rounds=1), 0, 7, ("drowning", 0, 0)),
    "a missed jump never trips": (chase(10, "jump", 3), 7, 1, ("failed", 0, 0)),
    "holding the pace": (chase(20), 40, 5, ("held", 20, 20)),
    "holding buys what it can": (chase(20), 40, 14, ("held", 30, 30)),
    "holding counts this round's terrain": (chase(20, terrain=5), 40, 9, ("stopped", 0, 0)),
    "holding counts fatigue": (chase(20, fatigue=3), 40, 12, ("held", 20, 20)),
    "a stroll is held on any total": (chase(5), 25, -2, ("held", 10, 10)),
    "a climber holds its pace too": (chase(5, "climb", 5), 11, 15, ("held", 8, 8)),
    "slowing by two Moves": (chase(40), 40, 14, ("slowed", 20, 20)),
    "slowing ends at max_moves": (chase(80, max_moves=4), 80, 1, ("slowed", 40, 40)),
    "doubling slows alike": (Course("run", 10, pace=60, acceleration="doubling"), 60, 1, ("slowed", 40, 40)),
    "slowing to zero": (chase(20), 20, 4, ("stopped", 0, 0)),
    "zero, to the centimetre": (chase(19.996), 20, 4, ("stopped", 0, 0)),
    "slowing below zero": (chase(15), 15, 4, ("tripped", 0, 0)),
    "pace without acceleration": (Course("run", 10, pace=40), 40, 14, ("failed", 10, 10)),
    "from rest": (chase(0), 20, 4, ("failed", 10, 10)),
    "missed by 9": (Course("run", 10), 40, 6, ("failed", 10, 10)),
    "missed by 10": (Course("run", 10), 40, 5, ("tripped", 10, 10)),
    "the GM's own margin": (Course("run", 10, trip_margin=3), 40, 12, ("tripped", 10, 10)),
    "a flyer fails as a runner does": (Course("fly", 30), 90, 9, ("failed", 30, 30)),
    "ground that one Move meets": (Course("run", 10, terrain=10), 20, 10, ("failed", 10, 10)),
    "ground beyond the total": (Course("run", 10, terrain=10), 20, 9, ("failed", 0, 0)),
    "a climber stays put": (Course("climb", 5), 8, 14, ("failed", 0, 0)),
    "a climber loses its grip": (Course("climb", 5), 8, 5, ("tripped", 0, 0)),
}


@pytest.mark.parametrize("row", ROWS)
def test_a_total_brings_what_the_rules_say(row):
    course, metres, total, result = ROWS[row]
    assert course.resolve(metres, total) == result


def test_a_roll_never_takes_back_metres_already_covered():
    assert chase(15).resolve(18, 1, covered=8) == ("tripped", 8, 8)


def test_aiming_farther_raises_the_difficulty_and_the_reach_but_not_the_distance():
    course = Course("run", 10)
    assert course.resolve(12, 15, aim=40) == ("passed", 12, 40)
    assert course.resolve(12, 14, aim=40) == ("failed", 10, 10)
    assert course.resolve(6, 5, aim=40) == ("tripped", 6, 6)


def test_a_runner_who_fails_to_brake_may_go_on_farther_than_one_who_passes():
    """The one place where a higher total allows less. What the drag itself covers is the same."""
    assert chase(60).resolve(20, 4) == ("slowed", 20, 40)
    assert chase(60).resolve(20, 5) == ("passed", 20, 20)


def test_a_run_up_adds_to_a_jumps_total_up_to_ten():
    assert [Course("jump", 3, run_up=rounds).bonus for rounds in range(4)] == [0, 5, 10, 10]
    assert Course("run", 10, run_up=2).bonus == 0
    leap = Course("jump", 3, run_up=2)
    assert (leap.difficulty(5), leap.resolve(5, 5).outcome, leap.resolve(5, 4).outcome) == (
        15,
        "passed",
        "failed",
    )
    assert leap.buys(5) == 5
    assert leap.chance(5, Pool(2)) == Pool(2).chance(5)


def test_a_pool_with_no_dice_cannot_pass_even_with_a_run_up():
    assert Course("jump", 3, run_up=2).chance(3, Pool(0, pips=2)) == 0
    assert Course("run", 10).chance(10, Pool(0)) == 1


def test_a_total_buys_the_longest_legal_distance_that_it_meets():
    assert [Course("run", 10).buys(total) for total in (4, 5, 20)] == [10, 20, 50]
    assert chase(20).buys(20) == 40
    assert [Course("swim", 5).buys(total) for total in (4, 5, 12)] == [0, 5, 10]


@pytest.mark.parametrize(
    ("mode", "outcome", "kept"),
    [
        *[("run", outcome, True) for outcome in ("free", "passed", "held", "slowed", "failed")],
        ("run", "stopped", False),
        ("fly", "tripped", False),
        ("swim", "drowning", False),
        ("climb", "failed", False),
        ("climb", "passed", True),
        ("jump", "passed", False),
    ],
)
def test_a_stop_or_a_fall_leaves_no_pace(mode, outcome, kept):
    assert keeps_pace(mode, outcome) is kept


def test_fatigue_starts_after_the_allowed_rounds_and_grows_by_three():
    assert [fatigue(rounds, 3) for rounds in range(6)] == [0, 0, 0, 3, 6, 9]
    assert fatigue(50, None) == 0


def test_only_the_stamina_skill_doubles_ones_breath():
    assert (breath(7), breath(7, bonus=34), breath(7, stamina=True)) == (35, 69, 35)
    assert breath(7, bonus=35, stamina=True) == breath(7, bonus=99, stamina=True) == 70
    assert refusal(breath, 7, bonus=35).code == "needs_stamina"
