"""Runners on a map: each takes its way as far as the odds favour, and ends on a space of its own."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile
from math import cos, dist, sin, tau

from foulee_bridge.protocol.pursuit import Obstacle
from foulee_bridge.table.commands import goals, walls
from foulee_bridge.table.commands.drags import begin
from foulee_bridge.table.commands.flow import edit_drag, rejudge
from foulee_bridge.table.commands.pursuit.strides import choose, go
from foulee_bridge.table.commands.requests import DragRequest
from foulee_bridge.table.pursuit import aims, catches, distances
from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.pursuit.points import (
    Crowd,
    Room,
    floor_of,
    place_of,
    point_of,
    room_of,
    rooms_on,
    xy,
)
from foulee_bridge.table.pursuit.routes import Router, Step
from foulee_bridge.table.pursuit.ways import Way
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import Path, path_of
from foulee_bridge.table.state.pursuit import Point
from foulee_bridge.table.state.spans import first_of
from foulee_bridge.table.state.world import Token, tally_of
from foulee_rules import within

#: How many rows back from a space that is taken a runner looks for one beside it.
_ROWS = 4
#: How many directions around a quarry are tried for a free side.
_SIDES = 16


class Pack:
    """The runners that set off together on one scene, in the order in which they choose their spaces."""

    def __init__(self, draft: Draft, chase: Chase, scene: str, runners: Sequence[str]) -> None:
        self._draft, self._chase, self._ground = draft, chase, chase.grounds[scene]
        rooms = list(rooms_on(draft.world, scene, draft.tokens()))
        still = [(key, room) for key, room in rooms if key not in runners]
        sought = (key for key in dict.fromkeys(chase.searches.values()) if key in chase.trails)
        still += [(f"lost {key}", chase.room_as_known(key)) for key in sought]
        #: Those who do not run; and with them, where each runner so far ends if its roll passes.
        self._still, self._planned = Crowd(self._ground.grid, still), Crowd(self._ground.grid, still)
        #: Where each runner so far comes out on another scene, whichever of them gets to the stairs first.
        self._landings: dict[str, Point] = {}
        self._opened = {door for token in chase.tokens.values() for door in _doors_ahead(token)}

    def run(self, key: str, group: str) -> Obstacle | None:
        """Set one runner off. Gives what holds it up, if anything."""
        chase, piece = self._chase, self._draft.piece(key)
        if catches.catch_of(chase, key, catches.ARMS_LENGTH) and not chase.target(key).spot:
            self._planned.put(key, chase.room(key))
            return None
        profile = piece.token.profile
        way, seeker, trail = aims.route(chase, key), chase.seeker(key), chase.trails[key]
        router = Router(seeker, self._ground, trail.here, self._opened)
        heading, reach = trail.heading if seeker.is_vehicle else None, distances.reach(piece.referee)
        steps = router.steps(way.points, heading, reach)
        if shunned := aims.shunned_route(chase, key):
            through = router.steps(shunned.points, heading, reach)
            if (doors := {door for step in through for door in step.doors}) and doors <= self._opened:
                way, steps = shunned, through
        if (
            not seeker.is_vehicle
            and way.metres <= reach
            and (points := self._round_the_quarry(key, way, steps))
        ):
            steps = router.steps(points, heading, reach)
        exit = _exit(way.points, steps[-1].point if steps else trail.here)

        def is_free(crowd: Crowd, step: Step) -> bool:
            return bool(exit and step is steps[-1]) or crowd.is_free(key, room_of(profile, step.point))

        def reached(metres: float) -> int:
            most = bisect_left(steps, True, key=lambda step: not within(step.metres, metres))
            return next((n for n in range(most, 0, -1) if is_free(self._still, steps[n - 1])), 0)

        def landing(metres: float) -> float:
            return steps[count - 1].metres if (count := reached(metres)) else 0

        legs = router.legs(steps)
        metres, obstacle = choose(piece, legs, landing)
        taken = steps[: reached(metres)]
        is_through = exit is not None and len(taken) == len(steps)
        if taken and not is_through and not seeker.is_vehicle:
            aim = xy(steps[min(len(taken), len(steps) - 1)].point)
            taken = _spread(router, taken, aim, partial(is_free, self._planned))
        self._planned.put(key, room_of(profile, taken[-1].point if taken else trail.here))
        if leads_to := walls.free_place(piece, exit, self._landings.items()) if exit and is_through else None:
            self._landings[key] = leads_to
        if taken and taken[-1].metres:
            self._go(piece, router, taken, group, leads_to)
        elif taken or leads_to:
            _only_take_stairs(piece, taken[-1].point if taken else trail.here, group, leads_to)
        return way.obstacle or obstacle

    def _round_the_quarry(self, key: str, way: Way, steps: Sequence[Step]) -> tuple[Point, ...] | None:
        """Where a runner's way reaches its quarry at a place that is taken: a way to a free side instead."""
        chase, grid = self._chase, self._ground.grid
        quarry, seeker = chase.room_as_known(chase.after[key]), chase.seeker(key)
        parts = chase.finder(chase.after[key]).parts
        *before, end = way.points
        if way.obstacle or not before or end.by != "walk" or dist(xy(end), xy(quarry.at)) > 2:
            return None

        def is_a_side(point: Point) -> bool:
            room = room_of(chase.tokens[key].profile, point)
            is_free = self._planned.is_free(key, room) and self._ground.holds(xy(point))
            # Both ways, since a wall that runs through a space bars only the step onto it.
            steps = ((xy(point), xy(end)), (xy(end), xy(point)))
            is_open = not any(self._ground.bars(a, b, end.level) for a, b in steps)
            return is_free and is_open and room.touches(grid, quarry)

        arrivals = (
            step.point
            for step in reversed(steps)
            if not Room(step.point, seeker.footprint).overlaps(grid, quarry)
        )
        if is_a_side(arrival := next(arrivals, way.points[0])):
            return None
        radius = sum(min(size.width, size.height) for size in (seeker.footprint, quarry.size)) / 2
        angles = (tau * number / _SIDES for number in range(_SIDES))
        around = ((end.x + radius * cos(angle), end.y + radius * sin(angle)) for angle in angles)
        body = seeker.body(end.scene, self._ground)
        spaces = (self._ground.snap(each, floor_of(end), body) for each in around)
        sides = filter(is_a_side, (end._replace(x=x, y=y) for x, y in spaces))
        side = min(sides, key=lambda point: dist(xy(point), xy(before[-1])), default=None)
        if walk := side and parts.walk(seeker, before[-1], side):
            return (*before, *walk.points)
        # The quarry fills all the room behind a door. The runner pushes it open, and steps back.
        last_steps = takewhile(lambda step: step.point != arrival, reversed(steps))
        back = any(step.doors for step in last_steps) and parts.walk(seeker, end, arrival)
        return (*way.points, *back.points) if back else None

    def _go(self, piece: Piece, router: Router, steps: list[Step], group: str, exit: Point | None) -> None:
        line = router.line(piece.token.place, steps)
        go(piece, router.legs(steps), group=group, line=line)
        doors = tuple((number, door) for number, step in enumerate(steps, 1) for door in step.doors)
        tolls = tuple((number, step.door) for number, step in enumerate(steps, 1) if step.door)
        _mark(piece, is_run=True, doors=doors, tolls=tolls, leads_to=exit)
        self._opened.update(door for _, door in doors)


