"""Undoing an override, a change of settings or a chase's end, for as long as nothing is built on it."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import cards, goals, harm, prompts
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.requests import Revert
from foulee_bridge.table.commands.rules import apply_settings
from foulee_bridge.table.commands.segments import follow_settings
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Pursuit
from foulee_bridge.table.state.reverts import steps_back
from foulee_bridge.table.state.world import (
    AnyRevert,
    ChaseRevert,
    EndRevert,
    SettingsRevert,
    TokenRevert,
    token_reverts,
)


def revert(draft: Draft, request: Revert) -> None:
    if all(each.seq != request.entry for each in draft.reverts):
        message = "That override has been undone already, or is too old to undo."
        raise Refusal("stale", message, why="cannot_revert")
    steps = steps_back(draft.world, request.entry)
    if not steps:
        message = "What that override changed has moved on since, so it cannot be undone."
        raise Refusal("stale", message, why="moved_on")
    _take_steps(draft, request.entry, steps)


def revert_move(piece: Piece, seq: int) -> bool:
    """Undo the ruling that moved a token in that event. Gives whether there is one that can be undone."""
    draft = piece.draft
    reverts = (each for each in draft.reverts if isinstance(each, TokenRevert) and each.seq == seq)
    steps = steps_back(draft.world, seq) if any(each.token == piece.key for each in reverts) else []
    if steps:
        _take_steps(draft, seq, steps)
    return bool(steps)


def _take_steps(draft: Draft, entry: int, steps: list[AnyRevert]) -> None:
    draft.reverts = tuple(each for each in draft.reverts if all(each is not step for step in steps))
    first = steps[-1]
    also = sorted({step.seq for step in steps} - {entry})
    data = {"action": "revert", "entry": entry, **({"also": also} if also else {})}
    if undone := next((step.entry for step in steps if step.seq == entry and step.entry), None):
        data["undone"] = undone
    draft.log("override", data, draft.piece(first.token) if isinstance(first, TokenRevert) else None)
    if isinstance(first, SettingsRevert):
        apply_settings(draft, first.before, spared={each.token for each in first.tokens})
    elif isinstance(first, ChaseRevert):
        clock = draft.clock(first.clock)
        pursuit = (clock.pursuit or Pursuit()).but(**first.before)
        draft.put_clock(first.clock, clock.but(pursuit=None if pursuit == Pursuit() else pursuit))
    elif isinstance(first, EndRevert):
        draft.put_clock(first.clock, first.ended)
        if first.story:
            cards.order_message(draft, first.story)
    changes = token_reverts(steps)
    for change in changes:
        _restore(draft.piece(change.token), change)
    # The oldest comes last: a crash is undone with its damage.
    for key, code in {change.token: change.harm for change in changes if change.harm}.items():
        harm.tell(draft.piece(key), Alert(code="undone", data={"harm": code}))
    if isinstance(first, SettingsRevert):
        follow_settings(draft)
    for piece in draft.touched():
        rejudge(piece)


def _restore(piece: Piece, change: TokenRevert) -> None:
    token = piece.token
    # An end or a change of game takes the token's `past`, and leaves its statuses on in Foundry.
    if "past" not in change.before:
        piece.set_effects(change.before.get("effects", token.effects))
    for name, value in change.before.items():
        if name == "prompt":
            prompts.restore(piece, value)
        else:
            setattr(token, name, value)
    if change.answers:
        token.notices = tuple(n.but(reopened=True) if n.id == change.answers else n for n in token.notices)
    token.chase = token.clock is not None and piece.draft.clock(token.clock).chase
    token.rev = piece.draft.seq
    if change.spot:
        goals.send(piece, change.spot)
    if change.stood:
        goals.stray_to(piece, change.stood)
    if change.elsewhere and token.goal:
        token.goal = token.goal.but(elsewhere=change.elsewhere)
