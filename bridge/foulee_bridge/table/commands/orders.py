"""Orders: what Foundry must do for the map to agree with the ledger."""

from collections.abc import Collection
from itertools import chain

from foulee_bridge.protocol.fields import Json, Position
from foulee_bridge.table.games.referee import total_metres
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Drag, Placed, Spot
from foulee_rules import add, within

_PLACES_KEPT = 10


def show(piece: Piece, *, told: bool = True) -> None:
    """Move the token to where its last drag now ends."""
    drags = piece.token.drags
    drag = drags[-1]
    span = drag.span
    if span == drag.shown:
        return
    piece.token.drags = (*drags[:-1], drag.but(shown=span, short=0))
    piece.token.placed = tuple(each for each in piece.token.placed if each.drag != drag.id)
    if span < drag.shown:
        place(piece, drag, span)
    elif drag.path is not None:
        news: Json = {}
        if drag.cut and drag.shortfall and not told:
            news["cut"] = {"why": drag.shortfall[0], "allowed": drag.shortfall[1], "dragged": drag.length}
        piece.order("travel", drag=drag.id, mover=drag.mover, start=drag.shown, **_along(drag, span), **news)


def enter(piece: Piece) -> None:
    """It covers nothing of the next leg of its last drag, and yet is in it, as a swimmer who goes under."""
    *earlier, drag = piece.token.drags
    if drag.wades and drag.path is not None:
        piece.token.drags = (*earlier, drag.but(entered=True))
        along = _along(drag, drag.shown)
        piece.order("travel", drag=drag.id, mover=drag.mover, start=drag.shown, **along, enter=True)


def place(piece: Piece, drag: Drag, metres: float) -> None:
    """Put the token this far along a drag. Orders to move it elsewhere first are pointless, and dropped."""
    if drag.origin is not None and (drag.path is not None or not metres):
        put(piece, Spot(**_along(drag, metres)))


def put(piece: Piece, spot: Spot) -> None:
    drop_moves(piece)
    start = Spot(origin=spot.placed) if spot.placed else spot
    inside = {"enter": True} if start.enter else {}
    piece.order("place", origin=start.origin, path=start.path, to=start.to, whole=start.whole, **inside)
    if spot.onward:
        _order_carry(piece, spot, spot.onward)


def _order_carry(piece: Piece, end: Spot, metres: float) -> None:
    """A drag that was cut short never took its later turns."""
    short = {} if end.whole else {"after": end.to}
    piece.order("carry", origin=end.origin, path=end.path, to=metres, **short)


def drop_moves(piece: Piece) -> None:
    piece.token.orders = tuple(order for order in piece.token.orders if order["kind"] == "effect")


def whereabouts(piece: Piece) -> Spot | None:
    """Where its last drag, and any reposition or carrying on since, left it."""
    drag = last_shown(piece.token.drags) or heading(piece)
    if drag is None or drag.origin is None or drag.path is None:
        return None
    spot = Spot(**_along(drag, drag.shown), enter=drag.entered, onward=_onward(piece, drag))
    for each in reversed(piece.token.placed):
        if (each.drag, each.shown) == (drag.id, drag.shown) and each.onward <= spot.onward:
            return spot.but(placed=each.at, onward=add(spot.onward, -each.onward))
    return spot


def note_placed(piece: Piece, at: Position) -> None:
    """It was put there by no drag, so that is where an undo must bring it back."""
    token = piece.token
    if drag := last_shown(token.drags) or heading(piece):
        placed = Placed(drag=drag.id, shown=drag.shown, onward=_onward(piece, drag), round=token.round, at=at)
        token.placed = (*token.placed, placed)[-_PLACES_KEPT:]


def _onward(piece: Piece, drag: Drag) -> float:
    after, metres = piece.token.aside.onward or (None, 0)
    return metres if after == drag.id else 0


def mark_start(piece: Piece, start: Spot | Position | None) -> None:
    """It leaves that place by no drag. If it had not yet moved this round, going back returns it there."""
    token = piece.token
    if start is not None and token.clock and not (token.aside.start or last_shown(token.drags)):
        token.aside = token.aside.but(start=start if isinstance(start, Spot) else Spot(origin=start))


