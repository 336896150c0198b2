"""Drags: judging one that is asked for, and taking them back."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.protocol.replies import Undone
from foulee_bridge.table.commands import late, sure_rolls, unchecked
from foulee_bridge.table.commands.clocks import enrol
from foulee_bridge.table.commands.flow import (
    edit_drag,
    forget_rolls,
    proceed,
    refresh,
    rejudge,
    release,
    settle_if_thrown,
    verdict,
)
from foulee_bridge.table.commands.orders import carry_anew, note_placed, recall, uncarry
from foulee_bridge.table.commands.requests import DragRequest, Move, Undo
from foulee_bridge.table.games.referee import Leg, total_metres
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Drag, SettledRoll, Spot, tally_of

# Past this many drags in a round the older half become one, which one undo takes back.
_MOST_DRAGS = 100


def move(draft: Draft, request: Move) -> Verdict:
    piece = draft.piece(request.token)
    draft.clock(request.clock)
    if is_late(piece, request):
        raise Refusal("stale_round", "That drag belongs to a round that is over.")
    if any(drag.id == request.drag for drag in piece.token.drags):
        raise Refusal("stale", "That drag has already been judged.", why="drag_judged")
    need_own_feet(piece)
    legs = legs_of(piece, request)
    if not piece.token.house.exempt:
        piece.referee.check(legs)
    overtaken = _settle_first(piece, request)
    begin(piece, request, legs)
    if overtaken:
        edit_drag(piece, cut=True, shortfall=("miss", 0))
    else:
        proceed(piece, legs)
    result = verdict(piece)
    piece.log(
        "move", legs=logged(legs), granted=result["granted"], cut=result["cut"], status=result["status"]
    )
    return result


def need_own_feet(piece: Piece) -> None:
    """Refuse to move a rider, which goes only where its carrier goes."""
    if ride := piece.token.ride:
        name, carrier = piece.token.profile.name, piece.draft.piece(ride.on).token.profile.name
        raise Refusal(
            "riding", f"{name} is riding on {carrier}: move that, or get off first.", why="riding", name=name
        )


def _settle_first(piece: Piece, request: Move) -> bool:
    """Settle a held miss. Gives whether that takes the token away from where the new drag begins."""
    prompt = piece.token.prompt
    if not (prompt and prompt.thrown and prompt.legs):
        return False
    held = piece.token.drags[-1]
    settle_if_thrown(piece)
    begins_there = request.origin is not None and (bool(held.shown) or request.origin == held.origin)
    return begins_there and piece.token.drags[-1].shown != held.shown


def is_late(piece: Piece, request: DragRequest) -> bool:
    """A drag that names its round must find its token still on that clock, in that round."""
    if request.round is None:
        return False
    return (
        piece.token.clock not in (None, request.clock)
        or request.round != piece.draft.clock(request.clock).round
    )


def legs_of(piece: Piece, request: DragRequest) -> tuple[Leg, ...]:
    piece.draft.within_limit("legs", len(request.legs))
    return piece.referee.legs(request.legs)


def logged(legs: tuple[Leg, ...]) -> list[Json]:
    return [{"mode": leg.mode, "metres": leg.metres} for leg in legs]


def begin(piece: Piece, request: DragRequest, legs: tuple[Leg, ...]) -> None:
    enrol(piece, request.clock)
    release(piece)
    sure_rolls.make_way(piece, legs)
    drags = piece.token.drags
    if len(drags) >= _MOST_DRAGS:
        half = _MOST_DRAGS // 2
        drags = (_merged(drags[:half]), *drags[half:])
    token = piece.token
    token.drags, token.withdrawn = (*drags, drag_of(request, legs)), None
    if token.back and token.back.spot:
        token.back = token.back.but(spot=None)


def drag_of(request: DragRequest, legs: tuple[Leg, ...]) -> Drag:
    return Drag(
        id=request.drag or request.id,
        length=total_metres(leg.span for leg in legs),
        origin=request.origin,
        path=request.path,
        mover=request.mover,
        group=request.group,
        wake=request.wake,
        wades=request.wades,
    )


def _merged(drags: tuple[Drag, ...]) -> Drag:
    tally = tally_of(drags)
    legs = [
        Leg(
            mode=mode,
            metres=m,
            span=m,
            terrain=tally.terrain[mode],
            turn=tally.turn.get(mode, 0),
            stunts=tally.stunts,
        )
        for mode, m in tally.covered.items()
    ]
    merged = Drag(id=f"{drags[-1].id}+", length=tally.metres, legs=tuple(legs), origin=drags[0].origin)
    return merged.but(shown=merged.span)


def undo(draft: Draft, request: Undo) -> Undone:
    piece = draft.piece(request.token)
    token = piece.token
    count, ids = int(bool(token.drags) and request.drag is None), [drag.id for drag in reversed(token.drags)]
    if request.drag in ids:
        count = ids.index(request.drag) + 1
    elif request.drag is not None and (number := late.round_of(piece, request.drag)):
        return _undo_since(piece, number, request.drag)
    elif request.to is not None:
        origins = [drag.origin for drag in reversed(token.drags)]
        count = origins.index(request.to) + 1 if request.to in origins else 0
    if not count and not (request.forget_roll and (token.rolls or (token.prompt and token.prompt.thrown))):
        if request.to is None:
            raise Refusal("nothing_to_undo", "It has no move left to take back this round.")
        if token.placed:
            note_placed(piece, request.to)
        # It may have been a drag of a round that was rewound.
        unchecked.retract(piece, lambda part: part.drag == request.drag)
        if token.back and token.back.spot and token.back.spot == Spot(origin=request.to):
            token.back = token.back.but(spot=None)
        return {"undone": 0}
    carry_anew(piece, take_back(piece, count))
    if request.forget_roll:
        rolls = [roll.prompt.id for roll in token.rolls]
        uncarry(piece, rolls)
        forget_rolls(piece, rolls)
    rejudge(piece)
    piece.log("undo", undone=count, forget_roll=request.forget_roll)
    return {"undone": count}


def _undo_since(piece: Piece, number: int, drag: str) -> Undone:
    unchecked.stop(piece, "moved")
    count = len(take_back(piece, len(piece.token.drags))) + late.undo(piece, number, drag)
    rejudge(piece)
    piece.log("undo", undone=count, forget_roll=False)
    return {"undone": count}


def take_back(piece: Piece, count: int) -> tuple[Drag, ...]:
    """Remove the last `count` drags, and the prompt that holds one of them. Gives them."""
    settle_if_thrown(piece)
    token = piece.token
    if not count:
        return ()
    token.drags, removed = token.drags[:-count], token.drags[-count:]
    token.tally = tally_of(token.drags)
    ids = [drag.id for drag in removed]
    recall(piece, ids)
    unchecked.retract(piece, lambda part: part.drag in ids)
    for roll in token.rolls:
        if roll.again and roll.prompt.drag in ids:
            _unjudge(piece, roll)
    refresh(piece)
    return removed


def _unjudge(piece: Piece, again: SettledRoll) -> None:
    """The roll itself stands. What it came to for a drag that is undone does not."""
    token = piece.token
    token.rolls = tuple(roll for roll in token.rolls if roll is not again)
    first = token.rolls[0] if token.rolls and token.rolls[0].outcome == again.outcome else None
    token.notices = tuple(
        notice.but(roll=first.prompt.id) if first and notice.roll == again.prompt.id else notice
        for notice in token.notices
        if first or notice.roll != again.prompt.id
    )
