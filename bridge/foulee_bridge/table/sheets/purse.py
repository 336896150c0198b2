"""Points that a character can spend on a roll, and where its sheet keeps them."""

from typing import Literal, TypeAlias, get_args

from foulee_bridge.protocol.fields import Record

PointKind: TypeAlias = Literal["character", "fate"]
POINT_KINDS: tuple[PointKind, ...] = get_args(PointKind)


class Purse(Record):
    """`count` points, at `path` on the actor."""

    path: str
    count: int
    #: The most that the game system allows on one roll.
    limit: int | None = None
    #: The orders that `count` already shows.
    receipts: tuple[str, ...] = ()
