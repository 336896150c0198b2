"""RinKaNou through the table. At Souplesse 60 a careful sprint covers 16.67 m, a reckless one 33.33 m."""

import pytest

from tests.table.playing import expect, start


@pytest.fixture
def table():
    return start({"souplesse": 60, "movement_score": 90}, ruleset="rinkanou")


def test_drags_before_the_roll_update_one_prompt_which_stays_while_metres_do(table):
    first = table.move(3)["prompt"]
    expect(first, gait="stroll", segments=45, chance=0.9)
    expect(table.move(("swim", 5)), granted=5, prompt={"id": first["id"], "metres": 8, "gait": "run"})
    table.undo()
    expect(table.prompt, id=first["id"], metres=3)
    table.undo()
    assert table.prompt is None


def test_a_drag_that_turns_reckless_carries_the_same_roll_against_the_new_target(table):
    table.move(10)
    expect(table.roll(50), outcome="passed")
    expect(table.move(5), status="done", outcome="free")
    expect(table.move(5), status="done", outcome="exposed", granted=5)
    expect(table.token["rolls"][-1], total=50, prompt={"target": 10, "stance": "reckless"})
    assert "exposed" in table.notices
    expect(table.move(1), outcome="free")
    table.undo()
    table.undo()
    expect(table.move(5), outcome="exposed")


def test_beyond_a_reckless_sprint_the_drag_is_cut(table):
    expect(table.move(50), granted=33.3333, cut=True, prompt={"segments": 50})
    expect(table.move(1), granted=0, cut=True)


def test_a_pin_cuts_at_its_reach_and_outlasts_the_fight(table):
    table.send("pin", token="a", gait="walk", stance="careful")
    expect(table.move(10), granted=4.1667, cut=True, why="pin")
    table.send("pin", token="a", gait="trot")
    expect(table.move(10), granted=8.3333, prompt={"gait": "trot", "stance": "reckless"})
    table.send("end", clock="c")
    expect(table.mirror["bands"]["a"], travel={"gait": "trot", "m_per_s": 2.5})


def test_a_pin_cannot_make_a_reckless_dash_careful_afterwards(table):
    table.move(30)
    assert table.refusal(table.send, "pin", token="a", stance="careful") == "not_applicable"


def test_a_booked_move_is_followed_by_its_prompt_and_is_not_unchecked(table):
    expect(table.book(4), status="roll", prompt={"gait": "walk"})
    assert table.notices == {}


def test_the_score_is_souplesse_where_the_sheet_has_none():
    expect(start({"souplesse": 55}, ruleset="rinkanou").move(1), prompt={"target": 55})


@pytest.mark.parametrize("total", [0, 101])
def test_a_total_that_no_d100_shows_is_refused(table, total):
    table.move(1)
    assert table.refusal(table.roll, total) == "bad_request"


@pytest.mark.parametrize(("action", "outcome"), [("pass", "passed"), ("fail", "exposed"), ("waive", "free")])
def test_the_gm_can_settle_it(table, action, outcome):
    table.move(20)
    expect(table.overrule_prompt(action), outcome=outcome, granted=20)
    expect(table.move(1), status="done")


def test_the_gm_can_move_the_target_and_amend_the_roll(table):
    table.move(4)
    expect(table.overrule_prompt("set_difficulty", value=40), prompt={"target": 40})
    expect(table.on_prompt("throw", faces={"plain": [41]}), outcome="exposed")
    expect(table.overrule("amend", roll=table.token["rolls"][0]["id"], to="pass"), outcome="passed")
    assert table.notices == {}


def test_one_game_refuses_the_requests_of_the_other(table):
    assert table.refusal(table.overrule, "set_pace", mode="run", metres=5) == "not_applicable"
    other = start()
    assert other.refusal(other.send, "pin", token="a", gait="run") == "not_applicable"


def test_redoing_a_reckless_drag_does_not_pile_up_rolls(table):
    table.move(10)
    table.roll(50)
    for _ in range(4):
        table.move(10)
        expect(table.token, rolls=[{"outcome": "passed"}, {"outcome": "exposed"}])
        table.undo()
    expect(table.token, rolls=[{"outcome": "passed"}])
    table.undo(forget_roll=True)
    assert not table.notices
    expect(table.move(10), status="roll")


def test_a_correction_cannot_take_a_round_past_the_longest_distance(table):
    table.move(10, drag="first")
    table.roll(50)
    table.move(5)
    assert table.refusal(table.book, 10**9, drag="first") == "bad_request"


def test_a_free_step_takes_no_roll():
    table = start({"souplesse": 60}, ruleset="rinkanou", free_step=1.5)
    lane = table.mirror["bands"]["a"]["modes"]["all"]["lanes"]["0"]
    assert (lane["to"][0], lane["roll"][:2]) == (1.5, [False, True])
    expect(table.move(1.5), status="done", outcome="free", granted=1.5)
    expect(table.move(0.01), status="roll", prompt={"metres": 1.51})


def test_the_bands_warn_of_a_reckless_drag_that_the_rounds_roll_does_not_meet():
    table = start({"souplesse": 60, "movement_score": 85}, ruleset="rinkanou")
    table.move(8)
    table.roll(40)
    lane = table.mirror["bands"]["a"]["modes"]["all"]["lanes"]["0"]
    assert lane["outcome"] == [None] * 6 + ["exposed"]
    expect(table.move(18), outcome="exposed")
