"""Every change of a token's goal. A token that no relay has seen on a map has none, and these do nothing."""

from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games.referee import Leg
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Line, Place
from foulee_bridge.table.state.paths import Goal, Measured, Path, Spot, Stage, chain, path_of, stage
from foulee_bridge.table.state.segments import timed_referee
from foulee_bridge.table.state.world import Drag
from foulee_rules import add, within

_PATHS_KEPT = 40
#: A round's own paths are kept beyond that, up to this many.
_MOST_PATHS = 120


def send(piece: Piece, spot: Spot, **how: object) -> None:
    """Make this spot the goal. This is also the one way back: for an override, an undo, or a rewind."""
    token, seq = piece.token, piece.draft.seq
    if token.goal is None or token.goal.spot != spot or token.goal.astray:
        token.goal = Goal(spot=spot, rev=seq, since=seq).but(**how)


def renew(piece: Piece, **fields: object) -> None:
    """Keep the goal's spot, and have its tab start over from where the token is."""
    assert piece.token.goal is not None
    piece.token.goal = piece.token.goal.but(rev=piece.draft.seq, **fields)


def open_path(
    piece: Piece, key: str, line: Line | None = None, legs: tuple[Leg, ...] = (), **when: object
) -> Path:
    """Begin a path at the goal, by default in the token's own round."""
    token = piece.token
    assert token.goal is not None
    packed = Measured.unchecked(line=line, legs=legs).packed() if line else ""
    fields = {"id": key, "start": token.goal.spot, "clock": token.clock, "round": token.round, **when}
    paths = (*token.paths, Path.unchecked(**fields, packed=packed))[-_MOST_PATHS:]
    while len(paths) > _PATHS_KEPT and (paths[0].round != token.round or token.round is None):
        paths = paths[1:]
    token.paths = paths
    return paths[-1]


def edit_path(piece: Piece, path: Path, **fields: object) -> None:
    piece.token.paths = tuple(each.but(**fields) if each is path else each for each in piece.token.paths)


def put(piece: Piece, place: Place, key: str | None = None, **how: object) -> Spot:
    """Send the token to a place by no path of its own."""
    spot = Spot(at=place, path=open_path(piece, key or piece.draft.new_id()).id, along=1)
    send(piece, spot, **how)
    return spot


def end_of(path: Path, drag: Drag) -> Spot:
    """Where the metres that a drag has booked take its token."""
    line = path.line
    assert line is not None
    if drag.entered:
        return path.spot(line.just_beyond(drag.shown))
    return path.spot(line.end if drag.shown and within(drag.length, drag.shown) else line.within(drag.shown))


def show(piece: Piece, *, enters: bool = False, next_mode: Mode | None = None) -> None:
    """Send the token to where its last drag now ends, or with `enters` just into the leg that begins there.

    `next_mode` is that of the drag's next leg, if it stops just before one.
    """
    token = piece.token
    *earlier, old = token.drags
    # A token whose drag begins with that leg is in it already.
    enters = enters and old.span > 0
    if old.span == old.shown and not enters:
        return
    path = path_of(token.paths, old.id)
    drag = old.but(shown=old.span, short=0, entered=enters and path is not None)
    if path and path.line:
        end = end_of(path, drag)
        if next_mode and drag.legs and next_mode != drag.legs[-1].mode and not enters:
            covered = path.line.metres_at(end.along) if end.path == path.id else 0
            drag = drag.but(short=max(0, add(drag.shown, -covered)))
        # A token that has got beyond its new end is put back.
        walks = drag.shown >= old.shown or token.seen == path.start
        send(piece, end, walks=walks, mover=drag.mover, tab=drag.tab if walks else None)
    token.drags = (*earlier, drag)


def go_back_before(piece: Piece, drag: Drag) -> None:
    """Send the token to where a drag began. Of an old one, only the origin may still be known."""
    goal, paths = piece.token.goal, piece.token.paths
    if goal and (path := path_of(paths, drag.id)):
        # A drag that was called off may have begun at a place which an undo has since left.
        if any(each.start == path.start for each, _ in chain(paths, goal.spot)):
            send(piece, path.start)
    elif goal and drag.origin:
        send(piece, Spot(at=Place.parse(drag.origin)))


