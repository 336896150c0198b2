"""What a player waits for, in Chromium: `python -m benchmarks.waits`. It prints a Markdown table.

Foundry's server delays all that it sends by 50 ms. Each wait is the median of several turns, and is set
against what plain Foundry takes in the same turns: a chat message to reach another client, or a token to
start moving. The turns are then played again with a long chat log.
"""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Annotated, Any

import typer

from tests.browser import play
from tests.browser.stage import practice_table

LATENCY_MS = 50
MESSAGES = 5000
MOST_WITH_MESSAGES = 1.2
BYSTANDER = {"name": "Bystander", "at": (2, 36), "owner": "player", "fights": False}
PURSUERS = [{"name": f"Guard {row}", "at": (2, row)} for row in range(30)]
NAMES = {
    "chat": "A plain chat message reaching another client",
    "plain": "A plain move",
    "held": "The drop, to the held path on the map",
    "card": "The drop, to the player's card",
    "roll": "Roll, to the token starting to move",
    "pursuit": f"Next round, to the first of {len(PURSUERS)} pursuers moving",
}
#: What each wait is set against, and the most that their ratio may be. Below 1, it took no trip.
TARGETS = {"held": ("plain", 1), "card": ("chat", 2.3), "roll": ("plain", 2.5), "pursuit": ("plain", 3.5)}

# In the player's client. The clients are frames of one page, so they share its clock.
WATCH = """() => {
    const mark = (name) => { top.marks[name] ??= top.performance.now() - top.began; };
    top.marks = {};
    Hooks.on("moveToken", () => mark("move"));
    const drawn = { message: ".chat-message", card: ".foulee-card[data-state=open]", path: "#controls > *" };
    new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
            for (const [name, selector] of Object.entries(drawn)) {
                if (node.matches?.(selector) || node.querySelector?.(selector)) mark(name);
            }
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""
# It waits in the page, since polling from outside would load the machine that is being timed.
TIMED = """(async () => {{
    Object.assign(top, {{ marks: {{}}, began: top.performance.now() }});
    {action};
    while (!(argument in top.marks)) await new Promise((resolve) => setTimeout(resolve, 300));
    return top.marks;
}})()"""
# Foundry holds every message, and draws only the last few. The practice table draws all that it may show.
FILL_CHAT = """async (count) => {
    const { id } = game.users.find(({ isGM, active }) => isGM && !active);
    const line = (_, number) => ({ content: `Line ${number}`, author: id, whisper: [id] });
    await ChatMessage.createDocuments(Array.from({ length: count }, line));
}"""
THERE_AND_BACK = "token.move({ x: token._source.x < 1000 ? 2200 : 200 }, { method: 'dragging' })"

Turn = Callable[[Any], dict[str, float]]


def _time(client: Any, token: str, action: str, until: str) -> dict[str, float]:
    marks: dict[str, float] = client.token(token, TIMED.format(action=action), until)
    client.table.settle()
    return marks


def _a_roll(table: Any) -> dict[str, float]:
    player = table.player
    chat = _time(table.gm, "Mira", "ChatMessage.create({ content: 'Hello' })", "message")
    plain = _time(player, "Bystander", THERE_AND_BACK, "move")
    drop = _time(player, "Mira", THERE_AND_BACK, "card")
    table.queue_dice(5, 5, 5, 5)
    roll = _time(player, "Mira", "document.querySelector('.foulee-card [name=roll]').click()", "move")
    table.next_round()
    waits = {"held": drop["path"], "card": drop["card"], "roll": roll["move"]}
    return {"chat": chat["message"], "plain": plain["move"], **waits}


def _a_pursuit(table: Any) -> dict[str, float]:
    plain = _time(table.player, "Bystander", THERE_AND_BACK, "move")
    table.queue_dice(*[5] * 4 * len(PURSUERS))
    pursuit = _time(table.gm, "Mira", "game.combat.nextRound()", "move")
    play.wait_for_round(table, table.gm.js("() => game.combat.round"))
    table.wait(lambda: not any(token["orders"] for token in table.state()["tokens"].values()))
    return {"plain": plain["move"], "pursuit": pursuit["move"]}


def _rows(table: Any, turn: Turn, turns: int) -> Iterator[tuple[str, str, str, str]]:
    def medians() -> dict[str, float]:
        played = [turn(table) for _ in range(turns)]
        return {name: median(each[name] for each in played) for name in played[0]}

    table.player.js(WATCH)
    table.page.evaluate("(latency) => { practice.server.latency = latency; }", LATENCY_MS)
    quiet = medians()
    table.gm.js(FILL_CHAT, MESSAGES)
    table.settle()
    busy = medians()
    for name, waited in quiet.items():
        if name not in TARGETS:
            yield NAMES[name], f"{waited:.0f} ms", "", ""
            continue
        plain, most = TARGETS[name]
        yield NAMES[name], f"{waited:.0f} ms", f"{waited / quiet[plain]:.2f}", f"{most}"
        slowed = f"{busy[name] / waited:.2f}"
        yield f"… with {MESSAGES:,} messages", f"{busy[name]:.0f} ms", slowed, f"{MOST_WITH_MESSAGES}"


def _rolls(engine: str, turns: int) -> Iterator[tuple[str, ...]]:
    tokens = [play.MIRA, BYSTANDER]
    with practice_table(engine=engine, tokens=tokens, combat=play.FIGHT, record=False) as table:
        yield from _rows(play.ready(table), _a_roll, turns)


def _pursuits(engine: str, turns: int) -> Iterator[tuple[str, ...]]:
    lead = 100 * (turns + 1)
    tokens = [play.MIRA | {"at": (lead, 15)}, BYSTANDER, *PURSUERS]
    with practice_table(engine=engine, tokens=tokens, size=(lead + 5, 40), record=False) as table:
        [clock] = play.ready(table).state()["clocks"]
        table.ask("override", action="set_running", clock=clock)
        yield from _rows(table, _a_pursuit, turns)


def measure(
    engine: Annotated[list[str] | None, typer.Option(help="bridge or builtin; both by default.")] = None,
    turns: Annotated[int, typer.Option(min=1, help="How often each wait is timed.")] = 9,
    rolls: Annotated[bool, typer.Option(help="Time a player's drop and roll.")] = True,
    pursuit: Annotated[bool, typer.Option(help="Time the pursuers.")] = True,
) -> None:
    print("| Engine | From, to | Measured | Ratio | At most |\n|---|---|---|---|---|")
    for name in engine or ("bridge", "builtin"):
        for scene in [_rolls] * rolls + [_pursuits] * pursuit:
            for row in scene(name, turns):
                print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    typer.run(measure)
