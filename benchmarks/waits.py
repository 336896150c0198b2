"""What a player waits for, in Chromium: `python -m benchmarks.waits [ENGINE…]`. It prints a Markdown table.

Foundry's server delays all that it sends by 50 ms. Each wait is the median of several turns, and is set
against what plain Foundry takes in the same turns: a chat message to reach another client, or a token to
start moving.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any

from tests.browser import play
from tests.browser.stage import practice_table

LATENCY_MS = 50
TURNS = 7
MESSAGES = 5000
BYSTANDER = {"name": "Bystander", "at": (2, 10), "owner": "player", "fights": False}
#: Each wait, what it is set against, and the most that their ratio may be.
RATIOS = [("card", "chat", 2.3), ("roll", "move", 2.5)]
MOST_WITH_MESSAGES = 1.2
NAMES = {
    "chat": "A plain chat message reaching another client",
    "move": "A plain move",
    "card": "The drop, to the player's card",
    "roll": "Roll, to the token starting to move",
}

# The clients are frames of one page, so they share its clock.
WATCH = """() => {
    top.stopwatch ??= {
        start(name) { Object.assign(this, { name, began: top.performance.now(), waited: null }); },
        stop(name) { if (name === this.name) this.waited ??= top.performance.now() - this.began; },
    };
    Hooks.on("moveToken", () => ["move", "roll"].forEach((name) => top.stopwatch.stop(name)));
    new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
            const shows = (selector) => node.matches?.(selector) || node.querySelector?.(selector);
            if (shows(".chat-message")) top.stopwatch.stop("chat");
            if (shows(".foulee-card[data-state=open]")) top.stopwatch.stop("card");
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""
# Waiting in the page, since polling from outside would load the machine that is being timed.
TIMED = """(async () => {{
    top.stopwatch.start(argument.name);
    {action};
    while (top.stopwatch.waited === null) await new Promise((resolve) => setTimeout(resolve, 250));
    return top.stopwatch.waited;
}})()"""
# Foundry holds every message, and draws only the last few. The practice table draws all that it may show.
FILL_CHAT = """async (count) => {
    const { id } = game.users.find(({ isGM, active }) => isGM && !active);
    const line = (_, number) => ({ content: `Line ${number}`, author: id, whisper: [id] });
    await ChatMessage.createDocuments(Array.from({ length: count }, line));
}"""
Waits = dict[str, list[float]]


def _timer(waits: Waits) -> Callable[..., None]:
    def timed(name: str, client: Any, token: str, action: str, **argument: object) -> None:
        waits[name].append(client.token(token, TIMED.format(action=action), {"name": name, **argument}))
        play.caught_up(client.table)

    return timed


def _play(table: Any) -> dict[str, float]:
    waits: Waits = defaultdict(list)
    timed, player = _timer(waits), table.player
    there_and_back = "token.move({ x: token._source.x < 1000 ? 2200 : 200 }, { method: 'dragging' })"
    for _ in range(TURNS):
        timed("chat", table.gm, "Mira", "ChatMessage.create({ content: 'Hello' })")
        timed("move", player, "Bystander", there_and_back)
        timed("card", player, "Mira", there_and_back)
        table.queue_dice(5, 5, 5, 5)
        timed("roll", player, "Mira", "document.querySelector('.foulee-card [name=roll]').click()")
        play.next_round(table)
    return {name: median(each) for name, each in waits.items()}


def measure(engine: str) -> list[tuple[str, ...]]:
    tokens = [play.MIRA, BYSTANDER]
    with practice_table(engine=engine, tokens=tokens, combat=play.FIGHT, record=False) as table:
        play.caught_up(play.ready(table))
        table.player.js(WATCH)
        table.page.evaluate("(latency) => { practice.server.latency = latency; }", LATENCY_MS)
        quiet = _play(table)
        table.gm.js(FILL_CHAT, MESSAGES)
        table.player.wait(f"() => game.messages.size > {MESSAGES}")
        busy = _play(table)
    rows = [(NAMES[name], f"{quiet[name]:.0f} ms", "", "") for name in ("chat", "move")]
    for name, plain, most in RATIOS:
        rows.append((NAMES[name], f"{quiet[name]:.0f} ms", f"{quiet[name] / quiet[plain]:.2f}", f"{most}"))
        slowed = f"{busy[name] / quiet[name]:.2f}"
        rows.append(
            (f"… with {MESSAGES:,} messages", f"{busy[name]:.0f} ms", slowed, f"{MOST_WITH_MESSAGES}")
        )
    return rows


def main(engines: list[str]) -> None:
    print("| Engine | From, to | Measured | Ratio | At most |\n|---|---|---|---|---|")
    for engine in engines or ("bridge", "builtin"):
        for row in measure(engine):
            print(f"| {engine} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
