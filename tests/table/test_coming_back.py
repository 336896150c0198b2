"""Where the tokens are put when a chase comes back to its map."""

from random import Random

import pytest

from foulee_bridge.table import Refusal
from tests.ground.oracle import Oracle, dungeon, scene_facts
from tests.table.chasing import Map, overrule, runners, running, standings
from tests.table.leaving import JUNCTION, at_a_junction, back_on_the_map, join, off_the_map, set_out
from tests.table.playing import expect
from tests.table.test_endings import hide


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


def split_and_under_way():
    """Both heroes have run east, either side of a wall, and the chase has left its map with the hare last."""
    places = {"hare": (41, 2), "tortoise": (27, 12), "a": (32, 2), "b": (30, 2), "c": (22, 12)}
    scene = Map(places, walls=[(5, 7, 60, 7)], acceleration="off")
    scene.drag("hare", (46, 2))
    scene.drag("tortoise", (32, 12))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    return scene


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


@pytest.mark.parametrize(("ran", "walls"), [(0, ()), (5, ()), (5, [(5, 7, 60, 7)])])
@pytest.mark.parametrize(("loss", "gap"), [(8, 16), (9, 10), (10, 10), (10, 16), (11, 10), (12, 10), (25, 3)])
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


@pytest.mark.parametrize("seed", range(12))
def test_whichever_quarry_drops_out_off_the_map_each_gap_is_the_maps_and_nobody_is_moved(seed):
    random = Random(seed)
    columns = random.sample(range(5, 55), 5)
    places = {key: (columns.pop(), random.randrange(20)) for key in ("hare", "tortoise", "a", "b", "c")}
    scene = Map(places, walls=[(10, 7, 50, 7), (25, 14, 60, 14)], size=(60, 20), acceleration="off")
    for key in ("hare", "tortoise"):
        column = random.choice([each for each in range(5, 55) if each not in dict(scene.places.values())])
        scene.drag(key, (column, places[key][1]))
    scene.next_round()
    places, key = scene.places, random.choice(("hare", "tortoise"))
    set_out(scene, key)
    gaps = [scene.gap(each) for each in "abc"]
    set_out(scene, key, out=False)
    overrule(scene.table, "set_mapless")
    set_out(scene, key)
    assert [scene.gap(each) for each in "abc"] == gaps
    back_on_the_map(scene)
    assert scene.places == places


@pytest.mark.parametrize("grid", ["squares-0", "squares-1", "hex_rows", "none"])
def test_a_return_is_refused_only_where_no_space_has_that_gap(grid):
    outcomes = set()
    for seed in range(6):
        random, plan = Random(seed), dungeon(seed, rooms=3)
        oracle = Oracle(plan, grid, opens=False)
        spaces = oracle.spaces()
        hare = random.choice(spaces)
        ways = {each: way for each, way in zip(spaces, oracle.lengths_to(hare, spaces), strict=True) if way}
        guard, longest = random.choice([*ways]), max(ways.values())
        places = {key: ((x - 50) / 100, (y - 50) / 100) for key, (x, y) in (("hare", hare), ("a", guard))}
        scene = Map(places, walls=plan["walls"], size=plan["size"], grid=grid)
        # Runners go round a shut door, where the independent search would not.
        overrule(scene.table, "set_doors", opens=False)
        overrule(scene.table, "set_mapless")
        gap = random.choice((longest - 1, longest + 3))
        metres = standings(scene.table)["hare"][0] - gap
        scene.table.send("override", action="set_position", token="a", metres=metres)
        if gap > longest:
            with pytest.raises(Refusal, match="no room"):
                back_on_the_map(scene)
        else:
            back_on_the_map(scene)
            assert scene.gap("a") == pytest.approx(gap, abs=1)
        outcomes.add(gap > longest)
    assert outcomes == {False, True}


@pytest.mark.parametrize("how", ["hidden", "set_lost"])
def test_a_lost_quarry_keeps_its_lead_over_a_pursuer_that_has_gone_down_the_other_street(how):
    scene = at_a_junction()
    set_out(scene, "a")
    if how == "hidden":
        hide(scene.table, "hare")
    else:
        scene.table.send("override", action="set_lost", token="hare")
    off_the_map(scene, b=20)
    off_the_map(scene, b=20)
    back_on_the_map(scene)
    assert (scene.places["hare"], scene.places["b"]) == ((30, 5), (30, 32))


