"""A ruling, a reload or an outage in the instant of a roll, or while its token is still walking."""

import pytest
from playwright.sync_api import expect

from tests.browser import play
from tests.browser.play import MIRA, booked, notices
from tests.browser.proxy import Proxy
from tests.browser.test_waits import HOLD_BACK

BENT = (12, 2), (12, 12), (22, 12)
# Unlike HOLD_BACK, this keeps the tab's moves from Foundry's server too.
STALL = """() => {
    const [port, held] = [MessagePort.prototype, []];
    const post = port.postMessage;
    port.postMessage = function (text) {
        if (text) held.push([this, text]);
        else post.call(this, text);
    };
    window.letGo = () => {
        port.postMessage = post;
        for (const [each, text] of held) each.postMessage(text);
    };
}"""


def gone_ahead(table):
    """Mira is 30 m on, on a total that the core has yet to hear of. Gives her prompt."""
    table.player.drag("Mira", (32, 2))
    play.open_card(table.player).wait_for()
    table.player.js(HOLD_BACK)
    play.type_total(table.player, 10)
    table.gm.wait_for_position("Mira", (32, 2))
    return table.state()["prompts"][0]["id"]


def walking(table, *path, past):
    """Passes the roll of Mira's drag, and gives its prompt as she sets off for one of its corners."""
    table.player.drag("Mira", *path)
    [prompt] = table.wait(lambda: table.state()["prompts"])
    table.ask("override", action="pass", prompt=prompt["id"])
    table.gm.wait_for_leg("Mira", past)
    return prompt["id"]


@pytest.mark.parametrize("ruling", ["restart", "next round", "back", "harder"])
def test_a_token_that_went_ahead_of_a_ruling_is_put_back(open_table, ruling):
    table = play.fight(open_table, MIRA | {"at": (2, 5)})
    table.player.drag("Mira", (2, 2))
    play.lands(table, (2, 2))
    play.next_round(table)
    prompt = gone_ahead(table)
    if ruling == "restart":
        table.ask("override", action="restart", token=table.uuid("Mira"))
    elif ruling == "harder":
        table.ask("override", action="set_difficulty", prompt=prompt, value=15)
    else:
        table.gm.track("nextRound" if ruling == "next round" else "previousRound")
        table.wait(lambda: table.state()["prompts"], [])
    table.player.js("() => letGo()")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {"run": 3} if ruling == "back" else {})
    assert "unchecked" not in dict(notices(table))
    if ruling == "harder":
        table.queue_dice(5)
        play.click(table.player, "boost")
        play.lands(table, (32, 2))
        play.wait_for_covered(table, {"run": 30})


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(("ruling", "metres"), [("fail", 10), ("restart", 0)])
def test_ctrl_z_never_returns_a_token_to_where_it_was_put_back_from(open_table, whole, ruling, metres):
    table = play.fight(open_table, quirks={"undoRevertsWholeDrag": whole})
    table.player.drag("Mira", (22, 2), (22, 12))
    play.open_card(table.player).wait_for()
    table.player.js(HOLD_BACK)
    play.type_total(table.player, 10)
    table.gm.wait_for_position("Mira", (22, 12))
    about = {"prompt": table.state()["prompts"][0]["id"]} if metres else {"token": table.uuid("Mira")}
    table.ask("override", action=ruling, **about)
    table.player.js("() => letGo()")
    play.lands(table, (2 + metres, 2))
    for _ in range(1 if whole else 2):
        table.player.press("Control+z")
        play.caught_up(table)
        assert (table.gm.position("Mira"), booked(table)["covered"].get("run", 0)) == (
            (2 + metres, 2),
            metres,
        )
    assert "Mira was not granted that step" in table.player.notifications()[-1]
    table.player.press("Control+z")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {})

    table.gm.token("Mira", "token.move({ x: 2200, y: 1200, action: 'displace' }, { foulee: true })")
    play.lands(table, (22, 12))
    table.player.drag("Mira", (24, 12))
    play.wait_for_covered(table, {"run": 2})
    table.player.press("Control+z")
    play.lands(table, (22, 12))
    play.wait_for_covered(table, {})


@pytest.mark.parametrize("instant", [True, False])
@pytest.mark.parametrize("ruling", ["pass", "fail"])
def test_a_roll_that_comes_after_an_undone_ruling_takes_its_token_all_the_way(open_table, instant, ruling):
    table = play.fight(open_table, instant=instant, walls=[(8, 4, 8, 20)])
    table.player.drag("Mira", *BENT)
    play.open_card(table.player).wait_for()
    prompt = table.state()["prompts"][0]["id"]
    table.page.evaluate("() => { practice.server.latency = 200; }")
    table.player.js(HOLD_BACK)
    play.type_total(table.player, 10)
    table.ask("override", action=ruling, prompt=prompt)
    table.ask("override", action="revert", entry=table.state()["revertible"][-1])
    table.player.js("() => letGo()")
    play.wait_for_covered(table, {"run": 30})
    play.lands(table, BENT[-1])
    assert (booked(table)["covered"], notices(table), table.player.notifications()) == ({"run": 30}, [], [])


