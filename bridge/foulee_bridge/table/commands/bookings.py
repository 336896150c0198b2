"""What has already happened on the map: a drag to book or correct, an order done, a move that was no drag."""

from contextlib import suppress

from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.table.commands import late, unchecked
from foulee_bridge.table.commands.drags import begin, drag_of, is_late, legs_of, logged, take_back
from foulee_bridge.table.commands.flow import (
    abandon,
    edit_drag,
    judge,
    refresh,
    rejudge,
    settle_if_thrown,
    take,
    verdict,
)
from foulee_bridge.table.commands.orders import mark_start, note_placed, recall
from foulee_bridge.table.commands.requests import Arrive, Book, Displaced
from foulee_bridge.table.commands.reverts import revert_order
from foulee_bridge.table.games.referee import UNTWEAKED, Grant, Leg, total_metres
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.spans import as_it_stands, first_of
from foulee_bridge.table.state.world import Drag, Found, TokenRevert, tally_of
from foulee_rules import RulesError, add

_NOTHING_BOOKED: Verdict = {"status": "done", "granted": 0, "cut": False, "outcome": "free", "prompt": None}


def book(draft: Draft, request: Book) -> Verdict:
    piece = draft.piece(request.token)
    token, legs = piece.token, legs_of(piece, request)
    if counted := _counted_already(piece, request, legs):
        legs = first_of(legs, add(total_metres(leg.span for leg in legs), -counted))
        if not legs:
            return _NOTHING_BOOKED
        # Only its detour is left to book, and that leads nowhere on the map.
        request = request.but(origin=None, path=None, wake=None)
    if request.clock not in draft.clocks or is_late(piece, request):
        _book_late(piece, request, legs)
        return _NOTHING_BOOKED
    if any(drag.id == request.drag for drag in token.drags):
        return _correct(piece, request, legs)
    if token.ride:
        return _NOTHING_BOOKED
    _supersede(piece, request)
    begin(piece, request, legs)
    metres = total_metres(leg.metres for leg in legs)
    excess = total_metres([_book_leg(piece, leg) for leg in legs])
    excess = metres if request.cause == "outage" else excess
    drag = token.drags[-1]
    edit_drag(piece, shown=drag.length, cleared=max(0, add(drag.length, -excess)) if excess else None)
    refresh(piece)
    unchecked.tell(piece, drag.id, token.round, excess, request.cause)
    piece.log("book", legs=logged(legs), granted=metres, cause=request.cause)
    return verdict(piece)


def _counted_already(piece: Piece, request: Book, legs: tuple[Leg, ...]) -> float:
    """The metres of an outage's drag, told late, that a judged drag has since taken for its own start."""
    token, found = piece.token, piece.token.found
    if not found or (request.cause, request.round, request.origin) != ("outage", found.round, found.origin):
        return 0
    counted = min(found.metres, total_metres(leg.span for leg in legs))
    left = add(found.metres, -counted)
    token.found = found.but(origin=request.end, metres=left) if request.end and left else None
    return counted


def _supersede(piece: Piece, request: Book) -> None:
    """The token went another way than the drag that waited. Its dice count, and its path is not travelled."""
    abandon(piece)
    token = piece.token
    if request.origin is None or not token.drags or token.drags[-1].origin != request.origin:
        return
    last = token.drags[-1].id
    is_held = token.prompt is not None and bool(token.prompt.legs)
    if is_held or any(order.get("drag") == last and not order["start"] for order in token.orders):
        take_back(piece, 1)


def _book_leg(piece: Piece, leg: Leg) -> float:
    """Book a leg whole, and give the metres of it that a `move` would not have granted at once."""
    grant = Grant(0)
    with suppress(RulesError):
        ruling = judge(piece, leg, UNTWEAKED)
        grant = ruling if isinstance(ruling, Grant) else grant
    take(piece, leg, Grant(leg.metres, again=grant.again))
    return add(leg.metres, -grant.metres)


def _book_late(piece: Piece, request: Book, legs: tuple[Leg, ...]) -> None:
    token = piece.token
    drag = drag_of(request, legs)
    drag, old = drag.but(legs=legs, shown=drag.length, cleared=0), None
    if token.clock == request.clock and request.round and request.round < (token.round or 0):
        known = (each for past in token.past if past.round == request.round for each in past.unpack().drags)
        if old := next((each for each in known if each.id == drag.id), None):
            drag = _corrected(old, request, legs)
        late.book(piece, request.round, drag)
        rejudge(piece)
    elif token.clock == request.clock and legs:
        late.offer_way_back(piece, request.origin, request.end)
    if token.clock is not None:
        more = add(drag.unjudged, -old.unjudged) if old else drag.granted
        number = request.round if token.clock == request.clock else None
        unchecked.tell(piece, drag.id, number or token.round, more, "late")
    piece.log("book", legs=logged(legs), granted=0, cause="late")


def _correct(piece: Piece, request: Book, legs: tuple[Leg, ...]) -> Verdict:
    token = piece.token
    if token.prompt and token.prompt.drag == request.drag and token.prompt.legs:
        # Stopped short on the map, it cannot go on to the leg that waits.
        settle_if_thrown(piece)
        refresh(piece)
    old = next(drag for drag in token.drags if drag.id == request.drag)
    new = _corrected(old, request, legs)
    token.drags = tuple(new if drag is old else drag for drag in token.drags)
    token.tally = tally_of(token.drags)
    recall(piece, [old.id])
    rejudge(piece)
    unchecked.tell(piece, old.id, token.round, add(new.unjudged, -old.unjudged), request.cause)
    piece.log("correct", granted=new.granted)
    return verdict(piece, new.id)


def _corrected(old: Drag, request: Book, legs: tuple[Leg, ...]) -> Drag:
    shown = total_metres(leg.span for leg in legs)
    return old.but(legs=legs, shown=shown, entered=False, cleared=old.judged, wake=request.wake)


def arrive(draft: Draft, request: Arrive) -> None:
    piece = draft.piece(request.token)
    token = piece.token
    done = next((order for order in token.orders if order["id"] == request.order), {})
    token.orders = tuple(order for order in token.orders if order is not done)
    old = next((drag for drag in token.drags if drag.id == done.get("drag")), None)
    if old is None:
        return
    if request.found is not None:
        token.found = Found(round=token.round, origin=request.found.origin, metres=request.found.metres)
    new = old if request.wake is None else old.but(wake=request.wake)
    if request.short and done["to"] == old.shown and not old.entered:
        new = new.but(short=request.short)
        if not _may_go_on(piece, old, request.order):
            new = as_it_stands(token, new)
    if new is not old:
        token.drags = tuple(new if drag is old else drag for drag in token.drags)
    if new.shown != old.shown:
        token.tally = tally_of(token.drags)
        piece.log("correct", granted=new.granted)
        rejudge(piece)


def _may_go_on(piece: Piece, drag: Drag, order: str) -> bool:
    """A prompt holds its next leg, or will again if the ruling that gave this order is undone."""
    prompt, rulings = piece.token.prompt, piece.draft.reverts
    is_held = prompt is not None and prompt.drag == drag.id and bool(prompt.legs)
    return is_held or any(isinstance(each, TokenRevert) and order in each.orders for each in rulings)


def displaced(draft: Draft, request: Displaced) -> None:
    """What was done in Foundry wins over whatever the token was waiting for."""
    piece = draft.piece(request.token)
    if request.undoes and revert_order(draft, request.undoes):
        return
    unchecked.stop(piece, request.why)
    if request.origin is not None:
        mark_start(piece, request.origin)
    if request.end is not None:
        note_placed(piece, request.end)
