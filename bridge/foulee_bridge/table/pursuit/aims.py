"""Where a pursuer on a map heads: to its quarry, to where that was lost, or to the GM's spot."""

from itertools import pairwise
from math import inf

from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.points import (
    metres_between,
    nearest_on,
    share_a_level,
)
from foulee_bridge.table.pursuit.ways import Finder, Way
from foulee_bridge.table.state.pursuit import Point
from foulee_rules import within

_SAME_FLOOR_SPACES = 1.5


def destination(chase: Chase, key: str) -> tuple[Point, tuple[Point, ...]]:
    """Where a pursuer on a map heads, and the trail that leads there.

    A pursuer that waits at the GM's spot leaves it for a quarry that has come within its Move.
    """
    spot, here, theirs = chase.target(key).spot, chase.trails[key].here, chase.trails[chase.after[key]]
    if chase.movers[key] in chase.searches:
        return chase.where_lost(chase.after[key])
    if spot is None or spot.scene not in chase.grounds or springs(chase, key):
        return theirs.here, theirs.points
    level = spot.level or (here.level if spot.scene == here.scene else None)
    point = Point(spot.scene, spot.x, spot.y, 0, level)
    finder = chase.finder(chase.after[key])
    point = point._replace(elevation=height_at(chase, point, here, finder))
    return finder.parts.snapped(chase.seeker(key), point), ()


def height_at(chase: Chase, spot: Point, here: Point, finder: Finder) -> float:
    """A click has no height. It takes that of a roof where a quarry walked close by, or the ground's."""
    grid, trails = chase.grounds[spot.scene].grid, [trail.points for trail in finder.trails]
    heights = [
        point.elevation for points in (*trails, [here]) for point in points if share_a_level(point, spot)
    ]
    ground = min(heights, key=abs, default=0)
    walks = (
        (nearest_on(grid, a, b, spot._replace(elevation=b.elevation))[0], b.elevation)
        for points in trails
        for a, b in pairwise(points)
        if b.by == "walk" and a.elevation == b.elevation and share_a_level(b, spot)
    )
    off, height = min(walks, default=(inf, ground))
    return height if off <= _SAME_FLOOR_SPACES else ground


def springs(chase: Chase, key: str) -> bool:
    """Whether a pursuer is at the GM's spot, with its quarry within its Move."""
    spot, here, gap = chase.target(key).spot, chase.trails[key].here, chase.gaps.get(key)
    if not (spot and gap and spot.scene == here.scene):
        return False
    grid = chase.grounds[here.scene].grid
    is_there = metres_between(grid, here, here._replace(x=spot.x, y=spot.y)) <= 2 * grid.metres
    return is_there and within(gap.metres, chase.seeker(key).move)


def route(chase: Chase, key: str) -> Way:
    """A pursuer's way to its destination, or as near as it can get."""
    goal, trail = destination(chase, key)
    asked, keeps = (chase.seeker(key), chase.trails[key].here, goal, trail), chase.keeps_to_trail(key)
    finder = chase.finder(chase.after[key])
    way = finder.way(*asked, keeps=keeps) or finder.blocked(*asked, keeps=keeps)
    return way._replace(obstacle="unseen") if way.obstacle == "door" and _shuns_doors(chase, key) else way


def _shuns_doors(chase: Chase, key: str) -> bool:
    """Whether a pursuer would open doors, if it were not hidden."""
    is_usual = chase.pursuit.opens_doors and key not in chase.pursuit.openers
    return chase.is_hidden(key) and is_usual and chase.could_open_doors(key)


def shunned_route(chase: Chase, key: str) -> Way | None:
    """The way through shut doors that a hidden pursuer would take, if others were to open them."""
    if not (_shuns_doors(chase, key) and chase.is_on_a_map(key, chase.after[key])):
        return None
    clock = chase.clock.but(pursuit=chase.pursuit.but(openers=chase.pursuit.openers | {key: True}))
    bold = Chase(chase.key, clock, chase.tokens, chase.settings, chase.grounds)
    bold.after = chase.after
    return None if (way := route(bold, key)).points == route(chase, key).points else way
