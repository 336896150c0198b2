"""Exact numbers, their bounds, and the one way in which distances are compared."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import TypeAlias

from ._errors import RulesError

Number: TypeAlias = int | float | Fraction

MAX_METRES = 10**9
MAX_MODIFIER = 10**15  # A GM may cancel any difficulty that a distance can have.
ZERO = Fraction(0)


def exact(value: Number) -> Fraction:
    """The number that was written: 0.1 is one tenth, not the nearest binary fraction."""
    return value if isinstance(value, Fraction) else Fraction(*_ratio(value))


def _ratio(value: Number) -> tuple[int, int]:
    if not isinstance(value, float):
        return value.as_integer_ratio()
    if value.is_integer():
        return int(value), 1
    if not isfinite(value):
        raise _not_finite("distance")
    return Decimal(str(value)).as_integer_ratio()


def _not_finite(name: str) -> RulesError:
    return RulesError("not_finite", f"The {name} must be a finite number.", name=name)


def amount(value: Number, name: str, most: int = MAX_METRES) -> Fraction:
    """`value`, exactly, if it lies between 0 and `most`."""
    if isinstance(value, float) and not isfinite(value):
        raise _not_finite(name)
    top, bottom = _ratio(value)
    if top < 0:
        raise RulesError("negative", f"The {name} cannot be negative.", name=name)
    if top > most * bottom:
        raise RulesError("too_large", f"The {name} cannot be more than {most:,}.", name=name, most=most)
    return value if type(value) is Fraction else Fraction(top, bottom)


def whole(value: int, name: str, least: int = 0, most: int = 10**6) -> int:
    """`value`, if it is a whole number from `least` to `most`."""
    if not isinstance(value, int) or not least <= value <= most:
        message = f"The {name} must be a whole number from {least:,} to {most:,}."
        raise RulesError("out_of_range", message, name=name, least=least, most=most)
    return value


def one_of(value: str, name: str, choices: Collection[str]) -> None:
    if value not in choices:
        message = f"There is no {name} called {quoted(value)}; choose from {', '.join(choices)}."
        raise RulesError("unknown_choice", message, name=name, value=value, choices=tuple(choices))


def quoted(text: str) -> str:
    """Someone's input, made short and printable for an error message."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def centimetres(metres: Number) -> int:
    """`metres` to the nearest centimetre, halves going up."""
    top, bottom = _ratio(metres)
    return (200 * top + bottom) // (2 * bottom)


# The same few distances are compared again and again. A fraction is quicker to round than to look up.
_rounded = lru_cache(maxsize=1024, typed=True)(centimetres)


def within(metres: Number, limit: Number) -> bool:
    """Whether a distance is within a limit, both being rounded to the centimetre.

    >>> within(20.004, 20), within(20.005, 20)
    (True, False)
    """
    given = centimetres(metres) if type(metres) is Fraction else _rounded(metres)
    return given <= (centimetres(limit) if type(limit) is Fraction else _rounded(limit))


def add(first: float, second: float) -> float:
    """The sum of two distances as they were written, with no float error to build up.

    >>> add(0.1, 0.2)
    0.3
    """
    if not (first and second):
        return first + second
    if first % 1 == 0 == second % 1:
        return float(first + second)
    (top, bottom), (other_top, other_bottom) = _ratio(first), _ratio(second)
    return (top * other_bottom + other_top * bottom) / (bottom * other_bottom)
