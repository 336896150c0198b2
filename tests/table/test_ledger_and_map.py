"""The ledger is where the token is: going back, outages, repositions, new tokens and other combats."""

import pytest

from tests.table.playing import expect, start

MISS = {"plain": [1, 1], "wild": [2]}


def drag(x, **more):
    return {"origin": {"x": x}, "path": [f"from {x}"], "drag": f"d{x}", **more}


def carried_on():
    """It ran 8 m at a pace of 40 in round 1, and was carried 12 m on in round 2."""
    table = start(pace=40)
    table.book(8, **drag(0))
    table.round(2)
    table.answer("slowed_hard", "carry")
    table.carry_out()
    return table


def test_going_back_returns_the_token_round_by_round_or_at_once():
    table = start()
    for number in range(1, 5):
        table.book(5, **drag(10 * number))
        table.book(5, **drag(10 * number + 5))
        table.round(number + 1)
    table.round(4, restore=True)
    assert table.carry_out() == []
    table.round(3, restore=True)
    expect({"done": table.carry_out()}, done=[{"kind": "place", "origin": {"x": 40}, "to": 0}])
    table.round(1, restore=True)
    expect(table.token, astray=False, orders=[{"kind": "place", "origin": {"x": 20}, "to": 0}])


def test_a_rewind_that_left_the_map_alone_can_be_completed_until_the_token_moves():
    table = start()
    table.round(2)
    table.book(5, **drag(7))
    table.round(1)
    expect(table.token, astray=True, orders=[])
    table.round(1, restore=True)
    expect(table.token, astray=False, orders=[{"kind": "place", "origin": {"x": 7}}])
    table.round(2)
    table.book(5, **drag(7))
    table.round(1)
    table.book(1, **drag(12))
    assert not table.token["astray"]


def test_going_back_takes_carried_metres_back_too_and_offers_them_again():
    table = carried_on()
    table.book(5, **drag(20))
    table.round(1, restore=True)
    expect({"done": table.carry_out()}, done=[{"kind": "place", "path": ["from 0"], "to": 8}])
    table.round(2)
    expect(table.notices["slowed_hard"], data={"metres": 12})


def test_going_back_keeps_the_metres_carried_in_a_round_that_stands():
    table = carried_on()
    table.overrule("set_pace", mode="run", metres=30)
    table.round(3)
    table.answer("slowed_hard", "carry")
    table.round(2, restore=True)
    expect(table.token, orders=[{"kind": "place", "to": 8}, {"kind": "carry", "to": 12}])


def test_nobody_is_carried_on_twice_for_one_round():
    table = carried_on()
    for _ in range(2):
        table.round(1)
        table.round(2)
        assert table.notices == {}
        expect(table.token, pace={"run": 20}, orders=[])
    assert table.send("chart", clock="c")["tokens"]["a"] == [8, 20]
    table.round(1)
    table.undo()
    table.round(2)
    expect(table.notices["slowed_hard"], data={"metres": 8})


@pytest.mark.parametrize("where", [{}, drag(0)])
def test_a_held_miss_is_not_travelled_once_the_token_has_gone_on_its_own(where):
    table = start()
    table.move(20, **where)
    table.on_prompt("throw", faces=MISS, hold=True)
    table.book(10, cause="outage", **{**where, "drag": "again"})
    expect(table.token, orders=[], drags=["again"], rolls=[{"outcome": "failed"}])
    assert table.token["covered"] == {"run": 10}


def test_a_booking_from_the_same_spot_replaces_a_drag_that_was_never_travelled():
    table = start()
    table.move(18, **drag(0))
    table.overrule_prompt("pass")
    table.book(16, cause="outage", **drag(0, drag="really"))
    expect(table.token, covered={"run": 16}, orders=[])


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(("drags", "gone"), [([16], 18), ([6, 10], 18), ([6, 14], 22)])
def test_an_outage_told_after_its_metres_were_travelled_adds_only_its_detour(number, drags, gone):
    table = start()
    table.move(18, **drag(0))
    table.overrule_prompt("pass")
    [order] = table.token["orders"]
    table.send("arrive", token="a", order=order["id"], found={"origin": {"x": 0}, "metres": 16})
    table.round(number)
    for x, metres in zip((0, 6), drags, strict=False):
        table.book(metres, cause="outage", round=1, end={"x": x + metres}, **drag(x, drag=f"late{x}"))
    assert table.send("chart", clock="c")["tokens"]["a"][0] == gone
    assert [each["data"]["metres"] for each in table.notices.values()] == ([gone - 18] if gone > 18 else [])
    table.book(3, cause="outage", round=number, **drag(0, drag="another"))
    assert table.send("chart", clock="c")["tokens"]["a"][-1] == gone + 3


