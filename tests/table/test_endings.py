"""Held, broken free, lost and safe; courses; and the end of a chase."""

import json
from random import Random

import pytest

from foulee_bridge.table import Refusal
from tests.ground.oracle import scene_facts
from tests.table.chasing import SHEET, Map, cast, overrule, prompts, runners, running, standings
from tests.table.foundry import FOOTPRINT
from tests.table.playing import expect

COURSE = [
    {"name": "Street", "metres": 25},
    {"name": "Alley", "metres": 3, "mode": "jump"},
    {"name": "Tiles", "metres": 12, "terrain": 5},
]


def chasers(table):
    return table.mirror["chases"]["c"]["tokens"]


def fates(table):
    return {key: each["fate"] for key, each in chasers(table).items() if each["fate"]}


def hide(table, key, hidden=True):
    owners = table.mirror["tokens"][key]["owners"]
    fields = {"sheet": SHEET, "owners": owners, "relayed": True, "scene": "s", "footprint": FOOTPRINT}
    table.send("token", token=key, name=key.title(), hidden=hidden, **fields)


def caught():
    """Both guards reach the hare at a run, while the tortoise is far off."""
    table = cast(["hare", "tortoise", "a", "b"])
    overrule(table, "set_mapless", lead=30)
    table.send("override", action="set_position", token="tortoise", metres=200)
    overrule(table, "set_start", moves=4)
    for key in "ab":
        table.send("roll", prompt=table.send("stride", token=key, metres=30)["prompt"]["id"], total=30)
    table.round(2)
    return table


def paces(table):
    return {key: each["pace"].get("run", 0) for key, each in table.mirror["tokens"].items()}


def codes(table):
    return sorted((each["token"], each["code"]) for each in table.mirror["notices"].values())


def test_held_puts_both_out_at_rest_settles_every_catch_of_that_quarry_and_can_be_undone():
    table = caught()
    before = codes(table), paces(table)
    assert ("hare", "slowed_hard") in before[0]
    table.answer("caught", "hold")
    assert fates(table) == {"hare": "held", "b": "holding"}
    assert (codes(table), paces(table)["b"]) == ([("tortoise", "slowed_hard")], 0)
    expect(chasers(table), a={"after": "tortoise"}, b={"gap": None, "out": True, "picks": []})
    table.revert()
    assert (codes(table), paces(table), fates(table)) == (*before, {})


def test_releasing_either_brings_both_back_and_going_back_does_too():
    table = caught()
    table.answer("caught", "hold")
    table.round(3)
    table.send("override", action="set_out", token="hare", out=False)
    assert fates(table) == {}
    table.revert()
    table.round(2)
    assert len(fates(table)) == 2
    table.round(1)
    assert fates(table) == {}


def test_a_quarry_that_breaks_free_leaves_its_pursuers_with_no_pace():
    table = caught()
    table.answer("caught", "free")
    assert (fates(table), paces(table)["a"], paces(table)["b"]) == ({}, 0, 0)
    assert "caught" not in table.notices


@pytest.mark.parametrize("by_foundry", [True, False])
def test_pursuers_go_to_where_their_quarry_was_lost_and_then_turn_to_another(by_foundry):
    scene = runners({"hare": (15, 2), "tortoise": (2, 45), "a": (0, 2)})
    table = scene.table
    hide(table, "hare") if by_foundry else table.send("override", action="set_lost", token="hare")
    scene.drag("hare", (25, 2))
    expect(scene.chasers, hare={"fate": "lost"}, a={"after": "hare", "gap": None})
    scene.next_round()
    assert (scene.places["a"], scene.chasers["a"]["after"]) == ((14, 2), "tortoise")
    table.round(1, restore=True)
    assert scene.chasers["a"]["after"] == "hare"
    hide(table, "hare", False) if by_foundry else table.send(
        "override", action="set_lost", token="hare", lost=False
    )
    assert (fates(table), scene.gap("a")) == ({}, 11)


@pytest.mark.parametrize("mapless", [False, True])
def test_a_pursuer_takes_several_rounds_to_get_to_where_its_quarry_was_lost(mapless):
    scene = runners({"hare": (70, 2), "a": (0, 2)})
    if mapless:
        overrule(scene.table, "set_mapless")
    scene.table.send("override", action="set_lost", token="hare")
    searching = []
    for _ in range(4):
        scene.next_round()
        searching.append(scene.chasers["a"]["after"] == "hare")
    assert searching == [True, True, False, False]
    assert standings(scene.table)["a"][0] == (70 if mapless else 69)


