"""The two servers that the bridge is measured against: `python -m benchmarks.yardsticks echo|floor FOLDER`.

Like the bridge with a watching client, each sends two messages back for every request.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import structlog
from pydantic import BaseModel, ConfigDict
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

Answer = Callable[[str | bytes], Awaitable[str | bytes]]


class Leg(BaseModel):
    mode: str
    metres: float
    terrain: int = 0


class Request(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str
    type: str
    legs: list[Leg] = []
    path: Any = None


async def echo(frame: str | bytes) -> str | bytes:
    return frame


class Floor:
    """The least that a durable server does: validate, dump, commit all that waits, and log a line."""

    def __init__(self, folder: Path) -> None:
        self._db = sqlite3.connect(folder / "floor.sqlite3")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE IF NOT EXISTS events (request TEXT, body TEXT)"
        )
        self._waiting: list[tuple[tuple[str, str], asyncio.Future[None]]] = []
        processors = structlog.processors
        structlog.configure(
            [processors.add_log_level, processors.TimeStamper(fmt="iso"), processors.JSONRenderer()],
            logger_factory=structlog.WriteLoggerFactory(sys.stderr),
            cache_logger_on_first_use=True,
        )
        self._log = structlog.get_logger()

    async def answer(self, frame: str | bytes) -> str:
        request = Request.model_validate_json(frame)
        body, loop = request.model_dump_json(), asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._commit)
        committed = loop.create_future()
        self._waiting.append(((request.id, body), committed))
        await committed
        self._log.info("changed", request=request.id, type=request.type)
        return body

    def _commit(self) -> None:
        waiting, self._waiting = self._waiting, []
        with self._db:
            self._db.executemany("INSERT INTO events VALUES (?, ?)", [row for row, _ in waiting])
        for _, committed in waiting:
            committed.set_result(None)


async def listen(answer: Answer) -> None:
    async def converse(socket: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            async for frame in socket:
                reply = await answer(frame)
                await socket.send(reply)
                await socket.send(reply)

    async with serve(converse, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(listen(echo if sys.argv[1] == "echo" else Floor(Path(sys.argv[2])).answer))
