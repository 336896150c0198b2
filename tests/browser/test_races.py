"""A ruling, a reload or a stalled tab while a token walks. The simulator tries every order of these."""

import pytest
from playwright.sync_api import expect

from tests.browser import play
from tests.browser.play import booked, notices

BENT = (12, 2), (12, 12), (22, 12)
# Keeps all that a tab sends from Foundry's server, until `letGo()`.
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


def walking(table, *path, past):
    """Passes the roll of Mira's drag, and gives its prompt as she sets off for one of its corners."""
    table.player.drag("Mira", *path)
    [prompt] = table.wait(lambda: table.state()["prompts"])
    table.ask("override", action="pass", prompt=prompt["id"])
    table.gm.wait_for_leg("Mira", past)
    return prompt["id"]


def test_ctrl_z_takes_back_a_drag_that_doubled_back_through_its_start(open_table):
    table = play.fight(open_table)
    walking(table, (8, 2), (2, 2), (2, 10), (12, 10), past=(12, 10))
    play.lands(table, (12, 10))
    table.player.press("Control+z")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {})


@pytest.mark.parametrize("tab", ["stalled", "reloaded"])
def test_the_relay_takes_over_from_a_tab_that_is_lost(open_table, tab):
    table = play.fight(open_table, patience=2)
    table.player.drag("Mira", *BENT)
    play.open_card(table.player).wait_for()
    table.player.js(STALL)
    table.ask("override", action="pass", prompt=table.state()["prompts"][0]["id"])
    if tab == "reloaded":
        table.player.reload()
    table.gm.wait_for_leg("Mira", BENT[-1])
    if tab == "stalled":
        table.player.js("() => letGo()")
    play.at_rest(play.ready(table))
    assert (table.gm.position("Mira"), booked(table)["covered"], notices(table)) == (
        BENT[-1],
        {"run": 30},
        [],
    )


@pytest.mark.parametrize(("version", "walker"), [(13, "player"), (14, "gm")])
def test_a_ruling_on_a_token_that_is_still_walking_has_the_last_word(open_table, version, walker):
    table = play.fight(open_table, version=version)
    name, row = ("Mira", 2) if walker == "player" else ("Guard", 6)
    stairs = [(2 + 3 * ((step + 2) // 2), row + 3 * ((step + 1) // 2)) for step in range(9)]
    table.clients[walker].drag(name, *stairs)
    [prompt] = table.wait(lambda: table.state()["prompts"])
    # With no animation, the next leg leaves as soon as one is answered.
    table.page.evaluate("() => { practice.server.latency = 150; }")
    table.ask("override", action="pass", prompt=prompt["id"])
    table.wait(lambda: table.gm.position(name) != (2, row))
    table.ask("override", action="take_back", token=table.uuid(name))
    play.at_rest(table)
    play.lands(table, (2, row), name)
    assert (booked(table, name)["covered"], notices(table)) == ({}, [])


def test_a_token_that_the_gm_locks_under_its_roll_stays_and_both_are_told(open_table):
    table = play.fight(open_table)
    table.player.drag("Mira", (27, 2))
    play.open_card(table.player).wait_for()
    table.gm.token("Mira", "void await token.update({ locked: true })")
    play.type_total(table.player, 10)
    for client in table.gm, table.player:
        play.told(client, "Mira cannot move, because its token is locked.")
    play.lands(table, (2, 2))
    assert booked(table)["covered"] == {}


def test_a_token_that_cannot_take_its_first_step_covers_nothing(open_table):
    table = play.fight(open_table, walls=[{"c": (3, 0, 3, 5), "door": 1, "ds": 1}])
    table.player.drag("Mira", (27, 2))
    [prompt] = table.wait(lambda: table.state()["prompts"])
    table.gm.js("async () => void await canvas.scene.walls.contents[0].update({ ds: 0 })")
    table.ask("override", action="pass", prompt=prompt["id"])
    play.told(table.player, "Mira")
    play.lands(table, (2, 2))
    play.wait_for_covered(table, {})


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
