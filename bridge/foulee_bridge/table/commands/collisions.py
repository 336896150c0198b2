"""Collisions: proposed after a ram or at a wall, and dealt on the GM's word."""

from collections.abc import Collection, Iterable
from math import acos, degrees, dist, hypot

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands import walls
from foulee_bridge.table.commands.changes import apply_change
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.requests import AnswerNotice
from foulee_bridge.table.games.referee import Alert, Impact
from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.pursuit.points import point_of, xy
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import chain, path_of
from foulee_bridge.table.state.world import Answered, Drag, Notice, Token, referee_of
from foulee_rules import add, within

_PROPOSAL = "collision"
#: The code under which a collision that the GM dealt unasked is kept among the answers.
_UNPROPOSED = "collide"


def collide(piece: Piece, key: str | None, impact: Impact) -> None:
    """The GM deals a collision that nothing proposed, with the token of that `key` if any."""
    if key == piece.key:
        raise Refusal("bad_request", "A token cannot collide with itself.", why="hits_itself")
    token, other = piece.token, piece.draft.piece(key) if key else None
    alert = Alert(code=_UNPROPOSED, data={"with": key}, expires=True)
    notice = Notice(id=piece.draft.new_id(), round=token.round, alert=alert)
    token.answered = (*token.answered, Answered(notice=notice, crashed=True))
    _strike(piece, other, impact._replace(height=_height(token, token.round), cause=notice.id), 0)


def forget_unproposed(token: Token) -> None:
    """Those of this round, which no move ended in. `taking_back` then undoes what they did."""
    token.answered = tuple(each for each in token.answered if each.notice.alert.code != _UNPROPOSED)


def confirm(piece: Piece, notice: Notice, request: AnswerNotice) -> None:
    """The GM accepts a proposal. If the other vehicle has been deleted since, only this one is hit."""
    data, is_late = notice.alert.data, notice.round != piece.token.round
    other = piece.draft.present(data["with"]) if data["with"] else None
    impact = Impact(
        request.angle or data["angle"],
        request.yields,
        data["speed"],
        height=_height(piece.token, notice.round),
        late=is_late,
        cause=notice.id,
    )
    # The other vehicle may have made its move of that round since.
    since = (past.metres for past in (other.token.past if other else ()) if past.round == notice.round)
    _strike(piece, other, impact, max([data.get("with_speed", 0), *since]) if is_late else 0)


def _strike(piece: Piece, other: Piece | None, impact: Impact, other_metres: float) -> None:
    own = piece.referee.collide(impact._replace(rams=other is not None))
    theirs = other.referee.collide(impact._replace(metres=other_metres)) if other else None
    if not (own or theirs):
        raise Refusal(
            "not_applicable", "A collision takes a vehicle, in a game that has them.", why="no_vehicle"
        )
    for each, change, met in ((piece, own, other and other.key), (other, theirs, piece.key)):
        if each and change:
            each.token.notices = tuple(
                n for n in each.token.notices if n.alert.code != _PROPOSAL or n.alert.data["with"] != met
            )
            apply_change(each, change, impact.cause)
            each.token.rev = each.draft.seq
            rejudge(each)


def confirmed(token: Token) -> list[Notice]:
    """The notices that the GM has answered with a collision, in every round that the token keeps."""
    return [each.notice for each in token.all_answered if each.crashed or each.notice.alert.code == _PROPOSAL]


def is_reached(notice: Notice, token: Token) -> bool:
    """Whether the token still has the metres that took it into that collision."""
    data = notice.alert.data
    if data.get("drag") is None or notice.round != token.round:
        return True
    return any(each.id == data["drag"] and within(data["along"], each.granted) for each in token.drags)


def would_unmake(token: Token, drags: Iterable[str]) -> bool:
    """Whether one of these drags ended in a confirmed collision, which only an override may take back."""
    return not {each.alert.data.get("drag") for each in confirmed(token)}.isdisjoint(drags)


def outlive(token: Token, rolls: Collection[str]) -> None:
    """These rolls are to be forgotten, but their drags stand, and so does what those ran into."""
    token.notices = tuple(
        each.but(roll="") if each.alert.code == _PROPOSAL and each.roll in rolls else each
        for each in token.notices
    )


