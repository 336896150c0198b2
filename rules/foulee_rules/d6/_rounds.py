"""What carries from one round to the next: pace, fatigue and breath."""

from .._errors import RulesError
from .._units import whole
from ._course import Outcome
from ._modes import Mode

ROUND_SECONDS = 5


def keeps_pace(mode: Mode, outcome: Outcome) -> bool:
    """Whether what was covered on this outcome becomes next round's pace, which is otherwise 0."""
    if mode == "jump" or (mode, outcome) == ("climb", "failed"):
        return False
    return outcome not in ("stopped", "tripped", "drowning")


def fatigue(fast_rounds: int, fatigue_rounds: int | None) -> int:
    """The modifier to a fast move that follows `fast_rounds` fast rounds in a row.

    >>> [fatigue(rounds, fatigue_rounds=2) for rounds in range(4)]
    [0, 0, 3, 6]
    """
    if fatigue_rounds is None:
        return 0
    return 3 * max(
        0, whole(fast_rounds, "number of fast rounds") - whole(fatigue_rounds, "fatigue limit") + 1
    )


def breath(total: int, *, bonus: int = 0, stamina: bool = False) -> int:
    """The seconds of breath that a Physique or stamina total gives, with `bonus` seconds of preparation.

    >>> breath(12), breath(12, bonus=20), breath(12, bonus=500, stamina=True)
    (60, 80, 120)
    """
    seconds = 5 * whole(total, "total", least=1) + whole(bonus, "bonus")
    most = 10 * total
    if seconds >= most and not stamina:
        message = f"Holding one's breath for {most} s on that total takes the stamina skill."
        raise RulesError("needs_stamina", message, most=most)
    return min(seconds, most)
