"""The walls of one Level, filed by where they are."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, product
from math import dist
from typing import TypeAlias

from foulee_bridge.table.ground.facts import WallFacts

Xy: TypeAlias = tuple[float, float]
Cell: TypeAlias = tuple[int, int]
Side: TypeAlias = tuple[Xy, Xy]

#: Foundry rounds a token's place to whole pixels, so whatever passes this near a wall touches it.
TOUCH_PIXELS = 0.75
_CELL_SPACES = 4
#: So few rows of cells are quicker to read whole than to pick from.
_FEW_ROWS = 4
_LEFT = 1


class Wall:
    """A *gate* is a door or a one-way wall: whether it bars a step depends on the moment, or on the side."""

    __slots__ = ("a", "b", "box", "dir", "is_gate", "key", "length", "ux", "uy")

    def __init__(self, key: str, facts: WallFacts) -> None:
        x1, y1, x2, y2 = facts[:4]
        self.key, self.a, self.b, self.dir = key, (x1, y1), (x2, y2), facts.dir
        self.is_gate = bool(facts.door or facts.dir)
        self.length = dist(self.a, self.b)
        self.ux, self.uy = (x2 - x1) / self.length, (y2 - y1) / self.length
        self.box = min(x1, x2) - 1, min(y1, y2) - 1, max(x1, x2) + 1, max(y1, y2) + 1

    def _frame(self, point: Xy) -> Xy:
        """How far along the wall a point is, and how far to its right."""
        x, y = point[0] - self.a[0], point[1] - self.a[1]
        return x * self.ux + y * self.uy, y * self.ux - x * self.uy

    def faces(self, point: Xy) -> bool:
        """Whether it bars a step that begins there: not from its other side if one-way, nor from on it."""
        off = self._frame(point)[1]
        if abs(off) <= TOUCH_PIXELS:
            return not self.is_under(point)
        return not self.dir or (off < 0) == (self.dir == _LEFT)

    def met_at(self, a: Xy, b: Xy) -> float | None:
        """The share of a step after which it touches the wall, if it does."""
        (x, y), ux, uy = self.a, self.ux, self.uy
        off_a, off_b = (a[1] - y) * ux - (a[0] - x) * uy, (b[1] - y) * ux - (b[0] - x) * uy
        if (off_a > TOUCH_PIXELS and off_b > TOUCH_PIXELS) or (
            off_a < -TOUCH_PIXELS and off_b < -TOUCH_PIXELS
        ):
            return None
        first, last = 0.0, 1.0
        if across := off_a - off_b:
            middle, half = off_a / across, TOUCH_PIXELS / abs(across)
            first, last = middle - half if middle > half else 0, middle + half if middle + half < 1 else 1
        start, run = (a[0] - x) * ux + (a[1] - y) * uy, (b[0] - a[0]) * ux + (b[1] - a[1]) * uy
        enters, leaves = start + run * first, start + run * last
        if 0 <= enters <= self.length:
            return first
        beyond = max(-max(enters, leaves), min(enters, leaves) - self.length)
        if beyond > TOUCH_PIXELS or (beyond > 0 and self.gap_to(a, b) > TOUCH_PIXELS):
            return None
        return min(last, first + max(0, -enters, enters - self.length) / (abs(run) or 1))

    def is_under(self, point: Xy) -> bool:
        return self.met_at(point, point) is not None

    def gap_to(self, a: Xy, b: Xy) -> float:
        """How near a step comes to the wall, if it does not cross it."""
        return min(_gap(a, self.a, self.b), _gap(b, self.a, self.b), _gap(self.a, a, b), _gap(self.b, a, b))


def _gap(point: Xy, a: Xy, b: Xy) -> float:
    return dist(point, partway(a, b, max(0, min(1, share_along(a, b, point)))))


def share_along(a: Xy, b: Xy, point: Xy) -> float:
    """After what share of a step a point is abreast. Below 0 it is behind the start."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)


def partway(a: Xy, b: Xy, share: float) -> Xy:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def bends(points: Sequence[Xy], slack: float) -> list[int]:
    """The ends of a line, and enough of its points to keep it within `slack` (Ramer, Douglas and Peucker)."""
    kept, ahead = [0], [len(points) - 1]
    while ahead:
        first, last = kept[-1], ahead[-1]
        offsets = ((_gap(points[n], points[first], points[last]), n) for n in range(first + 1, last))
        off, farthest = max(offsets, default=(0, 0))
        if off > slack:
            ahead.append(farthest)
        else:
            kept.append(ahead.pop())
    return kept


