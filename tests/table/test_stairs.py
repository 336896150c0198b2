"""A chase that goes over stairs to another scene, and going back over them."""

import pytest

from foulee_bridge.table import Refusal
from tests.table.chasing import SHEET, Map, overrule, runners
from tests.table.foundry import FOOTPRINT, place
from tests.table.leaving import at_a_junction, back_on_the_map, off_the_map, set_out
from tests.table.playing import expect
from tests.table.test_pursuit_among_walls import wall_with


def new_token(scene, old, new, where, at):
    """As the relay does when a creature changes scenes."""
    table = scene.table
    fields = {"sheet": SHEET, "owners": table.mirror["tokens"][old]["owners"], "footprint": FOOTPRINT}
    table.send("token", token=new, scene=where, relayed=True, **fields)
    table.foundry.stand(new, at)
    table.send("succeed", token=new, was=old)
    table.send("forget", token=old)
    del table.foundry.places[old]


def take_stairs(scene):
    """Each new token's key is the old one's with a prime. Gives every token's scene and place."""
    for order in [each for each in scene.table.world.relay.orders.values() if each["kind"] == "stairs"]:
        at = {"x": order["x"] - 50, "y": order["y"] - 50, "elevation": 0}
        new_token(scene, order["token"], order["token"] + "'", order["scene"], at)
        scene.table.send("done", orders={order["id"]: {}})
    scene.carry_out()
    tokens = scene.table.world.tokens
    return {key.strip("'"): (tokens[key].profile.scene, *at) for key, at in scene.places.items()}


def upstairs(walls=((50, 0, 50, 1),), **pursuers):
    """The hare takes stairs in round 2."""
    scene = Map({"hare": (5, 0), **pursuers}, walls=walls)
    scene.describe("up")
    scene.drag("hare", (6, 0))
    scene.next_round()
    overrule(scene.table, "set_running")
    scene.drag("hare", (9, 0))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.drag("hare'", (34, 30))
    return scene


def test_runners_follow_to_another_scene():
    scene = upstairs(a=(0, 0), b=(0, 1))
    assert (scene.gap("a"), len(scene.table.send("way", token="a")["parts"])) == (13, 2)
    scene.next_round()
    now = take_stairs(scene)
    assert {now["a"], now["b"]} == {("up", 30, 30), ("up", 29, 30)}


@pytest.mark.parametrize(("column", "captors"), [(30, ["a'", "b'"]), (31, ["a'"]), (32, [])])
def test_a_runner_that_comes_out_of_stairs_beside_its_quarry_has_caught_it(column, captors):
    scene = upstairs(a=(1, 0), b=(0, 1))
    scene.drag("hare'", (column, 30))
    scene.next_round()
    now = take_stairs(scene)
    assert [each["token"] for each in scene.table.send("state")["notices"]] == captors
    assert [key for key, each in scene.chasers.items() if each["caught"]] == captors
    if captors:
        scene.table.answer("caught", "hold")
        assert take_stairs(scene) == now
        assert scene.chasers["hare'"]["fate"] == "held"


@pytest.mark.parametrize("how", ["undo", "back"])
def test_a_runner_that_is_returned_from_another_scene_shuts_the_door_that_it_opened(how):
    scene = upstairs(wall_with(1, x=3, row=0, door=1), a=(0, 0))
    scene.next_round()
    take_stairs(scene)
    scene.table.round(2, restore=True)
    assert (take_stairs(scene)["a"][0], scene.plan["walls"][0]["ds"]) == ("up", 1)
    if how == "undo":
        overrule(scene.table, "undo_run")
    else:
        scene.table.round(1, restore=True)
    assert (take_stairs(scene)["a"], scene.plan["walls"][0]["ds"]) == (("s", 0, 0), 0)


@pytest.mark.parametrize("column", [8, 9])
def test_undoing_a_run_returns_a_runner_to_where_it_was_put_even_on_the_stairs(column):
    scene = upstairs(a=(0, 0))
    scene.table.foundry.move("a", place(column, 0))
    scene.table.send("pursue", clock="c", round=2)
    scene.roll()
    scene.carry_out()
    assert take_stairs(scene)["a"][0] == "up"
    overrule(scene.table, "undo_run")
    assert take_stairs(scene)["a"] == ("s", column, 0)


