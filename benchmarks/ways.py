"""Ways round walls: `python -m benchmarks.ways [FIGURE…] [--map FILE]…`. It prints a Markdown table.

`hunts`, `far` and `scale` run the core alone. `pack` and `card` play in Chromium on the built-in engine,
with 50 ms at Foundry's server. A map is JSON: its `size` and its `walls`, in spaces, as the practice table
takes them.
"""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter

from benchmarks import waits
from benchmarks.builtin import KEEP_MEMORY
from foulee_bridge import table as core
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.ground import Body, Floor, Mover
from tests.browser import play
from tests.browser.stage import practice_table
from tests.ground.oracle import SPACE, Oracle, dungeon, ground_of, scene_facts, wall_facts
from tests.table.hunts import FAULTS, hunt

Row = tuple[str, str, str]

_LOADER = Path(__file__).parents[1] / "foundry-module/engine/python.js"
_GRIDS = ("squares-0", "hex_rows", "none")
_PACK = 30
_LANES = 10
_SHEET = {"move": 10, "dice": {"run": "4D"}}
_COMMAND: TypeAdapter[core.Command] = TypeAdapter(core.Command)
# In the GM's client. It turns the round, or makes the `moves` that an earlier call gave back.
_UNTIL_ALL_ARRIVE = """async ([moves, count]) => {
    const made = {};
    let longest = 0;
    const tasks = new PerformanceObserver((frames) => {
        const scripts = frames.getEntries().flatMap((frame) => frame.scripts);
        const ours = scripts.filter(({ sourceURL }) => sourceURL.includes("/modules/foulee/"));
        longest = Math.max(longest, ...ours.map(({ duration }) => duration));
    });
    tasks.observe({ type: "long-animation-frame" });
    const began = performance.now();
    const took = await new Promise((resolve) => {
        const hook = Hooks.on("moveToken", ({ name }, { passed }) => {
            made[name] = passed.waypoints;
            if (Object.keys(made).length < count) return;
            Hooks.off("moveToken", hook);
            resolve(performance.now() - began);
        });
        if (!moves) return game.combat.nextRound();
        for (const token of canvas.scene.tokens) if (token.name in moves) token.move(moves[token.name]);
    });
    // Foundry is still clearing the tokens' histories, one by one.
    await new Promise((resolve) => {
        const done = () => resolve(Hooks.off("updateToken", hook));
        let timer = setTimeout(done, 500);
        const hook = Hooks.on("updateToken", () => { clearTimeout(timer); timer = setTimeout(done, 500); });
    });
    tasks.disconnect();
    const corners = (path) => path.filter((each) => !each.intermediate).map(({ x, y }) => ({ x, y }));
    for (const name in made) made[name] = corners(made[name]);
    return [took, longest, made];
}"""
_NEXT_ROUND = """async () => {
    await game.combat.nextRound();
    while (canvas.scene.tokens.some((token) => token.movementHistory.length))
        await new Promise((resolve) => setTimeout(resolve, 200));
}"""


@dataclass(frozen=True)
class Options:
    maps: list[Path]
    turns: int
    walls: int


def _street(walls: int, length: int) -> Json:
    """A street with a wall half across it every 15 spaces, and a town of rooms beside it."""
    side = round((walls / 5.5) ** 0.5)
    town = [
        each | {"c": [number + 20 * (index % 2) for index, number in enumerate(each["c"])]}
        for each in dungeon(1, rooms=side)["walls"]
    ]
    across = [{"c": [x, 7 * (x % 2), x, 7 * (x % 2) + 6]} for x in range(10, length, 15)]
    kerb = [{"c": [0, 13, max(length, 5 * side), 13]}]
    return {
        "size": [max(length, 5 * side) + 5, 5 * side + 20],
        "walls": [*across, *kerb, *town] if walls else [],
    }


def _plans(options: Options, generated: Json) -> dict[str, Json]:
    plans = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in options.maps}
    return plans or {"a generated map": generated}