def beside(walls: Iterable[Wall], a: Xy, b: Xy, margin: float) -> Iterator[Wall]:
    """Leaves out the walls that are plainly more than `margin` from a step, and do not touch it."""
    (ax, ay), (bx, by) = a, b
    left, right = (ax - margin, bx + margin) if ax < bx else (bx - margin, ax + margin)
    top, bottom = (ay - margin, by + margin) if ay < by else (by - margin, ay + margin)
    dx, dy, aside = bx - ax, by - ay, (margin + TOUCH_PIXELS) * dist(a, b)
    for wall in walls:
        box = wall.box
        if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top:
            (x1, y1), (x2, y2) = wall.a, wall.b
            one, other = (y1 - ay) * dx - (x1 - ax) * dy, (y2 - ay) * dx - (x2 - ax) * dy
            if (one <= aside or other <= aside) and (one >= -aside or other >= -aside):
                yield wall


def gates_on(walls: Iterable[Wall], a: Xy, b: Xy, radius: float = 0) -> tuple[Wall, ...] | None:
    """The gates that a step crosses. None if another wall is in its way, or within `radius` of it."""
    gates: tuple[Wall, ...] = ()
    for wall in beside(walls, a, b, radius):
        if wall.met_at(a, b) is not None:
            if not wall.is_gate:
                return None
            gates += (wall,)
        elif radius and not wall.is_gate and wall.gap_to(a, b) < radius:
            return None
    return gates


class Walls:
    def __init__(self, walls: list[Wall], space: float) -> None:
        self.all = walls
        self._size = _CELL_SPACES * space
        self._cells: dict[Cell, list[Wall]] = {}
        for wall in walls:
            for cell in self._cells_along(wall.a, wall.b, 1):
                self._cells.setdefault(cell, []).append(wall)

    def _cells_along(self, a: Xy, b: Xy, margin: float) -> list[Cell]:
        """Those within `margin` of a line, column by column, and a few beside them."""
        size, ((x1, y1), (x2, y2)) = self._size, (a, b) if a < b else (b, a)
        top, bottom = (y1 - margin, y2 + margin) if y1 < y2 else (y2 - margin, y1 + margin)
        columns = range(int((x1 - margin) // size), int((x2 + margin) // size) + 1)
        rows = range(int(top // size), int(bottom // size) + 1)
        if x2 - x1 <= size or len(rows) <= _FEW_ROWS:
            return [*product(columns, rows)]
        cells, slope = list[Cell](), (y2 - y1) / (x2 - x1)
        reach = abs(slope) * (size / 2 + margin) + margin
        for column in columns:
            y = y1 + ((column + 0.5) * size - x1) * slope
            first, last = max(top, y - reach) // size, min(bottom, y + reach) // size
            cells += product((column,), range(int(first), int(last) + 1))
        return cells

    def near(self, a: Xy, b: Xy, margin: float = 0) -> Collection[Wall]:
        """Each wall within `margin` of a line, and some that are a little farther."""
        cells = [*filter(None, map(self._cells.get, self._cells_along(a, b, margin) if self.all else ()))]
        return cells[0] if len(cells) == 1 else dict.fromkeys(chain.from_iterable(cells))

    def around(self, point: Xy, margin: float) -> list[Wall]:
        """Each wall that comes within `margin` of a point along both axes, and a few slanting others."""
        left, top, right, bottom = point[0] - margin, point[1] - margin, point[0] + margin, point[1] + margin
        return [
            wall
            for wall in self.near(point, point, margin)
            if (box := wall.box)[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top
        ]

    def gates(self, a: Xy, b: Xy, radius: float = 0, standing: Iterable[Xy] = ()) -> tuple[Wall, ...] | None:
        """As `gates_on`. A token `standing` on a solid wall is on both of its sides, as in Foundry."""
        walls = self.near(a, b, radius)
        for point in standing:
            if under := [
                wall for wall in self.near(point, point) if not wall.is_gate and wall.is_under(point)
            ]:
                walls = [wall for wall in walls if wall not in under]
        return gates_on(walls, a, b, radius) if walls else ()
