"""What one line would lose of a chase that leaves its map: where its party split, and the true ways."""

from itertools import pairwise
from math import dist, hypot

from foulee_bridge.table.ground import Xy
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.lineup import Lineup, straight, way_or_straight
from foulee_bridge.table.pursuit.points import metres_between, xy
from foulee_bridge.table.state.pursuit import Departure, Parting, Point, Turn
from foulee_rules import add, within

#: One line may leave out so many metres of the way between two quarries.
_LEAST_SPLIT = 5
#: What lengthens their way by no more metres than this, as a pillar does, is not between them.
_SIDESTEP = 2
#: They are abreast, however far apart, while the cosine between their bearings is above this.
_ABREAST = 0.7
#: A token's last stretch is at least so many spaces of its trail, so that no sidestep decides where it heads.
_STRETCH_SPACES = 10


def parting_of(chase: Chase, line: Lineup) -> Parting:
    """`line` has the positions with which the chase goes on."""
    own = [key for key in chase.trails if chase.movers[key] == key]
    quarry = [key for key in own if key in chase.quarry]
    forks = _forks(chase.as_known(line.lost_at), quarry, line.places | line.lost_at)
    pursuers = [key for key in own if quarry and key not in quarry]
    departures = {key: _departure(chase, key, quarry, line.places, forks) for key in pursuers}
    return Parting(forks=forks, departures=departures)


def _forks(chase: Chase, quarry: list[str], places: dict[str, float]) -> dict[str, dict[str, float]]:
    """A quarry cannot follow both halves of a party that has split: it goes with the nearer."""
    forks: dict[str, dict[str, float]] = {}
    order = sorted(quarry, key=places.__getitem__)[::-1]
    for number, rear in enumerate(order):
        ways = {front: way_or_straight(chase, rear, front) for front in order[:number]}
        mates = [each for each in ways if _are_on_one_line(chase, rear, each, places[each] - places[rear])]
        # Players see who has split, so a hidden quarry is the last that is gone with.
        mates.sort(key=lambda each: (each not in chase.hunted, chase.is_hidden(each), ways[each]))
        for front, way in ways.items():
            if front not in mates or front in forks.get(mates[0], ()):
                fork = round(min(places[rear], (places[rear] + places[front] - way) / 2), 2)
                forks.setdefault(rear, {})[front] = forks.setdefault(front, {})[rear] = fork
    return forks


def _are_on_one_line(chase: Chase, rear: str, front: str, lead: float) -> bool:
    """Whether two quarries are together, in file, or abreast with nothing between them."""
    if (way := chase.distance(rear, front)) is None:
        return False
    if within(way, _LEAST_SPLIT) or (within(way, lead + _LEAST_SPLIT) and _follows(chase, rear, front)):
        return True
    a, b = _bearing(chase, rear), _bearing(chase, front)
    is_alike = a[0] * b[0] + a[1] * b[1] >= _ABREAST * hypot(*a) * hypot(*b)
    return is_alike and within(way, straight(chase, rear, front) + _SIDESTEP)


def _follows(chase: Chase, rear: str, front: str) -> bool:
    """Whether at least half of a token's last stretch took it towards another."""
    ends, goal = (_stretch_start(chase, rear), chase.trails[rear].here), chase.trails[front].here
    then, now = (chase.finder(front).way(chase.seeker(rear), each, goal, (), keeps=False) for each in ends)
    metres = metres_between(chase.grounds[ends[1].scene].grid, *ends)
    return bool(metres and then and now and within(metres / 2, then.metres - now.metres))


def _bearing(chase: Chase, key: str) -> Xy:
    start, end = _stretch_start(chase, key), chase.trails[key].here
    return end.x - start.x, end.y - start.y


def _stretch_start(chase: Chase, key: str) -> Point:
    """Where a token's last stretch begins: where it stands, if it has not moved since it was put there."""
    trail = chase.trails[key]
    to_go = _STRETCH_SPACES * chase.grounds[trail.here.scene].grid.space
    for point, previous in pairwise(reversed(trail.points)):
        if point.by in ("put", "stairs") or to_go <= 0:
            return point
        to_go -= dist(xy(point), xy(previous))
    return trail.points[0]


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
