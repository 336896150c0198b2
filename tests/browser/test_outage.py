"""Play goes on, and nothing is lost or counted twice, whoever goes away."""

import pytest
from playwright.sync_api import expect

from tests.browser.play import (
    API,
    GUARD,
    MIRA,
    booked,
    caught_up,
    click,
    fight,
    lands,
    last_card,
    next_round,
    notices,
    open_card,
    ready,
    told,
    type_total,
    wait_for_covered,
    wait_for_difficulties,
    wait_for_round,
)
from tests.browser.proxy import Proxy
from tests.browser.test_whereabouts import held_rings

AWAY = f"() => !{API}.isConnected()"
COUNT_MOVES = "() => { window.moves = 0; Hooks.on('moveToken', () => void window.moves++); }"


@pytest.fixture
def proxy(demo):
    with Proxy(demo) as running:
        yield running


def test_a_new_player_in_a_fresh_browser_needs_no_setting_and_no_bridge_of_their_own(open_table):
    table = fight(open_table, clients=["gm"])
    sockets = []
    table.page.on("websocket", lambda socket: sockets.append(socket.url))
    player = table.open_client("player")
    ready(table)
    player.drag("Mira", (17, 2))
    expect(open_card(player)).to_contain_text("difficulty 5")
    assert player.js("() => game.settings.get('foulee', 'secrets')") == {}
    assert sockets == []


def test_after_twenty_minutes_away_the_bridge_is_found_again_and_told(open_table, private_bridge):
    table = fight(open_table, bridge=private_bridge)
    table.player.drag("Mira", (14, 2))
    type_total(table.player, 5)
    lands(table, (14, 2))
    table.page.clock.install()
    private_bridge.kill()
    table.player.wait(AWAY)
    for _ in range(20):
        table.page.clock.fast_forward(60_000)
    told(table.gm, "cannot reach its bridge")

    table.player.drag("Mira", (19, 2))
    table.player.drag("Mira", (24, 2))
    assert table.player.position("Mira") == (24, 2)
    assert len(told(table.player, "cannot reach")) == 1

    private_bridge.start()
    wait_for_covered(table, {"run": 22})
    expect(table.gm.locator("#foulee-panel")).to_contain_text(
        "Mira moved 10 m unchecked while Foulée was out of reach."
    )
    told(table.player, "Foulée is back")


def test_drags_made_meanwhile_land_in_their_own_rounds_even_after_reloads(open_table, proxy):
    table = fight(open_table, address=proxy.address)
    with proxy.away():
        table.player.wait(AWAY)
        for column, metres in [(14, 3), (39, 5)]:
            table.player.drag("Mira", (column, 2))
            table.gm.drag("Guard", (table.gm.position("Guard")[0] + metres, 6))
            table.next_round()
        table.player.reload()
        table.gm.reload()
        table.player.drag("Mira", (45, 2))
        table.player.drag("Mira", (50, 2))
        table.player.press("Control+z")
        table.settle()
    ready(table)
    wait_for_round(table, 3)
    [clock] = table.state()["clocks"]
    gone = table.ask("chart", clock=clock)["tokens"]
    assert [gone[table.uuid("Mira")], gone[table.uuid("Guard")]] == [[12, 37, 43], [3, 8, 8]]
    assert booked(table)["pace"]["run"] == 25


def test_what_a_player_dragged_before_leaving_counts_once_whether_or_not_the_gm_saw_it(open_table, proxy):
    table = fight(open_table, address=proxy.address)

    def drag_meanwhile_and_leave(place, *, is_seen):
        with proxy.away():
            table.player.wait(AWAY)
            assert held_rings(table.player) == held_rings(table.gm) == []
            if not is_seen:
                table.gm.close()
            table.player.drag("Mira", place)
            table.player.close()
            table.gm.reload() if is_seen else table.open_client("gm")
        ready(table)
        assert any("its player has left" in each for each in table.gm.notifications()) != is_seen

    def come_back():
        table.open_client("player")
        caught_up(ready(table))

    table.player.drag("Mira", (20, 2))
    wait_for_difficulties(table, 5)
    drag_meanwhile_and_leave((2, 18), is_seen=True)
    wait_for_covered(table, {"run": 16})
    assert table.state()["prompts"] == []
    table.ask("override", action="restart", token=table.uuid("Mira"))
    lands(table, (2, 2))
    come_back()
    assert booked(table)["covered"] == {}

    table.player.drag("Mira", (20, 2))
    wait_for_difficulties(table, 5)
    drag_meanwhile_and_leave((18, 2), is_seen=False)
    told(table.gm, "Mira was moved while you were away")
    table.wait(lambda: table.state()["prompts"], [])
    come_back()
    wait_for_covered(table, {"run": 16})
    lands(table, (18, 2))


def test_a_held_miss_is_not_run_again_after_its_player_dragged_it_meanwhile(open_table, proxy):
    table = fight(open_table, address=proxy.address)
    table.player.drag("Mira", (22, 2))
    type_total(table.player, 4)
    expect(open_card(table.player).locator("button[name=settle]")).to_be_visible()
    with proxy.away():
        table.player.wait(AWAY)
        table.player.drag("Mira", (12, 2))
    lands(ready(table), (12, 2))
    assert (booked(table)["covered"], table.state()["prompts"]) == ({"run": 10}, [])


