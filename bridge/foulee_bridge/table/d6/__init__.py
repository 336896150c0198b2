"""OpenD6 at the table."""

from ._records import D6Ledger, D6Settings, D6Sheet, Override
from ._seat import D6Seat

__all__ = ["D6Ledger", "D6Seat", "D6Settings", "D6Sheet", "Override"]
