"""Exact odds for six-sided dice, some of which explode.

An exploding die has no highest total, but the totals *below* a target are finitely many. So each list here
holds whole-number weights for the totals below a horizon, and the chance is what they leave of the whole.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

# A smaller chance is given as 0.
_NEGLIGIBLE = Fraction(1, 10**250)
# This far beyond a throw of all sixes, the chance is negligible for any pool, and is not worked out.
_HOPELESS = 3000


@lru_cache(maxsize=1024)
def chance_of(target: int, plain: int, exploding: int, cancels: bool) -> Fraction:
    """The chance of `target` or more. With `cancels`, a wild 1 drops itself and the best plain die."""
    if target <= 0:
        return Fraction(1)
    if target > 6 * (plain + exploding) + _HOPELESS:
        return Fraction(0)
    horizon = max(128, 1 << target.bit_length())
    at_most, everything = _cumulative(plain, exploding, cancels, horizon)
    chance = Fraction(everything - at_most[target - 1], everything)
    return chance if chance >= _NEGLIGIBLE else Fraction(0)


@lru_cache(maxsize=256)
def _cumulative(plain: int, exploding: int, cancels: bool, horizon: int) -> tuple[list[int], int]:
    # Scaled so that every division by six below is exact.
    scale = 6 ** (exploding + horizon // 6 + 1)
    weights = _padded([weight * scale for weight in _sums(plain, 6)], horizon)
    if cancels:
        # The wild die as usual, but for the sixth of throws where it shows 1.
        with_one = _padded([0, *weights], horizon)
        cancelled = _padded([weight * scale for weight in _sums_without_highest(plain)], horizon)
        weights = [
            usual + (instead - one) // 6
            for usual, one, instead in zip(_explode(weights), with_one, cancelled, strict=True)
        ]
    for _ in range(exploding - cancels):
        weights = _explode(weights)
    return list(accumulate(weights)), scale * 6**plain


def _padded(weights: list[int], length: int) -> list[int]:
    return weights[:length] + [0] * (length - len(weights))


def _explode(weights: list[int]) -> list[int]:
    """Add one die whose 6 is added and thrown again."""
    added: list[int] = []
    for total in range(len(weights)):
        after_six = added[total - 6] if total >= 6 else 0
        added.append((sum(weights[max(0, total - 5) : total]) + after_six) // 6)
    return added


def _sums(dice: int, sides: int) -> list[int]:
    """In how many ways `dice` dice, each from 1 to `sides`, make each total."""
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, total - sides) : total]) for total in range(len(ways) + sides)]
    return ways


def _sums_without_highest(dice: int) -> list[int]:
    if not dice:
        return [1]
    length = 6 * dice + 1
    ways = [0] * length
    lower = [0] * length
    for highest in range(1, 7):
        up_to = _padded(_sums(dice, highest), length)
        for total in range(highest, length):
            ways[total - highest] += up_to[total] - lower[total]
        lower = up_to
    return ways
