"""Orders: what Foundry must do for the map to agree with the ledger."""

from collections.abc import Collection

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands.requests import Arrive
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Drag
from foulee_rules import add, within


def show(piece: Piece) -> None:
    """Move the token to where its last drag now ends."""
    drags = piece.token.drags
    drag = drags[-1]
    span = drag.span
    if span == drag.shown:
        return
    piece.token.drags = (*drags[:-1], drag.but(shown=span))
    if span < drag.shown:
        place(piece, drag, span)
    elif drag.path is not None:
        piece.order("travel", drag=drag.id, mover=drag.mover, start=drag.shown, **_along(drag, span))


def place(piece: Piece, drag: Drag, metres: float) -> None:
    """Put the token this far along a drag. Orders to move it elsewhere first are pointless, and dropped."""
    if drag.origin is not None and (drag.path is not None or not metres):
        piece.token.orders = tuple(order for order in piece.token.orders if order["kind"] == "effect")
        piece.order("place", **_along(drag, metres))


def carry(piece: Piece, metres: float) -> None:
    if drag := last_shown(piece.token.drags) or heading(piece):
        piece.order("carry", origin=drag.origin, path=drag.path, to=metres)


def lower(piece: Piece, metres: float) -> None:
    """Take the token down, or back up."""
    piece.token.lowered = add(piece.token.lowered, metres)
    if metres and piece.token.profile.relayed:
        piece.draft.order_relay("lower", token=piece.key, metres=metres)


def last_shown(drags: tuple[Drag, ...]) -> Drag | None:
    """The last of these drags that moved the token."""
    return next((drag for drag in reversed(drags) if drag.shown), None)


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


def arrive(draft: Draft, request: Arrive) -> None:
    token = draft.piece(request.token).token
    token.orders = tuple(order for order in token.orders if order["id"] != request.order)


def _along(drag: Drag, metres: float) -> Json:
    whole = metres > 0 and within(drag.length, metres)
    return {"origin": drag.origin, "path": drag.path, "to": metres, "whole": whole}
