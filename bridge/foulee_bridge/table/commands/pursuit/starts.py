"""Who flees, and each token's head start: from the map, from its side, from its carrier or from the GM."""

from collections.abc import Iterable, Mapping

from foulee_bridge.table.commands.pursuit.requests import (
    SetPosition,
    SetQuarry,
)
from foulee_bridge.table.commands.pursuit.setup import (
    chase_of,
    edit,
    log_override,
    logged,
    on_the_clock,
    overruled,
)
from foulee_bridge.table.commands.pursuit.venues import change_venue
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.forks import first_detour, straightened, with_twin
from foulee_bridge.table.pursuit.lineup import places
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Standing
from foulee_rules import add


def line_up(draft: Draft, key: str) -> None:
    """After any command. Until someone moves, the map gives the head starts; later, those of newcomers."""
    clock, known = draft.clock(key), draft.world.tokens
    pieces = [piece for piece in draft.touched() if piece.token.clock == key]
    if clock.pursuit is None and not any(piece.token.goal for piece in pieces):
        return
    joined = [
        piece.key
        for piece in pieces
        if piece.changed_clock or (piece.token.goal and not known[piece.key].goal)
    ]
    if clock.pursuit is None:
        edit(draft, key)
    shifted = [piece.key for piece in pieces if piece.key in joined or _has_shifted(piece)]
    if not shifted:
        return
    chase = chase_of(draft, key)
    in_sight = (token for token in chase.tokens.values() if not token.profile.hidden)
    causes = joined if any(token.gone or token.drags for token in in_sight) else shifted
    if causes and chase.trails:
        align(draft, key, only_hidden=all(map(chase.is_hidden, causes)))
    elif joined:
        _level(draft, key, joined)


def _has_shifted(piece: Piece) -> bool:
    new, old = piece.token, piece.draft.world.tokens[piece.key]
    now, before = ((each.goal and each.goal.spot, each.left_at, each.ride) for each in (new, old))
    return now != before


def _level(draft: Draft, key: str, tokens: Iterable[str]) -> None:
    """With no map, a latecomer starts level with the last of its side. A player's token joins theirs."""
    chase = chase_of(draft, key)
    pursuit = chase.pursuit
    late = [each for each in tokens if not chase.tokens[each].past and each not in pursuit.given]
    if not (late and any(token.past for token in chase.tokens.values())):
        return
    joined = [each for each in late if draft.piece(each).changed_clock and chase.tokens[each].profile.owners]
    if pursuit.quarry and any(chase.tokens[each].profile.owners for each in chase.quarry):
        edit(draft, key, quarry=tuple(dict.fromkeys((*pursuit.quarry, *joined))))
        chase = chase_of(draft, key)
    for each in late:
        side = chase.hunted if each in chase.quarry else chase.pursuers
        others = [other for other in side if other not in late]
        # Players see where a newcomer starts, so no hidden token decides that.
        seen = [other for other in others if not chase.is_hidden(other)]
        if others := seen or (others if chase.is_hidden(each) else []):
            _put_beside(draft, chase, each, min(others, key=chase.positions.__getitem__))


def _put_beside(draft: Draft, was: Chase, key: str, peer: str) -> None:
    """Give a token the position that another had, on the same line."""
    now = chase_of(draft, was.key)
    starts = now.pursuit.starts | {key: add(was.mileage(peer), -now.covered(key))}
    edit(draft, was.key, starts=starts, parting=with_twin(now.pursuit.parting, key, was.movers[peer]))


def put_at(draft: Draft, chase: Chase, standings: Mapping[str, Standing]) -> None:
    """Give each token the position of its standing, on the line of the quarry that it is after there."""
    starts, parting = dict(chase.pursuit.starts), chase.pursuit.parting
    for key, standing in standings.items():
        position = standing.position
        if key in parting.departures:
            line = chase.line_after(key, standing.after)
            if line is None or chase.position_on(line, key) == position:
                continue
            position, parting = (
                add(position, first_detour(parting, key, line)),
                straightened(parting, key, line),
            )
        starts[key] = add(position, -chase.covered(key))
    edit(draft, chase.key, starts=starts, parting=parting)


def align(draft: Draft, key: str, *, keep_given: bool = True, only_hidden: bool = False) -> None:
    """Give the head starts that the map shows, the least in sight being 0.

    Those in sight keep theirs where `only_hidden` tokens have come or gone.
    """
    chase = chase_of(draft, key)
    if not any(each in chase.trails for each in chase.quarry):
        return
    old = chase.pursuit
    starts = {each: add(place, -chase.covered(each)) for each, place in places(chase).items()}
    in_sight = [each for each in starts if not chase.is_hidden(each)] or [*starts]
    kept = {each: old.starts[each] for each in old.given if keep_given and each in starts}
    given, origin = (*kept,), min(starts[each] for each in in_sight)
    if only_hidden:
        kept |= {each: old.starts.get(each, 0) for each in in_sight}
        anchor = next((each for each in in_sight if each in chase.quarry), in_sight[0])
        origin = add(starts[anchor], -kept[anchor])
    edit(draft, key, starts={each: add(start, -origin) for each, start in starts.items()} | kept, given=given)


def set_position(draft: Draft, request: SetPosition) -> None:
    piece, chase = overruled(draft, request)
    mover = chase.movers[piece.key]
    put_at(draft, chase, {mover: Standing(position=request.metres, after=chase.after.get(mover))})
    edit(draft, chase.key, given=tuple(dict.fromkeys((*chase.pursuit.given, mover))))
    piece.log("override", **logged(request))


def set_quarry(draft: Draft, request: SetQuarry) -> None:
    names = on_the_clock(draft, request.clock, request.tokens or ())
    quarry = None if request.tokens is None else tuple(dict.fromkeys(request.tokens))
    chase = chase_of(draft, request.clock)
    edit(draft, chase.key, quarry=quarry)
    if changed := {*chase_of(draft, chase.key).quarry} ^ {*chase.quarry}:
        only_hidden = all(map(chase.is_hidden, changed))
        edit(draft, chase.key, since=chase.pursuit.since if only_hidden else chase.clock.round)
        align(draft, chase.key, only_hidden=only_hidden)
        unplaced = [each for each in changed if each not in chase.trails and not chase.covered(each)]
        _level(draft, chase.key, unplaced)
    log_override(
        draft, request, names=names, to="named" if quarry else "players" if quarry is None else "nobody"
    )


def set_down(draft: Draft, key: str) -> None:
    """A rider that has got off goes on from where its carrier was, unless it got off by going back."""
    known = draft.world.tokens
    for piece in draft.touched():
        old, token = known.get(piece.key), piece.token
        if (
            old
            and old.ride
            and not token.ride
            and (old.clock, token.clock, old.round) == (key, key, token.round)
        ):
            was = Chase(key, draft.clock(key), known, draft.settings, draft.world.grounds)
            change_venue(draft, was)
            _put_beside(draft, was, piece.key, piece.key)
