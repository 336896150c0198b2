"""A ruling that takes moves, rolls or rounds back takes their collisions and their damage with them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from foulee_bridge.table.commands import collisions, harm
from foulee_bridge.table.commands.flow import forget_rolls, rejudge
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Notice


@contextmanager
def taking_back(piece: Piece) -> Iterator[None]:
    """Around such a ruling. A collision belongs to the move that ended in it, for both of its vehicles."""
    token, confirmed, taken = piece.token, collisions.confirmed(piece.token), piece.referee.harm_taken()
    rolls = {roll.prompt.id for roll in token.rolls}
    yield
    forgotten = rolls - {roll.prompt.id for roll in token.rolls}
    left = {each.id for each in collisions.confirmed(token) if collisions.is_reached(each, token)}
    undone = [each for each in confirmed if each.id not in left or each.roll in forgotten]
    token.answered = tuple(each for each in token.answered if each.notice not in undone)
    _undo(piece, undone, taken)
    for each in undone:
        if struck := piece.draft.present(each.alert.data.get("with") or ""):
            _undo(struck, [each], struck.referee.harm_taken())
            rejudge(struck)


def _undo(piece: Piece, undone: list[Notice], taken: Counter[str]) -> None:
    """Its players have read of each collision, and may have written the damage `taken` on a sheet."""
    forget_rolls(piece, [each.id for each in undone])
    gone = taken - piece.referee.harm_taken()
    for rider in harm.aboard(piece) if gone else ():
        rider.token.notices = tuple(
            each for each in rider.token.notices if each.alert.code != harm.SHARE or each.roll not in gone
        )
    codes = ["collision" if each.alert.data.get("with") else "crash" for each in undone]
    if gone.keys() - {cause for each in undone for cause in (each.id, each.roll or each.id)}:
        codes.append("taken_back")
    for code in codes:
        harm.tell(piece, Alert(code="undone", data={"harm": code}))