def test_a_pack_that_queues_up_to_where_its_quarry_was_lost_gives_it_up_together():
    pack = {f"g{number}": (number, 2) for number in range(8)}
    scene = runners({"hare": (18, 2), "far": (90, 2), **pack}, walls=[(0, 2, 100, 2), (0, 3, 100, 3)])
    scene.table.send("override", action="set_lost", token="hare")
    scene.next_round()
    assert [key for key, each in scene.chasers.items() if each["after"]] == ["far"]


def test_a_pursuer_whose_round_ends_before_it_could_run_goes_on_searching():
    scene = runners({"hare": (70, 2), "a": (0, 2)})
    scene.table.send("override", action="set_lost", token="hare")
    scene.table.round(3)
    assert (scene.places["a"], scene.chasers["a"]["after"]) == ((0, 2), "hare")


def test_nobody_catches_a_lost_quarry_and_with_no_other_its_pursuers_stop():
    table = cast(["hare", "a"])
    overrule(table, "set_mapless", lead=8)
    overrule(table, "set_running")
    table.send("override", action="set_lost", token="hare")
    for number in (2, 3):
        table.round(number)
    assert (standings(table)["a"], table.notices, running(table)["over"]) == ((8, None, None), {}, True)


def test_a_quarry_that_foundry_hides_cannot_be_found_by_a_word_and_its_catch_goes():
    scene = Map({"hare": (1, 2), "a": (0, 2)})
    scene.next_round()
    hide(scene.table, "hare")
    assert scene.table.notices == {}
    with pytest.raises(Refusal, match="Foundry hides it"):
        scene.table.send("override", action="set_lost", token="hare", lost=False)


def test_a_course_names_its_stretches_is_jumped_whole_and_ends_at_a_finish():
    table = cast(["hare", "a"])
    overrule(table, "set_mapless", lead=20)
    overrule(table, "set_course", stretches=COURSE)
    assert table.mirror["chases"]["c"]["ahead"] == {"next": "Alley", "to_next": 5, "to_finish": 20}
    expect(table.send("stride", token="hare", metres=7), granted=5)
    assert table.refusal(table.send, "stride", token="hare", metres=2) == "not_applicable"
    table.send("undo", token="hare")
    assert [pick["finishes"] for pick in chasers(table)["hare"]["picks"]][-2:] == [False, True]
    assert chasers(table)["hare"]["picks"][-1]["modes"] == ["run", "jump"]
    table.send("stride", token="hare", metres=20)
    named = []
    while prompt := prompts(table).get("hare"):
        named.append((prompt["stretch"], prompt["difficulty"]))
        table.send("roll", prompt=prompt["id"], total=30)
    assert named == [("Alley", 5), ("Tiles", 10)]
    table.round(2)
    expect(table.notices["escaped"], token="hare", data={"cause": "finish"})
    assert not running(table)["over"]
    table.answer("escaped", "safe")
    assert (fates(table), running(table)["over"]) == ({"hare": "safe"}, True)


def test_the_course_goes_on_after_ground_that_the_gm_adds():
    table = cast(["hare", "a"])
    overrule(table, "set_mapless", lead=20)
    overrule(table, "set_course", stretches=COURSE)
    overrule(table, "set_ground", terrain=10, metres=2)
    assert table.mirror["chases"]["c"]["ahead"]["to_finish"] == 20
    laid = [(each.start, each.name) for each in table.world.clocks["c"].pursuit.ground if each.start > 20]
    assert [name for _, name in laid] == [*(each["name"] for each in COURSE), laid[-1][1]]
    assert (laid[0][0], laid[-1][0]) == (22, 40)


def test_in_mid_chase_a_course_begins_at_the_leader_of_those_who_still_run():
    table = caught()
    table.send("override", action="set_out", token="tortoise")
    table.answer("caught", "free")
    overrule(table, "set_course", stretches=COURSE)
    assert table.mirror["chases"]["c"]["ahead"] == {"next": "Alley", "to_next": 25, "to_finish": 40}


def test_a_bad_course_is_refused_with_its_row_and_a_map_takes_none():
    with pytest.raises(Refusal, match="Row 2"):
        overrule(cast(["hare"]), "set_course", stretches=[COURSE[0], {"name": "Pit", "metres": 0}])
    table = Map({"hare": (5, 2), "a": (0, 2)}).table
    assert table.refusal(overrule, table, "set_course", stretches=COURSE) == "not_applicable"