def undo_last_ruling(table):
    table.carry_out()
    table.send("override", action="revert", entry=table.send("state")["revertible"][-1])
    return {"done": table.carry_out()}


@pytest.mark.parametrize("action", ["restart", "take_back"])
def test_undoing_a_ruling_returns_a_token_to_where_it_had_been_put(action):
    table = start()
    table.book(8, **drag(0))
    table.send("displaced", token="a", origin={"x": 8}, end={"x": 50})
    table.overrule(action)
    expect(undo_last_ruling(table), done=[{"kind": "place", "origin": {"x": 50}, "path": None}])
    table.send("undo", token="a", to={"x": 8})
    table.overrule(action)
    expect(undo_last_ruling(table), done=[{"kind": "place", "origin": {"x": 8}, "path": None}])


def test_a_token_that_was_put_elsewhere_is_carried_on_from_there_and_back_to_there():
    table = start(pace=40)
    table.book(8, **drag(0))
    table.send("displaced", token="a", origin={"x": 8}, end={"x": 50})
    table.round(2)
    table.answer("slowed_hard", "carry")
    expect(undo_last_ruling(table), done=[{"kind": "place", "origin": {"x": 50}}])
    table.answer("slowed_hard", "carry")
    table.round(1, restore=True)
    expect(table.token, orders=[{"kind": "place", "origin": {"x": 50}}])


def test_foundrys_own_undo_of_a_carry_takes_back_its_metres_and_offers_them_again():
    table = start(pace=40)
    table.book(8, **drag(0))
    table.round(2)
    table.answer("slowed_hard", "carry")
    [order] = table.carry_out()
    table.send("displaced", token="a", end={"x": 15}, undoes="a reposition")
    assert table.send("chart", clock="c")["tokens"]["a"] == [8, 20]
    table.send("displaced", token="a", end={"x": 8}, undoes=order["id"])
    assert table.send("chart", clock="c")["tokens"]["a"] == [8, 8]
    expect(table.notices["slowed_hard"], data={"metres": 12})


def test_a_drag_made_over_a_held_miss_that_moves_the_token_is_granted_nothing():
    table = start()
    table.move(20, **drag(0))
    table.on_prompt("throw", faces=MISS, hold=True)
    expect(table.move(("swim", 2), **drag(0, drag="other")), status="done", granted=0, cut=True, why="miss")
    expect(table.token, covered={"run": 10}, orders=[{"drag": "d0", "to": 10}])


@pytest.mark.parametrize("why", ["moved", "scale"])
def test_a_reposition_withdraws_the_prompt_and_tells_both_sides(why):
    table = start()
    prompt = table.move(20, **drag(0))["prompt"]["id"]
    expect(table.token, held={"path": ["from 0"]})
    table.send("displaced", token="a", why=why)
    expect(table.token, withdrawn={"prompt": prompt, "why": why}, held=None, drags=[])
    expect(table.notices["withdrawn"], data={"metres": 20, "why": why})
    table.move(1)
    assert table.token["withdrawn"] is None


def test_a_reposition_unbooks_what_was_not_yet_travelled_and_lets_thrown_dice_stand():
    table = start()
    table.move(4, ("swim", 4), 3, ("climb", 30), **drag(0))
    table.carry_out()
    table.roll(30)
    table.on_prompt("throw", faces=MISS, hold=True)
    table.send("displaced", token="a")
    assert (table.token["covered"], table.token["orders"], table.prompt) == ({"run": 4}, [], None)
    assert len(table.token["rolls"]) == 2


