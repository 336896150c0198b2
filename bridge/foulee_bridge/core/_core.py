"""The way in: a client for each line."""

from collections.abc import Callable

from foulee_bridge.core._client import Client, Gatekeeper
from foulee_bridge.core._hub import Hub
from foulee_bridge.core._room import Line
from foulee_bridge.core._surroundings import Surroundings
from foulee_bridge.core._turns import Turns


class Core:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._hub = Hub(surroundings)
        self._turns = Turns(surroundings, self._hub.flush)

    def connect(self, line: Line, gatekeeper: Gatekeeper) -> Client:
        return Client(self._surroundings, self._hub, self._turns, line, gatekeeper)

    def afterwards(self, action: Callable[[], object]) -> None:
        """Act once every frame received so far has been answered."""

        async def job() -> None:
            await self._hub.flush()
            action()

        self._turns.add(job)
