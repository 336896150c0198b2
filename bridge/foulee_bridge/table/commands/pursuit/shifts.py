"""Putting one token at its gap, as a chase comes back to its map."""

from functools import partial
from math import inf, pi
from typing import NamedTuple

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import goals
from foulee_bridge.table.ground import Ground
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.lineup import straight
from foulee_bridge.table.pursuit.placing import Side, bearing_of, came_by_stairs, clear_stretch, placing
from foulee_bridge.table.pursuit.points import (
    Crowd,
    metres_between,
    place_of,
    room_of,
    rooms_on,
    share_a_level,
)
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Point
from foulee_rules import within

#: In metres. A map is too small to keep every token as far from all the other side as it was off the map.
_WIDEST_BERTH = 10
#: The share of its gap by which a token is moved aside for a berth. Any more could put it on another side.
_FARTHEST_ASIDE = 0.75


class Berth(NamedTuple):
    """A place, and the metres by which a token keeps clear of it where there is room."""

    at: Point
    metres: float


class Shift(NamedTuple):
    """A token's metres behind an `other`: as the chase left, on the map now, and to be. Ahead is negative."""

    key: str
    other: str
    then: float
    present: float
    wanted: float
    berths: tuple[Berth, ...] = ()


def berths(was: Chase, before: Chase, now: Chase, key: str) -> tuple[Berth, ...]:
    """Around the other side's tokens: half the distance off the map, and no more than `before` on it.

    A token in sight that kept clear of a hidden one would give it away.
    """
    flees = key in was.quarry
    foes = (
        each
        for each in (was.pursuers if flees else was.quarry)
        if now.is_on_a_map(key, each) and not (was.is_out(key) or was.is_out(each))
        if was.is_hidden(key) or not was.is_hidden(each)
    )
    apart = {each: abs(was.behind(each, key) if flees else was.behind(key, each)) for each in foes}
    return tuple(
        Berth(now.trails[each].here, min(_WIDEST_BERTH, metres / 2, straight(before, key, each)))
        for each, metres in apart.items()
    )


def room_behind(was: Chase, before: Chase, key: str) -> float:
    """The metres that a quarry may fall back. Split from others, or beyond stairs, it keeps to its trail."""
    others = [
        before.trails[each] for each in was.split_from(key) if each in was.hunted and each in before.trails
    ]
    trail = before.trails[key]
    ground, is_bound = before.grounds.get(trail.here.scene), others or came_by_stairs(trail)
    return clear_stretch(ground.grid, trail, others, _WIDEST_BERTH) if ground and is_bound else inf


def put(draft: Draft, chase: Chase, shift: Shift, before: Chase, *, closer: bool) -> None:
    """Put a token where it is wanted, unless it is there. `before` is the map before anyone was placed."""
    key, other, _, present, wanted, _ = shift
    profile = chase.tokens[key].profile
    ground = chase.grounds.get(profile.scene or "") if chase.is_on_a_map(key, other) else None
    if ground is None:
        is_kept = within(abs(wanted - present), 0)
    else:
        is_there = within(abs(wanted - present), ground.grid.metres / 2)
        stays = is_there and _is_clear(ground, chase.trails[key].here, shift.berths)
        is_kept = stays or _move(draft, chase, shift, before, ground)
    if not (is_kept or closer):
        message = f"The map has no room for {profile.label}'s gap of {abs(wanted):g} m."
        raise Refusal("not_applicable", message, why="gaps_lost", name=profile.label, metres=abs(wanted))


def _is_clear(ground: Ground, point: Point, berths: tuple[Berth, ...]) -> bool:
    near = (berth for berth in berths if share_a_level(berth.at, point))
    return all(within(metres, round(metres_between(ground.grid, at, point), 2)) for at, metres in near)


def _move(draft: Draft, chase: Chase, shift: Shift, before: Chase, ground: Ground) -> bool:
    """Gives whether the place that it found keeps the gap. The gap and the side come before any berth."""
    key, other, then, present, wanted, _ = shift
    profile, own, grid = chase.tokens[key].profile, chase.room(key), ground.grid
    sizes = (min(each.width, each.height) for each in (own.size, chase.room(other).size))
    metres = max(abs(wanted), 0 if key == other else sum(sizes) / 2 / grid.space * grid.metres)
    crowd = Crowd(grid, rooms_on(draft.world, profile.scene or "", draft.tokens()))
    bearing = bearing_of(before, key, other) + (pi if (wanted < 0) != (then < 0) else 0)
    side = Side(bearing, stands=(wanted < 0) == (present < 0))

    def is_free(point: Point) -> bool:
        return crowd.is_free(key, room_of(profile, point))

    def is_clear_beside(place: Point, point: Point) -> bool:
        is_beside = within(metres_between(grid, place, point), metres * _FARTHEST_ASIDE)
        return is_beside and is_free(point) and _is_clear(ground, point, shift.berths)

    off, at = placing(chase, key, other, metres, side, is_free)
    if not _is_clear(ground, at, shift.berths):
        aside = placing(chase, key, other, metres, side, partial(is_clear_beside, at))
        if aside.off < inf and aside.off <= max(off, grid.metres / 2):
            off, at = aside
    if at[:5] != own.at[:5]:
        goals.put(draft.piece(key), place_of(own.size, at))
    # Tokens that touch are as near as a map can put them.
    return off < inf and within(off, max(grid.metres / 2, grid.metres - (metres - abs(wanted))))
