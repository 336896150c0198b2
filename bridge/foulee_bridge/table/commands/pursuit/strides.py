"""A move that no hand drags: how far a runner goes, and the distance that a player picks with no map."""

from collections.abc import Callable

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.protocol.pursuit import Obstacle
from foulee_bridge.table.commands.drags import move
from foulee_bridge.table.commands.pursuit.requests import Stride
from foulee_bridge.table.commands.pursuit.setup import chase_of, need_no_map
from foulee_bridge.table.commands.requests import Move
from foulee_bridge.table.pursuit import distances
from foulee_bridge.table.state.draft import Draft, Piece


def stride(draft: Draft, request: Stride) -> Verdict:
    piece = draft.piece(request.token)
    if piece.token.clock is None:
        raise Refusal("not_applicable", "That token is in no chase.", why="in_no_chase")
    chase = chase_of(draft, piece.token.clock)
    need_no_map(chase)
    legs = distances.over_ground(
        piece.referee, chase.pursuit.ground, chase.positions[piece.key], request.metres
    )
    if not legs:
        raise Refusal("not_applicable", "That distance ends in the middle of a jump.", why="mid_gap")
    return go(piece, legs, round=request.round, mover=request.mover)


def go(piece: Piece, legs: distances.Route, **fields: object) -> Verdict:
    names = {"id": piece.draft.new_id(), "type": "move", "token": piece.key, "clock": piece.token.clock}
    return move(piece.draft, Move.model_validate({**names, "legs": legs, **fields}))


def choose(
    piece: Piece, route: distances.Route, landing: Callable[[float], float] = float
) -> tuple[float, Obstacle | None]:
    """The metres of a route that a runner declares, and what its sheet lacks if that is why it stops there.

    `landing` gives the farthest at which the runner can stop, within so many metres.
    """
    referee, sheet = piece.referee, piece.token.profile.sheet
    if any(getattr(sheet, name) is None for name in referee.catalogue["needs"]) and not distances.reach(
        referee
    ):
        return 0, "unable"
    legs = distances.passable(referee, route)
    metres = distances.best(referee, legs, landing)
    if len(legs) < len(route) and landing(distances.length(legs)) <= metres:
        return metres, "flight" if route[len(legs)].mode == "fly" else "unable"
    if metres:
        return metres, None
    # With no dice for the roll that its next step takes, the runner would wait there for ever.
    first = distances.first(legs, min(filter(None, map(landing, distances.ends(referee, legs))), default=0))
    lacks_dice = any(referee.spread(leg) is None for leg in referee.legs(first))
    return metres, "unable" if lacks_dice else None
