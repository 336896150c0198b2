"""Seeded random play. `Table.send` itself checks that replay and the update pushes give the same state."""

import random
from contextlib import suppress

import pytest

from foulee_bridge.table import Refusal, World
from foulee_rules import add, within
from tests.table.playing import start

MODES = ["run", "run", "run", "swim", "climb", "jump", "fly"]
DICE = dict.fromkeys(MODES, "3D")
SHEETS = [{"move": move, "fly": 12, "souplesse": 7 * move, "dice": DICE} for move in (7.5, 10, 13)]


def a_leg(rng):
    metres = rng.choice([0, 0.004, 1, 2.5, 5, 8, 10, 10.004, 15, 20, 37.31, 90])
    return rng.choice(MODES), metres, rng.choice([0, 0, 0, 5, 15])


def some_settings(rng):
    settings = {
        "acceleration": rng.choice(["fixed", "doubling", "off"]),
        "max_moves": rng.choice([None, 1.5, 4]),
        "fatigue_rounds": rng.choice([None, 0, 2]),
    }
    return dict(rng.sample(sorted(settings.items()), rng.randint(1, 3)))


def requests(rng, table):
    """Everything that could be tried now, with repeats for weight."""
    legs = [a_leg(rng) for _ in range(rng.choice([1, 1, 2, 3]))]
    number, token = table.token["round"] or 1, table.token
    mode = rng.choice(MODES)
    yield from [lambda: table.move(*legs)] * 8
    yield lambda: table.go(*legs)
    yield lambda: table.undo(forget_roll=rng.random() < 0.3)
    yield lambda: table.foundry.history and table.foundry.ctrl_z()
    yield from [lambda: table.round(max(1, number + rng.choice([1, 1, 1, 2, 0, -1, -2])), tokens=["a"])] * 3
    yield lambda: table.overrule("set_pace", mode="run", metres=rng.choice([0, 15, 20, 45]))
    yield lambda: table.overrule("set_modifier", value=rng.choice([0, 0, -7, 3]))
    yield lambda: table.overrule(rng.choice(["restart", "take_back", "trip", "end_drowning", "end_fatigue"]))
    yield lambda: table.send("pin", token="a", gait=rng.choice([None, "trot"]))
    yield lambda: rng.choice(rare)()
    rare = [
        lambda: table.send("configure", settings=some_settings(rng)),
        lambda: table.send("configure", settings={"ruleset": rng.choice(["d6", "rinkanou"])}),
        lambda: table.describe(name="B", sheet=rng.choice([*SHEETS, {}])),
        lambda: table.overrule("set_rate", mode=mode, metres=rng.choice([None, None, 0, 6])),
        lambda: table.overrule("exempt", exempt=rng.random() < 0.3),
        lambda: table.send("end", clock="c"),
    ]
    if any(entry["revertible"] for entry in table.entries):
        yield table.revert
    if token["rolls"]:
        to = rng.choice(["pass", "fail", "waive", 8])
        yield lambda: table.overrule("amend", roll=rng.choice(token["rolls"])["id"], to=to)
    for code, notice in table.notices.items():
        yield lambda code=code, notice=notice: table.answer(code, rng.choice(notice["choices"]), total=3)
    if table.prompt:
        yield from [lambda: table.roll(rng.randint(1, 25))] * 10
        yield from [lambda: table.on_prompt("throw", faces={"plain": [1, 2], "wild": [1]}, hold=True)] * 2
        yield lambda: table.on_prompt("boost", faces=[3])
        yield lambda: table.on_prompt(rng.choice(["cancel", "settle"]))
        yield lambda: table.on_prompt(
            "prepare", aim=rng.choice([{"metres": None}, *table.prompt["steps"]])["metres"]
        )
        yield lambda: table.overrule_prompt(rng.choice(["pass", "fail", "waive"]))
        yield lambda: table.overrule_prompt("set_difficulty", value=rng.choice([0, 12]))
        yield lambda: table.overrule_prompt("set_distance", metres=rng.choice([0, 4, 30]))
        yield lambda: table.overrule_prompt("set_mode", mode=mode)
        yield lambda: table.overrule_prompt("set_terrain", terrain=rng.choice([0, 10]))


def random_play(seed, steps=60):
    rng = random.Random(seed)
    table = start(rng.choice(SHEETS), ruleset="rinkanou" if seed % 4 == 3 else "d6", **some_settings(rng))
    for _ in range(steps):
        with suppress(Refusal):
            rng.choice(list(requests(rng, table)))()
        yield rng, table


def looked_up(table, mode, metres, terrain):
    """As the ruler does it: the distance, the lane and the band's index."""
    bands, token = table.mirror["bands"]["a"], table.token
    lanes = bands["modes"]["all" if "all" in bands["modes"] else mode]["lanes"]
    if not lanes:
        return None
    for before in token["covered"].values() if "all" in bands["modes"] else [token["covered"].get(mode, 0)]:
        metres = add(metres, before)
    lane = lanes.get(str(max(terrain, token["terrain"].get(mode, 0))), lanes["0"])
    reached = metres if lane["top"] is None else min(metres, lane["top"])
    return metres, lane, next((index for index, to in enumerate(lane["to"]) if within(reached, to)), None)


@pytest.mark.parametrize("seed", range(24))
def test_the_ledger_stays_whole_and_every_sum_adds_up(seed):
    for _, table in random_play(seed):
        token = table.world.tokens["a"]
        assert token.tally.metres == pytest.approx(sum(drag.granted for drag in token.drags))
        assert all(drag.shown == pytest.approx(drag.span, abs=0.005) for drag in token.drags)
        if prompt := table.prompt:
            assert sum(reason["value"] for reason in prompt["reasons"]) == prompt.get(
                "difficulty", prompt.get("target")
            )
            assert prompt["drag"] in (None, token.drags[-1].id if token.drags else None)
    assert World.parse_json(table.world.to_json()) == table.world


@pytest.mark.parametrize("seed", range(100, 124))
def test_bands_agree_with_verdicts_and_nothing_is_granted_beyond_the_drag_or_the_window(seed):
    checked = 0
    for rng, table in random_play(seed, steps=40):
        mode, _, terrain = a_leg(rng)
        asked = rng.choice([0.5, 2, 5, 10, 12.5, 20, 45])
        if table.prompt or not table.token["clock"] or not (found := looked_up(table, mode, asked, terrain)):
            continue
        metres, lane, band = found
        verdict = table.move((mode, asked, terrain))
        prompt = verdict["prompt"]
        assert verdict["cut"] == (lane["top"] is not None and not within(metres, lane["top"]))
        if lane["free"] is None or within(metres, lane["free"]):
            assert verdict["granted"] == asked
        elif not verdict["cut"]:
            assert (verdict["granted"], verdict["status"]) == (0, "roll")
        if prompt and band is not None:
            assert lane["roll"][band]
            assert all(
                prompt[name] == lane[name][band] for name in ("difficulty", "gait", "target") if name in lane
            )
            assert lane["chance"][band] == pytest.approx(prompt["chance"], abs=1e-4)
        granted = table.roll(rng.randint(1, 30))["granted"] if prompt else verdict["granted"]
        assert granted <= asked
        if granted and not table.token["exempt"] and (window := table.token.get("window", {}).get(mode)):
            assert within(table.token["covered"][mode], window[1])
        checked += 1
    assert checked
