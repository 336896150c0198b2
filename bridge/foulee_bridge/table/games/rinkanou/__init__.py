"""RinKaNou at the table."""

from ._records import Pin, RinkanouLedger, RinkanouSettings, RinkanouSheet
from ._referee import RinkanouReferee

__all__ = ["Pin", "RinkanouLedger", "RinkanouReferee", "RinkanouSettings", "RinkanouSheet"]
