"""Where each total would take a held token, which its card says ahead of time as bands do for a drag."""

from collections.abc import Iterable
from itertools import groupby, islice
from operator import itemgetter

from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.relay import Offers, Reached
from foulee_bridge.table.commands import points
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Prompt, is_blind
from foulee_rules import within

_MOST_TOTALS = 50


def foresee(piece: Piece, prompt: Prompt, offers: Offers) -> Json | None:
    """The card's `Goes`. Only for a token that is still at its origin, where no point can be refused."""
    if not prompt.legs or piece.token.drags[-1].legs or is_blind(piece.token, prompt):
        return None
    referee, leg, thrown = piece.referee, prompt.legs[0], prompt.thrown
    grants: Iterable[tuple[int, float]]
    if thrown:
        grants = [(thrown.total, referee.settle(prompt.id, leg, prompt.tweaks, thrown.total).metres)]
    elif points.cost(prompt):
        return None
    else:
        # A miss waits for its player to turn down a point that is on offer.
        grants = islice(referee.grants(leg, prompt.tweaks), 1 if offers["player"]["boost"] else _MOST_TOTALS)
    ends = [_end(piece, prompt, min(alike)[0], metres) for metres, alike in groupby(grants, itemgetter(1))]
    return (
        {"ends": ends, "unless": referee.odd_faces(prompt.facts)} if any(end["to"] for end in ends) else None
    )


def _end(piece: Piece, prompt: Prompt, total: int, metres: float) -> Reached:
    """It is 0 where the token stays, and also where later legs have yet to be judged."""
    leg, *later = prompt.legs
    is_whole_leg = metres == leg.metres
    to = (0 if later else leg.span) if is_whole_leg else metres and leg.up_to(metres).span
    return {"least": total, "to": to, "whole": to > 0 and within(piece.token.drags[-1].length, to)}
