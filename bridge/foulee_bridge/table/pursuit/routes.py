"""The ways by which a runner can reach its quarry's trail. Only Foundry knows which of them a wall bars."""

from foulee_bridge.protocol.pursuit import Corner
from foulee_bridge.table.pursuit.chase import LANE_SPACES, Chase
from foulee_bridge.table.pursuit.geometry import (
    first_metres,
    footing_on,
    partway,
    share_along,
    spaces_between,
)
from foulee_bridge.table.pursuit.trails import Trail
from foulee_bridge.table.state.pursuit import Grid, Point

_MOST_WAYS = 6
_ON_IT_SPACES = 0.75


def ways_for(chase: Chase, key: str, reach: float) -> tuple[list[list[Corner]], bool]:
    """Its ways, best first and a little longer than `reach`, and whether it is on the trail already."""
    gap = chase.gaps.get(key)
    trails = gap and chase.sharing_a_scene(key, gap.after)
    if not trails:
        return [], False
    own, theirs = trails
    grid, line, place = own.grid, theirs.points, theirs.beside(own, own.here)
    footing = footing_on(grid, line, place)
    on_trail = footing.off <= _ON_IT_SPACES
    ways: list[list[Point]] = []
    if ahead := (footing.ahead if on_trail else _lane(grid, line, place, footing.ahead)):
        ways.append(line[ahead:])
    if not (on_trail and ways):
        corners = sorted(range(len(line)), key=lambda index: spaces_between(grid, place, line[index]))
        joins = [(footing.point, max(1, footing.ahead)), *((line[index], index + 1) for index in corners)]
        # It steps onto the trail as it usually moves, so only where that is at its own height.
        ways += [
            [join._replace(action=None), *line[after:]]
            for join, after in joins
            if spaces_between(grid, place, place._replace(elevation=join.elevation)) < 1
        ]
    # Foundry's measure may be shorter than ours, and the cut must not fall inside the last step.
    metres = 2 * reach + 2 * grid.metres
    cut = (first_metres(grid, [place, *way], metres)[1:] for way in ways[:_MOST_WAYS])
    return [[_corner(theirs, point) for point in way] for way in cut if way], on_trail


def _lane(grid: Grid, line: list[Point], place: Point, ahead: int) -> int | None:
    """The corner ahead of a runner that is beside the trail, or in line behind it. It keeps its own lane."""
    ahead = max(1, ahead)
    if ahead >= len(line):
        return None
    a, b = line[ahead - 1 : ahead + 1]
    share = share_along(grid, a, b, place)
    is_beside = share < 1 and spaces_between(grid, place, partway(a, b, share)) <= LANE_SPACES
    # A jump or a flight begins where the quarry's did.
    return ahead if is_beside and b.action in (None, "walk") else None


def _corner(trail: Trail, point: Point) -> Corner:
    return {
        "x": point.x + trail.seen.width / 2,
        "y": point.y + trail.seen.height / 2,
        "elevation": point.elevation,
        "level": point.level,
        "action": point.action,
    }
