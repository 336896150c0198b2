"""Collisions at the table, in both D6 games."""

from contextlib import suppress
from random import Random

import pytest

from foulee_bridge.table import Refusal
from tests.table.chasing import Map, overrule, runners
from tests.table.foundry import eastwards, place
from tests.table.playing import expect, start

SPEEDER = {"kind": "vehicle", "move": 80, "maneuverability": "2D", "toughness": "5D", "dice": {"drive": "4D"}}
BOTH = pytest.mark.parametrize("ruleset", ["d6", "swd6"])


def speeders(pace=160, ahead=100, sheet=SPEEDER, **settings):
    """A is `ahead` metres behind B. Pia pilots A."""
    table = start(sheet, **settings)
    table.describe("b", ahead, sheet=SPEEDER)
    table.describe("pia", sheet={"move": 10, "dice": {"drive": "4D"}}, owners=["ann"])
    table.round(1, tokens=["a", "b", "pia"])
    table.send("ride", token="pia", on="a", pilot=True)
    table.overrule("set_pace", mode="drive", metres=pace)
    return table


def hit(table, total, resistance=20, angle="side"):
    table.overrule("collide", angle=angle)
    table.answer("crash_damage", "apply", total=total, resistance=resistance)


def told(table):
    orders = table.world.relay.orders.values()
    return [harm for order in orders if order["kind"] == "harm" for harm in order["harms"]]


def dice_of(table):
    return [(each["token"], each["dice"]["code"]) for each in table.send("state")["notices"] if each["dice"]]


def ram(table, metres=100, total=30, stunt="ram"):
    table.move({"mode": "drive", "metres": metres, "stunts": [stunt]})
    table.roll(total)


@BOTH
def test_each_vehicle_takes_the_dice_of_its_own_speed_and_the_one_named_comes_first(ruleset):
    table = speeders(ruleset=ruleset)
    table.send("override", action="collide", token="b", angle="head_on", **{"with": "a"})
    assert dice_of(table) == [("b", "5D"), ("a", "11D")]
    assert table.token["tripped"]
    table.revert()
    assert dice_of(table) == []
    assert table.token["conditions"] == []
    assert [each["code"] for each in told(table)] == ["collision", "undone"]


@BOTH
def test_damage_lasts_until_it_is_repaired_and_riders_take_their_share(ruleset):
    table = speeders(ruleset=ruleset)
    hit(table, 26)
    expect(table.notices["passenger_damage"], token="pia", data={"damage": 7})
    expect(told(table)[-1], token="pia", aboard=True, data={"share": 7})
    expect(table.move(160), prompt={"dice": {"code": "5D"}})
    table.send("end", clock="c")
    assert (table.token["vehicle_damage"], table.token["offers"]) == ("light", ["repair"])
    table.overrule("repair")
    assert table.token["vehicle_damage"] is None


def test_undoing_the_damage_takes_the_riders_share_back_too():
    table = speeders()
    hit(table, 30)
    table.revert()
    assert [each["code"] for each in told(table)] == ["collision", "vehicle_damage", "undone"]
    assert told(table)[-1]["data"] == {"harm": "vehicle_damage"}
    assert (list(table.notices), table.token["vehicle_damage"]) == (["crash_damage"], None)


@pytest.mark.parametrize("how", ["back", "restart"])
def test_players_are_told_when_going_back_takes_their_damage_away(how):
    table = speeders()
    table.round(2)
    hit(table, 30)
    table.round(3)
    table.round(2)
    assert told(table)[-1]["code"] == "vehicle_damage"
    table.round(1) if how == "back" else table.overrule("restart")
    assert table.token["vehicle_damage"] is None
    expect(told(table)[-1], token="pia", code="undone", data={"harm": "crash"})


