"""One roll as it will be made: for what distance, on which terms, and what each total brings."""

from fractions import Fraction
from functools import lru_cache, reduce
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from foulee_bridge.table.games.referee import Leg, Tweaks
from foulee_rules import add, d6, within

from ._terms import D6Token, Terms, course_of, difficulty_of, figures_of, least_terrain, result_of, terms_of

# The totals beyond so many sixes in a row are counted as one.
_MOST_EXPLOSIONS = 20


class Attempt(NamedTuple):
    """The token has covered `before`, and means to have covered `metres`, or else to roll for `aim`.

    `worst` is the terrain before any ruling of the GM's. A miss is also judged at each of the `stops`.
    """

    terms: Terms
    before: float
    metres: float
    aim: float
    cut: bool
    worst: int
    stops: tuple[tuple[Terms, float], ...]

    @property
    def declared(self) -> float:
        return max(self.metres, self.aim)

    @property
    def needed(self) -> int:
        """The least that the dice must show."""
        return difficulty_of(self.terms, self.declared) - figures_of(self.terms).bonus

    def resolve(self, total: int) -> tuple[d6.Result, Terms]:
        """The farthest result, and the terms that gave it."""
        result = result_of(self.terms, self.metres, total, self.before, self.aim)
        best = result, self.terms
        for terms, metres in self.stops if self.stops and total < self.needed else ():
            short = result_of(terms, metres, total, self.before)
            if not within(short.covered, best[0].covered):
                best = short._replace(outcome="passed") if short.outcome == "free" else short, terms
        return best

    def gained(self, leg: Leg, covered: float) -> float:
        """How much of the held leg the token gets, if the round's metres come to `covered`."""
        return leg.metres if covered >= add(self.before, leg.metres) else add(covered, -self.before)


def attempt_at(referee: D6Token, leg: Leg, tweaks: Tweaks, *, whole: bool = True) -> Attempt:
    """For this leg and, if `whole`, the drag's later legs in the same mode."""
    mode = leg.mode
    if whole and referee.ahead and mode not in referee.once:
        leg = reduce(Leg.joined, referee.ahead_in(mode), leg)
    before = referee.tally.covered.get(mode, 0)
    crossed = max(referee.tally.terrain.get(mode, 0), least_terrain(referee, mode))
    worst = max(leg.terrain, crossed)
    terrain = worst if tweaks.terrain is None else tweaks.terrain
    terms = terms_of(referee, mode, terrain, tweaks.adjust, leg.turn, leg.stunts)
    figures = figures_of(terms)
    if figures.refused:
        course_of(terms)
    top = figures.top

    def cut(metres: float) -> float:
        return metres if top is None or within(metres, top) else top

    stops = []
    if referee.settings.terrain_rule == "reached" and tweaks.terrain is None:
        stops = [
            (
                terms_of(referee, mode, max(ground, crossed), tweaks.adjust, turn, stunts),
                cut(add(before, end)),
            )
            for end, ground, turn, stunts in leg.grounds
            if max(ground, crossed) < worst
        ]
    wanted = add(before, leg.metres)
    aim = tweaks.aim or (0 if wanted else _farthest_alike(terms, cut(referee.coasting())))
    return Attempt(terms, before, cut(wanted), cut(aim), cut(wanted) != wanted, worst, tuple(stops))


def _farthest_alike(terms: Terms, metres: float) -> float:
    """A roll made before any drag is for the longest distance that is no harder than these metres."""
    course = course_of(terms)
    if not metres and "regain" not in terms.stunts:
        return 0
    if terms.busy and not course.is_action(metres):
        # A longer move would be an action, and cost a die.
        return metres
    alike = takewhile(lambda band: band.difficulty <= difficulty_of(terms, metres), course.bands(metres))
    return max([metres, *(float(band.to) for band in alike)])


@lru_cache(maxsize=1024)
def spread_of(attempt: Attempt, pool: d6.Pool) -> tuple[tuple[Fraction, float], ...]:
    """Each distance that the round may come to, with its exact chance."""
    needed = attempt.needed
    if not pool.dice:
        return ((Fraction(1), float(attempt.resolve(min(0, needed - 1))[0].covered)),)
    last = min(needed, pool.pips + 6 * (pool.dice + _MOST_EXPLOSIONS))
    totals = range(min(pool.pips, last), last + 1)
    # Each distance, with the chance of the lowest total that gives it or of any higher.
    steps = [
        (covered, pool.chance(next(same)))
        for covered, same in groupby(totals, lambda total: float(attempt.resolve(total)[0].covered))
    ]
    return tuple(
        (chance - above, covered)
        for (covered, chance), (_, above) in pairwise([*steps, (0.0, Fraction(0))])
        if chance != above
    )
