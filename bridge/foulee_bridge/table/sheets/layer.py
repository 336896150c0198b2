"""What one way of reading an actor finds, before it is checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from foulee_bridge.protocol.sheets import Note


@dataclass(slots=True)
class Layer:
    #: Raw values, by the key of their field.
    entries: dict[str, object] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    #: A character's dice for each skill that a vehicle may call for, by folded name; "" is its usual one.
    skills: Mapping[str, object] = field(default_factory=dict)
    #: The skills that a vehicle calls for, best first.
    piloted_with: tuple[str, ...] = ()
