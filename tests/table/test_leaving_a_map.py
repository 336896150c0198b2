"""A chase that leaves its map, and goes on along lines."""

import pytest

from foulee_bridge.table.views.chase import chase_view
from tests.table.chasing import Map, overrule, runners, running, standings
from tests.table.leaving import JUNCTION, at_a_junction, join, off_the_map, set_out
from tests.table.playing import expect
from tests.table.test_collisions import SPEEDER
from tests.table.test_endings import hide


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


def test_a_chase_is_not_over_while_a_lost_quarry_is_sought():
    scene = runners({"hare": (30, 0), "a": (0, 0)})
    scene.drag("hare", (31, 0))
    hide(scene.table, "hare")
    assert not running(scene.table)["over"]
    for _ in range(3):
        scene.next_round()
    assert running(scene.table)["over"]


@pytest.mark.parametrize(("guard", "ran", "gap"), [(25, 0, 23), (25, 15, 28), (5, 15, 28), (5, 5, 38)])
def test_a_pursuer_that_turns_to_the_other_half_of_a_party_goes_by_where_it_split(guard, ran, gap):
    scene = at_a_junction((guard, 20))
    off_the_map(scene, hare=20, tortoise=10, **({"a": ran} if ran else {}))
    before = scene.gap("a")
    set_out(scene, "hare")
    expect(scene.chasers["a"], after="tortoise", gap=gap + 10)
    now = standings(scene.table)
    assert now["tortoise"][0] - now["a"][0] == gap + 10
    set_out(scene, "hare", out=False)
    expect(scene.chasers["a"], after="hare", gap=before)


def test_a_pursuer_on_its_way_back_to_the_fork_draws_away_from_its_old_quarry_and_going_back_undoes_that():
    scene = at_a_junction()
    off_the_map(scene, hare=10, a=20)
    set_out(scene, "hare")
    gaps = [scene.gap("a")]
    for _ in range(2):
        off_the_map(scene, a=10)
        gaps.append(scene.gap("a"))
    assert gaps == [33, 23, 13]
    for back, old in ((0, 30), (2, 20), (1, 10)):
        if back:
            scene.table.round(scene.round - back)
        set_out(scene, "hare", out=False)
        expect(scene.chasers["a"], after="hare", gap=old)
        set_out(scene, "hare")


def test_the_gm_can_put_a_pursuer_anywhere_on_its_new_line():
    scene = at_a_junction()
    off_the_map(scene, hare=10, a=20)
    set_out(scene, "hare")
    off_the_map(scene, a=10)
    for gap in (4, 60, 12):
        metres = standings(scene.table)["tortoise"][0] - gap
        scene.table.send("override", action="set_position", token="a", metres=metres)
        assert scene.gap("a") == gap
    off_the_map(scene, a=5)
    assert scene.gap("a") == 7


def test_a_latecomer_is_as_far_from_the_other_line_as_the_pursuer_that_it_joins():
    scene = at_a_junction()
    set_out(scene, "b")
    off_the_map(scene, hare=10, a=20)
    join(scene, "late", (5, 20))
    expect(scene.chasers["late"], after="hare", gap=10)
    set_out(scene, "hare")
    assert scene.gap("late") == scene.gap("a") == 33


@pytest.mark.parametrize(("hare_to", "gap"), [((40, 10), 30), ((20, 2), 47)], ids=["abreast", "apart"])
def test_in_the_open_a_party_has_split_only_if_it_runs_different_ways(hare_to, gap):
    places = {"hare": (20, 20), "tortoise": (20, 22), "a": (15, 20), "b": (10, 22)}
    scene = Map(places, walls=[(99, 0, 99, 1)], acceleration="off")
    scene.table.send("override", action="set_target", token="a", quarry="hare")
    scene.drag("hare", hare_to)
    scene.drag("tortoise", (45, 22))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    off_the_map(scene, hare=20, tortoise=20, a=20)
    set_out(scene, "hare")
    assert scene.gap("a") == gap


@pytest.mark.parametrize(
    ("tortoise_to", "is_hit"), [((30, 9), True), ((30, 31), False)], ids=["same", "other"]
)
def test_a_ram_reaches_only_what_is_in_the_same_street(tortoise_to, is_hit):
    places = {"hare": (29, 20), "tortoise": (28, 20), "a": (25, 20)}
    scene = Map(places, walls=JUNCTION, sheets=dict.fromkeys(places, SPEEDER), acceleration="off")
    table = scene.table
    table.send("override", action="set_target", token="a", quarry="hare")
    scene.drag("hare", (30, 20), (30, 1))
    scene.drag("tortoise", (30, 20), tortoise_to)
    overrule(table, "set_mapless")
    metres = standings(table)["tortoise"][0] - standings(table)["a"][0]
    table.send("move", token="a", clock="c", legs=[{"mode": "drive", "metres": metres, "stunts": ["ram"]}])
    scene.roll()
    assert ("collision" in table.notices) == is_hit


