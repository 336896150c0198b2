"""Ways, gaps and catches where there are walls, doors, heights and stairs."""

import pytest

from tests.table.chasing import SHEET, Map, overrule, prompts, runners, running
from tests.table.foundry import FOOTPRINT, place
from tests.table.leaving import back_on_the_map
from tests.table.playing import expect

CART = {"kind": "vehicle", "move": 10, "dice": {"drive": "4D"}}


def wall_with(gap, x=10, row=4, **door):
    """From the top of the scene to its bottom. The door, if any, is wall number 0."""
    return [*([{"c": (x, row, x, row + gap), **door}] if door else []), (x, 0, x, row), (x, row + gap, x, 50)]


def halted(scene):
    return running(scene.table)["halted"]


def test_a_gap_is_the_length_of_the_way_round():
    scene = Map({"hare": (2, 2), "a": (2, 6)}, walls=[(0, 4, 20, 4)])
    assert scene.gap("a") == 37
    way = scene.table.send("way", token="a")
    assert (way["metres"], way["arrives"], way["parts"][0]["points"][-1]) == (37, True, (250, 250))


def test_a_pursuer_just_behind_another_is_just_behind_it_round_a_corner():
    scene = Map({"hare": (10, 0), "a": (9, 0), "b": (7, 0)})
    scene.drag("hare", (20, 0), (20, 10))
    assert [scene.gap(key) for key in "ab"] == [21, 23]


def test_nobody_is_caught_through_a_locked_door_and_the_gm_is_told_once():
    scene = runners({"hare": (10, 4), "a": (0, 2)}, walls=wall_with(1, door=1, ds=2))
    assert (scene.gap("a"), halted(scene)) == (None, {"a": "locked"})
    scene.next_round()
    scene.next_round()
    assert (scene.places["a"], list(scene.table.notices)) == ((9, 4), ["cannot_follow"])
    assert [entry["code"] for entry in scene.table.entries].count("cannot_follow") == 1
    scene.set_door(0, 1)
    assert (scene.gap("a"), halted(scene), scene.chasers["a"]["caught"]) == (1, {}, False)
    scene.next_round()
    assert (list(scene.table.notices), scene.chasers["a"]["caught"]) == (["caught"], True)


def test_a_shut_door_between_neighbours_is_no_catch():
    scene = Map({"hare": (10, 4), "a": (9, 4)}, walls=wall_with(1, door=1))
    scene.next_round()
    assert (scene.gap("a"), scene.table.notices) == (1, {})


def test_a_runner_comes_out_of_a_side_door():
    scene = runners({"hare": (8, 3), "a": (4, 5)}, walls=[(0, 4, 6, 4), (7, 4, 100, 4)])
    scene.drag("hare", (15, 3))
    scene.next_round()
    assert scene.gap("a") == 1


@pytest.mark.parametrize("how", ["undo", "back"])
def test_a_door_costs_the_first_runner_half_a_move_and_going_back_shuts_it(how):
    scene = runners({"hare": (40, 4), "a": (5, 4), "b": (2, 4)}, walls=wall_with(1, door=1))
    scene.next_round()
    assert (scene.places["a"], scene.places["b"], scene.plan["walls"][0]["ds"]) == ((20, 4), (22, 4), 1)
    if how == "back":
        scene.next_round()
        scene.table.round(1, restore=True)
        scene.carry_out()
        assert scene.plan["walls"][0]["ds"] == 1
    else:
        scene.table.round(1)
    overrule(scene.table, "undo_run")
    scene.carry_out()
    assert (scene.places["a"], scene.plan["walls"][0]["ds"]) == ((5, 4), 0)


@pytest.mark.parametrize("action", ["restart", "take_back"])
def test_undoing_the_ruling_that_took_a_run_back_opens_its_door_again(action):
    scene = runners({"hare": (40, 4), "a": (5, 4)}, walls=wall_with(1, door=1))
    scene.next_round()
    scene.table.round(1)
    scene.table.send("override", action=action, token="a")
    scene.carry_out()
    assert (scene.places["a"], scene.plan["walls"][0]["ds"]) == ((5, 4), 0)
    scene.table.revert()
    scene.carry_out()
    assert (scene.places["a"], scene.plan["walls"][0]["ds"]) == ((20, 4), 1)


