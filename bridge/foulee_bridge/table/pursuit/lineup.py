"""A chase on a map, laid out on one line that keeps its order and its gaps.

The strip shows that line, and a chase that leaves its map goes on along it. Metres covered would not do:
ways differ. Hidden tokens take their places from the others, and give none.
"""

from itertools import chain
from math import dist, hypot
from typing import NamedTuple

from foulee_bridge.table.ground import Xy
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.points import metres_between, xy
from foulee_bridge.table.pursuit.trails import before_moving
from foulee_bridge.table.state.pursuit import Point
from foulee_rules import add

#: The cosine beyond which a pursuer comes at its quarry from the front.
_HEAD_ON = -0.7


class Lineup(NamedTuple):
    places: dict[str, float]
    #: For each lost quarry that is still followed: the place at which it was lost.
    lost_at: dict[str, float]


def places(chase: Chase) -> dict[str, float]:
    return lineup(chase).places


def lineup(chase: Chase) -> Lineup:
    quarry = [key for key in chase.quarry if key in chase.trails]
    if not quarry:
        return Lineup(chase.positions, {})
    in_sight = [key for key in quarry if not chase.is_hidden(key)] or quarry
    leaders = [key for key in in_sight if _still_flees(chase, key)] or in_sight
    found, headings = _fleeing(
        chase, [key for key in quarry if key in leaders or _still_flees(chase, key)], leaders
    )
    # A quarry comes before those that are after it.
    for key in sorted(chase.trails.keys() - found.keys(), key=lambda key: key not in quarry):
        if (captive := chase.captive_of(key)) and captive in found:
            found[key] = add(found[captive], -way_or_straight(chase, key, captive))
            continue
        after = chase.after.get(key)
        if not after or after not in found or (after not in in_sight and not chase.is_hidden(key)):
            after = min(leaders, key=lambda each: straight(chase, key, each))
        # What has stopped running is behind those that have outrun it, wherever their way has turned since.
        is_outrun = key not in chase.gaps and chase.positions[key] <= chase.positions[after]
        is_ahead = not is_outrun and _is_in_front(chase, key, after, headings.get(after))
        found[key] = add(found[after], way_or_straight(chase, key, after) * (1 if is_ahead else -1))
    lost_at = {}
    for key in quarry:
        followers = [each for each in chase.followers(key) if each in chase.trails]
        # Hidden followers give no place to a quarry in sight.
        if any(chase.is_hidden(key) or not chase.is_hidden(each) for each in followers):
            lost_at[key], party = _search(chase, key, followers, found)
            found |= party
    # One that has yet to be seen on the map brings up the rear.
    rear = min(place for key, place in found.items() if key in in_sight or not chase.is_hidden(key))
    return Lineup({key: found.get(key, rear) for key in chase.tokens}, lost_at)


def _search(
    chase: Chase, quarry: str, followers: list[str], found: dict[str, float]
) -> tuple[float, dict[str, float]]:
    """The place at which a quarry was lost, and the places of that quarry and its followers.

    The farthest of them keeps its place. They know nothing of where the quarry has gone since.
    """
    ways = {key: _to_where_lost(chase, key, quarry) for key in followers}
    seen = [key for key in followers if not chase.is_hidden(key)] or followers
    last = max(seen, key=ways.__getitem__)
    lost_at = add(found[last], ways[last])
    party = {key: add(lost_at, -metres) for key, metres in ways.items()}
    lead, nearest = min((way_or_straight(chase, key, quarry), key) for key in seen)
    aboard = (key for key, mover in chase.movers.items() if mover == quarry)
    return lost_at, party | dict.fromkeys(aboard, add(party[nearest], lead))


def _to_where_lost(chase: Chase, key: str, quarry: str) -> float:
    here, (goal, trail) = chase.trails[key].here, chase.where_lost(quarry)
    way = chase.finder(quarry).way(chase.seeker(key), here, goal, trail, keeps=chase.keeps_to_trail(key))
    return way.metres if way else _apart(chase, here, goal)


def _still_flees(chase: Chase, key: str) -> bool:
    return not chase.is_out(key) and chase.movers[key] not in chase.pursuit.fates


