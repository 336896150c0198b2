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


def test_a_quarry_is_sought_where_it_was_lost_though_its_move_there_is_taken_back():
    scene = runners({"hare": (10, 0), "a": (0, 0)})
    scene.drag("hare", (15, 0))
    scene.table.send("override", action="set_lost", token="hare")
    scene.table.send("override", action="restart", token="hare")
    assert scene.table.send("way", token="a")["metres"] == 15


def test_going_back_loses_a_quarry_again_that_the_gm_has_since_called_found():
    scene = runners({"hare": (60, 0), "a": (0, 0)})
    scene.table.send("override", action="set_lost", token="hare")
    scene.next_round()
    scene.table.send("override", action="set_lost", token="hare", lost=False)
    scene.table.round(1, restore=True)
    assert scene.chasers["hare"]["fate"] == "lost"
    expect(scene.chasers["a"], after="hare", gap=None)


def test_a_catch_goes_with_its_deleted_quarry_and_a_captor_deleted_next_stays_deleted():
    scene = runners({"hare": (5, 0), "a": (1, 0), "b": (30, 30)})
    scene.next_round()
    scene.table.send("forget", token="hare")
    notices = [*scene.table.notices]
    scene.table.send("forget", token="a")
    assert ([*scene.chasers], notices) == (["b"], [])
