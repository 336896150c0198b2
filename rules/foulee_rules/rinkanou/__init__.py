"""RinKaNou movement: speeds by gait, travel, and careful or reckless movement in combat.

>>> float(speed(60, "trot").kmh)
9.0
>>> pace = Combat(60, score=90).pace(20)
>>> pace.gait, pace.stance, pace.target
('sprint', 'reckless', 10)
"""

from ._combat import STANCES, Combat, Pace, Stance
from ._speeds import GAITS, Gait, Journey, Speed, speed

__all__ = ["GAITS", "STANCES", "Combat", "Gait", "Journey", "Pace", "Speed", "Stance", "speed"]
