"""A place on a map, and the line that a token is dragged along: where it can stop, and how far that is."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import field
from itertools import cycle, pairwise
from math import dist, hypot
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from foulee_bridge.protocol.fields import Flag, Id, Json, Metres, Position, Record
from foulee_bridge.table.games.memo import by_identity
from foulee_rules import within

Coordinate: TypeAlias = Annotated[float, Field(ge=-1e12, le=1e12, allow_inf_nan=False)]
Extent: TypeAlias = Annotated[float, Field(ge=1e-9, le=1e12, allow_inf_nan=False)]
Waypoint: TypeAlias = Annotated[dict[str, bool | int | float | str | None], Field(max_length=32)]

#: How far past a Region's border a token is surely in it, where there is no grid.
_INSIDE_PIXELS = 5
_MOST_STEPS = 5000


class Place(Record):
    """A token's top left corner in pixels, and its elevation in the scene's units."""

    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0
    level: Id | None = None

    @property
    def point(self) -> tuple[float, float, float]:
        return self.x, self.y, self.elevation

    def view(self) -> Position:
        view = vars(self).copy()
        if self.level is None:
            del view["level"]
        return view


class LineStep(NamedTuple):
    """A place where a line can end, `metres` along it, on the way to its waypoint number `corner`.

    `on_border` marks the space around a waypoint that Foundry added where the line meets a Region.
    """

    metres: Metres
    x: Coordinate
    y: Coordinate
    elevation: Coordinate
    corner: Annotated[int, Field(ge=0)]
    on_border: bool = False

    @property
    def point(self) -> tuple[float, float, float]:
        return self.x, self.y, self.elevation


def _stride_on(before: Sequence[Any], last: Sequence[Any]) -> tuple[Any, ...]:
    """The step that follows these two, if it is as long as the last and goes the same way."""
    return (
        2.0 * last[0] - before[0],
        2.0 * last[1] - before[1],
        2.0 * last[2] - before[2],
        2.0 * last[3] - before[3],
        *last[4:],
    )


def in_runs(steps: Iterable[LineStep]) -> list[tuple[Any, ...] | int]:
    """The steps that the two before them do not give, and between them how many were left out."""
    # Plain tuples are several times quicker to index and to encode.
    rows = [*map(tuple, steps)]
    runs: list[tuple[Any, ...] | int] = [*rows[:2]]
    for before, last, step in zip(rows, rows[1:], rows[2:], strict=False):
        if step != _stride_on(before, last):
            runs.append(step)
        elif isinstance(runs[-1], int):
            runs[-1] += 1
        else:
            runs.append(1)
    return runs


def one_by_one(runs: Iterable[Sequence[Any] | int]) -> list[Sequence[Any]]:
    """Undoes `in_runs`."""
    steps: list[Sequence[Any]] = []
    for run in runs:
        if not isinstance(run, int):
            steps.append(run)
            continue
        for _ in range(min(run, _MOST_STEPS - len(steps))):
            steps.append(_stride_on(steps[-2], steps[-1]))
    return steps


@by_identity
def _corners_of(steps: tuple[LineStep, ...]) -> list[tuple[int, int]]:
    following = [*(step.corner for step in steps[1:]), None]
    pairs = enumerate(zip(steps, following, strict=True), 1)
    return [(number, step.corner) for number, (step, corner) in pairs if step.corner != corner]


class Line(Record):
    """A drag as Foundry measured it. A number `along` it counts `steps`, 0 being the origin."""

    origin: Place
    waypoints: Annotated[tuple[Waypoint, ...], Field(min_length=1, max_length=_MOST_STEPS)]
    steps: Annotated[tuple[LineStep, ...], Field(min_length=1, max_length=_MOST_STEPS)]
    #: Whether the line can also end between two steps.
    gridless: Flag = False
    #: What the module needs to issue the move again, and to measure the next. The core reads none of it.
    notes: Json = field(default_factory=dict)

    @model_validator(mode="after")
    def _steps_lead_to_waypoints(self) -> Self:
        if max(map(attrgetter("corner"), self.steps)) >= len(self.waypoints):
            raise ValueError("a step leads to a waypoint that the line lacks")
        if not all(isinstance(each.get("level"), str | None) for each in self.waypoints):
            raise ValueError("a waypoint's level is not an id")
        return self

    @property
    def end(self) -> float:
        return len(self.steps)

    def _step(self, number: int) -> LineStep:
        return self.steps[number - 1] if number else LineStep(0, *self.origin.point, 0)

    def _is_corner(self, number: int) -> bool:
        return number == self.end or self.steps[number].corner != self.steps[number - 1].corner

    def metres_at(self, along: float) -> float:
        whole, share = divmod(along, 1)
        metres = self._step(int(whole)).metres
        return round(metres + share * (self.steps[int(whole)].metres - metres), 9) if share else metres

    def place_at(self, along: float) -> Place:
        """Between two steps, it rounds towards the first, so as never to go farther than was granted."""
        whole, share = int(along), along % 1
        x, y, elevation = start = self._step(whole).point
        if share:
            across, down, up = (b - a for a, b in zip(start, self.steps[whole].point, strict=True))
            x, y = x + _towards_zero(across * share), y + _towards_zero(down * share)
            elevation += _towards_zero(up * share * 100) / 100
        level: object = self.origin.level
        for _, corner in self._corners(0, whole):
            level = self.waypoints[corner].get("level") or level
        return Place.unchecked(x=x, y=y, elevation=float(elevation), level=level)

    def _corners(self, start: float, stop: float) -> list[tuple[int, int]]:
        """The waypoints after `start` and up to `stop`: each one's step, and its own number."""
        return [corner for corner in _corners_of(self.steps) if start < corner[0] <= stop]

    def within(self, metres: float) -> float:
        """How far along the line these metres take a token."""
        reached = (
            bisect_left(self.steps, True, key=lambda step: not within(step.metres, metres)) if metres else 0
        )
        last = self._step(reached).metres
        if self.gridless and reached < self.end and not within(metres, last):
            return reached + (metres - last) / (self.steps[reached].metres - last)
        # The space around a Region's border may be the one before it.
        while 0 < reached < self.end and self._step(reached).point == self._step(reached - 1).point:
            reached -= 1
        return reached

    def just_beyond(self, metres: float) -> float:
        """The first place that is surely in whatever begins after these metres."""
        along = self.within(metres)
        whole = int(along)
        if self.gridless and along < self.end:
            pixels = dist(self._step(whole).point, self.steps[whole].point)
            return min(whole + 1, along + _INSIDE_PIXELS / max(pixels, _INSIDE_PIXELS))
        inside = (
            number for number, step in enumerate(self.steps, 1) if number > whole and not step.on_border
        )
        return next(inside, self.end)

    def waypoints_between(self, start: float, stop: float) -> list[Json]:
        """What takes a token from one place along the line to a later one."""
        passed = [self.waypoints[corner] for number, corner in self._corners(start, stop) if number < stop]
        heading = self.steps[max(0, -int(-stop // 1) - 1)].corner
        snapped = {} if stop == self.end else {"snapped": not self.gridless}
        return [*passed, {**self.waypoints[heading], **self.place_at(stop).view(), **snapped}]

    def bent_at(self, numbers: Collection[int]) -> "Line":
        """The same steps, with a waypoint at each of these."""
        waypoints: list[Waypoint] = []
        steps = []
        for number, step in enumerate(self.steps, 1):
            steps.append(step._replace(corner=len(waypoints)))
            if self._is_corner(number):
                waypoints.append(self.waypoints[step.corner])
            elif number in numbers:
                waypoints.append(
                    {**self.waypoints_between(number - 1, number)[-1], "explicit": False, "checkpoint": False}
                )
        return self.but(waypoints=tuple(waypoints), steps=tuple(steps))

    def stretches(self, start: float, stop: float) -> Iterator[tuple[int, int]]:
        """The numbers of the steps at both ends of each straight part between two places along the line."""
        return pairwise(
            dict.fromkeys([int(start), *(number for number, _ in self._corners(start, stop)), int(stop)])
        )

    def follow(self, along: float, places: Iterable[Place]) -> float:
        """How far a token has got that went on through these places. A line may pass one place twice."""
        for place in places:
            found = list(self._passes(place))
            nearest = min(off for off, _ in found)
            options = [at for off, at in found if off <= nearest + 1e-6]
            along = min((at for at in options if at > along), default=max(options))
        return along

    def _passes(self, place: Place) -> Iterator[tuple[float, float]]:
        """Where each stretch comes nearest to a place: by how many pixels it misses, and how far along."""
        point = place.point
        for number, corner in self._corners(0, self.end):
            if tuple(map(self.waypoints[corner].get, ("x", "y", "elevation"))) == point:
                yield 0, number
        (x, y, z), (_, ax, ay, az, *_) = point, self._step(0)
        for number, (_, bx, by, bz, _, _) in enumerate(self.steps):
            u, v, w = bx - ax, by - ay, bz - az
            share = (u * (x - ax) + v * (y - ay) + w * (z - az)) / (u * u + v * v + w * w or 1)
            share = 0 if share <= 0 else 1 if share >= 1 else share if self.gridless else round(share)
            yield hypot(ax + u * share - x, ay + v * share - y, az + w * share - z), number + share
            ax, ay, az = bx, by, bz

    def onward(self, along: float, origin: Place, metres: float) -> "Line | None":
        """A line of so many metres from `origin`, on the heading that this one has at `along`.

        It repeats the steps of that straight stretch, which keeps it on any grid. Teleports give no heading.
        """
        begun = [n for n in range(-int(-along // 1)) if self.steps[n].metres > self._step(n).metres]
        if not begun:
            return None
        corner = self.steps[begun[-1]].corner
        stretch = [(self._step(n), step) for n, step in enumerate(self.steps) if step.corner == corner]
        steps = [LineStep(0, *origin.point, 0)]
        for before, after in cycle(stretch):
            if steps[-1].metres >= metres or len(steps) > _MOST_STEPS:
                break
            moved = (
                round(c + b - a, 9) for a, b, c in zip(before[:4], after[:4], steps[-1][:4], strict=True)
            )
            steps.append(LineStep(next(moved), next(moved), next(moved), next(moved), 0))
        end = dict(zip(("x", "y", "elevation"), steps[-1].point, strict=True))
        waypoint = {**self.waypoints[corner], **origin.view(), **end}
        return self.but(origin=origin, waypoints=(waypoint,), steps=tuple(steps[1:]))


def _towards_zero(length: float) -> int:
    return int(length + (1e-6 if length > 0 else -1e-6))
