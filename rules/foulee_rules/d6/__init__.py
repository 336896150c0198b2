"""OpenD6 movement: difficulty, acceleration, outcomes, vehicles, falls, dice and odds.

>>> chase = Course("run", rate("run", move=10), pace=20, acceleration="fixed")
>>> metres = chase.cut(50)
>>> int(metres), chase.difficulty(metres), chase.resolve(metres, total=12).outcome
(40, 15, 'held')
"""

from ._base import ACCELERATIONS, Acceleration, Band, BaseCourse, Outcome, Result
from ._course import Course
from ._dice import MAX_DICE, WILD_ONES, Pool, WildOne
from ._levels import LEVELS, Level, LevelCourse
from ._modes import MODES, TERRAINS, Mode, rate
from ._rounds import ROUND_SECONDS, action_penalty, breath, fall_dice, fatigue, keeps_pace
from ._tables import BOOK, CONDITIONS, STUNTS, Tables
from ._vehicles import Drive, Maneuverability, check_stunts

__all__ = [
    "ACCELERATIONS",
    "BOOK",
    "CONDITIONS",
    "LEVELS",
    "MAX_DICE",
    "MODES",
    "ROUND_SECONDS",
    "STUNTS",
    "TERRAINS",
    "WILD_ONES",
    "Acceleration",
    "Band",
    "BaseCourse",
    "Course",
    "Drive",
    "Level",
    "LevelCourse",
    "Maneuverability",
    "Mode",
    "Outcome",
    "Pool",
    "Result",
    "Tables",
    "WildOne",
    "action_penalty",
    "breath",
    "check_stunts",
    "fall_dice",
    "fatigue",
    "keeps_pace",
    "rate",
]