STAIRS = """async (name) => {
    const [combatant] = game.combats.contents[0].combatants.contents;
    const [old, scene] = [combatant.token, game.scenes.getName(name)];
    const [token] = await scene.createEmbeddedDocuments("Token", [{ ...old.toObject(), _id: undefined }]);
    await combatant.update({ tokenId: token.id, sceneId: scene.id });
    await old.delete();
}"""


def chart_of(table, name="Mira"):
    [clock] = table.state()["clocks"]
    return table.ask("chart", clock=clock)["tokens"][table.uuid(name)]


@pytest.mark.parametrize(("version", "leaves"), [(13, False), (14, True)])
def test_stairs_taken_meanwhile_lose_no_drag(open_table, proxy, version, leaves):
    table = fight(open_table, address=proxy.address, version=version)
    player = table.player
    player.drag("Mira", (4, 2))
    wait_for_covered(table, {"run": 2})
    with proxy.away():
        player.wait(AWAY)
        player.drag("Mira", (7, 2))
        player.drag("Mira", (7, 9))
        player.press("Control+z")
        table.next_round()
        for scene, column in (("Elsewhere", 11), ("Chase", 16)):
            player.token("Mira", f"token.move({{x: {column}00}})")
            table.gm.js(STAIRS, scene)
            table.settle()
        player.drag("Mira", (22, 2))
        if leaves:
            player.close()
            table.gm.reload()
    ready(table)
    table.wait(lambda: chart_of(table), [5, 20])
    assert notices(table) == [("unchecked", {"metres": 18, "cause": "outage"})]


def test_what_is_undone_or_rewound_after_its_round_leaves_the_chart(open_table, proxy):
    table = fight(open_table, address=proxy.address, quirks={"undoRevertsWholeDrag": False})
    table.player.drag("Mira", (6, 2), (6, 5))
    wait_for_covered(table, {"run": 7})
    next_round(table)
    for place, chart in (((6, 2), [4, 4]), ((2, 2), [0, 0])):
        table.player.press("Control+z")
        lands(table, place)
        assert (chart_of(table), booked(table)["pace"].get("run", 0)) == (chart, chart[0])

    with proxy.away():
        table.player.wait(AWAY)
        table.next_round()
        table.player.drag("Mira", (14, 2))
        table.gm.track("previousRound")
    ready(table)
    table.gm.locator("#foulee-panel .fc-astray button").click()
    lands(table, (2, 2))
    assert (chart_of(table), notices(table)) == ([0, 0], [])


def test_a_chase_without_a_tracker_is_remembered_through_a_reload_with_the_gm_away(open_table):
    table = ready(open_table(combat=None))
    table.gm.js(f"() => {API}.startChase()")
    caught_up(table)
    table.gm.close()
    table.player.reload()
    table.player.drag("Mira", (32, 2))
    assert table.player.position("Mira") == (32, 2)
    table.open_client("gm")
    wait_for_covered(table, {"run": 30})


def test_a_combat_that_ended_meanwhile_ends_its_clock(open_table, proxy):
    table = fight(open_table, address=proxy.address)
    table.player.drag("Mira", (22, 2))
    expect(open_card(table.player)).to_be_visible()
    with proxy.away():
        table.gm.wait(AWAY)
        table.gm.js("() => game.combat.delete().then(() => {})")
    table.wait(lambda: table.state()["clocks"], {})
    expect(table.player.cards).to_have_count(0)


def test_a_free_move_does_not_wait_for_the_bridge(open_table, proxy):
    table = fight(open_table, address=proxy.address)
    with proxy.delaying("replies"):
        table.player.drag("Mira", (8, 2))
        table.player.drag("Mira", (12, 2))
        assert table.player.position("Mira") == (12, 2)
        table.wait(lambda: sum("leg" in request for request in proxy.sent("seen")), 2)
        assert proxy.sent("move") == []
        # Though the bridge has acknowledged none of them, those metres leave nothing free.
        table.player.drag("Mira", (13, 2))
        table.wait(lambda: proxy.sent("move"))


@pytest.mark.parametrize("way", ["requests", "replies"])
@pytest.mark.parametrize("column", [27, 9])
def test_a_late_verdict_neither_moves_a_token_twice_nor_leaves_a_prompt(open_table, proxy, way, column):
    table = fight(open_table, address=proxy.address, patience=2)
    table.player.drag("Mira", (42, 2))
    expect(open_card(table.player)).to_be_visible()
    table.gm.js(COUNT_MOVES)
    with proxy.delaying(way):
        table.player.drag("Mira", (column, 2))
        table.player.wait_for_position("Mira", (column, 2))
        table.player.drag("Mira", (column, 5))
        assert table.player.position("Mira") == (column, 5)
    wait_for_covered(table, {"run": column + 1})
    lands(table, (column, 5))
    expect(table.player.cards).to_have_count(0)
    assert table.state()["prompts"] == []
    assert table.gm.js("() => window.moves") == 2
    assert len(told(table.player, "cannot reach")) == 1