def test_a_reposition_leaves_a_roll_that_holds_no_drag():
    table = start({"souplesse": 60}, ruleset="rinkanou")
    prompt = table.move(8)["prompt"]
    table.send("displaced", token="a")
    assert table.prompt["id"] == prompt["id"]


@pytest.mark.parametrize(
    ("why", "change"),
    [
        ("ruling", lambda table: table.overrule("set_rate", mode="run", metres=0)),
        ("sheet", lambda table: table.send("token", token="a", sheet={})),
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
    assert (table.prompt, table.token["withdrawn"]) == (None, {"prompt": prompt, "why": why})
    expect(table.notices["withdrawn"], data={"metres": 20} if why == "round" else {"why": why})


def test_a_cut_gives_its_reason_in_the_verdict_or_else_in_the_order():
    expect(start().move(50), cut=True, why="limit", allowed=20)
    table = start()
    assert "why" not in table.move(("swim", 3), ("jump", 2), 1, ("jump", 2), **drag(0))
    table.roll(30)
    table.roll(30)
    first, second = table.token["orders"]
    assert "cut" not in first
    assert second["cut"] == {"why": "once", "allowed": 6, "dragged": 8}


def test_a_swimmer_who_fails_on_entering_is_put_in_the_water_and_can_be_taken_back():
    table = start()
    table.move(("swim", 5), **drag(0, wades=True))
    expect(table.roll(1), outcome="drowning", granted=0)
    expect({"done": table.carry_out()}, done=[{"kind": "travel", "start": 0, "to": 0, "enter": True}])
    table.overrule("take_back")
    expect(table.token, orders=[{"kind": "place", "to": 0}])


def test_what_the_module_left_in_a_drag_s_wake_follows_undo_and_rounds():
    table = start()
    table.book(1, **drag(0, wake={"odd": 1}))
    table.move(1, **drag(1))
    table.send("arrive", token="a", order=table.token["orders"][0]["id"], wake={"odd": 0})
    assert table.token["wake"] == {"odd": 0}
    table.undo()
    table.round(2)
    table.round(3)
    assert table.token["wake"] == {"odd": 1}


def test_all_that_is_known_of_a_creature_follows_it_to_its_new_token():
    table = start(pace=10)
    table.overrule("set_rate", mode="swim", metres=7)
    table.book(8, **drag(0))
    table.send("token", token="upstairs", name="A", sheet={"move": 10}, scene="attic")
    table.send("succeed", token="upstairs", was="a")
    table.send("forget", token="a")
    expect(table.mirror["tokens"]["upstairs"], clock="c", pace={"run": 10}, rates={"swim": 7})
    expect(table.move(8, token="upstairs"), prompt={"metres": 16, "difficulty": 5})
    table.send("override", action="restart", token="upstairs")
    assert table.mirror["tokens"]["upstairs"]["orders"] == []


def test_it_follows_even_where_the_roster_changed_first():
    table = start()
    table.book(8)
    table.send("token", token="upstairs", sheet={"move": 10})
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
        table.book(metres, round=number, cause="outage", drag=f"d{number}")
    expect(table.notices["unchecked"], data={"metres": 58})
    assert table.send("chart", clock="c")["tokens"]["a"] == [18, 48, 58]
    expect(table.token, pace={"run": 30}, covered={"run": 10})
    table.book(12, round=2, drag="d2")
    expect(table.notices["unchecked"], data={"metres": 40})
    table.round(1)
    expect(table.notices["unchecked"], data={"metres": 18})
    assert table.token["covered"] == {"run": 18}


def test_a_late_drag_takes_back_a_notice_that_it_makes_untrue():
    table = start(pace=40)
    table.round(2)
    assert "slowed_hard" in table.notices
    table.book(30, round=1, cause="outage")
    assert table.notices.keys() == {"unchecked"}


def test_unchecked_metres_shrink_with_a_correction_or_an_undo_and_never_count_judged_ones():
    table = start()
    table.book(9, cause="outage", **drag(0))
    table.book(6, cause="outage", **drag(0))
    expect(table.notices["unchecked"], data={"metres": 6})
    table.undo()
    assert table.notices == {}
    table.move(9, **drag(1))
    table.book(2, **drag(1))
    table.book(9, **drag(1))
    assert table.notices == {}


def sunk_by_a_ruling():
    """In round 2 it ran 6 m, was put in the water by the GM's total, and took damage unasked."""
    table = start(apply_consequences=True)
    table.send("token", token="a", sheet={"move": 10}, relayed=True)
    table.round(2)
    table.move(6, ("swim", 7), **drag(14, wades=True))
    table.overrule_prompt("total", total=2)
    ruling = table.world.seq
    table.carry_out()
    table.send("done", orders={key: {"plain": [3]} for key in table.world.relay.orders})
    assert table.token["damage"] == 3
    return table, ruling


@pytest.mark.parametrize(
    ("undo", "to"),
    [
        (lambda table, ruling: table.send("override", action="revert", entry=ruling), 6),
        (lambda table, _: table.overrule("take_back"), 0),
        (lambda table, _: table.overrule("restart"), 0),
        (lambda table, _: table.overrule("amend", roll=table.token["rolls"][0]["id"], to="pass"), 6),
        (lambda table, _: table.round(1, restore=True), 0),
    ],
)
def test_every_way_of_going_back_takes_a_swimmer_out_of_the_water(undo, to):
    table, ruling = sunk_by_a_ruling()
    undo(table, ruling)
    expect(table.token["orders"][0], kind="place", origin={"x": 14}, to=to)
    assert table.world.relay.orders == {}


def test_a_consequence_that_the_gm_undoes_is_not_applied_again_unasked():
    table, ruling = sunk_by_a_ruling()
    table.revert()
    assert (table.token["damage"], table.world.relay.orders) == (0, {})
    assert "drowning_damage" in table.notices
    assert ruling in table.mirror["revertible"]


def stop_at_the_bank(table, name, run=0.5):
    """The river begins half a space beyond the last space that the token can stand on."""
    table.move(run, ("swim", 3), **drag(name))
    [order] = table.token["orders"]
    table.send("arrive", token="a", order=order["id"], short=0.5)


def test_dragging_again_at_a_bank_books_its_half_space_once():
    table = start()
    stop_at_the_bank(table, 0, run=3.5)
    for name in (1, 2, 3):
        expect(table.token, covered={"run": 3.5}, held={"released": {"covered": {"run": 3}}})
        stop_at_the_bank(table, name)
    table.roll(30)
    assert table.token["covered"] == {"run": 3.5, "swim": 3}


def test_a_drag_that_is_cut_at_a_bank_books_only_what_it_covered():
    table = start()
    table.move(("swim", 5))
    table.roll(5)
    for name, run in enumerate((3.5, 0.5, 0.5)):
        stop_at_the_bank(table, name, run)
        assert table.token["covered"] == {"swim": 5, "run": 3}


@pytest.mark.parametrize("end", [lambda table: table.on_prompt("cancel"), lambda table: None])
def test_a_token_that_never_left_the_bank_has_no_pace(end):
    table = start()
    stop_at_the_bank(table, 0)
    end(table)
    table.round(2)
    assert not any(table.token["pace"].values())


def test_a_ruling_at_a_bank_can_be_amended_and_undone_after_the_token_has_arrived():
    table = start()
    table.move(("swim", 2.5), 30, **drag(0))
    table.overrule_prompt("pass")
    table.send("arrive", token="a", order=table.token["orders"][0]["id"], short=0.5)
    table.revert()
    table.carry_out()
    table.overrule_prompt("pass")
    table.send("arrive", token="a", order=table.token["orders"][0]["id"], short=0.5)
    table.on_prompt("cancel")
    assert table.token["covered"] == {"swim": 2}
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to="pass")
    assert (table.token["covered"], table.prompt["metres"]) == ({"swim": 2.5}, 20)


def chart(table):
    return table.send("chart", clock="c")["tokens"]["a"]


def test_undoing_an_earlier_round_s_drag_takes_back_all_since_and_the_pace_that_came_of_it():
    table = start()
    table.book(4, **drag(0, wake={"of": 0}))
    table.book(5, cause="outage", **drag(4, wake={"of": 4}))
    table.round(2)
    table.book(6, **drag(9))
    table.round(3)
    table.book(2, **drag(15))
    table.move(20, **drag(17))
    assert table.undo(to={"x": 9}, drag="d9") == {"undone": 2}
    assert (chart(table), table.prompt, table.token["withdrawn"]["why"]) == ([9, 9, 9], None, "moved")
    assert not any(table.token["pace"].values())
    table.undo(to={"x": 4}, drag="d4")
    assert (chart(table), table.token["wake"]) == ([4, 4, 4], {"of": 0})
    assert "unchecked" not in table.notices
    table.round(2)
    expect(table.token, pace={"run": 4})


@pytest.mark.parametrize("number", [2, 3])
def test_undoing_an_earlier_round_s_drag_takes_back_what_was_carried_on_from_it(number):
    table = carried_on()
    table.round(number)
    table.undo(to={"x": 0}, drag="d0")
    assert chart(table) == [0] * number
    if number == 2:
        expect(table.notices["slowed_hard"], data={"metres": 20})
    table.round(1, restore=True)
    assert table.token["orders"] == []


def dragged_in_a_round_that_was_rewound():
    table = start()
    for x in (0, 6):
        table.book(6, cause="outage", round=2, end={"x": x + 6}, **drag(x))
    expect(table.token, astray=True, covered={})
    expect(table.notices["unchecked"], data={"metres": 12})
    return table


def test_an_outage_s_drag_in_a_round_that_was_rewound_can_be_returned_as_after_any_rewind():
    table = dragged_in_a_round_that_was_rewound()
    table.round(1, restore=True)
    expect(table.token, astray=False, orders=[{"kind": "place", "origin": {"x": 0}}])
    assert table.notices == {}

    table = dragged_in_a_round_that_was_rewound()
    for x in (6, 0):
        table.undo(to={"x": x}, drag=f"d{x}")
    assert (table.token["astray"], table.notices) == (False, {})


def test_it_is_not_returned_once_it_has_been_dragged_on():
    table = start()
    table.book(3, cause="outage", round=1, **drag(12))
    for x in (0, 6):
        table.book(6, cause="outage", round=2, end={"x": x + 6}, **drag(x))
    assert not table.token["astray"]


def fallen(*, accepted_in=2):
    """Its only move, in round 2, was to step off a roof."""
    table = start()
    table.send("token", token="a", sheet={"move": 10}, relayed=True)
    table.round(2)
    table.move({"mode": "run", "metres": 6, "across": 0, "rise": -6, "height": 6}, **drag(7))
    table.round(accepted_in)
    table.answer("dropped", "fall")
    table.carry_out()
    [order] = table.world.relay.orders
    table.send("done", orders={order: {}})
    return table, order


@pytest.mark.parametrize(("accepted_in", "back_to", "asks"), [(2, 1, False), (3, 2, True)])
def test_going_back_raises_a_token_whose_only_move_was_a_fall(accepted_in, back_to, asks):
    table, _ = fallen(accepted_in=accepted_in)
    table.round(back_to, restore=True)
    assert [order["origin"] for order in table.token["orders"] if order["kind"] == "place"] == [{"x": 7}]
    assert ("dropped" in table.notices) == asks


@pytest.mark.parametrize("action", ["restart", "take_back"])
def test_taking_back_the_drag_that_fell_raises_it_and_undoing_that_lowers_it(action):
    table, _ = fallen()
    table.overrule(action)
    table.revert()
    assert [order["metres"] for order in table.world.relay.orders.values()] == [-6, 6]


def test_no_undo_is_offered_that_would_leave_a_fallen_token_in_the_air():
    table = start()
    table.send("token", token="a", sheet={"move": 10}, relayed=True)
    table.book(4, **drag(0))
    table.overrule("fall", metres=6)
    table.overrule("restart")
    assert [order["origin"] for order in table.token["orders"] if order["kind"] == "place"] == [{"x": 0}]
    assert (table.entries[-1]["data"]["action"], table.entries[-1]["revertible"]) == ("restart", False)


def test_foundrys_own_undo_of_a_fall_offers_it_again_and_does_not_raise_the_token_twice():
    table, order = fallen()
    table.send("displaced", token="a", end={"x": 7}, undoes=order)
    assert (table.notices.keys(), table.world.relay.orders) == ({"dropped"}, {})
