"""What docs/reference/macros.md promises."""

from playwright.sync_api import expect

from tests.browser.play import API, booked, caught_up, fight, lands, ready, wait_for_round

LISTEN = """() => {
    window.heard = [];
    Hooks.on("foulee.prompt", ({ name, difficulty }) => void heard.push([name, difficulty]));
    Hooks.on("foulee.settled", ({ outcome, total }) => void heard.push([outcome, total]));
    Hooks.on("foulee.disconnected", () => void heard.push("away"));
}"""


def refusal(client, call):
    return client.js(f"() => {API}.{call}.catch(({{code}}) => code)")


def test_a_macro_runs_a_chase_from_start_to_end(open_table):
    table = ready(open_table(combat=None))
    clock = table.gm.token("Mira", f"{API}.startChase([token.object], 'Rooftops')")
    table.gm.js(f"() => {API}.configure({{acceleration: 'doubling'}})")
    table.gm.js(f"() => {API}.nextRound()")
    wait_for_round(table, 2)
    state = table.state()
    assert (state["clocks"][clock]["name"], state["clocks"][clock]["tokens"]) == (
        "Rooftops",
        [table.uuid("Mira")],
    )
    assert state["settings"]["acceleration"] == "doubling"
    assert refusal(table.player, "nextRound()") == refusal(table.player, "openConsole()") == "forbidden"

    table.gm.js(f"(clock) => {API}.endChase(clock)", clock)
    assert table.state()["clocks"] == {}
    assert refusal(table.gm, "nextRound()") == "unknown_clock"


def test_a_macro_reads_and_rolls_its_own_token_and_hears_of_it(open_table):
    table = fight(open_table)
    player = table.player
    player.js(LISTEN)
    assert player.token("Guard", f"{API}.token(token)") is None
    assert player.token("Mira", f"{API}.prompt(token)") is None
    table.gm.drag("Guard", (22, 6))
    player.drag("Mira", (22, 2))
    table.wait(lambda: player.token("Mira", f"{API}.prompt(token.uuid)?.metres"), 20)
    player.token("Mira", f"{API}.roll(token, 9)")
    lands(table, (22, 2))
    assert player.token("Mira", f"{API}.token(token).covered") == {"run": 20}

    table.gm.close()
    player.wait("() => window.heard", [["Mira", 5], ["passed", 9], "away"])
    assert refusal(player, "request('pin', {})") == "offline"


def test_a_macro_can_move_a_token_uncounted(open_table):
    table = fight(open_table)
    assert table.gm.token("Guard", "token.move({x: 6200}, {foulee: true})")
    caught_up(table)
    assert table.gm.position("Guard") == (62, 6)
    assert booked(table, "Guard")["covered"] == {}


def test_the_console_opens_in_foundry_and_steps_the_tracker(open_table):
    table = fight(open_table)
    table.gm.locator("[data-tool=foulee-console]").click()
    expect(table.player.locator("[data-tool=foulee-console]")).to_have_count(0)
    table.gm.locator("#foulee-console").get_by_role("button", name="Next round").click()
    table.player.wait("() => game.combat.round", 2)
    wait_for_round(table, 2)
