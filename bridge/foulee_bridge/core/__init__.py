"""The only writer: it takes frames, decides each change, commits it, and only then gives frames back.

It has no transport. An engine hands `Core` its surroundings, and a `Line` for each client.
"""

from foulee_bridge.core._client import Client, Gatekeeper
from foulee_bridge.core._core import Core
from foulee_bridge.core._frames import HEARTBEAT
from foulee_bridge.core._requests import PROTOCOL, Hello, request_schema
from foulee_bridge.core._room import Line
from foulee_bridge.core._surroundings import Capacity, Logger, Surroundings
from foulee_bridge.core.store import Change, Loaded, StorageError, Store

__all__ = [
    "HEARTBEAT",
    "PROTOCOL",
    "Capacity",
    "Change",
    "Client",
    "Core",
    "Gatekeeper",
    "Hello",
    "Line",
    "Loaded",
    "Logger",
    "StorageError",
    "Store",
    "Surroundings",
    "request_schema",
]