def market():
    """The hare ends in a safe Region, the tortoise is held, and two guards never show themselves."""
    places = {"hare": (20, 2), "tortoise": (5, 9), "a": (0, 9), "spy": (90, 40), "sleeper": (95, 45)}
    scene = Map(places, hidden=["spy"])
    facts = scene_facts(scene.plan, scene.grid) | {
        "patches": [{"rings": [[2500, 0, 3500, 0, 3500, 500, 2500, 500]], "safe": True}]
    }
    scene.table.send("ground", scene="s", facts=facts, walls={})
    scene.drag("hare", (28, 2))
    scene.drag("a", (4, 9))
    scene.drag("spy", (85, 40))
    scene.next_round()
    scene.table.answer("escaped", "safe")
    scene.table.answer("caught", "hold")
    return scene.table


def stories(table):
    return [order for order in table.world.relay.orders.values() if order["kind"] == "story"]


@pytest.mark.parametrize("tracker", [False, True])
def test_the_end_tells_the_players_once_how_it_went_and_no_secret(tracker):
    table = market()
    table.round(2, tracker=tracker)
    assert running(table)["over"]
    overrule(table, "end_chase")
    assert [clock["chase"] for clock in table.mirror["clocks"].values()] == [False] * tracker
    table.send("end", clock="c")
    [order] = stories(table)
    parts = [{"name": "Hare", "fate": "safe"}, {"name": "Tortoise", "fate": "held", "by": "A"}]
    expect(order, readers=["player"], story={"rounds": 1, "parts": parts})
    expect(order["story"]["plot"], measures="gap", lines=[{"name": "A", "after": ["Tortoise"]}])
    assert "spy" not in json.dumps(order).lower()


def caught_on_a_map():
    scene = Map({"hare": (5, 2), "a": (0, 2)})
    scene.drag("a", (4, 2))
    scene.next_round()
    return scene


def test_a_quarry_that_broke_free_is_no_longer_shown_as_caught():
    table = caught_on_a_map().table
    table.answer("caught", "free")
    assert not chasers(table)["a"]["caught"]
    table.revert()
    assert chasers(table)["a"]["caught"]


@pytest.mark.parametrize(
    ("choice", "column", "is_held"), [("send_back", 5, True), ("release", 9, False), ("dismiss", 9, True)]
)
def test_a_captives_moves_are_one_decision_that_can_be_undone(choice, column, is_held):
    scene = caught_on_a_map()
    table = scene.table
    table.answer("caught", "hold")
    scene.drag("hare", (7, 2))
    scene.drag("hare", (9, 2))
    assert codes(table) == [("hare", "moved_while_held")]
    table.answer("moved_while_held", choice)
    scene.carry_out()
    assert (scene.places["hare"], bool(fates(table)), codes(table)) == ((column, 2), is_held, [])
    table.revert()
    scene.carry_out()
    assert (scene.places["hare"], len(fates(table)), len(codes(table))) == ((9, 2), 2, 1)
    table.send("undo", token="hare", drag=table.world.tokens["hare"].drags[0].id)
    assert codes(table) == []


def test_a_quarry_that_ran_on_before_it_was_held_can_be_sent_back():
    scene = caught_on_a_map()
    scene.drag("hare", (7, 2))
    scene.drag("hare", (9, 2))
    scene.table.answer("caught", "hold")
    scene.table.answer("moved_while_held", "send_back")
    scene.carry_out()
    assert (scene.places["hare"], fates(scene.table)["hare"]) == ((5, 2), "held")


@pytest.mark.parametrize("how", ["end", "end_chase", "tracker"])
def test_the_end_of_a_chase_is_undone_whole_with_its_card_and_then_so_is_the_catch(how):
    table = market()
    table.round(2, tracker=how == "tracker")
    catch = table.mirror["revertible"][-1]

    def seen():
        tokens = {key: {**each, "rev": 0} for key, each in table.mirror["tokens"].items()}
        return table.world.clocks, tokens, table.mirror["chases"]["c"], table.send("plot", clock="c")

    before = seen()
    table.send("end", clock="c") if how == "end" else overrule(table, "end_chase")
    [story] = stories(table)
    table.revert()
    assert seen() == before
    orders = table.world.relay.orders.values()
    assert [each["kind"] for each in orders if each.get("message") == story["message"]] == ["card"]
    table.send("override", action="revert", entry=catch)
    assert "caught" in table.notices


def test_undoing_an_end_sets_no_status_a_second_time():
    table = market()
    table.send("override", action="trip", token="a")
    overrule(table, "end_chase")
    table.revert()
    assert [each["active"] for each in table.world.relay.orders.values() if each["kind"] == "effect"] == [
        True
    ]


