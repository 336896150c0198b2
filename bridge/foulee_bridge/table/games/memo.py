"""Remembering what was worked out from records."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_MOST_KEPT = 512


def by_identity(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """A cache for records, which never change but cannot be hashed."""
    # Keeping the arguments keeps their ids from being given to other objects.
    kept: dict[tuple[int, ...], tuple[object, Result]] = {}

    @wraps(function)
    def recall(*arguments: *Arguments) -> Result:
        key = tuple(map(id, arguments))
        if found := kept.get(key):
            return found[1]
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        result = function(*arguments)
        kept[key] = arguments, result
        return result

    return recall
