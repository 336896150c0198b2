"""What holds for any mover, distance and total."""

from fractions import Fraction
from itertools import islice
from math import ceil

from hypothesis import given
from hypothesis import strategies as st

from foulee_rules import within
from foulee_rules.d6 import ACCELERATIONS, MODES, Course, Pool
from tests.rules.support import seeded

CENTIMETRE = Fraction(1, 100)


def lengths(least, most):
    """Whole metres, which fall on the steps' edges, and millimetres, which fall around them."""
    millimetres = st.integers(least * 1000, most * 1000).map(lambda count: Fraction(count, 1000))
    return st.integers(least, most) | millimetres


distances = lengths(0, 120)
totals = st.integers(-5, 70)
courses = st.builds(
    Course,
    st.sampled_from(MODES),
    lengths(1, 20),
    pace=distances,
    acceleration=st.sampled_from(ACCELERATIONS),
    max_moves=st.none() | st.integers(1, 6),
    trip_margin=st.integers(1, 15),
    terrain=st.sampled_from([0, 5, 25]),
    fatigue=st.sampled_from([0, 3, 9]),
    failed_rounds=st.integers(0, 3),
    run_up=st.integers(0, 3),
    modifier=st.integers(-20, 10),
)


@seeded
@given(st.sampled_from(MODES), st.integers(1, 2000), st.integers(1, 20000))
def test_difficulty_is_the_rules_formula(mode, rate_cm, distance_cm):
    rate, distance = rate_cm * CENTIMETRE, distance_cm * CENTIMETRE
    moves, beyond = ceil(distance / rate), max(0, distance - rate)
    formula = {
        "run": 5 * (moves - 1),
        "fly": 5 * (moves - 1),
        "swim": 5 + 5 * (moves - 1),
        "climb": 5 + 10 * ceil(beyond / Fraction(ceil(rate / 2))),
        "jump": 5 + 10 * ceil(beyond / Fraction(2)),
    }
    assert Course(mode, float(rate)).difficulty(float(distance)) == formula[mode]


@seeded
@given(courses, distances, distances)
def test_difficulty_never_falls_and_chance_never_rises_as_distance_grows(course, metres, more):
    assert course.difficulty(metres) <= course.difficulty(metres + more)
    assert course.chance(metres, Pool(4)) >= course.chance(metres + more, Pool(4))


@seeded
@given(courses, distances)
def test_reasons_add_up_to_the_difficulty(course, metres):
    assert sum(reason.value for reason in course.reasons(metres)) == course.difficulty(metres)


@seeded
@given(courses, distances, distances)
def test_a_higher_total_never_covers_less(course, metres, aim):
    covered = [course.resolve(metres, total, aim=aim).covered for total in range(-2, 50)]
    assert covered == sorted(covered)


@seeded
@given(courses, distances, totals, distances, st.integers(0, 4))
def test_nothing_is_granted_beyond_the_drag_or_the_limits_nor_taken_back(
    course, metres, total, aim, quarters
):
    before = course.cut(metres) * quarters / 4
    _, covered, reach = course.resolve(metres, total, covered=before, aim=aim)
    assert before <= covered <= metres
    assert within(covered, reach)
    assert course.window is None or within(reach, course.window[1])
    assert course.top is None or within(reach, course.top)


@seeded
@given(courses, distances, totals)
def test_a_roll_passes_exactly_when_it_meets_the_difficulty(course, metres, total):
    outcome, covered, _ = course.resolve(metres, total)
    cut = course.cut(metres)
    assert (outcome == "free") == (not course.needs_roll(cut))
    if outcome != "free":
        assert (outcome == "passed") == (total + course.bonus >= course.difficulty(cut))
    if outcome in ("free", "passed"):
        assert covered == cut


@seeded
@given(courses, distances)
def test_bands_agree_with_difficulty_at_both_their_ends(course, start):
    first = course.cut(start)
    for band in islice(course.bands(start), 12):
        assert within(first, band.to)
        assert course.difficulty(first) == course.difficulty(band.to) == band.difficulty
        first = band.to + CENTIMETRE


@seeded
@given(courses, st.integers(0, 70))
def test_a_total_meets_what_it_buys_and_not_a_centimetre_more(course, total):
    bought, reached = course.buys(total), total + course.bonus
    assert not bought or course.difficulty(bought) <= reached
    assert bought == course.top or course.difficulty(bought + CENTIMETRE) > reached


@seeded
@given(courses, distances)
def test_the_free_distance_is_where_rolls_begin(course, metres):
    cut = course.cut(metres + 1)
    assert course.needs_roll(cut) != within(cut, course.free())
