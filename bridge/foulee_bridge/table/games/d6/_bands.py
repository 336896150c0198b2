"""The ruler's bands, from the same courses and limits that judge a drag."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from foulee_bridge.protocol import bands
from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games.referee import UNTWEAKED, Tweaks
from foulee_bridge.table.games.views import open_lane
from foulee_rules import RulesError, d6, within

from ._facts import reasons_of
from ._pools import Pools, pools_of
from ._terms import (
    D6Token,
    Terms,
    course_of,
    figures_of,
    footing,
    least_terrain,
    may_roll,
    reach,
    terms_of,
    waits_to_surface,
)
from .wire import Lane

_MOST_BANDS = 40
_HOPELESS = 80


def mode_bands(referee: D6Token, mode: Mode, tweaks: Tweaks) -> bands.ModeBands:
    terms = terms_of(referee, mode, least_terrain(referee, mode))
    figures, turns = figures_of(terms), tuple(referee.turns(mode))
    entry: bands.ModeBands = {"refused": figures.refused, "window": figures.window, "lanes": {}}
    if figures.refused:
        return entry
    if tweaks != UNTWEAKED and referee.due() == mode:
        terms = terms_of(referee, mode, terms.terrain, tweaks.adjust)
        entry["lanes"] = _tweaked_lanes(terms, turns, _quoted_pools(referee, mode, tweaks), tweaks)
    elif may_roll(referee, mode):
        entry["lanes"] = _rolling_lanes(terms, turns, _quoted_pools(referee, mode), referee.due() == mode)
    else:
        variants = _variants(terms, turns).items()
        entry["lanes"] = _distinct({key: _settled_lane(referee, each) for key, each in variants})
    if waits_to_surface(referee, mode):
        entry["awaits"] = "swim"
        entry["lanes_after"] = _rolling_lanes(terms, turns, _quoted_pools(referee, mode), False)
    if _counts_actions(referee):
        entry["action"] = figures.rate / 2
    if turns:
        entry["turns"] = list(turns)
    if isinstance(course_of(terms), d6.LevelCourse):
        entry["says"] = "level"
    return entry


def _counts_actions(referee: D6Token) -> bool:
    """Whether a move in one mode can cost a die in another."""
    return referee.actions() is not None and len(referee.modes) > 1


def _quoted_pools(referee: D6Token, mode: Mode, tweaks: Tweaks = UNTWEAKED) -> tuple[Pools, ...]:
    """As things stand, then with each further mode that the drag may make an action.

    Empty without dice, or with more than a pool can hold: a drag that takes that roll is refused.
    """
    cases = range(len(referee.modes) if _counts_actions(referee) else 1)
    try:
        return tuple(filter(None, (pools_of(referee, mode, tweaks, more) for more in cases)))
    except RulesError:
        return ()


def steps(referee: D6Token, mode: Mode, terrain: int) -> Sequence[float]:
    worst = max(terrain, referee.tally.terrain.get(mode, 0), least_terrain(referee, mode))
    terms = terms_of(referee, mode, worst)
    if figures_of(terms).refused:
        return ()
    if may_roll(referee, mode):
        return tuple(_rolling_lane(terms, (), False)["to"])
    return tuple(_settled_lane(referee, terms)["to"])


@lru_cache(maxsize=256)
def _variants(terms: Terms, turns: tuple[int, ...]) -> dict[str, Terms]:
    """On each terrain, going straight and with each turn."""
    return {
        f"{terrain}/{turn}" if turn else str(terrain): terms._replace(
            terrain=max(terrain, terms.terrain), turn=max(turn, terms.turn)
        )
        for terrain in d6.TERRAINS.values()
        for turn in (0, *turns)
    }


def _distinct(lanes: dict[str, Lane]) -> dict[str, bands.Lane]:
    """Without those of turns that change nothing."""
    return {
        key: lane for key, lane in lanes.items() if "/" not in key or lane != lanes[key.partition("/")[0]]
    }


def _settled_lane(referee: D6Token, terms: Terms) -> Lane:
    limits = (reach(referee, terms)[0], footing(referee, terms))
    limit = min([each for each in limits if each is not None], default=None)
    course = course_of(terms)
    return _lane_without_roll(limit, course if isinstance(course, d6.LevelCourse) else None)


@lru_cache(maxsize=256)
def _lane_without_roll(limit: float | None, levels: d6.LevelCourse | None) -> Lane:
    ends = open_lane(limit)["to"]
    if levels and limit:
        ends = [float(band.to) for band in levels.bands() if not within(limit, band.to)] + ends
    lane: Lane = {
        "free": limit,
        "top": limit,
        "to": ends,
        "roll": [False] * len(ends),
        "chance": [None] * len(ends),
        "difficulty": [0] * len(ends),
    }
    if levels:
        lane["level"] = [levels.level(end) for end in ends]
    return lane


@lru_cache(maxsize=256)
def _rolling_lanes(
    terms: Terms, turns: tuple[int, ...], pools: tuple[Pools, ...], due: bool
) -> dict[str, bands.Lane]:
    return _distinct({key: _rolling_lane(each, pools, due) for key, each in _variants(terms, turns).items()})


def _tweaked_lanes(
    terms: Terms, turns: tuple[int, ...], pools: tuple[Pools, ...], tweaks: Tweaks
) -> dict[str, bands.Lane]:
    """For a roll that is due already, as its player has prepared it and the GM has ruled."""
    lanes = {}
    for key, each in _variants(terms, turns).items():
        terrain = each.terrain if tweaks.terrain is None else tweaks.terrain
        lanes[key] = _rolling_lane(each._replace(terrain=terrain), pools, True, tweaks.aim or 0)
    return _distinct(lanes)


def _chances(course: d6.BaseCourse, rows: Sequence[d6.Band], pools: Pools | None) -> list[float | None]:
    """From the difficulties that the rows have already, which is much less work than from their distances."""
    if pools is None:
        return [None] * len(rows)
    thrown = (pools.long if pools.short == pools.long else pools.at(course, float(row.to)) for row in rows)
    return [
        _chance(pool, row.difficulty - course.bonus) if row.difficulty > 0 else 1.0
        for pool, row in zip(thrown, rows, strict=True)
    ]


def _by_band(
    course: d6.BaseCourse, rows: Sequence[d6.Band], pools: Sequence[Pools]
) -> list[list[float | None]]:
    return [list(band) for band in zip(*(_chances(course, rows, each) for each in pools), strict=True)]


@lru_cache(maxsize=1024)
def _chance(pool: d6.Pool, total: int) -> float:
    """To four decimals, which keeps a lane short. Only a certainty is 0 or 1."""
    exact = float(pool.chance(total))
    return exact if exact in (0, 1) else min(max(round(exact, 4), 0.0001), 0.9999)


@lru_cache(maxsize=512)
def _rolling_lane(terms: Terms, quoted: tuple[Pools, ...], due: bool, aim: float = 0) -> Lane:
    course, pools, busier = course_of(terms), quoted[0] if quoted else None, quoted[1:]
    rows: list[d6.Band] = []
    for band in islice(course.bands(), _MOST_BANDS):
        rows.append(band)
        if band.difficulty >= _HOPELESS and course.top is None:
            break
    if any(each.short != each.long for each in quoted) and not within(rows[0].to, course.rate / 2):
        rows.insert(0, rows[0]._replace(to=course.rate / 2))
    # A roll that is raised to a farther step is that step's for any shorter drag.
    rows = [band for band in rows if within(aim, band.to)] or rows[-1:]
    ends = [float(band.to) for band in rows]
    lane: Lane = {
        "free": 0 if due else figures_of(terms).free,
        "top": figures_of(terms).top,
        "to": ends,
        "roll": [due or band.difficulty > 0 for band in rows],
        "chance": _chances(course, rows, pools),
        "difficulty": [band.difficulty for band in rows],
    }
    if busier:
        lane["busier"] = _by_band(course, rows, busier)
    if terms.mode == "jump":
        longer = course_of(terms._replace(run_up=terms.run_up + 1))
        lane["after"], lane["chance_after"] = "run", _chances(longer, rows, pools)
        if busier:
            lane["busier_after"] = _by_band(longer, rows, busier)
    if isinstance(course, d6.LevelCourse):
        lane["level"] = [course.level(end) for end in ends]
    if isinstance(course, d6.Drive):
        lane["reasons"] = [reasons_of(terms, end) for end in ends]
    return lane
