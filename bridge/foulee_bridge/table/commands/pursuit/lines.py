"""After any command: which line each token is on, in a chase that has left its map."""

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.commands.pursuit.venues import change_venue
from foulee_bridge.table.pursuit import forks
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Parting, Turn
from foulee_rules import add

_NO_PARTING = Parting()


def note_turns(draft: Draft, key: str) -> None:
    """The next metres that a pursuer covers lead along the line where it is now."""
    pursuit = draft.clock(key).pursuit
    if not (pursuit and pursuit.parting.forks):
        return
    chase, parting = chase_of(draft, key), pursuit.parting
    for each in parting.departures:
        if chase.movers.get(each) == each and (line := chase.line_of(each)):
            parting = forks.with_turn(parting, each, Turn(chase.mileage(each), line))
    if parting != pursuit.parting:
        edit(draft, key, parting=parting)


def note_sides(draft: Draft, key: str) -> None:
    """A token that begins or ceases to flee stays on its line. A carrier takes that of the quarry aboard."""
    world, clocks = draft.world, (draft.world.clocks.get(key), draft.clock(key))
    if not all(each and each.pursuit and each.pursuit.parting != _NO_PARTING for each in clocks):
        return
    was, now = (
        Chase(key, world.clocks[key], world.tokens, world.settings, world.grounds),
        chase_of(draft, key),
    )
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
        change_venue(draft, now, starts=starts, parting=parting)
