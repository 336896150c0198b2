"""Keeping to the trail: a pursuer goes where its quarry went, as obstacles may be only painted."""

from itertools import pairwise
from math import dist, inf

from foulee_bridge.protocol.pursuit import Obstacle
from foulee_bridge.table.ground import Grid
from foulee_bridge.table.pursuit.parts import ON_IT_SPACES, Parts, inability, link_between
from foulee_bridge.table.pursuit.points import (
    nearest_on,
    partway,
    share_a_level,
    xy,
)
from foulee_bridge.table.pursuit.seekers import Seeker
from foulee_bridge.table.state.pursuit import Point

#: Within this many spaces of a trail, a pursuer keeps its own lane, so that three can run abreast.
_LANE_SPACES = 1.5


def followed(
    parts: Parts, seeker: Seeker, start: Point, trail: tuple[Point, ...]
) -> tuple[tuple[Point, ...], Obstacle | None]:
    """The points to a trail and along it, and what ends them early: `wall` where the trail is broken."""
    ahead = _trail_ahead(parts.grounds[start.scene].grid, start, trail)
    points: list[Point] = [start]
    for number, corner in enumerate(ahead, 1):
        here = points[-1]
        if corner.scene not in parts.grounds:
            return (), "wall"
        if corner.by == "walk" and (here.elevation == corner.elevation or number == 1):
            is_last = number == len(ahead)
            is_near = parts.is_beside(here, corner) if is_last else parts.is_level_with(here, corner)
            part = (
                parts.walk(seeker, here, corner if is_last else parts.snapped(seeker, corner), by_trail=True)
                if is_near
                else None
            )
        else:
            link = link_between(here, parts.snapped(seeker, corner))
            if parts.feat_cost(seeker, link) == inf:
                return tuple(points[1:]), inability(corner)
            part = parts.crossing(seeker, link)
        if part is None:
            return (), "wall"
        points += part.points
    return tuple(points[1:]), None


def _trail_ahead(grid: Grid, start: Point, trail: tuple[Point, ...]) -> list[Point]:
    """Where a pursuer joins a trail, and the corners from there on. A loop is left out."""
    first = max((number for number, point in enumerate(trail) if point.by == "put"), default=0)
    points = trail[first:]
    off, share, index = inf, 0.0, len(points) - 1
    for number, (a, b) in enumerate(pairwise((points[0], *points))):
        if share_a_level(b, start):
            found = nearest_on(grid, b if b.by == "stairs" else a, b, start)
            if found[0] <= off + 1e-9:
                (off, share), index = found, number
    a, b = points[max(0, index - 1)], points[index]
    if index == 0 or b.by in ("put", "stairs") or share == 1 or off == inf:
        join = [b._replace(by="walk")]
    elif b.by != "walk" or a.elevation != b.elevation:
        is_partway = off <= ON_IT_SPACES and b.by != "jump"
        join = [(start if is_partway else a)._replace(by="walk"), b]
    elif off <= _LANE_SPACES:
        join = [b]
    else:
        # The pursuer slants in, and loses no ground by that.
        share += off * grid.space / dist(xy(a), xy(b))
        join = [partway(a, b, share), b] if share < 1 else [b]
    ahead: list[Point] = []
    for point in (*join, *points[index + 1 :]):
        passed = next((number for number, each in enumerate(ahead) if each[:5] == point[:5]), None)
        ahead = [*ahead, point] if passed is None else ahead[: passed + 1]
    return ahead
