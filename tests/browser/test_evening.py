"""A short random evening on each engine, and proof that each of its checks can fail."""

from functools import partial
from random import Random

import pytest

from tests.browser.evening import episodes, fights, towns
from tests.browser.evening.plans import plan
from tests.browser.evening.runs import TALLY, play, report

LONG_DRAG = ("drag", "Mira", [(17, 0, "walk")], False)
QUIET = {"apply_consequences": False, "auto_roll": False, "skip_sure_rolls": False}
SPOIL_REQUESTS = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) { send.call(this, frame.replace(%s)); };"""

#: By check: a fault planted in the clients, and steps that meet it.
PLANTED = {
    "ledger": (
        SPOIL_REQUESTS % """/"metres":6/g, '"metres":4'""",
        [("drag", "Mira", [(6, 0, "walk")], False)],
    ),
    "quote": (SPOIL_REQUESTS % """'"terrain":0', '"terrain":15'""", [LONG_DRAG]),
    "points": ("Hooks.on('preUpdateActor', () => false);", [LONG_DRAG, ("type", 0, 22, {"points": 1})]),
    "truth": (SPOIL_REQUESTS % """'"total":22', '"total":21'""", [LONG_DRAG, ("type", 0, 22, {})]),
    "undo": (
        """const actor = CONFIG.Actor.documentClass.prototype, toggle = actor.toggleStatusEffect;
        actor.toggleStatusEffect = function (id) { return toggle.call(this, id, { active: true }); };""",
        [("overrule", 0, "Guard", {"action": "trip"}, True)],
    ),
    "secrets": (
        "Hooks.on('foulee.prompt', (prompt) => game.socket.emit('module.foulee', { prompt }));",
        [("drag", "Guard", [(17, 0, "walk")], False)],
    ),
}


def scripted(steps):
    usual = plan(4, 0)
    return usual._replace(
        steps=steps,
        length=len(steps),
        settings=QUIET,
        leaves_the_map=False,
        scenario=usual.scenario | {"regions": []},
    )


@pytest.mark.parametrize(("seed", "engine"), [(1, "bridge"), (3, "bridge"), (10, "builtin")])
def test_a_random_evening_finds_nothing(browser, demo, seed, engine):
    assert report(partial(play, browser, demo), plan(seed, 40, engine)) is None


def test_a_random_fight_by_segments_finds_nothing(browser, demo):
    before = TALLY.copy()
    assert report(partial(play, browser, demo), fights.plan(7, 40)) is None
    assert {"arrivals", "actions", "undone", "outages"} <= (TALLY - before).keys()


@pytest.mark.parametrize("check", PLANTED)
def test_a_planted_fault_is_caught_by_its_own_check(browser, demo, check):
    flaw, steps = PLANTED[check]
    fault, _ = play(browser, demo, scripted(steps), flaw)
    assert fault and fault.check == check


def test_a_chase_goes_on_through_another_browser_a_backup_and_another_engine(browser, demo):
    faces = [5] * 48
    steps = [
        ("runners", True),
        LONG_DRAG,
        ("clear_the_browser",),
        ("type", 0, 22, {"points": 1}),
        ("restore_a_backup", ("next", faces)),
        ("next", faces),
        LONG_DRAG,
        ("change_engine",),
        ("type", 0, 22, {}),
        ("next", faces),
    ]
    chase = scripted(steps)._replace(engine="builtin")
    chase.scenario["combat"]["chase"] = True
    assert play(browser, demo, chase) == (None, len(steps))


def test_undoing_a_second_fall_leaves_a_token_prone(browser, demo):
    trip = ("overrule", 0, "Guard", {"action": "trip"})
    assert play(browser, demo, scripted([(*trip, False), ("next", []), (*trip, True)])) == (None, 3)


def test_a_fault_is_reported_with_its_seed_and_its_shortest_run(browser, demo):
    flaw, [step] = PLANTED["ledger"]
    steps = [("next", []), ("shove", "Guard", 3, "marked"), step, ("next", [])]
    heading, *run = report(partial(play, browser, demo, flaw=flaw), scripted(steps)).splitlines()
    assert heading.startswith("Seed 4 ") and "Mira covered 6 m, and 4 m are booked" in heading
    assert [line.strip() for line in run[:2]] == [str(step), "Last seen:"]


def hasty(*steps):
    usual = scripted([("burst", steps[0][2], steps)])
    return usual._replace(is_hasty=True, scenario=usual.scenario | {"instant": False, "latency": 50})


def test_a_ruling_an_undo_and_an_outage_in_mid_walk_leave_map_ledger_and_sheet_agreed(browser, demo):
    burst = hasty(
        (0, "drag", "Mira", [(9, 0, "walk"), (17, 0, "walk")], False),
        (500, "type", 0, 22, {"points": 1}),
        (400, "overrule", 0, "Mira", {"action": "take_back"}, True),
        (100, "ctrl_z", "Mira"),
        (0, "cut"),
        (100, "drag", "Guard", [(3, 0, "walk"), (7, 0, "walk"), (9, 0, "walk")], False),
    )
    assert report(partial(play, browser, demo), burst, tries=0) is None


def test_in_haste_a_spoilt_ledger_and_an_unpaid_point_are_caught(browser, demo):
    drag = hasty((0, "drag", "Mira", [(6, 0, "walk")], False))
    assert play(browser, demo, drag, PLANTED["ledger"][0])[0].check == "ledger"
    bursts = [("burst", "Mira", [(0, *step)]) for step in PLANTED["points"][1]]
    assert (
        play(browser, demo, drag._replace(steps=bursts, length=2), PLANTED["points"][0])[0].check == "points"
    )


def in_town(*steps):
    """On hexes, with one step at a time."""
    usual = towns.plan(4, 0)
    scenario = usual.scenario | {
        "grid": towns.GRIDS["hex_rows"],
        "instant": True,
        "latency": 0,
        "patience": 10,
    }
    steps = [("trial" if step[0] == "answer" else "burst", None, [(0, *step)]) for step in steps]
    return usual._replace(scenario=scenario, steps=steps, length=99, settings=QUIET)


def test_in_town_a_catch_a_ram_and_a_course_are_borne_out_and_undone(browser, demo):
    before, turn = TALLY.copy(), ("next", [4] * 99)
    steps = [("runners", True), turn, turn, turn, ("answer", 0, 0, False), ("door", 1, 2), turn]
    town, random = in_town(*steps), Random(4)
    # Whether the map has room for the return from the course depends on which of its hasty steps wins.
    town.steps.extend(
        ("switch", None, [(0, "rule", {"action": "set_mapless", "mapless": on})]) for on in (True, False)
    )
    town.steps.extend([*episodes.ram(random, 7), *episodes.course(random, "d6")])
    assert report(partial(play, browser, demo), town, tries=0) is None
    assert {"gaps", "catches", "held", "undone", "rams", "strides", "returns"} <= (TALLY - before).keys()


def test_in_town_a_gap_through_a_wall_is_caught(browser, demo):
    flaw = (
        SPOIL_REQUESTS
        % """/^.*"walls":.*$/, (all) => JSON.stringify({ ...JSON.parse(all), walls: {}, count: 0 })"""
    )
    assert play(browser, demo, in_town(("runners", True)), flaw)[0].check == "gap"
