"""Events, and how they are applied. They record outcomes, so replaying them never runs the rules."""

from dataclasses import field
from typing import Generic, Self, TypeVar

from foulee_bridge.protocol.fields import Json, Record
from foulee_bridge.table.games.registry import Settings
from foulee_bridge.table.state.courses import Course
from foulee_bridge.table.state.paths import Mark, Path
from foulee_bridge.table.state.relay import RelayChange
from foulee_bridge.table.state.world import (
    AnyRevert,
    Clock,
    Deleted,
    Drag,
    Past,
    Token,
    TokenFields,
    World,
)

Item = TypeVar("Item")

_DELETED_KEPT = 200


class Splice(Record, Generic[Item]):
    """An edit of a list that may be long: keep `[start:stop]`, then append `add`."""

    start: int
    stop: int
    add: tuple[Item, ...]

    @classmethod
    def between(cls, old: tuple[Item, ...], new: tuple[Item, ...]) -> Self | None:
        if new is old or new == old:
            return None
        start = next((index for index, item in enumerate(old) if item is new[0]), 0) if new else 0
        kept = min(len(old) - start, len(new))
        while new[:kept] != old[start : start + kept]:
            kept -= 1
        return cls.unchecked(start=start, stop=start + kept, add=new[kept:])

    def applied_to(self, old: tuple[Item, ...]) -> tuple[Item, ...]:
        return old[self.start : self.stop] + self.add


class TokenChange(Record):
    fields: TokenFields
    drags: Splice[Drag] | None = None
    past: Splice[Past] | None = None
    paths: Splice[Path] | None = None
    marks: Splice[Mark] | None = None


_SPLICED = frozenset(TokenChange.record_fields()) - {"fields"}


class Entry(Record):
    """A line of the GM's log."""

    seq: int
    at: float
    code: str
    token: str | None
    name: str | None
    round: int | None
    by: str | None
    reason: str | None
    data: Json
    revertible: bool
    label: str | None = None


class Event(Record):
    """All that one request changed. In `clocks` and `tokens`, None removes."""

    seq: int
    at: float
    settings: Settings | None = None
    courses: tuple[Course, ...] | None = None
    clocks: dict[str, Clock | None] = field(default_factory=dict)
    tokens: dict[str, TokenChange | None] = field(default_factory=dict)
    reverts: Splice[AnyRevert] | None = None
    entries: tuple[Entry, ...] = ()
    relay: RelayChange | None = None
    #: The whole world, as a migration writes it in place of the events before.
    world: World | None = None


def evolve(world: World, event: Event) -> World:
    """The world after `event`. The one before is left as it was."""
    world = event.world or world
    update: Json = {"seq": event.seq}
    if event.settings is not None:
        update["settings"] = event.settings
    if event.courses is not None:
        update["courses"] = event.courses
    if event.clocks:
        update["clocks"] = {key: clock for key, clock in {**world.clocks, **event.clocks}.items() if clock}
    if event.tokens:
        update["tokens"] = tokens = dict(world.tokens)
        for key, change in event.tokens.items():
            if change is None:
                gone = tokens.pop(key).profile
                deleted = {
                    **world.deleted,
                    key: Deleted(name=gone.name, scene=gone.scene, number=gone.number),
                }
                update["deleted"] = dict(list(deleted.items())[-_DELETED_KEPT:])
            else:
                tokens[key] = changed_token(tokens.get(key), change)
    if event.reverts is not None:
        update["reverts"] = event.reverts.applied_to(world.reverts)
    if event.relay is not None:
        update["relay"] = event.relay.applied_to(world.relay)
    return world.but(**update)


def changed_token(old: Token | None, change: TokenChange) -> Token:
    fields = {**change.fields}
    if old is None:
        old, fields = Token(**fields), {}
    for name, splice in vars(change).items():
        if splice and name in _SPLICED:
            fields[name] = splice.applied_to(fields.get(name, getattr(old, name)))
    return old.but(**fields)


def token_change(old: Token | None, new: Token) -> TokenChange | None:
    """What turns `old` into `new`, or None where they are alike."""
    if old is None:
        return TokenChange(fields={**vars(new)})
    before = vars(old)
    fields, lists = {}, {}
    for name, value in vars(new).items():
        if value is before[name]:
            continue
        if name in _SPLICED:
            if splice := Splice.between(before[name], value):
                lists[name] = splice
        elif value != before[name]:
            fields[name] = value
    return TokenChange.unchecked(fields=fields, **lists) if fields or lists else None