@pytest.mark.parametrize("has_run_there", [False, True])
@pytest.mark.parametrize("how", ["at once", "back", "back, map left alone"])
def test_undoing_a_run_returns_a_runner_that_began_its_round_on_the_stairs(how, has_run_there):
    scene = on_the_stairs(has_run_there)
    if how == "at once":
        scene.table.send("pursue", clock="c", round=2)
    else:
        scene.next_round()
    assert take_stairs(scene)["a"][0] == "up"
    scene.table.round(2, restore=how == "back")
    assert take_stairs(scene)["a"][0] == "up"
    overrule(scene.table, "undo_run")
    assert take_stairs(scene)["a"] == ("s", 9, 0)
    scene.next_round()
    assert take_stairs(scene)["a"] == ("up", 30, 30)


@pytest.mark.parametrize("has_run_there", [False, True])
def test_going_back_returns_a_runner_that_took_the_stairs_as_its_next_round_began(has_run_there):
    scene = on_the_stairs(has_run_there)
    scene.table.send("pursue", clock="c", round=2)
    take_stairs(scene)
    scene.table.round(1, restore=True)
    assert take_stairs(scene)["a"] == ("s", 9, 0)


def on_the_stairs(has_run_there):
    """The runner ends round 1 on the space from which the hare, who comes back for it, then takes stairs."""
    scene = Map({"hare": (10, 0), "a": (1, 0) if has_run_there else (9, 0)}, walls=[(50, 0, 50, 1)])
    scene.describe("up")
    overrule(scene.table, "set_running")
    scene.next_round()
    assert scene.places["a"] == (9, 0)
    scene.drag("hare", (9, 0))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.drag("hare'", (34, 30))
    return scene


def test_undoing_a_run_returns_a_runner_that_only_took_stairs_within_its_scene():
    scene = runners({"hare": (5, 0), "a": (5, 0)}, walls=[(10, 0, 10, 50)])
    scene.table.foundry.move("hare", place(80, 20), action="displace", user="player")
    scene.drag("hare", (81, 20))
    scene.table.send("pursue", clock="c", round=1)
    scene.carry_out()
    assert scene.places["a"] == (80, 20)
    overrule(scene.table, "undo_run")
    scene.carry_out()
    assert scene.places["a"] == (5, 0)


def test_going_back_over_two_stairs_leaves_a_runner_where_it_came_out_of_the_first():
    scene = upstairs(a=(0, 0))
    scene.next_round()
    take_stairs(scene)
    scene.describe("roof")
    new_token(scene, "hare'", "hare''", "roof", place(5, 5))
    scene.drag("hare''", (8, 5))
    scene.next_round()
    assert take_stairs(scene)["a"][0] == "roof"
    scene.table.round(2, restore=True)
    assert take_stairs(scene)["a"] == ("up", 30, 30)


def test_restarting_a_round_returns_its_token_from_another_scene():
    scene = upstairs(a=(0, 0))
    scene.table.send("override", action="restart", token="hare'")
    assert (take_stairs(scene)["hare"], scene.gap("a")) == (("s", 6, 0), 6)


@pytest.mark.parametrize("hurried", [False, True])
def test_going_back_and_undoing_a_run_return_tokens_from_another_scene(hurried):
    scene = upstairs(a=(0, 0))
    table = scene.table
    scene.next_round()
    take_stairs(scene)
    scene.next_round()
    table.round(3, restore=True)
    table.round(2, restore=True)
    assert take_stairs(scene) == {"hare": ("up", 34, 30), "a": ("up", 30, 30)}
    overrule(table, "undo_run")
    if not hurried:
        assert (take_stairs(scene)["a"], scene.gap("a''")) == (("s", 0, 0), 13)
    table.round(1)
    if not hurried:
        assert take_stairs(scene)["hare"][0] == "up"
    table.round(1, restore=True)
    assert take_stairs(scene) == {"hare": ("s", 6, 0), "a": ("s", 0, 0)}
    assert (scene.gap("a''"), table.world.relay.orders) == (6, {})


