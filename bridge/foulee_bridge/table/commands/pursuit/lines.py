"""After any command: which line each token is on, in a chase that has left its map."""

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.pursuit import forks
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Parting, Turn
from foulee_rules import add

_NO_PARTING = Parting()


def note_turns(draft: Draft, key: str) -> None:
    """A pursuer's metres lead to the quarry that it was after when it covered them."""
    if (was := _as_it_was(draft, key)) is None:
        return
    parting = before = chase_of(draft, key).pursuit.parting
    for piece in draft.touched():
        if piece.key in parting.departures and piece.key in was.tokens:
            has_moved = add(piece.token.gone, piece.token.tally.metres) > was.covered(piece.key)
            if has_moved and (line := was.line_of(piece.key)):
                parting = forks.with_turn(parting, piece.key, Turn(was.mileage(piece.key), line))
    if parting != before:
        edit(draft, key, parting=parting)


def note_sides(draft: Draft, key: str) -> None:
    """A token that begins or ceases to flee stays on its line. A carrier takes that of the quarry aboard."""
    if (was := _as_it_was(draft, key)) is None:
        return
    now = chase_of(draft, key)
    parting, starts = now.pursuit.parting, dict(now.pursuit.starts)
    for each in dict.fromkeys(now.movers.values()):
        if each in now.quarry and each in parting.departures:
            fleeing = next((rider for rider in was.quarry if now.movers.get(rider) == each), each)
            line = (was.line_of(fleeing) if fleeing in was.tokens else None) or was.movers.get(fleeing, each)
            starts[each] = add(now.position_on(line, each), -now.covered(each))
            parting = forks.as_quarry(parting, each, line)
        elif each not in now.quarry and each in parting.forks and each not in parting.departures:
            parting = forks.as_pursuer(parting, each, now.mileage(each))
    if parting != now.pursuit.parting:
        edit(draft, key, starts=starts, parting=parting)


def _as_it_was(draft: Draft, key: str) -> Chase | None:
    """The chase before this command. None unless it has left a map, and had already."""
    world, clocks = draft.world, (draft.world.clocks.get(key), draft.clock(key))
    if not all(each and each.pursuit and each.pursuit.parting != _NO_PARTING for each in clocks):
        return None
    return Chase(key, world.clocks[key], world.tokens, world.settings, world.grounds)
