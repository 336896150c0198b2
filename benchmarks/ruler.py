"""What Foulée adds to Foundry's ruler, in Chromium: `python -m benchmarks.ruler`.

The same drag is drawn by the practice table's plain ruler and by ours, in turns, and the difference is ours.
It includes the measuring that we ask of the host, which here is the practice table's and not Foundry's.
"""

import statistics
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

# The browser tests' harness has no types.
harness, fixtures, windows = (
    import_module(f"tests.browser.{name}") for name in ("harness", "conftest", "windows")
)

METRES = 30
TURNS = 21
REFRESHES = 200
GUARDS = [{"name": f"Guard {number}", "at": (number, 20)} for number in range(99)]
REGIONS = [{"name": "Rubble", "rect": (5 * number, 0, 2, 10), "terrain": 5} for number in range(1, 4)]
SCENES: dict[str, dict[str, Any]] = {
    "2 tokens": {},
    "100 tokens": {"tokens": [harness.TOKENS[0], *GUARDS]},
    "3 Regions crossed": {"regions": REGIONS},
}

# Milliseconds for one refresh, by the plain ruler and by ours. Waypoints are new each time, as in a drag.
TIME_A_TURN = """import("/practice/api/ruler.js").then(({ rulerWaypoints, TokenRuler }) => {
    const { x, y, elevation, width, height, shape } = token._source;
    const start = { x, y, elevation, width, height, shape, action: "walk" };
    const path = [start, { ...start, x: x + argument.metres * token.parent.grid.size }];
    const drawn = rulerWaypoints(token, path, game.user.id);
    const label = (ruler, points) => ruler._getWaypointLabelContext(points.at(-1), {});
    const whole = (ruler, points) => {
        for (const point of points) ruler._getGridHighlightStyle(point, {});
        ruler._getSegmentStyle(points.at(-1));
        label(ruler, points);
    };
    if (!label(token.object.ruler, drawn).cost.units.includes("Difficulty")) throw new Error("No label.");
    const afresh = () => {
        const origin = { ...drawn[0] };
        return [origin, ...drawn.slice(1).map((point) => ({ ...point, previous: origin }))];
    };
    const time = (draw, ruler) => {
        const refreshes = Array.from({ length: argument.refreshes }, afresh);
        const began = performance.now();
        for (const points of refreshes) draw(ruler, points);
        return (performance.now() - began) / refreshes.length;
    };
    const added = (draw) => time(draw, token.object.ruler) - time(draw, new TokenRuler(token.object));
    return { label: added(label), whole: added(whole) };
})"""


def measure(table: Any) -> str:
    windows.wait_for_bands(table.player, "Mira")
    requests: list[object] = []
    table.page.on("request", lambda request: requests.append(request))
    relayed = len(table.gm.received("socket"))
    given = {"metres": METRES, "refreshes": REFRESHES}
    turns = [table.player.token("Mira", TIME_A_TURN, given) for _ in range(TURNS)]
    calls = len(requests) + len(table.gm.received("socket")) - relayed
    label, whole = (statistics.median(turn[part] for turn in turns) for part in ("label", "whole"))
    return f"{label:>9.3f} ms {whole:>14.3f} ms {calls:>14}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        secret = "the-ruler-benchmark-0123456789abcdef"
        demo = harness.Bridge(["demo", "--no-browser"], Path(folder), secret=secret)
        demo.start()
        try:
            path = fixtures.find_chromium(playwright)
            browser = playwright.chromium.launch(executable_path=path, args=fixtures.QUIET)
            print(
                f"Chromium {browser.version}; a {METRES} m drag; medians of {TURNS} × {REFRESHES} refreshes"
            )
            print(f"{'':<18} {'one label':>12} {'and every space':>17} {'network calls':>14}")
            for name, scenario in SCENES.items():
                table = harness.Table(browser, demo).open(combat={"chase": False}, **scenario)
                print(f"{name:<18} {measure(table)}")
                table.context.close()
        finally:
            demo.stop()


if __name__ == "__main__":
    main()