def test_very_light_damage_costs_a_die_this_round_and_next():
    table = speeders()
    hit(table, 21)
    codes = []
    for number in (2, 3, 4):
        codes.append((table.move(160)["prompt"]["dice"]["code"], table.token["vehicle_damage"]))
        table.roll(30)
        table.round(number)
    assert codes == [("5D", "very_light"), ("5D", "very_light"), ("6D", None)]


def test_a_die_that_the_vehicle_lacks_lowers_its_top_level():
    table = speeders(sheet={**SPEEDER, "maneuverability": "1D"})
    hit(table, 30)
    expect(table.move(320), cut=True, prompt={"metres": 160, "dice": {"code": "4D"}})


def test_severe_damage_takes_control_and_two_levels_each_round():
    table = speeders(pace=320)
    table.move(320)
    table.roll(30)
    hit(table, 34)
    assert table.prompt is None
    table.round(2)
    expect(table.prompt, difficulty=15, level="cruising")
    table.roll(3)
    expect(table.notices["control_lost"], data={"metres": 80})
    table.round(3)
    assert (table.prompt, table.refusal(table.move, 1)) == (None, "cannot_move")
    table.round(4)
    expect(table.token, pace={"drive": 0}, vehicle_damage="severe")


@BOTH
def test_a_wreck_loses_the_roll_that_was_waiting_and_cannot_move(ruleset):
    table = speeders(ruleset=ruleset)
    table.overrule("collide", angle="side")
    table.move(160)
    table.answer("crash_damage", "apply", total=40, resistance=20)
    assert (table.prompt, table.refusal(table.move, 1)) == (None, "cannot_move")
    table.round(2)
    table.overrule("crash")
    assert dice_of(table) == [("a", "2D")]
    table.round(1)
    table.overrule("restart")
    assert table.token["vehicle_damage"] is None


def test_damage_that_the_sheet_counts_is_not_counted_twice():
    table = speeders()
    hit(table, 26)
    table.describe(sheet={**SPEEDER, "vehicle_damage": "light"})
    expect(table.move(160), prompt={"dice": {"code": "5D"}})
    hit(table, 26)
    expect(table.prompt, dice={"code": "4D"})


def test_a_hit_comes_on_top_of_what_the_sheet_shows():
    table = speeders(sheet={**SPEEDER, "vehicle_damage": "heavy"})
    hit(table, 26)
    assert table.token["vehicle_damage"] == "severe"


def test_with_no_toughness_only_the_total_is_given():
    table = speeders(sheet={**SPEEDER, "toughness": None})
    table.overrule("crash")
    assert "resistance" not in table.notices["crash_damage"]["data"]
    table.answer("crash_damage", "apply", total=31)
    expect(table.token, damage=31, vehicle_damage=None)
    assert table.notices == {}


def test_consequences_applied_unasked_throw_the_resistance_too():
    table = speeders(apply_consequences=True)
    table.overrule("crash")
    [order] = [each for each in table.world.relay.orders.values() if each["kind"] == "consequence"]
    assert [(term["role"], term["count"]) for term in order["dice"]["terms"]] == [
        ("plain", 8),
        ("resistance", 5),
    ]
    table.send("done", orders={order["id"]: {"plain": [3] * 8, "resistance": [3] * 5}})
    assert table.token["vehicle_damage"] == "heavy"
    assert told(table)[-1]["throws"] == [{"code": "8D", "faces": [3] * 8, "total": 24}]


@pytest.mark.parametrize("faces", [{"plain": [3] * 8}, {"plain": [7] * 8, "resistance": [3] * 5}])
def test_faces_that_are_not_a_throw_of_the_notices_dice_are_refused(faces):
    table = speeders()
    table.overrule("crash")
    assert table.refusal(table.answer, "crash_damage", "apply", faces=faces) == "bad_request"


