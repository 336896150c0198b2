"""Playing a chase that has left its map."""

from tests.table.chasing import SHEET, Map, overrule
from tests.table.foundry import FOOTPRINT

JUNCTION = [(0, 20, 30, 20), (0, 21, 30, 21), (30, 0, 30, 20), (30, 21, 30, 50), (31, 0, 31, 50)]


def off_the_map(scene, **strides):
    """One round with no map."""
    for key, metres in strides.items():
        scene.table.send("stride", token=key, metres=metres)
    scene.roll()
    scene.next_round()


def back_on_the_map(scene, **fields):
    overrule(scene.table, "set_mapless", mapless=False, **fields)
    scene.carry_out()


def join(scene, key, at, **fields):
    scene.table.send("token", token=key, sheet=SHEET, relayed=True, scene="s", footprint=FOOTPRINT, **fields)
    scene.locate(**{key: at})
    scene.table.round(scene.round, tokens=[*scene.chasers, key])


def at_a_junction(guard=(25, 20)):
    """The hare has turned north and the tortoise south, at the end of a street that their pursuers are in."""
    places = {"hare": (29, 20), "tortoise": (28, 20), "a": guard, "b": (2, 20)}
    scene = Map(places, walls=JUNCTION, grid="squares-3", acceleration="off")
    scene.drag("hare", (30, 20), (30, 5))
    scene.drag("tortoise", (30, 20), (30, 38))
    for key, quarry in (("a", "hare"), ("b", "tortoise")):
        scene.table.send("override", action="set_target", token=key, quarry=quarry)
    scene.next_round()
    overrule(scene.table, "set_mapless")
    return scene


def set_out(scene, key, out=True):
    scene.table.send("override", action="set_out", token=key, out=out)
