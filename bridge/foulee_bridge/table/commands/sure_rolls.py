"""Rolls made without asking: `skip_sure_rolls` passes sure ones; `throw_likely_rolls` throws likely ones.

Nobody was asked how far they meant to go, so such a roll must not hold them to its step: a later drag in its
mode takes its place, and is judged as if it had not been made. In a fight by segments a drag is a move of its
own, so there this only holds of a roll whose move was undone.
"""

from collections.abc import Mapping
from typing import Any

from foulee_bridge.table.commands import collisions
from foulee_bridge.table.commands.flow import forget_rolls, settle
from foulee_bridge.table.commands.points import cost
from foulee_bridge.table.games.referee import UNTWEAKED, Leg
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Prompt, skipped_rolls

_LIKELY = 0.99


def make_way(piece: Piece, legs: tuple[Leg, ...]) -> None:
    if not piece.token.rolls:
        return
    modes = {None, *(leg.mode for leg in legs)}
    skipped = skipped_rolls(piece.referee, piece.token)
    if rolls := [prompt.id for prompt in skipped if prompt.facts.get("mode") in modes]:
        collisions.outlive(piece.token, rolls)
        forget_rolls(piece, rolls)


def skip(draft: Draft, result: Mapping[str, Any]) -> Mapping[str, Any]:
    """Gives the reply as it then stands. Odds that rest on declared points are left to their player."""
    for piece in draft.touched():
        while (
            (prompt := piece.token.prompt) and prompt.facts["chance"] == 1 and not cost(piece.referee, prompt)
        ):
            verdict = settle(piece, "pass", "sure")
            if (result.get("prompt") or {}).get("id") == prompt.id:
                result = verdict
    return result


def is_likely(piece: Piece, prompt: Prompt) -> bool:
    """Whether to throw it at once. A roll that its player has been shown is theirs to make."""
    draft = piece.draft
    if not (draft.settings.throw_likely_rolls and prompt.facts["dice"]) or draft.relay.cards.get(prompt.id):
        return False
    return prompt.facts["chance"] >= _LIKELY and prompt.tweaks == UNTWEAKED and not prompt.thrown


def note_likely(piece: Piece, prompt: str) -> None:
    """That likely roll has just been thrown. A miss stands as any other does."""
    piece.token.rolls = tuple(
        roll.but(forced="likely") if (roll.prompt.id, roll.outcome) == (prompt, "passed") else roll
        for roll in piece.token.rolls
    )
