"""What each step costs one kind of mover, on one floor, with the doors as they are."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise, starmap
from math import ceil, dist, floor, inf
from typing import Literal, TypeAlias

from foulee_bridge.table.ground.corners import Corners
from foulee_bridge.table.ground.facts import Box
from foulee_bridge.table.ground.lattice import Lattice
from foulee_bridge.table.ground.movers import Mover
from foulee_bridge.table.ground.surface import Surface
from foulee_bridge.table.ground.walls import Wall, Walls, Xy, beside, gates_on, share_along

#: A secret door that is not open counts as locked.
DoorState: TypeAlias = Literal["open", "shut", "locked"]

_POCKETS_KEPT = 8


class Going:
    def __init__(
        self,
        graph: Lattice | Corners,
        walls: Walls,
        doors: Mapping[str, DoorState],
        surface: Surface,
        mover: Mover,
        bounds: Box,
    ) -> None:
        self.graph, self._walls, self._doors, self._surface = graph, walls, doors, surface
        self._radius, self._bounds = mover.body.radius, bounds
        self._tolls: dict[str | None, float | None] = {"open": 0, "shut": mover.shut, "locked": mover.locked}
        self._slowness = dict(mover.slowness)
        self._usual = self._slowness.get(surface.usual, 1)
        self._is_even = surface.is_even or not self._slowness
        #: No space costs less.
        self.least = self._usual if self._is_even else 1
        #: Whether a best way is as taut as a string. One may not be that avoids slow ground, or barely fits.
        self.is_taut = self._is_even and not self._radius
        self._slowness_at: dict[Xy, float] = {}
        #: Sets of nodes that nothing leads out of, and into. They spare the next hopeless search.
        self.pockets_out: deque[Collection[Xy]] = deque(maxlen=_POCKETS_KEPT)
        self.pockets_in: deque[Collection[Xy]] = deque(maxlen=_POCKETS_KEPT)

    def cost(self, a: Xy, b: Xy, spaces: float, gates: tuple[Wall, ...]) -> float:
        """Of a step that no solid wall bars. On a grid, doors that one step crosses are opened together."""
        left, top, right, bottom = self._bounds
        if not (
            left <= a[0] <= right
            and top <= a[1] <= bottom
            and left <= b[0] <= right
            and top <= b[1] <= bottom
        ):
            return inf
        cost = spaces * (self._usual if self._is_even else self._slowness_of(a, b))
        if not gates:
            return cost
        tolls = [self._tolls.get(self._doors.get(wall.key)) for wall in gates if wall.faces(a)]
        if isinstance(self.graph, Lattice):
            return cost + max((inf if toll is None else toll for toll in tolls), default=0)
        return cost + sum(inf if toll is None else toll for toll in tolls)

    def _slowness_of(self, a: Xy, b: Xy) -> float:
        if isinstance(self.graph, Lattice):
            return (self._slowness_near(a) + self._slowness_near(b)) / 2
        return sum(share * self._slowness.get(footing, 1) for share, footing in self._surface.along(a, b))

    def _slowness_near(self, node: Xy) -> float:
        if (found := self._slowness_at.get(node)) is None:
            found = self._slowness_at[node] = self._slowness.get(self._surface.at(node), 1)
        return found

    def edge_cost(self, a: Xy, b: Xy, spaces: float) -> float:
        """From one node to the next."""
        gates = self.graph.gates(a, b)
        return inf if gates is None else self.cost(a, b, spaces, gates)

    def step_cost(self, a: Xy, b: Xy) -> float:
        """From one token straight to another."""
        gates = self._walls.gates(a, b, 0, (a, b))
        return inf if gates is None else self.cost(a, b, self.graph.span(a, b), gates)

    def keeps_apart(self, starts: Collection[Xy], ends: Collection[Xy]) -> bool:
        """Whether it is already known that none of these nodes leads to any of those."""

        def parts(pocket: Collection[Xy], inside: Collection[Xy], outside: Collection[Xy]) -> bool:
            return all(node in pocket for node in inside) and not any(node in pocket for node in outside)

        return any(parts(pocket, starts, ends) for pocket in self.pockets_out) or any(
            parts(pocket, ends, starts) for pocket in self.pockets_in
        )

    def flood(self, start: Xy, towards: Xy) -> Iterator[Xy]:
        """The nodes that can be reached from a point, those nearest to another first."""
        entries = self.graph.entries(start)
        reached = {node for node, spaces, gates in entries if self.cost(start, node, spaces, gates) < inf}
        heap = sorted((dist(node, towards), node) for node in reached)
        while heap:
            yield (node := heappop(heap)[1])
            for other, spaces in self.graph.onward(node):
                if other not in reached and self.edge_cost(node, other, spaces) < inf:
                    reached.add(other)
                    heappush(heap, (dist(other, towards), other))
        self.pockets_out.append(reached)

    def goes_straight(self, a: Xy, b: Xy, cost: float, standing: tuple[Xy, Xy]) -> bool:
        """Whether a line between two nodes of a grid, and each of its steps, is free and costs no more."""
        graph, radius = self.graph, self._radius
        if not (isinstance(graph, Lattice) and graph.snap(a) == a and graph.snap(b) == b):
            return False
        if self._is_even and self.plain_cost(a, b) > cost + 1e-6:
            return False
        margin, ends = graph.stray + radius, {a, b}.intersection(standing)
        walls = list(beside(self._walls.near(a, b, margin), a, b, margin))
        if any(self._bars(wall, a, b, ends) for wall in walls):
            return False
        (count, step), reach = graph.steps(a, b), 2 + 3 * radius / graph.stride
        for wall in walls:
            # A step strays from the line by less than a space, so only those abreast of a wall can meet it.
            one, other = sorted(share_along(a, b, end) * count for end in (wall.a, wall.b))
            abreast = range(max(0, floor(one - reach)), min(count, ceil(other + reach)) + 1)
            if any(self._bars(wall, start, end, ends) for start, end in pairwise(map(step, abreast))):
                return False
        steps = pairwise(map(step, range(count + 1)))
        return self._is_even or sum(starmap(self.plain_cost, steps)) <= cost + 1e-6

    def _bars(self, wall: Wall, a: Xy, b: Xy, standing: Collection[Xy]) -> bool:
        """Whether it stops a step, or takes a toll. A token `standing` on a solid wall is on both sides."""
        gates = gates_on((wall,), a, b, self._radius)
        if gates is None:
            return not any(point in standing and wall.is_under(point) for point in (a, b))
        return bool(gates) and wall.faces(a) and self._doors.get(wall.key) != "open"

    def plain_cost(self, a: Xy, b: Xy) -> float:
        return self.cost(a, b, self.graph.span(a, b), ())

    def next_corner(self, points: list[Xy], ends: tuple[Xy, Xy]) -> int:
        """How many single steps of a way can be one straight line that is as long, and costs no more."""
        graph, start = self.graph, points[0]
        if not isinstance(graph, Lattice):
            return 1
        costs, spans = [0.0], 0.0
        for a, b in pairwise(points):
            spans += (spaces := graph.span(a, b))
            if spans > graph.span(start, b) + 1e-6:
                break
            costs.append(costs[-1] + self.cost(a, b, spaces, ()))
        good, bad, tried = 1, len(costs), len(costs) - 1
        while bad - good > 1:
            good, bad = (
                (tried, bad)
                if self.goes_straight(start, points[tried], costs[tried], ends)
                else (good, tried)
            )
            tried = (good + bad) // 2
        return good
