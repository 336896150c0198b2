"""Lays a chase's chart out, so that a client has only to draw it."""

import math

from foulee_bridge.protocol.plot import PlotLine, PlotView
from foulee_bridge.protocol.replies import ChartView
from foulee_bridge.table.state.world import World

_INKS = 10
_GRID_LINES = 4
_MOST_LABELS = 8


def plot_view(world: World, chart: ChartView, *, from_start: bool) -> PlotView:
    """`from_start` is false once the first rounds of the chase are no longer kept."""
    rounds = chart["rounds"]
    tracks = {key: _track(metres, from_start) for key, metres in chart["tokens"].items()}
    farthest = max([_GRID_LINES, *(track[-1][1] for track in tracks.values())])
    step = _grid_step(farthest)
    steps = math.ceil(farthest / step)

    def x(column: int) -> float:
        return 100 * column / len(rounds)

    def y(metres: float) -> float:
        return 100 - 100 * metres / (steps * step)

    now = {key: track[-1][1] for key, track in tracks.items()}
    before = {
        key: next((metres for column, metres in reversed(track) if column < len(rounds)), 0)
        for key, track in tracks.items()
    }
    lead_gain = max(now.values(), default=0) - max(before.values(), default=0)
    # Colours go to players' tokens first, and never depend on the standings, so that they do not change.
    by_ink = sorted(tracks, key=lambda key: (not world.tokens[key].profile.owners, key))
    lines: list[PlotLine] = [
        {
            "token": key,
            "name": world.tokens[key].profile.name,
            "ink": ink if ink < _INKS else None,
            "points": [(x(column), y(metres)) for column, metres in tracks[key]],
            "position": now[key],
            "gained": round(now[key] - before[key] - lead_gain, 2),
        }
        for ink, key in enumerate(by_ink)
    ]
    every = math.ceil(len(rounds) / _MOST_LABELS)
    return {
        "grid": [(n * step, y(n * step)) for n in range(steps + 1)],
        "labels": [(rounds[at], x(at + 1)) for at in range((len(rounds) - 1) % every, len(rounds), every)],
        "lines": sorted(lines, key=lambda line: -line["position"]),
    }


def _track(metres: list[float | None], from_start: bool) -> list[tuple[int, float]]:
    points = [(column, each) for column, each in enumerate(metres, 1) if each is not None]
    return [(points[0][0] - 1, 0), *points] if from_start else points


def _grid_step(farthest: float) -> float:
    """A round distance between grid lines."""
    magnitude = 10.0 ** math.floor(math.log10(farthest / _GRID_LINES))
    return magnitude * next((n for n in (1, 2, 5) if n * magnitude * _GRID_LINES >= farthest), 10)
