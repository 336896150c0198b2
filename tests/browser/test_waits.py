"""What does not wait: a token whose card has said where it goes, and the nearest of a crowd."""

from tests.browser import play
from tests.browser.play import API, MIRA, booked, notices

# Keeps the player's requests from the relay, until `letGo()`.
HOLD_BACK = """() => {
    const [emit, held] = [game.socket.emit, []];
    game.socket.emit = (...message) => held.push(message);
    window.letGo = () => {
        game.socket.emit = emit;
        for (const message of held) game.socket.emit(...message);
    };
}"""


def test_a_token_sets_off_before_its_total_is_answered_and_the_gm_has_the_last_word(open_table):
    table = play.fight(
        open_table, MIRA, MIRA | {"name": "Bram", "at": (2, 6), "sheet": {"characterPoints": 0}}
    )
    player = table.player

    def unanswered(name, answer, place):
        play.open_card(player, name).wait_for()
        player.js(HOLD_BACK)
        answer()
        player.wait_for_position(name, place)
        assert booked(table, name)["covered"].get("run", 0) == 0

    def ends(name, place, metres):
        player.js("() => letGo()")
        play.lands(table, place, name)
        play.wait_for_covered(table, {"run": metres}, name)

    player.drag("Mira", (32, 2))
    play.type_total(player, 8)
    player.locator(".foulee-card [name=settle]").wait_for()
    assert player.position("Mira") == (2, 2)
    unanswered("Mira", lambda: play.click(player, "settle"), (12, 2))
    ends("Mira", (12, 2), 10)

    player.drag("Bram", (32, 6))
    table.queue_dice(2, 2, 2, 2)
    unanswered("Bram", lambda: play.click(player, "roll"), (12, 6))
    ends("Bram", (12, 6), 10)
    assert notices(table) == []
    play.next_round(table)

    def overrule(action):
        [prompt] = table.state()["prompts"]
        table.ask("override", action=action, prompt=prompt["id"])
        table.settle()

    player.drag("Bram", (42, 6))
    unanswered("Bram", lambda: play.type_total(player, 8), (22, 6))
    overrule("pass")
    ends("Bram", (42, 6), 30)
    assert notices(table) == []

    player.drag("Mira", (42, 2))
    unanswered("Mira", lambda: play.type_total(player, 10), (42, 2))
    overrule("fail")
    ends("Mira", (22, 2), 10)
    assert notices(table) == []


def test_a_crowd_is_told_to_the_engine_and_runs_with_its_nearest_first(open_table):
    guards = [{"name": f"Guard {row}", "at": (5 if row == 7 else 2, row)} for row in range(22)]
    table = play.ready(open_table(tokens=[MIRA | {"at": (60, 7)}, *guards], size=(70, 25)))
    gm, player = table.gm, table.player
    gm.js("() => game.combat.combatants.contents.at(-1).update({ hidden: true })")
    lurker = gm.js("() => game.combat.combatants.contents.at(-1).token.uuid")
    gm.reload()
    play.ready(table)
    assert len(table.state()["tokens"]) == 23
    seen = (
        "import('/modules/foulee/scripts/link/link.js').then(({ link }) => [...link.mirror.chases.values()])"
    )
    table.wait(lambda: [len(chase["tokens"]) for chase in player.js(seen)], [22])
    assert lurker not in player.js(seen)[0]["tokens"]

    [clock] = table.state()["clocks"]
    table.ask("override", action="set_running", clock=clock)
    table.queue_dice(*[5] * 4 * len(guards))
    player.js("() => { window.movers = []; Hooks.on('moveToken', ({ name }) => void movers.push(name)); }")
    play.next_round(table)
    table.wait(lambda: not any(token["orders"] for token in table.state()["tokens"].values()))
    play.caught_up(table)
    movers = player.js("() => movers")
    assert (movers[0], sorted(movers)) == ("Guard 7", sorted(guard["name"] for guard in guards))
    assert len({gm.position(guard["name"]) for guard in guards}) == len(guards)

    # These two differ only in their second halves.
    mira = table.uuid("Mira")
    for name in ("Mira 😀", "Mira 😎"):
        gm.js("([uuid, name]) => fromUuidSync(uuid).update({ name })", [mira, name])
        gm.wait(f"() => {API}.token('{mira}').name", name)


def test_a_message_that_was_posted_ahead_holds_its_card_or_is_deleted(open_table):
    table = play.fight(open_table)
    gm, player = table.gm, table.player
    gm.js("() => { window.posted = []; Hooks.on('createChatMessage', ({ id }) => void posted.push(id)); }")
    other = gm.js("async () => (await ChatMessage.create({ content: 'Hello' })).id")
    move = """game.modules.get('foulee').api.request('move', {
        token: token.uuid, clock: game.combat.uuid, origin: { x: 200, y: 200, elevation: 0 },
        path: { waypoints: [{ x: 3200, y: 200, elevation: 0 }] }, drag: 'own', ...argument,
    }).then(({ status }) => status, ({ code }) => code)"""

    assert player.token("Mira", move, {"round": 7}) == "stale_round"
    gm.wait("() => [posted.length, game.messages.size]", [2, 1])
    assert player.token("Mira", move, {"round": 1, "message": other}) == "roll"
    play.open_card(player).wait_for()
    play.caught_up(table)
    assert gm.js("() => [posted.length, game.messages.size]") == [3, 2]
    assert gm.js("(id) => game.messages.get(id).content", other) == "Hello"
