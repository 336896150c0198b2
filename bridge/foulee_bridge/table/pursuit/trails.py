"""The way that a token came in its chase: as the ledger has it, and on to where the token stands."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple, cast

from foulee_bridge.table.games.memo import by_identity
from foulee_bridge.table.pursuit.points import point_of
from foulee_bridge.table.state.lines import Line, Place
from foulee_bridge.table.state.paths import Path, Spot, chain
from foulee_bridge.table.state.pursuit import Passage, Point, Pursuit
from foulee_bridge.table.state.world import Past, Profile, Token

_MOST_CORNERS = 200
#: Foundry's actions that are more than a walk.
_FEATS = ("swim", "climb", "jump", "fly")


class Trail(NamedTuple):
    """`points` end where the token stands. `this_round` are those of this round, from where it began."""

    points: tuple[Point, ...]
    this_round: tuple[Point, ...]
    #: The points up to `start`.
    before_this_round: tuple[Point, ...]

    @property
    def here(self) -> Point:
        return self.points[-1]

    @property
    def start(self) -> Point:
        """Where the token's first move of this round began."""
        return self.before_this_round[-1]

    @property
    def heading(self) -> tuple[float, float] | None:
        """The last straight stretch, unless the token has been put somewhere since."""
        for b, a in pairwise(reversed(self.points)):
            if b.by in ("put", "stairs"):
                return None
            if (a.x, a.y) != (b.x, b.y):
                return b.x - a.x, b.y - a.y
        return None

    def as_far_as(self, at: Point) -> tuple[Point, ...]:
        """Up to where the token first passed a point, which may lie partway along a straight stretch."""
        for number, (a, b) in enumerate(pairwise(self.points), 1):
            if b[:5] == at[:5] or (a.scene == at.scene and _goes_on(a, at._replace(by=b.by), b)):
                return *self.points[:number], at
        return (at,)


def trail_of(pursuit: Pursuit, key: str, token: Token) -> Trail | None:
    """None for a token that is on no map."""
    return None if pursuit.mapless else trail_left(pursuit, key, token)


def trail_left(pursuit: Pursuit, key: str, token: Token) -> Trail | None:
    """On the map where a token stands, even if its chase has left that map."""
    if token.goal is None or token.profile.footprint is None or (pursuit.mapless and not pursuit.left_a_map):
        return None
    is_new_here = pursuit.arrived.get(key, token.round) == token.round
    earlier = pursuit.earlier.get(key, ()) if is_new_here else ()
    moves = token.paths, token.goal.spot, token.place
    return _trail(token.profile, *moves, token.past, earlier, token.clock, token.round)


@by_identity
def _trail(
    profile: Profile,
    paths: tuple[Path, ...],
    spot: Spot,
    place: Place,
    past: tuple[Past, ...],
    earlier: tuple[Point, ...],
    clock: str | None,
    round: int | None,
) -> Trail:
    moves = [(path, end) for path, end in chain(paths, spot) if (path.clock, path.round) == (clock, round)]
    points = [point_of(profile, (moves[-1][0].start if moves else spot).at, "stairs" if earlier else "put")]
    for path, end in reversed(moves):
        corners = list(_corners(profile, path.line, end.along)) if path.line else []
        by: Passage = corners[-1].by if corners else "stairs" if path.stairs else "put"
        points += [*corners[:-1], point_of(profile, end.at, by)]
    points.append(point_of(profile, place))
    this_round = _joined(earlier, points)
    still = before_moving(this_round)
    before = _joined(_earlier_rounds(past), still)
    return Trail(_joined(before, this_round[len(still) :]), this_round, before)


def before_moving(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A round's trail, up to where its first move began. Being put somewhere is no move."""
    return (*points[:1], *takewhile(lambda point: point.by == "put", points[1:]))


def _corners(profile: Profile, line: Line, along: float) -> Iterator[Point]:
    """A teleport covers no metres. Only Foundry's `displace` is stairs, and any change of Level."""
    level, gone = line.origin.level, 0.0
    stops = [last for _, last in line.stretches(0, along)]
    for stop in [*stops, along] if along % 1 else stops:
        place, metres = line.place_at(stop), line.metres_at(stop)
        action = line.waypoints[line.steps[-int(-stop // 1) - 1].corner].get("action")
        if action == "displace" or place.level != level:
            yield point_of(profile, place, "stairs")
        elif metres == gone:
            yield point_of(profile, place)
        else:
            yield point_of(profile, place, cast(Passage, action) if action in _FEATS else "walk")
        level, gone = place.level, metres


@by_identity
def _earlier_rounds(past: tuple[Past, ...]) -> tuple[Point, ...]:
    points = (point for each in past if each.standing for point in each.standing.trail)
    return _joined((), points)[-_MOST_CORNERS:]


def _joined(before: tuple[Point, ...], more: Iterable[Point]) -> tuple[Point, ...]:
    """Both in a row, without a point that repeats the last, and with steps in one direction as one."""
    points = list(before)
    for point in more:
        if points and point[:5] == points[-1][:5]:
            continue
        if len(points) > 1 and _goes_on(points[-2], points[-1], point):
            points.pop()
        points.append(point)
    return tuple(points)


def _goes_on(a: Point, b: Point, c: Point) -> bool:
    if b.by != c.by or c.by in ("put", "stairs", "jump"):
        return False
    x, y, z, u, v, w = (
        *(q - p for p, q in zip(a[1:4], b[1:4], strict=True)),
        *(q - p for p, q in zip(b[1:4], c[1:4], strict=True)),
    )
    return (
        x * u + y * v + z * w > 0 and max(abs(x * v - y * u), abs(x * w - z * u), abs(y * w - z * v)) < 1e-6
    )
