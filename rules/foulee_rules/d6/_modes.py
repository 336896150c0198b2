"""The five ways to move: each one's rate, and the steps by which its difficulty rises."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._errors import RulesError
from .._units import Number, amount, centimetres, exact, one_of

Mode: TypeAlias = Literal["run", "swim", "climb", "jump", "fly"]
MODES: tuple[Mode, ...] = get_args(Mode)

TERRAINS = {"easy": 0, "moderate": 5, "rough": 10, "very_rough": 15, "hazardous": 20, "very_hazardous": 25}


def rate(
    mode: Mode, move: Number | None = None, *, fly: Number | None = None, trained: bool = False
) -> Fraction:
    """The metres that one Move covers in this mode. `trained` matters to a climber alone.

    >>> [str(rate(mode, move=9)) for mode in ("run", "swim", "climb", "jump")]
    ['9', '5', '9/2', '3']
    """
    one_of(mode, "mode", MODES)
    if mode == "fly":
        if fly is None or not centimetres(amount(fly, "flying rate")):
            raise RulesError("cannot_fly", "Without a flying rate there is no flying.")
        return exact(fly)
    if move is None:
        raise RulesError("no_sheet", "The sheet gives no Move.", name="Move")
    metres = amount(move, "Move")
    if not centimetres(metres):
        raise RulesError("cannot_move", "With a Move of 0 there is no moving.", name="Move")
    match mode:
        case "run":
            return metres
        case "swim":
            return Fraction(ceil(metres / 2))
        case "climb":
            return metres if trained else metres / 2
        case "jump":
            return Fraction(ceil(metres / 4))


class Ladder(NamedTuple):
    """Step 0 reaches `first` metres, and each further step is `stride` longer."""

    first: Fraction
    stride: Fraction

    def step(self, metres: Fraction) -> int:
        """The lowest step that `metres` is within."""
        # The shortest limit that rounds to the same centimetre as the distance.
        shortest_in_200ths = 2 * centimetres(metres) - 1
        # (shortest - first) / stride, rounded up, in whole numbers: fractions are slow.
        first, first_parts = self.first.as_integer_ratio()
        stride, stride_parts = self.stride.as_integer_ratio()
        beyond = shortest_in_200ths * first_parts - 200 * first
        return max(0, -(-beyond * stride_parts // (200 * first_parts * stride)))

    def end(self, step: int) -> Fraction:
        first, first_parts = self.first.as_integer_ratio()
        stride, stride_parts = self.stride.as_integer_ratio()
        return Fraction(first * stride_parts + step * stride * first_parts, first_parts * stride_parts)


def ladder(mode: Mode, rate: Fraction) -> Ladder:
    match mode:
        case "run" | "fly" | "swim":
            return Ladder(rate, rate)
        case "climb":
            return Ladder(rate, Fraction(ceil(rate / 2)))
        case "jump":
            return Ladder(rate, Fraction(2))
