"""The ledger is where the token is: going back, Ctrl+Z, outages, repositions, new tokens, other combats."""

import pytest

from tests.table.foundry import place
from tests.table.playing import expect, start

MISS = {"plain": [1, 1], "wild": [2]}


def chart(table):
    return table.send("chart", clock="c")["tokens"]["a"]


def carried_on():
    """It ran 8 m at a pace of 40 in round 1, and was carried 12 m on in round 2."""
    table = start(pace=40)
    table.go(8)
    table.round(2)
    table.answer("slowed_hard", "carry")
    assert table.ends_at() == 20
    return table


def test_going_back_returns_the_token_round_by_round_or_at_once():
    table = start()
    for number in range(1, 5):
        table.go(5)
        table.go(5)
        table.round(number + 1)
    for number, metres in ((4, 40), (3, 30), (1, 10)):
        table.round(number, restore=True)
        assert (table.token["astray"], table.ends_at()) == (False, metres)


def test_a_rewind_that_left_the_map_alone_can_be_completed_until_the_token_moves():
    table = start()
    table.round(2)
    table.go(5)
    table.round(1)
    expect(table.token, astray=True, goal=None)
    table.round(1, restore=True)
    assert (table.token["astray"], table.ends_at()) == (False, 0)
    table.round(2)
    table.go(5)
    table.round(1)
    table.go(1)
    assert (table.token["astray"], table.ends_at(), chart(table)) == (False, 6, [1])


@pytest.mark.parametrize("how", ["moved", "never left", "found"])
def test_undoing_a_ruling_on_a_token_that_a_rewind_left_alone_offers_its_return_again(how):
    table = start()
    table.go(3)
    table.round(2)
    table.go(5)
    table.round(1)
    table.overrule("restart")
    if how != "never left":
        assert table.ends_at() == 0
    table.revert()
    if how == "found":
        table.foundry.stand("a", place(8))
    assert (table.ends_at(), table.token["astray"], chart(table)) == (8, True, [3])
    table.round(1, restore=True)
    assert (table.ends_at(), table.token["astray"], chart(table)) == (3, False, [3])


def test_ctrl_z_of_a_return_books_the_metres_again_as_unchecked():
    table = start()
    table.go(8)
    table.round(2)
    table.go(8)
    table.round(1, restore=True)
    assert table.ends_at() == 8
    table.foundry.ctrl_z()
    assert (table.ends_at(), chart(table)) == (16, [16])
    expect(table.notices["unchecked"], data={"metres": 8, "cause": "undo"})


@pytest.mark.parametrize("restore", [False, True])
def test_what_ctrl_z_brings_back_from_a_rewound_round_stays_in_the_round_that_took_it(restore):
    table = start()
    table.round(2)
    table.go(3)
    table.put(10)
    table.go(2)
    table.round(1, restore=restore)
    stood, metres = (12, 5) if restore else (10, 3)
    table.ends_at()
    table.foundry.ctrl_z()
    assert (table.ends_at(), chart(table)) == (stood, [metres])
    table.round(2)
    table.go(4)
    table.round(1, restore=True)
    assert (table.ends_at(), chart(table)) == (stood, [metres])


def test_going_back_spares_the_moves_of_an_ended_combat_that_had_the_same_id():
    table = start()
    for number in (2, 3):
        table.round(number)
        table.go(5)
    table.send("end", clock="c")
    table.round(1, tokens=["a"])
    table.round(2)
    table.go(4)
    table.round(1, restore=True)
    assert (table.ends_at(), chart(table)) == (10, [0])


def test_going_back_takes_carried_metres_back_too_and_offers_them_again():
    table = carried_on()
    table.go(5)
    table.round(1, restore=True)
    assert table.ends_at() == 8
    table.round(2)
    expect(table.notices["slowed_hard"], data={"metres": 12})


def test_going_back_keeps_the_metres_carried_in_a_round_that_stands():
    table = carried_on()
    table.overrule("set_pace", mode="run", metres=30)
    table.round(3)
    table.answer("slowed_hard", "carry")
    table.round(2, restore=True)
    assert table.ends_at() == 20


def test_nobody_is_carried_on_twice_for_one_round():
    table = carried_on()
    for _ in range(2):
        table.round(1)
        table.round(2)
        assert table.notices == {}
        expect(table.token, pace={"run": 20}, goal=None)
    assert chart(table) == [8, 20]