def test_a_runner_whose_roll_leaves_it_short_of_a_door_does_not_open_it():
    scene = runners({"hare": (40, 4), "a": (1, 4)}, walls=wall_with(1, door=1))
    scene.next_round(a=4)
    assert (scene.places["a"], scene.plan["walls"][0].get("ds", 0)) == ((9, 4), 0)


@pytest.mark.parametrize("who", ["denied", "vehicle", "mount"])
def test_some_open_no_door(who):
    places = {"hare": (20, 4), "a": (5, 4), "b": (5, 4)}
    scene = Map(places, walls=wall_with(1, door=1), sheets={"a": CART if who == "vehicle" else SHEET})
    if who == "denied":
        overrule(scene.table, "set_doors", opens=False, tokens=["a"])
    elif who == "mount":
        scene.table.send("ride", token="b", on="a")
    assert (scene.gap("a"), halted(scene)["a"]) == (None, "door")


def test_a_drag_that_a_miss_shortens_keeps_to_its_line_through_a_doorway():
    scene = Map({"hare": (2, 2), "a": (0, 0)}, walls=wall_with(1, x=11, row=3))
    scene.drag("hare", (21, 5), total=4)
    assert scene.places["hare"] == (12, 4)


def test_three_runners_pass_a_doorway_on_a_slant():
    scene = runners({"hare": (2, 2), "a": (1, 1), "b": (1, 2), "d": (1, 3)}, walls=wall_with(1, x=11, row=3))
    scene.drag("hare", (21, 5))
    scene.next_round(a=4, b=4, d=4)
    scene.next_round()
    scene.next_round()
    assert len(set(scene.places.values())) == 4
    assert [scene.gap(key) for key in "abd"] == [1, 1, 1]


@pytest.mark.parametrize("lane", [3, 4])
def test_a_large_runner_follows_down_a_corridor_that_it_just_fits(lane):
    scene = runners({"hare": (15, lane), "a": (0, 3)}, walls=[(0, 3, 99, 3), (0, 5, 99, 5)], sizes={"a": 2})
    scene.next_round()
    assert (scene.places["a"], list(scene.table.notices)) == ((13, 3), ["caught"])


def test_a_vehicle_that_runs_by_itself_and_pulls_up_at_a_door_does_not_crash():
    scene = runners({"hare": (15, 4), "a": (0, 4)}, walls=wall_with(1, door=1), sheets={"a": CART})
    scene.next_round()
    assert (scene.places["a"], list(scene.table.notices)) == ((9, 4), ["cannot_follow"])


def test_a_large_creature_squeezes_through_a_doorway_and_a_vehicle_does_not():
    places = {"hare": (16, 4), "a": (2, 3), "b": (2, 8)}
    scene = runners(places, walls=wall_with(1), sizes={"a": 2, "b": 2}, sheets={"b": CART})
    scene.next_round()
    assert (scene.table.notices["caught"]["token"], halted(scene)) == ("a", {"b": "narrow"})
    assert scene.places["b"][0] == 8


def test_runners_climb_after_their_quarry_and_down_again():
    scene = runners({"hare": (5, 0), "a": (0, 0), "b": (0, 1)}, walls=[(50, 0, 50, 1)])
    scene.drag("hare", (8, 0), (8, 0, "climb", 4), (14, 0))
    assert scene.gap("a") == 18
    scene.next_round()
    assert [scene.table.foundry.places[key]["elevation"] for key in "ab"] == [4, 4]
    scene.drag("hare", (20, 0), (20, 0, "climb", 0), (29, 0))
    scene.next_round()
    scene.next_round()
    assert [(scene.table.foundry.places[key]["elevation"], scene.gap(key)) for key in "ab"] == [(0, 1)] * 2


def test_a_flyer_takes_off_after_a_quarry_in_the_air():
    sheet = {"move": 10, "fly": 20, "dice": {"fly": "4D"}}
    scene = runners(
        {"hare": (9, 0, 9), "a": (0, 0), "b": (0, 3)}, sheets={"a": sheet}, walls=[(50, 0, 50, 1)]
    )
    scene.next_round()
    assert (scene.gap("a"), scene.places["b"], halted(scene)) == (1, (9, 0), {"b": "no_trail"})


