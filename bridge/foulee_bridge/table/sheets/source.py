"""What the module sends of an actor: the data at the paths that were asked for, uninterpreted."""

from typing import Annotated, Any

from pydantic import Field

from foulee_bridge.protocol.fields import Model

RECEIPTS = "flags.foulee.receipts"


class Document(Model):
    """An actor or an item. `data` has an entry for each asked path that exists."""

    name: str = ""
    type: str = ""
    data: dict[str, Any] = Field(default_factory=dict)

    def at(self, path: str) -> Any:
        """The value at an asked path, or below one; None where there is none."""
        keys = path.split(".")
        for depth in range(len(keys), 0, -1):
            if (asked := ".".join(keys[:depth])) in self.data:
                return nested(self.data[asked], *keys[depth:])
        return None


class Actor(Document):
    items: Annotated[tuple[Document, ...], Field(max_length=5000)] = ()

    def items_of(self, type: str) -> list[Document]:
        return [item for item in self.items if item.type == type]


class Source(Model):
    """All that one token's sheet is read from."""

    #: The game system's id, and those of its settings that were asked for.
    system: str
    settings: dict[str, Any] = Field(default_factory=dict)
    #: The system's title, and the ids and titles of the active modules: they may hint at a game.
    packages: Annotated[tuple[str, ...], Field(max_length=2000)] = ()
    mapping: dict[str, Any] = Field(default_factory=dict)
    actor: Actor | None = None
    #: The actor that a vehicle's sheet names as its pilot.
    crew: Actor | None = None
    #: What the GM typed for this token, by field.
    typed: dict[str, Any] = Field(default_factory=dict)

    def mapped(self, key: str) -> str:
        """An entry of the mapping; blank where it maps nothing."""
        entry = self.mapping.get(key)
        return entry.strip() if isinstance(entry, str) else ""


def nested(data: object, *keys: str) -> Any:
    """The value under these keys, one inside the other; None where there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