def astray(scene):
    return [key.strip("'") for key, token in scene.table.mirror["tokens"].items() if token["astray"]]


def left_upstairs():
    """The tracker goes back to round 1, after the hare has walked on upstairs and a runner has come out."""
    scene = upstairs(a=(0, 0), b=(0, 30))
    overrule(scene.table, "set_running", running=False, tokens=["b"])
    scene.next_round()
    take_stairs(scene)
    scene.table.round(1)
    return scene


def test_a_quarry_that_going_back_left_upstairs_is_followed_by_the_stairs_that_it_took():
    scene = upstairs(a=(0, 0))
    scene.table.round(1)
    assert scene.gap("a") == 13
    scene.next_round()
    assert scene.table.send("way", token="a")["parts"][0]["points"][-1] == (950, 50)


def test_all_that_going_back_left_on_another_scene_are_offered_their_return():
    scene = left_upstairs()
    assert sorted(astray(scene)) == ["a", "hare"]
    scene.table.round(1, restore=True)
    now = take_stairs(scene)
    assert (now["hare"], now["a"], astray(scene)) == (("s", 6, 0), ("s", 0, 0), [])


def test_a_token_that_has_moved_on_upstairs_is_not_returned_with_the_others():
    scene = left_upstairs()
    scene.drag("hare'", (37, 30))
    assert astray(scene) == ["a"]
    scene.table.round(1, restore=True)
    now = take_stairs(scene)
    assert (now["hare"], now["a"], scene.gap("a''")) == (("up", 37, 30), ("s", 0, 0), 16)


def test_a_token_that_going_back_left_upstairs_can_take_other_stairs():
    scene = left_upstairs()
    scene.describe("roof")
    new_token(scene, "hare'", "hare''", "roof", place(5, 5))
    assert take_stairs(scene)["hare"] == ("roof", 5, 5)


def test_the_offer_to_return_from_another_scene_lapses_with_its_round():
    scene = left_upstairs()
    overrule(scene.table, "set_running", running=False)
    scene.next_round()
    assert (astray(scene), scene.gap("b")) == ([], 34)


def test_a_gap_that_would_end_on_another_scene_is_refused_or_ends_at_the_stairs():
    scene = upstairs(a=(0, 0))
    table = scene.table
    overrule(table, "set_mapless")
    table.send("override", action="set_position", token="a", metres=11)
    assert table.refusal(overrule, table, "set_mapless", mapless=False) == "not_applicable"
    overrule(table, "set_mapless", mapless=False, closer=True)
    assert (take_stairs(scene)["a"], scene.gap("a")) == (("s", 9, 0), 4)


def test_a_fallen_pursuer_with_no_way_does_not_keep_a_chase_off_its_map():
    scene = Map({"hare": (25, 0), "a": (20, 0), "b": (2, 0)})
    scene.describe("up")
    new_token(scene, "b", "b'", "up", place(30, 30))
    overrule(scene.table, "set_mapless")
    scene.table.send("override", action="set_out", token="b'")
    scene.table.send("stride", token="hare", metres=5)
    overrule(scene.table, "set_mapless", mapless=False)
    assert (take_stairs(scene)["b"], scene.gap("a")) == (("up", 30, 30), 10)


def test_the_offer_to_return_from_another_scene_lapses_with_its_chase():
    scene = left_upstairs()
    overrule(scene.table, "end_chase")
    assert "a" not in astray(scene)


def mounted():
    """A guard rides `a` through round 1. In round 2 the hare takes stairs."""
    scene = Map({"hare": (9, 0), "a": (0, 0), "guard": (0, 1)}, walls=[(50, 0, 50, 1)])
    scene.describe("up")
    scene.table.send("ride", token="guard", on="a")
    scene.next_round()
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    return scene


def test_going_back_keeps_a_rider_on_a_carrier_that_has_changed_scenes():
    scene = mounted()
    new_token(scene, "guard", "guard'", "up", place(28, 31))
    new_token(scene, "a", "a'", "up", place(28, 30))
    scene.table.round(1, restore=True)
    assert scene.table.mirror["tokens"]["a'"]["riders"] == ["guard'"]


