"""All that the core needs from the place where it runs."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Protocol

from foulee_bridge.core.store import Store
from foulee_bridge.table import Limits


class Logger(Protocol):
    def debug(self, event: str, **facts: Any) -> object: ...

    def info(self, event: str, **facts: Any) -> object: ...

    def warning(self, event: str, **facts: Any) -> object: ...

    def error(self, event: str, **facts: Any) -> object: ...


@dataclass(frozen=True)
class Capacity:
    table: Limits = field(default_factory=Limits)
    worlds: int = 10_000
    nesting: int = 32


@dataclass(frozen=True)
class Surroundings:
    """`clock` gives seconds since 1970. `schedule` runs a coroutine to its end, starting after it returns."""

    store: Store
    clock: Callable[[], float]
    schedule: Callable[[Coroutine[Any, Any, None]], object]
    logger: Logger
    capacity: Capacity = field(default_factory=Capacity)
