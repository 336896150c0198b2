"""The commands that answer a rules question with no server. Register each with `cls=Calculator`.

They must start at once, so nothing here imports pydantic or rich.
"""

from ._command import Calculator
from ._language import helped, language_named
from ._rinkanou import speeds, travel
from .d6 import check

__all__ = ["Calculator", "check", "helped", "language_named", "speeds", "travel"]