def test_going_back_returns_a_rider_that_got_off_and_took_stairs():
    scene = mounted()
    scene.table.send("ride", token="guard", on=None)
    new_token(scene, "guard", "guard'", "up", place(28, 31))
    scene.table.round(1, restore=True)
    assert (take_stairs(scene)["guard"], scene.chasers["guard''"]["carrier"]) == (("s", 0, 1), "a")


def test_going_back_to_a_round_with_no_map_returns_a_token_that_has_since_taken_stairs():
    scene = Map({"hare": (5, 0), "a": (0, 0)})
    scene.describe("up")
    overrule(scene.table, "set_mapless")
    scene.next_round()
    overrule(scene.table, "set_mapless", mapless=False)
    scene.drag("hare", (9, 0))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.table.round(1, restore=True)
    assert take_stairs(scene)["hare"] == ("s", 5, 0)


@pytest.mark.parametrize("tracker", [False, True])
def test_undoing_the_end_of_a_chase_offers_the_return_from_another_scene_again(tracker):
    scene = left_upstairs()
    table = scene.table
    table.round(1, tracker=tracker)
    overrule(table, "end_chase")
    table.revert()
    assert take_stairs(scene)["a"][0] == "up"
    assert sorted(astray(scene)) == ["a", "hare"]
    table.round(1, restore=True)
    assert take_stairs(scene) == {"hare": ("s", 6, 0), "a": ("s", 0, 0), "b": ("s", 0, 30)}


def upstairs_alone():
    """From round 2 on, the tortoise is a little nearer than the hare, who takes stairs in round 3."""
    scene = Map({"hare": (25, 0), "tortoise": (12, 0), "a": (20, 0)}, walls=[(50, 0, 50, 1)])
    scene.describe("up")
    for column in (29, 30):
        scene.drag("hare", (column, 0))
        scene.next_round()
    scene.drag("hare", (31, 0))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.drag("hare'", (32, 30))
    return scene


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_going_back_over_a_quarrys_stairs_leaves_its_pursuer_after_it(rounds):
    scene = upstairs_alone()
    for _ in range(rounds):
        scene.next_round()
    scene.table.round(3, restore=True)
    expect(scene.chasers["a"], after="hare'", gap=13, gained=-3)
    scene.table.round(2, restore=True)
    assert take_stairs(scene)["hare"] == ("s", 30, 0)
    expect(scene.chasers["a"], after="hare''", gap=10, gained=-1)


def test_a_quarry_that_takes_stairs_is_the_same_quarry_on_the_chart():
    scene = upstairs_alone()
    scene.next_round()
    lines = scene.table.send("plot", clock="c")["lines"]
    assert [line["breaks"] for line in lines if line["name"] == "A"] == [[]]


def test_going_back_to_a_round_with_no_map_keeps_the_fork_of_a_quarry_that_has_since_taken_stairs():
    scene = at_a_junction()
    scene.describe("up")
    scene.next_round()
    back_on_the_map(scene)
    scene.drag("hare", (30, 4))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.table.round(2, restore=True)
    take_stairs(scene)
    scene.table.send("override", action="set_target", token="b", quarry="hare''")
    expect(scene.chasers["hare''"], split_from=["tortoise"])
    assert (scene.gap("a"), scene.gap("b")) == (20, 43)
    before = scene.places
    back_on_the_map(scene)
    assert scene.places == before


def caught_at_the_stairs():
    scene = runners({"hare": (10, 0), "a": (5, 0)}, walls=[(50, 0, 50, 1)])
    scene.describe("up")
    scene.next_round()
    return scene


@pytest.mark.parametrize("was_away", [False, True])
def test_a_catch_can_be_answered_after_its_quarry_has_taken_stairs(was_away):
    scene = caught_at_the_stairs()
    scene.table.round(2, tokens=["hare"] if was_away else None)
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.table.round(2, tokens=["hare'", "a"])
    scene.table.answer("caught", "hold")
    assert (scene.chasers["hare'"]["fate"], scene.chasers["a"]["fate"]) == ("held", "holding")


