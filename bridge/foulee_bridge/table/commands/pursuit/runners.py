"""Tokens that run by themselves: setting them off, and taking their run back."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.pursuit import Obstacle
from foulee_bridge.table.commands.drags import undo_moves
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.pursuit import scenes
from foulee_bridge.table.commands.pursuit.requests import UndoRun
from foulee_bridge.table.commands.pursuit.runs import Pack, make_room
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit, log_override
from foulee_bridge.table.commands.pursuit.strides import choose, go
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.pursuit import aims, distances
from foulee_bridge.table.pursuit.chase import RUN, Chase, is_run
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_rules import add


def set_off(draft: Draft, key: str) -> None:
    """Start the runners that have not moved this round: each group once the last has rolled."""
    while not (chase := chase_of(draft, key)).is_waiting and (due := _due(chase)):
        sprung = [each for each in due if each in chase.trails and aims.springs(chase, each)]
        targets = chase.pursuit.targets | {each: chase.target(each).but(spot=None) for each in sprung}
        edit(draft, key, set_off=(*chase.pursuit.set_off, *due), targets=targets)
        group, packs = RUN + draft.new_id(), dict[str, Pack]()
        for each in due:
            obstacle: Obstacle | None = "no_map"
            if chase.is_unplaced(each, chase.after.get(each, each)):
                obstacle = "late"
            elif not chase.is_on_a_map(each, chase.after.get(each, each)):
                obstacle = _run_with_no_map(draft.piece(each), chase, group)
            elif (scene := chase.trails[each].here.scene) in chase.grounds:
                packs[scene] = packs.get(scene) or Pack(draft, chase, scene, due)
                obstacle = packs[scene].run(each, group)
            tell(draft.piece(each), obstacle)
        make_room(draft, due)


def _due(chase: Chase) -> list[str]:
    """The next group: the quarry, the pursuers, and last the hidden ones that need others to open a door.

    The nearest come first, so that they have the first choice of spaces, and the hidden after all others.
    """
    due = [
        key
        for key, token in chase.tokens.items()
        if chase.runs(key) and key not in chase.pursuit.set_off and not token.drags
    ]

    def nearness(key: str) -> float:
        if chase.is_on_a_map(key, chase.after[key]):
            return aims.route(chase, key).metres
        return chase.gaps[key].metres if key in chase.gaps else 0

    if quarry := [key for key in due if key in chase.quarry]:
        return quarry
    first = [key for key in due if not aims.shunned_route(chase, key)]
    return sorted(first or due, key=lambda key: (chase.is_hidden(key), nearness(key)))


def _run_with_no_map(piece: Piece, chase: Chase, group: str) -> Obstacle | None:
    """A runner goes no farther than its quarry, so one that is ahead waits."""
    most, position = distances.reach(piece.referee), chase.positions[piece.key]
    if piece.key in chase.after:
        most = min(most, add(chase.heads_for(piece.key), -position))
    route = distances.over_ground(piece.referee, chase.pursuit.ground, position, most)
    metres, obstacle = choose(piece, route)
    if metres:
        go(piece, distances.first(route, metres), group=group)
    return obstacle


def tell(piece: Piece, obstacle: Obstacle | None) -> None:
    """The GM is told once of what holds a runner up, and the notice goes when the obstacle does."""
    draft, token = piece.draft, piece.token
    assert token.clock is not None
    pursuit = draft.clock(token.clock).pursuit
    if pursuit is None or pursuit.halted.get(piece.key) == obstacle:
        return
    others = {key: each for key, each in pursuit.halted.items() if key != piece.key}
    edit(draft, token.clock, halted=others | ({piece.key: obstacle} if obstacle else {}))
    token.notices = tuple(notice for notice in token.notices if notice.alert.code != "cannot_follow")
    if obstacle:
        piece.notify(Alert(code="cannot_follow", data={"obstacle": obstacle}))
        piece.log("cannot_follow", obstacle=obstacle)


def recall(draft: Draft, key: str, token: str) -> None:
    """Once the GM has taken back all that a token did this round, a runner is to be set off again."""
    piece, chase = draft.piece(token), chase_of(draft, key)
    if piece.token.clock == key and not piece.token.drags:
        edit(draft, key, set_off=tuple(each for each in chase.pursuit.set_off if each != token))
        scenes.take_back(piece, chase)


def undo_run(draft: Draft, request: UndoRun) -> None:
    """Every runner goes back to where it began the round, and its rolls are forgotten."""
    chase = chase_of(draft, request.clock)
    ran = [key for key, token in chase.tokens.items() if any(map(is_run, token.drags))]
    if not ran:
        raise Refusal("nothing_to_undo", "Nobody has run by itself this round.", why="nobody_ran")
    log_override(draft, request)
    edit(draft, chase.key, set_off=(), turning=None)
    for piece in map(draft.piece, ran):
        undo_moves(piece)
        scenes.take_back(piece, chase)
        rejudge(piece)
        piece.token.rev = draft.seq
