"""Leaving a map, and coming back to it. Both keep every gap, and going back a round undoes either."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands.pursuit.rejoining import place_tokens
from foulee_bridge.table.commands.pursuit.requests import SetMapless
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit, log_override
from foulee_bridge.table.commands.pursuit.starts import align
from foulee_bridge.table.commands.pursuit.targets import fix_quarries
from foulee_bridge.table.commands.pursuit.venues import change_venue
from foulee_bridge.table.pursuit import gains
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.leaving import parting_of
from foulee_bridge.table.pursuit.lineup import Lineup, lineup
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Parting, Rejoined, Unearned
from foulee_rules import add


def set_mapless(draft: Draft, request: SetMapless) -> None:
    was = chase_of(draft, request.clock)
    if not request.mapless:
        _come_back(draft, was, closer=request.closer)
    elif request.lead is None:
        _leave(draft, was)
    else:
        _begin_afresh(draft, was, request.lead)
    log_override(draft, request, to="on" if request.mapless else "off")


def _leave(draft: Draft, was: Chase) -> None:
    left_a_map = bool(was.trails or was.pursuit.left_a_map)
    _switch(draft, was, mapless=True, left_a_map=left_a_map, after=was.after, rejoined={})
    if was.trails:
        line = _from_zero(was, lineup(was))
        # A lost quarry is sought at the place that the line gives to where it was lost.
        sought = {
            key: was.pursuit.fates[key].but(covered=add(was.covered(key), add(at, -line.places[key])))
            for key, at in line.lost_at.items()
        }
        edit(
            draft,
            was.key,
            starts={key: add(place, -was.covered(key)) for key, place in line.places.items()},
            given=(),
            fates=was.pursuit.fates | sought,
            line_left=line.places,
            parting=parting_of(was, line),
        )
        _keep_quarries(draft, was)
        _keep_gains(draft, was)


def _from_zero(was: Chase, line: Lineup) -> Lineup:
    """The same line, with 0 as the least head start in sight."""
    in_sight = [key for key in was.tokens if not was.is_hidden(key)] or was.tokens
    origin = min(add(line.places[key], -was.covered(key)) for key in in_sight)
    return Lineup(*({key: add(place, -origin) for key, place in part.items()} for part in line))


def _begin_afresh(draft: Draft, was: Chase, lead: float) -> None:
    _switch(draft, was, mapless=True, left_a_map=False, after={}, line_left={}, parting=Parting())
    chase = chase_of(draft, was.key)
    starts = {key: add(lead if key in chase.quarry else 0, -chase.covered(key)) for key in chase.tokens}
    given = () if was.trails else was.pursuit.given
    edit(draft, was.key, starts=starts, given=given, unearned={}, since=chase.clock.round)


def _come_back(draft: Draft, was: Chase, *, closer: bool) -> None:
    _switch(draft, was, mapless=False, left_a_map=False, after=was.after, line_left={}, parting=Parting())
    if was.pursuit.mapless:
        _need_no_held_move(was)
        edit(draft, was.key, ground=(), finish=None)
        place_tokens(draft, was, closer=closer)
        _keep_quarries(draft, was)
        _keep_gains(draft, was)
        _keep_order(draft, was)
        align(draft, was.key, keep_given=False)


def _keep_gains(draft: Draft, was: Chase) -> None:
    """Being placed is no move, though a map may change a gap."""
    edit(draft, was.key, unearned={})
    now, unearned = chase_of(draft, was.key), {}
    for key, (_, quarry) in now.gaps.items():
        if key in was.gaps and (metres := add(gains.gained(now, key) or 0, -(gains.gained(was, key) or 0))):
            unearned[key] = Unearned(quarry, metres)
    edit(draft, was.key, unearned=unearned)


def _keep_order(draft: Draft, was: Chase) -> None:
    """Those who were ahead off the map are ahead on it, on whichever side it had room for them."""
    here = {key: trail.here for key, trail in chase_of(draft, was.key).trails.items()}
    quarry = [key for key in was.hunted if key in here and was.movers[key] == key]
    rejoined = {
        key: tuple(
            Rejoined(at, here[each], was.behind(key, each) < 0)
            for each in quarry
            if each not in was.split_from(was.line_of(key) or key)
        )
        for key, at in here.items()
        if key not in was.hunted
    }
    edit(draft, was.key, rejoined=rejoined)


def _need_no_held_move(chase: Chase) -> None:
    """A move that was picked with no map has no path, so its roll could move no token on one."""
    for token in chase.tokens.values():
        if token.prompt and token.prompt.legs and token.drags[-1].is_picked:
            message = f"{token.profile.label} has a roll waiting. Settle or cancel it first."
            raise Refusal("not_applicable", message, why="roll_waiting", name=token.profile.label)


def _switch(draft: Draft, was: Chase, **fields: object) -> None:
    change_venue(draft, was, set_off=(), halted={}, **fields)


def _keep_quarries(draft: Draft, was: Chase) -> None:
    """A pursuer that now lies much nearer to another quarry than to its own has its own fixed."""
    now = chase_of(draft, was.key)
    fix_quarries(draft, was, [key for key, quarry in was.after.items() if now.after[key] != quarry])
