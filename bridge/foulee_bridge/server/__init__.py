"""The bridge as a home for the core: the websocket, a few read-only pages, who may come in, and SQLite."""

from foulee_bridge.server._addresses import is_loopback
from foulee_bridge.server._attempts import Attempt, read_attempts
from foulee_bridge.server._keyring import Keyring
from foulee_bridge.server._server import listen

__all__ = ["Attempt", "Keyring", "is_loopback", "listen", "read_attempts"]