@pytest.mark.parametrize(("way", "angle"), [(0, "side"), (1, "rear"), (-1, "head_on")])
def test_a_passed_ram_proposes_a_collision_at_the_angle_of_the_headings(way, angle):
    table = speeders(ahead=100 - 10 * way)
    if way:
        legs = [{"mode": "drive", "metres": 10}]
        line = eastwards(table.foundry.places["b"], legs)
        line |= {"waypoints": [place(100)], "steps": [[10, *place(100).values(), 0]]}
        table.foundry.go("b", line, legs)
    ram(table, 99)
    expect(table.notices["collision"], token="a", data={"with": "b", "angle": angle})
    table.answer("collision", "collide")
    assert [token for token, _ in dice_of(table)] == ["a", "b"]
    table.move(1)
    assert "collision" not in table.notices


@pytest.mark.parametrize(("metres", "total"), [(90, 30), (100, 14)])
def test_a_ram_that_falls_short_or_misses_proposes_nothing(metres, total):
    table = speeders(ahead=100 if total > 14 else 80)
    ram(table, metres, total)
    assert table.notices == {}


def test_a_ram_is_meant_for_the_other_side_and_not_for_a_friend_that_is_nearer():
    table = speeders(ahead=101)
    table.describe("friend", 100, sheet=SPEEDER)
    table.round(1, tokens=["a", "b", "pia", "friend"])
    table.send("override", action="set_quarry", clock="c", tokens=["b"])
    ram(table)
    expect(table.notices["collision"], data={"with": "b"})


def test_a_proposal_goes_with_its_drag():
    table = speeders()
    ram(table, stunt="sideswipe")
    expect(table.notices["collision"], data={"angle": "sideswipe"})
    table.overrule("take_back")
    assert table.notices == {}
    table.revert()
    assert list(table.notices) == ["collision"]


@pytest.mark.parametrize("how", ["restart", "amend"])
@pytest.mark.parametrize("is_thrown", [False, True])
def test_a_ram_whose_roll_is_taken_back_no_longer_harms_its_victim(how, is_thrown):
    def harm():
        return table.mirror["tokens"]["b"]["vehicle_damage"], [token for token, _ in dice_of(table)]

    table = speeders()
    ram(table)
    table.answer("collision", "collide")
    for notice in table.send("state")["notices"] if is_thrown else ():
        if notice["dice"]:
            answer = {"notice": notice["id"], "choice": "apply", "total": 26, "resistance": 20}
            table.send("override", action="answer", **answer)
    rammed = harm()
    assert rammed == (("light", []) if is_thrown else (None, ["a", "b"]))
    table.overrule(how, **({"roll": table.token["rolls"][0]["id"], "to": 14} if how == "amend" else {}))
    assert harm() == (None, [])
    table.revert()
    assert harm() == rammed


def test_with_no_map_a_ram_reaches_the_vehicle_that_it_draws_level_with():
    table = start(SPEEDER, script=True, acceleration="off")
    table.send("token", token="b", name="B", sheet=SPEEDER)
    table.round(1, tokens=["a", "b"])
    table.send("override", action="set_position", token="b", metres=61)
    ram(table, 60)
    expect(table.notices["collision"], data={"with": "b", "angle": "rear"})


def test_a_vehicle_that_rams_in_the_air_loses_control():
    table = speeders()
    table.move({"mode": "fly", "metres": 100, "height": 20, "stunts": ["ram"]})
    table.roll(30)
    table.answer("collision", "collide")
    table.round(2)
    expect(table.prompt, reasons=[{"code": "regain"}])


@BOTH
@pytest.mark.parametrize(("pace", "metres", "dice"), [(0, 40, None), (160, 10, "8D"), (40, 80, "6D")])
def test_a_wall_that_ends_a_move_above_cautious_proposes_a_crash(ruleset, pace, metres, dice):
    table = speeders(pace, ruleset=ruleset)
    table.move(metres)
    table.send("blocked", token="a", rev=table.token["goal"]["tag"]["rev"])
    assert ("collision" in table.notices) == bool(dice)
    if dice:
        table.answer("collision", "collide")
        assert dice_of(table) == [("a", dice)]
        assert table.token["tripped"]


