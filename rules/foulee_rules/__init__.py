"""Exact movement rules for tabletop games, with no input, output, clock or randomness.

Each game is a subpackage; this top level holds what they share.
"""

from ._errors import RulesError
from ._quantities import parse_distance, parse_number, parse_time
from ._reasons import Reason
from ._units import MAX_METRES, add, within

__all__ = [
    "MAX_METRES",
    "Reason",
    "RulesError",
    "add",
    "parse_distance",
    "parse_number",
    "parse_time",
    "within",
]
