"""Drags: judging one that is asked for, booking one that has happened, and taking them back."""

from contextlib import suppress

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.protocol.replies import Undone
from foulee_bridge.table.commands.clocks import enrol
from foulee_bridge.table.commands.flow import (
    UNTWEAKED,
    edit_drag,
    forget_rolls,
    judge,
    proceed,
    refresh,
    rejudge,
    release,
    settle_if_thrown,
    take,
    verdict,
)
from foulee_bridge.table.commands.orders import recall
from foulee_bridge.table.commands.requests import Book, DragRequest, Move, Undo
from foulee_bridge.table.games.referee import Alert, Grant, Leg, total_metres
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Drag, tally_of
from foulee_rules import RulesError, add, within

# Past this many drags in a round the older half become one, which one undo takes back.
_MOST_DRAGS = 100


def move(draft: Draft, request: Move) -> Verdict:
    piece = draft.piece(request.token)
    draft.clock(request.clock)
    if _is_late(piece, request):
        raise Refusal("stale_round", "That drag belongs to a round that is over.")
    if any(drag.id == request.drag for drag in piece.token.drags):
        raise Refusal("stale", "That drag has already been judged.", why="drag_judged")
    legs = _legs(piece, request)
    if not piece.token.house.exempt:
        piece.referee.check(legs)
    _begin(piece, request, legs)
    proceed(piece, legs)
    result = verdict(piece)
    piece.log(
        "move", legs=_logged(legs), granted=result["granted"], cut=result["cut"], status=result["status"]
    )
    return result


def book(draft: Draft, request: Book) -> Verdict:
    piece = draft.piece(request.token)
    legs = _legs(piece, request)
    metres = total_metres(leg.metres for leg in legs)
    if request.clock not in draft.clocks or _is_late(piece, request):
        known = any(drag.id == request.drag for past in piece.token.past[-1:] for drag in past.unpack().drags)
        if piece.token.clock is not None and not known:
            _unchecked(piece, metres, "late")
        piece.log("book", legs=_logged(legs), granted=0, cause="late")
        return {"status": "done", "granted": 0, "cut": False, "outcome": "free", "prompt": None}
    if any(drag.id == request.drag for drag in piece.token.drags):
        return _correct(piece, request, legs)
    _begin(piece, request, legs)
    excess = total_metres([_book_leg(piece, leg) for leg in legs])
    edit_drag(piece, shown=piece.token.drags[-1].length)
    refresh(piece)
    if not piece.token.house.exempt:
        _unchecked(piece, metres if request.cause == "outage" else excess, request.cause)
    piece.log("book", legs=_logged(legs), granted=metres, cause=request.cause)
    return verdict(piece)


def _book_leg(piece: Piece, leg: Leg) -> float:
    """Book a leg whole, and give the metres of it that a `move` would not have granted at once."""
    grant = Grant(0)
    with suppress(RulesError):
        ruling = judge(piece, leg, UNTWEAKED)
        grant = ruling if isinstance(ruling, Grant) else grant
    take(piece, leg, Grant(leg.metres, again=grant.again))
    return add(leg.metres, -grant.metres)


def _correct(piece: Piece, request: Book, legs: tuple[Leg, ...]) -> Verdict:
    token = piece.token
    if token.prompt and token.prompt.drag == request.drag and token.prompt.legs:
        # Stopped short on the map, it cannot go on to the leg that waits.
        settle_if_thrown(piece)
        refresh(piece)
    old = next(drag for drag in token.drags if drag.id == request.drag)
    new = old.but(legs=legs, shown=total_metres(leg.span for leg in legs))
    token.drags = tuple(new if drag is old else drag for drag in token.drags)
    token.tally = tally_of(token.drags)
    recall(piece, [old.id])
    rejudge(piece)
    _unchecked(piece, max(0, add(new.span, -old.span)), request.cause)
    piece.log("correct", granted=new.granted)
    return verdict(piece, new.id)


def _unchecked(piece: Piece, metres: float, cause: str) -> None:
    if within(metres, 0):
        return
    token = piece.token
    earlier = [each for each in token.notices if each.alert.code == "unchecked" and each.round == token.round]
    metres = total_metres([metres, *(notice.alert.data["metres"] for notice in earlier)])
    piece.notify(Alert(code="unchecked", data={"metres": metres, "cause": cause}))


def _is_late(piece: Piece, request: DragRequest) -> bool:
    """A drag that names its round must find its token still on that clock, in that round."""
    if request.round is None:
        return False
    return (
        piece.token.clock not in (None, request.clock)
        or request.round != piece.draft.clock(request.clock).round
    )


def _legs(piece: Piece, request: DragRequest) -> tuple[Leg, ...]:
    piece.draft.within_limit("legs", len(request.legs))
    return piece.referee.legs(request.legs)


def _logged(legs: tuple[Leg, ...]) -> list[Json]:
    return [{"mode": leg.mode, "metres": leg.metres} for leg in legs]


def _begin(piece: Piece, request: DragRequest, legs: tuple[Leg, ...]) -> None:
    enrol(piece, request.clock)
    release(piece)
    drags = piece.token.drags
    if len(drags) >= _MOST_DRAGS:
        half = _MOST_DRAGS // 2
        drags = (_merged(drags[:half]), *drags[half:])
    drag = Drag(
        id=request.drag or request.id,
        length=total_metres(leg.span for leg in legs),
        origin=request.origin,
        path=request.path,
        mover=request.mover,
        group=request.group,
    )
    piece.token.drags = (*drags, drag)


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
    count = min(1, len(token.drags))
    if request.to is not None:
        origins = [drag.origin for drag in reversed(token.drags)]
        count = origins.index(request.to) + 1 if request.to in origins else 0
    if not count and not (request.forget_roll and (token.rolls or (token.prompt and token.prompt.thrown))):
        if request.to is None:
            raise Refusal("nothing_to_undo", "It has no move left to take back this round.")
        return {"undone": 0}
    take_back(piece, count)
    if request.forget_roll:
        forget_rolls(piece, [roll.prompt.id for roll in token.rolls])
    rejudge(piece)
    piece.log("undo", undone=count, forget_roll=request.forget_roll)
    return {"undone": count}


def take_back(piece: Piece, count: int) -> tuple[Drag, ...]:
    """Remove the last `count` drags, and the prompt that holds one of them. Gives them."""
    settle_if_thrown(piece)
    token = piece.token
    if not count:
        return ()
    token.drags, removed = token.drags[:-count], token.drags[-count:]
    token.tally = tally_of(token.drags)
    recall(piece, [drag.id for drag in removed])
    refresh(piece)
    return removed
