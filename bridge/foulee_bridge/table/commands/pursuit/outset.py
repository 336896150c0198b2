"""How a chase sets out: everyone's speed, and with no map its course or the ground ahead."""

from itertools import accumulate

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.pursuit.requests import SetCourse, SetGround, SetStart
from foulee_bridge.table.commands.pursuit.setup import chase_of, log_override, need_no_map, on_the_clock
from foulee_bridge.table.commands.pursuit.venues import change_venue
from foulee_bridge.table.games.registry import GAMES
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.courses import rows_of
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Stretch
from foulee_rules import add, within

_MOST_STRETCHES = 100


def set_start(draft: Draft, request: SetStart) -> None:
    if not GAMES[draft.settings.ruleset].paced:
        raise Refusal("not_applicable", "The game in play has no pace.", why="other_game")
    if not draft.clock(request.clock).listed and len(draft.clocks) == 1:
        # A script that runs one clock and gives no roster means all its tokens.
        on_the_clock(draft, request.clock, tuple(draft.world.tokens))
    for piece in draft.pieces_on(request.clock):
        if not piece.token.ride:
            piece.token.ledger, piece.token.rev = piece.referee.at_speed(request.moves), draft.seq
            rejudge(piece)
    log_override(draft, request)


def set_course(draft: Draft, request: SetCourse) -> None:
    """With no stretches, there is open ground and no finish. A chase on no map becomes `mapless`.

    A head start counts along the course. In mid-chase, the course begins where the leader is.
    """
    chase, rows = chase_of(draft, request.clock), rows_of(request.stretches)
    if chase.trails:
        need_no_map(chase)
    has_begun = any(chase.covered(key) for key in chase.tokens if not chase.is_hidden(key))
    first = chase.front if has_begun or chase.pursuit.left_a_map else 0.0
    *starts, finish = accumulate((row.metres for row in rows), add, initial=first)
    ground = [
        Stretch(start=start, mode=row.mode, terrain=row.terrain, name=row.name)
        for start, row in zip(starts, rows, strict=True)
    ]
    laid = (*_ground_before(chase, first), *ground, Stretch(start=finish)) if rows else ()
    change_venue(draft, chase, mapless=True, ground=laid, finish=finish if rows else None)
    logged = {
        "action": request.action,
        "clock": chase.key,
        "metres": add(finish, -first),
        "to": "laid" if rows else "none",
    }
    draft.log("override", logged, round=chase.clock.round)


def _ground_before(chase: Chase, position: float) -> list[Stretch]:
    return [each for each in chase.pursuit.ground if not within(position, each.start)][-_MOST_STRETCHES:]


def set_ground(draft: Draft, request: SetGround) -> None:
    """The new ground begins where the leader is, and the others meet it when they get there.

    What follows it is the rest of the course, if there is one, and else easy ground.
    """
    chase = chase_of(draft, request.clock)
    need_no_map(chase)
    lead = chase.front
    ground = [*_ground_before(chase, lead), Stretch(start=lead, mode=request.mode, terrain=request.terrain)]
    if request.metres:
        end, course = add(lead, request.metres), chase.pursuit.ground if chase.pursuit.finish else ()
        begun = [Stretch(start=0), *(each for each in course if within(each.start, end))]
        ground += [begun[-1].but(start=end), *course[len(begun) - 1 :]]
    change_venue(draft, chase, ground=tuple(ground))
    log_override(draft, request, to="mode" if request.mode else "usual")