def test_a_door_that_shuts_in_its_way_is_hit_at_the_speed_that_was_granted():
    table = speeders(pace=80)
    table.move(160)
    table.roll(30)
    table.send("blocked", token="a", rev=table.token["goal"]["tag"]["rev"])
    table.round(2)
    table.answer("collision", "collide", yields=2)
    assert dice_of(table) == [("a", "6D")]
    expect(table.move(40), granted=40)


@pytest.mark.parametrize("is_late", [False, True])
def test_a_collision_has_the_dice_of_its_moment_however_late_it_is_confirmed(is_late):
    table = speeders(pace=320)
    table.send("override", action="set_pace", token="b", mode="drive", metres=160)
    ram(table)
    if is_late:
        table.round(2)
    table.answer("collision", "collide")
    assert dice_of(table) == [("a", "10D"), ("b", "8D")]


def test_a_collision_takes_a_vehicle():
    table = start()
    assert table.refusal(table.overrule, "collide", angle="obstacle") == "not_applicable"
    assert table.refusal(table.overrule, "collide", angle="side", **{"with": "a"}) == "bad_request"


def test_ctrl_z_leaves_a_vehicle_where_it_crashed_and_the_gm_can_still_undo_the_collision():
    table = speeders()
    ram(table)
    there = table.ends_at()
    table.answer("collision", "collide")
    table.foundry.history = [each for each in table.foundry.history if each[0] == "a"]
    table.foundry.ctrl_z()
    assert "collision_stands" in [each.get("code") for each in table.news]
    assert table.ends_at() == table.ends_at("pia") == there
    expect(table.token, covered={"drive": 100})
    table.revert()
    assert list(table.notices) == ["collision"]


def apply_all_damage(table, total):
    for notice in table.send("state")["notices"]:
        if notice["dice"]:
            answer = {"notice": notice["id"], "choice": "apply", "total": total, "resistance": 20}
            table.send("override", action="answer", **answer)


def aftermath(table):
    """What a collision can leave on either vehicle, and before the GM."""
    ledgers = [table.world.tokens[key].ledger for key in "ab"]
    harm = [(each.down, each.knocked, len(each.hits)) if each else (False, False, 0) for each in ledgers]
    return harm, sorted({"crash_damage", "passenger_damage"} & table.notices.keys())


UNHARMED = ([(False, False, 0)] * 2, [])
TAKINGS_BACK = {
    "restart": lambda table: table.overrule("restart"),
    "take_back": lambda table: table.overrule("take_back"),
    "amend": lambda table: table.overrule("amend", roll=table.token["rolls"][0]["id"], to=14),
}


@pytest.mark.parametrize("how", TAKINGS_BACK)
@pytest.mark.parametrize(("angle", "total"), [("head_on", None), ("head_on", 26), ("side", 34)])
def test_a_ram_that_is_taken_back_leaves_nothing_on_either_vehicle(how, angle, total):
    table = speeders()
    ram(table)
    table.answer("collision", "collide", angle=angle)
    if total:
        apply_all_damage(table, total)
    rammed = aftermath(table)
    assert rammed[0] == [(angle == "head_on", angle == "side", int(bool(total)))] * 2
    TAKINGS_BACK[how](table)
    assert aftermath(table) == UNHARMED
    table.revert()
    assert aftermath(table) == rammed
    assert "collision" not in table.notices


def test_a_ram_that_took_no_roll_is_taken_back_too():
    table = speeders()
    table.overrule("exempt", exempt=True)
    table.move({"mode": "drive", "metres": 100, "stunts": ["ram"]})
    table.answer("collision", "collide", angle="head_on")
    apply_all_damage(table, 26)
    table.overrule("restart")
    assert aftermath(table) == UNHARMED


