"""How far a token may go along a route this round, and the distance that the odds favour."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from functools import partial
from itertools import chain, groupby, product
from math import prod
from operator import attrgetter
from typing import Any, TypeAlias

from foulee_bridge.protocol.fields import Mode, encode
from foulee_bridge.table.games.memo import Memo
from foulee_bridge.table.games.referee import UNTWEAKED, Ask, Leg, Referee, SentLeg, total_metres
from foulee_bridge.table.state.pursuit import Stretch
from foulee_rules import MAX_METRES, RulesError, add, within

AnyReferee: TypeAlias = Referee[Any, Any, Any]
Route: TypeAlias = Sequence[SentLeg]

_EASY = Stretch(start=-MAX_METRES)
# Averages that differ by less than this are equal.
_DIGITS = 9
# Most of a squad's runners are alike, and have the same choices.
_STATE = attrgetter(*(field.name for field in fields(Referee) if field.name != "settings"))
_REACHES, _MEANS = Memo[float](), Memo[float]()


def length(route: Route) -> float:
    return total_metres(leg.metres for leg in route)


def reach(referee: AnyReferee) -> float:
    """The most metres that a token could cover this round, in any mode."""
    return _REACHES.recall(referee.settings, _STATE(referee), partial(_reach, referee))


def _reach(referee: AnyReferee) -> float:
    return max((max(steps(referee, mode, 0), default=0) for mode in referee.catalogue["modes"]), default=0)


def over_ground(referee: AnyReferee, ground: Sequence[Stretch], position: float, metres: float) -> Route:
    """So many metres from a position, with no map. A course's gap is jumped whole, or not at all."""
    stretches, end = [_EASY, *ground], add(position, metres)
    route = []
    for stretch, following in zip(stretches, [*(each.start for each in ground), end], strict=True):
        part = add(min(end, following), -max(position, stretch.start))
        if part <= 0:
            continue
        leg = SentLeg(
            mode=stretch.mode or referee.catalogue["modes"][0], metres=part, terrain=stretch.terrain
        )
        is_a_gap = stretch.name and leg.mode in referee.catalogue["gaps"]
        if is_a_gap and not within(following, end):
            break
        route.append(leg.but(name=stretch.name, across=part if is_a_gap else None))
    return route


def passable(referee: AnyReferee, route: Route) -> Route:
    """The route as far as the first leg that the token's sheet does not allow."""
    for index, leg in enumerate(route):
        try:
            referee.check(referee.legs([leg]))
        except RulesError:
            return route[:index]
    return route


def _is_a_gap(leg: SentLeg) -> bool:
    return leg.mode == "jump" and leg.across is not None


def first(route: Route, metres: float) -> Route:
    """The start of a route. A gap is jumped whole, or not at all."""
    kept: list[SentLeg] = []
    for leg in route:
        if not within(leg.metres, metres):
            return kept if within(metres, 0) or _is_a_gap(leg) else [*kept, leg.but(metres=metres)]
        kept.append(leg)
        metres = add(metres, -leg.metres)
    return kept


def ends(referee: AnyReferee, route: Route) -> list[float]:
    """The distances past which the odds change, as far as the token's limits let it go."""
    found: set[float] = set()
    gone, covered, worst = 0.0, dict(referee.tally.covered), dict(referee.tally.terrain)
    for sent in route:
        for leg in referee.legs([sent]):
            worst[leg.mode] = max(leg.terrain, worst.get(leg.mode, 0))
            before = covered.get(leg.mode, 0)
            bands = [add(step, -before) for step in steps(referee, leg.mode, worst[leg.mode])]
            if not _is_a_gap(sent):
                found.update(add(gone, step) for step in bands if 0 < step < leg.metres)
            if not within(leg.metres, max(bands, default=0)):
                return sorted(found)
            gone, covered[leg.mode] = add(gone, leg.span), add(before, leg.metres)
            found.add(gone)
    return sorted(found)


def least(referee: AnyReferee, route: Route) -> float:
    """What a token must cover of a route, not to slow too hard."""
    return sum(min(leg.span, referee.owed(leg.mode)) for leg in referee.legs(route)[:1])


def best(referee: AnyReferee, route: Route, landing: Callable[[float], float] = float) -> float:
    """The legal distance that gives the most metres on average, the shorter of equals.

    `landing` gives the farthest at which the token can stop, within so many metres. The token slows too
    hard only where no legal distance gives it any metres.
    """
    state, owed = encode(_STATE(referee)).decode(), least(referee, route)
    means: dict[float, float] = {}
    legal: dict[float, float] = {}
    for metres, _ in groupby(chain(map(landing, reversed(ends(referee, route))), [0])):
        # A distance gives no more than itself, so the shorter ones need no odds.
        if not within(max(legal.values(), default=0), metres):
            break
        part = first(route, metres)
        given = _MEANS.recall(referee.settings, (state, part), partial(mean, referee, part))
        means[metres] = round(given, _DIGITS)
        if means[metres] and within(owed, metres):
            legal[metres] = means[metres]
    return max(sorted(legal or means), key=means.__getitem__)


def mean(referee: AnyReferee, route: Route) -> float:
    """The metres that declaring this route gives on average. A roll with no dice to go by gives none."""
    legs = referee.legs(route)
    rolls = _by_mode(legs)
    spreads = [referee.spread(leg) or [(Fraction(1), 0.0)] for leg in rolls.values()]
    return sum(
        prod(float(chance) for chance, _ in results)
        * _gets(legs, {mode: metres for mode, (_, metres) in zip(rolls, results, strict=True)})
        for results in product(*spreads)
    )


def _gets(legs: Sequence[Leg], granted: dict[Mode, float]) -> float:
    """A drag ends at the first leg that is not covered whole."""
    gone = 0.0
    for leg in legs:
        if not within(leg.metres, granted[leg.mode]):
            return gone + leg.span * granted[leg.mode] / leg.metres
        gone += leg.span
        granted[leg.mode] = max(0, add(granted[leg.mode], -leg.metres))
    return gone


def rolls_for(referee: AnyReferee, route: Route) -> Iterator[Mapping[str, Any]]:
    """The prompts that this route would open, as the game's fields of each."""
    legs = _by_mode(referee.legs(route)).values()
    tally = referee.tally
    for leg in legs:
        judgement = referee.judge(leg, UNTWEAKED)
        if isinstance(judgement, Ask):
            yield judgement.facts
        tally = tally.plus(leg)
    if referee.rolls_after_moving and (ask := replace(referee, tally=tally).standing(UNTWEAKED)):
        yield ask.facts


def _by_mode(legs: Sequence[Leg]) -> dict[Mode, Leg]:
    """A mode's one roll is for all that the drag has in it, at its worst terrain."""
    whole: dict[Mode, Leg] = {}
    for leg in legs:
        whole[leg.mode] = whole[leg.mode].joined(leg) if leg.mode in whole else leg
    return whole


def steps(referee: AnyReferee, mode: Mode, terrain: int) -> Sequence[float]:
    try:
        return referee.steps(mode, terrain)
    except RulesError:
        return ()
