"""Dice codes, what changes them, and what thrown faces add up to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from .._errors import RulesError
from .._units import one_of, quoted, whole
from ._odds import chance_of

WildOne: TypeAlias = Literal["complication", "cancel"]
WILD_ONES: tuple[WildOne, ...] = get_args(WildOne)

MAX_DICE = 100
_MOST_PIPS = 10_000
_CODE = re.compile(r"\s*([0-9]{1,9})\s*[dD]6?\s*(?:([-+−–])\s*([0-9]{1,9})\s*)?")


@dataclass(frozen=True, slots=True)
class Pool:
    """`dice` six-sided dice, one of them wild unless `wild` is false, plus `pips` and Character `points`.

    >>> Pool.parse("2D").chance(10)
    Fraction(17, 72)
    """

    dice: int
    pips: int = 0
    points: int = 0
    wild: bool = True
    wild_one: WildOne = "complication"

    def __post_init__(self) -> None:
        whole(self.dice, "number of dice", most=MAX_DICE)
        whole(self.pips, "number of pips", -_MOST_PIPS, _MOST_PIPS)
        whole(self.points, "number of Character Points", most=MAX_DICE)
        one_of(self.wild_one, "wild-die rule", WILD_ONES)

    @classmethod
    def parse(cls, code: str, *, wild: bool = True, wild_one: WildOne = "complication") -> "Pool":
        """Read `3D+2`, `3d + 2` or `3d6+2`."""
        found = _CODE.fullmatch(code)
        if not found:
            raise RulesError("bad_dice", f"{quoted(code)} is not a dice code such as 3D+2.", value=code)
        dice, sign, pips = found.groups("0")
        return cls(int(dice), int(pips) if sign == "+" else -int(pips), wild=wild, wild_one=wild_one)

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    @property
    def plain(self) -> int:
        """How many of its dice are not wild."""
        return max(0, self.dice - self.wild)

    def adjusted(self, *, dice: int = 0, pips: int = 0, fate: bool = False, points: int = 0) -> "Pool":
        """Doubled by a Fate Point, then with `dice` and `pips` added or taken away, and Character Points.

        >>> str(Pool.parse("3D+2").adjusted(fate=True, dice=-1))
        '5D+4'
        """
        times = 2 if fate else 1
        return replace(
            self,
            dice=max(0, self.dice * times + dice),
            pips=self.pips * times + pips,
            points=self.points + points,
        )

    def chance(self, total: int) -> Fraction:
        """The exact chance of `total` or more. A pool with no dice always fails."""
        if not self.dice:
            return Fraction(0)
        cancels = self.wild and self.wild_one == "cancel"
        return chance_of(total - self.pips, self.plain, self.points + self.wild, cancels)

    def total(self, plain: Sequence[int], wild: Sequence[int] = (), points: Sequence[int] = ()) -> int:
        """What these faces come to. `wild` and `points` include the faces that their sixes threw again.

        >>> Pool(3, 2, wild_one="cancel").total([5, 3], wild=[1])
        5
        """
        exploding = ((wild, min(self.dice, self.wild)), (points, self.points if self.dice else 0))
        if (
            len(plain) != self.plain
            or any(len(faces) != dice + faces.count(6) for faces, dice in exploding)
            or any(faces and (faces[-1] == 6 or not dice) for faces, dice in exploding)
            or not all(1 <= face <= 6 for face in (*plain, *wild, *points))
        ):
            raise RulesError("bad_faces", f"Those faces are not a throw of {self}.", value=str(self))
        if not self.dice:
            return 0
        dropped = 1 + max(plain, default=0) if self.wild_one == "cancel" and 1 in wild[:1] else 0
        return sum(plain) + sum(wild) + sum(points) + self.pips - dropped
