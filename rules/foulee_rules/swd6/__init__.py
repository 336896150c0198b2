"""Star Wars D6 movement, where the ground sets the difficulty. Dice, jumps and falls are those of `d6`.

>>> course = Course(rate("run", move=10), terrain=10)
>>> course.level(20), course.difficulty(20), course.resolve(20, total=10).outcome
('high', 15, 'slowed')
"""

from ._course import Course, rate, stamina_step
from ._tables import BOOK, STEPS, Failure, Proposal, Tables

__all__ = ["BOOK", "STEPS", "Course", "Failure", "Proposal", "Tables", "rate", "stamina_step"]
