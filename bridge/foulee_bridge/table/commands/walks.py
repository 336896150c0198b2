"""What follows when a token is sent along a line: it keeps to that line, meets walls, and works doors."""

from collections.abc import Iterator

from foulee_bridge.table.commands import collisions, goals
from foulee_bridge.table.commands.adoption import adopt
from foulee_bridge.table.commands.flow import drop_held
from foulee_bridge.table.commands.walls import ground_of, take_stairs, until_a_wall, walls_between
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Line
from foulee_bridge.table.state.paths import Measured, Path, doors_up_to, path_of, run_to_stairs
from foulee_bridge.table.state.world import SettledRoll, Token


def follow_up(draft: Draft) -> None:
    """After any command, for each token whose goal or place it changed."""
    for piece in draft.touched():
        token, old = piece.token, draft.world.tokens.get(piece.key)
        if old is None or token.goal is None or ground_of(piece) is None:
            continue
        if token.paths and not path_of(old.paths, token.paths[-1].id):
            _note_walls(piece, token.paths[-1])
        if old.goal is None or token.goal.spot != old.goal.spot:
            _keep_to_the_line(piece)
            _stop_at_a_new_wall(piece)
            _mind_the_doors(piece, old)
        has_arrived = token.seen == token.goal.spot != old.seen
        if has_arrived and (run := run_to_stairs(token.paths, token.goal.spot)) and run.leads_to:
            take_stairs(piece, run.leads_to)


def _note_walls(piece: Piece, path: Path) -> None:
    """A drag that Foundry let through a wall is left to Foundry: a GM or a module may set walls aside.

    Foundry has not seen a runner's line, which may cross only the doors that it opens.
    """
    if not path.is_run and (line := path.line):
        ends = ((line.place_at(first), line.place_at(last)) for first, last in line.stretches(0, line.end))
        if any(walls_between(piece, start, end) for start, end in ends):
            goals.edit_path(piece, path, passes_walls=True)


def _doors_to_open(token: Token, path: Path) -> frozenset[str]:
    along = token.goal.spot.along if token.goal else 0
    return frozenset(door for step, door in path.doors if step <= along)


def _walk_ahead(token: Token) -> tuple[Path, Measured, list[tuple[int, int]]] | None:
    """The path on which the token is to meet walls, and the straight stretches of it that are left."""
    goal, seen = token.goal, token.seen
    path = path_of(token.paths, goal.spot.path) if goal and goal.walks else None
    if not (goal and path and (measured := path.measured)) or path.passes_walls:
        return None
    start, stop = seen.along if seen and seen.path == path.id else 0, goal.spot.along
    line = measured.line
    ahead = line.stretches(start, -(-stop // 1)) if start < stop else ()
    walked = [
        ends for ends in ahead if line.waypoints[line.steps[ends[1] - 1].corner].get("action") != "displace"
    ]
    return path, measured, walked


def _keep_to_the_line(piece: Piece) -> None:
    """A drag that ends early goes by the spaces of its line, where going straight there would hit a wall."""
    if (walk := _walk_ahead(piece.token)) is None or walk[1].line.gridless:
        return
    path, measured, stretches = walk
    line, legs, opened = measured.line, measured.legs, _doors_to_open(piece.token, path)
    if bends := [number for first, last in stretches for number in _bends(piece, line, first, last, opened)]:
        goals.edit_path(piece, path, packed=Measured(line=line.bent_at(bends), legs=legs).packed())


def _stop_at_a_new_wall(piece: Piece) -> None:
    """A door may have been shut under an open roll. Foundry stops only a token that some tab is drawing."""
    token = piece.token
    if (walk := _walk_ahead(token)) is None or token.goal is None:
        return
    (path, measured, stretches), goal, seen = walk, token.goal, token.seen
    for first, last in stretches:
        start = max(first, seen.along if seen and seen.path == path.id else 0)
        stop = min(last, goal.spot.along)
        if (along := until_a_wall(piece, measured.line, start, stop, _doors_to_open(token, path))) < stop:
            granted = token.tally.metres
            drop_held(piece, "blocked")
            adopt(piece, path.spot(along))
            token.seen = seen
            token.rolls = tuple(
                _as_covered(token, each) if each.prompt.drag == path.id else each for each in token.rolls
            )
            goals.renew(piece, walks=True, tab=goal.tab, mover=goal.mover)
            piece.log("correct", granted=measured.line.metres_at(along))
            collisions.meet_wall(piece, granted)
            piece.draft.relay.news.append({"kind": "blocked", "token": piece.key, "name": token.profile.name})
            return


def _as_covered(token: Token, roll: SettledRoll) -> SettledRoll:
    """A roll's card says what the token covers, which is now less than the roll granted."""
    legs = roll.prompt.legs
    return roll.but(covered=min(roll.covered, token.tally.covered.get(legs[0].mode, 0))) if legs else roll


def _bends(piece: Piece, line: Line, first: int, last: int, opened: frozenset[str]) -> list[int]:
    """Steps by which a token gets from one step to another. Empty if it needs none, or has no way."""
    if walls_between(piece, line.place_at(first), line.place_at(last)) <= opened:
        return []
    places = {number: line.place_at(number) for number in range(first, last + 1)}
    ways: dict[int, list[int]] = {first: []}
    for number in range(first + 1, last + 1):
        seen_from = (
            each for each in reversed(ways) if walls_between(piece, places[each], places[number]) <= opened
        )
        if (before := next(seen_from, None)) is None:
            continue
        way = [first, *ways[before]]
        is_needless = len(way) > 1 and walls_between(piece, places[way[-2]], places[number]) <= opened
        ways[number] = [*(way[1:-1] if is_needless else way[1:]), number]
    return ways.get(last, [])[:-1]


def doors_passed(token: Token) -> Iterator[tuple[Path, str]]:
    if token.goal:
        yield from doors_up_to(token.paths, token.goal.spot)


def holds_doors_for(other: Token, token: Token) -> bool:
    """Whether its run keeps a door open when that token's is taken back. A hidden one's would betray it."""
    return token.profile.hidden or not other.profile.hidden


def _mind_the_doors(piece: Piece, old: Token) -> None:
    """A door is shut again once every run through it has been taken back."""
    draft, token = piece.draft, piece.token
    had = {door for path, door in doors_passed(old) if path_of(token.paths, path.id)}
    has = {door for _, door in doors_passed(token)}
    if had == has:
        return
    others = (
        each
        for key, each in draft.tokens().items()
        if key != piece.key and each.profile.scene == token.profile.scene and holds_doors_for(each, token)
    )
    still_open = {door for each in others for _, door in doors_passed(each)}
    ordered = {order.get("wall") for order in draft.relay.orders.edits.values() if order}
    for door in sorted(had - has - still_open - ordered):
        draft.order_relay("door", scene=token.profile.scene, wall=door)
    if has - had - still_open:
        piece.log("opened_door")
