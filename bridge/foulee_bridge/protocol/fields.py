"""The building blocks of every record and request."""

from functools import cache
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

from msgspec.json import Encoder
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from foulee_rules import MAX_METRES, RulesError

Json: TypeAlias = dict[str, Any]

#: Writes JSON faster than pydantic does. A model is its fields. A number that is not finite,
#: such as 1e999 in an unread path, becomes null: a browser cannot parse `Infinity`.
encode = Encoder(enc_hook=vars).encode

# Pydantic's slots, set directly.
_new = object.__new__
_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[f"__{name}__"].__set__
    for name in ("dict", "pydantic_fields_set", "pydantic_extra", "pydantic_private")
)


class Model(BaseModel):
    """Strict about names: a mistyped field is an error, not a silent default."""

    # A validator is built at its first use, which shortens every start.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def but(self, **fields: object) -> Self:
        """A copy with these fields changed. A request makes many, and `model_copy` is slower."""
        copy = _new(type(self))
        _set_fields(copy, {**self.__dict__, **fields})
        given = self.__pydantic_fields_set__
        _set_given(copy, given if given.issuperset(fields) else given.union(fields))
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def to_json(self) -> bytes:
        return encode(self)


class Record(Model):
    model_config = ConfigDict(frozen=True)


@cache
def _defaults(model: type[Model]) -> Json:
    """But for a field with one possible value, which tells the members of a union apart."""
    return {
        name: field.get_default(call_default_factory=True)
        for name, field in model.model_fields.items()
        if not field.is_required() and get_args(field.annotation) != (field.default,)
    }


def _unusual_fields(model: Model) -> Json:
    usual = _defaults(type(model))
    return {name: value for name, value in vars(model).items() if name not in usual or usual[name] != value}


#: As `encode`, without the fields that hold their defaults.
encode_briefly = Encoder(enc_hook=_unusual_fields).encode


def _whole_float(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _measurable(value: float) -> float:
    if 0 < value < 0.01:
        raise RulesError("too_small", "must be 0, or at least 0.01", least=0.01)
    return value


#: Lets 5.0 stand for 5. It goes last among a field's annotations.
WHOLE = BeforeValidator(_whole_float)
#: Keeps a rate to what distances are compared at, the centimetre.
MEASURABLE = AfterValidator(_measurable)

Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=500)]
Text: TypeAlias = Annotated[str, Field(max_length=2000)]
Flag: TypeAlias = Annotated[bool, Field(strict=True)]
Metres: TypeAlias = Annotated[float, Field(strict=True, ge=0, le=MAX_METRES, allow_inf_nan=False)]
Modifier: TypeAlias = Annotated[int, Field(strict=True, ge=-(10**6), le=10**6), WHOLE]
Count: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=10**6), WHOLE]
Positive: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=10**6), WHOLE]
Serial: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=2**53), WHOLE]
Mode: TypeAlias = Literal["run", "swim", "climb", "jump", "fly", "drive"]
Privacy: TypeAlias = Literal["public", "gm", "self", "blind"]
Position: TypeAlias = Annotated[dict[str, int | float | str | None], Field(max_length=32)]
Faces: TypeAlias = Annotated[
    tuple[Annotated[int, Field(strict=True, ge=1, le=100)], ...], Field(max_length=1000)
]


class Asker(Record):
    """A user of Foundry. They are `overheard` where Foundry delivers what is sent to them to everyone."""

    user: Id
    name: Text
    gm: Flag
    overheard: Flag = False


class Request(Record):
    id: Id
    #: Given by the relay, for a request that it passes on.
    asker: Asker | None = Field(default=None, exclude=True)
    by: Text | None = None
    reason: Text | None = None


class TokenRequest(Request):
    token: Id


class TokenOverride(TokenRequest):
    type: Literal["override"]
    rev: Serial | None = None


def request_types(union: object) -> frozenset[str]:
    """The `type` names in a union of requests, however it is nested."""
    if isinstance(union, type) and issubclass(union, BaseModel):
        return frozenset(get_args(union.model_fields["type"].annotation))
    return frozenset().union(*map(request_types, get_args(union)))
