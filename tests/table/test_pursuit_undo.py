"""The GM's rulings on a pursuit can be undone, until someone moves or the round turns."""

import pytest

from foulee_bridge.table import World
from tests.table.chasing import SHEET, Map, chase, overrule, prompts, runners, standings
from tests.table.test_pursuit_among_walls import wall_with

RULINGS = {
    "position": lambda table: table.send("override", action="set_position", token="hound", metres=7),
    "quarry": lambda table: overrule(table, "set_quarry", tokens=["hound"]),
    "running": lambda table: overrule(table, "set_running"),
    "one runner": lambda table: overrule(table, "set_running", tokens=["hound"]),
    "no map": lambda table: overrule(table, "set_mapless", lead=35),
}


def on_a_map():
    return Map({"hound": (0, 0), "hare": (12, 0)})


def is_offered(table, entry):
    return entry["revertible"] and entry["seq"] in table.mirror["revertible"]


@pytest.mark.parametrize("rule", RULINGS.values(), ids=RULINGS)
def test_undo_restores_the_chase_even_after_a_restart(rule):
    scene = on_a_map()
    table = scene.table
    scene.drag("hare", (20, 0))
    clocks, view = table.world.clocks, table.mirror["chases"]
    rule(table)
    assert table.world.clocks != clocks and is_offered(table, table.entries[-1])
    table.world = World.parse_json(table.world.to_json()).but(grounds=table.world.grounds)
    table.revert()
    assert (table.world.clocks, table.mirror["chases"]) == (clocks, view)
    assert table.mirror["revertible"] == []


@pytest.mark.parametrize("rule", RULINGS.values(), ids=RULINGS)
@pytest.mark.parametrize(
    "play_on",
    [
        lambda table: table.move(5, token="hare"),
        lambda table: table.round(2),
        lambda table: table.send("forget", token="hare"),
        lambda table: table.send("end", clock="c"),
    ],
    ids=["a move", "a round", "a deletion", "the end"],
)
def test_undo_is_no_longer_offered_once_play_has_gone_on(rule, play_on):
    table = on_a_map().table
    rule(table)
    entry = table.entries[-1]
    play_on(table)
    assert not is_offered(table, entry)
    assert table.refusal(table.send, "override", action="revert", entry=entry["seq"]) == "stale"


def test_rulings_on_one_thing_are_undone_newest_first_and_others_in_any_order():
    table = chase(hound=0, hare=20)
    overrule(table, "set_mapless")
    overrule(table, "set_ground", terrain=10)
    ground = table.entries[-1]
    table.send("override", action="set_position", token="hound", metres=5)
    first = table.entries[-1]
    table.send("override", action="set_position", token="hound", metres=8)
    assert not is_offered(table, first)
    table.send("override", action="revert", entry=ground["seq"])
    assert table.mirror["chases"]["c"]["running"]["ground"]["terrain"] == 0
    table.revert()
    assert standings(table)["hound"][:2] == (5, 15) and is_offered(table, first)


@pytest.mark.parametrize("games", [["rinkanou"], ["swd6", "d6"]], ids=" then ".join)
def test_undoing_changes_of_game_brings_back_a_chase_whose_runners_were_about_to_roll(games):
    table = chase(hound=0, hare=20, tortoise=25)
    overrule(table, "set_mapless", lead=60)
    overrule(table, "set_running")
    table.send("ride", token="tortoise", on="hare", pilot=True)
    table.send("stride", token="hare", metres=5)
    table.round(2)

    def shown():
        asked = {key: prompt["difficulty"] for key, prompt in prompts(table).items()}
        return table.mirror["chases"], standings(table), asked

    before = shown()
    assert before[2] == {"hound": 5}
    for game in games:
        table.send("configure", settings={"ruleset": game})
    assert shown() != before
    for _ in games:
        table.revert()
    assert shown() == before