def test_an_end_brings_back_an_open_roll_and_stands_once_its_tokens_have_gone_on():
    table = caught()
    prompt = table.send("stride", token="a", metres=30)["prompt"]
    table.send("end", clock="c")
    table.revert()
    assert table.send("roll", prompt=prompt["id"], total=30)["granted"] == 30
    for go_on in (lambda: table.send("forget", token="b"), lambda: table.round(1, tokens=["a"])):
        table.send("end", clock="c")
        assert (seq := table.world.seq) in table.mirror["revertible"]
        go_on()
        assert seq not in table.mirror["revertible"]
        table.round(1, tokens=["hare", "a"])
        overrule(table, "set_mapless", lead=30)


def test_a_ruling_on_a_crowd_is_undone_for_every_token():
    table = cast(["hare", *map(str, range(51))])
    overrule(table, "set_start", moves=2)
    assert set(paces(table).values()) == {20}
    table.revert()
    assert set(paces(table).values()) == {0}


CART = {"kind": "vehicle", "move": 10, "dice": {"drive": "4D"}}


def walled_in():
    sheets = {"hare": CART}
    scene = Map({"hare": (0, 2), "a": (0, 9)}, walls=[(16, 0, 16, 50)], sheets=sheets)
    overrule(scene.table, "set_start", moves=2)
    return scene


@pytest.mark.parametrize(("column", "is_hit"), [(14, False), (15, True)])
def test_a_drag_that_ends_against_a_wall_proposes_a_crash_until_the_vehicle_drives_on(column, is_hit):
    scene = walled_in()
    scene.drag("hare", (column, 2))
    assert ("collision" in scene.table.notices) == is_hit
    scene.drag("hare", (column, 5))
    assert scene.table.notices == {}


@pytest.mark.parametrize("rounds_later", [0, 1])
def test_only_the_gm_takes_a_wreck_away_from_its_wall(rounds_later):
    scene = walled_in()
    table = scene.table
    scene.drag("hare", (15, 2))
    drag = table.world.tokens["hare"].drags[0].id
    table.answer("collision", "collide")
    table.answer("crash_damage", "apply", total=30)
    table.round(1 + rounds_later)
    with pytest.raises(Refusal, match="the GM must undo first"):
        table.send("undo", token="hare", drag=drag)
    table.foundry.ctrl_z()
    scene.carry_out()
    assert scene.places["hare"] == (15, 2)


def test_a_quarry_with_no_pursuer_left_has_got_away():
    table = caught_on_a_map().table
    table.send("override", action="set_out", token="a")
    overrule(table, "end_chase")
    expect(stories(table)[0]["story"], parts=[{"fate": "safe"}])


def test_a_wrecked_pursuer_is_out_until_it_is_repaired_and_holds_up_no_round():
    scene = Map({"hare": (30, 2), "a": (0, 2)}, sheets={"a": CART | {"toughness": "2D"}})
    table = scene.table
    overrule(table, "set_running")
    table.send("override", action="collide", token="a", angle="side")
    table.answer("crash_damage", "apply", total=30, resistance=2)
    scene.next_round()
    assert (table.mirror["clocks"]["c"]["round"], scene.places["a"]) == (2, (0, 2))
    expect(scene.chasers["a"], out=True, fate="wrecked", gap=None)
    table.send("override", action="repair", token="a")
    expect(scene.chasers["a"], out=False, fate=None, gap=30)


def test_a_wrecked_quarry_can_still_be_caught():
    scene = Map({"hare": (5, 2), "a": (0, 2)}, sheets={"hare": CART | {"vehicle_damage": "destroyed"}})
    scene.drag("a", (4, 2))
    scene.next_round()
    assert "caught" in scene.table.notices


