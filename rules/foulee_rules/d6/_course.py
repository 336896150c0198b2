"""What one mover faces in one mode for one round: its limits, its difficulties, and what a roll brings."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count

from .._reasons import Reason
from .._units import MAX_MODIFIER, ZERO, Number, amount, centimetres, one_of, whole, within
from ._base import Acceleration, Band, BaseCourse, Outcome, Result
from ._modes import MODES, Mode, ladder
from ._tables import BOOK, Tables

_DROWNING_STEP = 3
_RUN_UP_STEP = 5
_RUN_UP_ROUNDS = 2


class Course(BaseCourse):
    """A creature's round in one mode.

    `pace` is what it covered the round before, `fatigue` the modifier to a fast move, `failed_rounds` the
    swimming rolls that it has failed in a row, `run_up` its rounds of run-up, and `modifier` the GM's own.
    `turn`, in degrees, is a stunt for a flyer beyond one Move.
    """

    __slots__ = (
        "_added",
        "_base",
        "_fatigue",
        "_ladder",
        "_modifiers",
        "_rise",
        "_trip_margin",
        "_turn",
        "mode",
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
        turn: Number = 0,
        tables: Tables = BOOK,
    ) -> None:
        one_of(mode, "mode", MODES)
        super().__init__(rate, pace, acceleration)
        self.mode = mode
        caps = [] if max_moves is None else [amount(max_moves, "number of Moves") * self.rate]
        rounds = min(whole(run_up, "run-up"), _RUN_UP_ROUNDS)
        if mode == "jump":
            self._limit(None)
            self.bonus = _RUN_UP_STEP * rounds
        else:
            self._limit(_window(acceleration, self.pace, self.rate), *caps)
        self._ladder = ladder(mode, self.rate)
        self._base, rise = tables.modes[mode]
        self._rise = whole(rise, "rise of a step", least=1)
        row = tables.turn(turn)
        self._turn = Reason("turn", row[1], row[0]) if row and mode == "fly" else None
        self._trip_margin = whole(trip_margin, "trip margin", least=1)
        self._fatigue = 0 if mode == "jump" else whole(fatigue, "fatigue", most=MAX_MODIFIER)
        failed = whole(failed_rounds, "number of failed rounds")
        self._modifiers = (
            Reason("terrain", tables.terrain(whole(terrain, "terrain"))),
            Reason("drowning", _DROWNING_STEP * failed if mode == "swim" else 0, failed),
            Reason("gm", whole(modifier, "modifier", -MAX_MODIFIER, MAX_MODIFIER)),
        )
        self._added = sum(reason.value for reason in self._modifiers)

    def reasons(self, metres: Number) -> tuple[Reason, ...]:
        """The items that add up to the difficulty. That of 0 m is the first step's: staying afloat."""
        return self._reasons(self._step(metres))

    def difficulty(self, metres: Number) -> int:
        return self._difficulty(self._step(metres))

    def needs_roll(self, metres: Number) -> bool:
        """Whether covering `metres` takes a roll. Standing still takes none, unless it is to stay afloat."""
        _, drowning, _ = self._modifiers
        return self.difficulty(metres) > 0 and (drowning.value > 0 or not within(metres, 0))

    def bands(self, start: Number = 0) -> Iterator[Band]:
        for step in count(self._step(self.cut(start))):
            end = self._ladder.end(step)
            last = within(self._farthest, end)
            yield Band(self._farthest if last else end, self._difficulty(step))
            if last:
                return

    def resolve(self, metres: Number, total: int, *, covered: Number = 0, aim: Number = 0) -> Result:
        wanted, before, step = _declaration(self, metres, covered, aim)
        whole(total, "total", -MAX_MODIFIER, MAX_MODIFIER)
        outcome: Outcome
        outcome, reach = ("free", self.free()) if step is None else self._outcome(step, total + self.bonus)
        gets = wanted if within(wanted, reach) else reach
        if outcome == "tripped":
            reach = gets
        return Result(outcome, max(gets, before), max(reach, before))

    def _outcome(self, step: int, total: int) -> tuple[Outcome, Fraction]:
        missed_by = self._difficulty(step) - total
        if missed_by <= 0:
            return "passed", min(self._ladder.end(step), self._farthest)
        if self.mode == "swim":
            return "drowning", ZERO
        if self.mode == "jump":
            return "failed", ZERO
        if momentum := _momentum(self):
            holds_from, slowing = momentum
            return ("held", self._bought(total)) if max(total, 0) >= holds_from else slowing
        keeps_going = self.mode != "climb" and max(total, 0) >= self._difficulty(0)
        reach = min(self.rate, self._farthest) if keeps_going else ZERO
        return "tripped" if missed_by >= self._trip_margin else "failed", reach

    def _step(self, metres: Number) -> int:
        return self._ladder.step(amount(metres, "distance"))

    def _reasons(self, step: int) -> tuple[Reason, ...]:
        terrain, drowning, gm = self._modifiers
        own = Reason("base", self._base), Reason("extra", step * self._rise, step)
        fatigue = Reason("fatigue", self._fatigue if step else 0)
        turns = self._turn and step and self._turn.value > self._base + step * self._rise
        first, *items = (self._turn,) if self._turn and turns else own
        return first, *(item for item in (*items, terrain, fatigue, drowning, gm) if item.value)

    def _difficulty(self, step: int) -> int:
        if not step:
            return self._base + self._added
        own = max(self._base + step * self._rise, self._turn.value if self._turn else 0)
        return own + self._added + self._fatigue

    def _bought(self, total: int) -> Fraction:
        total = max(total, 0)
        if total < self._difficulty(0):
            return ZERO
        steps = (
            0 if total < self._difficulty(1) else (total - self._difficulty(0) - self._fatigue) // self._rise
        )
        return min(self._ladder.end(steps), self._farthest)


@lru_cache(maxsize=64, typed=True)
def _declaration(
    course: Course, metres: Number, covered: Number, aim: Number
) -> tuple[Fraction, Fraction, int | None]:
    """The same for every total: what is wanted, what was covered, and the step that is rolled for, if any."""
    wanted, before = course.cut(metres), amount(covered, "distance")
    declared = max(wanted, course.cut(aim))
    return wanted, before, course._step(declared) if course.needs_roll(declared) else None


@lru_cache(maxsize=64)
def _momentum(course: Course) -> tuple[int, tuple[Outcome, Fraction]] | None:
    """For a mover with a pace to keep: the least total that holds it, and what a lower one brings."""
    if not (course.window and centimetres(course.pace) > 0):
        return None
    holds_from, spare = (
        course.difficulty(course.pace),
        centimetres(course.pace) - centimetres(2 * course.rate),
    )
    if spare > 0:
        return holds_from, ("slowed", min(course.pace - 2 * course.rate, course._farthest))
    return holds_from, ("tripped" if spare else "stopped", ZERO)


def _window(acceleration: Acceleration, pace: Fraction, rate: Fraction) -> tuple[Fraction, Fraction] | None:
    slower, faster = pace - 2 * rate, pace + 2 * rate
    match acceleration:
        case "fixed":
            return max(ZERO, slower), faster
        case "doubling":
            return max(ZERO, min(pace / 2, slower)), max(2 * pace, faster)
        case "off":
            return None