@pytest.mark.parametrize("ruling", ["revert", "amend"])
def test_a_token_that_a_ruling_stopped_takes_its_next_order(open_table, ruling):
    table = play.fight(open_table, instant=False)
    prompt = walking(table, *BENT, past=BENT[0])
    if ruling == "revert":
        table.ask("override", action="revert", entry=table.state()["revertible"][-1])
        play.lands(table, (2, 2))
        play.type_total(table.player, 10)
    else:
        play.overrule(table, "amend", roll=prompt, to="fail")
        play.lands(table, BENT[0])
        play.overrule(table, "amend", roll=prompt, to="pass")
    play.lands(table, BENT[-1])
    assert (booked(table)["covered"], notices(table)) == ({"run": 30}, [])


@pytest.mark.parametrize("is_stopped", [True, False])
def test_ctrl_z_takes_back_a_drag_that_doubled_back_through_its_start(open_table, is_stopped):
    table = play.fight(open_table, instant=False)
    prompt = walking(table, (8, 2), (2, 2), (2, 10), (12, 10), past=(2, 10))
    if is_stopped:
        play.overrule(table, "amend", roll=prompt, to="fail")
        play.lands(table, (4, 2))
        table.player.press("Control+z")
    play.lands(table, (4, 2) if is_stopped else (12, 10))
    table.player.press("Control+z")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {})


def test_ctrl_z_reaches_an_earlier_drag_that_began_on_a_refused_corner(open_table):
    table = play.fight(open_table, MIRA | {"at": (12, 12)}, instant=False)
    table.player.drag("Mira", (7, 12))
    play.lands(table, (7, 12))
    play.next_round(table)
    prompt = walking(table, (7, 2), (12, 2), (12, 12), (22, 12), (22, 15), past=(22, 12))
    play.overrule(table, "amend", roll=prompt, to="fail")
    play.lands(table, (7, 2))
    for place in (7, 2), (7, 12), (12, 12):
        table.player.press("Control+z")
        play.lands(table, place)
    play.wait_for_covered(table, {})


@pytest.mark.parametrize("tab", ["reloaded", "silent, then reloaded", "silent, then heard"])
@pytest.mark.parametrize(("ruling", "metres"), [("fail", 10), ("pass", 30)])
def test_a_token_that_went_ahead_ends_as_ruled_whatever_becomes_of_its_tab(open_table, tab, ruling, metres):
    table = play.fight(open_table)
    prompt = gone_ahead(table)
    table.ask("override", action=ruling, prompt=prompt)
    if "silent" in tab:
        table.wait(lambda: booked(table)["orders"], [])
    if "reloaded" in tab:
        table.player.reload()
    else:
        table.player.js("() => letGo()")
        play.told(table.player, "already been answered")
    play.lands(play.ready(table), (2 + metres, 2))
    assert (booked(table)["covered"], notices(table)) == ({"run": metres}, [])


@pytest.mark.parametrize("corner", BENT)
def test_a_line_that_stalls_on_a_roll_books_what_the_gm_s_tab_walked_meanwhile(open_table, corner):
    table = play.fight(open_table, instant=False)
    table.player.drag("Mira", *BENT)
    play.open_card(table.player).wait_for()
    table.player.js(STALL)
    play.type_total(table.player, 10)
    table.ask("override", action="pass", prompt=table.state()["prompts"][0]["id"])
    table.gm.wait_for_leg("Mira", corner)
    table.player.js("() => letGo()")
    table.wait(lambda: booked(table)["orders"], [])
    play.caught_up(table)
    play.wait_for_covered(table, {"run": 10 + 10 * BENT.index(table.gm.position("Mira"))})


@pytest.mark.parametrize("settled_by", ["player", "gm"])
@pytest.mark.parametrize(("ruling", "metres"), [("restart", 0), ("take_back", 0), ("amend", 10)])
def test_a_ruling_on_a_token_that_is_still_walking_has_the_last_word(open_table, settled_by, ruling, metres):
    table = play.fight(open_table, instant=False)
    table.player.drag("Mira", *BENT)
    play.open_card(table.player).wait_for()
    prompt = table.state()["prompts"][0]["id"]
    if settled_by == "player":
        play.type_total(table.player, 10)
    else:
        table.ask("override", action="pass", prompt=prompt)
    table.gm.wait_for_leg("Mira", BENT[1])
    fields = {"roll": prompt, "to": "fail"} if ruling == "amend" else {}
    table.ask("override", action=ruling, token=table.uuid("Mira"), **fields)
    play.lands(table, (2 + metres, 2))
    assert (booked(table)["covered"].get("run", 0), notices(table)) == (metres, [])