def test_a_vehicle_can_ram_again_once_its_round_is_restarted():
    table = speeders()
    ram(table)
    table.answer("collision", "collide")
    table.overrule("restart")
    ram(table)
    assert list(table.notices) == ["collision"]


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_ram_that_still_passes_once_amended_is_proposed_anew(is_confirmed):
    table = speeders()
    ram(table)
    if is_confirmed:
        table.answer("collision", "collide")
    before = list(table.notices)
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to=35)
    assert list(table.notices) == ["collision"]
    table.revert()
    assert list(table.notices) == before


def test_restarting_the_victim_leaves_the_ram_whole():
    table = speeders()
    ram(table)
    table.answer("collision", "collide", angle="head_on")
    apply_all_damage(table, 26)
    rammed = aftermath(table)
    table.send("override", action="restart", token="b")
    assert aftermath(table) == rammed


def test_a_victim_that_the_gm_crashed_as_well_stays_stopped():
    table = speeders()
    ram(table)
    table.answer("collision", "collide", angle="head_on")
    table.send("override", action="crash", token="b")
    table.overrule("restart")
    assert [down for down, _, _ in aftermath(table)[0]] == [False, True]


def test_a_crash_for_a_lost_control_goes_with_its_roll():
    table = speeders()
    table.move({"mode": "drive", "metres": 150, "turn": 90})
    table.roll(14)
    table.answer("control_lost", "crash")
    apply_all_damage(table, 26)
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to=60)
    assert aftermath(table) == UNHARMED


@pytest.mark.parametrize("is_late", [False, True])
def test_going_back_mends_a_victim_that_is_not_in_the_chase(is_late):
    table = speeders(ahead=900)
    table.describe("parked", 100, sheet=SPEEDER)
    table.round(2, tokens=["a", "b", "pia"])
    table.overrule("set_pace", mode="drive", metres=160)
    ram(table)
    if is_late:
        table.round(3)
    table.answer("collision", "collide")
    apply_all_damage(table, 26)
    table.round(4)
    assert table.mirror["tokens"]["parked"]["vehicle_damage"] == "light"
    table.round(1)
    assert table.mirror["tokens"]["parked"]["vehicle_damage"] is None


def test_taking_back_a_later_move_leaves_the_ram():
    table = speeders(skip_sure_rolls=True, sheet={**SPEEDER, "dice": {"drive": "30D"}})
    table.send("ride", token="pia", on=None)
    table.move({"mode": "drive", "metres": 100, "stunts": ["ram"]})
    table.answer("collision", "collide")
    apply_all_damage(table, 26)
    rammed = aftermath(table)
    table.move(("drive", 100))
    table.overrule("take_back")
    assert aftermath(table) == rammed != UNHARMED


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_taken_back_both_vehicles_bear_the_same_collisions(seed):
    """Each collision is head-on and its damage is applied, so each leaves a hit on both, and stops them."""

    def confirm():
        if "collision" in table.notices:
            table.answer("collision", "collide", angle="head_on")
            apply_all_damage(table, 24)

    def drive():
        table.move({"mode": "drive", "metres": 100, "stunts": ["ram"]})
        if table.prompt:
            table.roll(99)

    def amend():
        for roll in table.token["rolls"][:1]:
            table.overrule("amend", roll=roll["id"], to=rng.choice([14, 98]))

    def turn(rounds):
        table.round(max(1, table.token["round"] + rounds), restore=True)

    rng, table, rams = Random(seed), speeders(), 0
    steps = [drive, drive, confirm, confirm, amend, lambda: turn(-1), lambda: turn(1)]
    steps += [lambda how=how: table.overrule(how) for how in ("restart", "take_back")]
    for step in [drive, confirm, *rng.choices(steps, k=20)]:
        with suppress(Refusal):
            step()
        apply_all_damage(table, 24)
        (a, b), _ = aftermath(table)
        ledgers = [table.world.tokens[key].ledger for key in "ab"]
        assert a[2] == b[2]
        assert not b[2] or {hit.roll for hit in ledgers[0].hits} == {hit.roll for hit in ledgers[1].hits}
        assert b[2] or not b[0]
        rams += b[2]
    assert rams


