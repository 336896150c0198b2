"""Lengths and nearest points on a scene, in its pixels."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from foulee_bridge.table.state.pursuit import Grid, Point, Sighting

# Neighbours on hexes are nine tenths of their size apart.
_ROUND_CLEARANCE = 0.88


class Footing(NamedTuple):
    """The `point` of a line nearest to a place, `off` spaces from it, just before the corner `ahead`."""

    off: float
    point: Point
    ahead: int


def metres_between(grid: Grid, a: Point, b: Point) -> float:
    """Straight, by the scene's rule for diagonals."""
    sides = _sides(grid, a, b)
    if grid.diagonal is None:
        return hypot(*sides) * grid.metres
    _, short, long = sorted(sides)
    return (long + short * (grid.diagonal - 1)) * grid.metres


def spaces_between(grid: Grid, a: Point, b: Point) -> float:
    """As the crow flies."""
    return hypot(*_sides(grid, a, b))


def _sides(grid: Grid, a: Point, b: Point) -> tuple[float, float, float]:
    rise = abs(a.elevation - b.elevation) * grid.unit / grid.metres
    return abs(a.x - b.x) / grid.space, abs(a.y - b.y) / grid.space, rise


def partway(a: Point, b: Point, share: float) -> Point:
    return b._replace(
        x=a.x + (b.x - a.x) * share,
        y=a.y + (b.y - a.y) * share,
        elevation=a.elevation + (b.elevation - a.elevation) * share,
    )


def share_along(grid: Grid, a: Point, b: Point, place: Point) -> float:
    """Where a place falls on the line through two points: 0 at the first, and 1 at the second."""
    lift = grid.unit / grid.metres * grid.space
    step = b.x - a.x, b.y - a.y, (b.elevation - a.elevation) * lift
    offset = place.x - a.x, place.y - a.y, (place.elevation - a.elevation) * lift
    square = step[0] ** 2 + step[1] ** 2 + step[2] ** 2
    return (step[0] * offset[0] + step[1] * offset[1] + step[2] * offset[2]) / square if square else 1


def footing_on(grid: Grid, line: Sequence[Point], place: Point) -> Footing:
    """Where a line passes a place twice, the later time."""
    best = Footing(spaces_between(grid, place, line[0]), line[0], 0)
    for index, (a, b) in enumerate(pairwise(line), 1):
        point = partway(a, b, min(1, max(0, share_along(grid, a, b, place))))
        off = spaces_between(grid, place, point)
        if off <= best.off + 1e-9:
            best = Footing(off, point, index)
    return best


def length_of(grid: Grid, line: Sequence[Point]) -> float:
    return sum(metres_between(grid, a, b) for a, b in pairwise(line))


def first_metres(grid: Grid, line: Sequence[Point], metres: float) -> list[Point]:
    """The start of a line. A teleport has no length."""
    kept = [line[0]]
    for a, b in pairwise(line):
        step = 0 if b.action in grid.teleports else metres_between(grid, a, b)
        if step > metres + 1e-6:
            return [*kept, partway(a, b, metres / step)] if metres > 1e-6 else kept
        kept.append(b)
        metres -= step
    return kept


def overlap(grid: Grid, a: Sighting, b: Sighting) -> bool:
    """Tokens are boxes on squares, and round elsewhere."""
    x = abs(2 * (a.x - b.x) + a.width - b.width) / (a.width + b.width)
    if x >= 1:
        return False
    y = abs(2 * (a.y - b.y) + a.height - b.height) / (a.height + b.height)
    is_over = hypot(x, y) < _ROUND_CLEARANCE if grid.diagonal is None else max(x, y) < 0.99
    return is_over and a.scene == b.scene and abs(a.elevation - b.elevation) * grid.unit < grid.metres