def walked(piece: Piece) -> list[tuple[Path, Spot]]:
    """The lines that lead to the token's goal, the last first, each with the spot where the token left it."""
    goal = piece.token.goal
    return [link for link in chain(piece.token.paths, goal.spot) if link[0].packed] if goal else []


def skid(piece: Piece, metres: float) -> str | None:
    """Send the token straight on. Gives the id of that path, or None where the token has no heading."""
    goal = piece.token.goal
    for path, end in walked(piece):
        if goal and (last := path.measured) and (line := last.line.onward(end.along, goal.spot.at, metres)):
            leg = Leg(mode=last.legs[-1].mode, metres=line.steps[-1].metres, span=line.steps[-1].metres)
            onward = open_path(piece, piece.draft.new_id(), line, (leg,))
            send(piece, onward.spot(line.within(metres)), walks=True)
            return onward.id
    return None


def lower(piece: Piece, metres: float) -> None:
    """Take the token down after a fall, no farther than the ground."""
    goal, footprint = piece.token.goal, piece.token.profile.footprint
    if goal and footprint:
        at = _over_the_edge(piece, goal.spot)
        elevation = max(min(0, at.elevation), round(at.elevation - metres / footprint.unit, 6))
        put(piece, at.but(elevation=elevation))


def _over_the_edge(piece: Piece, spot: Spot) -> Place:
    """A drag that was cut before a step off a ledge says which space the token falls into."""
    drag = piece.token.drags[-1] if piece.token.drags else None
    path = path_of(piece.token.paths, drag.id if drag else None)
    if not (drag and path and path.line and drag.shortfall and drag.shortfall[0] == "fall"):
        return spot.at
    ahead = path.line.steps[int(path.line.within(drag.shown)) :]
    if not ahead or end_of(path, drag) != spot:
        return spot.at
    *_, foot = (step for step in ahead if step.corner == ahead[0].corner)
    return spot.at.but(x=foot.x, y=foot.y)


def accept_straying(piece: Piece) -> None:
    """The GM left the token where a round that was rewound had taken it. That now counts as a reposition."""
    token = piece.token
    if token.left_at:
        token.seen = put(piece, token.left_at)
    elif token.goal and token.goal.elsewhere:
        token.goal = token.goal.but(elsewhere=())


def stray_to(piece: Piece, place: Place) -> None:
    """Send the token back to where going back had left it, by a move of the round that was rewound."""
    path = open_path(piece, piece.draft.new_id(), round=(piece.token.round or 0) + 1)
    send(piece, Spot(at=place, path=path.id, along=1))


def is_rewound(piece: Piece, path: Path) -> bool:
    """Whether a path is of a round that was discarded. A fight by segments discards none."""
    token = piece.token
    is_later = path.clock == token.clock and (path.round or 0) > (token.round or 0)
    return is_later and not timed_referee(piece.draft.settings, token)


def arrive(piece: Piece, spot: Spot) -> None:
    """The token was moved for a goal. One that a rewound round's move has taken there is astray."""
    token = piece.token
    assert token.goal is not None
    token.seen = spot
    if spot == token.goal.spot and (path := path_of(token.paths, spot.path)) and is_rewound(piece, path):
        renew(piece, spot=path.start, astray=True)


def _goes_nowhere(seen: Spot, due: Stage) -> bool:
    """With no grid, a walk may be shorter than a pixel. One of several steps may lead round to its start."""
    gone = seen.along if seen.path == due.spot.path else 0
    return due.spot.at == seen.at and (due.path is None or due.spot.along - gone < 1)


def note_arrivals(draft: Draft) -> None:
    """After any command: a token that is to go where it already stands has got there."""
    for piece in draft.touched():
        token = piece.token
        if token.seen is None or token.goal is None:
            continue
        goal = token.goal
        due = stage(token.paths, token.seen, goal.but(astray=False) if goal.astray else goal)
        if due and _goes_nowhere(token.seen, due):
            arrive(piece, due.spot)
            goal = token.goal
        if (goal.walks or goal.astray or goal.via) and token.seen == goal.spot:
            token.goal = goal.but(walks=False, astray=False, via=())