def _height(token: Token, round: int | None) -> float:
    """Above the ground, where its last move of that round ended."""
    drags = next((past.unpack().drags for past in token.past if past.round == round), token.drags)
    legs = [leg for drag in drags for leg in drag.legs]
    return add(legs[-1].height, legs[-1].rise) if legs else 0


def review(draft: Draft) -> None:
    """After any command: propose a collision for each drag that has just ended, and drop those undone."""
    for piece in draft.touched():
        token, before = piece.token, draft.world.tokens.get(piece.key)
        if token.profile.sheet.kind != "vehicle" or before is None or before.round != token.round:
            continue
        ended = _ended(token)
        token.notices = tuple(each for each in token.notices if _still_holds(each, token, ended))
        drag = ended.get(token.drags[-1].id) if token.drags else None
        is_settled_anew = bool(token.rolls) and token.rolls[-1] not in before.rolls
        if drag and (_is_news(drag, before) or is_settled_anew):
            _propose_for(piece, drag)


def _ended(token: Token) -> dict[str, Drag]:
    """This round's drags that moved the token and wait for no roll."""
    return {
        drag.id: drag for drag in token.drags if drag.legs and drag.id != (token.prompt and token.prompt.drag)
    }


def _last_ended(token: Token) -> Drag | None:
    return next(reversed(_ended(token).values()), None)


def _is_news(drag: Drag, before: Token) -> bool:
    """A drag that is undone in part, or that an undo leaves last, hits nothing anew."""
    known = _ended(before).get(drag.id)
    return known is None or known.granted < drag.granted


def _still_holds(notice: Notice, token: Token, ended: dict[str, Drag]) -> bool:
    if notice.alert.code != _PROPOSAL or notice.round != token.round:
        return True
    drag, metres = notice.alert.data["drag"], notice.alert.data["along"]
    if notice.alert.data["with"] is None and drag != next(reversed(ended), None):
        # It has driven on, so it had only stopped there to turn.
        return False
    return drag is None or (drag in ended and within(metres, ended[drag].granted))


def _propose_for(piece: Piece, drag: Drag) -> None:
    token, path = piece.token, path_of(piece.token.paths, drag.id)
    answered = (each.notice for each in token.answered if each.notice.round == token.round)
    crashes = [each.alert.data for each in answered if each.alert.code == _PROPOSAL]
    if any(each["drag"] == drag.id for each in crashes):
        return
    if piece.referee.ramming(None) and not crashes and (other := _reached(piece, drag)):
        struck = piece.draft.tokens()[other]
        angle = piece.referee.ramming(_degrees_apart(token, struck) if path else 0)
        speed = referee_of(piece.draft.settings, struck).impact_speed(0)
        data = {"with": other, "with_name": struck.profile.label, "with_speed": speed, "angle": angle}
        _propose(piece, data, token.tally.metres)
    elif not is_run(drag) and within(drag.length, drag.shown) and _faces_a_wall(piece):
        # A runner's way keeps clear of walls, so a runner has only stopped there.
        meet_wall(piece, token.tally.metres)


def propose_anew(piece: Piece, other: str) -> None:
    """A collision with that other vehicle is undone. It had stood for this token's own ram on it too."""
    drag = _last_ended(piece.token)
    if drag and piece.token.clock and piece.referee.ramming(None) and _reached(piece, drag) == other:
        _propose_for(piece, drag)


def _faces_a_wall(piece: Piece) -> bool:
    """Foundry ends a drag at the wall that bars it, and does not say so: the next space on is then barred."""
    token, heading = piece.token, _heading(piece.token)
    if not (heading and token.goal and token.profile.footprint):
        return False
    at, step = token.goal.spot.at, token.profile.footprint.space / max(map(abs, heading))
    return bool(
        walls.walls_between(piece, at, at.but(x=at.x + heading[0] * step, y=at.y + heading[1] * step))
    )


def meet_wall(piece: Piece, metres: float) -> bool:
    """A wall ends the move of a token that was granted so many metres this round. Gives if that hurts."""
    hurts = piece.referee.is_hurt_by_a_wall(metres)
    if hurts:
        _propose(piece, {"with": None, "angle": "obstacle", "cause": "wall"}, metres)
    return hurts


