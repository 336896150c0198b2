"""What the requests of a pursuit share: reading it, editing it, and logging and remembering a ruling."""

from typing import Any

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Request, TokenOverride
from foulee_bridge.table.commands.clocks import enrol, enrol_if_obvious
from foulee_bridge.table.commands.pursuit.requests import (
    ChaseOverride,
)
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Pursuit
from foulee_bridge.table.state.reverts import chase_difference, difference


def chase_of(draft: Draft, key: str) -> Chase:
    return Chase(key, draft.clock(key), draft.tokens(), draft.settings, draft.world.grounds)


def edit(draft: Draft, key: str, **fields: object) -> None:
    clock = draft.clock(key)
    draft.put_clock(key, clock.but(pursuit=(clock.pursuit or Pursuit()).but(**fields)))


def log_override(draft: Draft, request: ChaseOverride, **more: object) -> None:
    draft.log("override", {**logged(request), **more}, round=draft.clock(request.clock).round)


def logged(request: Request) -> dict[str, Any]:
    return request.model_dump(mode="json", exclude={*Request.model_fields, "type", "token", "rev"})


def remember_ruling(draft: Draft) -> None:
    """A ruling that also brought a token into the chase cannot be undone whole."""
    if any(piece.changed_clock for piece in draft.touched()):
        return
    for key, clock in draft.clocks.items():
        if revert := chase_difference(draft.seq, key, draft.world.clocks[key], clock, draft.tokens()):
            draft.remember(revert)
    for piece in draft.touched():
        if change := difference(draft.seq, piece.key, draft.world.tokens[piece.key], piece.token):
            draft.remember(change.but(harm=draft.harms.get(piece.key)))


def overruled(draft: Draft, request: TokenOverride) -> tuple[Piece, Chase]:
    """The token that an override names, and its chase."""
    piece = draft.piece(request.token)
    token = piece.token
    if request.rev not in (None, token.rev):
        raise Refusal("stale", "That token was overruled, or its round changed, since you looked.")
    enrol_if_obvious(piece)
    if token.clock is None:
        raise Refusal("not_applicable", "That token is in no chase.", why="in_no_chase")
    token.rev = draft.seq
    return piece, chase_of(draft, token.clock)


def on_the_clock(draft: Draft, key: str, tokens: tuple[str, ...]) -> str:
    """Check that tokens are on a clock, and give their names. With no roster, naming one enrols it."""
    pieces = [draft.piece(token) for token in dict.fromkeys(tokens)]
    for piece in pieces:
        if piece.token.clock is None and not draft.clock(key).listed:
            enrol(piece, key)
        if piece.token.clock != key:
            name = piece.token.profile.label
            raise Refusal("not_applicable", f"{name} is not in that chase.", why="not_in_chase", name=name)
    return ", ".join(piece.token.profile.label for piece in pieces)


def need_no_map(chase: Chase) -> None:
    if not chase.pursuit.mapless:
        raise Refusal("not_applicable", "That is only for a chase with no map.", why="has_map")
