"""Speed by gait, and the two questions of travel: how long, and how far."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._errors import RulesError
from .._units import Number, amount, one_of

Gait: TypeAlias = Literal["stroll", "walk", "brisk", "trot", "run", "sprint"]
GAITS: tuple[Gait, ...] = get_args(Gait)

_TENTHS_OF_A_WALK = dict(zip(GAITS, (8, 10, 12, 15, 20, 40), strict=True))
_SEGMENTS_A_SECOND = 10
MAX_SOUPLESSE = 10**6
_MOST_SECONDS = 10**9


class Journey(NamedTuple):
    metres: Fraction
    seconds: Fraction

    @property
    def segments(self) -> int:
        """Its length in segments, a begun one counting whole."""
        return ceil(self.seconds * _SEGMENTS_A_SECOND)

    def days(self, hours_per_day: Number) -> Fraction:
        """Its length in days of so many hours of march, unrounded."""
        hours = amount(hours_per_day, "day's march", 24)
        if not hours:
            raise RulesError("zero", "The day's march cannot be 0.", name="day's march")
        return self.seconds / 3600 / hours


class Speed(NamedTuple):
    kmh: Fraction

    @property
    def m_per_s(self) -> Fraction:
        return self.kmh * Fraction(10, 36)

    @property
    def m_per_segment(self) -> Fraction:
        return self.m_per_s / _SEGMENTS_A_SECOND

    def over(self, metres: Number) -> Journey:
        """How long `metres` takes."""
        distance = amount(metres, "distance")
        return Journey(distance, amount(distance / self.m_per_s, "time", 10**18))

    def during(self, seconds: Number) -> Journey:
        """How far `seconds` carries."""
        time = amount(seconds, "time", _MOST_SECONDS)
        return Journey(time * self.m_per_s, time)


def speed(souplesse: Number | None, gait: Gait = "walk", *, careful: bool = False) -> Speed:
    """The speed at this gait; `careful` movement in combat halves it."""
    one_of(gait, "gait", GAITS)
    walk = checked_souplesse(souplesse) / (20 if careful else 10)
    return Speed(walk * _TENTHS_OF_A_WALK[gait] / 10)


def checked_souplesse(souplesse: Number | None) -> Fraction:
    if souplesse is None:
        raise RulesError("no_sheet", "The sheet gives no Souplesse.", name="Souplesse")
    if not souplesse:
        raise RulesError("cannot_move", "With a Souplesse of 0 there is no moving.", name="Souplesse")
    return amount(souplesse, "Souplesse", MAX_SOUPLESSE)
