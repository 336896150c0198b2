"""The fields of a token's view that concern the map."""

from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.goals import GoalView, LineView
from foulee_bridge.table.games.memo import by_identity
from foulee_bridge.table.state.paths import Goal, Path, Spot, chain, doors_up_to, path_of, stage
from foulee_bridge.table.state.spans import as_it_stands
from foulee_bridge.table.state.world import Token, tally_of


def map_view(token: Token) -> Json:
    goal = token.goal
    return {
        "seen": token.seen and token.seen.at.view(),
        "last_leg": token.last_leg,
        "goal": _goal_view(token.paths, token.seen, goal),
        "astray": bool(goal and (goal.astray or goal.elsewhere)),
        "held": _held_view(token),
        "wake": goal and _wake_view(token.paths, goal.spot),
    }


def _goal_view(paths: tuple[Path, ...], seen: Spot | None, goal: Goal | None) -> GoalView | None:
    due = stage(paths, seen, goal)
    if due is None or seen is None or goal is None:
        return None
    spot, line = due.spot, due.path and due.path.line
    along = seen.along if seen.path == spot.path else 0
    if line:
        waypoints = line.waypoints_between(along, spot.along)
    else:
        waypoints = [*goal.via] or [{**spot.at.view(), "action": "displace"}]
    walks = line is not None
    behind = {(path.id, door) for path, door in doors_up_to(paths, seen)}
    return {
        "rev": goal.rev,
        "tab": goal.tab,
        "mover": goal.mover,
        "walks": walks,
        "waypoints": waypoints,
        "opens": [door for path, door in doors_up_to(paths, spot) if (path.id, door) not in behind],
        "options": line.notes.get("options", {}) if line else {},
        "tag": {"rev": goal.rev, "since": goal.since, "path": spot.path, "along": spot.along, "walks": walks},
    }


def _line_view(path: Path, along: float | None = None) -> LineView:
    """The whole line, or its part up to a place `along` it."""
    line = path.line
    assert line is not None
    waypoints = [*line.waypoints] if along is None else line.waypoints_between(0, along)
    return {"origin": line.origin.view(), "waypoints": waypoints, "round": path.round, "notes": line.notes}


def _held_view(token: Token) -> Json | None:
    if not (token.prompt and token.prompt.legs):
        return None
    drag = token.drags[-1]
    path = path_of(token.paths, drag.id)
    view: Json = {"line": path and _line_view(path)}
    if drag.short:
        tally = tally_of((*token.drags[:-1], as_it_stands(token, drag)))
        view["released"] = {"covered": tally.covered, "terrain": tally.terrain}
    return view


def _wake_view(paths: tuple[Path, ...], spot: Spot) -> LineView | None:
    """As much of the last drag as the ledger has. The module takes its heading and its diagonals from it."""
    return next((_line_up_to(path, end) for path, end in chain(paths, spot) if path.packed), None)


@by_identity
def _line_up_to(path: Path, end: Spot) -> LineView:
    return _line_view(path, end.along)
