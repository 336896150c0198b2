"""Keeps an event from writing again the paths that its world already holds, since a path may be long.

In an event that `refers`, every path of a drag or an order is wrapped: `{"of": ID}` is that of the drag or
order with this id in the world before, and `{"is": PATH}` is a new one.
"""

from collections.abc import Callable, Iterable
from typing import Any

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.state.world import Drag, TokenRevert, World, token_reverts

Rewrite = Callable[[Any], Any]


def _held(world: World, key: str) -> dict[str, Any]:
    token = world.tokens.get(key)
    if token is None:
        return {}
    undone = (each.before.get("drags", ()) for each in token_reverts(world.reverts) if each.token == key)
    paths = {
        drag.id: drag.path for drags in (*undone, token.drags) for drag in drags if drag.path is not None
    }
    return paths | {order["id"]: order["path"] for order in token.orders if order.get("path") is not None}


def wrapper(world: World, key: str) -> Rewrite:
    names = {id(path): name for name, path in _held(world, key).items()}
    return lambda path: {"of": names[id(path)]} if id(path) in names else {"is": path}


def unwrapper(world: World, key: str) -> Rewrite:
    paths = _held(world, key)
    return lambda wrapped: paths[wrapped["of"]] if "of" in wrapped else wrapped["is"]


def in_drags(drags: Iterable[Drag], rewrite: Rewrite) -> tuple[Drag, ...]:
    return tuple(drag if drag.path is None else drag.but(path=rewrite(drag.path)) for drag in drags)


def in_fields(fields: Json, rewrite: Rewrite) -> Json:
    """Some of a token's fields."""
    changed = dict(fields)
    if "drags" in fields:
        changed["drags"] = in_drags(fields["drags"], rewrite)
    if "orders" in fields:
        changed["orders"] = tuple(
            order if order.get("path") is None else {**order, "path": rewrite(order["path"])}
            for order in fields["orders"]
        )
    return changed


def in_revert(revert: TokenRevert, rewrite: Rewrite) -> TokenRevert:
    return revert.but(before=in_fields(revert.before, rewrite))