def hunts(options: Options) -> Iterator[Row]:
    """Each map with its doors as drawn, and with all of them open, against the search of networkx."""
    for name, drawn in _plans(options, dungeon(1, rooms=6)).items():
        opened = drawn | {
            "walls": [each | {"ds": 1} if each.get("door") else each for each in drawn["walls"]]
        }
        for grid in _GRIDS:
            counts = Counter[str]()
            for plan in (drawn, opened):
                oracle = Oracle(plan, grid)
                for seed in range(options.turns):
                    counts += hunt(plan, grid, seed, oracle=oracle)
            faults = ", ".join(f"{each} {counts[each]}" for each in (*FAULTS, "inexact_gap") if counts[each])
            told = f"{counts['gaps']} gaps, {counts['no_way']} with no way; {counts['runs']} runs"
            yield f"{name}, {grid}", f"{told}; faults: {faults or 'none'}", "none"


def far(options: Options) -> Iterator[Row]:
    """The processor time of a first way from corner to corner, reading the walls included. Doors give way."""
    mover = Mover(Body((50, 50)), shut=5, locked=5)
    for name, plan in _plans(options, dungeon(1, rooms=62)).items():
        goal = (SPACE * (int(plan["size"][0]) - 2.5), SPACE * (int(plan["size"][1]) - 2.5))
        for grid in _GRIDS:
            ground, began = ground_of(plan, grid), time.process_time()
            way = ground.way((250, 250), goal, Floor(), mover)
            took, found = time.process_time() - began, f"{way.cost:.0f} spaces" if way else "no way"
            yield (
                f"A first way across {name}, {len(plan['walls']):,} walls, {grid}",
                f"{took:.2f} s; {found}",
                "",
            )


