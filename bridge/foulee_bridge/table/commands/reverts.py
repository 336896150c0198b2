"""Undoing an override or a change of settings, for as long as nothing has been built on it."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import prompts
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.orders import lower, place, put, set_effects, whereabouts
from foulee_bridge.table.commands.requests import Revert
from foulee_bridge.table.commands.rules import apply_settings
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Pursuit
from foulee_bridge.table.state.reverts import steps_back
from foulee_bridge.table.state.world import (
    ChaseRevert,
    Drag,
    Ruling,
    SettingsRevert,
    TokenRevert,
    token_reverts,
)
from foulee_rules import add


def revert(draft: Draft, request: Revert) -> None:
    if all(each.seq != request.entry for each in draft.reverts):
        message = "That override has been undone already, or is too old to undo."
        raise Refusal("stale", message, why="cannot_revert")
    steps = steps_back(draft.world, request.entry)
    if not steps:
        message = "What that override changed has moved on since, so it cannot be undone."
        raise Refusal("stale", message, why="moved_on")
    _take_steps(draft, request.entry, steps)


def revert_order(draft: Draft, order: str) -> bool:
    """Undo the ruling that gave this order. Gives whether there is one that can still be undone."""
    rulings = (each for each in draft.reverts if isinstance(each, TokenRevert) and order in each.orders)
    if (ruling := next(rulings, None)) and (steps := steps_back(draft.world, ruling.seq)):
        # If that order took the token down, Foundry has brought it up again.
        if "lowered" in ruling.before:
            draft.piece(ruling.token).token.lowered = ruling.before["lowered"]
        _take_steps(draft, ruling.seq, steps)
        return True
    return False


def _take_steps(draft: Draft, entry: int, steps: list[Ruling]) -> None:
    draft.reverts = tuple(each for each in draft.reverts if all(each is not step for step in steps))
    ruling = steps[-1]
    also = sorted({step.seq for step in steps} - {entry})
    data = {"action": "revert", "entry": entry, **({"also": also} if also else {})}
    draft.log("override", data, draft.piece(ruling.token) if isinstance(ruling, TokenRevert) else None)
    if isinstance(ruling, SettingsRevert):
        apply_settings(draft, ruling.before, spared={each.token for each in ruling.tokens})
    elif isinstance(ruling, ChaseRevert):
        clock = draft.clock(ruling.clock)
        pursuit = (clock.pursuit or Pursuit()).but(**ruling.before)
        draft.put_clock(ruling.clock, clock.but(pursuit=None if pursuit == Pursuit() else pursuit))
    for change in token_reverts(steps):
        _restore(draft.piece(change.token), change)
    for piece in draft.touched():
        rejudge(piece)


def _restore(piece: Piece, change: TokenRevert) -> None:
    token = piece.token
    drags, carried = token.drags, (token.gone, token.aside.onward)
    set_effects(piece, change.before.get("effects", token.effects))
    lower(piece, add(change.before.get("lowered", token.lowered), -token.lowered))
    for name, value in change.before.items():
        if name == "prompt":
            prompts.restore(piece, value)
        else:
            setattr(token, name, value)
    token.drags = _with_paths(token.drags, drags)
    if change.answers:
        token.notices = tuple(n.but(reopened=True) if n.id == change.answers else n for n in token.notices)
    token.rev = piece.draft.seq
    if "past" in change.before:
        # A change of game moves a token only by settling its dice.
        if token.prompt and token.prompt.thrown and token.prompt.legs:
            place(piece, token.drags[-1], token.drags[-1].shown)
        return
    if (token.gone, token.aside.onward) != carried and (spot := whereabouts(piece)):
        # It was carried on from there.
        put(piece, spot)
    _put_back(piece, drags)


def _with_paths(restored: tuple[Drag, ...], undone: tuple[Drag, ...]) -> tuple[Drag, ...]:
    """A ruling does not keep the paths of the drags that it left in place."""
    left = {drag.id: drag for drag in undone}
    return tuple(
        drag.but(path=now.path, wake=now.wake if now.shown == drag.shown else drag.wake)
        if (now := left.get(drag.id))
        else drag
        for drag in restored
    )


def _put_back(piece: Piece, undone: tuple[Drag, ...]) -> None:
    """Move the token from where the `undone` drags left it to where the restored ones do."""
    was, now = ([drag for drag in drags if drag.moved] for drags in (undone, piece.token.drags))
    was_at, now_at = ([(drag.id, drag.shown, drag.entered) for drag in drags] for drags in (was, now))
    if was_at == now_at:
        return
    if was_at[: len(now_at)] == now_at:
        place(piece, was[len(now)], 0)
    elif spot := whereabouts(piece):
        put(piece, spot)
