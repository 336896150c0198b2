"""From a token's records to the rules library's `Course` and `Pool`, and how far a made roll lets it go."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games.referee import Referee, Tweaks
from foulee_rules import RulesError, d6

from ._records import D6Ledger, D6Settings, D6Sheet

D6Token: TypeAlias = Referee[D6Settings, D6Sheet, D6Ledger]


class Terms(NamedTuple):
    """All that a `Course` depends on, as a cache key."""

    mode: Mode
    move: float | None
    fly: float | None
    trained: bool
    rate: float | None
    pace: float
    acceleration: d6.Acceleration
    max_moves: float | None
    trip_margin: int
    terrain: int
    fatigue: int
    failed_rounds: int
    run_up: int
    modifier: int


def terms_of(referee: D6Token, mode: Mode, terrain: int = 0, adjust: int = 0) -> Terms:
    settings, sheet, ledger = referee.settings, referee.sheet, referee.ledger
    return Terms(
        mode,
        sheet.move,
        sheet.fly,
        mode in sheet.trained,
        referee.house.rates.get(mode),
        ledger.pace.get(mode, 0),
        settings.acceleration if referee.chase else "off",
        settings.max_moves,
        settings.trip_margin,
        terrain,
        d6.fatigue(ledger.fast_rounds, settings.fatigue_rounds),
        ledger.failed_rounds if mode == "swim" else 0,
        ledger.streak if mode == "jump" else 0,
        referee.house.modifier + adjust,
    )


@lru_cache(maxsize=2048)
def _course(terms: Terms) -> d6.Course | RulesError:
    try:
        rate = terms.rate
        return d6.Course(
            terms.mode,
            d6.rate(terms.mode, terms.move, fly=terms.fly, trained=terms.trained) if rate is None else rate,
            pace=terms.pace,
            acceleration=terms.acceleration,
            max_moves=terms.max_moves,
            trip_margin=terms.trip_margin,
            terrain=terms.terrain,
            fatigue=terms.fatigue,
            failed_rounds=terms.failed_rounds,
            run_up=terms.run_up,
            modifier=terms.modifier,
        )
    except RulesError as error:
        return error.with_traceback(None)


def course_of(terms: Terms) -> d6.Course:
    """Refuses where the token cannot move in that mode."""
    found = _course(terms)
    if isinstance(found, RulesError):
        raise RulesError(found.code, str(found))
    return found


class Figures(NamedTuple):
    """A course's fixed distances as plain numbers, or the code of the error that it is `refused` with."""

    refused: str | None
    rate: float = 0
    window: list[float] | None = None
    top: float | None = None
    free: float = 0
    bonus: int = 0


@lru_cache(maxsize=2048)
def figures_of(terms: Terms) -> Figures:
    course = _course(terms)
    if isinstance(course, RulesError):
        return Figures(course.code)
    window = None if course.window is None else [float(edge) for edge in course.window]
    top = None if course.top is None else float(course.top)
    return Figures(None, float(course.rate), window, top, float(course.free()), course.bonus)


def courses_of(referee: D6Token) -> dict[Mode, d6.Course]:
    """On easy ground, for each mode that the token can use."""
    found = ((mode, _course(terms_of(referee, mode))) for mode in d6.MODES)
    return {mode: course for mode, course in found if isinstance(course, d6.Course)}


def pool_of(referee: D6Token, mode: Mode, tweaks: Tweaks) -> d6.Pool | None:
    sheet = referee.sheet
    if mode not in sheet.dice:
        return None
    wild_one = sheet.wild_one or referee.settings.wild_one
    changes = (tweaks.dice - sheet.penalty, -sheet.penalty_pips, tweaks.fate, tweaks.points)
    return _pool(sheet.dice[mode], sheet.wild_die, wild_one, *changes)


@lru_cache(maxsize=512)
def _pool(
    code: str, wild: bool, wild_one: d6.WildOne, dice: int, pips: int, fate: bool, points: int
) -> d6.Pool:
    pool = d6.Pool.parse(code, wild=wild, wild_one=wild_one)
    return pool.adjusted(dice=dice, pips=pips, fate=fate, points=points)


def must_stay_afloat(ledger: D6Ledger) -> bool:
    return ledger.failed_rounds > 0 and "swim" not in ledger.rolls


def least_terrain(referee: D6Token, mode: Mode) -> int:
    """A drowning token swims in the terrain that it went under in, or worse."""
    return referee.ledger.sunk_in if mode == "swim" and must_stay_afloat(referee.ledger) else 0


def may_roll(referee: D6Token, mode: Mode) -> bool:
    """Whether a drag in this mode can still open a prompt this round."""
    return mode not in referee.ledger.rolls and not _stops(referee, mode)


def reach(referee: D6Token, terms: Terms) -> float | None:
    """How far a token that may not roll can go this round; None where a waiver leaves it no limit."""
    roll, figures = referee.ledger.rolls.get(terms.mode), figures_of(terms)
    return nearest(*_stops(referee, terms.mode), figures.free if roll is None else roll.reach, figures.top)


def footing(referee: D6Token, terms: Terms) -> float | None:
    """On terrain worse than the roll was made on, the distance that its total meets; else None."""
    roll = referee.ledger.rolls.get(terms.mode)
    if roll is None or roll.total is None or terms.terrain <= roll.terrain:
        return None
    return _bought(terms_of(referee, terms.mode, terms.terrain, roll.adjust), roll.total)


@lru_cache(maxsize=2048)
def _bought(terms: Terms, total: int) -> float:
    course = course_of(terms)
    return float(course.buys(total - course.bonus))


def nearest(*limits: float | None) -> float | None:
    return min([limit for limit in limits if limit is not None], default=None)


def _stops(referee: D6Token, mode: Mode) -> list[float]:
    """The limits that a trip, drowning or a jump already made puts on this mode."""
    ledger = referee.ledger
    halts = (ledger.tripped, *(roll.halt for roll in ledger.rolls.values()))
    stops = [halt.get(mode, 0) for halt in halts if halt is not None]
    if (mode != "swim" and must_stay_afloat(ledger)) or (mode == "jump" and mode in referee.tally.covered):
        stops.append(0)
    return stops
