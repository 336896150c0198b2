"""OpenD6 movement: difficulty, acceleration, outcomes, dice and odds.

>>> chase = Course("run", rate("run", move=10), pace=20, acceleration="fixed")
>>> metres = chase.cut(50)
>>> int(metres), chase.difficulty(metres), chase.resolve(metres, total=12).outcome
(40, 15, 'held')
"""

from ._course import ACCELERATIONS, Acceleration, Band, Course, Outcome, Result
from ._dice import MAX_DICE, WILD_ONES, Pool, WildOne
from ._modes import MODES, TERRAINS, Mode, rate
from ._rounds import ROUND_SECONDS, breath, fatigue, keeps_pace

__all__ = [
    "ACCELERATIONS",
    "MAX_DICE",
    "MODES",
    "ROUND_SECONDS",
    "TERRAINS",
    "WILD_ONES",
    "Acceleration",
    "Band",
    "Course",
    "Mode",
    "Outcome",
    "Pool",
    "Result",
    "WildOne",
    "breath",
    "fatigue",
    "keeps_pace",
    "rate",
]
