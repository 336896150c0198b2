"""A history that lacks play which the map has had takes up from the map, and plays none of it again."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import prompts
from foulee_bridge.table.commands.flow import drop_held
from foulee_bridge.table.commands.pursuit.setup import edit
from foulee_bridge.table.commands.requests import Behind
from foulee_bridge.table.state.draft import Draft, Piece


def take_up(draft: Draft, request: Behind) -> None:
    """Whoever has had their turn on the map does not run by themselves in the history's last round.

    Where Foundry is in a later round, that is everyone. Each token's place comes with its next `seen`.
    """
    clock = draft.clock(request.clock)
    is_over = request.round > clock.round
    done = [
        piece
        for piece in draft.pieces_on(request.clock)
        # A place that was worked out, and never seen, is no sign of play.
        if is_over or (piece.key in request.tokens and piece.token.seen_time)
    ]
    if not done:
        raise Refusal("stale", "The history never saw where those tokens stood.")
    for piece in done:
        if piece.key in request.tokens:
            piece.token.ledger = piece.referee.unrecorded()
            _forget_throw(piece)
        drop_held(piece, "moved")
    if clock.pursuit:
        set_off = dict.fromkeys((*clock.pursuit.set_off, *(piece.key for piece in done)))
        edit(draft, request.clock, set_off=tuple(set_off), since=max(clock.round, request.round))
    facts = {"name": clock.name, "chase": clock.chase, "reached": request.round}
    draft.log("behind", facts, round=clock.round)


def _forget_throw(piece: Piece) -> None:
    """A miss that was waiting for a point may have become a pass since. The points paid so far stay spent."""
    prompt, payments = piece.token.prompt, piece.draft.relay.payments
    if prompt and prompt.legs:
        prompts.revise(piece, prompt, thrown=None)
        if paid := payments.get(prompt.id):
            payments.put(prompt.id, paid.but(round=None))