def _core_round(pursuers: int, walls: int) -> float:
    """The processor seconds from a scene's description to the end of its second round, views included."""
    world, plan = core.World(), _street(walls, 120)

    def send(kind: str, **fields: object) -> None:
        nonlocal world
        request = _COMMAND.validate_python({"id": "r", "type": kind, **fields})
        event = core.decide(world, request, 0).event
        before, world = world, core.evolve(world, event)
        core.update_view(before, world, event)

    places = {"hare": (119, 6), **{f"g{n}": (n // _LANES, 1 + n % _LANES) for n in range(pursuers)}}
    size = {"width": 100, "height": 100, "space": 100}
    for key, (x, y) in places.items():
        send(
            "token",
            token=key,
            sheet=_SHEET,
            owners=["p"] * (key == "hare"),
            scene="s",
            footprint=size,
            relayed=True,
        )
        send("seen", token=key, at={"x": 100 * x, "y": 100 * y}, time=1)
    began = time.process_time()
    survey = {
        "id": "r",
        "type": "ground",
        "scene": "s",
        "facts": scene_facts(plan, "squares-0"),
        "walls": wall_facts(plan),
    }
    world = core.surveyed(world, core.Survey.model_validate(survey))
    send("round", clock="c", round=1, tokens=list(places))
    send("override", action="set_running", clock="c")
    for number in (1, 2):
        send("round", clock="c", round=number + 1)
        send("done", orders={key: {"plain": [5, 5, 5], "wild": [5]} for key in world.relay.orders})
        send("pursue", clock="c", round=number)
    assert world.clocks["c"].round == 3 and world.tokens["g0"].gone
    return time.process_time() - began


def scale(options: Options) -> Iterator[Row]:
    def seconds(pursuers: int, walls: int) -> float:
        return median(_core_round(pursuers, walls) for _ in range(options.turns))

    walls = options.walls
    base = seconds(_PACK // 2, walls // 2)
    for name, more in (
        ("pursuers", seconds(5 * _PACK, walls // 2)),
        ("walls", seconds(_PACK // 2, 5 * walls)),
    ):
        yield (
            f"Ten times the {name}",
            f"{more * 1000:.0f} ms; {base * 1000:.0f} ms: {more / base:.1f} ×",
            "10 ×",
        )


@contextmanager
def _table(plan: Json, **scenario: Any) -> Iterator[Any]:
    with practice_table(engine="builtin", record=False, **plan, **scenario) as table:
        play.ready(table).page.evaluate("(ms) => { practice.server.latency = ms; }", waits.LATENCY_MS)
        yield table


def _pack_scene(walls: int, turns: int) -> Json:
    """The quarry is too far off to be reached, so that all the pursuers move in every round."""
    length = max(120, 50 * turns - 40)
    guards = [{"name": f"Guard {n}", "at": (n // _LANES, 1 + n % _LANES)} for n in range(_PACK)]
    return _street(walls, length) | {"tokens": [play.MIRA | {"at": (length, 6)}, *guards]}


def _pack_rounds(walls: int, turns: int) -> tuple[float, float, float, list[Json]]:
    """The median round, the longest task, Python's heap, and each round's moves."""
    files = {"/modules/foulee/engine/python.js": KEEP_MEMORY + _LOADER.read_text(encoding="utf-8")}
    with _table(_pack_scene(walls, turns), files=files) as table:
        [clock] = table.state()["clocks"]
        table.ask("override", action="set_running", clock=clock)
        rounds = []
        for _ in range(turns):
            table.queue_dice(*[5] * 4 * _PACK)
            rounds.append(table.gm.js(_UNTIL_ALL_ARRIVE, [None, _PACK]))
            play.at_rest(table)
        heap = table.page.workers[0].evaluate("memory.buffer.byteLength") / 1e6
    took, tasks, moves = zip(*rounds, strict=True)
    return median(took), max(tasks), heap, list(moves)


def _plain_rounds(walls: int, moves: list[Json]) -> float:
    """The median time that a Foundry with no module takes to make the same moves, among the same walls."""
    with practice_table(module=None, record=False, **_pack_scene(walls, len(moves))) as table:
        table.page.evaluate("(ms) => { practice.server.latency = ms; }", waits.LATENCY_MS)
        took = []
        for each in moves:
            took.append(table.gm.js(_UNTIL_ALL_ARRIVE, [each, _PACK])[0])
            table.gm.js(_NEXT_ROUND)
    return float(median(took))


def pack(options: Options) -> Iterator[Row]:
    walled, task, heap, moves = _pack_rounds(options.walls, options.turns)
    plain, (bare, *_) = _plain_rounds(options.walls, moves), _pack_rounds(0, options.turns)
    name = f"Next round, to the last of {_PACK} pursuers arriving, among {options.walls:,} walls"
    yield name, f"{walled:.0f} ms; plain Foundry {plain:.0f} ms: {walled / plain:.2f} ×", "2.5 ×"
    yield "The same, against no walls", f"{bare:.0f} ms: {walled / bare:.2f} ×", "1.3 ×"
    yield "The module's longest task meanwhile", f"{task:.0f} ms" if task else "under 50 ms", "50 ms"
    yield "Python's heap in the worker, afterwards", f"{heap:.0f} MB", "120 MB"


def card(options: Options) -> Iterator[Row]:
    def wait(walls: int) -> float:
        plan = _street(walls, 10)
        tokens = [
            play.MIRA | {"at": (2, 15)},
            play.GUARD | {"at": (2, 17)},
            waits.BYSTANDER | {"at": (2, 18)},
        ]
        with _table(plan | {"size": [max(30, side) for side in plan["size"]]}, tokens=tokens) as table:
            table.player.js(waits.WATCH)
            return median(waits.a_roll(table)["card"] for _ in range(options.turns))

    walled, bare = wait(options.walls), wait(0)
    name = f"A player's drag, to its card, among {options.walls:,} walls"
    yield name, f"{walled:.0f} ms; with none {bare:.0f} ms: {walled / bare:.2f} ×", "1.2 ×"


FIGURES = {figure.__name__: figure for figure in (hunts, far, scale, pack, card)}


def measure(
    figures: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(FIGURES)}.")] = None,
    maps: Annotated[
        list[Path] | None, typer.Option("--map", exists=True, help="For `hunts` and `far`.")
    ] = None,
    turns: Annotated[int, typer.Option(min=1, max=10, help="Timings, or seeds for `hunts`.")] = 5,
    walls: Annotated[int, typer.Option(min=100, max=4000, help="About how many walls.")] = 3000,
) -> None:
    if unknown := set(figures or ()) - set(FIGURES):
        raise typer.BadParameter(f"there is no figure called {unknown.pop()!r}")
    print("| Figure | Measured | At most |\n|---|---|---|")
    for name in figures or FIGURES:
        for row in FIGURES[name](Options(maps or [], turns, walls)):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    typer.run(measure)