def test_a_held_miss_is_not_travelled_once_the_token_has_gone_on_its_own():
    table = start()
    table.move(20)
    table.on_prompt("throw", faces=MISS, hold=True)
    table.go(10, cause="outage", id="again")
    expect(table.token, goal=None, drags=["again"], rolls=[{"outcome": "failed"}], covered={"run": 10})


def test_a_drag_from_the_same_spot_replaces_one_that_was_never_walked():
    table = start()
    table.move(18)
    table.overrule_prompt("pass")
    table.go(16, cause="outage", wait=False)
    expect(table.token, covered={"run": 16}, goal=None)


def walked_to(table, metres):
    """One leg towards the goal."""
    table.foundry.move("a", place(metres), tag=table.token["goal"]["tag"])


def test_a_walk_that_is_blocked_books_what_it_covered():
    table = start()
    table.move(18)
    table.roll(20)
    walked_to(table, 7)
    table.send("blocked", token="a", rev=table.token["goal"]["rev"])
    expect(table.token, covered={"run": 7}, goal=None)
    expect(table.entries[-1], code="correct", data={"granted": 7})


@pytest.mark.parametrize(("found", "covered"), [(7, 18), (18, 18), (25, 0)])
def test_a_token_that_nobody_saw_move_walks_on_if_it_is_on_its_way(found, covered):
    table = start()
    table.move(18)
    table.roll(20)
    table.foundry.stand("a", place(found))
    assert (table.ends_at(), chart(table)) == (covered or found, [covered])


def test_a_token_that_cannot_be_put_back_keeps_its_metres_as_unchecked():
    table = start()
    table.go(6)
    table.overrule("take_back")
    table.send("blocked", token="a", rev=table.token["goal"]["rev"])
    expect(table.token, covered={"run": 6}, goal=None)
    expect(table.notices["unchecked"], data={"metres": 6, "cause": "blocked"})


def test_a_leg_that_lands_after_a_ruling_is_taken_back_like_any_other():
    table = start()
    table.move(18)
    table.roll(20)
    tag = table.token["goal"]["tag"]
    table.overrule("take_back")
    table.foundry.move("a", place(18), tag=tag)
    assert (table.ends_at(), chart(table)) == (0, [0])


def test_a_drag_from_where_the_token_no_longer_is_is_refused():
    table = start()
    line = table.line("a", [20])
    table.put(3)
    assert table.refusal(table.move, 20, line=line) == "stale"


def undo_last_ruling(table):
    table.ends_at()
    table.send("override", action="revert", entry=table.send("state")["revertible"][-1])
    return table.ends_at()


@pytest.mark.parametrize("action", ["restart", "take_back"])
def test_undoing_a_ruling_returns_a_token_to_where_it_had_been_put(action):
    table = start()
    table.go(8)
    table.put(50)
    table.overrule(action)
    assert (table.ends_at(), undo_last_ruling(table)) == (0, 50)


def test_a_token_that_was_put_elsewhere_is_carried_on_from_there_and_back_to_there():
    table = start(pace=40)
    table.go(8)
    table.put(50)
    table.round(2)
    table.answer("slowed_hard", "carry")
    assert (table.ends_at(), undo_last_ruling(table)) == (62, 50)
    table.answer("slowed_hard", "carry")
    table.round(1, restore=True)
    assert table.ends_at() == 50


def test_ctrl_z_of_a_carry_takes_back_its_metres_and_offers_them_again():
    table = carried_on()
    table.put(15)
    table.foundry.ctrl_z()
    assert chart(table) == [8, 20]
    table.foundry.ctrl_z()
    assert (chart(table), table.ends_at()) == ([8, 8], 8)
    expect(table.notices["slowed_hard"], data={"metres": 12})


def test_ctrl_z_takes_back_as_much_of_a_drag_as_foundry_undid():
    table = start()
    table.move(8, ("jump", 3), 2)
    assert table.ends_at() == 8
    table.roll(9)
    assert table.ends_at() == 13
    for metres in (8, 0):
        table.foundry.ctrl_z()
        assert (table.ends_at(), chart(table)) == (metres, [metres])


def test_a_drag_made_over_a_held_miss_that_moves_the_token_is_granted_nothing():
    table = start()
    table.move(20)
    table.on_prompt("throw", faces=MISS, hold=True)
    expect(table.move(("swim", 2)), status="done", granted=0, cut=True, why="miss")
    assert (table.token["covered"], table.ends_at()) == ({"run": 10}, 10)


