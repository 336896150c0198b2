"""Applies what a game's referee has decided for a token."""

from collections.abc import Sequence
from typing import Any

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands import goals, harm
from foulee_bridge.table.commands.flow import change_footing
from foulee_bridge.table.games.referee import Change
from foulee_bridge.table.state.draft import Piece


def apply_change(piece: Piece, change: Change[Any], roll: str = "", throws: Sequence[Json] = ()) -> None:
    """`roll` is the one that the change follows from, if any, and `throws` are those of its damage."""
    token = piece.token
    token.ledger = change.ledger
    if change.house is not None:
        change_footing(piece, "ruling", house=change.house)
    if change.effect is not None:
        piece.set_effects({change.effect: roll, **token.effects})
    if change.lower:
        goals.lower(piece, change.lower)
    if change.outdates:
        token.notices = tuple(each for each in token.notices if each.alert.code not in change.outdates)
    for alert in change.alerts:
        piece.notify(alert, roll)
    if change.harm:
        # A wreck can no longer make the roll that was waiting.
        change_footing(piece, "ruling")
        harm.tell(piece, change.harm, change.share, throws, roll)
