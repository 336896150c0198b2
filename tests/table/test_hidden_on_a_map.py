"""Among walls and doors, what the tokens in sight do, and what players are told, depends on no hidden one."""

from random import Random

import pytest

from foulee_bridge.table import chase_view
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.views.chase import standings_view
from tests.ground.oracle import dungeon
from tests.table.chasing import SHEET, overrule, runners, running
from tests.table.foundry import FOOTPRINT, place
from tests.table.hunts import QuickTable

SIDE = 14
IN_SIGHT = ("hare", "a", "b", "unsighted")
#: A pursuer that runs, one that stands, and a quarry.
HIDDEN = ("stalker", "sentry", "tortoise")


def a_space(dice):
    return dice.randrange(SIDE), dice.randrange(SIDE)


def town(seed, hidden):
    dice = Random(seed)
    spaces = dice.sample([(x, y) for x in range(SIDE) for y in range(SIDE)], 6)
    places = dict(zip((*IN_SIGHT[:3], *hidden), spaces, strict=False))
    walls = dungeon(seed, 2, SIDE // 2)["walls"]
    scene = runners(places, walls=walls, size=(SIDE, SIDE), hidden=hidden, table=QuickTable())
    scene.ghosts = ("hare", *hidden)
    scene.table.send("token", token="unsighted", sheet=SHEET, scene="s")
    scene.table.round(1, tokens=[*places, "unsighted"])
    if hidden:
        overrule(scene.table, "set_running", tokens=["sentry"], running=False)
    return scene


def play_unseen(scene, dice):
    """A hidden token goes where it is most in the way."""
    key, (x, y) = dice.choice(HIDDEN), scene.places[dice.choice(IN_SIGHT[:3])]
    near = x + dice.randint(-2, 2), y + dice.randint(-2, 2)
    if dice.random() < 0.1:
        # The token leaves the chase, and joins it again.
        roster = scene.table.mirror["clocks"]["c"]["tokens"]
        for tokens in ([each for each in roster if each != key], roster):
            scene.table.round(scene.round, tokens=tokens)
    elif scene.table.mirror["chases"]["c"]["mapless"] or near == scene.places[key]:
        scene.table.send("override", action="set_position", token=key, metres=dice.randint(-30, 60))
    elif key == "tortoise":
        scene.table.foundry.move(key, place(*near), action="displace", user="player")
    elif dice.random() < 0.3 and not scene.table.world.tokens[key].drags:
        scene.drag(key, near)
    else:
        scene.locate(**{key: near})


def play_in_sight(scene, dice):
    step, to, is_mapless = dice.randrange(8), a_space(dice), scene.table.mirror["chases"]["c"]["mapless"]
    if step < 3 or (is_mapless and step < 7):
        scene.next_round(**{key: dice.choice([3, 9, 30]) for key in (*IN_SIGHT, *HIDDEN)})
    elif step < 5 and to != scene.places["hare"] and not scene.table.world.tokens["hare"].drags:
        scene.drag("hare", to)
    elif step < 7:
        scene.locate(**{dice.choice(IN_SIGHT[:3]): to})
    else:
        overrule(scene.table, "set_mapless", mapless=not is_mapless, closer=True)
        scene.carry_out()


def shown(scene):
    world = scene.table.world
    chase = Chase("c", world.clocks["c"], world.tokens, world.settings, world.grounds)
    positions = standings_view(chase)["tokens"]
    tokens = {key: (scene.places.get(key), positions[key]) for key in IN_SIGHT}
    return chase_view(world, "c", public=True), tokens, scene.plan["walls"]


@pytest.mark.parametrize("seed", range(8))
def test_hidden_pursuers_bystanders_and_quarry_leave_no_mark(seed):
    plain, haunted = town(seed, ()), town(seed, HIDDEN)
    dice = Random(seed)
    for _ in range(12):
        for _ in range(3):
            play_unseen(haunted, dice)
        assert shown(haunted) == shown(plain)
        step = dice.random()
        for scene in (plain, haunted):
            play_in_sight(scene, Random(step))
        assert shown(haunted) == shown(plain)


def test_a_hidden_runner_gives_way_to_one_in_sight_also_after_a_miss():
    corridor = [(0, 1, 99, 1)]
    scene = runners({"hare": (40, 0), "a": (10, 0), "b": (0, 0)}, walls=corridor, hidden=["b"])
    scene.table.round(2)
    [own] = (each for each in scene.table.mirror["prompts"].values() if each["token"] == "b")
    scene.table.send("roll", prompt=own["id"], total=99)
    scene.roll(a=4)
    scene.carry_out()
    assert (scene.places["a"], scene.places["b"]) == ((20, 0), (19, 0))


def test_a_hidden_runner_opens_a_door_only_on_the_gms_word():
    walls = [{"c": (10, 0, 10, 1), "door": 1}, (10, 1, 10, 50)]
    scene = runners({"hare": (15, 0), "a": (5, 0)}, walls=walls, hidden=["a"])
    scene.next_round()
    assert (scene.places["a"], running(scene.table)["halted"]) == ((9, 0), {"a": "unseen"})
    overrule(scene.table, "set_doors", tokens=["a"])
    scene.next_round()
    assert scene.places["a"] == (14, 0)


@pytest.mark.parametrize(("total", "column", "door"), [(99, 20, 1), (4, 8, 0)])
def test_a_hidden_runner_follows_through_a_door_if_another_gets_to_open_it(total, column, door):
    walls = [{"c": (10, 0, 10, 1), "door": 1, "ds": 0}, (10, 1, 10, 50)]
    scene = runners({"hare": (40, 0), "a": (1, 0), "b": (0, 0)}, walls=walls, hidden=["b"])
    scene.next_round(a=total)
    assert (scene.places["b"][0], scene.plan["walls"][0]["ds"]) == (column, door)
    assert running(scene.table)["halted"] == ({} if door else {"b": "unseen"})


@pytest.mark.parametrize(("undone", "door"), [("a", 0), ("b", 1)])
def test_no_door_stays_open_for_a_hidden_runner_alone(undone, door):
    walls = [{"c": (10, 0, 10, 1), "door": 1, "ds": 0}, (10, 1, 10, 50)]
    scene = runners({"hare": (40, 0), "a": (1, 0), "b": (0, 0)}, walls=walls, hidden=["b"])
    scene.next_round()
    scene.table.round(1, restore=True)
    scene.table.send("override", action="restart", token=undone)
    scene.carry_out()
    assert scene.plan["walls"][0]["ds"] == door


def test_a_hidden_rider_keeps_no_carrier_from_opening_doors():
    walls = [{"c": (10, 0, 10, 1), "door": 1}, (10, 1, 10, 50)]
    scene = runners({"hare": (15, 0), "a": (5, 0), "b": (5, 0)}, walls=walls, hidden=["b"])
    scene.table.send("ride", token="b", on="a")
    assert scene.gap("a") == 10


def test_runners_search_where_a_quarry_hid_whether_or_not_it_is_still_there():
    ends = []
    for hideout in ((10, 5), (9, 5), (30, 30)):
        scene = runners({"hare": (10, 5), "a": (0, 5), "b": (1, 5)}, walls=[(50, 0, 50, 1)])
        fields = {"sheet": SHEET, "owners": ["player"], "scene": "s", "footprint": FOOTPRINT, "relayed": True}
        scene.table.send("token", token="hare", hidden=True, **fields)
        scene.locate(hare=hideout)
        scene.next_round()
        ends.append([scene.places[key] for key in "ab"])
    assert ends == [[(9, 6), (9, 5)]] * 3
