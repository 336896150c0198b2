"""Events, and how they are applied. They record outcomes, so replaying them never runs the rules."""

from collections.abc import Callable
from typing import Generic, Self, TypeVar

from pydantic import Field

from foulee_bridge.protocol.fields import Json, Record
from foulee_bridge.table.games.registry import Settings
from foulee_bridge.table.state import paths
from foulee_bridge.table.state.relay import RelayChange
from foulee_bridge.table.state.world import (
    Clock,
    Deleted,
    Drag,
    Past,
    Ruling,
    SettingsRevert,
    Token,
    TokenFields,
    TokenRevert,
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
        start = 1 if len(old) > 1 and new and new[0] is old[1] else 0
        kept = min(len(old) - start, len(new))
        while new[:kept] != old[start : start + kept]:
            kept -= 1
        return cls(start=start, stop=start + kept, add=new[kept:])

    def applied_to(self, old: tuple[Item, ...]) -> tuple[Item, ...]:
        return old[self.start : self.stop] + self.add


DragSplice = Splice[Drag]
PastSplice = Splice[Past]
RevertSplice = Splice[Ruling]


class TokenChange(Record):
    fields: TokenFields
    drags: DragSplice | None = None
    past: PastSplice | None = None


_NO_CHANGE = TokenChange(fields={}, drags=None, past=None)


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
    clocks: dict[str, Clock | None] = Field(default_factory=dict)
    tokens: dict[str, TokenChange | None] = Field(default_factory=dict)
    reverts: RevertSplice | None = None
    entries: tuple[Entry, ...] = ()
    relay: RelayChange | None = None
    #: Whether its paths are wrapped, as `paths` describes.
    refers: bool = False

    @classmethod
    def from_json(cls, data: bytes | str) -> Self:
        return cls.model_validate_json(data)


def referring(world: World, event: Event) -> Event:
    """The same event, without the paths that `world` already holds."""
    return _rewritten(event, lambda key: paths.wrapper(world, key)).but(refers=True)


def _rewritten(event: Event, rewriter: Callable[[str], paths.Rewrite]) -> Event:
    def of_change(key: str, change: TokenChange) -> TokenChange:
        rewrite, drags = rewriter(key), change.drags
        drags = drags and drags.but(add=paths.in_drags(drags.add, rewrite))
        return change.but(fields=paths.in_fields(change.fields, rewrite), drags=drags)

    def of_revert(revert: Ruling) -> Ruling:
        if isinstance(revert, SettingsRevert):
            return revert.but(tokens=tuple(map(of_revert, revert.tokens)))
        return paths.in_revert(revert, rewriter(revert.token)) if isinstance(revert, TokenRevert) else revert

    tokens = {key: change and of_change(key, change) for key, change in event.tokens.items()}
    reverts = event.reverts and event.reverts.but(add=tuple(map(of_revert, event.reverts.add)))
    return event.but(tokens=tokens, reverts=reverts)


def evolve(world: World, event: Event) -> World:
    """The world after `event`. The one before is left as it was."""
    if event.refers:
        event = _rewritten(event, lambda key: paths.unwrapper(world, key))
    update: Json = {"seq": event.seq}
    if event.settings is not None:
        update["settings"] = event.settings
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
                tokens[key] = _changed(tokens.get(key), change)
    if event.reverts is not None:
        update["reverts"] = event.reverts.applied_to(world.reverts)
    if event.relay is not None:
        update["relay"] = event.relay.applied_to(world.relay)
    return world.but(**update)


def _changed(old: Token | None, change: TokenChange) -> Token:
    token = Token(**change.fields) if old is None else old.but(**change.fields)
    if change.drags is not None:
        token.drags = change.drags.applied_to(token.drags)
    if change.past is not None:
        token.past = change.past.applied_to(token.past)
    return token


def token_change(old: Token | None, new: Token) -> TokenChange | None:
    """What turns `old` into `new`, or None where they are alike."""
    if old is None:
        return TokenChange(fields=dict(new))
    before = vars(old)
    fields = {
        name: value
        for name, value in vars(new).items()
        if value is not before[name] and value != before[name]
    }
    if not fields:
        return None
    drags = DragSplice.between(old.drags, fields.pop("drags")) if "drags" in fields else None
    past = PastSplice.between(old.past, fields.pop("past")) if "past" in fields else None
    return _NO_CHANGE.but(fields=fields, drags=drags, past=past)