@pytest.mark.parametrize(
    ("leg", "gap"),
    [
        ({"action": "displace", "user": "player"}, 8),
        ({"action": "displace", "user": "player", "pasted": True}, None),
        ({"action": "blink", "user": "player"}, None),
        ({"action": "displace", "user": "gm"}, None),
    ],
)
def test_only_a_players_displace_is_stairs(leg, gap):
    scene = runners({"hare": (5, 0), "a": (0, 0)}, walls=[(10, 0, 10, 50)])
    scene.table.foundry.move("hare", place(80, 20), **leg)
    scene.drag("hare", (83, 20))
    assert scene.gap("a") == gap
    scene.next_round()
    assert scene.places["a"] == ((82, 20) if gap else (9, 20))


def test_a_change_of_level_is_followed():
    scene = runners({"hare": (5, 0), "a": (0, 0)}, walls=[(50, 0, 50, 1)])
    foundry = scene.table.foundry
    for key in ("hare", "a"):
        foundry.stand(key, {**foundry.places[key], "level": "cellar"})
    foundry.move("hare", {**place(5, 0, 3), "level": "hall"}, user="gm")
    scene.drag("hare", (9, 0))
    scene.next_round()
    assert foundry.places["a"] == {**place(8, 0, 3), "level": "hall"}


def test_a_split_party_keeps_its_pursuers():
    scene = runners(
        {"hare": (20, 20), "tortoise": (20, 22), "a": (15, 19), "b": (15, 26)}, walls=[(90, 0, 90, 1)]
    )
    scene.drag("hare", (35, 10))
    scene.drag("tortoise", (25, 30))
    scene.next_round(a=4, b=4)
    assert [scene.chasers[key]["after"] for key in "ab"] == ["hare", "tortoise"]


def test_a_pursuer_that_is_sent_to_a_spot_waits_there_until_its_quarry_comes_near():
    scene = runners({"hare": (30, 0), "a": (0, 0)}, walls=[(90, 0, 90, 1)])
    scene.table.overrule("set_target", spot={"scene": "s", "x": 1020, "y": 1580})
    scene.next_round()
    scene.next_round()
    assert (scene.places["a"], scene.gap("a")) == ((10, 15), 20)
    scene.drag("hare", (18, 12))
    scene.next_round()
    assert (scene.gap("a"), running(scene.table)["targets"]) == (1, {})


def test_a_defeated_token_is_out():
    scene = runners({"hare": (1, 0), "a": (0, 0), "b": (9, 9)})
    scene.table.send(
        "token", token="a", sheet=SHEET, scene="s", footprint=FOOTPRINT, defeated=True, relayed=True
    )
    overrule(scene.table, "set_running", tokens=["b"], running=False)
    scene.next_round()
    expect(scene.chasers["a"], out=True, gap=None, after=None)
    assert (scene.table.notices, running(scene.table)["defeated"]) == ({}, ["a"])


@pytest.mark.parametrize("hidden", [(), ("a",)])
def test_leaving_the_map_keeps_order_and_distances(hidden):
    scene = Map({"a": (0, 0), "tortoise": (20, 0), "b": (55, 0), "hare": (60, 0)}, hidden=hidden)
    overrule(scene.table, "set_mapless")
    assert {key: each["behind"] for key, each in scene.chasers.items()} == {
        "hare": 0,
        "b": 5,
        "tortoise": 40,
        "a": 60,
    }


def off_the_map(scene, **positions):
    overrule(scene.table, "set_mapless")
    for key, metres in positions.items():
        scene.table.send("override", action="set_position", token=key, metres=metres)


@pytest.mark.parametrize("walls", [[], wall_with(1, x=60, row=9)], ids=["open", "walled"])
@pytest.mark.parametrize("grid", ["squares-0", "none"])
def test_coming_back_to_the_map_places_pursuers_at_their_gaps_and_undo_takes_that_back(grid, walls):
    scene = Map(
        {"hare": (90, 5), "a": (82, 5), "b": (82, 6), "d": (70, 5), "e": (82, 4)}, grid=grid, walls=walls
    )
    before = scene.places
    off_the_map(scene, hare=100, a=52, b=17, d=96, e=52)
    back_on_the_map(scene)
    assert [scene.gap(key) for key in "abde"] == pytest.approx([48, 83, 4, 48], abs=0.5)
    assert (scene.places["hare"], len(set(scene.places.values()))) == ((90, 5), 5)
    assert all(x < 90 for x, _ in (scene.places[key] for key in "abde"))
    scene.table.revert()
    scene.carry_out()
    assert (scene.places, [scene.gap(key) for key in "ab"]) == (before, [48, 83])