def test_a_ram_that_was_confirmed_late_does_not_use_up_the_next_rounds():
    table = speeders()
    ram(table)
    table.round(2)
    table.answer("collision", "collide")
    table.put(200, token="b")
    ram(table)
    expect(table.notices["collision"], token="a", data={"with": "b"})


@pytest.mark.parametrize("how", ["restart", "amend"])
def test_a_skid_into_a_wall_after_an_earlier_drag_is_a_crash(how):
    scene = Map(
        {"hare": (60, 30), "a": (2, 2)}, walls=[(22, 0, 22, 20)], sheets={"a": {**SPEEDER, "move": 10}}
    )
    table = scene.table
    table.overrule("set_pace", mode="drive", metres=30)
    scene.drag("a", (5, 2))
    table.move({"mode": "drive", "metres": 15, "turn": 90})
    table.roll(9)
    table.answer("control_lost", "carry")
    assert table.ends_at() == 21
    expect(table.notices["collision"], data={"cause": "wall", "speed": 30})
    table.answer("collision", "collide")
    apply_all_damage(table, 26)
    table.overrule(how, **({"roll": table.token["rolls"][-1]["id"], "to": 60} if how == "amend" else {}))
    assert (table.token["vehicle_damage"], table.token["tripped"]) == (None, False)


def test_a_ram_on_a_sure_roll_is_still_proposed_when_the_vehicle_drives_on():
    table = speeders(skip_sure_rolls=True, sheet={**SPEEDER, "dice": {"drive": "30D"}})
    table.send("ride", token="pia", on=None)
    table.move({"mode": "drive", "metres": 100, "stunts": ["ram"]})
    table.move(("drive", 100))
    expect(table.notices["collision"], data={"with": "b", "along": 100})
    table.overrule("restart")
    assert table.notices == {}


@pytest.mark.parametrize("by_hand", [False, True])
def test_in_a_pile_up_the_victim_still_has_its_own_crash_to_answer(by_hand):
    table = speeders()
    table.send("override", action="set_pace", token="b", mode="drive", metres=160)
    table.move(("drive", 10), token="b")
    table.send("blocked", token="b", rev=table.mirror["tokens"]["b"]["goal"]["tag"]["rev"])
    ram(table)
    if by_hand:
        table.overrule("collide", angle="rear", **{"with": "b"})
    else:
        table.answer("collision", "collide")
    assert [token for token, _ in dice_of(table)] == ["a", "b"]
    expect(table.notices["collision"], token="b", data={"cause": "wall"})


@BOTH
def test_a_vehicle_whose_crash_is_confirmed_late_owes_no_skid(ruleset):
    table = speeders(pace=320, ruleset=ruleset)
    table.move(10)
    if table.prompt:
        table.roll(30)
    table.send("blocked", token="a", rev=table.token["goal"]["tag"]["rev"])
    table.round(2)
    assert sorted(table.notices) == ["collision", "slowed_hard"]
    table.answer("collision", "collide")
    assert list(table.notices) == ["crash_damage"]
    table.revert()
    assert sorted(table.notices) == ["collision", "slowed_hard"]


def test_a_ram_in_the_air_that_is_confirmed_late_takes_control_too():
    table = speeders()
    table.move({"mode": "fly", "metres": 100, "height": 20, "stunts": ["ram"]})
    table.roll(30)
    table.round(2)
    table.answer("collision", "collide")
    assert table.world.tokens["a"].ledger.out_of_control