def count_carry(piece: Piece, metres: float) -> None:
    token = piece.token
    mark_start(piece, whereabouts(piece))
    token.gone = add(token.gone, metres)
    if drag := last_shown(token.drags) or heading(piece):
        token.aside = token.aside.but(onward=(drag.id, add(_onward(piece, drag), metres)))


def carry(piece: Piece, metres: float) -> None:
    count_carry(piece, metres)
    if drag := last_shown(piece.token.drags) or heading(piece):
        _order_carry(piece, Spot(**_along(drag, drag.shown)), metres)


def carry_anew(piece: Piece, drags: Collection[Drag]) -> None:
    """It was carried on from the end of these drags, and is no longer there. That decision stands."""
    token = piece.token
    left = [drag.id for drag in drags if drag.path is not None]
    answers = token.aside.answered
    if not (metres := total_metres(each.carry for each in answers if each.after in left)):
        return
    token.gone = add(token.gone, -metres)
    onward = token.aside.onward
    token.aside = token.aside.but(onward=None if onward and onward[0] in left else onward)
    last, can_go = last_shown(token.drags), whereabouts(piece) is not None
    moved = {"after": last.id if last else None} if can_go else {"carry": 0}
    token.aside = token.aside.but(answered=tuple(a.but(**moved) if a.after in left else a for a in answers))
    if can_go:
        carry(piece, metres)


def uncarry(piece: Piece, rolls: Collection[str]) -> None:
    """These rolls are forgotten, and so are the metres that it was carried on because of them."""
    token, aside = piece.token, piece.token.aside
    void = [each for each in aside.answered if each.carry and each.notice.roll in rolls]
    if not void:
        return
    metres = total_metres(each.carry for each in void)
    onward = aside.onward and (aside.onward[0], max(0, add(aside.onward[1], -metres)))
    token.gone = add(token.gone, -metres)
    token.aside = aside.but(
        answered=tuple(each for each in aside.answered if each not in void), onward=onward
    )
    if spot := whereabouts(piece):
        put(piece, spot)


def fall(piece: Piece, metres: float) -> None:
    """Take the token down, and note the way back up."""
    token = piece.token
    earlier = (drag for past in reversed(token.past) for drag in reversed(past.unpack().drags))
    origins = (drag.origin for drag in chain(token.drags, earlier) if drag.origin is not None)
    mark_start(piece, (None if token.drags else whereabouts(piece)) or next(origins, None))
    if token.drags:
        *others, last = token.drags
        token.drags = (*others, last.but(fell=add(last.fell, metres)))
    lower(piece, metres)


def lower(piece: Piece, metres: float) -> None:
    """Take the token down, or back up."""
    piece.token.lowered = add(piece.token.lowered, metres)
    if metres and piece.token.profile.relayed:
        piece.draft.order_relay("lower", token=piece.key, metres=metres)


def last_shown(drags: tuple[Drag, ...]) -> Drag | None:
    """The last of these drags that moved the token."""
    return next((drag for drag in reversed(drags) if drag.moved), None)


def heading(piece: Piece) -> Drag | None:
    """The last drag of an earlier round that moved the token."""
    drags = (drag for past in reversed(piece.token.past) for drag in reversed(past.unpack().drags))
    return next((drag for drag in drags if drag.path is not None and drag.shown), None)


def recall(piece: Piece, drags: Collection[str]) -> None:
    """Drop the orders to travel these drags."""
    piece.token.orders = tuple(order for order in piece.token.orders if order.get("drag") not in drags)


def set_effects(piece: Piece, effects: dict[str, str]) -> None:
    for name in sorted(effects.keys() ^ piece.token.effects.keys()):
        piece.order("effect", effect=name, active=name in effects)
    piece.token.effects = effects


def _along(drag: Drag, metres: float) -> Json:
    whole = metres > 0 and within(drag.length, metres)
    return {"origin": drag.origin, "path": drag.path, "to": metres, "whole": whole}