def test_coming_back_keeps_the_order_of_the_quarry_and_an_ambusher_in_front():
    scene = Map({"hare": (50, 5), "tortoise": (48, 5), "a": (40, 5), "b": (39, 5)})
    scene.drag("hare", (55, 5))
    scene.table.send("override", action="set_target", token="b", quarry="hare")
    off_the_map(scene, hare=100, tortoise=80, a=70, b=112)
    back_on_the_map(scene)
    assert {key: x for key, (x, _) in scene.places.items()} == {"hare": 55, "tortoise": 35, "a": 25, "b": 67}


def test_coming_straight_back_moves_nobody_not_even_through_a_locked_door():
    places = {"hare": (15, 4), "tortoise": (30, 30), "a": (5, 4), "b": (20, 40)}
    scene = Map(places, walls=wall_with(1, door=1, ds=2))
    off_the_map(scene)
    back_on_the_map(scene)
    assert scene.places == places


def test_going_back_a_round_returns_to_the_map_or_the_course_on_which_it_ended():
    scene = Map({"hare": (50, 5), "a": (49, 5)})
    table, road = scene.table, [{"name": "Road", "metres": 30}]

    def venue():
        chase = table.mirror["chases"]["c"]
        return chase["mapless"], chase["ahead"] and chase["ahead"]["to_finish"], scene.gap("a")

    scene.drag("hare", (55, 5))
    scene.next_round()
    off_the_map(scene)
    overrule(table, "set_course", stretches=road)
    table.send("stride", token="hare", metres=10)
    scene.next_round()
    back_on_the_map(scene)
    assert venue() == (False, None, 16)
    off_the_map(scene)
    assert venue() == (True, None, 16)
    back_on_the_map(scene)
    for round, wanted in ((2, (True, 20, 16)), (1, (False, None, 6))):
        table.round(round, restore=True)
        scene.carry_out()
        assert venue() == wanted
    assert scene.places == {"hare": (55, 5), "a": (49, 5)}


def test_the_gm_is_asked_where_the_map_has_no_room_for_a_gap():
    scene = Map({"hare": (15, 4), "a": (5, 4)}, size=(20, 9))
    off_the_map(scene, hare=100, a=20)
    assert scene.table.refusal(back_on_the_map, scene) == "not_applicable"
    back_on_the_map(scene, closer=True)
    assert (scene.places["a"][0], scene.gap("a")) == (0, 15)


def test_a_door_that_is_locked_behind_a_runner_leaves_what_it_gained_and_what_the_door_cost():
    scene = runners({"hare": (40, 4), "a": (5, 4), "b": (2, 4)}, walls=wall_with(1, door=1))
    scene.table.send("pursue", clock="c", round=1)
    scene.roll()
    scene.carry_out()
    scene.set_door(0, 2)
    for _ in range(2):
        assert [scene.chasers[key]["gained"] for key in "ab"] == [15, 20]
        assert running(scene.table)["at_doors"] == {"a": 5}
        scene.next_round()
    assert running(scene.table)["at_doors"] == {}


def test_after_a_history_that_was_behind_a_gain_counts_from_where_the_tokens_stood():
    scene = runners({"hare": (33, 0), "a": (0, 0)})
    overrule(scene.table, "set_running", running=False)
    scene.next_round()
    scene.table.send("behind", clock="c", round=3, tokens=[])
    scene.table.round(3)
    scene.locate(hare=(46, 0), a=(20, 0))
    scene.drag("hare", (56, 0))
    scene.drag("a", (26, 0))
    assert scene.chasers["a"]["gained"] == -4


def test_nobody_is_caught_before_the_round_ends():
    scene = runners({"hare": (8, 0), "a": (0, 0)})
    scene.table.send("move", token="hare", clock="c", **scene._measure("hare", [(25, 0)]))
    scene.table.send("pursue", clock="c", round=1)
    assert (list(prompts(scene.table)), scene.gap("a"), scene.chasers["a"]["caught"]) == (["hare"], 1, False)


