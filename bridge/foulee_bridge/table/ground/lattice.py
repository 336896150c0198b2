"""On a grid: the places where a token snaps, and the steps between them."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil, dist
from typing import TypeAlias

from foulee_bridge.table.ground.facts import HEX_PITCH, Grid
from foulee_bridge.table.ground.movers import Body
from foulee_bridge.table.ground.walls import Cell, Wall, Walls, Xy, gates_on

#: A neighbour, the spaces to it, and the gates on the way.
Edge: TypeAlias = tuple[Xy, float, tuple[Wall, ...]]
#: How many steps a straight line takes, and where a token is after so many of them.
Steps: TypeAlias = tuple[int, Callable[[int], Xy]]

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_HEX_SIDES = (*_SIDES, (1, -1), (-1, 1))
#: Of ways that the ruler finds equal, this makes the straighter a hair shorter.
_HAIR = 0.0005
#: Nodes lie on whole numbers of this fraction of a pixel, so that adding steps to them rounds nothing.
_GRAIN = 2.0**-24
_NODES_KEPT = 2048


def _grained(point: Xy) -> Xy:
    return round(point[0] / _GRAIN) * _GRAIN, round(point[1] / _GRAIN) * _GRAIN


class Lattice:
    def __init__(self, grid: Grid, walls: Walls, body: Body) -> None:
        self._walls, self._space = walls, grid.space
        self._anchor, self._radius = _grained(body.anchor), body.radius
        self._is_square = grid.shape == "squares"
        slanted = _grained((grid.space / 2, grid.space * HEX_PITCH))
        side = 2 * slanted[0]
        self._axes = {
            "squares": ((side, 0), (0, side)),
            "hex_rows": ((side, 0), slanted),
            "hex_columns": ((0, side), slanted[::-1]),
        }[grid.shape]
        (ax, ay), (bx, by) = self._axes
        area = ax * by - ay * bx
        self._inverse = by / area, -bx / area, -ay / area, ax / area
        self._diagonal = min(2 - _HAIR, grid.diagonal + _HAIR) if grid.diagonal else 2
        self._has_diagonals = self._is_square and grid.diagonal is not None
        moves = [(move, 1.0) for move in (_SIDES if self._is_square else _HEX_SIDES)]
        moves += [(move, self._diagonal) for move in _DIAGONALS if self._has_diagonals]
        self._moves = [(i * ax + j * bx, i * ay + j * by, spaces) for (i, j), spaces in moves]
        #: The walls that a step to or from a node can meet.
        self._around = lru_cache(_NODES_KEPT)(partial(walls.around, margin=side + body.radius))
        #: The longest step, in pixels.
        self.stride = grid.space * (1.5 if self._has_diagonals else 1.1)
        #: The steps that stand for a straight line are never farther from it, in pixels.
        self.stray = grid.space * 0.75

    def _node(self, i: int, j: int) -> Xy:
        ((ax, ay), (bx, by)), (x, y) = self._axes, self._anchor
        return x + i * ax + j * bx, y + i * ay + j * by

    def _rounded(self, i: float, j: float) -> Cell:
        near_i, near_j = round(i), round(j)
        if self._is_square:
            return near_i, near_j
        near_k = round(-i - j)
        off_i, off_j, off_k = abs(near_i - i), abs(near_j - j), abs(near_k + i + j)
        if off_i > max(off_j, off_k):
            return -near_j - near_k, near_j
        return (near_i, -near_i - near_k) if off_j > off_k else (near_i, near_j)

    def _cell(self, point: Xy) -> Cell:
        x, y, (ix, iy, jx, jy) = point[0] - self._anchor[0], point[1] - self._anchor[1], self._inverse
        return self._rounded(ix * x + iy * y, jx * x + jy * y)

    def snap(self, point: Xy) -> Xy:
        return self._node(*self._cell(point))

    def exact(self, point: Xy) -> Xy:
        """The node that a point stands for, if it is one but for rounding; else the point."""
        return self.snap(point) if self.holds(point) else point

    def holds(self, point: Xy) -> bool:
        return dist(self.snap(point), point) < 1.5

    def span(self, a: Xy, b: Xy) -> float:
        """The spaces between two points, with nothing in the way."""
        x, y, (ix, iy, jx, jy) = b[0] - a[0], b[1] - a[1], self._inverse
        i, j = ix * x + iy * y, jx * x + jy * y
        if not self._is_square:
            return (abs(i) + abs(j) + abs(i + j)) / 2
        i, j = abs(i), abs(j)
        return i + j * (self._diagonal - 1) if i > j else j + i * (self._diagonal - 1)

    def onward(self, node: Xy, _before: Xy | None = None) -> list[tuple[Xy, float]]:
        """The nodes one step away, each with the spaces to it. `gates` says whether walls allow that step."""
        x, y = node
        return [((x + across, y + down), spaces) for across, down, spaces in self._moves]

    def gates(self, a: Xy, b: Xy) -> tuple[Wall, ...] | None:
        """Of the step between two neighbours."""
        walls = self._around(b)
        return gates_on(walls, a, b, self._radius) if walls else ()

    def edges(self, node: Xy) -> list[Edge]:
        steps = ((other, spaces, self.gates(node, other)) for other, spaces in self.onward(node))
        return [(other, spaces, gates) for other, spaces, gates in steps if gates is not None]

    def entries(self, point: Xy) -> list[Edge]:
        """The steps between a token and the lattice. Where it stands, it need not fit."""
        radius = self._radius
        if radius and self.holds(point) and self._walls.gates(point, point, radius) is not None:
            return [(self.snap(point), 0, ()), *self.edges(self.snap(point))]
        reach = self.stride + radius
        (i, j), count = self._cell(point), ceil(reach / self._space / HEX_PITCH)
        around = range(-count, count + 1)
        nodes = (self._node(i + di, j + dj) for di in around for dj in around)
        steps = (
            (node, self._walls.gates(point, node, 0, [point])) for node in nodes if dist(node, point) <= reach
        )
        return [(node, self.span(point, node), gates) for node, gates in steps if gates is not None]

    def adjoins(self, a: Xy, b: Xy) -> bool:
        """Whether a way may go from one point to the other by no node."""
        return dist(a, b) <= self.stride

    def steps(self, a: Xy, b: Xy) -> Steps:
        """The spaces that stand for a straight line."""
        if not (self.holds(a) and self.holds(b)):
            return 1, (a, b).__getitem__
        (i, j), (to_i, to_j) = self._cell(a), self._cell(b)
        di, dj = to_i - i, to_j - j
        is_by_sides = self._is_square and not self._has_diagonals
        most = max(abs(di), abs(dj), 0 if self._is_square else abs(di + dj))
        count = (abs(di) + abs(dj) if is_by_sides else most) or 1

        def step(number: int) -> Xy:
            if is_by_sides:
                across = round(abs(di) * number / count)
                return self._node(i + across * _sign(di), j + (number - across) * _sign(dj))
            return self._node(*self._rounded(i + di * number / count + 1e-6, j + dj * number / count + 2e-6))

        return count, step


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