@pytest.mark.parametrize(
    ("why", "change"),
    [
        ("moved", lambda table: table.put(4)),
        ("scale", lambda table: table.send("blocked", token="a", why="scale")),
        ("ruling", lambda table: table.overrule("set_rate", mode="run", metres=0)),
        ("sheet", lambda table: table.describe(sheet={})),
        ("rules", lambda table: table.send("configure", settings={"ruleset": "rinkanou"})),
        ("clock", lambda table: table.send("round", clock="hunt", round=1, tokens=["a"])),
        ("round", lambda table: table.round(2)),
    ],
)
def test_whatever_takes_a_prompt_away_tells_the_player_and_the_gm(why, change):
    table = start()
    table.round(1, tracker=True)
    prompt = table.move(20)["prompt"]["id"]
    change(table)
    expect(table.token, withdrawn={"prompt": prompt, "why": why}, held=None, drags=[])
    expect(table.notices["withdrawn"], data={"metres": 20} if why == "round" else {"why": why})
    assert table.prompt is None


def test_a_reposition_unbooks_what_was_not_yet_walked_and_lets_thrown_dice_stand():
    table = start()
    table.move(4, ("swim", 4), 3, ("climb", 30))
    assert table.ends_at() == 4
    table.roll(30)
    table.on_prompt("throw", faces=MISS, hold=True)
    table.put(50)
    assert (table.token["covered"], table.ends_at(), table.prompt) == ({"run": 4}, 50, None)
    assert len(table.token["rolls"]) == 2


def test_a_reposition_leaves_a_roll_that_holds_no_drag():
    table = start({"souplesse": 60}, ruleset="rinkanou")
    prompt = table.move(8)["prompt"]
    table.ends_at()
    table.put(50)
    assert table.prompt["id"] == prompt["id"]


def test_a_cut_gives_its_reason_in_the_verdict_or_else_as_news():
    expect(start().move(50), cut=True, why="limit", allowed=20)
    table = start()
    assert "why" not in table.move(("swim", 3), ("jump", 2), 1, ("jump", 2))
    table.roll(30)
    assert table.news == []
    table.roll(30)
    expect({"news": table.news}, news=[{"kind": "cut", "why": "once", "allowed": 6, "dragged": 8}])


def test_a_swimmer_who_fails_on_entering_is_put_in_the_water_and_can_be_taken_back():
    table = start()
    table.move(0.5, ("swim", 4.5), grid=True)
    expect(table.roll(1), outcome="drowning", granted=0.5)
    assert table.ends_at() == 1
    table.overrule("take_back")
    assert table.ends_at() == 0


def test_the_last_line_that_stands_follows_undo_and_rounds():
    table = start()
    table.go(1)
    table.move(2)
    expect(table.token, wake={"origin": place(1), "round": 1})
    table.undo()
    table.round(3)
    expect(table.token, wake={"origin": place(0), "round": 1})


def test_all_that_is_known_of_a_creature_follows_it_to_its_new_token():
    table = start(pace=10)
    table.overrule("set_rate", mode="swim", metres=7)
    table.go(8)
    table.describe("upstairs", at=70, name="A", sheet={"move": 10}, scene="attic")
    table.send("succeed", token="upstairs", was="a")
    table.send("forget", token="a")
    expect(table.mirror["tokens"]["upstairs"], clock="c", pace={"run": 10}, rates={"swim": 7})
    expect(table.move(8, token="upstairs"), prompt={"metres": 16, "difficulty": 5})
    table.send("override", action="restart", token="upstairs")
    assert table.ends_at("upstairs") == 70


def test_it_follows_even_where_the_roster_changed_first():
    table = start()
    table.go(8)
    table.describe("upstairs", sheet={"move": 10})
    table.round(1, tokens=["upstairs"])
    table.send("succeed", token="upstairs", was="a")
    expect(table.move(8, token="upstairs"), prompt={"metres": 16})


@pytest.mark.parametrize("flags", [({}, {}), ({"active": False, "chase": True}, {"active": True})])
def test_a_token_follows_the_combat_being_played(flags):
    table = start()
    table.round(1, **{"chase": False, "tracker": True, **flags[0]})
    for number in (1, 2):
        table.send("round", clock="a new", round=number, chase=False, tracker=True, tokens=["a"], **flags[1])
    expect(table.token, clock="a new", round=2)