def _propose(piece: Piece, data: Json, granted: float) -> None:
    token, speed = piece.token, piece.referee.impact_speed(granted)
    drag = _last_ended(token)
    place = {"speed": speed, "drag": drag and drag.id, "along": drag.granted if drag else 0}
    alert = Alert(code=_PROPOSAL, data=data | place, choices=("collide", "dismiss"))
    if all(each.alert != alert for each in token.notices):
        token.notices = tuple(each for each in token.notices if each.alert.code != _PROPOSAL)
        piece.notify(alert, token.rolls[-1].prompt.id if token.rolls else "")


def _reached(piece: Piece, drag: Drag) -> str | None:
    """The vehicle that this drag came alongside: of several, the foe nearest to its end."""
    draft, token = piece.draft, piece.token
    tokens = draft.tokens()
    assert token.clock is not None
    chase = Chase(token.clock, draft.clock(token.clock), tokens, draft.settings, draft.world.grounds)
    others = {
        key: each
        for key, each in tokens.items()
        if key != piece.key and each.profile.sheet.kind == "vehicle" and not each.ride
    }
    fleeing = {chase.movers[key] for key in chase.quarry}
    others = {
        key: each for key, each in others.items() if (key in fleeing) != (piece.key in fleeing)
    } or others
    path = path_of(token.paths, drag.id)
    if path and path.line and token.goal:
        along = path.line.within(drag.shown)
        places = [token.goal.spot.at, *map(path.line.place_at, range(int(along), 0, -1))]
        for place in places:
            near = {
                key: apart
                for key, each in others.items()
                if (apart := _contact(token, place, each)) is not None
            }
            near = {key: apart for key, apart in near.items() if _is_in_the_open(piece, place, others[key])}
            if near:
                return min(near, key=near.__getitem__)
        return None
    positions = chase.positions
    end = positions[piece.key]
    start, reach = add(end, -drag.granted), add(end, draft.settings.catch_metres)
    passed = [
        key
        for key in others
        if key in positions and start <= positions[key] and within(positions[key], reach)
        if chase.share_a_line(piece.key, key)
    ]
    return max(passed, key=positions.__getitem__, default=None)


def _contact(token: Token, place: Place, other: Token) -> float | None:
    """The pixels between the two centres, if at that place the token is within half a space of the other."""
    own, theirs = token.profile.footprint, other.profile.footprint
    if not (own and theirs and other.goal) or other.profile.scene != token.profile.scene:
        return None
    at = other.place
    across = abs(place.x + own.width / 2 - at.x - theirs.width / 2)
    down = abs(place.y + own.height / 2 - at.y - theirs.height / 2)
    clear = max(across - (own.width + theirs.width) / 2, down - (own.height + theirs.height) / 2)
    return hypot(across, down) if clear <= own.space / 2 and at.level == place.level else None


def _is_in_the_open(piece: Piece, place: Place, other: Token) -> bool:
    assert other.goal is not None
    ground, theirs = walls.ground_of(piece), point_of(other.profile, other.place)
    own = point_of(piece.token.profile, place)
    return not (ground and ground.bars(xy(own), xy(theirs), own.level))


def _degrees_apart(one: Token, other: Token) -> float | None:
    first, second = _heading(one), _heading(other)
    if not (first and second):
        return None
    return round(degrees(acos(max(-1, min(1, first[0] * second[0] + first[1] * second[1])))))


def _heading(token: Token) -> tuple[float, float] | None:
    """That of the straight stretch on which its last move ended, as a vector of length 1."""
    for path, end in chain(token.paths, token.goal.spot) if token.goal else ():
        if path.line is None:
            continue
        steps = path.line.steps
        corner = steps[max(0, -int(-end.along // 1) - 1)].corner
        start = next((step.point for step in reversed(steps) if step.corner < corner), path.line.origin.point)
        stop = next(step.point for step in reversed(steps) if step.corner == corner)
        if length := dist(start[:2], stop[:2]):
            return (stop[0] - start[0]) / length, (stop[1] - start[1]) / length
    return None
