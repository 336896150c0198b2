"""OpenD6's numbers, which a GM's house rules can replace."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .._units import Number, amount
from ._modes import TERRAINS

_MODES = {"run": (0, 5), "swim": (5, 5), "climb": (5, 10), "jump": (5, 10), "fly": (0, 5)}
_LEVELS = {"stopped": (0, 2), "cautious": (0, 4), "cruising": (0, 6), "high": (5, 8), "all_out": (10, 10)}

STUNTS = {"accelerate": 10, "brake": 10, "land": 10, "sideswipe": 10, "park": 6, "regain": 15}
CONDITIONS = {"ram": 10, "reverse": 6, "off_road": 6, "steep": 6, "debris": 3}


@dataclass(frozen=True, eq=False)
class Tables:
    """By default the book's.

    >>> Tables().turn(100), Tables(terrains={**TERRAINS, "moderate": 2}).terrain(5)
    ((90, 15), 2)
    """

    #: Each mode's difficulty for its first step, and what each further step adds.
    modes: Mapping[str, tuple[int, int]] = field(default_factory=_MODES.copy)
    terrains: Mapping[str, int] = field(default_factory=TERRAINS.copy)
    #: Each level's base difficulty, and the dice of damage of a collision at it.
    levels: Mapping[str, tuple[int, int]] = field(default_factory=_LEVELS.copy)
    #: Each stunt's difficulty, and what each condition adds.
    stunts: Mapping[str, int] = field(default_factory=(STUNTS | CONDITIONS).copy)
    #: From so many degrees, this difficulty; the gentlest first.
    turns: tuple[tuple[int, int], ...] = ((15, 5), (45, 9), (90, 15), (135, 21))

    def terrain(self, modifier: int) -> int:
        """What ground adds that the book rates at `modifier`. Between two terrains, it stays between them."""
        added = self.terrains["easy"]
        for name, book in TERRAINS.items():
            if book > modifier:
                return min(added, self.terrains[name])
            added = self.terrains[name] + modifier - book
        return added

    def turn(self, degrees: Number) -> tuple[int, int] | None:
        """The row of `turns` that this angle reaches, if any."""
        angle = amount(degrees, "turn", 180)
        return next((row for row in reversed(self.turns) if angle >= row[0]), None)


BOOK = Tables()
