"""Movement in combat: which gait and stance a distance takes, and the d100 roll that goes with it."""

from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._reasons import Reason
from .._units import MAX_MODIFIER, Number, amount, one_of, whole, within
from ._speeds import GAITS, MAX_SOUPLESSE, Gait, checked_souplesse, speed

Stance: TypeAlias = Literal["careful", "reckless"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Pace(NamedTuple):
    """A gait in a stance: how far it can `reach` in a round, and the `reasons` that make up its target."""

    gait: Gait
    stance: Stance
    m_per_segment: Fraction
    reach: Fraction
    reasons: tuple[Reason, ...]

    @property
    def target(self) -> int:
        return sum(reason.value for reason in self.reasons)

    @property
    def chance(self) -> Fraction:
        """The exact chance that 1d100 is at or under the target."""
        return Fraction(min(100, max(0, self.target)), 100)

    def outcome(self, roll: int) -> Literal["passed", "exposed"]:
        return "passed" if roll <= self.target else "exposed"

    def segments(self, metres: Number) -> int:
        """The whole segments that `metres` lasts. What is within its reach never outlasts the round."""
        distance = amount(metres, "distance")
        return ceil(
            (min(distance, self.reach) if within(distance, self.reach) else distance) / self.m_per_segment
        )


class Combat:
    """One mover's round.

    `score` defaults to Souplesse, `gait` and `stance` pin them, and `modifier` is the GM's.
    """

    __slots__ = ("paces",)

    def __init__(
        self,
        souplesse: Number | None,
        *,
        score: Number | None = None,
        gait: Gait | None = None,
        stance: Stance | None = None,
        round_segments: int = 50,
        reckless_modifier: int = -80,
        modifier: int = 0,
    ) -> None:
        if stance is not None:
            one_of(stance, "stance", STANCES)
        whole(round_segments, "number of segments", least=1)
        own_score = floor(
            checked_souplesse(souplesse) if score is None else amount(score, "score", MAX_SOUPLESSE)
        )
        reckless = Reason("reckless", whole(reckless_modifier, "modifier", -MAX_MODIFIER, MAX_MODIFIER))
        gm = [Reason("gm", whole(modifier, "modifier", -MAX_MODIFIER, MAX_MODIFIER))] if modifier else []
        paces: list[Pace] = []
        for each_stance in STANCES if stance is None else (stance,):
            careful = each_stance == "careful"
            reasons = (Reason("score", own_score), *([] if careful else [reckless]), *gm)
            for each_gait in GAITS if gait is None else (gait,):
                stride = speed(souplesse, each_gait, careful=careful).m_per_segment
                if not paces or stride > paces[-1].m_per_segment:
                    paces.append(Pace(each_gait, each_stance, stride, stride * round_segments, reasons))
        #: Those that a distance can be judged at, slowest first. The last one's reach is where a drag is cut.
        self.paces = tuple(paces)

    def cut(self, metres: Number) -> Fraction:
        """`metres`, or the farthest reach where it is beyond it."""
        wanted, top = amount(metres, "distance"), self.paces[-1].reach
        return wanted if within(wanted, top) else top

    def pace(self, metres: Number) -> Pace:
        """The slowest and most careful way to cover `metres` in the round, or else the fastest there is."""
        distance = amount(metres, "distance")
        return next((pace for pace in self.paces if within(distance, pace.reach)), self.paces[-1])
