"""Where each token is put when a chase comes back to its map."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import filterfalse
from math import copysign

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.commands.pursuit.shifts import Shift, berths, put, room_behind
from foulee_bridge.table.commands.pursuit.targets import fix_quarries
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.forks import first_detour
from foulee_bridge.table.pursuit.lineup import Lineup, lineup, places
from foulee_bridge.table.state.draft import Draft
from foulee_rules import add


def place_tokens(draft: Draft, was: Chase, *, closer: bool) -> None:
    """On each line, the quarry that gained most stays put, and any other falls back by what it lost.

    Each pursuer is then put at its gap: the nearest first, and the hidden last.
    """
    fix_quarries(draft, was, [*was.gaps])
    _note_last_seen(draft, chase_of(draft, was.key))
    line_left = _bring_in_latecomers(draft, was)
    before = now = chase_of(draft, was.key)
    left = _as_it_was_left(was, before, line_left)
    quarry = [each for each in now.hunted if now.movers[each] == each and each in now.trails]
    gains = {each: add(was.positions[each], -left.places[each]) for each in quarry}
    best = {each: max(gains[key] for key in gains.keys() - was.split_from(each)) for each in quarry}
    losses = {each: min(add(best[each], -gains[each]), room_behind(was, before, each)) for each in quarry}
    for each, loss in losses.items():
        put(draft, now, Shift(each, each, 0, 0, loss), before, closer=closer)
    stand = {each: add(left.places[each], -losses.get(mover, 0)) for each, mover in now.movers.items()}
    now = chase_of(draft, was.key)
    shown = places(now)
    for each in sorted(was.gaps, key=lambda each: (now.is_hidden(each), was.gaps[each].metres)):
        other = was.gaps[each].after
        if now.movers[each] == each:
            lines = left.places, shown, stand, was.positions
            then, present, side, wanted = (_behind(line, each, other) for line in lines)
            shift = Shift(each, other, then, copysign(present, side), wanted, berths(was, before, now, each))
            put(draft, now, shift, before, closer=closer)
    # Those in sight are placed as if no hidden pursuer sought a quarry.
    sought = {key: at for key, at in left.lost_at.items() if not all(map(was.is_hidden, was.followers(key)))}
    _place_the_rest(draft, was, before, left._replace(lost_at=sought), filterfalse(was.is_hidden, was.tokens))
    _place_the_rest(draft, was, before, left, filter(was.is_hidden, was.tokens))
    edit(draft, was.key, targets=was.pursuit.targets)


def _note_last_seen(draft: Draft, now: Chase) -> None:
    """A quarry that was lost off the map is sought where it last stood on it."""
    fates = {
        key: fate.but(at=now.trails[key].here)
        for key, fate in now.pursuit.fates.items()
        if fate.kind == "lost" and fate.at is None and key in now.trails
    }
    edit(draft, now.key, fates=now.pursuit.fates | fates)


def _bring_in_latecomers(draft: Draft, was: Chase) -> dict[str, float]:
    """Each token that joined off the map is put beside one that left it, wherever it was dropped.

    Gives the line on which the chase left, with each of them at that token's place.
    """
    line = {key: _place_left(was, key) for key in was.pursuit.line_left if key in was.tokens}
    peers = [key for key in line if not was.is_hidden(key)]
    for key in sorted(was.tokens, key=was.is_hidden) if peers else ():
        if key not in line:
            peer = min(peers, key=partial(_unlikeness, was, key))
            line[key] = line[peer]
            if was.movers[key] == key:
                now = chase_of(draft, was.key)
                metres = now.distance(key, peer) or 0
                put(draft, now, Shift(key, peer, metres, metres, 0), now, closer=True)
    return line


def _place_left(was: Chase, key: str) -> float:
    """The position with which a token left the map, on the line where it is now."""
    pursuit = was.pursuit
    return add(pursuit.line_left[key], -first_detour(pursuit.parting, was.movers[key], was.line_of(key)))


def _unlikeness(chase: Chase, key: str, other: str) -> tuple[bool, bool, float]:
    """Least for the nearest that flees as it does, or is after the same quarry."""
    return (
        (key in chase.hunted) != (other in chase.hunted),
        chase.after.get(key) != chase.after.get(other),
        abs(chase.positions[key] - chase.positions[other]),
    )


def _place_the_rest(draft: Draft, was: Chase, before: Chase, left: Lineup, tokens: Iterable[str]) -> None:
    """As far as there is room, each of these that has no gap is moved by what it gained or lost on another.

    `before` is the map before anyone was placed, and `left` the line that it stands for.
    No hidden token gives a place, and no quarry is taken out of a safe Region.
    """
    own = [key for key in tokens if was.movers[key] == key]
    seen = [key for key in was.tokens if was.movers[key] == key and not was.is_hidden(key)]
    pursuers, sought = [key for key in seen if key in was.pursuers], left.lost_at
    if not (leaders := _leaders(was, seen, sought)):
        return
    # For all but itself, a quarry that is sought is where it was lost.
    starts, known = left.places | sought, before.as_known(sought)
    ends = was.positions | {key: was.position_when_lost(key) for key in sought}
    rest = [key for key in own if not (key in was.hunted or key in was.gaps or before.is_sheltered(key))]
    rest.sort(key=lambda key: (was.is_lost(key), bool(was.captive_of(key))))
    for key in rest:
        now = chase_of(draft, was.key)
        if key in was.quarry and was.is_lost(key) and pursuers:
            followers = [each for each in was.followers(key) if each in pursuers]
            aim = min(followers or pursuers, key=lambda each: abs(was.behind(each, key)))
            side = add(_stretch(was, starts, aim, key)[0], -left.places[key])
            fell_back = add(-was.behind(aim, key), -side)
            ways = before.distance(aim, key), now.distance(aim, key)
        elif key not in (*leaders, *sought):
            # Where a party has split, falling back from a leader is not the same as from its own quarry.
            own_quarry = next((each for each in sought if key in was.followers(each)), None)
            leader = was.captive_of(key) or min(
                leaders, key=lambda each: abs(ends[each] - _stretch(was, starts, key, own_quarry or each)[1])
            )
            aim = own_quarry or leader
            start, end = _stretch(was, starts, key, aim)
            side = add(starts[aim], -start)
            fell_back = add(add(ends[leader], -end), add(start, -starts[leader]))
            now = now.as_known(sought)
            ways = known.distance(key, aim), now.distance(key, aim)
        else:
            continue
        way_then, way_now = (copysign(each or 0, side) for each in ways)
        then = before if key in sought else known
        shift = Shift(key, aim, side, way_now, add(way_then, fell_back), berths(was, then, now, key))
        put(draft, now, shift, then, closer=True)


def _leaders(was: Chase, seen: list[str], sought: Iterable[str]) -> list[str]:
    """The quarry that still flees, or else the first that is sought, or else the foremost token."""
    fleeing = [key for key in seen if key in was.hunted]
    others = [key for key in seen if key in was.pursuers] or seen
    return fleeing or [*sought][:1] or sorted(others, key=lambda key: -was.positions[key])[:1]


def _behind(line: Mapping[str, float], key: str, other: str) -> float:
    """How far a token is behind another. Ahead is negative."""
    return add(line[other], -line[key])


def _stretch(was: Chase, left: Mapping[str, float], key: str, other: str) -> tuple[float, float]:
    """A token's positions as the chase `left` its map, and now. A pursuer's are on that quarry's line."""
    if key in was.quarry or other not in was.quarry:
        return left[key], was.positions[key]
    own, theirs = (first_detour(was.pursuit.parting, key, line) for line in (was.line_of(key), other))
    return add(left[key], add(own, -theirs)), was.position_on(other, key)


def _as_it_was_left(was: Chase, before: Chase, left: dict[str, float]) -> Lineup:
    """The line that the map stands for. Laying it out afresh would count who has since dropped out."""
    line = lineup(before)
    if was.tokens.keys() - left.keys():
        return line
    fates = was.pursuit.fates
    lost_at = {key: was.position_when_lost(key) if fates[key].at else left[key] for key in line.lost_at}
    return Lineup(left, lost_at)
