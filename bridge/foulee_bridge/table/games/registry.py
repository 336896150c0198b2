"""The games that the table can play. No other file outside a game's own folder names one."""

from typing import Any, Literal, TypeAlias

from foulee_bridge.protocol.fields import Flag, Record
from foulee_bridge.table.games import d6, rinkanou
from foulee_bridge.table.games.referee import Referee

RULESETS: dict[str, type[Referee[Any, Any, Any]]] = {"d6": d6.D6Referee, "rinkanou": rinkanou.RinkanouReferee}

Ledger: TypeAlias = d6.D6Ledger | rinkanou.RinkanouLedger
GameOverride: TypeAlias = d6.Override
GameCommand: TypeAlias = rinkanou.Pin


class TableSettings(Record):
    """The settings that every game shares. The table only keeps the last three; the module obeys them."""

    ruleset: Literal["d6", "rinkanou"] = "d6"
    enforcement: Literal["hold", "advise", "off"] = "hold"
    always_chase: Flag = False
    apply_consequences: Flag = False


class Settings(rinkanou.RinkanouSettings, d6.D6Settings, TableSettings):
    """Every game's settings are kept, so that changing games and back loses none."""


class Sheet(rinkanou.RinkanouSheet, d6.D6Sheet):
    """Every game's sheet fields, each optional."""
