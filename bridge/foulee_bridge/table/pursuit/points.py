"""Tokens as points of a scene: where each is, how far apart two are, and who is in whose way."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist, hypot
from typing import NamedTuple

from foulee_bridge.table.ground import Floor, Grid, Xy
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import Footprint
from foulee_bridge.table.state.pursuit import Passage, Point
from foulee_bridge.table.state.world import Profile, Token, World

#: Round tokens overlap within this share of their two radii. Hexes are nearer than their size.
_ROUND_OVERLAP = 0.88
#: Tokens touch within this many spaces. On a grid, that is with no whole space between them.
_TOUCH = 0.5
_CELL_SPACES = 4


def point_of(profile: Profile, place: Place, by: Passage = "put") -> Point:
    assert profile.footprint is not None
    x, y = profile.footprint.offset
    return Point(profile.scene or "", place.x + x, place.y + y, place.elevation, place.level, by)


def place_of(footprint: Footprint, point: Point) -> Place:
    x, y = footprint.offset
    return Place(x=round(point.x - x), y=round(point.y - y), elevation=point.elevation, level=point.level)


def xy(point: Point) -> Xy:
    return point.x, point.y


def floor_of(point: Point) -> Floor:
    return Floor(point.level, point.elevation)


def share_a_level(a: Point, b: Point) -> bool:
    return a.scene == b.scene and (a.level == b.level or None in (a.level, b.level))


def metres_between(grid: Grid, a: Point, b: Point) -> float:
    """By the ruler, with nothing in the way."""
    return grid.lengths((a[1:4], b[1:4]))[0]


def rise(grid: Grid, a: Point, b: Point) -> float:
    """In metres."""
    return (b.elevation - a.elevation) * grid.unit


def partway(a: Point, b: Point, share: float) -> Point:
    x, y, elevation = (start + (end - start) * share for start, end in zip(a[1:4], b[1:4], strict=True))
    return b._replace(x=x, y=y, elevation=round(elevation, 6))


def nearest_on(grid: Grid, a: Point, b: Point, point: Point) -> tuple[float, float]:
    """How many spaces a point is from a straight line, and after what share of that line."""
    lift = grid.unit / grid.metres * grid.space
    x, y, z = b.x - a.x, b.y - a.y, (b.elevation - a.elevation) * lift
    u, v, w = point.x - a.x, point.y - a.y, (point.elevation - a.elevation) * lift
    share = max(0, min(1, (x * u + y * v + z * w) / (x * x + y * y + z * z or 1)))
    return hypot(u - x * share, v - y * share, w - z * share) / grid.space, share


class Room(NamedTuple):
    """The room that a token takes up. Tokens are boxes on squares, and round elsewhere."""

    at: Point
    size: Footprint
    hidden: bool = False

    def _apart(self, grid: Grid, other: "Room", roundness: float) -> float:
        """The spaces between the two outlines, which is negative where they overlap."""
        a, b = self.size, other.size
        if grid.shape == "squares":
            across, down = abs(self.at.x - other.at.x), abs(self.at.y - other.at.y)
            return max(across - (a.width + b.width) / 2, down - (a.height + b.height) / 2) / grid.space
        radii = (min(a.width, a.height) + min(b.width, b.height)) / 2
        return (dist(xy(self.at), xy(other.at)) - radii * roundness) / grid.space

    def overlaps(self, grid: Grid, other: "Room") -> bool:
        return (
            self._apart(grid, other, _ROUND_OVERLAP) < -0.02
            and share_a_level(self.at, other.at)
            and abs(rise(grid, self.at, other.at)) < grid.metres - 1e-6
        )

    def touches(self, grid: Grid, other: "Room") -> bool:
        return (
            self._apart(grid, other, 1) <= _TOUCH + 0.01
            and share_a_level(self.at, other.at)
            and abs(rise(grid, self.at, other.at)) <= grid.metres + 1e-6
        )


class Crowd:
    """The room that tokens take up on one scene, filed by where they are."""

    def __init__(self, grid: Grid, rooms: Iterable[tuple[str, Room]] = ()) -> None:
        self._grid = grid
        self._cells: dict[tuple[int, int], dict[str, Room]] = {}
        self._rooms: dict[str, Room] = {}
        for key, room in rooms:
            self.put(key, room)

    def _cells_of(self, room: Room) -> Iterator[dict[str, Room]]:
        size, (_, x, y, *_), own = _CELL_SPACES * self._grid.space, room.at, room.size
        # No token is so large that more of it matters.
        across, down = min(own.width / 2, 10 * size), min(own.height / 2, 10 * size)
        for column in range(int((x - across) // size), int((x + across) // size) + 1):
            for row in range(int((y - down) // size), int((y + down) // size) + 1):
                yield self._cells.setdefault((column, row), {})

    def put(self, key: str, room: Room) -> None:
        for cell in self._cells_of(self._rooms[key]) if key in self._rooms else ():
            del cell[key]
        self._rooms[key] = room
        for cell in self._cells_of(room):
            cell[key] = room

    def is_free(self, key: str, room: Room) -> bool:
        """Whether the token of that key could take up this room.

        A token in sight that stepped aside for a hidden one would give it away, so only hidden ones do.
        """
        others = (other for cell in self._cells_of(room) for each, other in cell.items() if each != key)
        return not any(
            room.overlaps(self._grid, other) for other in others if room.hidden or not other.hidden
        )


def room_of(profile: Profile, at: Point) -> Room:
    assert profile.footprint is not None
    return Room(at, profile.footprint, profile.hidden)


def rooms_on(world: World, scene: str, tokens: Mapping[str, Token]) -> Iterator[tuple[str, Room]]:
    """Of the bystanders, and of the tokens in play. A rider takes up none."""
    for number, each in enumerate(world.bystanders.get(scene, ())):
        size = Footprint(width=each.width, height=each.height, space=world.grounds[scene].grid.space)
        yield f"bystander {number}", Room(Point(scene, *each[:4]), size)
    for key, token in tokens.items():
        profile, is_in_play = token.profile, bool(token.clock or token.riders) and not token.ride
        if (profile.scene or "") == scene and profile.footprint and token.goal and is_in_play:
            yield key, room_of(profile, point_of(profile, token.place))
