"""A ruling that takes moves, rolls or rounds back takes their collisions and their damage with them."""

from collections.abc import Iterator
from contextlib import contextmanager

from foulee_bridge.table.commands import collisions, harm
from foulee_bridge.table.commands.flow import forget_rolls, rejudge
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Piece


@contextmanager
def taking_back(piece: Piece) -> Iterator[None]:
    """Around such a ruling. A collision belongs to the move that ended in it, for both of its vehicles."""
    token, confirmed = piece.token, collisions.confirmed(piece.token)
    rolls = {roll.prompt.id for roll in token.rolls}
    with _telling(piece):
        yield
        forgotten = rolls - {roll.prompt.id for roll in token.rolls}
        left = {each.id for each in collisions.confirmed(token) if collisions.is_reached(each, token)}
        undone = [each for each in confirmed if each.id not in left or each.roll in forgotten]
        token.answered = tuple(each for each in token.answered if each.notice not in undone)
        forget_rolls(piece, [each.id for each in undone])
    for each in undone:
        if struck := piece.draft.present(each.alert.data["with"] or ""):
            with _telling(struck):
                forget_rolls(struck, [each.id])
            rejudge(struck)


@contextmanager
def _telling(piece: Piece) -> Iterator[None]:
    """Its players may have written their damage on a sheet, and its riders' shares go with that damage."""
    before = piece.referee.harm_taken()
    yield
    after = piece.referee.harm_taken()
    if before - after:
        for rider in harm.aboard(piece):
            rider.token.notices = tuple(
                each
                for each in rider.token.notices
                if each.alert.code != harm.SHARE or after[each.roll] >= before[each.roll]
            )
        harm.tell(piece, Alert(code="undone", data={"harm": "taken_back"}))
