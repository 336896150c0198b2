"""What Foundry did to a token, and what the core makes of it.

A leg that was made for a goal, however old, only changes where the token is seen: if that is off its goal, it
is moved again. Any other move is adopted, and becomes the goal.
"""

from math import dist

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import bookings, collisions, goals, harm, reverts, riders, seats, unchecked
from foulee_bridge.table.commands.adoption import adopt, call_off, log_correction, shifts, stop_walking
from foulee_bridge.table.commands.drags import logged, undo_from
from foulee_bridge.table.commands.flow import abandon, drop_held, release, remove_drags
from foulee_bridge.table.commands.requests import Assign, Blocked, Book, Seen, SeenLeg
from foulee_bridge.table.games.referee import SentLeg, total_metres
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import Goal, Mark, Path, Spot, Tag, path_of, stage

_MARKS_KEPT = 120


def seen(draft: Draft, request: Seen) -> None:
    piece = draft.piece(request.token)
    token, leg = piece.token, request.leg
    if leg and leg.cause == "outage" and request.time < token.seen_time:
        _told_late(piece, request, leg)
        return
    token.seen_time = request.time
    if token.seen is None:
        token.seen = Spot(at=leg.origin if leg else request.at)
        token.goal = token.goal or Goal(spot=token.seen)
    if leg is None:
        if request.at != token.seen.at:
            _found(piece, request.at)
        return
    _moved(piece, request, leg)
    token.last_leg = leg.id
    # Foundry sends only the coordinates that differ, so two moves that cross may leave a mix of both.
    if request.at != token.seen.at:
        token.seen = token.seen.but(at=request.at)
        goals.renew(piece)
    seats.bring_along(piece, leg)


def _found(piece: Piece, place: Place) -> None:
    """Nobody saw the token go to this place. If that is on the way to its goal, it has come that way."""
    token = piece.token
    assert token.seen is not None
    due = stage(token.paths, token.seen, token.goal)
    spot = due.spot if due else None
    if due and due.path and due.path.line and due.spot.at != place:
        along = due.path.line.follow(token.seen.along if token.seen.path == due.path.id else 0, [place])
        spot = due.path.spot(min(along, due.spot.along))
    if spot and spot.at == place:
        goals.arrive(piece, spot)
        goals.renew(piece)
    else:
        _put(piece, place, None)


def _moved(piece: Piece, request: Seen, leg: SeenLeg) -> None:
    token = piece.token
    earlier = next((mark for mark in reversed(token.marks) if mark.root == leg.root), None)
    tag = leg.tag or (earlier.tag if earlier else None)
    if not (tag or earlier or leg.undo) and (request.round or 0) <= (token.round or 0):
        goals.accept_straying(piece)
    start = _spot_at(piece, leg.origin)
    crossed = token.seen if token.seen and token.seen.at != leg.origin else None
    if tag:
        start = _for_a_goal(piece, leg, tag, start)
    elif leg.undo:
        _undone(piece, leg)
    elif path := path_of(token.paths, leg.root):
        start = _continued(piece, leg, path, start)
    elif leg.line and leg.legs and request.clock:
        start = _dragged(piece, request, leg, start)
    else:
        _put(piece, leg.to, leg.root)
        if _takes_stairs(piece, leg):
            token.paths = (*token.paths[:-1], token.paths[-1].but(stairs=True))
        # The first leg of this drag, which has its line, was told late or not at all.
        _book_alone(piece, request, leg)
    assert token.seen is not None
    mark = Mark(root=leg.root, user=leg.user, spot=start, tag=tag, crossed=crossed, undone=leg.undo)
    token.marks = (*token.marks, mark)[-_MARKS_KEPT:]
    kept = {token.seen.path, *(key for path in token.paths for key in (path.id, path.start.path))}
    while token.marks[0].spot.path not in kept and len(token.marks) > 1:
        token.marks = token.marks[1:]


def _takes_stairs(piece: Piece, leg: SeenLeg) -> bool:
    """A player's `displace`, or a change of Level on the spot. A paste, a blink and a reposition are not."""
    size = piece.token.profile.footprint
    is_on_the_spot = size is not None and dist(leg.origin.point[:2], leg.to.point[:2]) <= 2 * size.space
    is_a_players = (
        leg.action == "displace"
        and not leg.pasted
        and leg.user in (*piece.players, *piece.token.profile.owners)
    )
    return is_a_players or (leg.origin.level != leg.to.level and is_on_the_spot)


