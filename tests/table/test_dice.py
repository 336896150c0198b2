"""A throw is recorded at once, and can be settled but never dropped."""

import pytest

from tests.table.playing import expect, start

MISS = {"plain": [2, 3], "wild": [4]}


@pytest.fixture
def table():
    table = start(acceleration="off")
    table.move(40)
    return table


def test_the_bridge_adds_up_the_faces(table):
    expect(table.on_prompt("throw", faces={"plain": [2, 3], "wild": [6, 6, 1]}), outcome="passed")
    assert (table.token["rolls"][0]["total"], table.notices) == (18, {})


@pytest.mark.parametrize(("rule", "total", "told"), [("complication", 12, True), ("cancel", 5, False)])
def test_a_wild_one_follows_the_house_rule(table, rule, total, told):
    table.send("configure", settings={"wild_one": rule})
    table.on_prompt("throw", faces={"plain": [6, 5], "wild": [1]})
    assert (table.token["rolls"][0]["total"], "complication" in table.notices) == (total, told)


@pytest.mark.parametrize("faces", [{}, {"plain": [2], "wild": [4]}, {"plain": [2, 7], "wild": [4]}])
def test_faces_that_are_not_this_throw_are_refused(table, faces):
    assert table.refusal(table.on_prompt, "throw", faces=faces) == "bad_request"


def test_a_shared_throw_serves_a_smaller_pool(table):
    table.on_prompt("throw", faces={"plain": [2, 3, 6, 6], "wild": [4]}, shared=True)
    assert table.token["rolls"][0]["total"] == 9


def test_a_fate_point_doubles_before_any_penalty():
    table = start({"move": 10, "dice": {"run": "3d6 + 2"}, "penalty": 1})
    expect(table.move(20), prompt={"dice": {"code": "2D+2"}})
    table.on_prompt("prepare", fate=True)
    terms = [{"role": "plain", "count": 3}, {"role": "wild", "count": 1}, {"role": "points", "count": 2}]
    expect(table.on_prompt("prepare", dice=-1, points=2), prompt={"dice": {"terms": terms, "add": 4}})


def test_a_pool_with_no_dice_fails_without_a_throw(table):
    expect(table.on_prompt("prepare", dice=-3), prompt={"chance": 0, "dice": {"terms": []}})
    expect(table.on_prompt("throw", faces={}, hold=True), status="done", outcome="tripped")


def test_character_points_mend_a_held_miss(table):
    expect(table.on_prompt("throw", faces=MISS, hold=True), status="roll", prompt={"thrown": {"total": 9}})
    expect(table.on_prompt("boost", faces=[1]), status="roll", prompt={"thrown": {"total": 10, "boosts": 1}})
    expect(table.on_prompt("boost", faces=[6, 1]), outcome="passed", granted=40)


@pytest.mark.parametrize(
    ("type", "fields"), [("throw", {"faces": MISS}), ("roll", {"total": 30}), ("cancel", {}), ("prepare", {})]
)
def test_there_is_no_second_throw(table, type, fields):
    table.on_prompt("throw", faces=MISS, hold=True)
    assert table.refusal(table.on_prompt, type, **fields) == "already_thrown"


@pytest.mark.parametrize(
    "drop",
    [
        lambda table: table.on_prompt("settle"),
        lambda table: table.move(40),
        lambda table: table.book(1),
        lambda table: table.undo(),
        lambda table: table.round(2),
        lambda table: table.send("end", clock="c"),
        lambda table: table.send("token", token="a", name="A", sheet={}),
        lambda table: table.send("configure", settings={"ruleset": "rinkanou"}),
    ],
)
def test_whatever_would_drop_thrown_dice_settles_them(table, drop):
    table.on_prompt("throw", faces=MISS, hold=True)
    drop(table)
    [roll] = [entry["data"] for entry in table.entries if entry["code"] == "roll"]
    expect(roll, total=9, outcome="failed")
    assert table.prompt is None


@pytest.mark.parametrize(
    "ease",
    [
        lambda table: table.overrule_prompt("set_difficulty", value=0),
        lambda table: table.send("token", token="a", sheet={"move": 40}),
    ],
)
def test_thrown_dice_stay_the_round_s_roll_when_their_drag_becomes_free(table, ease):
    table.on_prompt("throw", faces=MISS, hold=True)
    ease(table)
    expect(table.token, covered={"run": 40}, rolls=[{"total": 9, "outcome": "free"}])
    expect(table.move(30), status="done", granted=0, cut=True)
