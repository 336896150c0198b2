"""OpenD6 at the table."""

from ._records import D6Ledger, D6Settings, D6Sheet, Override
from ._referee import D6Referee

__all__ = ["D6Ledger", "D6Referee", "D6Settings", "D6Sheet", "Override"]
