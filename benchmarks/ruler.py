"""What Foulée adds to Foundry's ruler, in Chromium: `python -m benchmarks.ruler`.

The same drag is drawn by the practice table's plain ruler and by ours, in turns, and the difference is ours.
We ask Foundry to measure paths and cross Regions. Here the practice table's code does that in its place, so
a label is timed both with it and with its answers remembered.
"""

from typing import Any

from tests.browser import harness, windows
from tests.browser.stage import practice_table

METRES = 30
TURNS = 40
HEADINGS = ("a label, our own", "with measuring", "and every space", "network calls")
GUARDS = [{"name": f"Guard {number}", "at": (number, 20)} for number in range(99)]
REGIONS = [{"name": "Rubble", "rect": (5 * number, 0, 2, 10), "terrain": 5} for number in range(1, 4)]
SCENES: dict[str, dict[str, Any]] = {
    "2 tokens": {},
    "100 tokens": {"tokens": [harness.TOKENS[0], *GUARDS]},
    "3 Regions crossed": {"regions": REGIONS},
}

# Milliseconds for one refresh, by the plain ruler and by ours. Waypoints are new each time, as in a drag.
TIME_A_TURN = """import("/practice/api/ruler.js").then(({ rulerWaypoints }) => {
    const { TokenRuler } = foundry.canvas.placeables.tokens;
    const { x, y, elevation, width, height, shape } = token._source;
    const start = { x, y, elevation, width, height, shape, action: "walk" };
    const path = [start, { ...start, x: x + argument * token.parent.grid.size }];
    const drawn = rulerWaypoints(token, path, game.user.id);
    const label = (ruler, points) => ruler._getWaypointLabelContext(points.at(-1), {});
    const whole = (ruler, points) => {
        for (const point of points) ruler._getGridHighlightStyle(point, {});
        ruler._getSegmentStyle(points.at(-1));
        label(ruler, points);
    };
    if (!label(token.object.ruler, drawn).cost.units.includes("Difficulty")) throw new Error("No label.");
    const afresh = () => {
        const points = drawn.map((point) => ({ ...point }));
        const link = (point, at) => Object.assign(point, { previous: points[at - 1], next: points[at + 1] });
        return points.map(link);
    };
    const time = (draw, ruler, count) => {
        const refreshes = Array.from({ length: count }, afresh);
        const began = performance.now();
        for (const points of refreshes) draw(ruler, points);
        return (performance.now() - began) / count;
    };
    const both = (draw, count) =>
        [new TokenRuler(token.object), token.object.ruler].map((ruler) => time(draw, ruler, count));
    const hosted = { label: both(label, 50), whole: both(whole, 3) };
    const asked = ["measureMovementPath", "segmentizeRegionMovementPath"];
    for (const name of asked) {
        const [ask, answers] = [token[name].bind(token), {}];
        token[name] = (first, ...rest) => (answers[Array.isArray(first) || first.id] ??= ask(first, ...rest));
    }
    const own = both(label, 100);
    for (const name of asked) delete token[name];
    return { own, ...hosted };
})"""


def measure(table: Any) -> str:
    windows.wait_for_bands(table.player, "Mira")
    table.player.token("Mira", TIME_A_TURN, METRES)
    requests: list[object] = []
    table.page.on("request", lambda request: requests.append(request))
    relayed = len(table.gm.received("socket"))
    turns = [table.player.token("Mira", TIME_A_TURN, METRES) for _ in range(TURNS)]
    calls = len(requests) + len(table.gm.received("socket")) - relayed
    added = [
        min(turn[part][1] for turn in turns) - min(turn[part][0] for turn in turns)
        for part in ("own", "label", "whole")
    ]
    return "".join(f"{milliseconds:>15.3f} ms" for milliseconds in added) + f"{calls:>18}"


def main() -> None:
    print(f"A {METRES} m drag; the best of {TURNS} turns")
    print(" " * 18 + "".join(f"{heading:>18}" for heading in HEADINGS))
    for name, scenario in SCENES.items():
        with practice_table(combat={"chase": False}, **scenario) as table:
            print(f"{name:<18}{measure(table)}")


if __name__ == "__main__":
    main()