@pytest.mark.parametrize("rounds_later", [0, 2])
def test_whether_a_hidden_quarry_ran_straight_on_changes_no_gap_of_those_that_give_it_up(rounds_later):
    def gaps(column):
        places = {"hare": (20, 10), "tortoise": (20, 18), "a": (2, 10), "b": (2, 18)}
        scene = Map(places, walls=[(99, 0, 99, 1)], acceleration="off")
        scene.drag("hare", (25, 10))
        scene.drag("tortoise", (25, 18))
        scene.next_round()
        hide(scene.table, "hare")
        scene.drag("hare", (column, 10))
        for _ in range(rounds_later):
            scene.next_round()
        overrule(scene.table, "set_running", tokens=["a"])
        overrule(scene.table, "set_mapless")
        for _ in range(2):
            off_the_map(scene, tortoise=20)
        return scene.chasers["a"]["after"], scene.gap("a")

    assert gaps(45) == gaps(10) == ("tortoise", 40)


def test_with_three_quarries_a_step_towards_one_changes_no_gap_by_more_than_its_length():
    places = {"hare": (101, 12), "tortoise": (61, 15), "fox": (74, 4), "a": (70, 2)}
    scene = Map(places, walls=[(60, 7, 100, 7), (75, 14, 110, 14)], size=(190, 20), acceleration="off")
    overrule(scene.table, "set_quarry", tokens=["hare", "tortoise", "fox"])
    for key, column in {"hare": 91, "tortoise": 49, "fox": 76}.items():
        scene.drag(key, (column, places[key][1]))
    scene.next_round()
    overrule(scene.table, "set_mapless")

    def gap_to(quarry):
        scene.table.send("override", action="set_target", token="a", quarry=quarry)
        return scene.gap("a")

    gap_to("fox")
    off_the_map(scene, a=15)
    assert (gap_to("tortoise"), gap_to("hare")) == (36, 25)
    off_the_map(scene, a=1)
    assert (gap_to("tortoise"), gap_to("hare")) == (35, 24)


def test_a_hero_who_takes_a_pursuers_mount_stays_in_its_own_street_and_so_does_everyone_else():
    scene = at_a_junction()
    table = scene.table
    off_the_map(scene, b=20)
    off_the_map(scene, b=18)
    table.send("override", action="set_target", token="b", quarry="hare")
    table.send("override", action="set_target", token="a", quarry="tortoise")
    off_the_map(scene, a=15)
    table.send("override", action="set_target", token="a", quarry="hare")
    off_the_map(scene, a=20)
    off_the_map(scene, a=5)
    assert (scene.gap("a"), scene.gap("b")) == (0, 25)
    position = standings(table)["hare"][0]
    for mount in ("a", None):
        table.send("ride", token="hare", on=mount, pilot=bool(mount))
        assert (standings(table)["hare"][0], scene.gap("b")) == (position, 25)


def test_a_quarry_that_has_turned_off_the_way_to_another_has_split_from_it():
    def gap_and_split(tortoise_to):
        places = {"hare": (20, 10), "tortoise": (10, 10), "a": (15, 10), "b": (0, 10)}
        scene = Map(places, walls=[(99, 0, 99, 1)], acceleration="off")
        scene.table.send("override", action="set_target", token="a", quarry="hare")
        for key, to in {"hare": (60, 10), "a": (50, 10), "tortoise": tortoise_to}.items():
            scene.drag(key, to)
        scene.next_round()
        overrule(scene.table, "set_mapless")
        set_out(scene, "hare")
        off_the_map(scene, tortoise=10)
        return scene.gap("a"), scene.chasers["tortoise"]["split_from"]

    assert gap_and_split((20, 10)) == (20, [])
    assert gap_and_split((10, 20)) == (50, ["hare"])


def test_a_token_that_changes_sides_off_the_map_stays_in_its_street():
    scene = at_a_junction()
    table = scene.table
    off_the_map(scene, hare=10, a=20)
    overrule(table, "set_quarry", tokens=["hare", "tortoise", "a"])
    assert [scene.chasers[key]["split_from"] for key in ("a", "tortoise")] == [["tortoise"], ["hare", "a"]]
    table.revert()
    assert (scene.gap("a"), scene.chasers["tortoise"]["split_from"]) == (10, ["hare"])
    overrule(table, "set_quarry", tokens=["tortoise"])
    assert (scene.gap("hare"), scene.gap("a")) == (43, 33)


