"""What one mover faces in one mode for one round: its limits, its difficulties, and what a roll brings."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._errors import RulesError
from .._reasons import Reason
from .._units import MAX_METRES, MAX_MODIFIER, ZERO, Number, amount, centimetres, one_of, whole, within
from ._dice import Pool
from ._modes import MODES, Mode, ladder

Acceleration: TypeAlias = Literal["fixed", "doubling", "off"]
ACCELERATIONS: tuple[Acceleration, ...] = get_args(Acceleration)

Outcome: TypeAlias = Literal["free", "passed", "held", "slowed", "stopped", "failed", "tripped", "drowning"]

_DROWNING_STEP = 3
_RUN_UP_STEP = 5
_RUN_UP_ROUNDS = 2


class Result(NamedTuple):
    """A settled roll: the metres `covered` this round, and how far later drags may `reach` on that roll."""

    outcome: Outcome
    covered: Fraction
    reach: Fraction


class Band(NamedTuple):
    """Distances up to `to`, and beyond the band before, have this difficulty."""

    to: Fraction
    difficulty: int


class Course:
    """One mover, mode and round. Every `metres` below is all that it covers in that mode that round.

    `pace` is what it covered the round before, `fatigue` the modifier to a fast move, `failed_rounds` the
    swimming rolls that it has failed in a row, `run_up` its rounds of run-up, and `modifier` the GM's own.
    """

    __slots__ = (
        "_easiest",
        "_farthest",
        "_fatigue",
        "_ladder",
        "_modifiers",
        "_trip_margin",
        "bonus",
        "mode",
        "pace",
        "rate",
        "top",
        "window",
    )

    def __init__(
        self,
        mode: Mode,
        rate: Number,
        *,
        pace: Number = 0,
        acceleration: Acceleration = "off",
        max_moves: Number | None = None,
        trip_margin: int = 10,
        terrain: int = 0,
        fatigue: int = 0,
        failed_rounds: int = 0,
        run_up: int = 0,
        modifier: int = 0,
    ) -> None:
        one_of(mode, "mode", MODES)
        one_of(acceleration, "acceleration", ACCELERATIONS)
        self.mode = mode
        self.rate = amount(rate, "rate")
        if not centimetres(self.rate):
            raise RulesError("cannot_move", "With a rate of 0 there is no moving.", name="rate")
        self.pace = amount(pace, "pace")
        #: The legal distances, or None where any is legal.
        self.window = None if mode == "jump" else _window(acceleration, self.pace, self.rate)
        tops = [self.window[1]] if self.window else []
        if max_moves is not None:
            most = amount(max_moves, "number of Moves") * self.rate
            tops += [] if mode == "jump" else [most]
        #: Where a drag is cut, or None.
        self.top = min(tops, default=None)
        self._farthest = min([*tops, Fraction(MAX_METRES)])
        rounds = min(whole(run_up, "run-up"), _RUN_UP_ROUNDS)
        #: What the run-up adds to the total.
        self.bonus = _RUN_UP_STEP * rounds if mode == "jump" else 0
        self._ladder = ladder(mode, self.rate)
        self._trip_margin = whole(trip_margin, "trip margin", least=1)
        self._fatigue = 0 if mode == "jump" else whole(fatigue, "fatigue", most=MAX_MODIFIER)
        failed = whole(failed_rounds, "number of failed rounds")
        self._modifiers = (
            Reason("terrain", whole(terrain, "terrain")),
            Reason("drowning", _DROWNING_STEP * failed if mode == "swim" else 0, failed),
            Reason("gm", whole(modifier, "modifier", -MAX_MODIFIER, MAX_MODIFIER)),
        )
        self._easiest = self._ladder.base + sum(reason.value for reason in self._modifiers)

    def cut(self, metres: Number) -> Fraction:
        """`metres`, or the top where it is beyond it."""
        wanted = amount(metres, "distance")
        return wanted if self.top is None or within(wanted, self.top) else self.top

    def reasons(self, metres: Number) -> tuple[Reason, ...]:
        """The items that add up to the difficulty. That of 0 m is the first step's: staying afloat."""
        return self._reasons(self._step(metres))

    def difficulty(self, metres: Number) -> int:
        """The total to reach. At 0 or less there is no roll."""
        return self._difficulty(self._step(metres))

    def needs_roll(self, metres: Number) -> bool:
        """Whether covering `metres` takes a roll. Standing still takes none, unless it is to stay afloat."""
        _, drowning, _ = self._modifiers
        return self.difficulty(metres) > 0 and (drowning.value > 0 or not within(metres, 0))

    def is_action(self, metres: Number) -> bool:
        """False for a short move, of half the rate or less."""
        return not within(metres, self.rate / 2)

    def moves(self, metres: Number) -> int:
        """How many Moves `metres` begins."""
        distance = amount(metres, "distance")
        return 0 if within(distance, 0) else ladder("run", self.rate).step(distance) + 1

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

    def bands(self, start: Number = 0) -> Iterator[Band]:
        """Each step from the one that holds `start`, to the top or else to the longest distance there is."""
        for step in count(self._step(self.cut(start))):
            end = self._ladder.end(step)
            last = within(self._farthest, end)
            yield Band(self._farthest if last else end, self._difficulty(step))
            if last:
                return

    def resolve(self, metres: Number, total: int, *, covered: Number = 0, aim: Number = 0) -> Result:
        """What `total`, before the run-up, brings to a mover who declared `metres`.

        `covered` is what it had covered before this drag, which no roll takes back. `aim` is a farther
        distance whose difficulty it chose to roll against.
        """
        wanted, before = self.cut(metres), amount(covered, "distance")
        declared = max(wanted, self.cut(aim))
        whole(total, "total", -MAX_MODIFIER, MAX_MODIFIER)
        outcome: Outcome
        if self.needs_roll(declared):
            outcome, reach = self._outcome(self._step(declared), total + self.bonus)
        else:
            outcome, reach = "free", self.free()
        reach = min(reach, self._farthest)
        gets = wanted if within(wanted, reach) else reach
        if outcome == "tripped":
            reach = gets
        return Result(outcome, max(gets, before), max(reach, before))

    def _outcome(self, step: int, total: int) -> tuple[Outcome, Fraction]:
        missed_by = self._difficulty(step) - total
        if missed_by <= 0:
            return "passed", self._ladder.end(step)
        if self.mode == "swim":
            return "drowning", ZERO
        if self.mode == "jump":
            return "failed", ZERO
        if self.window and centimetres(self.pace) > 0:
            if max(total, 0) >= self.difficulty(self.pace):
                return "held", self._bought(total)
            spare = centimetres(self.pace) - centimetres(2 * self.rate)
            if spare > 0:
                return "slowed", self.pace - 2 * self.rate
            return "tripped" if spare else "stopped", ZERO
        keeps_going = self.mode != "climb" and max(total, 0) >= self._difficulty(0)
        return "tripped" if missed_by >= self._trip_margin else "failed", self.rate if keeps_going else ZERO

    def _step(self, metres: Number) -> int:
        return self._ladder.step(amount(metres, "distance"))

    def _reasons(self, step: int) -> tuple[Reason, ...]:
        terrain, drowning, gm = self._modifiers
        extra = Reason("extra", step * self._ladder.rise, step)
        fatigue = Reason("fatigue", self._fatigue if step else 0)
        items = (extra, terrain, fatigue, drowning, gm)
        return Reason("base", self._ladder.base), *(item for item in items if item.value)

    def _difficulty(self, step: int) -> int:
        return self._easiest + step * self._ladder.rise + (self._fatigue if step else 0)

    def _bought(self, total: int) -> Fraction:
        spare = max(total, 0) - self._difficulty(0)
        if spare < 0:
            return ZERO
        end = self._ladder.end(max(0, spare - self._fatigue) // self._ladder.rise)
        return min(end, self._farthest)


def _window(acceleration: Acceleration, pace: Fraction, rate: Fraction) -> tuple[Fraction, Fraction] | None:
    slower, faster = pace - 2 * rate, pace + 2 * rate
    match acceleration:
        case "fixed":
            return max(ZERO, slower), faster
        case "doubling":
            return max(ZERO, min(pace / 2, slower)), max(2 * pace, faster)
        case "off":
            return None
