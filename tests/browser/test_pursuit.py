"""Chases that run themselves, on a map and without one."""

import json
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from foulee_bridge.table.survey import MOST_WALLS
from tests.browser.play import API, caught_up, notices, open_card, ready, told, wait_for_round
from tests.browser.windows import complaint

HEROES = {"Mira": "player", "Bram": "player", "Ysolde": "player2", "Kael": "player2"}
GUARDS = [f"Guard {number}" for number in range(1, 7)]
# Every press of a button or key counts, and a drag is one press.
COUNT_ACTIONS = """() => {
    window.actions = 0;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => actions++, true);
}"""


RUN_RIGHT = """practice.holdDrag([token.object], [
    { right: argument * 100, down: 0, up: 0, action: null, snapped: true },
])()"""


UPSTAIRS = """(async (scene) => {
    const wall = { c: [700, 0, 700, 500], move: 20, door: 0, ds: 0, dir: 0 };
    await scene.createEmbeddedDocuments("Wall", [wall]);
    const [made] = await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), x: 500 }]);
    await token.combatant.update({ tokenId: made.id, sceneId: scene.id });
    await token.delete();
})(game.scenes.getName("Elsewhere"))"""


def press(client, label):
    client.locator("#foulee-panel").get_by_role("button", name=label, exact=True).click()


def at_rest(table, number):
    wait_for_round(table, number)
    table.wait(lambda: not any(token["goal"] for token in table.state()["tokens"].values()))
    caught_up(table)


@pytest.mark.parametrize("wait_ms", [0, 40, 120])
def test_a_second_click_before_the_panel_is_redrawn_turns_no_second_round_of_the_tracker(open_table, wait_ms):
    tokens = [{"name": "Mira", "at": (90, 2), "owner": "player"}, {"name": "Guard", "at": (1, 2)}]
    table = ready(open_table(tokens=tokens, size=(100, 10)))
    table.queue_dice(*[5] * 40)
    press(table.gm, "No ceremony")
    press(table.gm, "Pursuers run by themselves")
    caught_up(table)
    twice = """async (button, ms) => {
        const click = button.onclick;
        await click();
        await new Promise((resolve) => setTimeout(resolve, ms));
        await click();
    }"""
    table.gm.locator("#foulee-panel").get_by_role("button", name="Next round").evaluate(twice, wait_ms)
    at_rest(table, 2)
    assert table.gm.js("() => game.combat.round") == 2
    assert table.gm.token("Guard", "token.x") > 100
    assert not notices(table)


