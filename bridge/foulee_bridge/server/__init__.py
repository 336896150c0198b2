"""Where the bridge meets the network: the websocket, a few read-only pages, and who may come in."""

from foulee_bridge.server._addresses import is_loopback
from foulee_bridge.server._attempts import Attempt, read_attempts
from foulee_bridge.server._keyring import Keyring
from foulee_bridge.server._requests import request_schema
from foulee_bridge.server._server import listen

__all__ = ["Attempt", "Keyring", "is_loopback", "listen", "read_attempts", "request_schema"]