def test_no_undo_is_offered_that_would_bring_back_the_catch_of_a_token_that_is_gone():
    scene = caught_at_the_stairs()
    scene.table.answer("caught", "dismiss")
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    assert scene.table.mirror["revertible"] == []


def test_a_fallen_pursuer_is_on_its_quarrys_line_after_going_back_over_that_quarrys_stairs():
    scene = at_a_junction()
    scene.describe("up")
    set_out(scene, "a")
    scene.next_round()
    back_on_the_map(scene)
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.table.round(2, restore=True)
    take_stairs(scene)
    assert scene.chasers["a"]["line"] == "hare''"


def test_a_pursuer_keeps_what_it_gained_before_a_door_was_locked_when_it_gets_a_new_token():
    scene = Map({"hare": (15, 4), "a": (5, 4)}, walls=wall_with(1, door=1, ds=1))
    scene.describe("up")
    scene.drag("a", (12, 4))
    scene.set_door(0, 2)
    new_token(scene, "a", "a'", "s", place(12, 4))
    expect(scene.chasers["a'"], gap=3, gained=7)


def test_runners_that_are_equally_near_take_the_same_spaces_when_their_run_is_played_again():
    scene = upstairs(a=(0, 1), b=(0, 0))
    scene.next_round()
    first = take_stairs(scene)
    for _ in range(2):
        scene.table.round(2, restore=True)
        overrule(scene.table, "undo_run")
        take_stairs(scene)
        scene.next_round()
        assert take_stairs(scene) == first


def test_a_pursuer_between_two_quarries_does_not_turn_because_one_has_a_new_token():
    scene = Map({"hare": (15, 0), "tortoise": (5, 0), "a": (10, 0)}, walls=[(50, 0, 50, 1)])
    scene.describe("up")
    assert scene.chasers["a"]["after"] == "hare"
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    expect(scene.chasers["a"], after="hare'", gap=5)


def test_a_hero_who_took_stairs_picks_the_rest_of_its_move_when_the_chase_leaves_the_map():
    scene = upstairs(a=(0, 0))
    overrule(scene.table, "set_mapless")
    assert scene.chasers["hare'"]["picks"]
    scene.table.send("stride", token="hare'", metres=2)
    scene.roll()
    assert not scene.chasers["hare'"]["picks"]


def test_a_return_asks_first_where_another_scene_would_turn_a_catch_into_a_gap():
    scene = Map({"hare": (5, 0), "a": (0, 0)}, walls=[(50, 0, 50, 1)], acceleration="off")
    scene.describe("up")
    scene.drag("hare", (9, 0))
    new_token(scene, "hare", "hare'", "up", place(30, 30))
    scene.drag("hare'", (32, 30))
    scene.next_round()
    overrule(scene.table, "set_mapless")
    off_the_map(scene, a=scene.gap("a"))
    with pytest.raises(Refusal, match="no room for A's gap of 0 m"):
        back_on_the_map(scene)


@pytest.mark.parametrize("walked", [0, 4])
def test_on_a_return_a_quarry_falls_back_no_farther_than_its_stairs(walked):
    scene = runners({"hare": (50, 2), "tortoise": (26, 16), "a": (45, 2)}, walls=[(5, 10, 90, 10)])
    scene.describe("up")
    new_token(scene, "tortoise", "tortoise'", "up", place(3, 3))
    scene.drag("tortoise'", (12, 3))
    scene.next_round()
    new_token(scene, "hare", "hare'", "up", place(3, 6))
    if walked:
        scene.drag("hare'", (3 + walked, 6))
    overrule(scene.table, "set_mapless")
    off_the_map(scene, **{"tortoise'": 10})
    back_on_the_map(scene, closer=True)
    assert (scene.places["hare'"], scene.gap("a")) == ((3, 6), 1)


def test_stairs_taken_in_the_round_of_leaving_the_map_still_lead_there_on_a_return():
    scene = upstairs(a=(0, 0))
    overrule(scene.table, "set_running", running=False)
    overrule(scene.table, "set_mapless")
    off_the_map(scene, a=3)
    back_on_the_map(scene)
    assert (scene.places["a"], scene.gap("a")) == ((3, 0), 10)