def test_a_skid_into_a_wall_can_be_crashed():
    scene = walled_in()
    scene.drag("hare", (5, 2))
    scene.table.send("declare", token="hare", stunts=["brake"])
    scene.roll(hare=2)
    scene.table.answer("control_lost", "carry")
    scene.carry_out()
    scene.table.answer("collision", "collide")
    assert (scene.places["hare"], scene.table.notices["crash_damage"]["dice"]["code"]) == ((15, 2), "8D")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_gm_decides_nobody_who_is_out_or_lost_is_in_the_hunt_and_each_ruling_undoes(seed):
    rng, keys = Random(seed), ["hare", "tortoise", "a", "b"]
    table = cast(keys)
    overrule(table, "set_mapless", lead=6)
    overrule(table, "set_course", stretches=[{"name": "Road", "metres": 30}])
    overrule(table, "set_running")

    def seen():
        return chasers(table), codes(table), paces(table)

    def rule():
        notices = [each for each in table.mirror["notices"].values() if each["code"] in ("caught", "escaped")]
        if notices and rng.random() < 0.7:
            notice = rng.choice(notices)
            return {"action": "answer", "notice": notice["id"], "choice": rng.choice(notice["choices"])}
        key = rng.choice(keys)
        if chasers(table)[key]["quarry"] and not chasers(table)[key]["out"]:
            return {"action": "set_lost", "token": key, "lost": not chasers(table)[key]["fate"]}
        return {"action": "set_out", "token": key, "out": not chasers(table)[key]["out"]}

    for _ in range(12):
        before, ruling = seen(), rule()
        table.send("override", **ruling)
        assert seen() != before
        if rng.random() < 0.4:
            table.revert()
            assert seen() == before
        table.send("stride", token=rng.choice(keys[:2]), metres=rng.randint(1, 5))
        was = table.mirror["clocks"]["c"]["round"]
        table.round(max(1, was + rng.choice([1, 1, 1, -1])))
        while waiting := prompts(table):
            table.send("roll", prompt=waiting.popitem()[1]["id"], total=rng.randint(3, 18))
        table.send("pursue", clock="c", round=was)
        now = chasers(table)
        assert list(fates(table).values()).count("held") == list(fates(table).values()).count("holding")
        for each in now.values():
            assert each["gap"] is None or not (
                each["out"] or now[each["after"]]["out"] or now[each["after"]]["fate"]
            )


def order_off_the_map(scene):
    """Who is how far behind the leader, which leaving the map does not change."""
    behind = {key: each["behind"] for key, each in scene.chasers.items()}
    overrule(scene.table, "set_mapless")
    assert {key: each["behind"] for key, each in scene.chasers.items()} == behind
    return behind


@pytest.mark.parametrize("how", ["held", "out", "lost"])
def test_a_quarry_that_is_left_behind_is_behind_whichever_way_it_last_ran(how):
    scene = Map({"hare": (10, 20), "tortoise": (10, 22), "a": (5, 20), "b": (5, 22)})
    scene.drag("tortoise", (10, 27))
    scene.drag("b", (10, 26))
    scene.next_round()
    if how == "held":
        scene.table.answer("caught", "hold")
    else:
        scene.table.send("override", action=f"set_{how}", token="tortoise")
        scene.table.send("override", action="set_out", token="b")
    for column in (30, 60):
        scene.drag("hare", (column, 20))
        scene.drag("a", (column - 5, 20))
        scene.next_round()
    assert order_off_the_map(scene) == {"hare": 0, "a": 5, "tortoise": 50, "b": 51 if how == "held" else 50}


def test_a_captive_stays_behind_when_the_chase_doubles_back_towards_it():
    scene = Map({"hare": (10, 20), "tortoise": (10, 22), "a": (5, 20)})
    scene.table.send("override", action="set_out", token="tortoise")
    for hare, guard in ((30, 25), (60, 55), (45, 50)):
        scene.drag("hare", (hare, 20))
        scene.drag("a", (guard, 20))
        scene.next_round()
    assert order_off_the_map(scene) == {"hare": 0, "a": 5, "tortoise": 65}


def test_a_quarry_that_got_to_safety_round_a_corner_is_ahead_by_its_way():
    scene = Map({"hare": (10, 2), "tortoise": (8, 2), "a": (0, 2)}, walls=[(0, 3, 25, 3)])
    scene.drag("hare", (25, 2))
    scene.drag("tortoise", (15, 2))
    scene.next_round()
    scene.drag("hare", (25, 3), (5, 3))
    scene.table.send("override", action="set_out", token="hare")
    assert order_off_the_map(scene) == {"hare": 0, "tortoise": 31, "a": 46}


def test_where_a_hidden_quarry_has_gone_does_not_place_the_pursuer_that_seeks_it():
    def behind_the_tortoise(*hiding_place):
        scene = runners({"hare": (15, 2), "tortoise": (2, 25), "a": (0, 2)})
        hide(scene.table, "hare")
        scene.drag("hare", hiding_place)
        behind = order_off_the_map(scene)
        return behind["a"] - behind["tortoise"]

    assert behind_the_tortoise(25, 2) == behind_the_tortoise(15, 12) == 23


