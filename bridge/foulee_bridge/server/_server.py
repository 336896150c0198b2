"""Listening: each request goes to the pages or becomes a session."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from foulee_bridge._settings import Settings
from foulee_bridge.core import Core, StorageError, Surroundings
from foulee_bridge.server._addresses import Addresses, is_loopback
from foulee_bridge.server._attempts import Attempt, Attempts
from foulee_bridge.server._gate import Caller, Gate
from foulee_bridge.server._pages import Pages, plain
from foulee_bridge.server._session import Session, Sessions
from foulee_bridge.server.sqlite import Database, SqliteStore

_HOUSEKEEPING_SECONDS = 0.5
_LONGEST_HEADER = 300

_log = structlog.get_logger()


@asynccontextmanager
async def listen(
    settings: Settings, database: Database, practice_secret: str | None = None
) -> AsyncIterator[int]:
    """Serve until the block ends, and give the port. With a `practice_secret`, serve the practice table too.

    Raises `OSError` if the address cannot be had.
    """
    addresses, pages = Addresses(settings), Pages(practice_secret)
    shared = [settings.secret and settings.secret.get_secret_value(), practice_secret]
    gate = Gate(settings, addresses, [secret for secret in shared if secret])
    core = Core(Surroundings(SqliteStore(database), time.time, asyncio.create_task, _log, settings.capacity))
    sessions = Sessions(settings, core, gate, Attempts(settings.data))

    async def route(_: ServerConnection, request: Request) -> Response | None:
        host = _header(request, "Host") or ""
        if not addresses.is_our_host(host):
            problem = f"The bridge does not answer to {host!r}: list that name in FOULEE_ALLOWED_HOSTS."
            sessions.attempts.note(Attempt(origin=_header(request, "Origin"), problem=problem))
            return plain(HTTPStatus.FORBIDDEN, problem)
        if pages.is_slow(request):
            return await asyncio.to_thread(pages.respond, request, host)
        return None if request.path.partition("?")[0] == "/ws" else pages.respond(request, host)

    async def converse(socket: ServerConnection) -> None:
        if socket.request and socket.remote_address:
            host, origin = _header(socket.request, "Host") or "", _header(socket.request, "Origin")
            address = socket.remote_address[0]
            if is_loopback(address) and (hops := socket.request.headers.get_all("X-Forwarded-For")):
                # Behind a reverse proxy, the last address is the one that the proxy itself saw.
                address = hops[-1].rpartition(",")[2].strip()
            await Session(sessions, socket, Caller(address, host, origin)).run()

    def send_heartbeats() -> None:
        for session in sessions.admitted:
            session.heartbeat()

    def tidy() -> None:
        sessions.attempts.save()
        for session in sessions.admitted:
            session.check_pairing()

    def checkpoint() -> None:
        # With a full disk the changes are safe where they are, and the next request reports it.
        with suppress(StorageError):
            database.checkpoint()

    server = await serve(
        converse,
        settings.host,
        settings.port,
        process_request=route,
        compression=None,
        server_header=None,
        open_timeout=settings.hello_seconds,
        ping_interval=settings.ping_seconds,
        ping_timeout=settings.ping_seconds,
        close_timeout=1,
        max_size=settings.max_message_bytes,
        backlog=1024,
    )
    chores = [
        asyncio.create_task(_every(settings.heartbeat_seconds, send_heartbeats)),
        asyncio.create_task(_every(_HOUSEKEEPING_SECONDS, tidy)),
        asyncio.create_task(_every(_HOUSEKEEPING_SECONDS, checkpoint)),
    ]
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        for chore in chores:
            chore.cancel()
        server.close(close_connections=False)
        for session in [*sessions.strangers, *sessions.admitted]:
            session.dismiss("The bridge is stopping.", CloseCode.GOING_AWAY)
        # Browsers open spare connections that never send a request, and are not worth waiting for.
        await asyncio.wait([asyncio.create_task(server.wait_closed())], timeout=1)
        answered = asyncio.Event()
        core.afterwards(answered.set)
        await answered.wait()
        sessions.attempts.save()


def _header(request: Request, name: str) -> str | None:
    """Repeated headers are joined, and then match nothing that is trusted."""
    values = request.headers.get_all(name)
    return ascii(", ".join(values))[1:-1][:_LONGEST_HEADER] if values else None


async def _every(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            chore()
        except Exception:
            _log.exception("a periodic task failed")