def test_a_scene_past_the_limit_is_refused_and_its_moves_are_still_judged():
    scene = runners({"hare": (8, 0), "a": (0, 0)})
    scene.plan["size"] = (600, 20)
    assert scene.table.refusal(scene.describe, "s") == "limit"
    scene.table.send("ground", scene="s")
    scene.drag("hare", (12, 0))
    scene.next_round()
    assert (scene.places["hare"], scene.gap("a"), halted(scene)) == ((12, 0), None, {"a": "no_map"})


def test_a_token_that_is_carried_on_stops_at_a_wall_and_the_gm_is_told():
    scene = Map({"hare": (0, 0), "a": (2, 4)}, walls=[(10, 0, 10, 50)])
    scene.table.overrule("set_pace", mode="run", metres=40)
    scene.drag("a", (5, 4))
    scene.next_round()
    scene.table.answer("slowed_hard", "carry")
    scene.carry_out()
    assert (scene.places["a"], scene.table.world.tokens["a"].gone) == ((9, 4), 7)
    expect(scene.table.notices["hit_wall"], data={"metres": 4, "of": 17})


def test_with_no_grid_a_skid_of_less_than_a_pixel_leaves_nothing_to_walk():
    scene = Map({"hare": (0, 0), "a": (2, 4)}, grid="none", metres=10)
    table = scene.table
    table.overrule("set_pace", mode="run", metres=23.02)
    origin, end = place(2, 4), place(2.3, 4)
    line = {
        "origin": origin,
        "waypoints": [end | {"action": "walk"}],
        "steps": [[3, *end.values(), 0]],
        "gridless": True,
    }
    table.send("move", token="a", clock="c", legs=[{"mode": "run", "metres": 3}], line=line)
    scene.next_round()
    table.answer("slowed_hard", "carry")
    assert (table.token["goal"], table.world.tokens["a"].gone) == (None, 3.02)


def test_a_player_boards_through_no_wall_and_gets_off_on_a_free_space_on_its_side():
    scene = Map({"hare": (9, 4), "a": (10, 4), "b": (11, 4)}, walls=[(10, 0, 10, 50)])
    table, asker = scene.table, {"user": "player", "name": "Player", "gm": False}
    assert table.refusal(table.send, "ride", token="hare", on="a", asker=asker) == "forbidden"
    table.send("ride", token="hare", on="a")
    table.send("ride", token="hare", on=None, to=place(9, 4), asker=asker)
    scene.carry_out()
    assert scene.places["hare"] in [(10, 3), (10, 5)]


def test_a_runner_does_not_end_on_a_bystander():
    scene = runners({"hare": (40, 0), "a": (0, 0)})
    scene.table.send("ground", scene="s", bystanders=[(2050, 50, 0, None, 100, 100)])
    scene.next_round()
    assert scene.places["a"] == (19, 0)


def test_a_door_that_is_shut_under_an_open_roll_ends_the_drag_there():
    scene = Map({"hare": (2, 4), "a": (0, 0)}, walls=wall_with(1, door=1, ds=1))
    scene.table.send("move", token="hare", clock="c", **scene._measure("hare", [(20, 4)]))
    scene.set_door(0, 0)
    scene.roll()
    assert [each["kind"] for each in scene.table.news] == ["blocked"]
    assert scene.table.mirror["tokens"]["hare"]["rolls"][0]["covered"] == 7
    scene.carry_out()
    assert (scene.places["hare"], scene.table.mirror["tokens"]["hare"]["covered"]) == ((9, 4), {"run": 7})


def test_a_wall_that_foundry_let_a_drag_through_does_not_end_it():
    scene = Map({"hare": (2, 4), "a": (0, 0)}, walls=[(10, 0, 10, 50)])
    scene.table.send("move", token="hare", clock="c", **scene._measure("hare", [(20, 4)]))
    scene.roll()
    assert scene.table.mirror["tokens"]["hare"]["goal"]["waypoints"][-1]["x"] == 2000


def test_with_no_grid_a_runner_that_touches_its_quarry_stays_put():
    scene = runners({"hare": (5, 0), "a": (3.7, 0)}, grid="none")
    scene.next_round()
    assert [entry["code"] for entry in scene.table.entries if entry["token"] == "a"] == ["caught"]