def _only_take_stairs(piece: Piece, end: Point, group: str, exit: Point | None) -> None:
    """A runner stands on the stairs. Taking them is a drag of no length, to be undone as any run is."""
    key, token = piece.draft.new_id(), piece.token
    assert token.clock is not None and token.profile.footprint is not None
    goals.accept_straying(piece)
    begin(piece, DragRequest(id=key, token=piece.key, clock=token.clock, legs=(), group=group), ())
    goals.put(piece, place_of(token.profile.footprint, end), key)
    _mark(piece, is_run=True, stairs=True, leads_to=exit)
    if exit:
        walls.take_stairs(piece, exit)


def _doors_ahead(token: Token) -> list[str]:
    """The doors that a runner is sure to open, on the run that it is walking."""
    path = _settled_run(token) if token.is_under_way else None
    if not (path and token.goal and token.goal.spot.path == path.id):
        return []
    return [door for step, door in path.doors if step <= token.goal.spot.along]


def _exit(way: Sequence[Point], end: Point) -> Point | None:
    """Where a way comes out on another scene, if that is what it does from the `end` of a runner's steps."""
    return next((b for a, b in pairwise(way) if b.scene != a.scene and a[:5] == end[:5]), None)


def _spread(
    router: Router, steps: list[Step], aim: tuple[float, float], is_free: partial[bool]
) -> list[Step]:
    """A runner that would end on another's space goes abreast of it, or of those who queue behind it."""
    for count in range(len(steps), max(0, len(steps) - _ROWS), -1):
        if is_free(steps[count - 1]):
            break
        for aside in router.sidesteps(steps[:count], aim, is_free):
            if within(aside[-1].metres, steps[-1].metres):
                return aside
    return steps


