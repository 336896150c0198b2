"""The views of a chase serve again until something that they show has changed.

Making them takes time for each token, and many requests change nothing in them: a drag that awaits its roll,
or thirty runners that report their arrival one by one.
"""

from collections import deque
from collections.abc import Callable
from operator import itemgetter
from typing import Generic, TypeVar

from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.state.paths import path_of
from foulee_bridge.table.state.world import Token, World

Views = TypeVar("Views")

_MOST_KEPT = 8
#: The fields of a token that no view of a chase reads, or that `_shown` takes a part of.
_APART = ("seen", "seen_time", "last_leg", "marks", "withdrawn", "goal", "paths", "drags", "prompt")
_WHOLE = itemgetter(*(name for name in Token.record_fields() if name not in _APART))


class ChaseCache(Generic[Views]):
    def __init__(self, make: Callable[[Chase], Views]) -> None:
        self._make = make
        self._kept: deque[tuple[str, World, Views]] = deque(maxlen=_MOST_KEPT)

    def of(self, world: World, key: str) -> Views:
        for clock, earlier, views in self._kept:
            if clock == key and earlier is world:
                return views
        views = self._latest_if_alike(world, key) or self._make(
            Chase(key, world.clocks[key], world.tokens, world.settings, world.grounds)
        )
        self._kept.appendleft((key, world, views))
        return views

    def _latest_if_alike(self, world: World, key: str) -> Views | None:
        for clock, earlier, views in self._kept:
            if clock == key:
                return views if _is_alike(earlier, world, key) else None
        return None

    def clear(self) -> None:
        self._kept.clear()


def _is_alike(old: World, new: World, key: str) -> bool:
    clock = new.clocks[key]
    if old.clocks[key] is not clock or old.settings is not new.settings or old.grounds is not new.grounds:
        return False
    if list(old.tokens) != list(new.tokens):
        return False
    mapless = bool(clock.pursuit and clock.pursuit.mapless)
    for was, now in zip(old.tokens.values(), new.tokens.values(), strict=True):
        if was is not now and key in (was.clock, now.clock) and _shown(was, mapless) != _shown(now, mapless):
            return False
    return True


def _shown(token: Token, mapless: bool) -> object:
    """All that the views read of a token."""
    spot, prompt = token.goal and token.goal.spot, token.prompt
    return (
        spot,
        token.left_at,
        spot and path_of(token.paths, spot.path),
        {(is_run(drag), drag.is_picked) for drag in token.drags},
        prompt if prompt and (mapless or is_run(prompt)) else None,
        _WHOLE(vars(token)),
    )
