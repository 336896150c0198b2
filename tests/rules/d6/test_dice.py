"""Dice codes and totals, and exact odds against icepool and against brute force."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from foulee_rules.d6 import WILD_ONES, Pool
from tests.rules.support import refusal


@pytest.mark.parametrize(
    ("code", "read"),
    [
        ("3D+2", "3D+2"),
        ("3d+2", "3D+2"),
        (" 3D + 2 ", "3D+2"),
        ("3d6+2", "3D+2"),
        ("4D−1", "4D-1"),
        ("100d", "100D"),
    ],
)
def test_a_dice_code_is_read_as_people_type_it(code, read):
    assert str(Pool.parse(code)) == read


@pytest.mark.parametrize(
    "code", ["", "3", "D+2", "3d8", "3D+", "3D2", "-3D", "3.5D", "9" * 5000 + "D"], ids=len
)
def test_anything_else_is_no_dice_code(code):
    error = refusal(Pool.parse, code)
    assert error.code == "bad_dice"
    assert len(str(error)) < 100


def test_more_than_a_hundred_dice_are_refused():
    assert refusal(Pool.parse, "101D").code == "out_of_range"
    assert refusal(Pool(51).adjusted, fate=True).code == "out_of_range"


def test_a_fate_point_doubles_before_any_penalty_and_keeps_one_wild_die():
    pool = Pool(3, 2).adjusted(fate=True, dice=-2, pips=-1)
    assert (str(pool), pool.plain) == ("4D+3", 3)


def test_a_pool_with_no_dice_left_totals_nothing_and_always_fails():
    pool = Pool(2, 2).adjusted(dice=-3, points=1)
    assert (pool.total([]), pool.chance(-5)) == (0, 0)


@pytest.mark.parametrize(
    ("pool", "faces", "total"),
    [
        (Pool(3, 2), ([4, 6], [3]), 15),
        (Pool(3), ([4, 2], [6, 6, 1]), 19),
        (Pool(3), ([4, 2], [1]), 7),
        (Pool(3, wild_one="cancel"), ([4, 2], [1]), 2),
        (Pool(3, wild_one="cancel"), ([4, 2], [6, 1]), 13),
        (Pool(1, 2, wild_one="cancel"), ([], [1]), 2),
        (Pool(2, points=1, wild_one="cancel"), ([2], [1], [6, 5]), 11),
        (Pool(2, points=1, wild_one="cancel"), ([2], [3], [1]), 6),
        (Pool(2, wild=False, wild_one="cancel"), ([1, 6],), 7),
    ],
)
def test_faces_add_up_by_the_wild_die_rule(pool, faces, total):
    assert pool.total(*faces) == total


@pytest.mark.parametrize(
    "faces", [([4], [3]), ([4, 2], []), ([4, 2], [6]), ([4, 2], [3, 6]), ([4, 7], [3]), ([4, 2], [3], [6])]
)
def test_faces_that_the_pool_cannot_throw_are_refused(faces):
    assert refusal(Pool(3).total, *faces).code == "bad_faces"


@cache
def plain_dice(count, kept):
    return icepool.d6.pool(count).lowest(kept).sum() if kept > 0 else icepool.Die([0])


def icepool_total(pool, horizon):
    """The pool's total, exact below `horizon`: explosions stop only once they have passed it."""
    exploding = icepool.d6.explode(depth=horizon // 6 + 1)
    total = plain_dice(pool.plain, pool.plain)
    if pool.wild:
        cancelled = plain_dice(pool.plain, pool.plain - 1) if pool.wild_one == "cancel" else total + 1
        total = icepool.Die([cancelled, *(total + face for face in range(2, 6)), total + 6 + exploding])
    return total + pool.points @ exploding + pool.pips


@pytest.mark.parametrize("wild_one", WILD_ONES)
@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize(
    ("dice", "pips", "points"),
    [(1, 0, 0), (1, 2, 1), (2, 0, 0), (3, 2, 0), (4, -1, 2), (7, 1, 5), (20, 0, 0), (37, 2, 1), (100, 0, 0)],
)
def test_odds_are_exactly_icepools(dice, pips, points, wild, wild_one):
    pool = Pool(dice, pips, points, wild, wild_one)
    horizon = 6 * (dice + points) + 20
    total = icepool_total(pool, horizon)
    targets = range(-2, horizon)
    assert [pool.chance(target) for target in targets] == [
        total.probability(">=", target) for target in targets
    ]


@pytest.mark.parametrize("wild_one", WILD_ONES)
@pytest.mark.parametrize(("dice", "points", "wild"), [*product((1, 2, 3), (0, 1), (True, False))])
def test_odds_are_those_of_adding_up_every_throw(dice, points, wild, wild_one):
    pool, most_sixes = Pool(dice, 1, points, wild, wild_one), 3
    exploded = [(6,) * sixes + (last,) for sixes in range(most_sixes + 1) for last in range(1, 6)]
    throws = product(
        product(range(1, 7), repeat=pool.plain), exploded if wild else [()], exploded if points else [()]
    )
    chances = {}
    for faces in throws:
        total = pool.total(*faces)
        chances[total] = chances.get(total, 0) + Fraction(1, 6 ** sum(map(len, faces)))
    # Any throw with more sixes than were listed reaches all of these targets.
    for target in range(6 * (most_sixes + 1)):
        assert pool.chance(target) == 1 - sum(chance for total, chance in chances.items() if total < target)


def test_a_chance_below_1e_minus_250_is_zero():
    assert Pool(1).chance(6 * 321 + 1) == Fraction(1, 6**321) > Fraction(1, 10**250)
    assert Pool(1).chance(6 * 322 + 1) == Pool(100).chance(10**12) == 0


def test_even_the_largest_pool_has_a_negligible_chance_before_odds_stop_being_worked_out():
    assert Pool(1, points=100).chance(6 * 101 + 3000) == Pool(100, points=100).chance(6 * 200 + 2800) == 0
