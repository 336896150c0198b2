"""What every course has in common, whether its difficulty rises by steps or by levels of speed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._errors import RulesError
from .._reasons import Reason
from .._units import MAX_METRES, ZERO, Number, amount, centimetres, one_of, within
from ._dice import Pool
from ._modes import Ladder

Acceleration: TypeAlias = Literal["fixed", "doubling", "off"]
ACCELERATIONS: tuple[Acceleration, ...] = get_args(Acceleration)

Outcome: TypeAlias = Literal[
    "free", "passed", "held", "slowed", "stopped", "failed", "tripped", "drowning", "lost_control", "stumbled"
]


class Result(NamedTuple):
    """A settled roll: the metres `covered` this round, and how far later drags may `reach` on that roll."""

    outcome: Outcome
    covered: Fraction
    reach: Fraction


class Band(NamedTuple):
    """Distances up to `to`, and beyond the band before, have this difficulty."""

    to: Fraction
    difficulty: int


class BaseCourse(ABC):
    """One mover, mode and round. Every `metres` below is all that it covers in that mode that round."""

    __slots__ = ("_farthest", "bonus", "pace", "rate", "top", "window")

    def __init__(self, rate: Number, pace: Number, acceleration: Acceleration) -> None:
        one_of(acceleration, "acceleration", ACCELERATIONS)
        self.rate = amount(rate, "rate")
        if not centimetres(self.rate):
            raise RulesError("cannot_move", "With a rate of 0 there is no moving.", name="rate")
        self.pace = amount(pace, "pace")
        #: What a run-up adds to the total.
        self.bonus = 0

    def _limit(self, window: tuple[Fraction, Fraction] | None, *caps: Fraction) -> None:
        #: The legal distances, or None where any is legal.
        self.window = window
        tops = [*(window[1:] if window else ()), *caps]
        #: Where a drag is cut, or None.
        self.top = min(tops, default=None)
        self._farthest = min([*tops, Fraction(MAX_METRES)])

    @abstractmethod
    def reasons(self, metres: Number) -> tuple[Reason, ...]:
        """The items that add up to the difficulty."""

    @abstractmethod
    def difficulty(self, metres: Number) -> int:
        """The total to reach. At 0 or less there is no roll."""

    @abstractmethod
    def needs_roll(self, metres: Number) -> bool:
        """Whether covering `metres` takes a roll."""

    @abstractmethod
    def bands(self, start: Number = 0) -> Iterator[Band]:
        """Each step from the one that holds `start`, to the top or else to the longest distance there is."""

    @abstractmethod
    def resolve(self, metres: Number, total: int, *, covered: Number = 0, aim: Number = 0) -> Result:
        """What `total`, before any run-up, brings to a mover who declared `metres`.

        `covered` is what it had covered before this drag, which no roll takes back. `aim` is a farther
        distance whose difficulty it chose to roll against.
        """

    @abstractmethod
    def _bought(self, total: int) -> Fraction: ...

    def cut(self, metres: Number) -> Fraction:
        """`metres`, or the top where it is beyond it."""
        wanted = amount(metres, "distance")
        return wanted if self.top is None or within(wanted, self.top) else self.top

    def is_action(self, metres: Number) -> bool:
        """False for a short move, of half the rate or less."""
        return not within(metres, self.rate / 2)

    def moves(self, metres: Number) -> int:
        """How many Moves `metres` begins."""
        distance = amount(metres, "distance")
        return 0 if within(distance, 0) else Ladder(self.rate, self.rate).step(distance) + 1

    def chance(self, metres: Number, pool: Pool) -> Fraction:
        """The exact chance that `pool` passes, run-up included."""
        return pool.chance(self.difficulty(metres) - self.bonus) if self.needs_roll(metres) else Fraction(1)

    def buys(self, total: int) -> Fraction:
        """The longest legal distance whose difficulty `total`, with the run-up, meets."""
        return self._bought(total + self.bonus)

    def free(self) -> Fraction:
        """The longest legal distance that takes no roll."""
        return self._bought(0)

    def owed(self, covered: Number) -> Fraction:
        """The metres by which a round of `covered` fell short of the window."""
        if self.window is None:
            return ZERO
        least = min(self.window[0], self._farthest)
        return ZERO if within(least, covered) else least - amount(covered, "distance")
