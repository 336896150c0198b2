"""Writing a value as its difference from *sources*: values that the reader already has.

A record or dictionary that is like a part of a source is written with only the fields that differ. Any other
record is written without the fields that hold their defaults. A table named `like` says, by dotted paths,
where each takes its other fields from:

    {"goal": {"walks": false}, "like": {"goal": "was.goal"}}

The table stands beside the data, and its paths hold only our own names, so no user's text is mistaken for it.
"""

from functools import cache
from typing import Any

from foulee_bridge.protocol.fields import Json, Model, Record, defaults_of

_ABSENT = object()
_FLAT = frozenset({str, float, int, bool})


class Fields(dict[str, Any]):
    """Some fields of a record. All of them are written, each as its own difference."""


def write(value: Record | Json, sources: Json, name: str = "") -> Json:
    """A dictionary is compared only with dictionaries of the same `name`: that of their field or source."""
    writer = _Writer()
    for key, source in sources.items():
        if source:
            writer.offer(source, key, key)
    written: Json = writer.written(value, "", name)
    return {**written, "like": writer.like} if writer.like else written


def stated(record: Record) -> Json:
    """Its fields that do not hold their defaults."""
    kind: type = type(record)
    return _differing(vars(record), _defaults(kind) or {})


def read(written: Json, sources: Json) -> Json:
    """Fill in, in place, what `write` left to the sources. A path that leads nowhere is a `LookupError`."""
    for path, source in reversed(written.pop("like", {}).items()):
        part = _at(written, path)
        whole = _fields_of(_at(sources, source)) | part
        part.clear()
        part.update(whole)
    return written


class _Writer:
    def __init__(self) -> None:
        self.like: dict[str, str] = {}
        #: The path and fields of each part of a source: a record by its class, a dictionary by its name.
        self._offered: dict[type | str, list[tuple[str, Json]]] = {}

    def offer(self, value: Any, path: str, name: str) -> None:
        """Of a list, only the last item is offered."""
        kind: type = type(value)
        if kind is dict:
            self._offered.setdefault(name, []).append((path, value))
        elif kind is tuple:
            self.offer(value[-1], f"{path}.-1", name)
        elif kind is Fields or _defaults(kind) is not None:
            fields = _fields_of(value)
            self._offered.setdefault(kind, []).append((path, fields))
            for field, part in fields.items():
                if part and type(part) not in _FLAT:
                    self.offer(part, f"{path}.{field}", field)

    def written(self, value: Any, path: str, name: str) -> Any:
        kind: type = type(value)
        if kind is tuple:
            return [self.written(item, f"{path}{index}.", name) for index, item in enumerate(value)]
        if kind is dict:
            if name not in self._offered:
                return value
            # A dictionary can neither drop a key of its source nor change their order.
            alike = [each for each in self._offered[name] if [*each[1]] == [*value][: len(each[1])]]
            return self._least(value, value, path, alike)
        if kind is Fields:
            fields = {**value}
        elif (defaults := _defaults(kind)) is None:
            return value
        else:
            fields = _differing(vars(value), defaults)
            if kind in self._offered:
                fields = self._least(vars(value), fields, path, self._offered[kind])
        for field, part in fields.items():
            if part and type(part) not in _FLAT:
                fields[field] = self.written(part, f"{path}{field}.", field)
        return fields

    def _least(self, fields: Json, alone: Json, path: str, sources: list[tuple[str, Json]]) -> Json:
        """The fewest fields that give these: `alone`, or those that differ from one of the sources."""
        # A line of `like` weighs about as much as a field.
        least, weight = alone, len(alone)
        for place, other in sources:
            if weight <= 1:
                break
            if len(differing := _differing(fields, other)) + 1 < weight:
                least, weight, self.like[path[:-1]] = differing, len(differing) + 1, place
        return least


def _differing(fields: Json, other: Json) -> Json:
    differing = {}
    for name, value in fields.items():
        theirs = other.get(name, _ABSENT)
        if theirs is not value and (theirs is _ABSENT or theirs != value):
            differing[name] = value
    return differing


@cache
def _defaults(kind: type) -> Json | None:
    """None where the class is no record."""
    return defaults_of(kind) if issubclass(kind, Record | Model) else None


def _fields_of(value: Any) -> Json:
    return value if isinstance(value, dict) else vars(value)


def _at(value: Any, path: str) -> Any:
    for step in path.split(".") if path else ():
        value = value[int(step)] if isinstance(value, list | tuple) else _fields_of(value)[step]
    return value