@pytest.mark.parametrize("total", [None, 10, 26])
@pytest.mark.parametrize("how", [*TAKINGS_BACK, "back"])
def test_the_players_of_both_vehicles_are_told_that_a_collision_is_undone_whatever_its_damage(how, total):
    table = speeders()
    table.describe("b", sheet=SPEEDER, owners=["bob"])
    table.round(2)
    table.overrule("set_pace", mode="drive", metres=160)
    ram(table)
    table.answer("collision", "collide")
    if total:
        apply_all_damage(table, total)
    table.round(1) if how == "back" else TAKINGS_BACK[how](table)
    undone = [(each["token"], each["data"]["harm"]) for each in told(table) if each["code"] == "undone"]
    assert sorted(undone) == [("b", "collision"), ("pia", "collision")]


def test_players_are_told_that_a_crash_for_a_lost_control_is_undone_whatever_its_damage():
    table = speeders()
    table.move({"mode": "drive", "metres": 150, "turn": 90})
    table.roll(14)
    table.answer("control_lost", "crash")
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to=60)
    table.overrule("restart")
    assert [(each["code"], each["data"]) for each in told(table)] == [
        ("crash", {}),
        ("undone", {"harm": "crash"}),
    ]


@pytest.mark.parametrize("how", TAKINGS_BACK)
def test_a_rider_that_has_got_off_since_loses_its_share_with_the_collision(how):
    table = speeders()
    ram(table)
    table.answer("collision", "collide")
    apply_all_damage(table, 26)
    table.send("ride", token="pia", on=None)
    TAKINGS_BACK[how](table)
    assert aftermath(table) == UNHARMED
    expect(told(table)[-1], token="pia", aboard=False, code="undone", data={"harm": "collision"})


def test_a_captive_that_is_sent_back_is_spared_the_wall_that_it_hit():
    scene = Map(
        {"hare": (10, 2), "a": (5, 2)}, walls=[(22, 0, 22, 20)], sheets={"hare": {**SPEEDER, "move": 10}}
    )
    table = scene.table
    scene.drag("a", (9, 2))
    scene.next_round()
    table.answer("caught", "hold")
    table.send("override", action="set_pace", token="hare", mode="drive", metres=20)
    scene.drag("hare", (21, 2))
    table.answer("collision", "collide")
    apply_all_damage(table, 26)
    table.answer("moved_while_held", "send_back")
    expect(table.mirror["tokens"]["hare"], vehicle_damage=None, tripped=False)
    table.revert()
    expect(table.mirror["tokens"]["hare"], vehicle_damage="light", tripped=True)
    expect(told(table)[-1], code="undone", data={"harm": "undone"})


@pytest.mark.parametrize("pace", [5, 20])
@pytest.mark.parametrize("how", ["undo_run", "restart"])
def test_a_run_that_is_taken_back_leaves_no_skid_and_no_word_of_its_wall(how, pace):
    sheets = {"a": {**SPEEDER, "move": 10}}
    scene = runners({"hare": (40, 40), "a": (2, 2)}, walls=[(8, 0, 8, 4)], sheets=sheets)
    table = scene.table
    scene.drag("a", (5, 2))
    scene.next_round()
    table.overrule("set_pace", mode="drive", metres=pace)
    table.send("declare", token="a", stunts=["ram"])
    table.send("pursue", clock="c", round=2)
    scene.roll(a=1)
    table.answer("control_lost", "carry")
    assert (table.ends_at(), list(table.notices)) == (7, ["hit_wall" if pace == 5 else "collision"])
    overrule(table, how) if how == "undo_run" else table.overrule(how)
    assert (table.ends_at(), table.world.tokens["a"].gone, table.notices) == (5, 3, {})


