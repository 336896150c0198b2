"""What one line would lose of a chase that leaves its map: where its party split, and the true ways."""

from itertools import combinations
from math import dist, hypot

from foulee_bridge.table.ground import Xy
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.lineup import Lineup, straight, way_or_straight
from foulee_bridge.table.pursuit.points import xy
from foulee_bridge.table.state.pursuit import Departure, Parting, Turn
from foulee_rules import add, within

#: Two quarries are on one line while it leaves out no more metres than this of the way between them.
_LEAST_SPLIT = 5
#: They are abreast, however far apart, while the cosine between their bearings is above this.
_ABREAST = 0.7
#: A bearing is taken over so many spaces, so that a last sidestep does not decide it.
_BEARING_SPACES = 10


def parting_of(chase: Chase, line: Lineup) -> Parting:
    """`line` has the positions with which the chase goes on."""
    own = [key for key in chase.trails if chase.movers[key] == key]
    quarry = [key for key in own if key in chase.quarry]
    forks = _forks(chase.as_known(line.lost_at), quarry, line.places | line.lost_at)
    pursuers = [key for key in own if quarry and key not in quarry]
    departures = {key: _departure(chase, key, quarry, line.places, forks) for key in pursuers}
    return Parting(forks=forks, departures=departures)


def _forks(chase: Chase, quarry: list[str], places: dict[str, float]) -> dict[str, dict[str, float]]:
    forks: dict[str, dict[str, float]] = {}
    for rear, front in combinations(sorted(quarry, key=places.__getitem__), 2):
        way = way_or_straight(chase, rear, front)
        is_in_line = chase.distance(rear, front) is not None and (
            within(way, places[front] - places[rear] + _LEAST_SPLIT) or _are_abreast(chase, rear, front, way)
        )
        if not is_in_line:
            fork = round(min(places[rear], (places[rear] + places[front] - way) / 2), 2)
            forks.setdefault(rear, {})[front] = forks.setdefault(front, {})[rear] = fork
    return forks


def _are_abreast(chase: Chase, one: str, other: str, way: float) -> bool:
    """With nothing between them, and unless they have been seen to run different ways."""
    a, b = _bearing(chase, one), _bearing(chase, other)
    is_alike = a[0] * b[0] + a[1] * b[1] >= _ABREAST * hypot(*a) * hypot(*b)
    return is_alike and within(way, straight(chase, one, other) + _LEAST_SPLIT)


def _bearing(chase: Chase, key: str) -> Xy:
    """Of no length for a token that has not moved since it was put somewhere."""
    trail = chase.trails[key]
    start = end = trail.here
    far = _BEARING_SPACES * chase.grounds[end.scene].grid.space
    for start in reversed(trail.points):
        if start.by in ("put", "stairs") or dist(xy(start), xy(end)) >= far:
            break
    return end.x - start.x, end.y - start.y


def _departure(
    chase: Chase, key: str, quarry: list[str], places: dict[str, float], forks: dict[str, dict[str, float]]
) -> Departure:
    ways = {each: way_or_straight(chase, key, each) for each in quarry}
    ahead = {each: add(places[each], -places[key]) for each in quarry}
    sought = (each for each in quarry if key in chase.followers(each))
    own = chase.movers.get(chase.after.get(key) or next(sought, ""))
    if own not in quarry:
        # The line has placed it by the way to one of them, which is not hidden if any is in sight.
        own = min(quarry, key=lambda each: (chase.is_hidden(each), abs(ways[each] - abs(ahead[each]))))

    def detour(other: str) -> float:
        is_passed = ahead[other] < 0 and other not in forks.get(own, ())
        return add(-ways[other] if is_passed else ways[other], -ahead[other])

    detours = {each: metres for each in quarry if each != own and (metres := detour(each))}
    return Departure(detours=detours, turns=(Turn(places[key], own),))
