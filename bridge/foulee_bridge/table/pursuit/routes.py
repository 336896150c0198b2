"""A runner's way as the steps that it takes, and as the line and the legs of a drag."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import atan2, ceil, degrees, dist
from typing import NamedTuple

from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games.referee import SentLeg
from foulee_bridge.table.ground import Grid, Ground, Xy, bends
from foulee_bridge.table.pursuit.points import floor_of, metres_between, partway, place_of, rise, xy
from foulee_bridge.table.pursuit.seekers import Seeker
from foulee_bridge.table.state.lines import Line, LineStep, Place, Waypoint
from foulee_bridge.table.state.pursuit import Point

#: In spaces. The steps that stand for a straight line on a grid stray from it by less, and are no turn.
_GRID_SLACK = 0.75
_GRIDLESS_SLACK = 0.1
_MOST_STEPS = 4000


class Step(NamedTuple):
    """A place where a runner can stop, after so many `metres` of its round, `door` of them for `doors`."""

    point: Point
    metres: float
    is_corner: bool
    doors: tuple[str, ...] = ()
    door: float = 0
    #: The degrees that it turns as it begins this step.
    turn: float = 0


class Router:
    """For one runner, on the scene where it stands. `opened` are doors that another runner opens first."""

    def __init__(self, seeker: Seeker, ground: Ground, start: Point, opened: Collection[str]) -> None:
        self._seeker, self._ground, self._start, self._opened = seeker, ground, start, opened
        self._grid = ground.grid

    def steps(self, way: Sequence[Point], heading: Xy | None, most: float) -> list[Step]:
        """Of a way up to where it leaves the scene, and a little past so many metres."""
        grid, found, gone = self._grid, list[Step](), 0.0
        turns, passed = _turns(grid, way, heading), set[str]()
        for number, (a, b) in enumerate(pairwise(way)):
            if b.scene != a.scene or gone > most:
                break
            length = 0 if b.by == "stairs" else metres_between(grid, a, b)
            kept = self._stops(a, b, (most - gone) / length if length else 1)
            met = [] if b.by == "stairs" else self._ground.obstructions(xy(a), xy(b), a.level)
            shut, before = [each for each in met if each.state == "shut" and each.key not in passed], 0.0
            passed.update(each.key for each in shut)
            origin, whole, turn = xy(a), dist(xy(a), xy(b)) or 1, turns.get(number, 0)
            for index, stop in enumerate(kept, 1):
                share = dist(origin, stop[1:3]) / whole
                doors = tuple(each.key for each in shut if before < each.share <= share) if shut else ()
                found.append(Step(stop, 0, index == len(kept), doors, 0, turn))
                before, turn = share, 0
            gone += length
        return self.measured(found[:_MOST_STEPS])

    def _stops(self, a: Point, b: Point, share: float) -> list[Point]:
        """Of a little more than that `share` of a straight line. A gap is jumped whole."""
        if b.by in ("stairs", "jump"):
            return [b]
        ground, floor, is_level = self._ground, floor_of(a), a.elevation == b.elevation
        bodies = (self._seeker.body(a.scene, ground, squeezed=squeezed) for squeezed in (False, True))
        for body in bodies:
            if len(flat := ground.steps(xy(a), xy(b), floor, body, share if is_level else 1)) > 1:
                break
        if is_level:
            return [Point(b.scene, x, y, b.elevation, b.level, b.by) for x, y in flat]
        count = max(len(flat), round(abs(rise(self._grid, a, b)) / self._grid.metres))
        numbers = range(1, min(count, ceil(count * share) + 2) + 1)
        places = ((number, flat[ceil(number * len(flat) / count) - 1]) for number in numbers)
        return [partway(a, b, number / count)._replace(x=x, y=y) for number, (x, y) in places]

    def measured(self, steps: Sequence[Step]) -> list[Step]:
        """With their metres. Stairs have none, and a door has what it takes to open."""
        points, shift = [self._start[1:4]], (0.0, 0.0, 0.0)
        for step in steps:
            x, y, z = step.point[1:4]
            if step.point.by == "stairs":
                shift = points[-1][0] - x, points[-1][1] - y, points[-1][2] - z
            points.append((x + shift[0], y + shift[1], z + shift[2]))
        found, spent = [], 0.0
        for step, metres in zip(steps, self._grid.lengths(points), strict=True):
            is_first_through = step.doors and any(key not in self._opened for key in step.doors)
            door = (self._seeker.door or 0) if is_first_through else 0
            spent += door
            found.append(
                Step(step.point, round(metres + spent, 9), step.is_corner, step.doors, door, step.turn)
            )
        return found

    def sidesteps(
        self, steps: Sequence[Step], aim: Xy, is_free: Callable[[Step], bool]
    ) -> Iterator[list[Step]]:
        """The same steps with the last one turned aside, onto a free space of the same footing.

        Those that end nearest to an `aim` come first.
        """
        *before, last = steps
        start, ground = before[-1].point if before else self._start, self._ground
        if last.point.by != "walk" or last.doors or start.elevation != last.point.elevation:
            return
        footing = ground.footing_at(xy(last.point), start.level, start.elevation)
        before = [*before[:-1], before[-1]._replace(is_corner=True)] if before else []
        around = ground.neighbours(xy(start), floor_of(start), self._seeker.body(start.scene, ground))
        aside = (each for each in around if dist(each, xy(last.point)) < 1.1 * self._grid.space)
        for x, y in sorted(filter(ground.holds, aside), key=partial(dist, aim)):
            step = last._replace(point=last.point._replace(x=x, y=y), is_corner=True)
            if is_free(step) and ground.footing_at((x, y), start.level, start.elevation) == footing:
                yield self.measured([*before, step])

    def legs(self, steps: Sequence[Step]) -> list[SentLeg]:
        """As the module measures a drag. A turn begins a leg, so that a runner may stop short of it."""
        parts: list[tuple[tuple[object, ...], dict[str, float]]] = []
        start, gone = self._start, 0.0
        for step in self._joined(steps):
            for kind, part in self._parts(start, step, step.metres - gone):
                if parts and parts[-1][0] == kind and not part["turn"] and kind[0] != "jump":
                    for name in part.keys() & {"metres", "across", "rise"}:
                        parts[-1][1][name] += part[name]
                else:
                    parts.append((kind, part))
            start, gone = step.point, step.metres
        return [
            SentLeg.parse(
                {"mode": mode, "terrain": terrain} | {name: round(n, 9) for name, n in part.items()}
            )
            for (mode, terrain, _), part in parts
        ]

    def _joined(self, steps: Sequence[Step]) -> Iterator[Step]:
        """As one step, each run of level steps that no turn, door or patch of terrain sets apart."""
        start, first = self._start, 0
        for last, step in enumerate(steps, 1):
            if step.is_corner or step.door or last == len(steps) or steps[last].door or steps[last].turn:
                run, end = steps[first:last], step.point
                is_level = start.elevation == end.elevation
                if len(run) > 1 and is_level and self._ground.is_plain(xy(start), xy(end), floor_of(start)):
                    yield step._replace(turn=run[0].turn)
                else:
                    yield from run
                start, first = end, last

    def _parts(
        self, a: Point, step: Step, metres: float
    ) -> Iterator[tuple[tuple[object, ...], dict[str, float]]]:
        """One step, parted where its footing changes: its mode, terrain and slope, and its lengths."""
        b, grid = step.point, self._grid
        if b.by in ("stairs", "put"):
            return
        up = rise(grid, a, b)
        footings = self._ground.footings_along(xy(a), xy(b), floor_of(a))
        if b.by == "jump":
            footings = [(1, max(footing for _, footing in footings))]
        turn, door = step.turn, step.door
        for share, footing in footings:
            mode: Mode = b.by if b.by != "walk" else "swim" if footing.water else "run"
            part = {
                "metres": (metres - step.door) * share + door,
                "height": max(0, a.elevation * grid.unit),
                "turn": turn,
            }
            if up or mode == "jump":
                part |= {
                    "across": metres_between(grid, a, b._replace(elevation=a.elevation)) * share,
                    "rise": up * share,
                }
            yield (mode, self._seeker.terrain_of(footing), (up > 0) - (up < 0)), part
            turn = door = 0

    def line(self, origin: Place, steps: Sequence[Step]) -> Line:
        footprint, is_gridless = self._seeker.footprint, self._grid.shape == "none"
        waypoints: list[Waypoint] = []
        found, (across, down) = [], footprint.offset
        for step in steps:
            point = step.point
            x, y = float(round(point.x - across)), float(round(point.y - down))
            found.append(LineStep(step.metres, x, y, point.elevation, len(waypoints)))
            if step.is_corner or step is steps[-1]:
                action = "displace" if point.by == "stairs" else point.by
                waypoints.append(
                    {**place_of(footprint, point).view(), "action": action, "snapped": not is_gridless}
                )
        return Line.unchecked(origin=origin, waypoints=(*waypoints,), steps=(*found,), gridless=is_gridless)


def _turns(grid: Grid, way: Sequence[Point], heading: Xy | None) -> dict[int, float]:
    """The degrees turned at each point where the way really bends."""
    x, y = heading or (0, 0)
    points = [(way[0].x - x, way[0].y - y), *map(xy, way)]
    ends = bends(points, grid.space * (_GRIDLESS_SLACK if grid.shape == "none" else _GRID_SLACK))
    bearings = [atan2(points[b][1] - points[a][1], points[b][0] - points[a][0]) for a, b in pairwise(ends)]
    turns = (round(abs((degrees(after - before) + 180) % 360 - 180)) for before, after in pairwise(bearings))
    return {at - 1: turn for at, turn in zip(ends[1:], turns, strict=False)}