def test_an_outage_over_several_rounds_is_told_whole_and_booked_in_its_rounds():
    table = start()
    table.round(3)
    for number, metres in enumerate((18, 30, 10), 1):
        table.go(metres, round=number, cause="outage")
    expect(table.notices["unchecked"], data={"metres": 58})
    assert chart(table) == [18, 48, 58]
    expect(table.token, pace={"run": 30}, covered={"run": 10})
    table.round(1, restore=True)
    expect(table.notices["unchecked"], data={"metres": 18})
    assert (table.token["covered"], table.ends_at()) == ({"run": 18}, 18)


def test_a_late_drag_takes_back_a_notice_that_it_makes_untrue():
    table = start(pace=40)
    table.round(2)
    assert "slowed_hard" in table.notices
    table.go(30, round=1, cause="outage")
    assert table.notices.keys() == {"unchecked"}


def test_a_drag_told_after_the_token_was_seen_at_its_end_is_booked_and_moves_nothing():
    table = start()
    line = table.line("a", [7])
    table.foundry.stand("a", place(7))
    legs = [{"mode": "run", "metres": 7}]
    leg = {
        "id": "d",
        "root": "d",
        "origin": place(0),
        "to": place(7),
        "line": line,
        "legs": legs,
        "passed": legs,
    }
    table.send("seen", token="a", at=place(7), time=1.5, clock="c", round=1, leg=leg | {"cause": "outage"})
    assert (table.ends_at(), chart(table)) == (7, [7])
    expect(table.notices["unchecked"], data={"metres": 7})


def test_unchecked_metres_shrink_with_a_correction_or_an_undo_and_never_count_judged_ones():
    table = start(script=True)
    table.book(9, cause="outage", drag="d0")
    table.book(6, cause="outage", drag="d0")
    expect(table.notices["unchecked"], data={"metres": 6})
    table.undo()
    assert table.notices == {}
    table.move(9, drag="d1")
    table.book(2, drag="d1")
    table.book(9, drag="d1")
    assert table.notices == {}


def sunk_by_a_ruling():
    """In round 2 it ran 6 m, was put in the water by the GM's total, and took damage unasked."""
    table = start({"move": 10}, apply_consequences=True)
    table.round(2)
    table.move(6, ("swim", 7), grid=True)
    table.overrule_prompt("total", total=2)
    ruling = table.world.seq
    assert table.ends_at() == 7
    table.send("done", orders={key: {"plain": [3]} for key in table.world.relay.orders})
    assert table.token["damage"] == 3
    return table, ruling


@pytest.mark.parametrize(
    ("undo", "to"),
    [
        (lambda table, ruling: table.send("override", action="revert", entry=ruling), 6),
        (lambda table, _: table.overrule("take_back"), 0),
        (lambda table, _: table.overrule("restart"), 0),
        (lambda table, _: table.overrule("amend", roll=table.token["rolls"][0]["id"], to="pass"), 13),
        (lambda table, _: table.round(1, restore=True), 0),
    ],
)
def test_every_way_of_going_back_takes_a_swimmer_out_of_the_water(undo, to):
    table, ruling = sunk_by_a_ruling()
    undo(table, ruling)
    assert (table.ends_at(), table.world.relay.orders) == (to, {})


def test_a_consequence_that_the_gm_undoes_is_not_applied_again_unasked():
    table, ruling = sunk_by_a_ruling()
    table.revert()
    assert (table.token["damage"], table.world.relay.orders) == (0, {})
    assert "drowning_damage" in table.notices
    assert ruling in table.mirror["revertible"]


def stop_at_the_bank(table, run=0.5):
    """The river begins half a space beyond the last space that the token can stand on."""
    table.move(run, ("swim", 3.5), grid=True)


def test_dragging_again_at_a_bank_books_its_half_space_once():
    table = start()
    stop_at_the_bank(table, run=3.5)
    for _ in range(3):
        expect(table.token, covered={"run": 3.5}, held={"released": {"covered": {"run": 3}}})
        stop_at_the_bank(table)
    table.roll(30)
    assert (table.token["covered"], table.ends_at()) == ({"run": 3.5, "swim": 3.5}, 7)


def test_a_drag_that_is_cut_at_a_bank_books_only_what_it_covered():
    table = start()
    table.move(("swim", 5))
    table.roll(5)
    for run in (3.5, 0.5, 0.5):
        stop_at_the_bank(table, run)
        assert table.token["covered"] == {"swim": 5, "run": 3}


@pytest.mark.parametrize("end", [lambda table: table.on_prompt("cancel"), lambda table: None])
def test_a_token_that_never_left_the_bank_has_no_pace(end):
    table = start()
    stop_at_the_bank(table)
    end(table)
    table.round(2)
    assert not any(table.token["pace"].values())


