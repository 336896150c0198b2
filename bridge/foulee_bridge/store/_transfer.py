"""A world as a file of JSON lines: a heading, a line for each change, and a closing count."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from pydantic import BaseModel, Field
from pydantic_core import from_json

from foulee_bridge._problem import Problem
from foulee_bridge.store._store import Record, Store
from foulee_bridge.table import Event, World, encode, evolve

_FORMAT = 1


class _Heading(BaseModel):
    foulee_export: int
    world: str = Field(min_length=1)
    title: str | None


class _Change(BaseModel):
    request: str
    event: dict[str, Any]
    result: dict[str, Any]


def export_world(store: Store, world: str, file: BinaryIO) -> int:
    """Returns how many changes were written."""
    file.write(encode(_Heading(foulee_export=_FORMAT, world=world, title=store.worlds()[world])) + b"\n")
    count = 0
    for record in store.records(world):
        line = b'{"request":%b,"event":%b,"result":%b}\n'
        file.write(line % (encode(record.request), record.body, record.result))
        count += 1
    file.write(encode({"changes": count}) + b"\n")
    return count


def import_world(store: Store, file: BinaryIO, place: Callable[[str], str]) -> str:
    """Read a world whole or not at all, under the id that `place` gives for its exported one."""
    try:
        heading = _Heading.model_validate_json(file.readline())
    except ValueError:
        raise Problem("That file was not written by `foulee export`.") from None
    if heading.foulee_export > _FORMAT:
        raise Problem("That file was exported by a newer version of Foulée: update Foulée to import it.")
    world = place(heading.world)
    store.replace_world(world, heading.title, _records(world, file))
    store.save_snapshot(world, store.load(world).state)
    return world


def _records(world: str, file: BinaryIO) -> Iterator[Record]:
    state = World()
    for number, line in enumerate(file, start=2):
        if line.isspace():
            continue
        broken = Problem(f"That export is damaged at line {number}, so nothing was imported.")
        try:
            fields = from_json(line)
            if fields == {"changes": state.seq}:
                return
            change = _Change.model_validate(fields)
            # Read as it will be stored, where a number that is not finite is null.
            event = Event.from_json(encode(change.event))
            if event.seq != state.seq + 1:
                raise broken
            state = evolve(state, event)
        except (ValueError, LookupError):
            raise broken from None
        yield Record(world, change.request, event, event.to_json(), encode(change.result))
    raise Problem("That export is cut short, so nothing was imported.")
