"""What commands ask of the ground about a token: what bars a step, and where there is room to stand."""

from collections.abc import Collection, Iterable
from itertools import chain as joined

from foulee_bridge.table.ground import Body, Ground, Xy
from foulee_bridge.table.pursuit.points import Crowd, Room, floor_of, place_of, point_of, rooms_on, xy
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.lines import Line, Place
from foulee_bridge.table.state.pursuit import Point


def ground_of(piece: Piece) -> Ground | None:
    """None where the token is on no map that the relay has described."""
    profile = piece.token.profile
    return piece.draft.world.grounds.get(profile.scene or "") if profile.footprint else None


def _centre(piece: Piece, place: Place) -> Xy:
    return xy(point_of(piece.token.profile, place))


def walls_between(piece: Piece, start: Place, end: Place) -> set[str]:
    """The ids of the walls, and of the doors that are not open, that bar the token's straight step."""
    ground = ground_of(piece)
    met = ground.obstructions(_centre(piece, start), _centre(piece, end), start.level) if ground else ()
    return {each.key for each in met}


def until_a_wall(piece: Piece, line: Line, start: float, stop: float, ignored: Collection[str] = ()) -> float:
    """How far along a line the token gets, going straight from one place on it to a later one."""
    ground, origin = ground_of(piece), line.place_at(start)

    def walls_before(along: float) -> list[float]:
        met = (
            ground.obstructions(_centre(piece, origin), _centre(piece, line.place_at(along)), origin.level)
            if ground
            else ()
        )
        return [each.share for each in met if each.key not in ignored]

    if ground is None or not (shares := walls_before(stop)):
        return stop
    if not line.gridless:
        return next((n for n in range(int(stop), int(start), -1) if not walls_before(n)), start)
    before, whole = line.metres_at(start), line.metres_at(stop)
    return max(start, line.within(max(0, before + (whole - before) * shares[0] - ground.grid.metres / 2)))


def free_place(piece: Piece, near: Point, promised: Iterable[tuple[str, Point]] = ()) -> Point:
    """The nearest space for the token that nobody has or was `promised`, and no wall parts from a point."""
    draft, size = piece.draft, piece.token.profile.footprint
    ground = draft.world.grounds.get(near.scene)
    if ground is None or size is None:
        return near
    is_here = near.scene == piece.token.profile.scene
    scale = ground.grid.space / size.space
    size = size if is_here else size.but(width=size.width * scale, height=size.height * scale)
    tokens = draft.tokens()
    hidden = {key for key, token in tokens.items() if token.profile.hidden}
    ordered = (
        (order["token"], Point(*(order[name] for name in Point._fields[:5])))
        for order in draft.relay.orders.all().values()
        if order["kind"] == "stairs"
    )
    coming = ((key, Room(at, size, key in hidden)) for key, at in joined(promised, ordered))
    crowd = Crowd(ground.grid, joined(rooms_on(draft.world, near.scene, tokens), coming))
    body = Body((size.anchor or size.offset) if is_here else ground.grid.anchor)
    places = (near._replace(x=x, y=y) for x, y in ground.places_near(xy(near), floor_of(near), body))
    rooms = (Room(place, size, piece.key in hidden) for place in places)
    return next((room.at for room in rooms if crowd.is_free(piece.key, room)), near)


def take_stairs(piece: Piece, exit: Point) -> None:
    """Have the relay take a runner to another scene."""
    orders = piece.draft.relay.orders.all().values()
    if not any(order["kind"] == "stairs" and order["token"] == piece.key for order in orders):
        place = dict(zip(Point._fields[:5], free_place(piece, exit), strict=False))
        piece.draft.order_relay("stairs", token=piece.key, **place)


def is_walled_off(rider: Piece, carrier: Piece) -> bool:
    """Whether a wall bars the step from a token to the nearest space of another."""
    ground, own, other, size = ground_of(rider), rider.token, carrier.token, carrier.token.profile.footprint
    if not (ground and own.goal and other.goal and size) or ground is not ground_of(carrier):
        return False
    (x, y), at, half = _centre(rider, own.place), other.place, min(size.space, size.width, size.height) / 2
    nearest = (
        min(max(x, at.x + half), at.x + size.width - half),
        min(max(y, at.y + half), at.y + size.height - half),
    )
    return ground.bars((x, y), nearest, own.place.level)


def beside(rider: Piece, carrier: Piece, wished: Place) -> Place:
    """Where a rider gets off: the free space nearest to its wish, on its carrier's side of any wall."""
    ground, size, goal = ground_of(rider), rider.token.profile.footprint, carrier.token.goal
    if not (ground and size and goal) or ground is not ground_of(carrier):
        return wished
    near, middle = point_of(rider.token.profile, wished), point_of(carrier.token.profile, carrier.token.place)
    return place_of(
        size, free_place(rider, middle if ground.bars(xy(middle), xy(near), near.level) else near)
    )
