"""Where a token is, where it should be, and the paths that led there.

Every move begins a `Path` at the `Spot` where the token stood. A spot therefore stands for all the moves that
led to it, and following them backwards gives its *chain*. The ledger always holds the chain of the token's
`Goal`: exactly those drags, each as far as the chain goes along it. The map agrees with the ledger once the
token is *seen* at its goal.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json

from foulee_bridge.protocol.fields import Count, Flag, Id, Record, Serial, encode
from foulee_bridge.table.games.referee import Leg
from foulee_bridge.table.state.likeness import stated
from foulee_bridge.table.state.lines import Coordinate, Extent, Line, Place, in_runs, one_by_one
from foulee_bridge.table.state.pursuit import Point


class Footprint(Record):
    """A token's size and its scene's `space`, in pixels, and the metres of a `unit` of elevation."""

    width: Extent
    height: Extent
    space: Extent
    unit: Extent = 1
    #: From its top left corner to its centre, where that is not the middle of its box.
    centre: tuple[Coordinate, Coordinate] | None = None
    #: Any point where its centre lies when it is snapped to the grid.
    anchor: tuple[Coordinate, Coordinate] | None = None
    #: The terrain that the GM gave the token itself, and whether Foundry has it flying.
    terrain: Count | None = None
    flies: Flag = False

    @property
    def offset(self) -> tuple[float, float]:
        return self.centre or (self.width / 2, self.height / 2)


class Spot(Record):
    """A place, reached so far `along` the `path` of that id."""

    at: Place
    path: str = ""
    along: float = 0


class Measured(Record):
    """A line, and the legs that the whole of it comes to."""

    line: Line
    legs: tuple[Leg, ...]

    def packed(self) -> str:
        """As JSON, where a number among the steps stands for so many more strides like the last."""
        line = stated(self.line) | {"origin": stated(self.line.origin), "steps": in_runs(self.line.steps)}
        packed = encode({"line": line, "legs": [*map(stated, self.legs)]}).decode()
        _recent(packed)[:] = [self]
        return packed


@lru_cache(maxsize=256)
def _recent(packed: str) -> list[Measured]:
    """A place for what that text holds, filled when it is packed or else when it is first read."""
    return []


def _unpacked(packed: str) -> Measured:
    if not (known := _recent(packed)):
        fields = from_json(packed)
        fields["line"]["steps"] = one_by_one(fields["line"]["steps"])
        known.append(Measured.parse(fields))
    return known[0]


class Path(Record):
    """One move, made or asked for, in a `round` of a `clock`. A drag's path has the drag's id."""

    id: str
    start: Spot
    clock: str | None
    round: int | None
    #: Its `Measured` as JSON, which takes a tenth of the memory. Empty where the token was put somewhere.
    packed: str = ""
    #: Whether the token was put there by stairs, which others can take too.
    stairs: bool = False
    #: Whether its line went through a wall as it was dropped.
    passes_walls: bool = False
    #: Whether the core drew its line, for a runner.
    is_run: bool = False
    #: For a runner: the doors that it opens, each with the step that crosses it.
    doors: tuple[tuple[int, str], ...] = ()
    #: For a runner: the metres of its line that go into opening doors, each with its step.
    tolls: tuple[tuple[int, float], ...] = ()
    #: For a runner: where the stairs at its end come out, on another scene.
    leads_to: Point | None = None

    @property
    def measured(self) -> Measured | None:
        return _unpacked(self.packed) if self.packed else None

    @property
    def line(self) -> Line | None:
        return _unpacked(self.packed).line if self.packed else None

    def spot(self, along: float) -> Spot:
        assert self.line is not None
        return Spot(at=self.line.place_at(along), path=self.id, along=along) if along else self.start


class Goal(Record):
    """Where the ledger has a token. A goal is replaced, and never used up."""

    spot: Spot
    #: Changes whenever the `tab` has to start over.
    rev: int = 0
    #: The event that chose this spot.
    since: int = 0
    #: Whether the token is to walk its paths there, and meet walls, or else is put there.
    walks: bool = False
    #: The one tab that moves the token. None stands for the relay.
    tab: str | None = None
    mover: str | None = None
    #: For a rider: the corners that its carrier went by, as waypoints of its own.
    via: tuple[dict[str, float | str | None], ...] = ()
    #: The ledger went back, and the GM has not yet asked for the map to follow.
    astray: bool = False
    #: Likewise, for a creature that has changed scenes since: that round's trail, at whose end it belongs.
    elsewhere: tuple[Point, ...] = ()


class Tag(Record):
    """Goes out with a goal and comes back with each leg made for it, to say where that leg was heading."""

    rev: Serial
    since: Serial
    path: str
    along: Coordinate
    walks: bool


class Mark(Record):
    """The spot that a token left by one leg of the movement `root`. That `user`'s Ctrl+Z leads back there."""

    root: Id
    user: Id | None
    spot: Spot
    tag: Tag | None = None
    #: Where the token really was, if another move had landed since this leg left its tab.
    crossed: Spot | None = None
    #: Whether Ctrl+Z has undone that leg, or made it. Later legs of its movement may still land.
    undone: bool = False


class Stage(NamedTuple):
    """The next spot to reach, and the path to walk there, if any."""

    spot: Spot
    path: Path | None


def path_of(paths: Sequence[Path], key: str | None) -> Path | None:
    for path in reversed(paths):
        if path.id == key:
            return path
    return None


def run_to_stairs(paths: Sequence[Path], spot: Spot) -> Path | None:
    """The run that ends at a spot, if it goes on from there to another scene."""
    path = path_of(paths, spot.path)
    return path if path and path.leads_to and spot.along == (path.line.end if path.line else 1) else None


def chain(paths: Sequence[Path], spot: Spot) -> Iterator[tuple[Path, Spot]]:
    """The paths that led to a spot, the last first, each with the spot where the token left it."""
    for path in reversed(paths):
        if path.id == spot.path:
            yield path, spot
            spot = path.start


def doors_up_to(paths: Sequence[Path], spot: Spot) -> Iterator[tuple[Path, str]]:
    """The doors that a runner opened on the paths that led to a spot."""
    if any(path.doors for path in paths):
        for path, end in chain(paths, spot):
            yield from ((path, door) for step, door in path.doors if step <= end.along)


def stage(paths: Sequence[Path], seen: Spot | None, goal: Goal | None) -> Stage | None:
    """What is to be done next for a token that is off its goal."""
    if seen is None or goal is None or goal.astray or seen == goal.spot:
        return None
    links = list(chain(paths, goal.spot)) if goal.walks else []
    for path, end in links:
        if not path.packed:
            break
        if seen == path.start or (seen.path == path.id and seen.along <= end.along):
            return Stage(end, path)
    return Stage(links[0][0].start if links else goal.spot, None)