def test_namesakes_are_told_apart_in_the_log_and_in_a_catch():
    table = chase(hound=0, hare=20, tortoise=1)
    for key in ("hare", "tortoise"):
        table.send("token", token=key, name="Thief", sheet=SHEET, owners=["player"])
    overrule(table, "set_quarry", tokens=["tortoise", "hare"])
    assert table.entries[-1]["data"]["names"] == "Thief (2), Thief"
    table.round(2)
    assert table.notices["caught"]["data"]["quarry_name"] == "Thief (2)"


def gone_back_without_the_map():
    """The runner stood still in round 1, and has since followed the hare for a round."""
    scene = runners({"hare": (1, 0), "a": (0, 0)}, walls=[(50, 0, 50, 1)])
    scene.next_round()
    scene.drag("hare", (10, 0))
    scene.next_round()
    scene.table.round(1)
    scene.carry_out()
    assert scene.places == {"hare": (10, 0), "a": (9, 0)}
    return scene


def test_tokens_that_going_back_left_in_place_are_measured_and_run_from_there():
    scene = gone_back_without_the_map()
    scene.drag("hare", (15, 0))
    assert scene.gap("a") == 6
    scene.next_round()
    assert (scene.places["a"], scene.gap("a")) == ((14, 0), 1)


def test_nobody_is_caught_by_a_pursuer_that_is_beside_it_only_in_the_ledger():
    scene = gone_back_without_the_map()
    overrule(scene.table, "set_running", running=False)
    scene.drag("hare", (10, 1), (1, 1))
    scene.next_round()
    assert (scene.gap("a"), "caught" in scene.table.notices) == (8, False)


def test_undoing_a_ruling_returns_a_token_to_where_going_back_had_left_it():
    scene = runners({"hare": (30, 0), "a": (0, 0)})
    scene.next_round()
    scene.next_round()
    scene.table.round(1)
    stood = scene.places["a"]
    scene.table.overrule("restart")
    scene.carry_out()
    assert scene.places["a"] == (0, 0)
    scene.table.revert()
    scene.carry_out()
    assert (scene.places["a"], scene.gap("a")) == (stood, 30 - stood[0])


def test_the_end_of_a_chase_leaves_no_token_astray_until_it_is_undone():
    scene = gone_back_without_the_map()
    table = scene.table

    def astray():
        scene.carry_out()
        return [each["astray"] for each in table.mirror["tokens"].values()]

    overrule(table, "end_chase")
    assert astray() == [False, False]
    table.send("override", action="revert", entry=table.world.seq)
    assert (astray(), scene.places) == ([True, True], {"hare": (10, 0), "a": (9, 0)})
    table.round(1, restore=True)
    scene.carry_out()
    assert scene.places == {"hare": (1, 0), "a": (0, 0)}


def test_undoing_a_run_gives_a_runner_back_the_quarry_from_which_that_run_turned_it():
    scene = runners({"hare": (10, 0), "tortoise": (28, 2), "a": (0, 0)}, acceleration="off")
    scene.drag("hare", (48, 0))
    scene.next_round()
    assert scene.chasers["a"]["after"] == "tortoise"
    scene.table.round(1, restore=True)
    assert scene.chasers["a"]["after"] == "tortoise"
    overrule(scene.table, "undo_run")
    assert scene.chasers["a"]["after"] == "hare"


def test_going_back_keeps_what_a_runner_gained_before_a_door_was_locked_behind_it():
    scene = runners({"hare": (40, 4), "a": (5, 4)}, walls=wall_with(1, door=1))
    scene.next_round()
    scene.set_door(0, 2)
    scene.table.round(1, restore=True)
    assert standings(scene.table)["a"] == (20, 20, 15)


def test_a_token_that_is_returned_to_where_it_began_has_its_head_start_again():
    scene = Map({"hare": (6, 0), "a": (2, 0)})
    scene.next_round()
    scene.drag("hare", (11, 0))
    scene.table.round(1)
    scene.table.round(1, restore=True)
    scene.carry_out()
    assert standings(scene.table) == {"hare": (4, None, None), "a": (0, 4, 0)}
