"""The only writer: it decides each change, commits it, and only then tells anyone."""

from foulee_bridge.core._frames import HEARTBEAT, failure, refusal_for, success
from foulee_bridge.core._hub import Hub
from foulee_bridge.core._room import Line, Member

__all__ = ["HEARTBEAT", "Hub", "Line", "Member", "failure", "refusal_for", "success"]