def test_a_captor_is_just_behind_its_captive_wherever_the_others_have_gone():
    scene = Map({"hare": (10, 20), "tortoise": (10, 22), "a": (0, 10), "b": (15, 22)}, acceleration="off")
    scene.table.send("override", action="set_target", token="a", quarry="hare")
    scene.drag("tortoise", (10, 40))
    scene.drag("b", (11, 40))
    scene.next_round()
    scene.table.answer("caught", "hold")
    scene.drag("hare", (10, 30))
    behind = order_off_the_map(scene)
    assert behind["b"] - behind["tortoise"] == 1
    scene.table.send("override", action="set_out", token="tortoise", out=False)
    expect(scene.chasers["b"], after="tortoise", gap=1)


@pytest.mark.parametrize("hare_runs", [True, False])
def test_a_catch_made_off_the_map_is_on_it_when_the_chase_comes_back(hare_runs):
    scene = Map({"hare": (65, 20), "tortoise": (55, 22), "a": (45, 20), "b": (40, 22)}, acceleration="off")
    table = scene.table
    table.send("override", action="set_target", token="a", quarry="hare")
    overrule(table, "set_mapless")
    for strides in ({"b": 15, "hare": 15, "a": 15}, {"hare": 15, "a": 15}):
        for key, metres in strides.items():
            table.send("stride", token=key, metres=metres)
        scene.roll()
        scene.next_round()
        if "caught" in table.notices:
            table.answer("caught", "hold")
    if not hare_runs:
        table.send("override", action="set_out", token="hare")
    overrule(table, "set_mapless", mapless=False)
    scene.carry_out()
    if hare_runs:
        behind = {key: each["behind"] for key, each in scene.chasers.items()}
        assert behind == {"hare": 0, "a": 20, "tortoise": 40, "b": 41}
    table.send("override", action="set_out", token="tortoise", out=False)
    expect(scene.chasers["b"], after="tortoise", gap=1)


def test_a_quarry_that_fled_round_a_block_is_not_put_behind_a_guard_who_could_come_the_other_way():
    block = [(20, 5, 30, 5), (30, 5, 30, 15), (30, 15, 20, 15), (20, 15, 20, 5)]
    scene = Map({"hare": (18, 4), "a": (18, 14)}, walls=block)
    scene.drag("hare", (30, 4), (30, 10))
    gap = scene.gap("a")
    assert order_off_the_map(scene) == {"hare": 0, "a": gap}


def test_a_guard_who_waits_round_the_next_corner_is_in_front():
    scene = Map({"hare": (2, 2), "a": (20, 10), "b": (0, 2)}, walls=[(0, 3, 20, 3), (20, 3, 20, 50)])
    scene.drag("hare", (12, 2))
    gap = scene.gap("a")
    assert order_off_the_map(scene) == {"a": 0, "hare": gap, "b": gap + 12}


def test_off_the_map_no_pursuer_turns_to_a_quarry_that_fled_down_another_street():
    scene = Map({"hare": (32, 20), "tortoise": (30, 22), "a": (31, 20), "b": (30, 21)}, acceleration="off")
    for key, after in (("a", "hare"), ("b", "tortoise")):
        assert scene.chasers[key]["after"] == after
    for key, to in {"hare": (52, 20), "tortoise": (30, 42), "a": (44, 20), "b": (30, 34)}.items():
        scene.drag(key, to)
    scene.next_round()
    overrule(scene.table, "set_mapless")
    for key, other in (("a", "tortoise"), ("b", "hare")):
        there = standings(scene.table)[other][0]
        scene.table.send("override", action="set_position", token=key, metres=there)
    assert [scene.chasers[key]["after"] for key in "ab"] == ["hare", "tortoise"]


def test_a_pursuer_that_is_shut_in_keeps_its_quarry_off_the_map_and_stays_shut_in():
    cell = [(10, 10, 11, 10), (11, 10, 11, 11), (11, 11, 10, 11), (10, 11, 10, 10)]
    places = {"hare": (15, 10), "tortoise": (10, 4), "a": (10, 10), "b": (10, 0), "c": (19, 7)}
    scene = Map(places, walls=cell)
    expect(scene.chasers["a"], after="hare", gap=None)
    overrule(scene.table, "set_mapless")
    assert [scene.chasers[key]["after"] for key in "ab"] == ["hare", "tortoise"]
    overrule(scene.table, "set_mapless", mapless=False)
    scene.carry_out()
    assert scene.places == places


def test_a_hidden_pursuer_fixes_no_quarry_of_one_in_sight_when_the_chase_leaves_its_map():
    places = {"hare": (30, 20), "tortoise": (40, 20), "a": (10, 20), "spy": (40, 26)}
    scene = Map(places, hidden=["spy"])
    overrule(scene.table, "set_mapless")
    assert [*running(scene.table)["targets"]] == ["spy"]