def test_a_pursuer_that_fell_out_keeps_its_gap_to_the_quarry_in_its_own_street():
    scene = at_a_junction()
    off_the_map(scene, a=18)
    for key in "ab":
        set_out(scene, key)
    off_the_map(scene, hare=10)
    back_on_the_map(scene)
    set_out(scene, "a", out=False)
    expect(scene.chasers["a"], after="hare", gap=12)


def test_a_catch_made_off_the_map_still_shows_on_it():
    scene = runners({"hare": (40, 20), "a": (30, 20)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.next_round()
    expect(scene.chasers["a"], gap=0, caught=True)
    back_on_the_map(scene)
    expect(scene.chasers["a"], gap=1, caught=True)


def test_a_quarry_does_not_fall_back_for_what_another_gained_in_another_street():
    scene = at_a_junction()
    for _ in range(2):
        off_the_map(scene, hare=20, a=20, tortoise=5, b=5)
    back_on_the_map(scene)
    assert scene.places == {"hare": (30, 5), "tortoise": (30, 38), "a": (25, 20), "b": (2, 20)}


def test_a_chase_comes_back_only_once_the_moves_picked_off_the_map_are_rolled():
    scene = Map({"hare": (60, 20), "a": (50, 20)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.table.send("stride", token="hare", metres=30)
    with pytest.raises(Refusal, match="Hare has a roll waiting"):
        overrule(scene.table, "set_mapless", mapless=False, closer=True)
    scene.roll()
    back_on_the_map(scene)
    assert (scene.gap("a"), scene.places["a"]) == (40, (20, 20))


def test_nobody_comes_back_in_mid_air_beside_a_roof_that_a_quarry_crossed():
    places = {"hare": (30, 25), "tortoise": (30, 16), "a": (10, 25)}
    scene = Map(places, walls=[(0, 0, 0, 1)], size=(48, 32), acceleration="off")
    table = scene.table
    scene.drag("tortoise", (34, 16), (35, 16, "climb", 3), (38, 16))
    scene.next_round()
    scene.drag("tortoise", (41, 18), (41, 21, "jump", 0), (33, 21), (33, 16))
    scene.drag("hare", (21, 25))
    scene.next_round()
    overrule(table, "set_mapless")
    set_out(scene, "tortoise")
    table.send("override", action="set_position", token="hare", metres=standings(table)["hare"][0] + 20)
    back_on_the_map(scene, closer=True)
    assert (scene.places["tortoise"], table.foundry.places["tortoise"]["elevation"]) == ((37, 16), 3)


def test_a_pursuer_comes_back_beside_a_quarry_that_had_only_just_climbed_a_roof():
    scene = Map({"hare": (30, 16), "a": (25, 16)}, walls=[(0, 0, 0, 1)], acceleration="off")
    scene.drag("hare", (34, 16), (35, 16, "climb", 3))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    off_the_map(scene, a=scene.gap("a"))
    back_on_the_map(scene)
    assert scene.gap("a") == 1


def test_a_catch_made_off_the_map_still_shows_between_large_tokens_that_touch():
    scene = runners({"hare": (40, 20), "a": (30, 20)}, sizes={"hare": 2, "a": 2}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.next_round()
    back_on_the_map(scene)
    expect(scene.chasers["a"], gap=2, caught=True)
    scene.next_round()
    expect(scene.chasers["a"], gap=2, gained=0)


def test_a_gap_that_the_map_has_no_room_for_is_no_gain():
    scene = Map({"hare": (10, 5), "a": (5, 5)}, size=(20, 10), acceleration="off")
    overrule(scene.table, "set_mapless")
    off_the_map(scene, hare=20)
    scene.table.send("stride", token="hare", metres=10)
    back_on_the_map(scene, closer=True)
    expect(scene.chasers["a"], gap=10, gained=-10)
    scene.drag("hare", (13, 5))
    assert scene.chasers["a"]["gained"] == 10 - scene.gap("a") - 10


@pytest.mark.parametrize("how", ["flees", "set_lost", "hidden"])
def test_a_return_puts_no_pursuer_beside_a_quarry_that_fled_another_way(how):
    places = {"hare": (50, 20), "tortoise": (45, 20), "a": (48, 20)}
    scene = Map(places, walls=[(99, 0, 99, 1)], acceleration="off")
    table = scene.table
    table.send("override", action="set_target", token="a", quarry="hare")
    for key, column in {"hare": 60, "a": 55, "tortoise": 30}.items():
        scene.drag(key, (column, 20))
    scene.next_round()
    overrule(table, "set_mapless")
    if how != "flees":
        hide(table, "tortoise") if how == "hidden" else table.send("override", action=how, token="tortoise")
    off_the_map(scene, hare=20)
    off_the_map(scene, hare=4)
    back_on_the_map(scene)
    assert scene.gap("a") == 29
    assert max(abs(a - b) for a, b in zip(scene.places["a"], scene.places["tortoise"], strict=True)) >= 10


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("ran", [0, 4, 15])
def test_in_a_narrow_street_a_quarry_falls_back_the_way_that_it_came(ran, way):
    places = {"hare": (50 + 20 * way, 20), "tortoise": (50 - ran * way, 20), "a": (50 - 30 * way, 20)}
    scene = Map(places, walls=[(0, 20, 100, 20), (0, 21, 100, 21)], acceleration="off")
    if ran:
        scene.drag("tortoise", (50, 20))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    off_the_map(scene, hare=20, tortoise=10, a=10)
    back_on_the_map(scene)
    assert scene.places["tortoise"] == (50 - 10 * way, 20)


def test_a_pursuer_that_lost_ground_is_put_back_round_the_corner_that_it_came_by():
    for row in (2, 38):
        scene = Map({"hare": (25, 20), "a": (30, row)}, walls=JUNCTION, acceleration="off")
        scene.drag("hare", (15, 20))
        scene.drag("a", (30, 20), (27, 20))
        scene.next_round()
        overrule(scene.table, "set_mapless")
        off_the_map(scene, hare=20, a=10)
        back_on_the_map(scene)
        assert scene.places["a"] == (30, 13 if row < 20 else 27)


def test_a_catch_made_off_the_map_comes_before_keeping_clear_of_the_other_quarry():
    scene = runners(
        {"hare": (40, 2), "tortoise": (40, 10), "a": (28, 2)}, walls=[(5, 7, 90, 7)], acceleration="off"
    )
    overrule(scene.table, "set_mapless")
    scene.next_round()
    back_on_the_map(scene)
    expect(scene.chasers["a"], after="hare", gap=1, caught=True)


def test_a_pursuer_is_not_put_in_front_of_its_quarry_to_keep_it_clear_of_the_other():
    places = {"hare": (40, 2), "tortoise": (33, 7), "a": (10, 2)}
    scene = Map(places, walls=[(5, 7, 90, 7)], acceleration="off")
    scene.table.send("override", action="set_target", token="a", quarry="hare")
    overrule(scene.table, "set_mapless")
    off_the_map(scene, a=27)
    back_on_the_map(scene)
    assert (scene.gap("a"), scene.places["a"][0]) == (3, 37)


def test_coming_back_and_leaving_again_in_one_round_is_no_gain():
    scene = runners({"hare": (40, 20), "a": (30, 20)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.next_round()
    back_on_the_map(scene)
    overrule(scene.table, "set_mapless")
    assert standings(scene.table)["a"][1:] == (1, 0)


def test_a_quarry_falls_back_no_farther_than_keeps_it_clear_of_the_other_half():
    places = {"hare": (29, 20), "fox": (28, 20), "tortoise": (27, 20), "a": (2, 20)}
    scene = Map(places, walls=JUNCTION, grid="squares-3", acceleration="off")
    overrule(scene.table, "set_quarry", tokens=["hare", "fox", "tortoise"])
    for key, row in {"hare": 1, "fox": 4, "tortoise": 38}.items():
        scene.drag(key, (30, 20), (30, row))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    off_the_map(scene, hare=20)
    back_on_the_map(scene)
    assert scene.places["fox"] == (30, 10)


def test_a_return_leaves_a_runner_beside_the_place_where_its_quarry_was_lost():
    places = {"hare": (40, 20), "a": (39, 21), "b": (20, 20)}
    scene = runners(places, walls=[(99, 0, 99, 1)], grid="hex_rows", acceleration="off")
    scene.table.send("override", action="set_lost", token="hare")
    scene.drag("hare", (58, 20))
    before = dict(scene.table.foundry.places)
    overrule(scene.table, "set_mapless")
    back_on_the_map(scene)
    assert scene.table.foundry.places == before


@pytest.mark.parametrize("walls", [(), [(99, 0, 99, 1)], [(52, 0, 52, 50)]])
@pytest.mark.parametrize("ran_to", [None, (50, 20), (40, 30), (35, 20)])
@pytest.mark.parametrize("others", [{}, {"b": (20, 22)}], ids=["alone", "second"])
def test_a_pursuer_that_was_ahead_is_still_ahead_when_the_chase_comes_back_and_leaves_again(
    others, ran_to, walls
):
    scene = Map({"hare": (40, 20), "a": (25, 20), **others}, walls=walls, acceleration="off")
    table = scene.table
    if ran_to:
        scene.drag("hare", ran_to)
    scene.next_round()
    overrule(table, "set_mapless")
    table.send("override", action="set_position", token="a", metres=standings(table)["hare"][0] + 12)
    behind = {key: each["behind"] for key, each in scene.chasers.items()}
    for change in (back_on_the_map, Map.next_round, lambda _: overrule(table, "set_mapless")):
        change(scene)
        assert {key: each["behind"] for key, each in scene.chasers.items()} == behind


def test_a_pursuer_that_came_back_ahead_is_behind_once_its_quarry_runs_from_it():
    scene = Map({"hare": (40, 20), "a": (25, 20)}, acceleration="off")
    overrule(scene.table, "set_mapless")
    scene.table.send("override", action="set_position", token="a", metres=27)
    back_on_the_map(scene)
    scene.drag("hare", (35, 20))
    assert scene.chasers["a"]["behind"] == 17


def test_going_back_to_the_round_of_a_return_finds_no_gain_in_it():
    scene = Map({"hare": (10, 5), "a": (5, 5)}, size=(20, 10), acceleration="off")
    overrule(scene.table, "set_mapless")
    off_the_map(scene, hare=20)
    back_on_the_map(scene, closer=True)
    before = standings(scene.table)["a"][1:]
    scene.next_round()
    scene.table.round(2)
    assert standings(scene.table)["a"][1:] == before == (10, 0)


def test_a_hidden_pursuer_that_seeks_a_lost_quarry_moves_nobody_else_on_a_return():
    def places_on_return(**ghost):
        places = {"hare": (25, 9), "tortoise": (20, 12), "b": (10, 12), **ghost}
        scene = Map(places, walls=[(99, 0, 99, 1)], hidden=ghost, acceleration="off")
        overrule(scene.table, "set_mapless")
        set_out(scene, "hare")
        hide(scene.table, "tortoise")
        off_the_map(scene, b=10)
        set_out(scene, "b")
        back_on_the_map(scene)
        return {key: scene.places[key] for key in ("hare", "b")}

    assert places_on_return(ghost=(20, 30)) == places_on_return()


def test_going_back_over_a_return_frees_a_pursuer_whose_quarry_that_return_fixed():
    street = [(0, 20, 100, 20), (0, 21, 100, 21)]
    scene = Map({"hare": (50, 20), "tortoise": (40, 20), "a": (42, 20)}, walls=street, acceleration="off")
    scene.next_round()
    for key, column in {"hare": 55, "a": 54, "tortoise": 39}.items():
        scene.drag(key, (column, 20))
    overrule(scene.table, "set_mapless")
    scene.table.send("stride", token="hare", metres=13)
    scene.roll()
    back_on_the_map(scene)
    scene.next_round()
    scene.table.round(2, restore=True)
    assert running(scene.table)["targets"]["a"]["quarry"] == "hare"
    scene.table.round(1, restore=True)
    scene.carry_out()
    expect(scene.chasers["a"], after="tortoise", gap=2)