def test_ten_tokens_chase_for_five_rounds_in_few_actions_and_messages(open_table):
    heroes = [
        {"name": name, "at": (14, 3 + 2 * row), "owner": owner}
        for row, (name, owner) in enumerate(HEROES.items())
    ]
    guards = [{"name": name, "at": (3 - index // 3, 4 + index % 3)} for index, name in enumerate(GUARDS)]
    table = ready(
        open_table(
            tokens=[*heroes, *guards], clients=["gm", "player", "player2"], combat=None, size=(200, 14)
        )
    )
    table.queue_dice(*[5] * 400)
    gm = table.gm
    gm.js(COUNT_ACTIONS)

    gm.locator("[data-tool=foulee-chase]").click()
    gm.locator("#foulee-start [type=submit]").click()
    press(gm, "No ceremony")
    column = 14
    for number, metres in enumerate((20, 30, 30, 30, 30), 1):
        column += metres
        for hero in heroes:
            client, place = table.clients[hero["owner"]], (column, hero["at"][1])
            client.token(hero["name"], RUN_RIGHT, metres)
            if metres > 20:
                open_card(client, hero["name"]).locator("button[name=roll]").click()
            client.wait_for_position(hero["name"], place)
        press(gm, "Next round")
        at_rest(table, number + 1)
        places = [gm.position(name) for name in (*HEROES, *GUARDS)]
        assert len(set(places)) == 10
        assert all(column - 20 < x <= column + 1 for x, _ in places[4:])
    expect(table.player.locator("#foulee-strip li")).to_have_count(10)
    expect(table.player.locator("#foulee-strip [role=status]")).to_contain_text("has caught Mira!")
    headline = table.player.locator("#foulee-strip [role=status]").inner_text()
    expect(gm.locator("#foulee-panel")).to_contain_text(headline.replace("!", "."))
    press(gm, "End")
    gm.locator("#foulee-panel .fc-confirm button").first.click()
    table.wait(lambda: table.state()["clocks"], {})

    assert gm.js("() => actions") <= 10
    assert gm.js("() => game.messages.size") <= 22
    expect(table.player.locator("#foulee-strip")).to_have_count(0)


def test_pursuers_go_round_a_wall_and_open_a_door_that_undo_shuts_and_the_strip_keeps_a_secret(open_table):
    tokens = [
        {"name": "Mira", "at": (6, 2), "owner": "player"},
        {"name": "Guard", "at": (3, 2)},
        {"name": "Sentry", "at": (0, 2), "hidden": True},
        {"name": "Cart", "at": (12, 7), "fights": False},
    ]
    walls = [(0, 4, 11, 4), {"c": (8, 4, 8, 40), "door": 1, "ds": 1}]
    table = ready(open_table(version=13, tokens=tokens, walls=walls))
    gm, strip = table.gm, table.player.locator("#foulee-strip")
    table.queue_dice(*[5] * 60)
    press(gm, "Pursuers run by themselves")
    table.player.drag("Mira", (12, 2), (12, 8), (4, 8))
    open_card(table.player).locator("button[name=roll]").click()
    table.player.wait_for_position("Mira", (4, 8))
    expect(strip).to_contain_text("Guard is 16 m behind Mira")
    gm.js("() => canvas.scene.walls.contents[1].update({ds: 2})")
    expect(gm.locator("#foulee-panel")).to_contain_text("No way: a door is locked or secret")
    gm.js("() => canvas.scene.walls.contents[1].update({ds: 0})")
    door = "() => canvas.scene.walls.contents[1].ds"

    table.next_round()
    at_rest(table, 2)
    assert (gm.position("Guard"), gm.js(door)) == ((5, 7), 1)
    expect(strip.locator("li")).to_have_count(2)
    expect(strip).to_contain_text("Guard has caught Mira")
    expect(gm.locator("#foulee-panel")).to_contain_text("Opening doors took 5 m of its move")
    heard = json.dumps(table.player.received("socket"))
    assert "Sentry" not in heard
    assert table.uuid("Sentry").split(".")[-1] not in heard

    press(gm, "Options")
    press(gm, "Undo their run")
    press(gm, "Undo it")
    gm.wait_for_position("Guard", (3, 2))
    at_rest(table, 1)
    assert [gm.position(name) for name in ("Mira", "Sentry")] == [(4, 8), (0, 2)]
    gm.wait(door, 0)
    foot = gm.locator("#foulee-panel .fc-message")
    expect(foot).to_contain_text("The GM undid the pursuers’ run.")
    press(gm, "Next round")
    at_rest(table, 2)
    assert "undid" not in foot.inner_text()

    press(gm, "Go on without the map")
    standings = table.ask("standings", clock=next(iter(table.state()["clocks"])))["tokens"]
    table.ask(
        "override",
        action="set_position",
        token=table.uuid("Guard"),
        metres=standings[table.uuid("Mira")]["position"] - 10,
    )
    press(gm, "Go on with the map")
    expect(strip).to_contain_text("Guard is 10 m behind Mira")
    table.wait(lambda: dist(gm.position("Guard"), (4, 8)) > 7)
    table.ask("round", clock="other", round=1, name="Alley", chase=True, tokens=[])
    expect(gm.locator(".fc-chase-title").first).to_contain_text(": Mira")


def test_pursuers_follow_to_another_scene_which_the_gm_is_not_viewing(open_table):
    tokens = [{"name": "Mira", "at": (6, 2), "owner": "player"}, {"name": "Guard", "at": (2, 2)}]
    table = ready(open_table(tokens=tokens, clients=["gm"], engine="builtin"))
    gm = table.gm
    table.queue_dice(*[5] * 20)
    press(gm, "Pursuers run by themselves")
    gm.token("Mira", UPSTAIRS)

    def gap():
        return [
            each["gap"] for chase in table.state()["chases"].values() for each in chase["tokens"].values()
        ]

    table.wait(gap, [None, 4])
    gm.js("() => game.scenes.getName('Elsewhere').tokens.getName('Mira').move({x: 900, action: 'displace'})")
    table.next_round()
    guard = "() => game.combat.combatants.map(({token}) => [token?.parent.name, token?._source.x])"
    gm.wait(guard, [["Elsewhere", 900], ["Elsewhere", 500]])
    at_rest(table, 2)
    table.next_round()
    at_rest(table, 3)
    assert (gap(), gm.js("() => canvas.scene.tokens.size")) == ([None, 1], 0)

    for number in (2, 1):
        press(gm, "Back")
        gm.locator("#foulee-panel .fc-confirm button").first.click()
        at_rest(table, number)
    press(gm, "Options")
    press(gm, "Undo their run")
    gm.wait(guard, [["Elsewhere", 900], [gm.js("() => canvas.scene.name"), 200]])
    table.wait(gap, [None, 11])


@pytest.mark.parametrize("grid", [{"type": 0}, {"type": 2}, {"diagonals": 1, "distance": 5, "units": "ft"}])
def test_runners_catch_up_and_keep_apart_on_any_grid(open_table, grid):
    places = {"Mira": (7, 6), "Guard 1": (2, 2), "Guard 2": (1, 3), "Guard 3": (1, 1)}
    tokens = [{"name": name, "at": at, "owner": HEROES.get(name)} for name, at in places.items()]
    table = ready(open_table(tokens=tokens, grid=grid, clients=["gm"]))
    table.queue_dice(*[5] * 12)
    press(table.gm, "Pursuers run by themselves")
    table.next_round()
    at_rest(table, 2)
    assert "caught" in dict(notices(table))
    centres = [table.gm.token(name, "[token._source.x, token._source.y]") for name in places]
    assert all(dist(a, b) >= 85 for a, b in combinations(centres, 2))
    assert all(dist(centres[0], each) < 450 for each in centres)


def test_a_chase_with_no_map_is_played_to_a_catch_from_the_players_side(open_table):
    tokens = [{"name": "Mira", "at": (2, 2), "owner": "player"}, {"name": "Voleur", "at": (2, 6)}]
    table = ready(open_table(tokens=tokens, combat={"round": 0}, engine="builtin", language="fr"))
    gm, player = table.gm, table.player
    strip, scenes = player.locator("#foulee-strip"), gm.js("() => game.scenes.size")
    gm.locator("[data-tool=foulee-mapless]").click()
    form = gm.locator("#foulee-mapless")
    start, sides = form.get_by_role("button", name="Lancer la poursuite"), form.locator("select[name=side]")
    # Mira and the thief are in the tracker. A thief made from the actor takes his place.
    sides.nth(0).select_option("pursuer")
    start.click()
    assert "un fuyard et un poursuivant" in complaint(form, "search")
    sides.nth(1).select_option("")
    sides.nth(2).select_option("quarry")
    form.get_by_label("Avance (m)").fill("12,5")
    start.click()
    expect(strip).to_contain_text("Mira est à 12,5 m de Voleur")

    def run(metres, shown, *faces):
        pick = strip.locator(f"button[value='{metres}']")
        expect(pick).to_contain_text(shown)
        table.queue_dice(*faces)
        pick.click()
        open_card(player).locator("button[name=roll]").click()
        expect(open_card(player)).to_have_count(0)
        table.queue_dice(2, 2, 2, 2)
        press(gm, "Round suivant")

    run(20, "difficulté 5", 3, 3, 3, 3)
    expect(strip).to_contain_text("Round 2")
    expect(strip).to_contain_text("Mira est à 12,5 m de Voleur")
    run(40, "difficulté 15", 5, 5, 5, 5)
    expect(strip).to_contain_text("Mira a rattrapé Voleur")
    expect(gm.locator("#foulee-panel")).to_contain_text("Mira a rattrapé Voleur.")

    gm.js(f"() => {API}.endChase()")
    expect(strip).to_have_count(0)
    gm.wait("() => game.scenes.size", scenes)

    gm.locator("[data-tool=foulee-mapless]").click()
    expect(sides.nth(2)).to_have_value("quarry")
    for number, side in enumerate(("quarry", "pursuer", "")):
        sides.nth(number).select_option(side)
    start.click()
    expect(strip).to_contain_text("Voleur est à 12,5 m de Mira")
    assert gm.js("() => [game.combat.round, game.scenes.size]") == [1, scenes]


def test_the_gm_names_the_quarry_runs_the_pursuers_and_is_asked_for_a_sheet_off_the_map(open_table):
    places = {"Thief": (12, 2), "Horse": (4, 2), "Rider": (4, 3)}
    tokens = [{"name": name, "at": at} for name, at in places.items()]
    stranger = {"name": "Stranger", "at": (0, 9), "actor": None}
    table = ready(open_table(tokens=[*tokens, stranger], clients=["gm"]))
    gm, panel = table.gm, table.gm.locator("#foulee-panel")
    table.ask("ride", token=table.uuid("Rider"), on=table.uuid("Horse"), pilot=True)
    gm.token("Thief", "void token.object.control()")
    press(gm, "The selected tokens")
    expect(panel.locator(".fc-gaps .fc-name")).to_have_text(["Horse", "Stranger"])

    press(gm, "Pursuers run by themselves")
    press(gm, "Options")
    expect(panel.locator(".fc-roster .fc-name")).to_have_text(["Thief", "Horse", "Stranger"])
    press(gm, "Run now")
    gm.wait_for_position("Horse", (11, 2))
    press(gm, "Undo their run")
    gm.wait_for_position("Horse", (4, 2))

    press(gm, "Go on without the map")
    expect(gm.locator("#foulee-missing label")).to_have_text(["Stranger: Move"])


def test_a_scene_with_too_many_walls_has_gaps_as_soon_as_enough_are_deleted(open_table):
    tokens = [{"name": "Mira", "at": (12, 2), "owner": "player"}, {"name": "Guard", "at": (4, 2)}]
    walls = [(1, 9, 2, 9)] * (MOST_WALLS + 1) + [(8, 0, 8, 7)]
    table = ready(open_table(tokens=tokens, walls=walls, clients=["gm"], record=False))
    gm, [clock] = table.gm, table.state()["clocks"]
    told(gm, "has no gaps")
    for _ in range(2):
        gm.js("() => canvas.scene.walls.contents[0].delete().then(() => {})")
    table.wait(lambda: table.ask("standings", clock=clock)["tokens"][table.uuid("Guard")]["gap"], 11)
    assert len(told(gm, "has no gaps")) == 1
