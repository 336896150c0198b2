"""What goes with a round's movement: pace, fatigue, breath, other actions and falls."""

from .._errors import RulesError
from .._units import Number, amount, centimetres, whole
from ._base import Outcome
from ._dice import MAX_DICE
from ._modes import Mode

ROUND_SECONDS = 5
_FALL_STEP_CM = 150
_LEAST_FALL_DICE = 2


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


def action_penalty(others: int, moves: int, *, listed: int = 0) -> int:
    """The dice lost to `others` actions and to `moves` that are actions, beyond the cost of `listed` ones.

    >>> action_penalty(1, 1), action_penalty(2, 2), action_penalty(2, 1, listed=2), action_penalty(1, 0)
    (1, 3, 1, 0)
    """
    actions = whole(others, "number of actions", most=MAX_DICE) + whole(moves, "number of actions")
    return max(0, actions - max(1, whole(listed, "number of actions")))


def fall_dice(height: Number) -> int:
    """The dice of damage of a fall: one for each whole 1.5 m, from 3 m, and no more than a pool can hold.

    >>> [fall_dice(height) for height in (2.99, 3, 4.49, 4.5)]
    [0, 2, 2, 3]
    """
    dice = centimetres(amount(height, "height")) // _FALL_STEP_CM
    return min(dice, MAX_DICE) if dice >= _LEAST_FALL_DICE else 0