@pytest.mark.parametrize(("token", "other"), [("a", "hare"), ("hare", "a")])
def test_undoing_a_run_leaves_the_damage_that_its_runner_took_before_it(token, other):
    scene = runners(
        {"hare": (60, 2), "a": (2, 2)}, sheets={key: {**SPEEDER, "move": 10} for key in ("hare", "a")}
    )
    table = scene.table
    table.send("override", action="collide", token=token, angle="side", **{"with": other})
    apply_all_damage(table, 26)
    damage = {key: each["vehicle_damage"] for key, each in table.mirror["tokens"].items()}
    table.send("pursue", clock="c", round=1)
    scene.roll()
    assert damage["a"] and table.ends_at() > 2
    overrule(table, "undo_run")
    assert {key: each["vehicle_damage"] for key, each in table.mirror["tokens"].items()} == damage
    assert table.ends_at() == 2


@pytest.mark.parametrize("how", ["restart", "back"])
def test_a_notice_that_was_dismissed_does_not_come_back_once_its_cause_is_gone(how):
    table = speeders()
    table.round(2)
    table.overrule("set_pace", mode="drive", metres=160)
    ram(table)
    table.answer("collision", "collide")
    table.answer("crash_damage", "dismiss")
    dismissal = table.world.seq
    assert dismissal in table.mirror["revertible"]
    table.round(1) if how == "back" else table.overrule("restart")
    assert dismissal not in table.mirror["revertible"]


@pytest.mark.parametrize("total", [None, 26])
@pytest.mark.parametrize("how", [{"action": "crash"}, {"action": "collide", "angle": "head_on", "with": "b"}])
def test_restarting_takes_back_a_collision_that_the_gm_dealt_unasked(how, total):
    table = speeders()
    table.overrule(**how)
    if total:
        apply_all_damage(table, total)
    dealt = aftermath(table)
    table.overrule("restart")
    assert aftermath(table) == UNHARMED != dealt
    assert told(table)[-1]["data"] == {"harm": "collision" if "with" in how else "crash"}
    table.revert()
    assert aftermath(table) == dealt


def test_of_two_vehicles_that_ram_each_other_one_still_does_once_the_others_move_is_taken_back():
    table = speeders(pace=0, ahead=1, acceleration="off")
    for key in "ba":
        verdict = table.move({"mode": "drive", "metres": 1, "stunts": ["ram"]}, token=key)
        table.send("roll", prompt=verdict["prompt"]["id"], total=30)
    mine = next(each for each in table.mirror["notices"].values() if each["token"] == "a")
    table.send("override", action="answer", notice=mine["id"], choice="collide")
    assert "collision" not in table.notices
    table.overrule("amend", roll=table.token["rolls"][0]["id"], to=31)
    assert sorted(each["token"] for each in table.mirror["notices"].values()) == ["a", "b"]


@pytest.mark.parametrize("how", ["restart", "back"])
def test_a_rider_who_got_off_is_told_that_a_share_is_undone_even_if_its_notice_was_dismissed(how):
    table = speeders()
    table.round(2)
    hit(table, 26)
    table.answer("passenger_damage", "dismiss")
    table.send("ride", token="pia", on=None)
    table.overrule("restart") if how == "restart" else table.round(1)
    assert [each["code"] for each in told(table) if each["token"] == "pia"].count("undone") == 1


def renew(table, old, new):
    table.describe(new, 100, sheet=SPEEDER)
    table.send("succeed", token=new, was=old)
    table.send("forget", token=old)
    del table.foundry.places[old]


def test_a_vehicle_that_was_rammed_is_hit_though_it_has_a_new_token():
    table = speeders()
    ram(table)
    renew(table, "b", "b2")
    table.answer("collision", "collide")
    assert [key for key, _ in dice_of(table)] == ["a", "b2"]


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_collision_is_taken_back_from_both_vehicles_though_one_has_a_new_token(rounds):
    table = speeders()
    ram(table)
    table.answer("collision", "collide")
    table.round(1 + rounds)
    renew(table, "b", "b2")
    assert table.mirror["revertible"] == []
    table.round(1)
    table.overrule("restart")
    assert dice_of(table) == []
