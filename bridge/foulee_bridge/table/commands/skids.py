"""Skids: metres that a token goes straight on by the GM's answer to a notice, as after slowing too hard."""

from collections.abc import Collection

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import collisions, goals, walls
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.paths import path_of
from foulee_bridge.table.state.world import Answered, Notice
from foulee_rules import add


def note_answer(
    piece: Piece,
    notice: Notice,
    metres: float,
    path: str | None = None,
    *,
    crashed: bool = False,
    sharers: tuple[str, ...] = (),
) -> None:
    """Remember an answer that going back would take out of the ledger, and count the metres skidded."""
    token = piece.token
    token.answered = (
        *token.answered,
        Answered(notice=notice, carry=metres, path=path, crashed=crashed, sharers=sharers),
    )
    token.gone = add(token.gone, metres)


def set_off(piece: Piece, metres: float) -> str | None:
    """Gives the id of the token's path. On a map, metres that cannot be travelled are not booked."""
    token = piece.token
    pursuit = piece.draft.clock(token.clock).pursuit if token.clock else None
    if pursuit and pursuit.mapless:
        return None
    path = goals.skid(piece, metres)
    if path is None and token.profile.relayed:
        name = token.profile.label
        message = f"{name} has not moved on this map yet, so it has no heading to go on in."
        raise Refusal("not_applicable", message, why="no_heading", name=name)
    return path


def stop_at_a_wall(piece: Piece, key: str | None, metres: float) -> float:
    """End the path on which a token was just set off where a wall does. Gives the metres that it goes."""
    token, path = piece.token, path_of(piece.token.paths, key)
    # A skid of less than a space leaves the goal on the path before.
    if not (token.goal and path and path.line and token.goal.spot.path == key):
        return metres
    along = walls.until_a_wall(piece, path.line, 0, token.goal.spot.along)
    if along == token.goal.spot.along:
        return metres
    goals.send(piece, path.spot(along), walks=True)
    if not collisions.meet_wall(piece, metres):
        data = {"metres": path.line.metres_at(along), "of": metres}
        piece.notify(Alert(code="hit_wall", data=data, expires=True))
    return path.line.metres_at(along)


def _forget_wall(piece: Piece) -> None:
    piece.token.notices = tuple(each for each in piece.token.notices if each.alert.code != "hit_wall")


def skid_anew(piece: Piece) -> None:
    """The drags after which the token skidded may be gone. That decision stands, from its new goal."""
    token, answers = piece.token, []
    for each in token.answered:
        if each.carry and each.path and all(path.id != each.path for path, _ in goals.walked(piece)):
            _forget_wall(piece)
            path = goals.skid(piece, each.carry)
            metres = stop_at_a_wall(piece, path, each.carry) if path else 0
            token.gone = add(token.gone, add(metres, -each.carry))
            each = each.but(path=path, carry=metres)
        answers.append(each)
    token.answered = tuple(answers)


def forget_skids(piece: Piece, rolls: Collection[str]) -> None:
    """These rolls are forgotten, and so are the metres that the token skidded because of them."""
    token = piece.token
    for void in [each for each in reversed(token.answered) if each.carry and each.notice.roll in rolls]:
        _forget_wall(piece)
        token.gone = add(token.gone, -void.carry)
        token.answered = tuple(each for each in token.answered if each is not void)
        for last, _ in goals.walked(piece)[:1]:
            if last.id == void.path:
                goals.send(piece, last.start)
