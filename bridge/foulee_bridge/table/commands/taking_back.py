"""A ruling that takes moves, rolls or rounds back takes their collisions and their damage with them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import product

from foulee_bridge.table.commands import collisions, harm
from foulee_bridge.table.commands.flow import forget_rolls, rejudge
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Answered, Notice


@contextmanager
def taking_back(piece: Piece) -> Iterator[None]:
    """Around such a ruling. A collision belongs to the move that ended in it, for both of its vehicles."""
    token, confirmed, taken = piece.token, collisions.confirmed(piece.token), piece.referee.harm_taken()
    rolls, answers = {roll.prompt.id for roll in token.rolls}, token.all_answered
    yield
    forgotten = rolls - {roll.prompt.id for roll in token.rolls}
    left = {each.id for each in collisions.confirmed(token) if collisions.is_reached(each, token)}
    undone = [each for each in confirmed if each.id not in left or each.roll in forgotten]
    token.answered = tuple(each for each in token.answered if each.notice not in undone)
    _undo(piece, undone, taken, answers)
    for each in undone:
        if struck := piece.draft.present(each.alert.data.get("with") or ""):
            _undo(struck, [each], struck.referee.harm_taken(), struck.token.all_answered)
            rejudge(struck)
            collisions.propose_anew(struck, piece.key)


def _undo(piece: Piece, undone: list[Notice], taken: Counter[str], answers: Iterable[Answered]) -> None:
    """Its players have read of each collision, and may have written the damage `taken` on a sheet."""
    forget_rolls(piece, [each.id for each in undone])
    gone = taken - piece.referee.harm_taken()
    alighted = _drop_shares(piece, gone, answers) if gone else []
    codes = ["collision" if each.alert.data.get("with") else "crash" for each in undone]
    if gone.keys() - {cause for each in undone for cause in (each.id, each.roll or each.id)}:
        codes.append("taken_back")
    for told, code in product((piece, *alighted), codes):
        harm.tell(told, Alert(code="undone", data={"harm": code}))


def _drop_shares(piece: Piece, causes: Collection[str], answers: Iterable[Answered]) -> list[Piece]:
    """Riders' shares go with their carrier's damage. Gives those that had one, and have got off since."""
    aboard = {each.key: each for each in harm.aboard(piece)}
    sharers = dict.fromkeys(key for each in answers if each.notice.roll in causes for key in each.sharers)
    alighted = [rider for key in sharers if key not in aboard and (rider := piece.draft.present(key))]
    for rider in (*aboard.values(), *alighted):
        rider.token.notices = tuple(
            each for each in rider.token.notices if each.alert.code != harm.SHARE or each.roll not in causes
        )
    return alighted