def test_a_ruling_at_a_bank_can_be_amended_and_undone_after_the_token_has_arrived():
    table = start()
    table.move(("swim", 2.5), 30.5, grid=True)
    table.overrule_prompt("pass")
    assert (table.ends_at(), undo_last_ruling(table)) == (2, 0)
    table.overrule_prompt("pass")
    table.on_prompt("cancel")
    assert table.token["covered"] == {"swim": 2}
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to="pass")
    assert (table.token["covered"], table.prompt["metres"]) == ({"swim": 2.5}, 20)


def test_undoing_an_earlier_round_s_drag_takes_back_all_since_and_the_pace_that_came_of_it():
    table = start()
    table.go(4)
    table.go(5, cause="outage")
    table.round(2)
    table.go(6)
    table.round(3)
    table.go(2)
    table.move(20)
    for _ in range(2):
        table.foundry.ctrl_z()
    assert (chart(table), table.prompt) == ([9, 9, 9], None)
    assert not any(table.token["pace"].values())
    table.foundry.ctrl_z()
    assert chart(table) == [4, 4, 4]
    assert "unchecked" not in table.notices
    table.round(2)
    expect(table.token, pace={"run": 4})


@pytest.mark.parametrize("number", [2, 3])
def test_undoing_an_earlier_round_s_drag_takes_back_what_was_carried_on_from_it(number):
    table = carried_on()
    table.round(number)
    table.foundry.move("a", place(0), undo=True)
    assert chart(table) == [0] * number
    if number == 2:
        expect(table.notices["slowed_hard"], data={"metres": 20})
    table.round(1, restore=True)
    assert table.ends_at() == 0


def dragged_in_a_round_that_was_rewound():
    table = start()
    for _ in range(2):
        table.go(6, cause="outage", round=2)
    expect(table.token, astray=True, covered={})
    expect(table.notices["unchecked"], data={"metres": 12})
    return table


def test_an_outage_s_drag_in_a_round_that_was_rewound_can_be_returned_as_after_any_rewind():
    table = dragged_in_a_round_that_was_rewound()
    table.round(1, restore=True)
    assert (table.token["astray"], table.ends_at(), table.notices) == (False, 0, {})

    table = dragged_in_a_round_that_was_rewound()
    for _ in range(2):
        table.foundry.ctrl_z()
    assert (table.token["astray"], table.ends_at(), table.notices) == (False, 0, {})


def fallen(*, accepted_in=2):
    """Its only move, in round 2, was to step off a roof, or to miss a jump if that is answered later."""
    table = start()
    table.put(7, 0, 6)
    table.round(2)
    if accepted_in == 2:
        table.move({"mode": "run", "metres": 6, "across": 0, "rise": -6, "height": 6})
    else:
        table.move({"mode": "jump", "metres": 6, "height": 6})
        table.roll(1)
    table.round(accepted_in)
    table.answer("dropped" if accepted_in == 2 else "fall", "fall")
    assert height_of(table) == 0
    return table


def height_of(table):
    table.ends_at()
    return table.foundry.places["a"]["elevation"]


@pytest.mark.parametrize(("accepted_in", "back_to", "asks"), [(2, 1, False), (3, 2, True)])
def test_going_back_raises_a_token_whose_only_move_was_a_fall(accepted_in, back_to, asks):
    table = fallen(accepted_in=accepted_in)
    table.round(back_to, restore=True)
    assert (height_of(table), bool({"dropped", "fall"} & table.notices.keys())) == (6, asks)


@pytest.mark.parametrize("action", ["restart", "take_back"])
def test_taking_back_the_drag_that_fell_raises_it_and_undoing_that_lowers_it(action):
    table = fallen()
    table.overrule(action)
    assert height_of(table) == 6
    table.revert()
    assert height_of(table) == 0


def test_ctrl_z_of_a_fall_offers_it_again_and_does_not_raise_the_token_twice():
    table = fallen()
    table.foundry.ctrl_z()
    assert (table.notices.keys(), height_of(table)) == ({"dropped"}, 6)


def test_a_fight_by_segments_leaves_nobody_astray_when_its_tracker_goes_back():
    table = start({"souplesse": 90}, ruleset="rinkanou")
    table.round(3, segments=True)
    table.put(5)
    table.round(2, segments=True)
    table.go(2)
    table.undo()
    assert (table.ends_at(), table.token["astray"]) == (5, False)
