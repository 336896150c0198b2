"""The building blocks of every record and request."""

from collections.abc import Callable
from dataclasses import field
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, cast, dataclass_transform, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter
from pydantic.dataclasses import dataclass
from pydantic.fields import FieldInfo
from pydantic_core import to_json

from foulee_rules import MAX_METRES, RulesError

Json: TypeAlias = dict[str, Any]

# A mistyped field is an error. A validator is built at its first use, which shortens every start.
_CONFIG = ConfigDict(extra="forbid", defer_build=True)
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(value: object) -> bytes:
    """JSON in which a number that is not finite becomes null, since a browser cannot parse `Infinity`."""
    return to_json(value, inf_nan_mode="null")


class Model(BaseModel):
    """A request, a sheet or settings: what must know which of its fields were given."""

    model_config = ConfigDict(**_CONFIG, frozen=True)

    def but(self, **fields: object) -> Self:
        """A copy with these fields changed. The new values are not checked."""
        return self.model_copy(update=fields)

    def __eq__(self, other: object) -> bool:
        """By value alone. pydantic would also compare which fields were given and which were left out."""
        return type(other) is type(self) and self.__dict__ == other.__dict__


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Record:
    """Any other value with fields. Each subclass is one of pydantic's dataclasses.

    A world holds thousands, and those are smaller than models, and quicker to read and to copy.
    """

    __pydantic_fields__: ClassVar[dict[str, FieldInfo]]
    #: Its fields in their order, each with its default or else None.
    _blank: ClassVar[Json]

    def __init_subclass__(cls, *, frozen: bool = True) -> None:
        super().__init_subclass__()
        # Compiling `__eq__` and `__repr__` for each class would lengthen every start.
        dataclass(cls, config=_CONFIG, kw_only=True, frozen=frozen, eq=False, repr=False)
        cls._blank = dict.fromkeys(cls.record_fields()) | defaults_of(cls)

    @classmethod
    def record_fields(cls) -> dict[str, FieldInfo]:
        return cls.__pydantic_fields__

    @classmethod
    def parse(cls, value: object) -> Self:
        """From plain values, which are checked."""
        return cast(Self, _adapter(cls).validate_python(value))

    @classmethod
    def parse_json(cls, text: str | bytes) -> Self:
        return cast(Self, _adapter(cls).validate_json(text))

    @classmethod
    def unchecked(cls, **fields: object) -> Self:
        """From values that have their fields' very types already. Defaults are shared, and not copied."""
        record = object.__new__(cls)
        object.__setattr__(record, "__dict__", cls._blank | fields)
        return record

    def but(self, **fields: object) -> Self:
        """A copy with these fields changed. The new values are not checked."""
        record = object.__new__(type(self))
        object.__setattr__(record, "__dict__", self.__dict__ | fields)
        return record

    def dump(self, **options: Any) -> Json:
        """As plain values, with the `options` of pydantic's `dump_python`."""
        return cast(Json, _adapter(type(self)).dump_python(self, mode="json", **options))

    def to_json(self, *, exclude_defaults: bool = False) -> bytes:
        return _adapter(type(self)).dump_json(self, exclude_defaults=exclude_defaults)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash((*self.__dict__.values(),))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"


def defaults_of(kind: type[Record | Model]) -> Json:
    optional = ((name, each) for name, each in kind.__pydantic_fields__.items() if not each.is_required())
    return {name: each.get_default(call_default_factory=True) for name, each in optional}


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


class Asker(Model):
    """A user of Foundry. `overheard` is set where Foundry delivers that user's messages to everyone."""

    user: Id
    name: Text
    gm: Flag
    overheard: Flag = False


class Request(Model):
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
