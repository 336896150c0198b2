"""Points, automatic rolls and declarations on the card, where Foundry has a part in them."""

from playwright.sync_api import expect

from tests.browser.builtin import export
from tests.browser.play import (
    API,
    GUARD,
    MIRA,
    booked,
    caught_up,
    click,
    configure,
    fight,
    lands,
    last_card,
    next_round,
    open_card,
    ready,
    told,
    type_total,
    wait_for_covered,
    wait_for_round,
)
from tests.browser.proxy import Proxy

POINTS = "token.actor.system.characterpoints.value"


def test_a_point_is_paid_once_through_a_reload_and_comes_back_with_its_roll(open_table, demo):
    with Proxy(demo) as proxy:
        table = fight(open_table, address=proxy.address)
        player = table.player
        player.drag("Mira", (42, 2))
        open_card(player).locator("summary").click()
        click(player, "points-more")
        expect(open_card(player)).to_contain_text("Roll 4D + 1 CP")
        table.queue_dice(4, 4, 4, 4, 4)
        with proxy.delaying("replies"):
            click(player, "roll")
            table.wait(lambda: booked(table)["rolls"])
            table.gm.reload()
        lands(ready(table), (42, 2))
        table.wait(lambda: player.token("Mira", POINTS), 4)

        # The report of the refund is lost, so that its order is given twice.
        with proxy.delaying("requests"):
            table.ask("override", action="restart", token=table.uuid("Mira"))
            table.wait(lambda: player.token("Mira", POINTS), 5)
            table.gm.reload()
        lands(ready(table), (2, 2))
        expect(last_card(player)).to_contain_text("This roll was taken back.")
        assert player.token("Mira", POINTS) == 5


#: Clicks the new button, wherever it has come to be, once the card shows a total. No time passes meanwhile.
SECOND_CLICK = """(total) => {
    const now = performance.now();
    performance.now = () => now;
    const look = setInterval(() => {
        const boost = document.querySelector("[name=boost]");
        if (!boost?.closest(".foulee-card").textContent.includes(`→ ${total}`)) return;
        clearInterval(look);
        boost.click();
        delete performance.now;
    }, 5);
}"""


def double_click(player, button, total=""):
    player.js(SECOND_CLICK, total)
    click(player, button)
    player.wait("() => !Object.hasOwn(performance, 'now')")


def test_a_double_click_on_a_typed_miss_or_on_a_point_spends_nothing_more(open_table):
    table = fight(open_table)
    player = table.player
    player.drag("Mira", (42, 2))
    table.queue_dice(2, 2)
    open_card(player).locator("[name=total]").fill("8")
    double_click(player, "total-ok", 8)
    double_click(player, "boost", 10)
    click(player, "settle")
    lands(table, (12, 2))
    table.wait(lambda: player.token("Mira", POINTS), 4)
    assert booked(table)["rolls"][0]["total"] == 10


def test_a_card_tells_of_a_double_click_a_ruling_and_a_withdrawal_truly(open_table):
    table = fight(open_table)
    player = table.player
    player.drag("Mira", (42, 2))
    table.queue_dice(2, 2, 2, 2)
    double_click(player, "roll")
    click(player, "settle")
    lands(table, (12, 2))
    assert (booked(table)["rolls"][0]["total"], player.token("Mira", POINTS)) == (8, 5)

    table.ask(
        "override", action="amend", token=table.uuid("Mira"), roll=booked(table)["rolls"][0]["id"], to="pass"
    )
    expect(last_card(player)).to_contain_text("Passed (the GM’s ruling, at difficulty 15)")
    expect(last_card(player)).not_to_contain_text("→")
    lands(table, (42, 2))

    next_round(table)
    player.drag("Mira", (22, 2))
    open_card(player).locator("[name=total]").fill("1")
    table.ask("override", action="set_modifier", token=table.uuid("Mira"), value=2)
    expect(open_card(player)).to_contain_text("difficulty 7")
    expect(open_card(player).locator("[name=total]")).to_have_value("1")
    next_round(table)
    told(player, "Mira’s roll is withdrawn: the round ended.")

    earlier = export(table.ask)
    player.drag("Mira", (22, 2))
    expect(open_card(player)).to_have_count(1)
    table.ask("import", part=0, text=earlier, last=True)
    expect(open_card(player)).to_have_count(0)


def test_the_gms_squad_rolls_by_itself_and_a_players_shares_one_message(open_table):
    dog, scout = MIRA | {"name": "Dog", "at": (2, 3)}, GUARD | {"name": "Scout", "at": (2, 7)}
    table = fight(open_table, MIRA, dog, GUARD, scout)
    configure(table, auto_roll=True)
    table.queue_dice(5, 5, 5, 5, 2, 2, 2, 2)
    table.gm.select("Guard", "Scout")
    table.gm.drag("Guard", (32, 6))
    lands(table, (32, 6), "Guard")
    lands(table, (12, 7), "Scout")
    expect(table.gm.cards).to_have_count(0)

    table.player.select("Mira", "Dog")
    table.player.drag("Mira", (22, 2))
    table.queue_dice(*[3] * 4, *[4] * 4)
    for name, row in [("Mira", 2), ("Dog", 3)]:
        open_card(table.player, name).locator("[name=roll]").click()
        lands(table, (22, row), name)
    table.player.wait("() => game.messages.map(({ rolls }) => rolls.map(({ total }) => total))", [[12], [16]])