def _fleeing(
    chase: Chase, quarry: list[str], leaders: list[str]
) -> tuple[dict[str, float], dict[str, Xy | None]]:
    """The place of each of these, by its distance from the rearmost pursuer, and its heading."""
    last = _rearmost(chase, leaders)
    onward = _towards(chase, last, chase.after[last]) if last in chase.after else None
    found, headings = {}, {}
    for key in quarry:
        # One that has not moved yet is taken to flee as the rearmost pursuer's own quarry does.
        heading = chase.trails[key].heading
        arrival = _towards(chase, last, key) if last in chase.after else None
        is_behind = arrival is not None and _is_in_front(chase, last, key, heading or onward)
        metres = way_or_straight(chase, last, key) if last in chase.after else straight(chase, last, key)
        found[key] = -metres if is_behind else metres
        headings[key] = heading or (onward if is_behind else arrival)
    return found, headings


def _rearmost(chase: Chase, quarry: list[str]) -> str:
    """The pursuer that is farthest behind, or with none in sight the last of the quarry."""
    behind = [
        key
        for key, gap in chase.gaps.items()
        if chase.is_on_a_map(key, gap.after)
        and not chase.is_hidden(key)
        and not _is_in_front(chase, key, gap.after, chase.trails[gap.after].heading)
    ]
    if behind:
        return max(behind, key=lambda key: max(straight(chase, key, each) for each in quarry))
    x, y = (sum((chase.trails[key].heading or (0, 0))[axis] for key in quarry) for axis in (0, 1))
    return min(quarry, key=lambda key: chase.trails[key].here.x * x + chase.trails[key].here.y * y)


def way_or_straight(chase: Chase, key: str, quarry: str) -> float:
    metres = chase.distance(key, quarry)
    return straight(chase, key, quarry) if metres is None else metres


def straight(chase: Chase, key: str, other: str) -> float:
    return _apart(chase, chase.trails[key].here, chase.trails[other].here)


def _apart(chase: Chase, a: Point, b: Point) -> float:
    ground = chase.grounds.get(a.scene)
    return round(metres_between(ground.grid, a, b), 2) if ground and a.scene == b.scene else 0


def _towards(chase: Chase, key: str, other: str) -> Xy | None:
    """The direction in which the way from a token arrives at a quarry."""
    way = chase.way(key, other) if other in chase.trails else None
    if way is None:
        return None
    end = way.points[-1]
    start = next((point for point in reversed(way.points) if dist(xy(point), xy(end)) > 2), None)
    return (end.x - start.x, end.y - start.y) if start and start.scene == end.scene else None


def _is_in_front(chase: Chase, key: str, quarry: str, heading: Xy | None) -> bool:
    """A last turn round a corner is not enough: with no map, a quarry cannot turn back from such a token."""
    ends = chase.trails[key].here[:5], chase.trails[quarry].here[:5]
    for at, quarry_at, is_ahead in chase.pursuit.rejoined.get(key, ()):
        if (at[:5], quarry_at[:5]) == ends:
            return is_ahead
    is_met = bool(heading) and _are_opposed(_towards(chase, key, quarry), heading)
    return is_met and not _has_run_from(chase, key, quarry)


def _has_run_from(chase: Chase, key: str, quarry: str) -> bool:
    """Whether less than half of the quarry's latest round of moving brought it nearer to that token."""
    trail, pasts = chase.trails[quarry], reversed(chase.tokens[chase.movers[quarry]].past)
    rounds = chain([trail.this_round], (past.standing.trail for past in pasts if past.standing))
    start = next((still[-1] for points in rounds if (still := before_moving(points)) != points), None)
    ground = chase.grounds.get(trail.here.scene)
    if not (start and ground and start.scene == trail.here.scene):
        return False
    finder, seeker, here = chase.finder(quarry), chase.seeker(key), chase.trails[key].here
    was, now = (finder.way(seeker, here, goal, (), keeps=False) for goal in (start, trail.here))
    return bool(was and now and was.metres - now.metres < metres_between(ground.grid, start, trail.here) / 2)


def _are_opposed(a: Xy | None, b: Xy | None) -> bool:
    return a is not None and b is not None and a[0] * b[0] + a[1] * b[1] < _HEAD_ON * hypot(*a) * hypot(*b)
