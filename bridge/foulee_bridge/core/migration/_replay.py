"""Applying format 1's events."""

import gzip
import zlib
from collections.abc import Iterable
from contextlib import suppress

from pydantic_core import from_json

from foulee_bridge.core.migration._world import with_wording, world_of
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table import Event

_PATHS_KEPT = 5000
_DELETED_KEPT = 200


class Upgrade:
    """Is given a world's events in order, and then `finish`es the last. Damage raises `ValueError`."""

    def __init__(self, snapshot: bytes | None = None) -> None:
        relay: Json = {"cards": {}, "payments": {}, "orders": {}}
        self._world: Json = {
            "seq": 0,
            "clocks": {},
            "tokens": {},
            "reverts": [],
            "deleted": {},
            "relay": relay,
        }
        #: By the id of a drag or an order. An event could refer to a path that the world already held.
        self._paths: Json = {}
        # A snapshot is only a short cut.
        with suppress(ValueError, LookupError, OSError, EOFError, zlib.error):
            first, *lines = map(from_json, gzip.decompress(snapshot).splitlines()) if snapshot else [{}]
            self._world |= first | {"tokens": {k: v for line in lines for k, v in line["tokens"].items()}}
        for fields in (*self._world["tokens"].values(), *_undone(self._world["reverts"])):
            self._note_paths(fields, refers=False)

    @property
    def seq(self) -> int:
        """Of the last event that the world holds."""
        return int(self._world["seq"])

    def add(self, old: Json) -> Event:
        try:
            if old["seq"] > self.seq:
                self._apply(old)
            kept = {"seq": old["seq"], "at": old["at"], "entries": with_wording(old.get("entries", ()))}
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("the event is not one of format 1") from error
        return Event.parse(kept)

    def finish(self, last: Event) -> Event:
        try:
            return last.but(world=world_of(self._world))
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("the world is not one of format 1") from error

    def _apply(self, event: Json) -> None:
        world, refers = self._world, event.get("refers", False)
        if event["seq"] != self.seq + 1:
            raise ValueError(f"event {self.seq + 1} is missing")
        world["seq"] = event["seq"]
        if event.get("settings"):
            world["settings"] = event["settings"]
        world["clocks"] = _edited(world["clocks"], event.get("clocks", {}))
        for fields in _undone((event.get("reverts") or {"add": []})["add"]):
            self._note_paths(fields, refers=refers)
        world["reverts"] = _spliced(world["reverts"], event.get("reverts"))
        for name, edits in (event.get("relay") or {}).items():
            if name != "dice":
                world["relay"][name] = _edited(world["relay"][name], edits)
        for key, change in event.get("tokens", {}).items():
            if change is None:
                profile = world["tokens"].pop(key)["profile"]
                gone = {
                    "name": profile["name"],
                    "scene": profile["scene"],
                    "number": profile.get("number", 0),
                }
                world["deleted"] = dict([*world["deleted"].items(), (key, gone)][-_DELETED_KEPT:])
                continue
            added = (change.get("drags") or {"add": []})["add"]
            for fields in (change["fields"], {"drags": added}):
                self._note_paths(fields, refers=refers)
            token = world["tokens"][key] = world["tokens"].get(key, {}) | change["fields"]
            for name in ("drags", "past"):
                token[name] = _spliced(token.get(name, []), change.get(name))

    def _note_paths(self, fields: Json, *, refers: bool) -> None:
        """Where an event `refers`, a path is `{"is": PATH}`, or `{"of": ID}` for that of a drag or order."""
        for each in (*fields.get("drags", ()), *fields.get("orders", ())):
            if refers and (wrapped := each.get("path")):
                each["path"] = self._paths.get(wrapped["of"]) if "of" in wrapped else wrapped["is"]
            if each.get("path") is not None:
                self._paths.pop(each["id"], None)
                self._paths[each["id"]] = each["path"]
        while len(self._paths) > _PATHS_KEPT:
            del self._paths[next(iter(self._paths))]


def _undone(reverts: Iterable[Json]) -> list[Json]:
    """The tokens' fields that undoing these rulings would restore."""
    return [one["before"] for each in reverts for one in each.get("tokens", [each]) if "token" in one]


def _edited(old: Json, edits: Json) -> Json:
    return {key: value for key, value in (old | edits).items() if value is not None} if edits else old


def _spliced(old: list[Json], splice: Json | None) -> list[Json]:
    return [*old[splice["start"] : splice["stop"]], *splice["add"]] if splice else old
