"""The ruler's bands, from the same courses and limits that judge a drag."""

from functools import lru_cache
from itertools import islice

from foulee_bridge.protocol.fields import Json, Mode
from foulee_bridge.table.games.referee import Tweaks, open_lane
from foulee_rules import d6

from ._judging import chance_view
from ._terms import (
    D6Token,
    Terms,
    course_of,
    figures_of,
    footing,
    least_terrain,
    may_roll,
    must_stay_afloat,
    nearest,
    pool_of,
    reach,
    terms_of,
)

_MOST_BANDS = 40
_HOPELESS = 80
_UNPREPARED = Tweaks()


def bands(referee: D6Token) -> Json:
    modes = {mode: _mode(referee, mode) for mode in d6.MODES}
    return {"pooled": False, "says": "difficulty", "once": ["jump"], "gaps": ["jump"], "modes": modes}


def _mode(referee: D6Token, mode: Mode) -> Json:
    terms = terms_of(referee, mode, least_terrain(referee, mode))
    figures = figures_of(terms)
    lanes: Json
    if figures.refused:
        lanes = {}
    elif may_roll(referee, mode):
        afloat = mode == "swim" and must_stay_afloat(referee.ledger)
        lanes = _rolling_lanes(terms, pool_of(referee, mode, _UNPREPARED), afloat)
    else:
        lanes = {
            str(each): _settled_lane(referee, terms_of(referee, mode, each)) for each in d6.TERRAINS.values()
        }
    return {"refused": figures.refused, "window": figures.window, "lanes": lanes}


def _settled_lane(referee: D6Token, terms: Terms) -> Json:
    return _lane_without_roll(nearest(reach(referee, terms), footing(referee, terms)))


@lru_cache(maxsize=256)
def _lane_without_roll(limit: float | None) -> Json:
    lane = open_lane(limit)
    return lane | {"difficulty": [0] * len(lane["to"])}


@lru_cache(maxsize=256)
def _rolling_lanes(terms: Terms, pool: d6.Pool | None, afloat: bool) -> Json:
    return {
        str(terrain): _rolling_lane(terms._replace(terrain=max(terrain, terms.terrain)), pool, afloat)
        for terrain in d6.TERRAINS.values()
    }


def _rolling_lane(terms: Terms, pool: d6.Pool | None, afloat: bool) -> Json:
    course = course_of(terms)
    ends: list[float] = []
    difficulties: list[int] = []
    for band in islice(course.bands(), _MOST_BANDS):
        ends.append(float(band.to))
        difficulties.append(band.difficulty)
        if band.difficulty >= _HOPELESS and course.top is None:
            break
    chances = (chance_view(course, end, pool) for end in ends)
    return {
        "free": 0 if afloat else figures_of(terms).free,
        "top": figures_of(terms).top,
        "to": ends,
        "roll": [afloat or difficulty > 0 for difficulty in difficulties],
        "chance": [None if chance is None else round(chance, 4) for chance in chances],
        "difficulty": difficulties,
    }
