"""Undoing an override or a change of settings, for as long as nothing has been built on it."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import prompts
from foulee_bridge.table.commands.flow import can_keep_prompt, rejudge
from foulee_bridge.table.commands.orders import heading, last_shown, lower, place, set_effects
from foulee_bridge.table.commands.requests import Revert
from foulee_bridge.table.commands.setup import apply_settings
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Drag, Prompt, SettingsRevert, Token, TokenRevert
from foulee_rules import add

# These fields depend on each other, so they are compared and restored together.
_PLAY = ("clock", "round", "ledger", "tally", "drags", "prompt", "rolls", "effects", "gone", "lowered")
_MOVED_ON = "What that override changed has moved on since, so it cannot be undone."


def remember(piece: Piece, before: Token) -> None:
    old, new = vars(before), vars(piece.token)
    names = [name for name in ("house", "notices") if old[name] != new[name]]
    if any(old[name] != new[name] for name in _PLAY):
        names += _PLAY
    if names:
        piece.draft.remember(
            TokenRevert(
                seq=piece.draft.seq,
                token=piece.key,
                before={name: old[name] for name in names},
                after={name: new[name] for name in names},
            )
        )


def revert(draft: Draft, request: Revert) -> None:
    found = next((each for each in draft.reverts if each.seq == request.entry), None)
    if found is None:
        raise Refusal(
            "stale", "That override has been undone already, or is too old to undo.", why="cannot_revert"
        )
    draft.reverts = tuple(each for each in draft.reverts if each is not found)
    data = {"action": request.action, "entry": request.entry}
    if isinstance(found, SettingsRevert):
        if any(getattr(draft.settings, name) != value for name, value in found.after.items()):
            raise Refusal("stale", _MOVED_ON, why="moved_on")
        draft.log("override", data)
        apply_settings(draft, found.before)
    else:
        piece = draft.piece(found.token)
        draft.log("override", data, piece)
        _restore(piece, found)


def _restore(piece: Piece, found: TokenRevert) -> None:
    token = piece.token
    if any(_bare(getattr(token, name)) != _bare(value) for name, value in found.after.items()):
        raise Refusal("stale", _MOVED_ON, why="moved_on")
    drags, gone = token.drags, token.gone
    set_effects(piece, found.before.get("effects", token.effects))
    lower(piece, add(found.before.get("lowered", token.lowered), -token.lowered))
    for name, value in found.before.items():
        if name == "prompt":
            prompts.restore(piece, value)
        else:
            setattr(token, name, value)
    token.rev = piece.draft.seq
    if not can_keep_prompt(piece) and not token.house.exempt:
        raise Refusal("stale", _MOVED_ON, why="moved_on")
    if token.gone != gone and (last := last_shown(token.drags) or heading(piece)):
        # It was carried on from there.
        place(piece, last, last.shown)
    _put_back(piece, drags)
    rejudge(piece)


def _bare(value: object) -> object:
    """A prompt that was changed and changed back is the same prompt, whatever its revision."""
    return value.but(rev=0) if isinstance(value, Prompt) else value


def _put_back(piece: Piece, undone: tuple[Drag, ...]) -> None:
    """Move the token from where the `undone` drags left it to where the restored ones do."""
    was, now = ([drag for drag in drags if drag.shown] for drags in (undone, piece.token.drags))
    was_at, now_at = ([(drag.id, drag.shown) for drag in drags] for drags in (was, now))
    if was_at == now_at:
        return
    if was_at[: len(now_at)] == now_at:
        place(piece, was[len(now)], 0)
    else:
        place(piece, now[-1], now[-1].shown)