def test_a_quarry_that_has_doubled_back_has_split_from_one_that_ran_on():
    places = {"hare": (20, 10), "tortoise": (20, 12), "a": (0, 10)}
    scene = Map(places, walls=[(99, 0, 99, 1)], acceleration="off")
    scene.drag("hare", (50, 10))
    scene.drag("tortoise", (45, 12))
    scene.next_round()
    scene.drag("hare", (60, 10))
    scene.drag("tortoise", (45, 16), (37, 16))
    overrule(scene.table, "set_mapless")
    assert scene.chasers["tortoise"]["split_from"] == ["hare"]


def test_a_quarry_that_the_gm_has_brought_over_to_the_other_street_can_cease_to_flee():
    scene = at_a_junction()
    for mount in ("hare", None):
        scene.table.send("ride", token="tortoise", on=mount)
    overrule(scene.table, "set_quarry", tokens=["tortoise"])
    assert (scene.gap("hare"), scene.gap("a")) == (0, 20)


def test_a_straggler_goes_with_the_nearer_half_of_a_split_party_and_meets_no_guard_of_the_other():
    places = {"hare": (29, 20), "tortoise": (28, 20), "fox": (14, 20), "a": (27, 20), "b": (2, 20)}
    scene = Map(places, walls=JUNCTION, acceleration="off")
    overrule(scene.table, "set_quarry", tokens=["hare", "tortoise", "fox"])
    scene.drag("hare", (30, 20), (30, 10))
    scene.drag("tortoise", (30, 20), (30, 45))
    scene.drag("a", (30, 20), (30, 35))
    scene.drag("fox", (27, 20))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    assert [scene.chasers[key]["split_from"] for key in ("hare", "fox")] == [["tortoise"]] * 2
    off_the_map(scene, hare=18, tortoise=18, fox=18)
    expect(scene.chasers["a"], after="tortoise", gap=28, caught=False)


def test_a_runner_that_turns_to_the_other_street_and_needs_no_roll_catches_in_that_round():
    scene = at_a_junction()
    off_the_map(scene, a=7)
    set_out(scene, "hare")
    scene.table.send(
        "override", action="set_position", token="tortoise", metres=standings(scene.table)["a"][0] + 8
    )
    overrule(scene.table, "set_running", tokens=["a"])
    scene.next_round()
    expect(scene.chasers["a"], gap=0, gained=8, caught=True)


def test_a_hidden_runner_that_alone_seeks_a_quarry_in_sight_gives_it_no_place():
    def lead(spy_to):
        places = {"hare": (40, 20), "tortoise": (60, 30), "a": (56, 30), "spy": (2, 1)}
        scene = runners(places, walls=[(99, 0, 99, 1)], hidden=["spy"], acceleration="off")
        scene.table.send("override", action="set_lost", token="hare")
        scene.drag("hare", (40, 10))
        set_out(scene, "tortoise")
        scene.drag("spy", spy_to)
        scene.table.send("override", action="set_position", token="spy", metres=200)
        behind = order_off_the_map(scene)
        return behind["hare"] - behind["tortoise"]

    assert lead((10, 20)) == lead((40, 1)) == -20


def test_going_back_over_a_ride_leaves_everyone_on_the_line_where_it_was():
    scene = at_a_junction()

    def lines():
        return {key: (each["line"], each["split_from"], each["gap"]) for key, each in scene.chasers.items()}

    before = lines()
    scene.next_round()
    for carrier in ("tortoise", None):
        scene.table.send("ride", token="hare", on=carrier)
    scene.table.round(2, restore=True)
    assert lines() == before


def test_a_lost_quarry_that_boards_a_carrier_in_plain_sight_is_chased_there():
    scene = runners({"hare": (11, 9), "tortoise": (10, 9), "a": (7, 9)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.table.send("override", action="set_lost", token="tortoise")
    scene.table.send("ride", token="tortoise", on="hare")
    scene.next_round()
    expect(scene.chasers["a"], gap=0, caught=True)


def test_players_are_not_told_that_a_hidden_quarry_has_given_a_carrier_a_line_of_its_own():
    scene = at_a_junction()
    hide(scene.table, "tortoise")
    scene.table.send("ride", token="tortoise", on="b")
    assert chase_view(scene.table.world, "c", public=True)["tokens"]["b"]["line"] is None