def off_the_map(scene, **strides):
    """One round with no map."""
    for key, metres in strides.items():
        scene.table.send("stride", token=key, metres=metres)
    scene.roll()
    scene.next_round()


def back_on_the_map(scene):
    overrule(scene.table, "set_mapless", mapless=False)
    scene.carry_out()


@pytest.mark.parametrize("walls", [(), [(99, 0, 99, 1)]])
@pytest.mark.parametrize("how", ["set_lost", "hidden"])
def test_a_quarry_that_was_lost_off_the_map_keeps_its_lead_and_is_sought_where_it_was_seen(how, walls):
    scene = Map({"hare": (40, 20), "a": (30, 20), "b": (25, 20)}, walls=walls, acceleration="off")
    table = scene.table
    overrule(table, "set_mapless")

    def set_lost(lost):
        if how == "hidden":
            hide(table, "hare", lost)
        else:
            table.send("override", action="set_lost", token="hare", lost=lost)

    set_lost(True)
    off_the_map(scene, hare=20, a=5)
    back_on_the_map(scene)
    assert scene.places == {"hare": (60, 20), "a": (35, 20), "b": (25, 20)}
    overrule(table, "set_running")
    assert table.send("way", token="a")["parts"][-1]["points"][-1] == (4050, 2050)
    set_lost(False)
    assert (scene.gap("a"), scene.gap("b")) == (25, 35)


