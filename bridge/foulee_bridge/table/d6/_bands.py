"""The ruler's bands, from the same courses and limits that judge a drag."""

from functools import lru_cache
from itertools import islice

from foulee_rules import d6

from .._fields import Json, Mode
from .._ruleset import Tweaks, open_lane
from ._judging import chance_view, window_view
from ._terms import (
    Here,
    Terms,
    course_of,
    footing,
    least_terrain,
    may_roll,
    must_stay_afloat,
    pool_of,
    reach,
    refusal_of,
    terms_of,
)

_MOST_BANDS = 40
_HOPELESS = 80
_UNPREPARED = Tweaks()


def bands(seat: Here) -> Json:
    return {"pooled": False, "modes": {mode: _mode(seat, mode) for mode in d6.MODES}}


def _mode(seat: Here, mode: Mode) -> Json:
    terms = terms_of(seat, mode, least_terrain(seat, mode))
    if refused := refusal_of(terms):
        return {"refused": refused, "window": None, "lanes": {}}
    course = course_of(terms)
    if may_roll(seat, mode):
        afloat = mode == "swim" and must_stay_afloat(seat.ledger)
        lanes = _rolling_lanes(terms, pool_of(seat, mode, _UNPREPARED), afloat)
    else:
        lanes = {str(terrain): _settled_lane(seat, mode, terrain) for terrain in d6.TERRAINS.values()}
    return {"refused": None, "window": window_view(course), "lanes": lanes}


def _settled_lane(seat: Here, mode: Mode, terrain: int) -> Json:
    course = course_of(terms_of(seat, mode, terrain))
    limits = (reach(seat, mode, course), footing(seat, mode, terrain))
    lane = open_lane(min((float(limit) for limit in limits if limit is not None), default=None))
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
        "free": 0 if afloat else float(course.free()),
        "top": None if course.top is None else float(course.top),
        "to": ends,
        "roll": [afloat or difficulty > 0 for difficulty in difficulties],
        "chance": [None if chance is None else round(chance, 4) for chance in chances],
        "difficulty": difficulties,
    }