def test_nobody_sees_dice_before_the_bridge_has_them(open_table, proxy):
    table = fight(open_table, address=proxy.address)
    table.player.drag("Mira", (22, 2))
    table.queue_dice(5, 5, 5, 5)
    expect(open_card(table.player)).to_be_visible()
    # The relay's report of the card must be through, or the proxy would hold the throw behind it unread.
    table.wait(lambda: proxy.sent("done"))
    caught_up(table)
    has_dice = "() => game.messages.some((message) => message.isRoll)"
    with proxy.delaying("requests"):
        click(table.player, "roll")
        table.wait(lambda: proxy.sent("throw"))
        table.settle()
        assert not table.player.js(has_dice)
        expect(table.player.locator(".foulee-die")).to_have_count(0)
    table.player.wait(has_dice)
    expect(table.player.cards).to_have_count(1)


def test_a_chase_survives_a_line_that_drops_delays_and_cuts(open_table, proxy):
    table = ready(open_table(address=proxy.address))
    player = table.player
    proxy.drop_next("seen", "replies")
    player.drag("Mira", (10, 2))
    table.wait(lambda: sum("leg" in request for request in proxy.sent("seen")) > 1)
    ready(table)
    player.drag("Mira", (22, 2))
    expect(open_card(player)).to_contain_text("20 m, two Moves")

    proxy.drop_next("throw", "replies")
    table.queue_dice(3, 3, 3, 3)
    click(player, "roll")
    lands(table, (22, 2))
    expect(last_card(player)).to_contain_text("Passed (12 against difficulty 5)")

    proxy.drop_next("round", "requests")
    next_round(table)
    ready(table)
    player.drag("Mira", (72, 2))
    expect(open_card(player)).to_contain_text("40 m, four Moves")
    proxy.drop_next("seen", "requests")
    with proxy.delaying("replies"):
        type_total(player, 15)
        table.wait(lambda: proxy.sent("roll"))
    lands(table, (62, 2))

    assert (booked(table)["pace"]["run"], booked(table)["covered"]) == (20, {"run": 40})
    assert notices(table) == []
    expect(player.locator(".foulee-card")).to_have_count(2)


@pytest.mark.parametrize("quirks", [{}, {"activeGmIsFirst": False, "timersThrottled": True}])
def test_another_paired_tab_takes_over_with_one_prompt_booked_once(open_table, quirks):
    table = fight(open_table, MIRA, GUARD, quirks=quirks)
    table.open_client("tab", user="gm", browser="gm")
    table.open_client("gm2")
    ready(table)
    table.player.drag("Mira", (17, 2))
    wait_for_difficulties(table, 5)
    expect(open_card(table.player)).to_be_visible()

    table.gm.close()
    table.player.wait(
        f"() => {API}.request('cancel', {{prompt: 'none'}}).catch(({{code}}) => code)", "unknown_prompt"
    )
    ready(table)
    type_total(table.player, 5)
    lands(table, (17, 2))
    assert booked(table)["covered"] == {"run": 15}
    expect(table.player.cards).to_have_count(1)
    assert [entry["code"] for entry in table.ask("log", token=table.uuid("Mira"))["entries"]] == [
        "roll",
        "move",
    ]


def free_chase(open_table, proxy, *tokens):
    table = ready(open_table(tokens=list(tokens or (MIRA, GUARD)), combat=None, address=proxy.address))
    clock = table.gm.js(f"() => {API}.startChase()")
    wait_for_round(table, 1)
    return table, clock


def test_a_round_turned_meanwhile_is_not_turned_again_after_going_back(open_table, proxy):
    table, clock = free_chase(open_table, proxy, MIRA | {"at": (60, 6)}, GUARD)
    panel = table.gm.locator("#foulee-panel")
    table.queue_dice(*[4] * 20)
    table.ask("override", action="set_running", clock=clock)
    with proxy.away():
        table.gm.wait(AWAY)
        panel.get_by_role("button", name="Next round").click()
        told(table.gm, "round 2")
    wait_for_round(ready(table), 2)
    lands(table, (22, 6), "Guard")
    panel.get_by_role("button", name="Back").click()
    panel.get_by_role("button", name="Go back").click()
    wait_for_round(table, 1)
    table.player.drag("Mira", (63, 6))
    lands(table, (63, 6))
    assert table.state()["clocks"][clock]["round"] == 1


def test_stairs_taken_meanwhile_lose_no_drag_of_a_chase_without_a_tracker(open_table, proxy):
    table, _ = free_chase(open_table, proxy)
    stairs = """(async (scene) => {
        await scene.createEmbeddedDocuments("Token", [token.toObject()]);
        await token.delete();
    })(game.scenes.getName("Elsewhere"))"""
    with proxy.away():
        table.player.wait(AWAY)
        table.player.drag("Mira", (5, 2))
        table.gm.token("Mira", stairs)
        table.player.js("async () => void await game.scenes.getName('Elsewhere').view()")
        table.player.drag("Mira", (9, 2))
    caught_up(ready(table))
    assert chart_of(table) == [7]
