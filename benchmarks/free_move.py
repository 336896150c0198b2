"""Whether a move that needs no roll waits for a slow bridge: `python -m benchmarks.free_move`."""

from statistics import median

from tests.browser import play
from tests.browser.stage import practice_table

DRAGS = 9
DELAYS = (0, 0.3)

# From the drop to the token's update, in the player's browser.
WATCH_DROPS = """() => {
    window.waits = [];
    let dropped = 0;
    addEventListener("pointerup", () => { dropped = performance.now(); }, { capture: true });
    Hooks.on("moveToken", () => { window.waits.push(performance.now() - dropped); });
}"""
TIME_A_REQUEST = f"""async () => {{
    const began = performance.now();
    await {play.API}.request("state");
    return performance.now() - began;
}}"""


def measure(delay: float) -> str:
    with practice_table(delay=delay, combat=play.FIGHT) as table:
        play.caught_up(play.ready(table))
        table.player.js(WATCH_DROPS)
        for metres in range(1, DRAGS + 1):
            table.player.drag("Mira", (2 + metres, 2))
            play.wait_for_covered(table, {"run": metres})
        moved = median(table.player.js("() => window.waits"))
        answered = median(table.gm.js(TIME_A_REQUEST) for _ in range(DRAGS))
    return f"| {delay * 1000:.0f} ms | {answered:.0f} ms | {moved:.0f} ms |"


def main() -> None:
    print("| Added delay | A request's round trip | From the drop to the move |\n|---|---|---|")
    for delay in DELAYS:
        print(measure(delay))


if __name__ == "__main__":
    main()
