"""From a frame to a checked request, or to a refusal that says what is wrong with it."""

import json
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import PydanticCustomError, from_json

from foulee_bridge.protocol.errors import invalid
from foulee_bridge.protocol.fields import Asker, request_types
from foulee_bridge.table import Command, Query, Refusal, Survey

PROTOCOL = 1

_Text = Annotated[str, Field(max_length=1_000)]
_Id = Annotated[str, Field(min_length=1, max_length=200)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class _Request(_Strict):
    id: _Text


class Hello(_Request):
    type: Literal["hello"]
    protocol: int
    secret: _Text | None = Field(default=None, repr=False)
    code: _Text | None = Field(default=None, repr=False)
    world: _Id | None = None
    role: Literal["foundry", "console"]
    watch: bool = False
    relay: bool = False
    #: Only trade the `code` for a secret, and enter no world.
    pair_only: bool = False
    #: In a first `hello`: play on an empty table that no other client sees, and that is never stored.
    scratch: bool = False
    name: _Text | None = None
    title: _Text | None = None
    version: _Id | None = None

    @model_validator(mode="after")
    def _foundry_names_its_world(self) -> Self:
        if self.role == "foundry" and self.world is None:
            raise PydanticCustomError("missing", "world: a foundry connection must name its world")
        return self


class Beat(_Request):
    type: Literal["beat"]


class User(_Strict):
    id: _Id
    name: _Text
    gm: bool
    active: bool


class Presence(_Request):
    type: Literal["presence"]
    users: list[User] = Field(max_length=1_000)


class View(_Request):
    """Shows the state to the `viewer` at a tab of Foundry, and each change from now on; or to nobody."""

    type: Literal["view"]
    tab: _Id
    viewer: Asker | None = None


class Log(_Request):
    type: Literal["log"]
    token: _Text | None = None
    before: int | None = Field(default=None, ge=0, le=2**53)
    limit: int = Field(default=50, ge=1, le=1_000)
    labels: bool = False


class Export(_Request):
    """A page of the world's export. `after` is the page before's `next`."""

    type: Literal["export"]
    after: int = Field(default=0, ge=0, le=2**53)


class Import(_Request):
    """An export, in parts numbered from 0. With the `last`, it replaces the world."""

    type: Literal["import"]
    part: int = Field(ge=0, le=1_000_000)
    text: str = ""
    #: In place of `text`, a file's own bytes, which may be in any usual encoding.
    data: Base64Bytes = Field(default=b"", strict=False)
    last: bool = False


class FingerprintOf(_Request):
    """Tells histories apart: two that give the same answer are alike up to that change."""

    type: Literal["fingerprint"]
    seq: int = Field(ge=1, le=2**53)


_OwnRequest = Annotated[
    Hello | Beat | Presence | View | Log | Export | Import | FingerprintOf | Survey,
    Field(discriminator="type"),
]


def _members(union: Any) -> tuple[Any, ...]:
    return get_args(get_args(union)[0])


_BY_TYPE: dict[str, list[Any]] = {}
for _member in (*_members(_OwnRequest), *_members(Command), *_members(Query)):
    for _kind in request_types(_member):
        _BY_TYPE.setdefault(_kind, []).append(_member)


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    """Built at the first request of its type, so that a start pays only for those that it needs."""
    union: Any = Annotated[reduce(or_, _BY_TYPE[kind]), Field(discriminator="type")]
    return TypeAdapter(union)


def request_schema() -> dict[str, Any]:
    """The JSON Schema that every request meets."""
    schema = TypeAdapter[Any](_OwnRequest | Command | Query).json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Foulée request", **schema}


def read_envelope(frame: str | bytes, max_nesting: int) -> dict[str, Any]:
    """The frame's fields, of which `id` and `type` are strings."""
    if not isinstance(frame, str):
        raise Refusal("bad_request", "A request is a text frame, not a binary one.")
    try:
        fields = from_json(frame, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal("bad_request", f"That is not JSON that can be read: {error}.") from None
    if not isinstance(fields, dict):
        raise Refusal("bad_request", "A request is a JSON object.")
    for name in ("id", "type"):
        if not isinstance(fields.get(name), str):
            raise Refusal("bad_request", f"{name}: a request needs one, as a string.")
    if frame.count("{") + frame.count("[") > max_nesting and _is_deeper(fields, max_nesting):
        raise Refusal(
            "limit",
            f"A request nests at most {max_nesting} deep (FOULEE_MAX_NESTING).",
            why="most_nesting",
            most=max_nesting,
        )
    return fields


def salvage_id(frame: str | bytes) -> str | None:
    """The id of a refused frame, read leniently so that its sender is not left waiting."""
    try:
        request = json.loads(frame, parse_int=float)["id"] if isinstance(frame, str) else None
        return request.encode().decode() if isinstance(request, str) else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def validate(fields: dict[str, Any]) -> Any:
    """The request as the model for its `type`."""
    if (kind := fields["type"]) not in _BY_TYPE:
        raise Refusal("unknown_type", f"There is no request of type {kind[:40]!r}.")
    try:
        return _adapter(kind).validate_python(fields)
    except ValidationError as error:
        raise invalid(error) from None


def asker_of(fields: dict[str, Any]) -> Asker:
    try:
        return Asker.model_validate(fields["asker"])
    except ValidationError as error:
        raise invalid(error, within="asker") from None


def _is_deeper(fields: dict[str, Any], limit: int) -> bool:
    level: list[Any] = [fields]
    for _ in range(limit):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True
