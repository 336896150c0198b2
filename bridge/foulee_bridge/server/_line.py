"""Sending to one client without ever waiting for it."""

import asyncio

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.protocol import State

_CLOSING_SECONDS = 2

_log = structlog.get_logger()


class SocketLine:
    """The library's own ways to send either wait for a stalled reader or buffer for it without limit."""

    def __init__(self, socket: ServerConnection, max_unread_bytes: int) -> None:
        self._protocol = socket.protocol
        self._transport = socket.transport
        self._max_unread_bytes = max_unread_bytes

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._transport.is_closing()

    def send(self, *frames: bytes) -> None:
        if not self.is_open:
            return
        if self._transport.get_write_buffer_size() > self._max_unread_bytes:
            self.drop("it has stopped reading")
            return
        for frame in frames:
            self._protocol.send_text(frame)
        self._write()

    def close(self, code: CloseCode, reason: str) -> None:
        """Say goodbye, and cut the line soon whether or not the client answers."""
        if self.is_open:
            self._protocol.send_close(code, reason)
            self._write()
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._transport.abort)

    def drop(self, reason: str) -> None:
        _log.warning("dropped a connection", reason=reason)
        self._transport.abort()

    def _write(self) -> None:
        self._transport.write(b"".join(self._protocol.data_to_send()))
