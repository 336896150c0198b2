"""RinKaNou at the table."""

from ._records import Pin, RinkanouLedger, RinkanouSettings, RinkanouSheet
from ._seat import RinkanouSeat

__all__ = ["Pin", "RinkanouLedger", "RinkanouSeat", "RinkanouSettings", "RinkanouSheet"]