def test_a_pilot_declares_on_the_card_of_a_vehicle_that_is_not_theirs(open_table):
    speeder = GUARD | {"name": "Speeder", "flags": {"foulee": {"sheet": {"kind": "vehicle", "move": 10}}}}
    table = fight(
        open_table, MIRA | {"actor": {"flags": {"foulee": {"sheet": {"dice_drive": "5D"}}}}}, speeder
    )
    [levels] = (each for each in table.state()["catalogue"]["tables"] if each["name"] == "d6_levels")
    rows = [row | {"difficulty": 11} if row["level"] == "all_out" else row for row in levels["book"]]
    configure(table, d6_levels=rows)
    table.ask("ride", token=table.uuid("Mira"), on=table.uuid("Speeder"), pilot=True)
    table.gm.drag("Speeder", (32, 6))
    card = open_card(table.player, "Speeder")
    expect(card.locator(".foulee-house")).to_contain_text("11 (house rule)")
    card.locator("summary").click()
    click(table.player, "stunts-debris")
    expect(card).to_contain_text("difficulty 14")
    click(table.player, "actions-more")
    expect(card.locator("[name=roll]")).to_contain_text("Roll 4D")
    type_total(table.player, 13)
    click(table.player, "boost")
    lands(table, (32, 6), "Speeder")
    table.wait(lambda: table.player.token("Mira", POINTS), 4)


def test_a_refused_pin_is_put_back_and_a_released_card_still_reads(open_table):
    table = fight(open_table)
    old = {"content": "<p>Passed (9 against difficulty 5)</p>", "flags": {"foulee": {"card": "{}"}}}
    table.gm.js("async (old) => void await ChatMessage.create(old)", old)
    expect(table.player.locator(".message-content").last).to_have_text("Passed (9 against difficulty 5)")

    configure(table, ruleset="rinkanou", by_segments=False)
    table.player.open_hud("Mira").locator("[name=foulee-pins]").click()
    table.gm.close()
    table.player.wait(f"() => !{API}.isConnected()")
    gait = table.player.locator("[id^=foulee-pins] [name=gait]")
    gait.select_option("walk")
    expect(gait).to_have_value("")


def test_all_that_is_known_of_a_creature_follows_it_up_the_stairs(open_table):
    table = fight(open_table)
    table.player.drag("Mira", (10, 2))
    wait_for_covered(table, {"run": 8})
    stairs = """async () => {
        const [combatant] = game.combat.combatants.filter(({ token }) => token.name === "Mira");
        const [old, scene] = [combatant.token, game.scenes.getName("Elsewhere")];
        const [{ id }] = await scene.createEmbeddedDocuments("Token", [old.toObject()]);
        await combatant.update({ tokenId: id, sceneId: scene.id });
        await old.delete();
    }"""
    table.gm.js(stairs)
    table.player.js("async () => void await game.scenes.getName('Elsewhere').view()")
    caught_up(table)
    table.player.drag("Mira", (18, 2))
    expect(open_card(table.player)).to_contain_text("16 m, two Moves: difficulty 5")


def test_a_chases_round_can_be_turned_while_the_bridge_is_away(open_table, demo):
    with Proxy(demo) as proxy:
        table = ready(open_table(combat=None, address=proxy.address))
        clock = table.gm.js(f"() => {API}.startChase()")
        wait_for_round(table, 1)
        with proxy.away():
            table.player.wait(f"() => !{API}.isConnected()")
            table.player.drag("Mira", (20, 2))
            table.gm.locator("[data-tool=foulee-chase]").click()
            table.settle()
            table.player.reload()
            table.player.drag("Mira", (45, 2))
            table.gm.locator("#foulee-panel").get_by_role("button", name="Next round").click()
            told(table.gm, "Chase: round 3. Foulée counts it once it is back.")
            expect(table.gm.locator("#foulee-panel h2")).to_have_text("Round 3")
            table.player.drag("Mira", (65, 2))
        wait_for_round(ready(table), 3)
        assert table.ask("chart", clock=clock)["tokens"][table.uuid("Mira")] == [18, 43, 63]
        table.gm.wait("() => game.settings.get('foulee', 'turned')", {})


def test_the_panel_shows_the_trackers_round_and_the_strip_is_stale_while_the_bridge_is_away(open_table, demo):
    with Proxy(demo) as proxy:
        table = ready(open_table(address=proxy.address))
        panel = table.gm.locator("#foulee-panel")
        expect(panel.locator("h2")).to_have_text("Round 1")
        with proxy.away():
            table.gm.wait(f"() => !{API}.isConnected()")
            panel.get_by_role("button", name="Next round").click()
            expect(panel.locator("h2")).to_have_text("Round 2")
            panel.get_by_role("button", name="Back").click()
            expect(panel.locator(".fc-confirm")).to_contain_text("The moves and rolls of round 2")
            table.next_round()
            expect(panel.locator(".fc-confirm")).to_have_count(0)
            headline = table.player.locator("#foulee-strip [role=status]")
            expect(headline).to_have_text("Out of date, until Foulée is back")
        wait_for_round(ready(table), 3)
        expect(headline).to_contain_text("Guard is 4 m")