def _spot_at(piece: Piece, place: Place) -> Spot:
    """What a leg's origin stands for. If another move landed first, the token has left there already.

    A place where the token was never seen was reached by a move that nobody has told.
    """
    token = piece.token
    assert token.seen is not None
    known = (spot for mark in reversed(token.marks) for spot in (mark.crossed, mark.spot))
    left = (spot for spot in known if spot and spot.at == place)
    if token.seen.at != place and (spot := next(left, None)):
        return spot
    if token.seen.at != place:
        _found(piece, place)
    return token.seen


def _reached(path: Path, start: Spot, leg: SeenLeg) -> tuple[Spot, Spot]:
    """The two ends of a leg that follows a path."""
    line = path.line
    if line is None:
        return start, Spot(at=leg.to, path=path.id, along=1)
    if start.path != path.id:
        along = 0 if leg.origin == line.origin else line.follow(0, [leg.origin])
        start = Spot(at=leg.origin, path=path.id, along=along) if along else path.start
    along = line.follow(start.along if start.path == path.id else 0, [*leg.via, leg.to])
    return start, Spot(at=leg.to, path=path.id, along=along) if along else path.start.but(at=leg.to)


def _for_a_goal(piece: Piece, leg: SeenLeg, tag: Tag, start: Spot) -> Spot:
    token = piece.token
    assert token.goal is not None
    end, path = Spot(at=leg.to, path=tag.path, along=tag.along), path_of(token.paths, tag.path)
    if path and path.line and not 0 <= tag.along <= path.line.end:
        raise Refusal("bad_request", "That leg's tag lies beyond the ends of its path.")
    if tag.walks and path and path.line:
        start, reached = _reached(path, start, leg)
        has_arrived = leg.to == path.spot(tag.along).at and abs(reached.along - tag.along) < 1
        end = end if has_arrived else reached
    due = stage(token.paths, token.seen, token.goal)
    if tag.rev != token.goal.rev or (due and end == due.spot != token.goal.spot):
        goals.renew(piece)
    goals.arrive(piece, end)
    return start


def _continued(piece: Piece, leg: SeenLeg, path: Path, start: Spot) -> Spot:
    """A later leg of someone's own move counts only if nothing has been decided since the leg before."""
    token = piece.token
    assert token.goal is not None
    is_current = token.paths[-1] is path and token.goal.spot == token.seen and token.seen.path == path.id
    start, end = _reached(path, start, leg)
    if is_current:
        adopt(piece, end, leg.cause)
        if leg.passed and path.line:
            _log_leg(piece, leg, "free" if leg.cause == "advise" else leg.cause)
    else:
        token.seen = end
        goals.renew(piece)
    return start


def _log_leg(piece: Piece, leg: SeenLeg, cause: str) -> None:
    legs = piece.referee.legs(leg.passed)
    granted = 0 if cause == "late" else total_metres(each.metres for each in legs)
    piece.log("book", legs=logged(legs), granted=granted, cause=cause)


def _booking(request: Seen, leg: SeenLeg, key: str, legs: tuple[SentLeg, ...]) -> Book:
    place = {"token": request.token, "clock": request.clock, "round": request.round}
    how = {"origin": leg.origin.view(), "mover": leg.user, "cause": leg.cause}
    return Book.model_validate({"id": key, "type": "book", "legs": legs, **place, **how})


def _dragged(piece: Piece, request: Seen, leg: SeenLeg, start: Spot) -> Spot:
    """The drag is judged whole, as it was dropped, and booked as far as its first leg goes."""
    token = piece.token
    assert token.goal is not None and leg.line is not None
    seats.moved_by_hand(piece, leg.to)
    if token.ride:
        _put(piece, leg.to, leg.root)
        return start
    abandon(piece)
    release(piece)
    is_rewound = token.clock == request.clock and (request.round or 0) > (token.round or 0)
    goal = token.goal.spot
    if is_rewound:
        goals.send(piece, start)
    else:
        adopt(piece, start)
    legs = piece.referee.legs(leg.legs)
    cause = bookings.enter(piece, _booking(request, leg, leg.root, leg.legs), legs)
    path = goals.open_path(piece, leg.root, leg.line, legs, clock=request.clock, round=request.round)
    _, end = _reached(path, start, leg)
    if is_rewound:
        # As after any rewind, the GM can return the token.
        token.seen = end
        goals.renew(piece, spot=goal, astray=True)
    else:
        goals.send(piece, path.spot(leg.line.end))
        adopt(piece, end)
    _log_leg(piece, leg, cause)
    return start