def test_a_pursuer_that_fell_out_off_the_map_is_as_far_behind_on_it():
    scene = Map({"hare": (60, 20), "a": (50, 20), "b": (55, 22)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.table.send("override", action="set_out", token="b")
    off_the_map(scene, hare=20, a=20)
    back_on_the_map(scene)
    scene.table.send("override", action="set_out", token="b", out=False)
    assert (scene.gap("a"), scene.gap("b")) == (10, 25)


def sought_off_the_map(goes_to):
    """The hare hides at (40, 20), and then goes on."""
    scene = runners(
        {"hare": (40, 20), "a": (30, 20), "b": (22, 24)}, walls=[(99, 0, 99, 1)], acceleration="off"
    )
    hide(scene.table, "hare")
    scene.drag("hare", goes_to)
    overrule(scene.table, "set_mapless")
    before = standings(scene.table)
    scene.next_round()
    ran = [standings(scene.table)[key][0] - before[key][0] for key in "ab"]
    back_on_the_map(scene)
    return ran, scene.places["a"], scene.places["b"]


@pytest.mark.parametrize("goes_to", [(40, 30), (31, 21), (35, 28)])
def test_off_the_map_runners_go_to_where_a_quarry_was_lost_wherever_it_has_gone_since(goes_to):
    ran, *stand = sought_off_the_map(goes_to)
    assert (ran, stand) == ([10, 18], [*sought_off_the_map((45, 20))[1:]])


@pytest.mark.parametrize("is_other_out", [False, True])
def test_a_lost_quarry_keeps_its_lead_over_its_own_pursuers_when_the_party_has_split(is_other_out):
    places = {"hare": (46, 2), "tortoise": (22, 12), "a": (32, 2), "b": (30, 2), "c": (12, 12)}
    scene = runners(places, walls=[(5, 7, 60, 7)], acceleration="off")
    overrule(scene.table, "set_running", running=False, tokens=["c"])
    hide(scene.table, "hare")
    scene.table.send("override", action="set_out", token="tortoise", out=is_other_out)
    overrule(scene.table, "set_mapless")
    back_on_the_map(scene)
    assert scene.places == places
    overrule(scene.table, "set_mapless")
    scene.table.send("stride", token="hare", metres=10)
    scene.table.send("pursue", clock="c", round=1)
    scene.roll()
    back_on_the_map(scene)
    hide(scene.table, "hare", hidden=False)
    assert [(scene.chasers[key]["after"], scene.gap(key)) for key in "ab"] == [("hare", 10)] * 2


@pytest.mark.parametrize(
    ("action", "key"), [("set_lost", "hare"), ("set_out", "a"), ("set_out", "c"), ("set_lost", "tortoise")]
)
def test_dropping_out_of_a_split_party_off_the_map_moves_nobody_on_it(action, key):
    places = {"hare": (46, 2), "tortoise": (22, 12), "a": (32, 2), "b": (30, 2), "c": (12, 12)}
    scene = runners(places, walls=[(5, 7, 60, 7)])
    overrule(scene.table, "set_mapless")
    scene.table.send("override", action=action, token=key)
    back_on_the_map(scene)
    assert scene.places == places


def test_pursuers_that_turned_to_another_quarry_off_the_map_come_back_on_their_own_side():
    places = {"hare": (46, 2), "tortoise": (42, 12), "a": (32, 2), "b": (30, 2), "c": (22, 12)}
    scene = runners(places, walls=[(5, 7, 60, 7)], acceleration="off")
    hide(scene.table, "hare")
    overrule(scene.table, "set_mapless")
    off_the_map(scene, tortoise=10)
    gaps = [scene.gap(key) for key in "ab"]
    back_on_the_map(scene)
    assert [(scene.gap(key), scene.places[key][1] < 7) for key in "ab"] == [(gap, True) for gap in gaps]


def test_a_chase_is_not_over_while_a_lost_quarry_is_sought():
    scene = runners({"hare": (30, 0), "a": (0, 0)})
    scene.drag("hare", (31, 0))
    hide(scene.table, "hare")
    assert not running(scene.table)["over"]
    for _ in range(3):
        scene.next_round()
    assert running(scene.table)["over"]


def split_and_under_way():
    """Both heroes have run east, either side of a wall, and the chase has left its map with the hare last."""
    places = {"hare": (41, 2), "tortoise": (27, 12), "a": (32, 2), "b": (30, 2), "c": (22, 12)}
    scene = Map(places, walls=[(5, 7, 60, 7)], acceleration="off")
    scene.drag("hare", (46, 2))
    scene.drag("tortoise", (32, 12))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    return scene


def join(scene, key, at, **fields):
    scene.table.send("token", token=key, sheet=SHEET, relayed=True, scene="s", footprint=FOOTPRINT, **fields)
    scene.locate(**{key: at})
    scene.table.round(scene.round, tokens=[*scene.chasers, key])


@pytest.mark.parametrize("at", [(90, 12), (2, 40)])
@pytest.mark.parametrize("fields", [{}, {"hidden": True}, {"owners": ["player"]}], ids=str)
def test_a_latecomer_off_the_map_is_put_with_the_last_of_its_side_and_moves_nobody_else(fields, at):
    scene = split_and_under_way()
    before = scene.places
    join(scene, "late", at, **fields)
    back_on_the_map(scene)
    now = scene.places
    x, y = now.pop("late")
    assert now == before
    if "owners" in fields:
        assert max(abs(x - 46), abs(y - 2)) == 1
    else:
        assert (scene.gap("late"), x, y < 7) == (16, 30, True)


@pytest.mark.parametrize("walls", [(), [(5, 7, 60, 7)]], ids=["open", "walled"])
@pytest.mark.parametrize(("ran", "loss", "gap"), [(5, 10, 10), (5, 10, 16), (0, 12, 10), (0, 8, 16)])
def test_a_quarry_falls_back_towards_its_own_pursuer_who_stays_behind_it(ran, loss, gap, walls):
    places = {"hare": (46, 2), "tortoise": (42 - ran, 12), "a": (32, 2), "c": (32 - ran, 12)}
    scene = Map(places, walls=walls, acceleration="off")
    table = scene.table
    for key, quarry in (("c", "tortoise"), ("a", "hare")):
        table.send("override", action="set_target", token=key, quarry=quarry)
    for key, column in (("tortoise", 42), ("c", 32)) if ran else ():
        scene.drag(key, (column, 12))
    overrule(table, "set_mapless")
    for key, gain in {"hare": loss, "a": loss, "c": 10 - gap}.items():
        table.send("override", action="set_position", token=key, metres=standings(table)[key][0] + gain)
    back_on_the_map(scene)
    assert [scene.places[key][0] for key in ("tortoise", "c")] == [42 - loss, 42 - loss - gap]


def test_a_quarry_that_got_away_into_a_safe_region_is_still_there_when_the_chase_comes_back():
    scene = Map({"hare": (41, 2), "tortoise": (40, 12), "a": (25, 12)}, acceleration="off")
    temple = {"rings": [[4500, 0, 5500, 0, 5500, 500, 4500, 500]], "safe": True}
    facts = scene_facts(scene.plan, scene.grid) | {"patches": [temple]}
    scene.table.send("ground", scene="s", facts=facts, walls={})
    scene.drag("hare", (46, 2))
    scene.next_round()
    scene.table.answer("escaped", "safe")
    overrule(scene.table, "set_mapless")
    off_the_map(scene, tortoise=20, a=15)
    back_on_the_map(scene)
    assert (scene.places["hare"], scene.gap("a")) == ((46, 2), 20)
