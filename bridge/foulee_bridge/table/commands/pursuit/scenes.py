"""A creature that changes scenes gets a new token. Its part follows, and going back returns it."""

from collections.abc import Mapping

from foulee_bridge.table.commands import goals, walks, walls
from foulee_bridge.table.commands.pursuit.renaming import rename
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.points import place_of, point_of
from foulee_bridge.table.pursuit.trails import Trail, before_moving, trail_of
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.paths import Spot, run_to_stairs
from foulee_bridge.table.state.pursuit import Opened, Point, Standing
from foulee_bridge.table.state.world import Token


def hand_over(draft: Draft, key: str, old: str, new: str) -> None:
    """Its trail leads over the stairs, unless the new token is the one that going back asked for."""
    pursuit, before = chase_of(draft, key).pursuit, draft.world.tokens[old]
    rename(draft, key, old, new)
    edit(draft, key, returning=tuple(each for each in pursuit.returning if each != old))
    if old in pursuit.returning:
        # The GM may have gone back farther while the relay was making the token.
        _return(draft.piece(new), key, pursuit.earlier[old], at_once=True)
    elif before.clock == key and (trail := trail_of(pursuit, old, before)):
        now, (round, crossed) = chase_of(draft, key).pursuit, _crossing(draft.piece(new), before, trail)
        edit(draft, key, arrived=now.arrived | {new: round}, earlier=now.earlier | {new: crossed})
        if doors := _opened_by(before, key):
            edit(draft, key, opened=now.opened | {new: (*now.opened.get(new, ()), *doors)})


def _crossing(piece: Piece, old: Token, trail: Trail) -> tuple[int | None, tuple[Point, ...]]:
    """The round in which a creature changed scenes, and its trail of that round until then.

    The stairs at a run's end are part of that run, though the runner may come out after its round has turned.
    """
    token, run = piece.token, old.goal and run_to_stairs(old.paths, old.goal.spot)
    if not (run and run.leads_to):
        return old.round, trail.this_round
    exit = point_of(token.profile, token.place, "stairs") if token.goal else run.leads_to
    for past in token.past:
        if past.round == run.round and past.standing:
            ended = past.but(standing=past.standing.but(trail=(points := (*past.standing.trail, exit))))
            token.past = tuple(ended if each is past else each for each in token.past)
            return run.round, points
    return old.round, (*trail.this_round, exit)


def go_back(draft: Draft, key: str, standings: Mapping[str, Standing], *, at_once: bool) -> None:
    """The clock has gone back to the round of these standings, before some tokens arrived where they are."""
    chase = chase_of(draft, key)
    round = chase.clock.round
    for each, arrived in chase.pursuit.arrived.items():
        _shut_doors(draft, key, each, since=round + 1)
        if arrived > round and each in standings and (trail := _trail_then(chase, each, standings)):
            _return(draft.piece(each), key, trail, at_once=at_once)


def _trail_then(chase: Chase, key: str, standings: Mapping[str, Standing]) -> tuple[Point, ...]:
    """A round before any map has no trail. Its tokens stood where they next set out from."""
    if chase.movers[key] != key:
        return _to_its_carrier(chase, key, standings)
    return standings[key].trail or chase.pursuit.earlier.get(key, ())[:1]


def _to_its_carrier(chase: Chase, key: str, standings: Mapping[str, Standing]) -> tuple[Point, ...]:
    """For a rider that has since left on foot. A carrier that is itself returned takes its riders along."""
    carrier = chase.movers[key]
    end = standings[carrier].trail[-1:] if carrier in standings else ()
    own, other = (chase.tokens[each].profile.scene for each in (key, carrier))
    return end if end and own != other == end[0].scene else ()


def carry_out_returns(draft: Draft, key: str) -> None:
    """The GM has asked for the map to follow a clock that went back."""
    for each, token in chase_of(draft, key).tokens.items():
        if token.goal and token.goal.elsewhere:
            _return(draft.piece(each), key, token.goal.elsewhere, at_once=True)


def leave_where_they_are(draft: Draft, key: str) -> None:
    """The chase has ended, and only a chase takes tokens to other scenes."""
    for each, token in draft.tokens().items():
        if token.goal and token.goal.elsewhere and draft.world.tokens[each].clock == key:
            draft.piece(each).token.goal = token.goal.but(elsewhere=())


def take_back(piece: Piece, chase: Chase) -> None:
    """All of a token's moves of this round are taken back, and some may have been on another scene."""
    pursuit, round = chase.pursuit, piece.token.round
    trail = pursuit.earlier.get(piece.key, ()) if pursuit.arrived.get(piece.key) == round else ()
    if round and (before := before_moving(trail)) != trail:
        _shut_doors(piece.draft, chase.key, piece.key, since=round)
        _return(piece, chase.key, before[-1:], at_once=True)


def _opened_by(token: Token, key: str) -> list[Opened]:
    passed = ((path, door) for path, door in walks.doors_passed(token) if path.clock == key)
    return [Opened(path.round or 0, token.profile.scene or "", door) for path, door in passed]


def _shut_doors(draft: Draft, key: str, token: str, *, since: int) -> None:
    """Shut what a creature's earlier tokens opened from that round on, unless another run passed it."""
    chase = chase_of(draft, key)
    if not (own := chase.pursuit.opened.get(token)):
        return
    opened = chase.pursuit.opened | {token: tuple(each for each in own if each.round < since)}
    edit(draft, key, opened=opened)
    others = (
        (*opened.get(name, ()), *_opened_by(each, key))
        for name, each in chase.tokens.items()
        if walks.holds_doors_for(each, chase.tokens.get(token, each))
    )
    still_open = {(each.scene, each.door) for doors in others for each in doors}
    for scene, door in sorted({(each.scene, each.door) for each in own} - still_open):
        draft.order_relay("door", scene=scene, wall=door)


def _return(piece: Piece, key: str, trail: tuple[Point, ...], *, at_once: bool) -> None:
    """Send a token to the end of what is now its `trail` of this round, `at_once` or when the GM asks."""
    token, end = piece.token, trail[-1]
    token.goal = token.goal and token.goal.but(elsewhere=())
    if end.scene == token.profile.scene:
        _note(piece.draft, key, piece.key, trail, is_returning=False)
        if token.profile.footprint:
            goals.send(piece, Spot(at=place_of(token.profile.footprint, end)), astray=not at_once)
    elif at_once or piece.key in chase_of(piece.draft, key).pursuit.returning:
        _note(piece.draft, key, piece.key, trail, is_returning=True)
        walls.take_stairs(piece, end)
    else:
        _leave_astray(piece, key, trail)


def _leave_astray(piece: Piece, key: str, trail: tuple[Point, ...]) -> None:
    """It stays on its new scene, so its pursuers still need the stairs by which it really went there."""
    token, came_by = piece.token, chase_of(piece.draft, key).pursuit.earlier.get(piece.key, ())
    stairs = [point._replace(by="put") for point in came_by if point.scene != token.profile.scene][-1:]
    _note(piece.draft, key, piece.key, (*trail, *stairs), is_returning=False)
    token.goal = token.goal and token.goal.but(elsewhere=trail)


def _note(draft: Draft, key: str, token: str, trail: tuple[Point, ...], *, is_returning: bool) -> None:
    pursuit = chase_of(draft, key).pursuit
    others = tuple(each for each in pursuit.returning if each != token)
    edit(
        draft,
        key,
        earlier=pursuit.earlier | {token: trail},
        arrived=pursuit.arrived | {token: draft.clock(key).round},
        returning=(*others, token) if is_returning else others,
    )
