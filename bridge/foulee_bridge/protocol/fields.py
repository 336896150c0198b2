"""The building blocks of every record and request."""

from functools import cache
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import to_json

from foulee_rules import MAX_METRES, RulesError

Json: TypeAlias = dict[str, Any]
AnyModel = TypeVar("AnyModel", bound="Model")

_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


def encode(value: object) -> bytes:
    """JSON in which a number that is not finite becomes null, since a browser cannot parse `Infinity`."""
    return to_json(value, inf_nan_mode="null")


class Model(BaseModel):
    """Strict about names: a mistyped field is an error, not a silent default."""

    # A validator is built at its first use, which shortens every start.
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def but(self, **fields: object) -> Self:
        """A copy with these fields changed. The new values are not checked."""
        given = self.__pydantic_fields_set__
        given = given if given.issuperset(fields) else given.union(fields)
        return _assembled(type(self), self.__dict__ | fields, given)

    @classmethod
    def unchecked(cls, **fields: object) -> Self:
        """From values that have their fields' very types already. Defaults are shared, and not copied."""
        return _assembled(cls, _blank(cls) | fields, _names(cls))

    def __eq__(self, other: object) -> bool:
        """By value alone. pydantic would also compare which fields were given and which were left out."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def to_json(self) -> bytes:
        return encode(self)


@cache
def _blank(kind: type[Model]) -> Json:
    """Its fields in their order, each with its default or else None."""
    return dict.fromkeys(kind.model_fields) | vars(kind.model_construct())


@cache
def _names(kind: type[Model]) -> set[str]:
    return set(kind.model_fields)


def _assembled(kind: type[AnyModel], fields: Json, given: set[str]) -> AnyModel:
    """As `model_copy` and `model_construct` end, which take several times as long to get there.

    No model here has extra or private attributes. `given` may be shared with other models.
    """
    model = object.__new__(kind)
    _set_fields(model, fields)
    _set_given(model, given)
    _set_extra(model, None)
    _set_private(model, None)
    return model


class Record(Model):
    model_config = ConfigDict(frozen=True)


class Numerous(Record):
    """A record that a world keeps by the thousand, without pydantic's set of the fields that were given."""

    def model_post_init(self, context: object, /) -> None:
        _set_given(self, _names(type(self)))


def _whole_float(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _measurable(value: float) -> float:
    if 0 < value < 0.01:
        raise RulesError("too_small", "must be 0, or at least 0.01", least=0.01)
    return value


#: Lets 5.0 stand for 5. `WHOLE` goes last among a field's annotations.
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
    """A user of Foundry. `overheard` is set where Foundry delivers that user's messages to everyone."""

    user: Id
    name: Text
    gm: Flag
    overheard: Flag = False


class Request(Record):
    id: Id
    #: Who asked, where the relay passes on another user's request.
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
