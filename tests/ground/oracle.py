"""Generated maps, and a search of them by networkx that shares no code with the ground."""

import random
from math import atan2, cos, dist, pi, sin, sqrt

import networkx
import numpy

from foulee_bridge.table.ground import Grid, Ground, SceneFacts, WallFacts

SPACE = 100
GRIDS = {
    **{f"squares-{rule}": ("squares", rule) for rule in range(7)},
    "hex_rows": ("hex_rows", 0),
    "hex_columns": ("hex_columns", 0),
    "none": ("none", 0),
}
DIAGONAL = {0: 1, 1: sqrt(2), 2: 1.5, 3: 2, 4: 1.5, 5: 1.5}


def dungeon(seed, rooms=4, side=5):
    """Rooms with gaps, doors of every kind, one-way walls, slanting and doubled walls, and empty ones."""
    dice, walls = random.Random(seed), []

    def add(x1, y1, x2, y2, **more):
        walls.append({"c": [x1, y1, x2, y2], **more})

    for line in range(side, rooms * side, side):
        for start in range(0, rooms * side, side):
            for flip in (lambda a, b: (a, b), lambda a, b: (b, a)):
                gap = start + dice.randrange(side)
                add(*flip(line, start), *flip(line, gap))
                add(*flip(line, gap + 1), *flip(line, start + side))
                kinds = [None, None, {"door": 1}, {"door": 1, "ds": 1}, {"door": 1, "ds": 2}, {"door": 2}, {}]
                if (kind := dice.choice([*kinds, {"dir": dice.choice([1, 2])}])) is not None:
                    add(*flip(line, gap), *flip(line, gap + 1), **kind)
    for _ in range(rooms**2 // 2):
        x, y = (round(dice.uniform(1, rooms * side - 1), 2) for _ in "xy")
        add(x, y, round(x + dice.uniform(-2, 2), 2), round(y + dice.uniform(-2, 2), 2))
    return {"size": [rooms * side] * 2, "walls": [*walls, *walls[:3]]}


def wall_facts(plan):
    """By id, as the module sends them."""
    return {
        str(number): [
            *(round(n * SPACE) for n in wall["c"]),
            *(wall.get(name, 0) for name in ("door", "ds", "dir")),
        ]
        for number, wall in enumerate(plan["walls"])
        if wall.get("move", 20)
    }


def scene_facts(plan, grid, metres=1):
    shape, diagonals = GRIDS[grid]
    anchor = {"hex_rows": (50, SPACE / sqrt(3)), "hex_columns": (SPACE / sqrt(3), 50)}.get(shape, (50, 50))
    return {
        "grid": {
            "shape": shape,
            "space": SPACE,
            "metres": metres,
            "unit": 1,
            "diagonals": diagonals,
            "anchor": anchor,
        },
        "bounds": [0, 0, *(side * SPACE for side in plan["size"])],
    }


def ground_of(plan, grid):
    walls = {key: WallFacts(*each) for key, each in wall_facts(plan).items()}
    return Ground(SceneFacts.parse(scene_facts(plan, grid)), walls)


def length(grid: Grid, corners):
    return grid.lengths([(x, y, 0) for x, y in corners])[-1]


def _side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _gap(point, a, b):
    share = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (dist(a, b) ** 2 or 1)
    share = max(0, min(1, share))
    return dist(point, (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))


class Oracle:
    """`opens` says whether shut doors let through. A step within `touch` pixels of a wall meets it."""

    def __init__(self, plan, grid, *, opens=True, touch=0.75):
        self.shape, self.rule = GRIDS[grid]
        self.size, self.touch = [side * SPACE for side in plan["size"]], touch
        self.walls, self._cells, self._graph = [], {}, None
        for x1, y1, x2, y2, door, state, way in wall_facts(plan).values():
            if (x1, y1) != (x2, y2) and not (door and (state == 1 or (opens and (door, state) == (1, 0)))):
                self.walls.append(wall := ((x1, y1), (x2, y2), way))
                for cell in self._cells_of(*wall[:2]):
                    self._cells.setdefault(cell, []).append(wall)

    @staticmethod
    def _cells_of(a, b):
        xs, ys = (
            range(int((min(a[n], b[n]) - 2) // 300), int((max(a[n], b[n]) + 2) // 300) + 1) for n in (0, 1)
        )
        return ((x, y) for x in xs for y in ys)

    def bars(self, a, b, touch=None):
        touch = self.touch if touch is None else touch
        for cell in self._cells_of(a, b):
            for c, d, way in self._cells.get(cell, ()):
                if (way and _side(c, d, a) and (_side(c, d, a) < 0) != (way == 1)) or _gap(
                    a, c, d
                ) <= self.touch:
                    continue
                if _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0:
                    return True
                if min(_gap(a, c, d), _gap(b, c, d), _gap(c, a, b), _gap(d, a, b)) <= touch:
                    return True
        return False

    def spaces(self):
        """The centres of the spaces that no wall runs through. With no grid, nearly those of squares."""
        pitch, (width, height) = SPACE * sqrt(3) / 2, self.size
        if self.shape.startswith("hex"):
            count = int(max(self.size) / pitch) + 1
            points = [
                (SPACE * (n + (line % 2 + 1) / 2), pitch * line + SPACE / sqrt(3))
                for line in range(count)
                for n in range(-1, count)
            ]
            points = points if self.shape == "hex_rows" else [point[::-1] for point in points]
        else:
            off = 50 if self.shape == "squares" else 43
            points = [(x + off, y + off) for x in range(0, width, SPACE) for y in range(0, height, SPACE)]
        inside = [(x, y) for x, y in points if 0 <= x <= width and 0 <= y <= height]
        return [point for point in inside if not self._is_on_a_wall(point)]

    def _is_on_a_wall(self, point):
        near = (wall for cell in self._cells_of(point, point) for wall in self._cells.get(cell, ()))
        return any(_gap(point, c, d) <= self.touch for c, d, way in near if not way)

    def _link(self, graph, a, b, spaces):
        for start, end in ((a, b), (b, a)):
            if not self.bars(start, end):
                graph.add_edge(start, end, weight=spaces)

    @property
    def graph(self):
        if self._graph is None:
            self._graph = networkx.DiGraph()
            self._link_corners() if self.shape == "none" else self._link_spaces()
        return self._graph

    def _link_spaces(self):
        near = {}
        for point in self.spaces():
            self._graph.add_node(point)
            for cell in self._cells_of((point[0] - 150, point[1] - 150), (point[0] + 150, point[1] + 150)):
                for other in near.get(cell, ()):
                    if dist(point, other) < 1.01 * SPACE:
                        self._link(self._graph, point, other, 1)
                    elif dist(point, other) < 1.42 * SPACE and self.rule in DIAGONAL:
                        self._link(self._graph, point, other, DIAGONAL[self.rule])
            near.setdefault((int(point[0] // 300), int(point[1] // 300)), []).append(point)

    def _link_corners(self):
        """Points just beyond the ends of walls, and a line between any two of them that see each other."""
        ends, points = {}, set()
        for a, b, way in self.walls:
            for end, other in ((a, b), (b, a)):
                ends.setdefault((*end, way and (a, b)), []).append(
                    atan2(other[1] - end[1], other[0] - end[0])
                )
        for (x, y, _), bearings in ends.items():
            # A way bends round an end only in a sector that is wider than half a turn.
            for first in bearings:
                width = min((each - first) % (2 * pi) or 2 * pi for each in bearings)
                for turn in (
                    (3 * pi / 4, width - 3 * pi / 4)
                    if width > 1.5 * pi
                    else (width / 2,) * (width > pi + 1e-6)
                ):
                    points.add((round(x + 3 * cos(first + turn), 2), round(y + 3 * sin(first + turn), 2)))
        self._corners = [
            (x, y)
            for x, y in sorted(points)
            if 0 <= x <= self.size[0] and 0 <= y <= self.size[1] and not self._is_on_a_wall((x, y))
        ]
        self._graph.add_nodes_from(self._corners)
        self._table = numpy.array([(*c, *d, way, dist(c, d)) for c, d, way in self.walls]).reshape(-1, 6)
        for number, point in enumerate(self._corners):
            self._link_to_all(point, self._corners[:number])

    def _link_to_all(self, a, others):
        """Most lines plainly cross a wall or plainly pass all of them. Only the rest are put to `bars`."""
        table, points = self._table, numpy.array(others).reshape(-1, 2)
        left, doubtful = numpy.arange(len(others)), set()
        # The walls nearest to a point hide most others from it, so they are tried first.
        nearest = numpy.argsort(numpy.hypot(*((table[:, :2] + table[:, 2:4]) / 2 - a).T) - table[:, 5] / 2)
        for walls in numpy.split(table[nearest], [12, 50, 200, 800]):
            b, (c, d, (way, size)) = points[left].T[:, :, None], numpy.split(walls.T, 3)
            reach = numpy.hypot(b[0] - a[0], b[1] - a[1]) + 1e-9
            offs = (
                (_side(a, b, c) / reach, _side(a, b, d) / reach),
                (_side(c, d, a) / size, _side(c, d, b) / size),
            )
            meets, crosses = True, way == 0
            for one, other in offs:
                low, high = numpy.minimum(one, other), numpy.maximum(one, other)
                meets = meets & (low <= self.touch) & (high >= -self.touch)
                crosses = crosses & (low < -self.touch) & (high > self.touch)
            doubtful.update(left[meets.any(axis=1)])
            left = left[~crosses.any(axis=1)]
        for number in left:
            b = others[number]
            if number in doubtful:
                self._link(self._graph, a, b, dist(a, b) / SPACE)
            else:
                self._graph.add_edges_from([(a, b), (b, a)], weight=dist(a, b) / SPACE)

    def lengths_to(self, goal, starts):
        """In spaces, as the ruler counts them; None with no way."""
        graph, added = self.graph, []
        if self.shape == "none":
            added = [point for point in {goal, *starts} if point not in graph]
            graph.add_nodes_from(added)
            for point in added:
                self._link_to_all(point, [*self._corners, goal])
        else:
            goal, *starts = (min(graph, key=lambda node: dist(node, each)) for each in (goal, *starts))
        found = networkx.single_source_dijkstra_path_length(graph.reverse(copy=False), goal)
        graph.remove_nodes_from(added)
        alternate = {4: lambda n: int(n + 1e-9), 5: lambda n: int(n + 0.5 + 1e-9)}.get(self.rule, float)
        return [alternate(found[start]) if start in found else None for start in starts]
