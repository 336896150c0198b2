"""The table: a pure state machine for one world.

`decide` turns a command into an event or a `Refusal`, and `evolve` applies the event. Time and dice arrive as
data. This package is internal to the bridge: programs use the protocol, or `foulee_rules`.
"""

from ._commands import Command
from ._decide import Decision, decide
from ._draft import Limits
from ._events import Entry, Event, evolve
from ._fields import Refusal, encode, request_types
from ._queries import Query, answer
from ._state import World
from ._views import bands_view, changed_bands, opened_prompts, state_view, update_view

COMMAND_TYPES = request_types(Command)
QUERY_TYPES = request_types(Query)

__all__ = [
    "COMMAND_TYPES",
    "QUERY_TYPES",
    "Command",
    "Decision",
    "Entry",
    "Event",
    "Limits",
    "Query",
    "Refusal",
    "World",
    "answer",
    "bands_view",
    "changed_bands",
    "decide",
    "encode",
    "evolve",
    "opened_prompts",
    "state_view",
    "update_view",
]