def _mark(piece: Piece, **fields: object) -> None:
    *earlier, path = piece.token.paths
    piece.token.paths = (*earlier, path.but(**fields))


def make_room(draft: Draft, runners: Sequence[str]) -> None:
    """End each run that this change has settled on a space of its own, stopping short if need be.

    A runner that goes under, or may fall, does so where it failed, whoever else is there. A hidden runner
    comes last, and gives way even if its own run was settled before.
    """
    touched = {piece.key: piece for piece in draft.touched()}
    fresh = [key for key in runners if key in touched and _has_just_settled(touched[key])]
    if not fresh:
        return
    tokens = draft.tokens()
    hidden = [key for key in runners if key in tokens and tokens[key].profile.hidden]
    _settle(draft, [key for key in fresh if key not in hidden])
    _settle(draft, [key for key in hidden if key in fresh or _is_in_the_way(draft, key)])


def _crowd_on(draft: Draft, scene: str) -> Crowd:
    return Crowd(draft.world.grounds[scene].grid, rooms_on(draft.world, scene, draft.tokens()))


def _is_in_the_way(draft: Draft, key: str) -> bool:
    token = draft.tokens()[key]
    scene = token.profile.scene or ""
    if not (token.goal and _settled_run(token) and scene in draft.world.grounds):
        return False
    return not _crowd_on(draft, scene).is_free(key, _room(token, token.place))


def _settle(draft: Draft, runners: Sequence[str]) -> None:
    pieces = (piece for piece in map(draft.piece, runners) if not _is_stuck(piece.token))
    runs = [(piece, path) for piece in pieces if (path := _settled_run(piece.token))]
    for scene in {piece.token.profile.scene or "" for piece, _ in runs} & draft.world.grounds.keys():
        crowd = _crowd_on(draft, scene)
        moving = [(piece, path) for piece, path in runs if (piece.token.profile.scene or "") == scene]
        for piece, path in moving:
            # Until its turn comes, a runner may have to stay where it began.
            crowd.put(piece.key, _room(piece.token, path.start.at))
        for piece, path in moving:
            _stop_short(piece, path, crowd)


def _room(token: Token, place: Place) -> Room:
    return room_of(token.profile, point_of(token.profile, place))


def _stop_short(piece: Piece, path: Path, crowd: Crowd) -> None:
    token, line, span = piece.token, path.line, piece.token.drags[-1].span
    assert line is not None
    most = int(line.within(span))
    if path.leads_to and most == line.end:
        return
    rooms = ((n, _room(token, line.place_at(n))) for n in range(most, -1, -1))
    along, room = next((n, room) for n, room in rooms if not n or crowd.is_free(piece.key, room))
    crowd.put(piece.key, room)
    if not within(span, line.metres_at(along)):
        edit_drag(piece, legs=first_of(token.drags[-1].legs, line.metres_at(along)))
        token.tally = tally_of(token.drags)
        goals.show(piece)
        rejudge(piece)
        piece.log("correct", granted=token.drags[-1].granted)
    if token.goal and token.goal.spot.path == path.id and token.goal.spot.along > along:
        # Stairs have no length, so the same metres may end at either end of them.
        goals.send(piece, path.spot(along), walks=True)


def _is_stuck(token: Token) -> bool:
    drag, rolls = token.drags[-1], [roll.prompt.id for roll in token.rolls]
    may_fall = any(notice.roll in rolls and "fall" in notice.alert.choices for notice in token.notices)
    return drag.entered or may_fall


def _settled_run(token: Token) -> Path | None:
    if not (token.drags and is_run(token.drags[-1])) or (token.prompt and token.prompt.legs):
        return None
    path = path_of(token.paths, token.drags[-1].id)
    return path if path and path.packed else None


def _has_just_settled(piece: Piece) -> bool:
    token, old = piece.token, piece.draft.world.tokens.get(piece.key)
    return bool(old and _settled_run(token) and (token.drags, token.prompt) != (old.drags, old.prompt))
