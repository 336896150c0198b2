"""The one way in which the core says no: a code with values, which a client words in its own language."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired

from pydantic import ValidationError
from typing_extensions import TypeAliasType, TypedDict

from foulee_rules import RulesError

ErrorCode = TypeAliasType(
    "ErrorCode",
    Literal[
        "bad_request",
        "unknown_type",
        "unauthorized",
        "forbidden",
        "not_private",
        "slot_taken",
        "protocol_mismatch",
        "unknown_token",
        "unknown_clock",
        "unknown_prompt",
        "no_sheet",
        "cannot_move",
        "cannot_fly",
        "riding",
        "stale",
        "stale_round",
        "already_thrown",
        "nothing_to_undo",
        "not_applicable",
        "limit",
        "storage",
        "internal",
    ],
)

_SHEET_CODES: dict[str, ErrorCode] = {
    "no_sheet": "no_sheet",
    "cannot_move": "cannot_move",
    "wrecked": "cannot_move",
    "cannot_fly": "cannot_fly",
}
# The faults of a value that have words of their own.
_WORDED = ("table_", "bad_maneuverability")
# The faults that pydantic words in Python's terms, though a request is JSON.
_AS_JSON = {
    **dict.fromkeys(("dataclass_type", "dict_type", "model_type"), "Input should be an object"),
    **dict.fromkeys(("list_type", "tuple_type"), "Input should be a valid array"),
    "named_tuple_type": "Input should be an array or an object",
    "unexpected_keyword_argument": "Extra inputs are not permitted",
}
# By the start of pydantic's name for a fault: our kind, and where pydantic puts its bound.
_KINDS = {
    "missing": ("missing", ""),
    "union_tag_not_found": ("missing", ""),
    "extra_forbidden": ("unexpected", ""),
    "unexpected_keyword_argument": ("unexpected", ""),
    "greater_than_equal": ("at_least", "ge"),
    "less_than_equal": ("at_most", "le"),
    "too_short": ("too_short", "min_length"),
    "string_too_short": ("too_short", "min_length"),
    "too_long": ("too_long", "max_length"),
    "string_too_long": ("too_long", "max_length"),
    "literal_error": ("choice", ""),
    "union_tag_invalid": ("choice", ""),
    "int_": ("whole", ""),
    "float_": ("number", ""),
    "finite_number": ("number", ""),
    "string_": ("text", ""),
    "bool_": ("flag", ""),
}


class RefusalView(TypedDict):
    """`message` is English. `values.why` names the cause more closely, where a `code` has several."""

    code: ErrorCode
    message: str
    values: dict[str, Any]
    update: NotRequired[Literal["module", "bridge"]]


class Refusal(Exception):
    """A request turned down, having changed nothing. Each `why` has words in the module's `lang/`."""

    def __init__(self, code: ErrorCode, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.values = values

    def view(self) -> RefusalView:
        return {"code": self.code, "message": self.message, "values": self.values}


def against_the_rules(error: RulesError) -> Refusal:
    code = _SHEET_CODES.get(error.code, "bad_request")
    return Refusal(code, str(error), **{"why": error.code, **error.details})


def invalid(error: ValidationError, *, within: str = "") -> Refusal:
    """The first fault of a request, as its `field`, the `kind` of fault, and the `bound` that it broke.

    `within` names the field that holds the request, where it came inside another.
    """
    first = error.errors(include_url=False, include_input=False)[0]
    context = first.get("ctx", {})
    place = [str(part) for part in first["loc"][0 if within else 1 :]]
    path = ": ".join(part for part in (within, ".".join(place)[:200]) if part)
    fault = _AS_JSON.get(first["type"]) or first["msg"].removeprefix("Value error, ")
    message = f"{path}: {fault}" if path else fault
    names = [part for part in place if part.isidentifier()]
    field = context.get("discriminator", "").strip("'") or (names[-1][:200] if names else "")
    values = {"why": "invalid", "field": field, **_fault(first["type"], context)}
    return Refusal("bad_request", f"{message[:500].rstrip('.')}.", **values)


def _fault(name: str, context: Mapping[str, Any]) -> dict[str, object]:
    if isinstance(cause := context.get("error"), RulesError):
        if cause.code.startswith(_WORDED):
            return {"why": cause.code, **cause.details}
        if "least" in cause.details:
            return {"kind": "at_least", "bound": cause.details["least"]}
        return {"kind": "bad_dice" if cause.code == "bad_dice" else "other"}
    kind, bound = next((found for start, found in _KINDS.items() if name.startswith(start)), ("other", ""))
    return {"kind": kind, "bound": context[bound]} if bound else {"kind": kind}