@pytest.mark.parametrize(("version", "corner"), [(13, 1), (14, 1), (14, -2)])
@pytest.mark.parametrize("walker", ["player", "gm"])
def test_a_leg_that_is_on_its_way_does_not_undo_a_ruling(open_table, version, corner, walker):
    table = play.fight(open_table, version=version)
    name, row = ("Mira", 2) if walker == "player" else ("Guard", 6)
    stairs = [(2 + 3 * ((step + 2) // 2), row + 3 * ((step + 1) // 2)) for step in range(9)]
    table.clients[walker].drag(name, *stairs)
    [prompt] = table.wait(lambda: table.state()["prompts"])
    # With no animation, the next leg leaves as soon as one is answered.
    table.page.evaluate("() => { practice.server.latency = 400; }")
    table.ask("override", action="pass", prompt=prompt["id"])
    table.gm.wait_for_leg(name, stairs[corner])
    table.ask("override", action="take_back", token=table.uuid(name))
    table.wait(lambda: booked(table, name)["orders"], [])
    play.caught_up(table)
    play.lands(table, (2, row), name)
    assert (booked(table, name)["covered"], notices(table)) == ({}, [])


def test_a_token_that_went_ahead_takes_no_leg_after_it_hears_of_less(open_table):
    table = play.fight(open_table)
    table.player.drag("Mira", (7, 2), (7, 7), (17, 7), (17, 17))
    play.open_card(table.player).wait_for()
    table.page.evaluate("() => { practice.server.latency = 400; }")
    table.player.js(HOLD_BACK)
    play.type_total(table.player, 10)
    table.ask("override", action="fail", prompt=table.state()["prompts"][0]["id"])
    table.player.js("() => letGo()")
    table.wait(lambda: booked(table)["orders"], [])
    play.caught_up(table)
    assert (table.gm.position("Mira"), booked(table)["covered"]) == ((7, 7), {"run": 10})


def test_a_ruling_stops_a_token_at_the_corner_that_it_is_passing(open_table):
    table = play.fight(open_table, instant=False)
    prompt = walking(table, *BENT, past=BENT[0])
    table.ask("override", action="amend", token=table.uuid("Mira"), roll=prompt, to="fail")
    table.wait(lambda: booked(table)["orders"], [])
    play.caught_up(table)
    assert (table.gm.position("Mira"), booked(table)["covered"]) == (BENT[0], {"run": 10})
    play.next_round(table)
    table.player.drag("Mira", (17, 2))
    play.wait_for_covered(table, {"run": 5})


def test_a_token_that_cannot_take_its_first_step_covers_nothing(open_table):
    table = play.fight(open_table, walls=[{"c": (3, 0, 3, 5), "door": 1, "ds": 1}])
    table.player.drag("Mira", (27, 2))
    [prompt] = table.wait(lambda: table.state()["prompts"])
    table.gm.js("async () => void await canvas.scene.walls.contents[0].update({ ds: 0 })")
    table.ask("override", action="pass", prompt=prompt["id"])
    play.told(table.player, "Mira")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {})


def test_a_message_posted_for_a_drag_that_never_reached_the_engine_is_cleared(open_table, demo):
    with Proxy(demo) as proxy:
        table = play.fight(open_table, address=proxy.address)
        with proxy.delaying("requests"):
            table.gm.js("() => void game.modules.get('foulee').api.request('state').catch(() => {})")
            proxy.drop_next("move", "requests")
            table.player.drag("Mira", (32, 2))
            table.player.wait("() => game.messages.size", 1)
            table.gm.reload()
        play.wait_for_covered(table, {"run": 30})
        table.player.wait("() => game.messages.size", 0)


def test_an_open_card_is_in_view_after_a_reload(open_table):
    table = play.fight(open_table)
    for column in (32, 2, 32):
        table.player.drag("Mira", (column, 2))
        play.type_total(table.player, 10)
        play.lands(table, (column, 2))
        play.next_round(table)
    table.player.drag("Mira", (2, 2))
    play.open_card(table.player).wait_for()
    table.player.reload()
    expect(play.open_card(table.player).locator("button[name=roll]")).to_be_in_viewport()
