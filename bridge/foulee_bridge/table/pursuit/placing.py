"""Where on a map to put a token, so that its way to another is of a given length."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from math import atan2, ceil, cos, dist, inf, sin, tau
from typing import NamedTuple

from foulee_bridge.table.ground import Grid, Ground, Xy
from foulee_bridge.table.pursuit.aims import height_at
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.points import (
    floor_of,
    metres_between,
    nearest_on,
    partway,
    share_a_level,
    xy,
)
from foulee_bridge.table.pursuit.trails import Trail
from foulee_bridge.table.pursuit.ways import Way
from foulee_bridge.table.state.pursuit import Point

#: How many spaces around the right point of a way are tried, since others may stand there.
_TRIED = 60
_DIRECTIONS = 16
#: How far off ways are sought, as shares of the length wanted. A way that winds is longer than it looks.
_REACHES = (1.5, 0.7)


class Placing(NamedTuple):
    """A place, and the metres by which its way misses the length wanted: infinite with no way."""

    off: float
    at: Point


class Side(NamedTuple):
    """A side of a token: its `bearing` in radians, and whether the token to be placed now `stands` on it."""

    bearing: float
    stands: bool


def placing(
    chase: Chase, key: str, other: str, metres: float, side: Side, is_free: Callable[[Point], bool]
) -> Placing:
    """The best place on the token's own scene, on that side of `other` if there is room.

    A token that is its own `other` falls back from where it stands, and a quarry goes on from its pursuer.
    """
    own, theirs, seeker = chase.trails[key], chase.trails[other], chase.seeker(key)
    finder, ground = chase.finder(other), chase.grounds[own.here.scene]

    def way_from(point: Point) -> Way | None:
        return finder.way(seeker, point, theirs.here, theirs.points, keeps=chase.keeps_to_trail(key))

    def has_footing(point: Point) -> bool:
        """Nothing says where a roof ends, so it is known only beside `other` and where a quarry walked."""
        is_beside = dist(xy(point), xy(theirs.here)) < 2 * ground.grid.space
        heights = height_at(chase, point, own.here, finder), theirs.here.elevation if is_beside else None
        return seeker.can_fly or point.elevation in heights

    best = Placing(inf, own.here)
    came_by = (*_unbroken(own), *_unbroken(theirs)) if side.stands else ()
    if key in chase.quarry and other in chase.pursuers:
        came_by = came_by[:1]
    origins = (*came_by, *_far_off(chase, key, other, metres, side.bearing))
    ways = (way_from(finder.parts.snapped(seeker, each)) for each in origins if each.scene == own.here.scene)
    for way in _in_order_of_trial(ground, filter(None, ways), metres):
        if metres - way.metres >= best.off:
            continue
        near = _from_its_end(chase, way, metres)
        if near.scene != own.here.scene:
            # The nearest that it can be put is where its way leaves its scene.
            near = next(point for point in reversed(way.points) if point.scene == own.here.scene)
        near = finder.parts.snapped(seeker, near)
        spaces = ground.places_near(xy(near), floor_of(near), seeker.body(near.scene, ground))
        for point in (near._replace(x=x, y=y) for x, y in islice(spaces, _TRIED) if ground.holds((x, y))):
            if is_free(point) and has_footing(point) and (found := way_from(point)):
                if (off := abs(found.metres - metres)) <= ground.grid.metres / 2:
                    return Placing(off, point)
                best = Placing(off, point) if off < best.off else best
    return best


def _in_order_of_trial(ground: Ground, ways: Iterable[Way], metres: float) -> Iterator[Way]:
    """Around the start of a way that is too short, the right length may be found down any street.

    So such a way gives place to the next, if that one leads past its start. One of no length comes last.
    """
    short: Way | None = None
    of_no_length = []
    for way in ways:
        if not way.metres:
            of_no_length.append(way)
            continue
        if short:
            through = metres_between(ground.grid, way.points[0], short.points[0]) + short.metres
            if through > way.metres + ground.grid.metres:
                yield short
        short = way if way.metres < metres else None
        if not short:
            yield way
    yield from filter(None, (short, *of_no_length[:1]))


def _unbroken(trail: Trail) -> Iterator[Point]:
    """Backwards, as far as where the token was last put. What a quarry fell back from lies ahead of it."""
    for point in reversed(trail.points):
        yield point
        if point.by == "put":
            return


def came_by_stairs(trail: Trail) -> bool:
    return any(point.by == "stairs" for point in _unbroken(trail))


def clear_stretch(grid: Grid, trail: Trail, others: Iterable[Trail], berth: float) -> float:
    """The metres at the end of a trail that keep so many metres from all of the `others`."""
    walks = [
        (b if b.by in ("put", "stairs") else a, b)
        for other in others
        for a, b in pairwise((other.points[0], *other.points))
        if share_a_level(b, trail.here)
    ]
    metres = 0.0
    for b, a in pairwise(_unbroken(trail)):
        if b.by == "stairs":
            break
        length = metres_between(grid, a, b)
        count = ceil(length / grid.metres)
        for point in (partway(b, a, number / count) for number in range(1, count + 1)):
            if any(nearest_on(grid, *walk, point)[0] * grid.metres < berth - 1e-6 for walk in walks):
                return round(metres, 2)
            metres += length / count
    return round(metres, 2)


def _from_its_end(chase: Chase, way: Way, metres: float) -> Point:
    """The point of a way so many metres before its end, or its start. None lies partway up a climb."""
    for b, a in pairwise(reversed(way.points)):
        length = 0 if b.by == "stairs" else metres_between(chase.grounds[a.scene].grid, a, b)
        if length > metres:
            return partway(b, a, metres / length) if b.by != "jump" and a.elevation == b.elevation else a
        metres -= length
    return way.points[0]


def _far_off(chase: Chase, key: str, other: str, metres: float, bearing: float) -> Iterator[Point]:
    """Points all round `other`, on the lowest floor that the token has trodden: on that bearing first."""
    here = chase.trails[key].here
    trodden = (point for point in reversed(chase.trails[key].points) if point.scene == here.scene)
    floor, ground = min(trodden, key=lambda point: abs(point.elevation)), chase.grounds[here.scene]
    x, y = _centre(chase, key, other)
    for step in sorted(range(1 - _DIRECTIONS // 2, 1 + _DIRECTIONS // 2), key=abs):
        angle = bearing + tau * step / _DIRECTIONS
        for share in _REACHES:
            radius = (share * metres / ground.grid.metres + 1) * ground.grid.space
            yield _within(ground, floor._replace(x=x + radius * cos(angle), y=y + radius * sin(angle)))


def _centre(chase: Chase, key: str, other: str) -> Xy:
    here, there = chase.trails[key].here, chase.trails[other].here
    return xy(there if there.scene == here.scene else here)


def bearing_of(chase: Chase, key: str, other: str) -> float:
    """From `other` to a token. From close by: against its heading, or towards its own pursuers."""
    trail, start = chase.trails[key], _centre(chase, key, other)
    if trail.heading and dist(xy(trail.here), start) < 2 * chase.grounds[trail.here.scene].grid.space:
        return atan2(-trail.heading[1], -trail.heading[0])
    seen = (each for each in chase.pursuers if each in chase.trails and not chase.is_hidden(each))
    others = sorted(seen, key=lambda each: chase.after.get(each) != key)
    points = (xy(chase.trails[each].here) for each in (key, *others))
    x, y = next((point for point in points if point != start), (start[0] - 1, start[1]))
    return atan2(y - start[1], x - start[0])


def _within(ground: Ground, point: Point) -> Point:
    (left, top, right, bottom), margin = ground.facts.bounds, ground.grid.space / 2
    return point._replace(
        x=min(max(point.x, left + margin), right - margin), y=min(max(point.y, top + margin), bottom - margin)
    )