def test_a_token_that_has_not_been_seen_yet_has_no_gap_and_does_not_run():
    scene = runners({"hare": (5, 0), "a": (0, 0)})
    scene.table.send("token", token="b", sheet=SHEET, scene="s", footprint=FOOTPRINT, relayed=True)
    scene.table.round(1, tokens=["hare", "a", "b"])
    scene.next_round()
    assert (scene.gap("b"), halted(scene), scene.chasers["b"]["caught"]) == (None, {"b": "late"}, False)


@pytest.mark.parametrize("grid", ["squares-0", "none"])
def test_runners_surround_a_quarry_that_stands_still(grid):
    scene = runners({"hare": (10, 10), **{key: (x, 10) for x, key in enumerate("abdef")}}, grid=grid)
    scene.next_round()
    scene.next_round()
    assert [scene.chasers[key]["caught"] for key in "abdef"] == [True] * 5


def test_a_spot_is_on_the_ground_unless_the_quarry_walked_a_roof_there():
    scene = runners({"hare": (5, 0), "a": (0, 0)}, walls=[(50, 0, 50, 1)])
    scene.drag("hare", (8, 0), (8, 0, "climb", 4), (14, 0))
    scene.next_round()
    scene.drag("hare", (20, 0), (20, 0, "climb", 0), (40, 0))
    for spot, at in (((1950, 1550), place(19, 15)), ((1250, 50), place(12, 0, 4))):
        scene.table.overrule("set_target", spot={"scene": "s", "x": spot[0], "y": spot[1]})
        for _ in range(3):
            scene.next_round()
        assert scene.table.foundry.places["a"] == at


@pytest.mark.parametrize("closet", [[], [(11, 3, 11, 4), (10, 3, 11, 3), (10, 4, 11, 4)]])
def test_a_runner_opens_the_door_that_its_quarry_stands_just_behind(closet):
    scene = runners({"hare": (10, 3), "a": (9, 3)}, walls=[*wall_with(1, row=3, door=1), *closet])
    scene.next_round()
    assert scene.plan["walls"][0]["ds"] == 1
    scene.next_round()
    assert "caught" in scene.table.notices


def test_a_runner_that_foundry_stops_has_caught_nobody():
    table = runners({"hare": (6, 3), "a": (1, 3)}).table
    table.round(2)
    assert "caught" in table.notices
    table.send("blocked", token="a", rev=table.mirror["tokens"]["a"]["goal"]["tag"]["rev"])
    assert "caught" not in table.notices


def test_a_runner_makes_for_no_side_of_its_quarry_that_lies_on_a_wall():
    corridor = [(0, 3, 12, 3), (0, 4, 12, 4), (10, 3, 11, 4)]
    scene = runners({"hare": (9, 3), "a": (7, 3), "b": (2, 3)}, walls=corridor)
    scene.next_round()
    assert len(set(scene.places.values())) == 3


def test_a_skid_of_less_than_a_space_leaves_the_token_where_it_stands():
    scene = Map({"hare": (0, 0), "a": (2, 4)}, walls=[(30, 0, 30, 50)], metres=5)
    scene.table.overrule("set_pace", mode="run", metres=37)
    scene.drag("a", (5, 4))
    scene.next_round()
    expect(scene.table.notices["slowed_hard"], data={"metres": 2})
    scene.table.answer("slowed_hard", "carry")
    scene.carry_out()
    assert (scene.places["a"], scene.table.notices) == ((5, 4), {})


def test_a_runner_that_foundry_stops_is_shown_to_have_lost_ground_and_then_to_gain_it():
    scene = runners({"hare": (40, 3), "a": (1, 3)}, acceleration="off")
    table = scene.table
    scene.drag("hare", (50, 3))
    table.round(2)
    scene.roll()
    table.send("pursue", clock="c", round=1)
    table.send("blocked", token="a", rev=table.mirror["tokens"]["a"]["goal"]["tag"]["rev"])
    expect(scene.chasers["a"], gap=49, gained=-10, last_round=True)
    scene.next_round()
    expect(scene.chasers["a"], gained=49 - scene.gap("a"))
    table.round(1, restore=True)
    scene.carry_out()
    assert table.send("standings", clock="c")["tokens"]["a"]["position"] == 0