def _put(piece: Piece, place: Place, root: str | None) -> None:
    """A reposition ends whatever the token was waiting to do, and covers nothing."""
    call_off(piece, "moved")
    seats.moved_by_hand(piece, place)
    piece.token.seen = goals.put(piece, place, root)


def _undone(piece: Piece, leg: SeenLeg) -> None:
    """Ctrl+Z may undo a whole movement or its last leg, and undoes our own moves and repositions too."""
    token = piece.token
    assert token.goal is not None
    there = [mark for mark in token.marks if mark.spot.at == leg.to and not mark.undone]
    there = [mark for mark in there if mark.user == leg.user] or there
    if not there:
        undo_from(piece, leg.to.view())
        _put(piece, leg.to, leg.root)
        return
    # A drag may double back through its start, and an undo to there takes it back whole.
    mark = next(each for each in there if each.root == there[-1].root)
    first = next(index for index, each in enumerate(token.marks) if each is mark)
    undone = {each.root for each in token.marks[first:] if each.user == mark.user}
    later = (each.but(undone=True) if each.user == mark.user else each for each in token.marks[first:])
    token.marks = (*token.marks[:first], *later)
    if collisions.would_unmake(token, (each.path.id for each in shifts(token, mark.spot) if each.is_back)):
        piece.log("collision_stands")
        harm.remind(piece, "collision_stands")
        token.seen = mark.spot
        goals.renew(piece, via=())
        return
    unchecked.retract(piece, lambda part: part.drag in undone - {mark.spot.path})
    if token.ride and mark.spot.path == token.goal.spot.path:
        # Only its carrier had moved it, and takes it along again.
        token.seen = mark.spot
        goals.renew(piece, via=())
        return
    is_a_drag = mark.tag and mark.tag.walks and any(drag.id == mark.tag.path for drag in token.drags)
    is_reverted = mark.tag and not is_a_drag and reverts.revert_move(piece, mark.tag.since)
    if is_reverted and token.goal.spot == mark.spot:
        token.seen = mark.spot
        return
    if token.prompt and token.prompt.mover == leg.user:
        abandon(piece)
        release(piece)
    drop_held(piece, "moved")
    riders.get_off(piece)
    remove_drags(piece, [drag.id for drag in token.drags if drag.id.rpartition("/")[0] in undone])
    if count := adopt(piece, mark.spot):
        piece.log("undo", undone=count, forget_roll=False)


def _told_late(piece: Piece, request: Seen, leg: SeenLeg) -> None:
    """The core has since been told where the token stands, so only this leg's metres are news."""
    if leg.undo:
        undo_from(piece, leg.to.view())
    else:
        _book_alone(piece, request, leg)


def _book_alone(piece: Piece, request: Seen, leg: SeenLeg) -> None:
    """Book the metres that a creature covered by a leg that has no path."""
    if leg.passed and request.clock:
        bookings.book(piece.draft, _booking(request, leg, f"{leg.root}/{leg.id}", leg.passed))


def blocked(draft: Draft, request: Blocked) -> None:
    """The token cannot get to its goal, so the place where it stands becomes the goal."""
    piece = draft.piece(request.token)
    token = piece.token
    if request.why != "blocked":
        call_off(piece, request.why)
        return
    due = stage(token.paths, token.seen, token.goal)
    if due is None or token.seen is None or token.goal is None or request.rev != token.goal.rev:
        return
    drop_held(piece, request.why)
    if due.path:
        granted = token.tally.metres
        stop_walking(piece)
        collisions.meet_wall(piece, granted)
    else:
        seats.moved_by_hand(piece, token.seen.at)
        if adopt(piece, token.seen, "blocked") and (last := path_of(token.paths, token.seen.path)):
            log_correction(piece, last)
    draft.relay.news.append({"kind": "blocked", "token": piece.key, "name": token.profile.name})


def assign(draft: Draft, request: Assign) -> None:
    piece = draft.piece(request.token)
    if piece.token.goal and piece.token.goal.rev == request.rev:
        goals.renew(piece, tab=request.tab)
