"""What Foundry must do for the map to agree with the ledger. Metres are along the `path`."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

PositionView = TypeAliasType("PositionView", dict[str, float | str | None])


class Cut(TypedDict):
    """A cut that came after the drag's first verdict."""

    why: str
    allowed: float
    dragged: float


class TravelOrder(TypedDict):
    """It stands `start` along the path: move it on to `to`, which is the path's end if `whole`.

    With `enter`, it goes on to the first space of the next leg.
    """

    id: str
    kind: Literal["travel"]
    drag: str
    mover: str | None
    origin: PositionView | None
    path: Any
    start: float
    to: float
    whole: bool
    cut: NotRequired[Cut]
    enter: NotRequired[bool]


class PlaceOrder(TypedDict):
    """Put it there, wherever it is now; 0 is `origin`. `enter` is as for `travel`."""

    id: str
    kind: Literal["place"]
    origin: PositionView
    path: Any
    to: float
    whole: bool
    enter: NotRequired[bool]


class CarryOrder(TypedDict):
    """Move it `to` metres on from where it stands, on that path's last heading."""

    id: str
    kind: Literal["carry"]
    origin: PositionView | None
    path: Any
    to: float
    #: Where it covered only so many metres of that path, the heading is the one that it had there.
    after: NotRequired[float]


class EffectOrder(TypedDict):
    """Set or clear a status."""

    id: str
    kind: Literal["effect"]
    effect: str
    active: bool


Order = TypeAliasType("Order", TravelOrder | PlaceOrder | CarryOrder | EffectOrder)
