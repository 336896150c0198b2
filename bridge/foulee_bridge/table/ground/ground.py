"""One scene at one moment."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from heapq import nsmallest
from itertools import islice
from math import ceil, dist, floor
from typing import NamedTuple

from foulee_bridge.table.ground.corners import Corners
from foulee_bridge.table.ground.facts import Box, SceneFacts, WallFacts
from foulee_bridge.table.ground.going import DoorState, Going
from foulee_bridge.table.ground.lattice import Lattice
from foulee_bridge.table.ground.movers import Body, Mover
from foulee_bridge.table.ground.search import MOST_PLACES, Search, TooFar, Way
from foulee_bridge.table.ground.surface import Footing, Surface
from foulee_bridge.table.ground.walls import Wall, Walls, Xy, partway

_DOOR, _OPEN, _SHUT = 1, 1, 0
_FLOORS_KEPT = 64
_MOST_GRAPHS = 8
_MOST_GOINGS = 32
#: How many places are looked at for the one nearest to a goal that has no way to it.
_LOOKED_AT = 2500
#: From so many of those places, the nearest, a mover tries to go straight on.
_APPROACHES = 200
_NEAREST_KEPT = 8
#: A way to or from a token in the scene's padding may use this many spaces of it around that token.
_PADDING_SPACES = 10


class Floor(NamedTuple):
    level: str | None = None
    elevation: float = 0


class Obstruction(NamedTuple):
    """A wall or a door, met after that `share` of a step. `state` is None for a wall."""

    share: float
    key: str
    state: DoorState | None


class _Layout:
    """What stays as it is when a door opens or shuts."""

    def __init__(self, facts: SceneFacts, walls: Mapping[str, WallFacts]) -> None:
        self._facts, self._all = facts, walls
        self._walls: dict[str | None, Walls] = {}
        self._surfaces: dict[tuple[int, ...], Surface] = {}
        self._graphs: dict[tuple[object, ...], Lattice | Corners] = {}
        self.surface = lru_cache(_FLOORS_KEPT)(self._surface)

    def walls(self, level: str | None) -> Walls:
        if level not in self._walls:
            found = [
                Wall(key, wall)
                for key, wall in self._all.items()
                if wall[:2] != wall[2:4] and _is_on(level, wall.levels)
            ]
            self._walls[level] = Walls(found, self._facts.grid.space)
        return self._walls[level]

    def _surface(self, floor: Floor) -> Surface:
        patches, (level, height) = self._facts.patches, floor
        key = tuple(
            number for number, each in enumerate(patches) if _is_on(level, each.levels) and each.spans(height)
        )
        if key not in self._surfaces:
            self._surfaces[key] = Surface([patches[number] for number in key], self._facts.terrain)
        return self._surfaces[key]

    def graph(self, floor: Floor, body: Body) -> Lattice | Corners:
        grid, walls = self._facts.grid, self.walls(floor.level)
        surface = self.surface(floor) if grid.shape == "none" else None
        key = (walls, surface, body.radius) if surface else (walls, body)
        if key not in self._graphs:
            if len(self._graphs) >= _MOST_GRAPHS:
                self._graphs.clear()
            self._graphs[key] = Corners(grid, walls, body, surface) if surface else Lattice(grid, walls, body)
        return self._graphs[key]


def _is_on(level: str | None, levels: tuple[str, ...]) -> bool:
    return not levels or level is None or level in levels


def _shape(wall: WallFacts | None) -> object:
    return wall and wall._replace(door=1 if wall.door else 0, ds=0)


class Ground:
    """It never changes, and remembers what it has worked out."""

    def __init__(
        self, facts: SceneFacts, walls: Mapping[str, WallFacts], layout: _Layout | None = None
    ) -> None:
        self.facts, self.grid, self.patches, self.walls = facts, facts.grid, facts.patches, walls
        self._layout = layout or _Layout(facts, walls)
        self._goings: dict[tuple[object, ...], Going] = {}
        self._searches: dict[tuple[Going, Xy], Search] = {}
        self._too_far: set[tuple[Xy, Xy]] = set()
        #: For a goal with no way to it: the nodes that were reached from one start, and the nearest place.
        self._nearest: deque[tuple[Going, Xy, set[Xy], Xy]] = deque(maxlen=_NEAREST_KEPT)

    def with_walls(self, changes: Mapping[str, WallFacts | None]) -> "Ground":
        """None removes a wall. This ground may be kept a while yet, and lets its searches go."""
        self._searches.clear()
        walls = {key: wall for key, wall in {**self.walls, **changes}.items() if wall}
        is_alike = all(_shape(wall) == _shape(self.walls.get(key)) for key, wall in changes.items())
        return Ground(self.facts, walls, self._layout if is_alike else None)

    @cached_property
    def doors(self) -> dict[str, DoorState]:
        return {
            key: "open"
            if wall.ds == _OPEN
            else "shut"
            if (wall.door, wall.ds) == (_DOOR, _SHUT)
            else "locked"
            for key, wall in self.walls.items()
            if wall.door
        }

    @cached_property
    def footings(self) -> tuple[Footing, ...]:
        """Every footing that the scene can have."""
        terrains = {self.facts.terrain, *(patch.terrain for patch in self.patches)}
        waters = {False, *(patch.water for patch in self.patches)}
        return tuple(Footing(terrain, water) for terrain in sorted(terrains) for water in sorted(waters))

    def obstructions(self, a: Xy, b: Xy, level: str | None = None) -> list[Obstruction]:
        """What bars a straight step, in order. A wall on which the step begins does not."""
        met = ((wall.met_at(a, b), wall) for wall in self._layout.walls(level).near(a, b))
        found = (
            Obstruction(share, wall.key, self.doors.get(wall.key))
            for share, wall in met
            if share is not None and wall.faces(a)
        )
        return sorted(each for each in found if each.state != "open")

    def bars(self, a: Xy, b: Xy, level: str | None = None) -> bool:
        return bool(self.obstructions(a, b, level))

    def holds(self, point: Xy) -> bool:
        left, top, right, bottom = self.facts.bounds
        return left <= point[0] <= right and top <= point[1] <= bottom

    def footing_at(self, point: Xy, level: str | None, elevation: float) -> Footing:
        return self._layout.surface(Floor(level, elevation)).at(point)

    def is_safe(self, point: Xy, floor: Floor) -> bool:
        return self._layout.surface(floor).is_safe(point)

    def footings_along(self, a: Xy, b: Xy, floor: Floor) -> list[tuple[float, Footing]]:
        """Each with its share of the step."""
        return self._layout.surface(floor).along(a, b)

    def is_plain(self, a: Xy, b: Xy, floor: Floor) -> bool:
        """Whether no patch comes near a straight line, or the steps that stand for that line."""
        return not self._layout.surface(floor).near(a, b, self.grid.space)

    def snap(self, point: Xy, floor: Floor, body: Body) -> Xy:
        return self._layout.graph(floor, body).snap(point)

    def neighbours(self, point: Xy, floor: Floor, body: Body) -> list[Xy]:
        """On a grid, the spaces one step away that no wall or door of any kind parts from a space."""
        graph = self._layout.graph(floor, body)
        if not (isinstance(graph, Lattice) and graph.holds(point)):
            return []
        return [node for node, _, gates in graph.edges(graph.snap(point)) if not gates]

    def steps(self, a: Xy, b: Xy, floor: Floor, body: Body, share: float = 1) -> list[Xy]:
        """Where a token can stop on a straight line after its start, up to two stops past that `share`."""
        count, step = self._layout.graph(floor, body).steps(a, b)
        return [
            step(number) if number < count else b
            for number in range(1, min(count, ceil(count * share) + 2) + 1)
        ]

    def way(self, start: Xy, goal: Xy, floor: Floor, mover: Mover) -> Way | None:
        """The quickest, and of equals the straightest. None where there is none."""
        going = self._going(floor, mover, self._bounds(start, goal))
        asked = start, goal
        start, goal = going.graph.exact(start), going.graph.exact(goal)
        search = self._searches.pop((going, goal), None)
        if search is None:
            search = Search(going, goal)
            while sum(map(len, self._searches.values())) > MOST_PLACES:
                del self._searches[next(iter(self._searches))]
        self._searches[going, goal] = search
        try:
            return search.way_from(start)
        except TooFar:
            self._too_far.add(asked)
            return None

    def is_too_far(self, start: Xy, goal: Xy) -> bool:
        """Whether a search for a `way` between these two has given up, where one may exist."""
        return (start, goal) in self._too_far

    def nearest(self, start: Xy, goal: Xy, floor: Floor, mover: Mover) -> Xy:
        """Of the places that the mover can reach, the one nearest to a goal."""
        going = self._going(floor, mover, self._bounds(start, goal))

        def away(place: Xy) -> int:
            return round(dist(place, goal))

        flood = going.flood(going.graph.exact(start), goal)
        if (first := next(flood, None)) is None:
            return self._approach(start, goal, floor, mover)
        for *asked, reached, best in self._nearest:
            # A pack that is held up together is spared a flood for each of its members.
            if asked == [going, goal] and first in reached and self.way(start, best, floor, mover):
                break
        else:
            reached = {first, *islice(flood, _LOOKED_AT)}
            nodes = nsmallest(_APPROACHES, reached, key=lambda node: (dist(node, goal), node))
            places = (self._approach(node, goal, floor, mover) for node in nodes)
            best = min(places, key=away)
            self._nearest.append((going, goal, reached, best))
        return min(start, best, self._approach(start, goal, floor, mover), key=away)

    def places_near(self, point: Xy, floor: Floor, body: Body) -> Iterator[Xy]:
        """The spaces around a point that take no door to reach, the nearest first."""
        layout, grid = self._layout, self.grid
        walls, surface = layout.walls(floor.level), layout.surface(floor)
        if grid.shape == "none":
            grid, body = grid.but(shape="squares", diagonals=0), Body(point)
        going = Going(
            Lattice(grid, walls, body), walls, self.doors, surface, Mover(body), self._bounds(point)
        )
        return islice(going.flood(point, point), _LOOKED_AT)

    def _approach(self, start: Xy, goal: Xy, floor: Floor, mover: Mover) -> Xy:
        """With no grid, a mover can go on from a place towards its goal, until just before a wall."""
        if self.grid.shape != "none" or not (met := self.obstructions(start, goal, floor.level)):
            return start
        margin = max(self.grid.space / 2, mover.body.radius)
        return partway(start, goal, max(0, met[0].share - margin / dist(start, goal)))

    def _bounds(self, *ends: Xy) -> Box:
        left, top, right, bottom = self.facts.bounds
        size = _PADDING_SPACES * self.grid.space
        for x, y in (end for end in ends if not self.holds(end)):
            left, top = min(left, floor(x / size - 1) * size), min(top, floor(y / size - 1) * size)
            right, bottom = max(right, ceil(x / size + 1) * size), max(bottom, ceil(y / size + 1) * size)
        return left - 0.5, top - 0.5, right + 0.5, bottom + 0.5

    def _going(self, floor: Floor, mover: Mover, bounds: Box) -> Going:
        layout = self._layout
        surface = layout.surface(floor)
        key = floor.level, surface, mover, bounds
        if key not in self._goings:
            if len(self._goings) >= _MOST_GOINGS:
                self._goings.clear()
            graph, walls = layout.graph(floor, mover.body), layout.walls(floor.level)
            self._goings[key] = Going(graph, walls, self.doors, surface, mover, bounds)
        return self._goings[key]
