"""One search outward from a goal, which serves every mover of a kind."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import islice, takewhile
from math import dist, inf
from typing import NamedTuple

from foulee_bridge.table.ground.going import Going
from foulee_bridge.table.ground.walls import Xy

#: A search gives up after so many places, which bounds its time and memory.
MOST_PLACES = 100_000
#: The mover may be shut in, so after each `_TURN` places a search floods `_FLOODED` from the mover's end.
_TURN, _FLOODED = 200, 50
#: Costs within one such part of a space rank as equal.
_PARTS = 1e7
#: What a search that holds nothing weighs, in places.
_OVERHEAD = 200


class Way(NamedTuple):
    """Its `corners` begin at the start. `cost` is in spaces of the mover's best going."""

    corners: tuple[Xy, ...]
    cost: float


class TooFar(Exception):
    """A search has given up, so a way may exist that it did not find."""


class Search:
    """A* that is taken up again for each start. What it has settled stays right for every later one."""

    def __init__(self, going: Going, goal: Xy) -> None:
        self._going, self._goal = going, goal
        #: For each node that was reached: its cost to the goal, and the next node on its way there.
        self._open: dict[Xy, tuple[float, Xy]] = {}
        self._settled: dict[Xy, tuple[float, Xy]] = {}
        #: For a node at which a way turned: how many steps its next straight line takes.
        self._stretches: dict[Xy, int] = {}
        self._ways: dict[Xy, Way | None] = {}

    @cached_property
    def _ends(self) -> list[Xy]:
        """The nodes next to the goal, from which the search sets out."""
        for node, spaces, gates in self._going.graph.entries(self._goal):
            if (cost := self._going.cost(node, self._goal, spaces, gates)) < inf:
                self._open[node] = cost, self._goal
        return list(self._open)

    def __len__(self) -> int:
        return len(self._settled) + len(self._open) + len(self._ways) + _OVERHEAD

    def way_from(self, start: Xy) -> Way | None:
        if start not in self._ways:
            self._ways[start] = self._find(start)
        return self._ways[start]

    def _find(self, start: Xy) -> Way | None:
        going, goal, settled = self._going, self._goal, self._settled
        direct = going.graph.span(start, goal) * going.least
        step = going.step_cost(start, goal) if going.graph.adjoins(start, goal) else inf
        if step <= direct + 1e-9 or going.goes_straight(start, goal, direct, (start, goal)):
            return Way((start, goal), direct)
        cost, first = min((step, goal), settled[start]) if start in settled else self._first_node(start, step)
        if cost == inf:
            return None
        points = [start, first]
        while points[-1] != goal:
            points.append(settled[points[-1]][1])
        return Way(self._straightened(list(dict.fromkeys(points))), cost)

    def _first_node(self, start: Xy, step: float) -> tuple[float, Xy]:
        """The least cost to the goal, and where that way first goes. Going by no node costs `step`."""
        going, settled, ends, best = self._going, self._settled, self._ends, (step, self._goal)
        entries = {
            node: cost
            for node, spaces, gates in going.graph.entries(start)
            if (cost := going.cost(start, node, spaces, gates)) < inf
        }
        for node in entries.keys() & settled.keys():
            best = min(best, (entries[node] + settled[node][0], node))
        if best[0] == inf and going.keeps_apart(entries, ends):
            return best
        flood = takewhile(lambda node: node not in settled, going.flood(start, self._goal))
        for count, (least, node) in enumerate(self._settle(start), 1):
            if node in entries:
                best = min(best, (entries[node] + settled[node][0], node))
            if least >= best[0] - 1e-6:
                return best
            if count % _TURN == 0 and best[0] == inf:
                deque(islice(flood, _FLOODED), maxlen=0)
                if going.keeps_apart(entries, ends):
                    return best
        if best[0] == inf and self._open:
            raise TooFar
        if best[0] == inf:
            going.pockets_in.append(settled.keys())
        return best

    def _straightened(self, points: list[Xy]) -> tuple[Xy, ...]:
        """Ways that meet go on alike, so each corner is worked out once."""
        gone = self._going.next_corner(points, (points[0], self._goal))
        corners = [points[0], points[gone]]
        while (corner := corners[-1]) != self._goal:
            if corner not in self._stretches:
                self._stretches[corner] = self._going.next_corner(points[gone:], (self._goal, self._goal))
            corners.append(points[gone := gone + self._stretches[corner]])
        return tuple(corners)

    def _settle(self, start: Xy) -> Iterator[tuple[float, Xy]]:
        """Each further node, with the least that a way from `start` through it can cost."""
        going, reached, settled = self._going, self._open, self._settled
        span, onward, cost_of, cheapest = going.graph.span, going.graph.onward, going.edge_cost, going.least

        def ranked(node: Xy, cost: float) -> tuple[float, float, Xy]:
            return ((cost + span(start, node) * cheapest) * _PARTS + 0.5) // 1, dist(start, node), node

        heap = [ranked(node, cost) for node, (cost, _) in reached.items()]
        heapify(heap)
        while heap and len(settled) < MOST_PLACES:
            least, _, node = heappop(heap)
            if node in settled:
                continue
            cost, after = settled[node] = reached.pop(node)
            for other, spaces in onward(node, after if going.is_taut else None):
                if other in settled:
                    continue
                # Walls are looked for only where the step could be an improvement.
                known = found[0] - 1e-9 if (found := reached.get(other)) else inf
                if (
                    cost + spaces * cheapest < known
                    and (total := cost + cost_of(other, node, spaces)) < known
                ):
                    reached[other] = total, node
                    heappush(heap, ranked(other, total))
            yield least / _PARTS, node
