"""The ledger gives way to the map: wherever a token really got to, `adopt` books just what led there."""

from typing import NamedTuple

from foulee_bridge.table.commands import goals, late, unchecked
from foulee_bridge.table.commands.flow import drop_held, rejudge, remove_drags
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.paths import Measured, Path, Spot, chain, stage
from foulee_bridge.table.state.spans import booked_to, first_of
from foulee_bridge.table.state.world import Answered, Drag, Token, tally_of
from foulee_rules import add


class Shift(NamedTuple):
    """How far `along` a path the token would be, and whether that `is_back` from where its goal has it."""

    path: Path
    along: float
    is_back: bool


def shifts(token: Token, spot: Spot) -> list[Shift]:
    """The paths on which the chain of a spot differs from that of the goal, oldest first."""
    assert token.goal is not None
    had, has = (
        {path.id: end.along for path, end in chain(token.paths, each)} for each in (token.goal.spot, spot)
    )
    ends = ((path, had.get(path.id, 0), has.get(path.id, 0)) for path in token.paths)
    return [Shift(path, new, new < old) for path, old, new in ends if new != old]


def adopt(piece: Piece, spot: Spot, cause: str = "undo") -> int:
    """Make a spot the goal, and fit the ledger to its chain. Gives how many paths' metres that changed.

    Metres that come back, and that no verdict stands for, are unchecked for that `cause`. The caller has let
    go of any held drag.
    """
    token, changed = piece.token, shifts(piece.token, spot)
    token.seen = spot
    goals.send(piece, spot)
    count = 0
    back, onward = [each for each in changed if each.is_back], [each for each in changed if not each.is_back]
    for path, along, is_back in (*reversed(back), *onward):
        if not is_back and goals.is_rewound(piece, path):
            # It is now a move of the present round.
            goals.edit_path(piece, path, round=token.round)
        if (measured := path.measured) and path.clock == token.clock:
            _fit(piece, path, measured, measured.line.metres_at(along), None if is_back else cause)
            count += 1
    if count:
        rejudge(piece)
    return count


def stop_walking(piece: Piece) -> None:
    """End the token's walk, if any, where it has got to."""
    token = piece.token
    due = stage(token.paths, token.seen, token.goal)
    if due and due.path and token.seen and adopt(piece, token.seen):
        log_correction(piece, due.path)


def call_off(piece: Piece, why: str) -> None:
    """Call off all that the token's drags have still to do. A roll that holds no leg stands."""
    drop_held(piece, why)
    stop_walking(piece)


def log_correction(piece: Piece, path: Path) -> None:
    seen, line = piece.token.seen, path.line
    piece.log("correct", granted=line.metres_at(seen.along) if line and seen and seen.path == path.id else 0)


def _fit(piece: Piece, path: Path, measured: Measured, metres: float, cause: str | None) -> None:
    """Book so many metres of a path. With no `cause`, they are fewer than before."""
    token = piece.token

    def refitted(old: Drag) -> Drag:
        new = booked_to(old, first_of(measured.legs if metres > old.span else old.legs, metres))
        unchecked.tell(piece, old.id, number, add(new.unjudged, -old.unjudged), cause or "undo")
        return new

    def in_drags(drags: tuple[Drag, ...]) -> tuple[Drag, ...]:
        fitted = (refitted(drag) if drag.id == path.id else drag for drag in drags)
        return tuple(drag for drag in fitted if metres or drag.id != path.id)

    def in_answers(answers: tuple[Answered, ...]) -> tuple[Answered, ...]:
        return tuple(each.but(carry=metres) if each.path == path.id else each for each in answers)

    number = late.round_of(piece, path.id)
    if number is None and cause and metres:
        # Its drag had been taken back. It returns to its own round, or else to the present one.
        number = path.round if any(past.round == path.round for past in token.past) else token.round
        unchecked.retract(piece, lambda part: part.drag == path.id)
        lost = Drag(id=path.id, length=measured.line.steps[-1].metres, origin=path.start.at.view(), cleared=0)
        if number == token.round:
            token.drags = (*token.drags, lost)
        elif number:
            late.book(piece, number, lost)
    if number is None:
        return
    if number != token.round:
        late.amend(piece, number, in_drags, in_answers)
    else:
        late.amend_skids(piece, in_answers)
        if not metres:
            remove_drags(piece, [path.id])
        token.drags = in_drags(token.drags)
        token.tally = tally_of(token.drags)
